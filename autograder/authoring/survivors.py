"""Small edits of the master's functions that the hidden checks let through."""

from collections.abc import Iterator

from autograder.checks.bench import Bench
from autograder.checks.benches import MasterBenches
from autograder.course import code
from autograder.course.questions import MasterQuestion
from autograder.diagnosis.edits import Edit, edits_of
from autograder.diagnosis.rewrites import changes
from autograder.grading.checker import Checker


def surviving_edits(checker: Checker, masters: MasterBenches) -> Iterator[str]:
    """Some leave the function right, so they are advice and no problem."""
    for question in checker.assignment.checked.values():
        if not question.asks_for_code or not question.answers:
            continue
        bench = masters.at(question)
        try:
            for edit in edits_of(_definitions(question), [changes]):
                if not edit.repeats and _survives(edit, question, checker, bench):
                    before, after = edit.shown
                    yield f"{question.id}: `{before.strip()}` may become `{after.strip()}`"
        finally:
            bench.change("")


def _definitions(question: MasterQuestion) -> list[str]:
    sources = [code.without_magics(cell.solved) for cell in question.assessed if cell.is_code]
    return [
        code.text_of(s, source) for source in sources for s in code.statements(source) if code.defined_by(s)
    ]


def _survives(edit: Edit, question: MasterQuestion, checker: Checker, bench: Bench) -> bool:
    if not bench.change(edit.edited):
        return False
    same_work = [
        other for other in checker.assignment.checked.values() if other.assessed == question.assessed
    ]
    for tested in same_work:
        bench.session.begin_question()
        outcomes = checker.suite.outcomes(
            tested.id, bench.session.ask, checker.reference(tested.id), checker.seed
        )
        if any(outcome.error for outcome in outcomes):
            return False
    return True
