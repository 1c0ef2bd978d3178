"""Running one repaired notebook in the sandbox, and scoring its questions."""

import hashlib
import math
import re
from dataclasses import dataclass, field

from autograder.course import code
from autograder.course.assignment import Master, Question, Role
from autograder.course.quizcells import prompt_id
from autograder.grading import outputs
from autograder.grading.checker import Checker
from autograder.grading.outputs import Output, OutputBudget
from autograder.grading.repair import Placed, Repaired
from autograder.grading.result import Finding, QuestionResult
from autograder.sandbox.limits import MB
from autograder.sandbox.session import OutOfTime, Ran, Session, Step

_WARNING = re.compile(r"^.*\w*Warning: .*\n(?:  .*\n)?", re.MULTILINE)


@dataclass
class Executed:
    questions: list[QuestionResult]
    outputs: dict[Placed, list[Output]] = field(default_factory=dict)


def execute(master: Master, notebook: Repaired, session: Session, checker: Checker) -> Executed:
    results = {question.cell: _begin(question, notebook) for question in master.questions}
    executed = Executed(list(results.values()))
    budget = OutputBudget(checker.assignment.course.limits.output_mb * MB)
    own_lines = {line.strip() for cell in notebook.cells if cell.is_work for line in cell.source.split("\n")}
    steps: dict[Placed, Step] = {}
    # Once hidden inputs have reached the process, what its cells print could betray them.
    exposed, withheld = False, []
    try:
        for cell in notebook.cells:
            if cell.cell_type != "code":
                continue
            if cell.master and cell.master.skipped and not (cell.is_work and _defines(cell)):
                executed.outputs[cell] = budget.admit(_saved_pictures(cell))
            elif cell.master and cell.master.has_hidden_checks:
                exposed |= cell.master.name not in checker.assignment.quiz
                session.begin_question()
                checker.mark(results[cell.master], session.ask, own_lines)
            elif cell.master and cell.master.role is Role.TEST:
                exposed |= cell.source != cell.master.released
                ran = session.run(step := Step("test", cell.source))
                executed.outputs[cell] = budget.admit(ran.outputs)
                _score_test(results[cell.master], step, ran, executed.outputs[cell])
                steps[cell] = Step("test", cell.master.released, step.statements)
                if not exposed:
                    _quote_error(results[cell.master], executed.outputs[cell])
                elif ran.error and cell.master.released.strip():
                    withheld.append(cell)
            else:
                ran = session.run(steps.setdefault(cell, Step("cell", cell.source)), draw=not exposed)
                if exposed and ran.outputs:
                    withheld.append(cell)
                else:
                    executed.outputs[cell] = budget.admit(ran.outputs)
        # The files that a later notebook inherits must come from a process that saw nothing hidden, too.
        if exposed and steps and master is not checker.assignment.masters[-1]:
            _run_for_show(session, steps, withheld, executed, budget, last=list(steps)[-1])
        elif withheld:
            _run_for_show(session, steps, withheld, executed, budget, last=withheld[-1])
    except OutOfTime:
        for result in executed.questions:
            if result.score is None and not result.by_hand:
                result.doubt = "The notebook used up its time before this question was checked."
    for cell, step in steps.items():
        if step.stopped:
            stop = outputs.error("Stopped", f"This cell {step.stopped}, so the rest of it did not run.")
            executed.outputs.setdefault(cell, []).append(stop)
    return executed


def _run_for_show(
    session: Session,
    steps: dict[Placed, Step],
    wanted: list[Placed],
    executed: Executed,
    budget: OutputBudget,
    last: Placed,
) -> None:
    """Run the cells again in a process that sees nothing hidden. This changes no score."""
    session.forget()
    for cell, step in steps.items():
        ran = session.run(step, draw=cell in wanted)
        if cell in wanted and step.action == "cell":
            executed.outputs[cell] = budget.admit(ran.outputs)
        elif cell in wanted and cell.master:
            result = next(result for result in executed.questions if result.id == cell.master.name)
            _quote_error(result, budget.admit(ran.outputs))
        if cell is last:
            return


def _begin(question: Question, notebook: Repaired) -> QuestionResult:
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
        work = [cell for cell in strays if cell.cell_type in (kind, "raw")]
        if not work:
            result.score, result.findings = 0, [Finding("", "Not answered.")]
    for cell in notebook.cells:
        if cell.master and cell.theirs and cell.master.name == prompt_id(question.id):
            # The first line only numbers the question.
            asked, current = (text.partition("\n")[2].split() for text in (cell.theirs.source, cell.source))
            if asked != current:
                result.doubt = "The notebook has another version of this question than the key does."
    handed_in = [(cell.source.strip(), cell.theirs and cell.theirs.attachments or None) for cell in work]
    result.answer = hashlib.sha256(ascii(handed_in).encode()).hexdigest()[:16]
    return result


def _score_test(result: QuestionResult, step: Step, ran: Ran, shown: list[Output]) -> None:
    """A plain nbgrader test: it passes unless it raises, and may end in a number for partial credit."""
    complaints = "".join(output["text"] for output in shown if output.get("name") == "stderr")
    # nbgrader fails a cell for any stderr. Only a test that writes there itself can mean that.
    objected = "stderr" in step.source and _WARNING.sub("", complaints).strip()
    if step.stopped:
        result.score, problem = 0, f"Your code {step.stopped}."
    elif ran.error == "NotImplementedError":
        result.score, problem = 0, "Not answered, or it needs an answer that is not written yet."
    elif ran.error or objected or any(output["output_type"] == "error" for output in shown):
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


def _quote_error(result: QuestionResult, shown: list[Output]) -> None:
    for output in shown:
        if output["output_type"] == "error" and output["ename"] != "NotImplementedError":
            quoted = "".join(f"    {line}\n" for line in "\n".join(output["traceback"]).splitlines())
            result.findings = [Finding("", f"A visible test failed:\n\n{quoted}")]


def _defines(cell: Placed) -> bool:
    return any(code.defined_by(s) or code.imported_by(s) for s in code.statements(cell.source))


def _saved_pictures(cell: Placed) -> list[Output]:
    """Figure cells are not run, so the feedback shows them as the student saved them."""
    saved = cell.theirs.outputs if cell.theirs and isinstance(cell.theirs.outputs, list) else []
    bundles = (outputs.pictures(output.get("data")) for output in saved if isinstance(output, dict))
    return [{"output_type": "display_data", "data": bundle} for bundle in bundles if bundle]
