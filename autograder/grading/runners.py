"""What stands between a plain test and the answer: a test runner, or code that catches errors. Pure."""

import ast

from autograder.course import code, flow
from autograder.grading.trace import Attempt
from autograder.sandbox.faults import Fault
from autograder.submission.work import Work

_TEST_RUNNERS = {"unittest", "doctest", "ipytest"}
_NAMES_OF_OS_ERRORS = {"OSError", "IOError"}


def has_a_test_runner(attempt: Attempt) -> bool:
    return bool(_modules(attempt) & _TEST_RUNNERS)


def may_hide_errors(attempt: Attempt, work: Work) -> bool:
    """Whether the test may have caught an error of the student's code, and only reported a failure."""
    question = attempt.question
    if question.cell.has_hidden_checks or not attempt.uses.students:
        return False
    if has_a_test_runner(attempt) or any(
        f"{name}.py" in work.assignment.material for name in _modules(attempt)
    ):
        return True
    given = [event.statement.text for event in attempt.uses.events if not event.cell.is_work]
    trees = (tree for source in (question.cell.solved, *given) for tree in code.statements(source))
    return any(isinstance(node, ast.Try) for tree in trees for node in ast.walk(tree))


def unexpected(caught: frozenset[Fault], attempt: Attempt, of_the_master: frozenset[Fault]) -> list[Fault]:
    """Less those that the master raises there too, or that the test names, as `assertRaises` does."""
    expected = flow.names_read_by(attempt.question.cell.solved) | {fault.kind for fault in of_the_master}
    if expected & _NAMES_OF_OS_ERRORS:
        expected.add("FileNotFoundError")
    return sorted((fault.in_a_check() for fault in caught if fault.kind not in expected), key=repr)


def _modules(attempt: Attempt) -> set[str]:
    modules = attempt.uses.modules | code.imported_modules(attempt.question.cell.solved)
    return {module.partition(".")[0] for module in modules}
