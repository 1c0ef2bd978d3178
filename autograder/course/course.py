"""A course: its settings, assignments and students."""

import fnmatch
import sys
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import Execute

from autograder.common.errors import UserError
from autograder.common.spelling import no_such
from autograder.course.configuration import load_config
from autograder.course.folders import FITTED, PUBLISHED, Folders
from autograder.course.settings import Settings, load_settings
from autograder.sandbox.limits import Limits

NOT_A_COURSE = (
    "Run this in the course's folder, or give --course DIR. `autograder init DIR` starts a new course."
)


def release_directory(configured: str, settings: Settings) -> str:
    """A fitted course leaves the published releases alone, so that upstream's changes to them still merge."""
    return FITTED if settings.is_fitted and Path(configured) == Path(PUBLISHED) else configured


def students_that_fit(pattern: str, students: Sequence[str]) -> list[str]:
    """An id that is given exactly is no pattern, even if it has brackets or stars in it."""
    if pattern in students:
        return [pattern]
    return [student for student in students if fnmatch.fnmatchcase(student, pattern)]


class Course(Folders):
    def __init__(self, folder: Path | None) -> None:
        """The course in `folder`. Without one, the course that nbgrader would use from here."""
        if folder and not folder.is_dir():
            raise UserError(f"{folder}: no such folder.")
        super().__init__(CourseDirectory(config=load_config(folder)))
        if not self.root.is_dir():
            raise UserError(f"{self.root}, which is CourseDirectory.root: no such folder. {NOT_A_COURSE}")
        self.settings = load_settings(self.root)
        self.directory.release_directory = release_directory(self.directory.release_directory, self.settings)

    def all_assignments(self) -> list[str]:
        """In teaching order, including those that `only` leaves out."""
        found = self.with_masters()
        if not found:
            raise UserError(f"no master notebooks in {self.path('source', '*')}. {NOT_A_COURSE}")
        for key in ("order", "only", "skip", "points", "overrides", "tries"):
            if unknown := [name for name in getattr(self.settings, key) if name not in found]:
                raise UserError(f"course.yaml: {key}: {no_such('assignment', unknown[0], found)}")
        return list(dict.fromkeys([*self.settings.order, *found]))

    def select(self, names: Sequence[str] = ()) -> list[str]:
        """The named assignments, or all that are taught, in teaching order."""
        everything = self.all_assignments()
        taught, wanted = self.settings.only or everything, [Path(name).name for name in names]
        for name in wanted:
            if name not in everything:
                raise UserError(no_such("assignment", name, everything))
            if name not in taught:
                raise UserError(f"course.yaml: only: '{name}' is not listed. Add it, to use it.")
        return list(dict.fromkeys(wanted or taught))

    def students(self, assignment: str) -> list[str]:
        """Those who have submitted."""
        return [name for name in self.with_folder("submitted", assignment) if name not in self.excluded]

    def submitted(self, names: Sequence[str], student: str | None) -> dict[str, list[str]]:
        """Who has submitted what, of the named assignments and the students who fit a name or pattern."""
        found: dict[str, list[str]] = {}
        selected = self.select(names)
        if not names:
            self._warn_of_work_left_out(selected)
        for name in selected:
            students = self.students(name)
            if student:
                students = students_that_fit(student, students)
            if students:
                found[name] = students
        if not found and student:
            raise UserError(f"no submission by '{student}' in {self.path('submitted', '*', '*')}.")
        if not found:
            print(f"There are no submissions in {self.path('submitted', '*', '*')}.")
        return found

    def misplaced(self, names: Sequence[str]) -> list[Path]:
        """Notebooks in submitted/ that bear an assignment's name, but are not where they would be graded."""
        top, wanted = self.top("submitted"), {name.casefold() for name in self.select(names)}
        proper_folders = {
            self.path("submitted", name, student)
            for name in self.all_assignments()
            for student in self.with_folder("submitted", name)
        }
        found = []
        for pattern in ("*.ipynb", "[!.]*/*.ipynb", "[!.]*/[!.]*/*.ipynb"):
            for path in top.glob(pattern):
                parts = {part.casefold() for part in path.with_suffix("").relative_to(top).parts}
                if parts & wanted and path.parent not in proper_folders:
                    found.append(path)
        return sorted(found)

    @property
    def excluded(self) -> list[str]:
        return str(self.directory.student_id_exclude).split(",")

    @cached_property
    def limits(self) -> Limits:
        """Those of course.yaml. nbgrader's `Execute.timeout` is the default for a cell."""
        limits, timeout = self.settings.limits, Execute(config=self.config).timeout
        cell = timeout if timeout and timeout > 0 else 3600
        defaults = {"cell_seconds": cell, "submission_seconds": max(limits.submission_seconds, 10 * cell)}
        unset = {name: value for name, value in defaults.items() if name not in limits.model_fields_set}
        return limits.model_copy(update=unset)

    def _warn_of_work_left_out(self, taught: Sequence[str]) -> None:
        for name in self.all_assignments():
            if name not in taught and self.students(name):
                print(f"{name} has submissions, but `only` in course.yaml leaves it out.", file=sys.stderr)
