"""Finding the student's statements that are no part of an answer, and yet spoil what its check needs. Pure."""

import builtins
from dataclasses import dataclass

from autograder.course import flow
from autograder.course.questions import MasterCell
from autograder.grading.runners import has_a_test_runner
from autograder.grading.trace import Attempt, Event, uses_of
from autograder.sandbox.faults import Origin
from autograder.submission.restored import RestoredCell


@dataclass(frozen=True)
class Scratch:
    event: Event
    # It may be another answer or a part of this one, so leaving it out is a choice between two.
    contested: bool = False


def find_scratch(attempt: Attempt) -> list[Scratch]:
    found = (*_swept_in(attempt), *_disturbing(attempt), *_overwriting(attempt))
    return list({scratch.event: scratch for scratch in found}.values())


def find_meddling(attempt: Attempt) -> list[Scratch]:
    """Statements that the check does not need, unless they were seen to leave alone all that it uses.

    From its text, nobody can tell whether `print(f(2))` fills a cache or uses up an iterator.
    """
    events, question, found = attempt.events, attempt.question, []
    libraries = {name for event in events if event.statement.is_import for name in event.statement.binds}
    variables = {name for event in events for name in event.statement.binds} - libraries
    watched = {(run.cell, number) for run in attempt.before for number in run.step.scratch}
    needed = {*attempt.uses.events, *_asked_for(attempt)}
    for event in events:
        if (event.cell, event.number) not in watched or event in needed:
            continue
        handled = (event.statement.reads & variables) - event.unchanged
        reached = attempt.names_behind(event, handled) & variables
        if not event.statement.reads & variables:
            # It gives a library nothing to work on, so it may change a setting.
            reached = event.libraries_used
        if reached & attempt.uses.names:
            is_the_answer = bool(reached & question.asks) and not question.asks_for_code
            found.append(Scratch(event, contested=is_the_answer))
    return found


def _swept_in(attempt: Attempt) -> list[Scratch]:
    """A runner such as `unittest.main` takes every test in the notebook, and so the student's own too."""
    if not has_a_test_runner(attempt):
        return []
    needed = {*attempt.uses.events, *uses_of(attempt.events, attempt.question.asked_so_far).events}
    definitions = (event for event in attempt.events if event.cell.is_work and event.statement.is_definition)
    # In an answer's cell, writing the test may have been the task.
    return [
        Scratch(event, contested=attempt.is_answer(event)) for event in definitions if event not in needed
    ]


def _disturbing(attempt: Attempt) -> list[Scratch]:
    """What the check does not need of cells that drew random numbers, changed a file or the like."""
    used = attempt.uses.events
    if not (any(event.statement.calls for event in used) or attempt.faults or attempt.uses.unbound):
        return []  # Nothing can disturb a value that was typed in.
    suspects = {
        (run.cell, number) for run in attempt.before if run.ran.disturbs for number in run.step.scratch
    }
    needed = {event for event in used if event.statement.binds} | _asked_for(attempt)
    spare = (
        event for event in attempt.events if (event.cell, event.number) in suspects and event not in needed
    )
    return [Scratch(event) for event in spare if event.gave_a_value and not event.statement.is_import]


def _asked_for(attempt: Attempt) -> set[Event]:
    """The answer's steps that the master also takes for their effect, such as `%%writefile` or `to_csv`."""

    def called(statement: flow.Statement) -> set[str]:
        return {name.rpartition(".")[2] for name in statement.calls}

    question = attempt.question
    if question.asks_for_code:
        return set()
    effects = [called(line) for line in question.solution if line.calls and not line.binds]
    return {
        event for event in attempt.events if attempt.is_answer(event) and called(event.statement) in effects
    }


