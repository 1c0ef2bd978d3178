"""What a try may show. Each record is made anew from named fields, so a field that is added later stays out."""

import hashlib
from pathlib import Path, PurePosixPath

from autograder.common.notebooks import joined, nbgrader_fields
from autograder.course.assignment import Assignment
from autograder.course.folders import RECEIPTS
from autograder.grading.fingerprints import edition
from autograder.grading.result import Finding, NamedMistake, QuestionResult, Result
from autograder.reports.work import note_of, read_graded
from autograder.submission.files import Submission
from autograder.tries.rule import Try

_NOT_RIGHT = "This is not right yet, or not all of it."
_UNSETTLED = (
    "Make sure that the answer is in its own cell, that there is only one, and that the notebook runs."
)


def as_try(assignment: Assignment, name: str, submission: Submission, result: Result, graded: Path) -> Try:
    """`graded` is the folder that holds `result`."""
    work = _digest_of_work(assignment, submission, result, graded)
    return Try(name, work, edition(assignment, Submission("")), allowed(assignment, result))


def allowed(assignment: Assignment, result: Result) -> list[QuestionResult]:
    """The quiz is left out whole."""
    asked = {(q.notebook, q.id): q for q in assignment.questions if not q.is_quiz}
    found = [question for question in result.questions if (question.notebook, question.id) in asked]
    automatic = [question for question in found if not question.by_hand]
    typed = [question for question in automatic if not asked[question.notebook, question.id].asks_for_code]
    # Advice on a function often explains the very formula or choice that a typed question asks for.
    with_advice = all(question.score == question.max_score and not question.doubt for question in typed)
    shown = []
    for question in found:
        safe = QuestionResult(
            question.id, question.notebook, question.title, question.max_score, by_hand=question.by_hand
        )
        if question in typed:
            _allow_for_typed(question, safe)
        elif question in automatic:
            _allow_for_function(question, safe, with_advice)
        if safe.score is not None:
            safe.carried_from = [other.id for other in automatic if other.id in question.carried_from]
        shown.append(safe)
    return shown


def _allow_for_typed(question: QuestionResult, safe: QuestionResult) -> None:
    """Not even a mistake's title: "The sign is flipped" is as good as the key."""
    safe.read_as = question.read_as
    if question.doubt:
        # The reason can name which of several answers is the right one.
        safe.doubt = _UNSETTLED
        return
    safe.score = question.score
    # With no wrong value on record, the trouble is one of form: blank, unreadable, or an error.
    problems = [_NOT_RIGHT if question.wrong_result else finding.problem for finding in question.findings]
    safe.findings = [Finding("", problem) for problem in dict.fromkeys(problems)]


def _allow_for_function(question: QuestionResult, safe: QuestionResult, with_advice: bool) -> None:
    safe.score, safe.doubt, safe.findings = question.score, question.doubt, question.findings
    safe.counter_example = question.counter_example
    safe.suspect_line, safe.slip = question.suspect_line, question.slip
    safe.mistakes = [
        NamedMistake(m.name, m.title, m.advice, m.example) if with_advice else NamedMistake(m.name, m.title)
        for m in question.mistakes
    ]


def _digest_of_work(assignment: Assignment, submission: Submission, result: Result, graded: Path) -> str:
    """Of the code and the files. Outputs, prose and the quiz have no bearing on what a try shows."""
    quiz = {f"{name}_answer" for name in assignment.quiz}
    code = []
    for notebook in result.notebooks if result.has_score else []:
        for cell in read_graded(graded / f"{notebook.name}.ipynb"):
            is_own_code = cell["cell_type"] == "code" and note_of(cell)["work"]
            source = joined(cell["source"]).strip()
            if is_own_code and source and nbgrader_fields(cell).get("grade_id") not in quiz:
                code.append(source)
    notebooks = {f"{notebook.submitted_as}.ipynb" for notebook in result.notebooks}
    files = [
        (name, digest)
        for name, digest in submission.digests.items()
        if name not in RECEIPTS
        and name not in assignment.material
        and PurePosixPath(name).name not in notebooks
    ]
    return hashlib.sha256(ascii((code, files)).encode()).hexdigest()
