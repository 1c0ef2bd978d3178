"""One notebook of a submission, with all else that was handed in that bears on its questions."""

from dataclasses import dataclass
from functools import cached_property

from autograder.course import flow
from autograder.course.assignment import Assignment, Master
from autograder.course.questions import Role
from autograder.course.releases.history import differs
from autograder.sandbox.limits import MB
from autograder.submission.differences import Difference, differences_in_cells, differences_in_files
from autograder.submission.files import Submission
from autograder.submission.restored import Restored


@dataclass
class Work:
    """Its properties are worked out only for a question that needs them."""

    assignment: Assignment
    submission: Submission
    master: Master
    notebook: Restored
    # The student's own files that a person could read an answer in.
    documents: list[str]

    @property
    def is_last_notebook(self) -> bool:
        return self.master is self.assignment.masters[-1]

    @cached_property
    def differences(self) -> list[Difference]:
        return [*differences_in_cells(self.notebook), *differences_in_files(self.assignment, self.submission)]

    @cached_property
    def names_theirs_to_edit(self) -> set[str]:
        """What the unlocked cells that the student has edited define."""
        edited = (cell.master for cell in self.notebook.cells if cell.is_work)
        return {name for cell in edited if cell and cell.role is Role.GIVEN for name in cell.defines}

    @cached_property
    def has_edited_files(self) -> bool:
        given, files = self.assignment.files, self.submission.files
        names = (name for name in self.assignment.editable_files if name in files)
        return any(name not in given or differs(files[name], given[name]) for name in names)

    @cached_property
    def own_modules(self) -> set[str]:
        own_files = self.submission.files.keys() - self.assignment.files.keys()
        return {name.partition("/")[0].removesuffix(".py") for name in own_files if name.endswith(".py")}

    def file_that_defines(self, names: set[str]) -> str | None:
        for name, path in self.submission.files.items():
            if name.endswith(".py") and path.stat().st_size < MB:
                given = self.assignment.files.get(name)
                is_own_code = given is None or differs(path, given)
                if is_own_code and names & flow.names_bound_by(path.read_text("utf-8", errors="replace")):
                    return name
        return None
