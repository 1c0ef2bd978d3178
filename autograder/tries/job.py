"""One submission on its way through `watch`, in a scratch folder of its own."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from autograder.course.arrivals import SentFolder
from autograder.course.assignment import Assignment
from autograder.grading.result import Result
from autograder.tries.exchange import receipts_in


@dataclass(eq=False)
class Job:
    # Of its folder in the exchange.
    name: str
    student: str
    scratch: Path
    sent: SentFolder
    # When its folder last changed in the exchange. It is set once the folder is copied.
    arrived: datetime = datetime.min
    is_late: bool = False
    result: Result | None = None
    # What was delivered, by file name, with the receipts.
    pages: dict[str, bytes] = field(default_factory=dict)

    @property
    def submitted(self) -> Path:
        return self.scratch / "submitted"

    @property
    def graded(self) -> Path:
        return self.scratch / "autograded"

    def has_page_in_course(self, assignment: Assignment) -> bool:
        """Such a page may be the final one, which a try's must never replace."""
        return self.is_the_work_in(assignment.course.path("feedback", assignment.id, self.student))

    def is_the_work_in(self, folder: Path) -> bool:
        receipts = receipts_in(self.submitted)
        return bool(receipts) and receipts == receipts_in(folder)