def _overwriting(attempt: Attempt) -> list[Scratch]:
    altered = alterations(attempt)
    found, binders, failed_cells = dict[Event, Scratch](), dict[str, Event](), set[RestoredCell]()
    # The text of the statement that last altered each name.
    latest = dict[str, str]()
    for event in attempt.events:
        if not event.gave_a_value:
            if event.fault and event.fault.origin is Origin.CODE:
                failed_cells.add(event.cell)
            continue
        if event.cell.is_work:
            text, reads_itself = event.statement.text, event.statement.reads & event.statement.touches
            # To repeat a line changes nothing, unless it undoes what came in between.
            changed = (name for name in altered[event] if reads_itself or latest.get(name) != text)
            earlier = [binders[name] for name in changed if name in binders]
            overwritten = [other for other in earlier if _overwrites(event, other, attempt, failed_cells)]
            if overwritten or _hides_a_builtin(event, attempt):
                found[event] = Scratch(event, _is_a_second_answer(event, overwritten, attempt))
                continue
        binders |= dict.fromkeys(event.statement.binds, event)
        latest |= dict.fromkeys(event.statement.binds | altered[event], event.statement.text)
    used = set(attempt.uses.events)
    if not any(event in used or (altered[event] - event.touches) & attempt.uses.names for event in found):
        return []
    # Scratch work can hide more of it, and hide what the answer itself needs.
    without = uses_of([event for event in attempt.events if event not in found], attempt.reads)
    return [found[event] for event in found if altered[event] & (attempt.uses.names | without.names)]


def alterations(attempt: Attempt) -> dict[Event, set[str]]:
    """What each event may change, also under another name or inside a call."""
    altered, same_object = {}, dict[str, set[str]]()
    for event in attempt.events:
        statement = event.statement
        passed_to_a_call = set() if statement.binds else statement.shares
        in_place = statement.changes | (statement.binds & statement.reads) | passed_to_a_call
        other_names = (same_object.get(name, ()) for name in in_place - event.unchanged)
        altered[event] = ((event.touches | passed_to_a_call) - event.unchanged).union(*other_names)
        for name in statement.binds - statement.reads:
            same_object[name] = statement.shares
    return altered


def _overwrites(event: Event, earlier: Event, attempt: Attempt, failed_cells: set[RestoredCell]) -> bool:
    if _is_a_demonstration(event, attempt) and (earlier.statement.is_definition or not earlier.cell.is_work):
        return not _master_touches(event.cell.master, event.touches - attempt.question.asks)
    if event.cell is earlier.cell:
        # The student's own kernel stopped at the error before it.
        return event.cell in failed_cells
    if attempt.is_answer(event):
        # Of two copies of the answer's cell, either may be the scratch one.
        return earlier.cell.is_work and event.cell.master in (earlier.cell.master, earlier.cell.came_from)
    return not _master_touches(event.cell.master, event.touches & earlier.statement.binds)


def _hides_a_builtin(event: Event, attempt: Attempt) -> bool:
    hidden = {name for name in event.statement.binds if hasattr(builtins, name)}
    if not hidden or _master_touches(event.cell.master, hidden):
        return False
    return not attempt.is_answer(event) or _is_a_demonstration(event, attempt)


def _is_a_second_answer(event: Event, overwritten: list[Event], attempt: Attempt) -> bool:
    """A second definition is one. Of a value, any change may be."""
    question, statement = attempt.question, event.statement
    could_be_an_answer = statement.is_definition or not question.asks_for_code or _remakes_it(event, attempt)
    return could_be_an_answer and any(other.cell.is_work for other in overwritten)


def _remakes_it(event: Event, attempt: Attempt) -> bool:
    """As in `mean = cache(mean)` or `mean = faster_mean`, and unlike the trial `mean = mean([1, 2])`."""
    statement, asked = event.statement, attempt.question.asks
    functions = {
        name for other in attempt.events if other.statement.is_definition for name in other.statement.binds
    }
    return bool(statement.binds & asked and statement.reads & functions and not statement.calls & asked)


def _is_a_demonstration(event: Event, attempt: Attempt) -> bool:
    """In the cell of a function, what neither defines it nor imports may only be trying it out."""
    question, statement = attempt.question, event.statement
    defines_it = statement.is_definition and statement.binds & question.asks
    return attempt.is_answer(event) and question.asks_for_code and not (defines_it or statement.is_import)


def _master_touches(cell: MasterCell | None, names: set[str]) -> bool:
    return cell is not None and any(found.touches & names for found in flow.statements_of(cell.solved))
