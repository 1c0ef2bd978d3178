"""Where a course keeps what, and the lock on it all."""

import contextlib
import glob
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange.default import Exchange
from sqlalchemy import URL, make_url
from traitlets.config import Config

from autograder.common.errors import UserError

# What nbgrader calls a step. Each has a folder, which the option `STAGE_directory` names.
Stage = Literal["source", "release", "submitted", "autograded", "feedback"]
# Those with a folder for each student.
STUDENT_STAGES: tuple[Stage, ...] = ("submitted", "autograded", "feedback")

# The releases of the course as it is published, and those of a copy that course.yaml fits.
PUBLISHED, FITTED = "assignments", "release"
# `nbgrader submit` writes these beside the work, and the exchange files its feedback by them.
TIMESTAMP, SECRET = "timestamp.txt", "submission_secret.txt"
RECEIPTS = (TIMESTAMP, SECRET)
# Folders with one of these in them are Python environments, and no part of the course.
ENVIRONMENT_MARKERS = frozenset({"pyvenv.cfg", "conda-meta"})

# Stands for the unknown name in a path, since no real name has it.
_ANY = "\0"


class Folders:
    def __init__(self, directory: CourseDirectory, config: Config | None = None) -> None:
        """In nbgrader's own commands, the directory's `config` lacks the course's file, so give the command's."""
        self.directory, self.config = directory, config or directory.config
        self.root = Path(directory.root)
        self.published = self.root / PUBLISHED
        self.all_solutions = self.root / "solutions"
        self.mistake_words = self.all_solutions / "mistake_words.yaml"

        self.exchange: Path = self.root / self.config.Exchange.get("root", Exchange.root.default_value)
        self.inbound = self.exchange / str(directory.course_id) / "inbound"
        self.outbound = self.inbound.with_name("outbound")
        # Where `nbgrader zip_collect` looks.
        self.downloads: Path = self.root / self.config.ZipCollectApp.get("downloaded_directory", "downloaded")

        # Our records lie beside the students' folders: they go to CI with them, and no student can write there.
        self.imports = self.top("submitted") / ".imports"
        self.replaced_work = self.imports / "replaced"
        self.try_records = self.top("submitted") / ".tries"
        self.release_records = self.top("submitted") / ".releases"

        # What commands write, unless they are given another place.
        self.handouts = self.root / "handouts"
        self.shards = self.root / "shards"
        self.marking_pages = self.root / "marking"
        self.class_report = self.root / "report.html"
        self.terms = self.root / "terms"

        # Exists while work is on its way from one id to another.
        self.unfinished_moves = self.imports / ".moving.json"
        # Exists, and holds the term's name, while its records are on their way to terms/.
        self.unfinished_term = self.root / ".unfinished-term"

    def top(self, stage: Stage) -> Path:
        """The stage's folder for all assignments and students, if `has_stages_on_top`."""
        return self.root / self._name_of(stage)

    @property
    def has_stages_on_top(self) -> bool:
        """`directory_structure` may put the assignment or the student first instead."""
        return str(self.directory.directory_structure).startswith("{nbgrader_step}")

    def path(self, stage: Stage, assignment: str, student: str = ".") -> Path:
        return Path(self.directory.format_path(self._name_of(stage), student, assignment))

    def solutions(self, assignment: str) -> Path:
        return self.all_solutions / assignment

    def ended_terms(self) -> list["Folders"]:
        """Each is a course of its own, with nbgrader's usual names for the students' folders."""
        directories = (CourseDirectory(root=str(term)) for term in self.terms.glob("*/"))
        return [Folders(directory) for directory in directories]

    def unpacked_downloads(self) -> list[Path]:
        """Where `nbgrader zip_collect` has left students' files."""
        name = self.config.ZipCollectApp.get("extracted_directory", "extracted")
        return list(self.downloads.glob(f"*/{name}"))

    def with_folder(self, stage: Stage, assignment: str) -> list[str]:
        """The students who have one."""
        return _names_that_fit(self.path(stage, assignment, _ANY))

    def with_masters(self) -> list[str]:
        """The assignments that have a notebook."""
        names = _names_that_fit(self.path("source", _ANY))
        return [name for name in names if any(self.path("source", name).glob("*.ipynb"))]

    @property
    def db_url(self) -> URL:
        url = make_url(self.directory.db_url)
        if url.get_backend_name() == "sqlite" and url.database:
            return url.set(database=str(self.root / url.database))
        return url

    @property
    def gradebook_file(self) -> Path | None:
        """None for a gradebook on a server."""
        url = self.db_url
        return Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None

    @property
    def secrets(self) -> list[Path]:
        """What student code must not read, even if it lies inside the Python installation."""
        places = [self.root, self.all_solutions, self.exchange, self.gradebook_file or self.root]
        return [*places, self.top("source"), *map(self.top, STUDENT_STAGES)]

    @property
    def from_students(self) -> list[Path]:
        """The folders that hold files of theirs."""
        return [*map(self.top, STUDENT_STAGES), self.downloads, self.exchange]

    def keep_from_students(self, output: Path) -> None:
        """Refuses a place for grades, keys or model answers from which they could reach a student."""
        places = [self.top("source"), self.top("release"), *map(self.top, STUDENT_STAGES)]
        places += [self.published, self.exchange]
        # `directory_structure` may put the assignment's name first.
        for name in self.with_masters():
            places += [self.path("source", name), self.path("release", name)]
        for place in (place.resolve() for place in places):
            if output.resolve().is_relative_to(place) and not self.root.resolve().is_relative_to(place):
                raise UserError(f"{output}: what is in {place} can reach students. Choose another place.")

    @contextlib.contextmanager
    def locked(
        self, finishing_moves: bool = False, wait: bool = True, ending_term: str = ""
    ) -> Iterator[None]:
        """One writer at a time, however its holder ends. Without `wait`, a held lock raises `Timeout`."""
        lock = FileLock(self.root / ".autograder.lock", mode=0o666)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            if not wait:
                raise
            print("Waiting for another autograder command in this course to finish.", file=sys.stderr)
            lock.acquire()
        try:
            if self.unfinished_moves.exists() and not finishing_moves:
                raise UserError(
                    "a change of students' ids was interrupted. Run `autograder grade` to finish it."
                )
            self._require_a_whole_term(ending_term)
            yield
        finally:
            lock.release()

    def _require_a_whole_term(self, ending: str) -> None:
        if self.unfinished_term.exists() and (name := self.unfinished_term.read_text("utf-8")) != ending:
            raise UserError(f"the end of a term was interrupted. Run `autograder term {name}` to finish it.")

    def _name_of(self, stage: Stage) -> str:
        return str(getattr(self.directory, f"{stage}_directory"))


def _names_that_fit(path: Path) -> list[str]:
    """Those that make the path a folder, in place of `_ANY`. Brackets and stars in names are only text."""
    parts = path.as_posix().split(_ANY)
    pattern = re.compile("([^/]+)".join(map(re.escape, parts)))
    folders = glob.glob("*".join(map(glob.escape, parts)) + "/")  # noqa: PTH207
    matches = (pattern.fullmatch(Path(folder).as_posix()) for folder in folders)
    return sorted(match[1] for match in matches if match)
