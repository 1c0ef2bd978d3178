"""Grading one submission in Gradescope's layout, where Landlock cannot be counted on."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path
from typing import Any

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.course.folders import RECEIPTS, TIMESTAMP
from autograder.gradebook.ledger import record
from autograder.gradebook.rule import Standing
from autograder.gradebook.standing import settle
from autograder.grading.batch import grade_batch
from autograder.grading.preload import obstacle
from autograder.lms.exports.gradescope import results
from autograder.lms.gradescope.budget import deadline_seconds
from autograder.lms.gradescope.tries import reply_on_gradescope, time_in_utc, with_reply
from autograder.sandbox.client import STUDENT_USER
from autograder.tries.rule import Reply

_USER = "nobody"
# Takes the steps that a student's process will take, and then must be unable to open a socket.
_REHEARSAL = f"""
import socket, subprocess, sys
from autograder.sandbox.confine import UserConfinement
UserConfinement({_USER!r}).give_up_root()
subprocess.run([sys.executable, "-P", "-c", "import autograder.sandbox.child"], check=True)
try:
    socket.socket()
except PermissionError:
    sys.exit(0)
sys.exit("a socket could still be opened")
"""


class _OutOfClockTime(BaseException):
    """Not an Exception, so that nothing on the way takes it for a failure of its own."""


def main(home: Path) -> int:
    quiz: list[str] = []
    reply = None
    try:
        standing, quiz, reply = _grade(home)
    except _OutOfClockTime:
        standing = Standing("", "", "needs_marking", 0, "Grading did not finish within Gradescope's time.")
    except Exception:
        standing = Standing("", "", "grader_error", 0, traceback.format_exc())
    signal.alarm(0)
    # Only staff see what is printed.
    print(standing.status, standing.cause)
    (home / "results").mkdir(exist_ok=True)
    sent = results(standing, quiz)
    if reply:
        print(sent["output"])
        sent = with_reply(sent, reply)
    (home / "results" / "results.json").write_text(json.dumps(sent, indent=1))
    return int(standing.status == "grader_error")


def _grade(home: Path) -> tuple[Standing, list[str], Reply | None]:
    details = home / "submission_metadata.json"
    metadata = json.loads(details.read_bytes()) if details.exists() else {}
    # Both folders that hold solutions are closed to other users.
    home.chmod(0o700)
    with tempfile.TemporaryDirectory() as private:
        course = Course(Path(shutil.copytree(home / "source" / "course", Path(private, "course"))))
        # The limits count CPU time and leave out the checks, so only the clock can keep Gradescope's timeout.
        signal.signal(signal.SIGALRM, _stop_grading)
        signal.alarm(deadline_seconds(course.limits))
        assignment = Assignment(course, course.select()[0])
        student = _student_id(assignment, metadata)
        _keep_own_override(assignment, metadata, student)
        folder = course.path("submitted", assignment.id, student)
        shutil.copytree(home / "submission", folder, symlinks=True, ignore=shutil.ignore_patterns(*RECEIPTS))
        if submitted := time_in_utc(metadata.get("created_at")):
            (folder / TIMESTAMP).write_text(f"{submitted} UTC")
        batch = grade_batch(assignment, [student], jobs=1, confined=_choose_confinement(assignment))
        record(assignment, batch.results)
        reply = reply_on_gradescope(assignment, batch.results[0], metadata)
        return settle(assignment, batch.results)[0], list(assignment.quiz), reply


def _stop_grading(*_: object) -> None:
    raise _OutOfClockTime


def _student_id(assignment: Assignment, metadata: dict[str, Any]) -> str:
    """The id under which course.yaml gives the longest extension to anyone in the group."""
    extensions = assignment.course.settings.deadline(assignment.id).extensions
    known = {name for user in metadata.get("users", []) for name in _names_of(user)}
    extended = (student for student in extensions if student.casefold() in known)
    return max(extended, key=extensions.__getitem__, default="_student")


def _keep_own_override(assignment: Assignment, metadata: dict[str, Any], student: str) -> None:
    """A group has one score on Gradescope, so an override holds there only if every member has it."""
    course = assignment.course
    given = course.settings.overrides.get(assignment.id, {})
    overrides = {
        next((given[name] for name in given if name.casefold() in _names_of(user)), None)
        for user in metadata.get("users", [])
    }
    own = {student: overrides.pop()} if len(overrides) == 1 and None not in overrides else {}
    course.settings = course.settings.model_copy(update={"overrides": {assignment.id: own}})


def _names_of(user: dict[str, Any]) -> set[str]:
    email = str(user.get("email")).casefold()
    return {email, email.partition("@")[0], str(user.get("sid")).casefold()}


def _choose_confinement(assignment: Assignment) -> bool:
    """Returns whether Landlock is there. If not, student code runs as another user with no network, or not at all."""
    if (found := obstacle(assignment.course)) is None:
        return True
    if len(assignment.masters) > 1:
        # Files pass from one notebook to the next, and only Landlock stops one from being a link.
        raise UserError(f"an assignment of several notebooks must be confined, and {found.cause}.")
    rehearsal = subprocess.run(
        [sys.executable, "-P", "-c", _REHEARSAL], cwd="/", capture_output=True, text=True
    )
    if rehearsal.returncode:
        raise UserError(
            f"{found.cause}, and {sys.executable} cannot be run as the user {_USER} with the network closed, "
            f"so no student code was run.\n{rehearsal.stderr}"
        )
    os.environ[STUDENT_USER] = _USER
    return False


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
