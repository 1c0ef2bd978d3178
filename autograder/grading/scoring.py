"""Scoring the questions that have no hidden checks: written answers and plain nbgrader tests."""

import builtins
import hashlib
import math
import re
import textwrap

from autograder.course import code
from autograder.course.assignment import MasterCell, Question, Role
from autograder.course.quizcells import prompt_id
from autograder.grading.outputs import Output
from autograder.grading.result import Finding, QuestionResult
from autograder.sandbox.session import Ran, Step
from autograder.submission.repair import Repaired

_WARNING = re.compile(r"^.*Warning: .*\n(?:  .*\n)?", re.MULTILINE)
_UNITTEST_PASSED = re.compile(r"(?s).*^Ran \d+ tests? in \S+\n\nOK.*", re.MULTILINE)
_WRITES_STDERR = re.compile(r"stderr|logging|traceback|unittest|tqdm")
_OTHER_VERSION = (
    "The notebook has another version of this question: the seed or the quiz changed after release."
)


def open_result(question: Question, notebook: Repaired) -> QuestionResult:
    """What is known of a question before anything runs."""
    by_hand = question.cell.role is not Role.TEST
    result = QuestionResult(question.id, question.notebook, question.title, question.points, by_hand=by_hand)
    answers = [question.cell] if question.cell.role is Role.WRITTEN else question.answers
    work = [cell for answer in answers for cell in notebook.work_on(answer)]
    if question.cell.role is Role.TASK:
        work = [cell for cell in notebook.cells if cell.is_work]
    elif question.cell.role is Role.WRITTEN and not work:
        # The answer may be in a cell that could not be placed.
        kind = question.cell.cell["cell_type"]
        strays = (c for c in notebook.cells if c.is_work and not (c.master and c.master.is_answer))
        place = notebook.place_of(question.cell)
        beside = notebook.cells[max(place - 1, 0) : place + 2]
        work = [cell for cell in strays if cell.cell_type in (kind, "raw") or cell in beside]
        if not work:
            result.score, result.findings = 0, [Finding("", "Not answered.")]
    for cell in notebook.cells:
        if cell.master and cell.theirs and cell.master.name == prompt_id(question.id):
            # The first line only numbers the question.
            asked, current = (text.partition("\n")[2].split() for text in (cell.theirs.source, cell.source))
            if asked != current:
                result.doubt = _OTHER_VERSION
    handed_in = [(cell.source.strip(), cell.theirs and cell.theirs.attachments or None) for cell in work]
    result.answer = hashlib.sha256(ascii(handed_in).encode()).hexdigest()[:16]
    return result


def score_test(
    result: QuestionResult, test: MasterCell, step: Step, ran: Ran, shown: list[Output], notebook: Repaired
) -> None:
    """A plain nbgrader test: it passes unless it raises, and may end in a number for partial credit."""
    objected = _objects_on_stderr(shown, notebook)
    if step.stopped:
        result.score, problem = 0, f"Your code {step.stopped}."
    elif ran.error == "NotImplementedError":
        result.score, problem = 0, "Not answered, or it needs an answer that is not written yet."
    elif ran.error:
        result.score, problem = 0, _failure(test, ran)
    elif objected or any(output["output_type"] == "error" for output in shown):
        result.score, problem = 0, "A test of this question failed."
    elif ran.value is None or ran.value is True:
        result.score, problem = result.max_score, ""
    else:
        result.score = 0 if math.isnan(ran.value) else min(max(float(ran.value), 0), result.max_score)
        problem = (
            "The tests of this question passed only in part." if result.score else "The tests gave no credit."
        )
    if result.score < result.max_score:
        result.findings = [Finding("", problem)]
    if objected is None and result.score:
        result.doubt = "The test passed but wrote to stderr, which nbgrader counts as failing."


def _objects_on_stderr(shown: list[Output], notebook: Repaired) -> bool | None:
    """Some tests fail by writing there, but a student's own messages must cost nothing. None if it is unclear."""
    written = _WARNING.sub("", "".join(output["text"] for output in shown if output.get("name") == "stderr"))
    if not written.strip() or ("FAILED (" not in written and _UNITTEST_PASSED.match(written)):
        return False
    writers = {c.is_work for c in notebook.cells if c.cell_type == "code" and _WRITES_STDERR.search(c.source)}
    return not writers.pop() if len(writers) == 1 else None


def _failure(test: MasterCell, ran: Ran) -> str:
    """Made of the master's words alone, since an exception's message could hold a hidden input."""
    source = test.cell["source"]
    failed = [code.text_of(statement, source) for statement in code.statements(source)][ran.reached :][:1]
    how = (
        f"raised {ran.error}"
        if ran.error != "AssertionError" and hasattr(builtins, str(ran.error))
        else "failed"
    )
    if failed and f"\n{failed[0]}\n" in f"\n{test.released}\n":
        return f"This visible test {how}:\n\n{textwrap.indent(failed[0], '    ')}"
    return f"A {'hidden ' * (source != test.released)}test {how}."
