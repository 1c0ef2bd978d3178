"""Whether a line that a retry would leave out may be the student's very mistake. A person decides then. Pure."""

from autograder.course import flow
from autograder.course.questions import MasterCell, MasterQuestion
from autograder.grading.trace import Attempt, Event, uses_of
from autograder.submission.restored import Restored


def may_be_the_mistake(event: Event, attempt: Attempt, notebook: Restored) -> bool:
    return (
        may_be_a_step(event, attempt.question, notebook)
        or may_show_a_fault(event, attempt)
        or is_tested_here(event, attempt)
        or _sets_up_the_function(event, attempt, notebook)
        or _is_a_call_that_the_task_asks_for(event, attempt)
    )


def may_be_a_step(event: Event, question: MasterQuestion, notebook: Restored) -> bool:
    """It stands in or right beside an answer that is more than definitions, so it may be where that went wrong."""
    solution = (line for cell in question.assessed for line in flow.statements_of(cell.solved))
    if question.asks_for_code and not any(line.sets_a_variable and line.touches for line in solution):
        return False
    if event.cell.master or event.cell not in notebook.cells:
        return event.cell.master in question.assessed
    return any(cell in question.assessed for cell in _neighbours(event, notebook))


def may_show_a_fault(event: Event, attempt: Attempt) -> bool:
    """It tries out a function that may remember the call, as by a mutable default, when the master's does not."""
    question = attempt.question
    if not (question.asks_for_code and (event.statement.reads & question.asks) - event.unchanged):
        return False
    disturbs = any(run.cell is event.cell and run.ran.disturbs for run in attempt.before)
    if disturbs or event.statement.binds & attempt.uses.names:
        return False  # What it changed is a name, random numbers, a file or the like.
    solution = [line for cell in question.assessed for line in flow.statements_of(cell.solved)]
    helpers = [used.statement for used in attempt.uses.events if not used.cell.is_work]
    return not any(line.changes_later or line.text.startswith("@") for line in solution + helpers)


def is_tested_here(event: Event, attempt: Attempt) -> bool:
    """This test reads the value of the other answer that it is part of, or asks whether given data is intact."""
    origin, question = event.cell.master, attempt.question
    answers = {name for cell in question.above if cell.is_answer for name in cell.defines}
    reads_no_answer = not (attempt.reads & answers or attempt.tests_its_own_answer)
    if reads_no_answer and event.statement.calls & answers:
        return True
    if not (origin and origin.is_answer) or origin in question.assessed:
        return False
    solution = flow.statements_of(origin.solved)
    values = {name for line in solution if line.sets_a_variable for name in line.binds} & origin.defines
    return reads_no_answer or bool((attempt.reads & values) - question.asks)


def _sets_up_the_function(event: Event, attempt: Attempt, notebook: Restored) -> bool:
    """It gives the function another constant, helper or seed, where that would be written on purpose."""
    question, statement = attempt.question, event.statement
    if not question.asks_for_code or statement.reads & question.asks:
        return False
    is_their_own = not event.cell.master and event.cell in notebook.cells
    is_just_above = is_their_own and _neighbours(event, notebook)[1] in question.assessed
    if not (attempt.is_answer(event) or is_just_above):
        return False
    others = [other for other in attempt.events if other is not event]
    needs = uses_of(others, question.asks)
    if attempt.is_answer(event):
        definitions = (e for e in needs.events if e.cell is event.cell and e.statement.binds & question.asks)
        comes_first = any(event.number < definition.number for definition in definitions)
        looked_up = needs.names - needs.unbound - question.asks
        return bool(event.touches & looked_up or (comes_first and event.libraries_used))
    given = {name for other in needs.events if not other.cell.is_work for name in other.statement.binds}
    assigns_a_literal = statement.reads <= statement.changes and not statement.calls
    return assigns_a_literal and bool(event.touches & given & needs.names)


def _is_a_call_that_the_task_asks_for(event: Event, attempt: Attempt) -> bool:
    """The master calls its function on the same data, which does no harm there."""
    question = attempt.question
    handed = event.statement.reads & (attempt.given_variables | question.asks)
    if not (attempt.is_answer(event) and handed & question.asks and handed - question.asks):
        return False
    return any(handed <= line.reads for cell in question.assessed for line in flow.statements_of(cell.solved))


def _neighbours(event: Event, notebook: Restored) -> list[MasterCell | None]:
    """The nearest of the course's cells above the student's own, and below it."""
    place = notebook.cells.index(event.cell)
    sides = reversed(notebook.cells[:place]), notebook.cells[place:]
    return [next((cell.master for cell in side if cell.master), None) for side in sides]
