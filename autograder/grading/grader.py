"""The steps from one submission to its result."""

import filecmp
import traceback
from pathlib import Path, PurePosixPath
from typing import Any

from autograder.course.doors import is_configured
from autograder.grading import autograded
from autograder.grading.checker import Checker
from autograder.grading.execute import Execution
from autograder.grading.fingerprints import edition, fingerprint
from autograder.grading.result import NotebookResult, Result
from autograder.sandbox.client import ForkServer
from autograder.sandbox.outputs import printable
from autograder.sandbox.session import Session
from autograder.submission.causes import Unreadable
from autograder.submission.files import RECEIPTS, Submission
from autograder.submission.locate import locate
from autograder.submission.repair import repair
from autograder.submission.timestamp import submitted_at
from autograder.submission.workspace import working_files


def grade_submission(
    checker: Checker, server: ForkServer, submission: Submission, folder: Path | None
) -> Result:
    """Grade, and write the outcome to `folder`. Whatever goes wrong stays with this submission."""
    assignment = checker.assignment
    result = Result(submission.student, assignment.id, fingerprint(assignment, submission), "graded")
    result.edition = edition(assignment, submission)
    try:
        notebooks, files = _grade(checker, server, submission, result)
    except Unreadable as error:
        return give_up(result, submission, folder, "unreadable", str(error))
    except Exception:
        return give_up(result, submission, folder, "grader_error", traceback.format_exc())
    if folder:
        autograded.write(folder, result, notebooks, files)
    return result


def give_up(result: Result, submission: Submission, folder: Path | None, status: Any, cause: str) -> Result:
    result.status, result.cause, result.questions, result.notebooks = status, printable(cause), [], []
    if folder:
        autograded.write(folder, result, {}, {n: p for n, p in submission.files.items() if n in RECEIPTS})
    return result


def _grade(
    checker: Checker, server: ForkServer, submission: Submission, result: Result
) -> tuple[dict[str, Any], dict[str, Path]]:
    assignment, course = checker.assignment, checker.assignment.course
    if submission.problem:
        raise submission.problem
    result.timestamp = submitted_at(submission)
    result.repairs = [
        f"{printable(link)} is a link or device, and was left out." for link in submission.links
    ]
    located = locate(assignment, submission)
    files = working_files(assignment, submission, [notebook.name for notebook in located.values()])
    visible = {name: path for name, path in files.items() if name not in RECEIPTS}
    notebooks = {}
    with Session(server, visible, course.limits, course.settings.seed) as session:
        for master, found in located.items():
            notebook = repair(master, found.cells, found.identity)
            session.next_notebook()
            executed = Execution(master, notebook, session, checker)
            # Without our configuration, nbgrader's own feedback would show a model answer.
            notebooks[master.name] = autograded.assemble(
                master, notebook, executed, is_configured(course.config)
            )
            if found.name and found.name != master.path.name:
                result.repairs.append(f"{printable(found.name)} was graded as {master.path.name}.")
            if found.name and filecmp.cmp(submission.files[found.name], master.path, shallow=False):
                result.repairs.append(f"{printable(found.name)} is a copy of the master, solutions included.")
            result.repairs += [found.doubt] if found.doubt else notebook.repairs
            for question in executed.results.values():
                if found.doubt and (question.score or 0) < question.max_score:
                    question.doubt = found.doubt
            result.questions += executed.results.values()
            unanswered = [cell.name for cell in master.cells if cell.is_answer and not notebook.work_on(cell)]
            submitted_as = printable(PurePosixPath(found.name).stem) or master.name
            result.notebooks.append(NotebookResult(master.name, submitted_as, unanswered))
    if any(question.score is None or question.doubt for question in result.questions):
        result.status = "needs_marking"
    return notebooks, files
