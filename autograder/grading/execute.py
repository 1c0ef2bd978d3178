"""Running one restored notebook in the sandbox.

Once hidden inputs have reached a process, whatever its cells print could betray them. From then on
their outputs are withheld, and taken from a clean run, which sees nothing hidden and changes no score.
The next notebook is marked with the files that the marked run left, and shown with those of the clean run.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from autograder.checks.bench import Bench
from autograder.course import flow
from autograder.course.questions import MasterCell, MasterQuestion
from autograder.grading import runners
from autograder.grading.baseline import Baseline
from autograder.grading.chains.carry import Answered
from autograder.grading.checker import Checker
from autograder.grading.outputs import OutputBudget
from autograder.grading.plain import score_test
from autograder.grading.result import QuestionResult
from autograder.grading.retries import Leg, legs_of
from autograder.grading.shown import ShownOutputs
from autograder.grading.stepping import only_drawing, public_step, step_for
from autograder.grading.streams import Streams
from autograder.grading.trace import Attempt, CellRun
from autograder.sandbox.faults import Fault, Origin
from autograder.sandbox.lending import REFUSED
from autograder.sandbox.limits import MB
from autograder.sandbox.session import Session
from autograder.sandbox.steps import Observed, Step
from autograder.submission.restored import RestoredCell
from autograder.submission.work import Work


@dataclass(frozen=True)
class StartingFiles:
    """What a notebook finds beside it. As under nbgrader, that includes what the notebooks before it wrote."""

    clean: Mapping[str, Path]
    # The same after their hidden plain tests, if there were any. A later test may read what those wrote.
    exposed: Mapping[str, Path] | None = None


class Execution:
    """Call `check_all`, then `check_again` as often as needed, then `show`, and `files_left` last."""

    def __init__(
        self, work: Work, session: Session, checker: Checker, files: StartingFiles, baseline: Baseline
    ) -> None:
        self.attempts: dict[MasterCell, Attempt] = {}
        self.shown = ShownOutputs(work)
        self._work, self.session, self._checker = work, session, checker
        self._baseline, self._streams = baseline, Streams(session, baseline)
        self._cells = [cell for cell in work.notebook.cells if cell.is_code]
        self._own_lines = {line.strip() for c in self._cells if c.is_work for line in c.source.split("\n")}
        self._steps = {cell: step_for(cell, work) for cell in self._cells if cell.runs}
        self._runs: list[CellRun] = []
        # Of the cells that follow a hidden check: those that need the clean run, and those that showed nothing.
        self._withheld: list[RestoredCell] = []
        self._silent: set[RestoredCell] = set()
        self.files, self._exposed_files_left = files, files.exposed
        self._is_exposed = files.exposed is not None
        self._answered: Answered = {}

    def check_all(self, draw: bool = True) -> None:
        """Run the cells from top to bottom, and check each question at its place."""
        questions = {question.cell: question for question in self._work.master.questions}
        tests_left = sum(cell.is_test for cell in self._cells)
        exposes_files = self._is_exposed or any(cell.hides_a_test for cell in self._steps)
        leaves_exposed_files = exposes_files and not self._work.is_last_notebook
        self.session.forget(self.files.clean if self.files.exposed is None else self.files.exposed)
        for cell in self._cells:
            if cell.is_test and cell.master:
                tests_left -= 1
                step = self._steps.get(cell)
                self.attempts[cell.master] = self._check(cell, questions[cell.master], self._runs, step)
                self._streams.note(self.attempts[cell.master])
            elif not cell.runs:
                self.shown.keep_unrun(cell)
            elif cell.hides_a_test:
                self._is_exposed = True
                self._run_unseen(cell)
            elif not self._is_exposed:
                draws = draw and not self.shown.keeps_saved_pictures(cell)
                self.shown.keep(self._run(cell, self._steps[cell], self._runs, draws))
            elif tests_left or leaves_exposed_files:
                self._run_unseen(cell)
            else:
                self._withheld.append(cell)
        if leaves_exposed_files:
            self._exposed_files_left = self.session.keep_files()

    def uncover_errors(self, attempt: Attempt) -> None:
        """Adds to a loss the errors that its test caught. To watch for them is slow, so no score rests on that run."""
        if attempt.lost_marks and runners.may_hide_errors(attempt, self._work):
            caught = self.check_again(attempt.question, legs_of(attempt), follows_calls=True).observed.caught
            of_the_master = self._baseline.observed.get(attempt.question.cell, Observed()).caught
            attempt.faults += runners.unexpected(caught, attempt, of_the_master)

    def check_again(
        self, question: MasterQuestion, legs: Sequence[Leg], follows_calls: bool = False
    ) -> Attempt:
        """In a new process, after other cells. Nothing of this run is shown."""
        self.session.forget()
        self._is_exposed, runs = True, list[CellRun]()
        for cell, left_out in legs:
            known = self._steps.get(cell) or step_for(cell, self._work)
            step = replace(known, left_out=known.left_out | left_out, stops=dict(known.stops))
            if cell.is_test and not step.tallies:
                # An earlier test is run only for what it defines, whether or not it passes.
                step = replace(step, keeps_going=True, end=None)
            self._run(cell, step, runs, draw=False)
        test = next(cell for cell in self._cells if cell.master is question.cell)
        test_step = replace(step_for(test, self._work), follows_calls=follows_calls) if test.runs else None
        attempt = self._check(test, question, runs, test_step)
        attempt.shifts = self.attempts[question.cell].shifts
        return attempt

    def check_borrowing(
        self, question: MasterQuestion, legs: Sequence[Leg], lenders: Mapping[str, Bench]
    ) -> Attempt:
        """Like `check_again`, but the process may call these functions of the master's."""
        for bench in lenders.values():
            bench.session.begin_question()
        self.session.lender = lambda name, call: (
            lenders[name].lend(name, call) if name in lenders else REFUSED
        )
        try:
            return self.check_again(question, legs)
        finally:
            self.session.lender = None

    def show(self) -> list[CellRun]:
        """Fill in the outputs that were withheld. Returns the cells of the clean run, if there was one."""
        # A later notebook inherits the files, which must also come from a run that saw nothing hidden.
        to_the_end = self._is_exposed and not self._work.is_last_notebook
        if not (self._withheld or to_the_end):
            return []
        self.session.forget(self.files.clean)
        first_runs, clean_runs = {run.cell: run for run in self._runs}, list[CellRun]()
        for cell, step in self._steps.items():
            if not (self._withheld or to_the_end):
                break
            is_withheld = self._withheld[:1] == [cell]
            # Which cells were silent could spell out a hidden input, so they too show what they do here.
            is_shown = is_withheld or (cell in self._silent and not step.stops)
            draws = is_shown and not self.shown.keeps_saved_pictures(cell)
            step = public_step(cell, step)
            step.sketches_figures = draws and self.shown.is_scratch(cell)
            run = CellRun(cell, step, self.session.run(step, draws))
            if is_shown:
                self.shown.keep(run)
            if is_withheld:
                del self._withheld[0]
            clean_runs.append(first_runs.get(cell, run))
        return clean_runs

    def files_left(self) -> StartingFiles:
        """For the next notebook. It ends the process."""
        return StartingFiles(self.session.keep_files(), self._exposed_files_left)

    def _run_unseen(self, cell: RestoredCell) -> None:
        """For its effect on later checks. If it has anything to show, the clean run does that."""
        step = self._steps[cell]
        is_discarded = bool(self._runs) and self._runs[-1].ran.discards_figures
        drawing = only_drawing(cell) if is_discarded else frozenset[int]()
        if drawing:
            step = replace(step, left_out=step.left_out | drawing)
        run = self._run(cell, step, self._runs, draw=False)
        if drawing or run.ran.outputs or run.ran.raised:
            self._withheld.append(cell)
        else:
            self._silent.add(cell)
            self.shown.keep(run)

    def _check(
        self, test: RestoredCell, question: MasterQuestion, runs: list[CellRun], step: Step | None
    ) -> Attempt:
        """`step` is the plain test, if it is one. It is added to `runs`."""
        result = QuestionResult(question.id, question.notebook, question.title, question.points)
        before = list(runs)
        self._is_exposed |= test.hides_a_test and not question.is_quiz
        if step is None:
            self.session.begin_question()
            seen = self._checker.mark(result, self.session.ask, self._own_lines, self._answered)
            self._rule_out_a_full_disk(seen.faults)
            attempt = Attempt(question, result, before, seen.reads, seen.faults, returned=seen.returned)
        else:
            ran = self._run(test, step, runs).ran
            shown = OutputBudget(MB).admit(ran.outputs)
            of_the_master = self._baseline.observed.get(question.cell, Observed())
            faults = score_test(result, question, step, ran, shown, of_the_master)
            reads = flow.names_read_by(test.source)
            attempt = Attempt(question, result, before, reads, faults, shown, ran.observed)
            if attempt.lost_marks and not step.stops:
                attempt.undefined = self.session.undefined(attempt.names_needed)
        self._compare_data(attempt, is_a_retry=runs is not self._runs)
        return attempt

    def _compare_data(self, attempt: Attempt, is_a_retry: bool) -> None:
        """The master's own run has nothing to compare with, and notes what the students' are held against."""
        usual = self._baseline.data.get(attempt.question.cell)
        if usual is None:
            attempt.data = self.session.digests(attempt.given_variables)
        elif is_a_retry or (attempt.lost_marks and not attempt.is_typed_in):
            found = self.session.digests(usual)
            attempt.other_data = {key for key in usual if usual[key] is None or found[key] != usual[key]}

    def _run(self, cell: RestoredCell, step: Step, runs: list[CellRun], draw: bool = True) -> CellRun:
        runs.append(run := CellRun(cell, step, self.session.run(step, draw)))
        stops = (Fault(cause, Origin.STOPPED) for cause in step.stops.values())
        self._rule_out_a_full_disk([*run.ran.raised.values(), *stops])
        return run

    def _rule_out_a_full_disk(self, faults: Sequence[Fault]) -> None:
        if any(fault.origin is not Origin.CODE for fault in faults):
            self.session.require_disk_space()
