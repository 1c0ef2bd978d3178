"""Whether a line that a retry would leave out may be the student's very mistake. A person decides then. Pure.

In or beside an answer, every line is taken to be meant, unless something shows that it is scratch work.
"""

import builtins
from itertools import takewhile

from autograder.course import flow
from autograder.grading.trace import Attempt, Event, uses_of
from autograder.submission.restored import Restored

_WAYS_TO_SHOW = {"print", "display"}


def may_be_the_mistake(event: Event, attempt: Attempt, notebook: Restored) -> bool:
    if may_be_a_step(event, attempt, notebook) or may_show_a_fault(event, attempt):
        return True
    if _is_tested_here(event, attempt) or _is_a_call_that_the_task_asks_for(event, attempt):
        return True
    return _is_at_the_answer(event, attempt, notebook) and not _is_shown_to_be_scratch(event, attempt)


def may_be_a_step(event: Event, attempt: Attempt, notebook: Restored) -> bool:
    """It is at an answer that is more than definitions, where nothing tells a wrong step from scratch work."""
    question = attempt.question
    has_steps = any(line.sets_a_variable and line.touches for line in question.solution)
    return (has_steps or not question.asks_for_code) and _is_at_the_answer(event, attempt, notebook)


def may_show_a_fault(event: Event, attempt: Attempt) -> bool:
    """It tries out a function that may remember the call, as by a mutable default, when the master's does not."""
    question = attempt.question
    if not (question.asks_for_code and (event.statement.reads & question.asks) - event.unchanged):
        return False
    if attempt.is_in_a_disturbing_cell(event) or event.statement.binds & attempt.uses.names:
        return False  # What it changed is a name, random numbers, a file or the like.
    helpers = [used.statement for used in attempt.uses.events if not used.cell.is_work]
    return not any(line.changes_later or line.text.startswith("@") for line in question.solution + helpers)


def _is_tested_here(event: Event, attempt: Attempt) -> bool:
    """This test reads the value of the other answer that it is part of, or asks whether given data is intact."""
    origin, question = event.cell.master, attempt.question
    answers = question.asked_so_far
    reads_no_answer = not (attempt.reads & answers or attempt.tests_its_own_answer)
    if reads_no_answer and event.statement.calls & answers:
        return True
    if not (origin and origin.is_answer) or origin in question.assessed:
        return False
    solution = flow.statements_of(origin.solved)
    values = {name for line in solution if line.sets_a_variable for name in line.binds} & origin.defines
    return reads_no_answer or bool((attempt.reads & values) - question.asks)


def _is_a_call_that_the_task_asks_for(event: Event, attempt: Attempt) -> bool:
    """The master calls its function on the same data, which does no harm there."""
    question = attempt.question
    handed = event.statement.reads & (attempt.given_variables | question.asks)
    if not (attempt.is_answer(event) and handed & question.asks and handed - question.asks):
        return False
    return any(handed <= line.reads for line in question.solution)


def _is_at_the_answer(event: Event, attempt: Attempt, notebook: Restored) -> bool:
    """In one of its cells, in an added cell right beside one, or in one that can only be preparing for it."""
    assessed = attempt.question.assessed
    if event.cell.master or event.cell not in notebook.cells:
        return event.cell.master in assessed
    place = notebook.cells.index(event.cell)
    above, below = notebook.cells[:place], notebook.cells[place:]
    nearest = (next((cell.master for cell in side if cell.master), None) for side in (reversed(above), below))
    if any(cell in assessed for cell in nearest):
        return True
    # Scratch work is done to see something. A cell that shows nothing is there for the next answer's sake.
    added = list(takewhile(lambda cell: not cell.master, below))
    shows_something = any(run.ran.outputs for run in attempt.before if run.cell in added)
    next_answer = next((cell.master for cell in below if cell.master and cell.master.is_answer), None)
    return next_answer in assessed and not shows_something


def _is_shown_to_be_scratch(event: Event, attempt: Attempt) -> bool:
    """At a function: it tries an answer out, only shows something, or cannot alter what the function does."""
    statement, asked = event.statement, attempt.question.asks
    others = [other for other in attempt.events if other is not event]
    looked_up = uses_of(others, asked).names - asked
    if not (attempt.is_answer(event) or statement.is_definition):
        # A variable in a cell of its own takes a built-in's name only by accident.
        looked_up -= vars(builtins).keys()
    if event.touches & looked_up:
        return not attempt.is_answer(event) and _is_followed_by_a_trial(event, attempt)
    only_shows = bool(statement.calls & _WAYS_TO_SHOW) and not statement.changes
    if only_shows or _is_a_trial(event, attempt) or _is_followed_by_a_trial(event, attempt):
        return True
    handled = statement.reads - event.unchanged - vars(builtins).keys()
    may_alter = attempt.names_behind(event, handled) | event.libraries_used
    # Nobody removes a name on purpose that their function needs, as `%reset` does.
    may_alter_unseen = attempt.is_in_a_disturbing_cell(event) and not attempt.missing_names
    return not (may_alter & looked_up or may_alter_unseen)


def _is_followed_by_a_trial(event: Event, attempt: Attempt) -> bool:
    """A trial that comes only after the function is defined says nothing of a line above that definition."""
    later = attempt.events[attempt.events.index(event) + 1 :]
    until_defined = takewhile(
        lambda other: not (other.statement.is_definition and other.statement.binds & attempt.question.asks),
        later,
    )
    return any(other.cell.is_work and _is_a_trial(other, attempt) for other in until_defined)


def _is_a_trial(event: Event, attempt: Attempt) -> bool:
    """It calls a function that is an answer, or uses what a call of one gave."""
    definitions = (other.statement for other in attempt.events if other.statement.is_definition)
    functions = {name for line in definitions for name in line.binds} & attempt.question.asked_so_far
    return bool(event.statement.calls and attempt.names_behind(event, event.statement.reads) & functions)
