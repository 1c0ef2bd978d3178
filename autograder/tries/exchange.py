"""nbgrader's exchange, one submission at a time.

Its `collect` takes only each student's newest folder, even one that is still being written, and one
ill-named folder stops it. So the folders are chosen here, and nbgrader copies them and delivers the pages.
"""

import copy
import logging
import os
import stat
import time
from dataclasses import dataclass
from pathlib import Path

from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange import ExchangeError, ExchangeFactory, default

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.doors.collecting import guard_collecting
from autograder.course.folders import RECEIPTS
from autograder.course.inert import disarm, is_obeyed
from autograder.course.origins import folded_id

# `nbgrader submit` ends by giving the folder this mode. One with another must have been still for a while.
_FINISHED_MODE = 0o777
_SETTLING_SECONDS = 2
# nbgrader's own rule: under this login, which a whole class may share, the id comes from JupyterHub.
_SHARED_LOGIN = "jovyan"
_LONGEST_RECEIPT = 1000
_LOG = logging.getLogger(__name__)


@dataclass(frozen=True)
class Arrival:
    folder: Path
    student: str
    # The rest of the folder's name, which starts with the time that it claims.
    stamp: str


class Exchange:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment, course = assignment, assignment.course
        if not course.directory.course_id:
            raise UserError("nbgrader_config.py sets no CourseDirectory.course_id, so there is no exchange.")
        # Links are never followed here, whether or not the course calls `configure`.
        config = copy.deepcopy(course.config)
        config.Autograder.enabled = True
        guard_collecting()
        self._factory = ExchangeFactory(config=config)
        if not issubclass(self._factory.collect, default.ExchangeCollect):
            raise UserError("`watch` needs nbgrader's own exchange folder, and this course has a plugin.")
        self._collector = self._factory.Collect(coursedir=course.directory, log=_LOG)
        self._inbound = course.inbound

    @property
    def keeps_work_on_time(self) -> bool:
        """Whether the course has told nbgrader not to let late work replace it."""
        return bool(self._collector.before_duedate)

    def arrival(self, name: str) -> Arrival | None:
        """None for what is another assignment's, or nobody's."""
        student, found, stamp = name.partition(f"+{self._assignment.id}+")
        is_an_id = student.isprintable() and student.strip()[:1] not in ("", ".") and not is_obeyed(student)
        if found and is_an_id and student not in self._assignment.course.excluded:
            return Arrival(self._inbound / name, student, stamp)
        return None

    def sender(self, arrival: Arrival) -> str | None:
        """Whose work it is. None if it names someone other than the account that sent it."""
        if not self._collector.check_owner or arrival.folder.lstat().st_uid == os.geteuid():
            return arrival.student
        try:
            owner = arrival.folder.owner()
        except KeyError:
            return None
        if owner == _SHARED_LOGIN:
            return arrival.student
        return owner if folded_id(owner) == folded_id(arrival.student) else None

    def copy(self, arrival: Arrival, target: Path) -> None:
        limit = self._collector.coursedir.max_dir_size
        if self._collector.get_size(arrival.folder) > 1000 * limit:
            raise UserError(f"it is larger than CourseDirectory.max_dir_size ({limit} kB).")
        self._collector.do_copy(str(arrival.folder), str(target))
        disarm(target)

    def pages_folder(self, scratch: Path) -> Path:
        """Where `deliver` looks for pages and their receipts."""
        return scratch / "feedback" / "student" / self._assignment.id

    def deliver(self, scratch: Path) -> None:
        directory = self._assignment.course.directory
        directory = CourseDirectory(
            root=str(scratch),
            course_id=directory.course_id,
            assignment_id=self._assignment.id,
            student_id="student",
            groupshared=directory.groupshared,
        )
        # The copy keeps its mode, and the student must be able to read it under any umask.
        for page in self.pages_folder(scratch).glob("*.html"):
            page.chmod(0o644)
        releaser = self._factory.ReleaseFeedback(coursedir=directory, log=_LOG)
        releaser.root = str(self._inbound.parent.parent)
        try:
            releaser.start()
        except ExchangeError as error:
            raise UserError(str(error)) from None


def seconds_until_whole(folder: Path) -> float | None:
    """0 once `nbgrader submit` has finished with it. None while it lacks the receipts, which come last."""
    try:
        status, receipts = folder.lstat(), [(folder / name).lstat() for name in RECEIPTS]
    except OSError:
        return None
    if not stat.S_ISDIR(status.st_mode) or not all(receipt.st_size for receipt in receipts):
        return None
    if stat.S_IMODE(status.st_mode) & _FINISHED_MODE == _FINISHED_MODE:
        return 0
    age = time.time() - status.st_ctime
    # A file server's clock may be far ahead of ours.
    return _SETTLING_SECONDS - age if abs(age) < _SETTLING_SECONDS else 0


def receipts_in(folder: Path) -> dict[str, bytes]:
    """Both, or none if nbgrader could not deliver a page with them."""
    paths = [folder / name for name in RECEIPTS]
    if not all(path.is_file() and 0 < path.stat().st_size < _LONGEST_RECEIPT for path in paths):
        return {}
    receipts = {path.name: path.read_bytes() for path in paths}
    return receipts if all(content.isascii() for content in receipts.values()) else {}
