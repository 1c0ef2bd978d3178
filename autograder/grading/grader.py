"""The steps from one submission to its result."""

import contextlib
import traceback
from pathlib import Path, PurePosixPath
from typing import Any

from autograder.checks.benches import MasterBenches
from autograder.common.notes import Note
from autograder.course.assignment import Assignment
from autograder.course.doors import is_configured
from autograder.course.folders import RECEIPTS
from autograder.course.questions import MasterQuestion
from autograder.grading import autograded
from autograder.grading.baseline import Baseline
from autograder.grading.checker import Checker
from autograder.grading.doubts import Doubt, cast_doubt
from autograder.grading.execute import Execution, StartingFiles
from autograder.grading.explain import Explainer
from autograder.grading.fingerprints import edition, exact_course, fingerprint, installed_packages
from autograder.grading.judge import Judged, judge
from autograder.grading.preload import compile_given_modules
from autograder.grading.result import NotebookResult, Result, Status
from autograder.grading.trace import CellRun
from autograder.sandbox.client import ForkServer
from autograder.sandbox.outputs import printable
from autograder.sandbox.session import OutOfTime, Session
from autograder.submission.causes import Unreadable
from autograder.submission.files import Submission
from autograder.submission.locate import Located, locate
from autograder.submission.repairs import Repair, sentences
from autograder.submission.restore import restore
from autograder.submission.strays import documents
from autograder.submission.timestamp import submitted_at
from autograder.submission.work import Work
from autograder.submission.workspace import working_files


class Grader:
    def __init__(self, checker: Checker, server: ForkServer, baseline: Baseline) -> None:
        self._checker, self._server, self._baseline = checker, server, baseline
        self._assignment = checker.assignment
        self._masters = MasterBenches(checker.assignment, server)
        self._explainer = Explainer(checker, self._masters)
        self._bytecode = compile_given_modules(checker.assignment, server)

    def rehearse(self, question: MasterQuestion) -> None:
        """Do now what the first wrong answer would otherwise wait for."""
        self._checker.rehearse(question.id)
        self._explainer.rehearse(question)

    def grade(self, submission: Submission, folder: Path | None) -> Result:
        """Grade, and write the outcome to `folder`. Whatever goes wrong stays with this submission."""
        result = _new_result(self._assignment, submission, "graded")
        try:
            notebooks, files = self._grade(submission, result)
        except Unreadable as error:
            result.status, result.cause = "unreadable", str(error)
            result.cause_kind, result.repairs = error.cause.code, sentences(_left_out(submission))
            return _without_score(result, submission, folder)
        except Exception:
            return grader_error(self._assignment, submission, folder, traceback.format_exc())
        if folder:
            autograded.write(folder, result, notebooks, files)
        return result

    def _grade(self, submission: Submission, result: Result) -> tuple[dict[str, Any], dict[str, Path]]:
        assignment, course = self._assignment, self._assignment.course
        if submission.problem:
            raise submission.problem
        result.timestamp = submitted_at(submission, course)
        located = locate(assignment, submission)
        files = working_files(assignment, submission, [notebook.name for notebook in located.values()])
        visible = {name: path for name, path in files.items() if name not in RECEIPTS}
        # A test may read the notebook, under the name that it was released with.
        visible |= {m.path.name: files[found.name] for m, found in located.items() if found.name in files}
        beside = documents(assignment, submission, [name for n in located.values() for name in n.versions])
        repairs: list[Note[Any]] = _left_out(submission)
        notebooks = {}
        start = StartingFiles(self._bytecode | visible)
        with Session(self._server, start.clean, course.limits, course.settings.seed) as session:
            for master, found in located.items():
                work = Work(
                    assignment, submission, master, restore(master, found.cells, found.identity), beside
                )
                execution = Execution(work, session, self._checker, start, self._baseline)
                notebooks[master.name] = self._grade_notebook(work, found, execution, result, repairs)
                if not work.is_last_notebook:
                    start = execution.files_left()
        result.repairs = sentences(repairs)
        if any(question.needs_person for question in result.questions):
            result.status = "needs_marking"
        if any(question.doubt for question in result.questions):
            result.packages = installed_packages()
        return notebooks, files

    def _grade_notebook(
        self, work: Work, found: Located, execution: Execution, result: Result, repairs: list[Note[Any]]
    ) -> dict[str, Any]:
        """Adds to `result` and `repairs`, and returns the notebook for `autograded/`."""
        master = work.master
        with contextlib.suppress(OutOfTime):
            execution.check_all()
        judged = judge(work, execution, self._baseline, self._masters)
        self._show_and_explain(work, execution, judged)
        if found.name and found.name != master.path.name:
            repairs.append(Note(Repair.RENAMED, found.name, master.path.name))
        repairs += [found.doubt] if found.doubt else work.notebook.repairs
        repairs += [*execution.shown.repairs, *judged.repairs]
        for question in judged.results.values():
            if found.doubt and (question.score or 0) < question.max_score:
                cast_doubt(question, found.doubt)
            if work.submission.copies and question.score is not None and question.score < question.max_score:
                cast_doubt(question, Note(Doubt.FILE_LEFT_OUT, work.submission.copies[0]))
        result.questions += judged.results.values()
        elsewhere = {cell for q in master.questions if judged.results[q.id].score != 0 for cell in q.answers}
        unanswered = [
            cell.name
            for cell in master.cells
            if cell.is_answer and not work.notebook.work_on(cell) and cell not in elsewhere
        ]
        submitted_as = printable(PurePosixPath(found.name).stem) or master.name
        result.notebooks.append(NotebookResult(master.name, submitted_as, unanswered))
        return autograded.assemble(work, execution, judged, is_configured(self._assignment.course.config))

    def _show_and_explain(self, work: Work, execution: Execution, judged: Judged) -> None:
        """Both need a process that has seen nothing hidden, and the last notebook's can serve for both."""
        session, clean_runs = execution.session, list[CellRun]()
        with contextlib.suppress(OutOfTime):
            clean_runs = execution.show()
        if clean_runs and work.is_last_notebook:
            session.renew_time()
            self._explainer.explain(judged.attempts, work, session, clean_runs)
        else:
            with session.sibling(execution.files.clean) as unexposed:
                self._explainer.explain(judged.attempts, work, unexposed, [])


def grader_error(assignment: Assignment, submission: Submission, folder: Path | None, cause: str) -> Result:
    return _without_score(_new_result(assignment, submission, "grader_error", cause), submission, folder)


def _left_out(submission: Submission) -> list[Note[Any]]:
    links = [Note(Repair.LINK, name) for name in submission.links]
    return [*links, *(Note(Repair.PRIVATE_COPY, name) for name in submission.copies)]


def _new_result(assignment: Assignment, submission: Submission, status: Status, cause: str = "") -> Result:
    scores, everything = fingerprint(assignment, submission), edition(assignment, submission)
    result = Result(submission.student, assignment.id, scores, status, printable(cause), edition=everything)
    result.exact_course = exact_course(assignment)
    return result


def _without_score(result: Result, submission: Submission, folder: Path | None) -> Result:
    if folder:
        autograded.write(folder, result, {}, {n: p for n, p in submission.files.items() if n in RECEIPTS})
    return result
