"""From a cell of the restored notebook to the step that the sandbox runs."""

from dataclasses import replace

from autograder.course import flow
from autograder.grading.plain import watched_names
from autograder.grading.testcode import compile_test
from autograder.sandbox.faults import Fault, Origin
from autograder.sandbox.session import Session
from autograder.sandbox.steps import Ran, Step
from autograder.submission.restored import RestoredCell
from autograder.submission.work import Work


def step_for(cell: RestoredCell, work: Work) -> Step:
    if cell.is_test and cell.master:
        return Step(
            cell.source,
            test=compile_test(cell.source),
            watched=watched_names(work.master, cell.master),
            given_files=tuple(name for name in work.assignment.material if name.endswith(".py")),
        )
    # The course's cell may end in an error on purpose, and a blank answer must.
    keeps_going = cell.is_work or (not cell.is_stub and bool(flow.names_bound_by(cell.source)))
    return Step(cell.source, cell.is_work, cell.master is None, keeps_going, cell.left_out)


def public_step(cell: RestoredCell, step: Step) -> Step:
    """A copy of the step for a process that must see nothing hidden."""
    if cell.hides_a_test and cell.master:
        return Step(cell.master.released, test=compile_test(cell.master.released), end=step.end)
    return replace(step, stops=dict(step.stops))


def rule_out_a_full_disk(session: Session, step: Step, ran: Ran) -> None:
    stops = [Fault(cause, Origin.STOPPED) for cause in step.stops.values()]
    session.rule_out_a_full_disk([*ran.raised.values(), *stops])
