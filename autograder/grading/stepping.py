"""From a cell of the restored notebook to the step that the sandbox runs."""

import ast
from dataclasses import replace
from functools import cache

from autograder.course import code, flow
from autograder.course.assignment import Master
from autograder.course.questions import MasterCell
from autograder.grading.plain import watched_names
from autograder.grading.tallies import tally_lines
from autograder.grading.testcode import compile_test
from autograder.sandbox.steps import CompiledTest, Step
from autograder.submission.restored import RestoredCell
from autograder.submission.work import Work

_PLOTS = "plot scatter hist bar barh boxplot imshow contour figure title xlabel ylabel legend show"
_DRAWING = {f"plt.{name}" for name in _PLOTS.split()}


def step_for(cell: RestoredCell, work: Work) -> Step:
    is_the_courses = not (cell.is_work or cell.is_stub)
    tallies = tally_lines(work.master, cell.master) if cell.master and is_the_courses else frozenset()
    if cell.is_test and cell.master:
        return Step(
            cell.source,
            tallies=tallies,
            test=_compiled(cell.source, work.master, cell.master),
            watched=watched_names(work.master, cell.master),
            given_files=_given_modules(work),
        )
    # The course's cell may end in an error on purpose, and a blank answer must.
    keeps_going = cell.is_work or (is_the_courses and not tallies and bool(flow.names_bound_by(cell.source)))
    step = Step(cell.source, cell.is_work, keeps_going=keeps_going, left_out=cell.left_out, tallies=tallies)
    step.works_out_figures = cell.master is not None
    scratch = _what_may_be_scratch(cell, work)
    step.scratch = frozenset(scratch)
    step.may_change = frozenset(name for statement in scratch.values() for name in statement.reads)
    return step


@cache
def _compiled(source: str, master: Master, test: MasterCell) -> CompiledTest:
    cells = [cell for cell in master.cells[: master.cells.index(test) + 1] if cell.is_code]
    # In a kernel, an import from `__future__` holds for every later cell.
    postpones = any("__future__.annotations" in code.imported_modules(cell.solved) for cell in cells)
    asked = frozenset(
        name for question in master.questions if question.cell is test for name in question.asks
    )
    return compile_test(source, postpones, asked, test.released)


def _given_modules(work: Work) -> tuple[str, ...]:
    """Not one that an answer writes. That is the student's, even if the master's copy was released."""
    modules = [name for name in work.assignment.material if name.endswith(".py")]
    if not modules:
        return ()
    answers = (cell for cell in work.master.cells if cell.is_answer and cell.is_code)
    solution = (statement for cell in answers for statement in flow.statements_of(cell.solved))
    steps = "\n".join(step.text for step in solution if step.calls and not step.is_definition)
    return tuple(name for name in modules if name not in steps)


def _what_may_be_scratch(cell: RestoredCell, work: Work) -> dict[int, flow.Statement]:
    """By number: all of an added cell, and in an answer's cell what may only try the answer out."""
    if not cell.is_work:
        return {}
    statements = dict(enumerate(flow.statements_of(cell.source)))
    if cell.master is None:
        return statements
    asks_for_code = any(q.asks_for_code for q in work.master.questions if cell.master in q.assessed)
    return {
        number: statement
        for number, statement in statements.items()
        if statement.sets_a_variable and (asks_for_code or not statement.binds)
    }


def public_step(cell: RestoredCell, step: Step) -> Step:
    """A copy of the step for a process that must see nothing hidden, and on which no score rests."""
    if cell.is_test and cell.master:
        released = cell.master.released
        return Step(released, test=compile_test(released), end=step.end, works_out_figures=False)
    if cell.hides_a_test and cell.master:
        return Step(cell.master.released, keeps_going=step.keeps_going)
    return replace(step, stops=dict(step.stops))


def only_drawing(cell: RestoredCell) -> frozenset[int]:
    """In a cell that the student added, the statements that draw and can do nothing else. No check needs them."""
    if cell.master is not None:
        return frozenset()
    statements = flow.statements_of(cell.source)
    others = [statement for statement in statements if not statement.is_import]
    # Any other statement of the cell could be looking at the figure.
    if not all(map(_only_draws, others)):
        return frozenset()
    return frozenset(number for number, statement in enumerate(statements) if statement in others)


def _only_draws(statement: flow.Statement) -> bool:
    is_plain = not statement.binds and not statement.binds_unknown and statement.changes == {"plt"}
    return is_plain and bool(statement.calls) and statement.calls <= _DRAWING and _has_one_call(statement)


def _has_one_call(statement: flow.Statement) -> bool:
    """`calls` has only those with a name, and not the `pop` of `rows[0].pop()`."""
    nodes = (node for top in code.statements(statement.text) for node in ast.walk(top))
    return sum(isinstance(node, ast.Call) for node in nodes) == 1
