"""A function or class that is right when it is new, and wrong once it has been used."""

from collections.abc import Sequence

from autograder.checks.bench import Bench
from autograder.course import flow
from autograder.diagnosis.counterexample import Failure

REMEMBERS = (
    "It is right when it has just been defined, and goes wrong after earlier calls, so it keeps something from "
    "them. Look for a variable outside the function, a list or dict that is a default argument, or one that "
    "belongs to the class and not to each object."
)
# An answer that draws random numbers could pass and fail in turn by chance.
_REPEATS = 8


def statement_that_remembers(sources: Sequence[str], failure: Failure, student: Bench) -> str:
    """The one of these statements that mends the failing call by being run again. Empty if none does."""
    if failure.got.was_stopped:
        return ""
    case = failure.case
    statements = {source: found for source in sources for found in flow.statements_of(source)}
    changed_by_calls = {name for statement in statements.values() for name in statement.changes_later}
    for source, statement in statements.items():
        # To run it again would also undo a line such as `f = wrapped(f)`, which may be all that mends the call.
        is_remade = any(
            other.touches & statement.binds for other in statements.values() if other is not statement
        )
        if is_remade or not (statement.is_definition or statement.binds & changed_by_calls):
            continue
        is_right_when_new = all(student.first_mending([source], [case]) == 0 for _ in range(_REPEATS))
        if is_right_when_new and all(student.first_failing([case]) for _ in range(_REPEATS)):
            return source
    return ""
