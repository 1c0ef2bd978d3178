"""Checking each question of one restored notebook, as the notebook stands at that question's place.

The clean run has already been through every cell, so a check goes back to its bookmark in that process. Where
that could make a difference, a new process runs the cells above the check, and the rest follow in their order.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from autograder.checks.bench import Bench
from autograder.course import flow
from autograder.course.assignment import MasterCell, Question
from autograder.grading import postponing
from autograder.grading.chains.carry import Answered
from autograder.grading.checker import Checker
from autograder.grading.cleanrun import CleanRun
from autograder.grading.outputs import OutputBudget
from autograder.grading.plain import score_test
from autograder.grading.result import QuestionResult
from autograder.grading.retries import Leg
from autograder.grading.stepping import rule_out_a_full_disk, step_for
from autograder.grading.trace import Attempt, CellRun, events_of
from autograder.sandbox.lending import REFUSED
from autograder.sandbox.limits import MB
from autograder.sandbox.session import Session
from autograder.sandbox.steps import Step
from autograder.submission.restored import RestoredCell
from autograder.submission.work import Work


class Execution:
    """Call `check_all`, then `check_again` as often as needed."""

    def __init__(self, work: Work, session: Session, checker: Checker) -> None:
        self.attempts: dict[MasterCell, Attempt] = {}
        self.clean = CleanRun(work, session)
        self._work, self._session, self._checker = work, session, checker
        own_cells = (cell for cell in self.clean.cells if cell.is_work)
        self._own_lines = {line.strip() for cell in own_cells for line in cell.source.split("\n")}
        self._answered: Answered = {}

    def check_all(self) -> None:
        self.clean.run()
        questions = {question.cell: question for question in self._work.master.questions}
        tests_left, runs = sum(cell.is_test for cell in self.clean.cells), list[CellRun]()
        for cell in self.clean.cells:
            if not tests_left:
                break
            if cell.is_test and cell.master:
                tests_left -= 1
                self.attempts[cell.master] = self._check_at(cell, questions[cell.master], runs)
            elif cell.runs:
                self._run(cell, self.clean.steps[cell], runs)

    def check_again(self, question: Question, legs: Sequence[Leg]) -> Attempt:
        """In a new process, after other cells."""
        self._session.forget()
        runs: list[CellRun] = []
        for cell, left_out in legs:
            known = self.clean.steps.get(cell) or step_for(cell, self._work)
            step = replace(known, left_out=known.left_out | left_out, stops=dict(known.stops))
            if cell.is_test:
                # An earlier test is run only for what it defines, whether or not it passes.
                step = replace(step, test=None, keeps_going=True, end=None)
            self._run(cell, step, runs)
        test = next(cell for cell in self.clean.cells if cell.master is question.cell)
        return self._check(test, question, runs, step_for(test, self._work) if test.runs else None)

    def check_borrowing(
        self, question: Question, legs: Sequence[Leg], lenders: Mapping[str, Bench]
    ) -> Attempt:
        """Like `check_again`, but the process may call these functions of the master's."""
        for bench in lenders.values():
            bench.session.begin_question()
        self._session.lender = lambda name, call: (
            lenders[name].lend(name, call) if name in lenders else REFUSED
        )
        try:
            return self.check_again(question, legs)
        finally:
            self._session.lender = None

    def _check_at(self, test: RestoredCell, question: Question, runs: list[CellRun]) -> Attempt:
        session, step = self._session, self.clean.steps.get(test)
        if not (session.is_ahead and test.hides_a_test):
            return self._check(test, question, runs, step)
        reads = postponing.names_read(self._work.master, question.cell)
        session.return_to(self.clean.bookmark_before[test], reads)
        if not session.is_ahead:
            return self._check(test, question, runs, step)
        answered_before = dict(self._answered)
        attempt = self._check(test, question, runs, step)
        if session.is_ahead and not self._counts(attempt, test, reads):
            session.fall_back(undo=step)
            runs[:], self._answered = attempt.before, answered_before
            return self._check(test, question, runs, step)
        if step:
            left_behind = postponing.names_left_behind(test, self.clean.cells)
            session.confirm_at(self.clean.bookmark_after[test], reads | left_behind)
        return attempt

    def _counts(self, postponed: Attempt, test: RestoredCell, reads: frozenset[str]) -> bool:
        """Whether it went as it would have gone at its place."""
        if not postponed.asked <= reads:
            return False
        if not postponed.lost_marks or postponed.question.can_be_guessed:
            return True
        clean, place = self.clean, self.clean.cells.index(test)
        events = events_of([CellRun(cell, clean.steps[cell], ran) for cell, ran in clean.ran.items()])
        below = set(clean.cells[place:])
        return not postponing.may_have_changed_a_library([e for e in events if e.cell in below], postponed)

    def _check(
        self, test: RestoredCell, question: Question, runs: list[CellRun], step: Step | None
    ) -> Attempt:
        """`step` is the plain test, if it is one. It is added to `runs`."""
        result = QuestionResult(question.id, question.notebook, question.title, question.points)
        before = list(runs)
        if step is None:
            self._session.begin_question()
            seen = self._checker.mark(result, self._session.ask, self._own_lines, self._answered)
            self._session.rule_out_a_full_disk(seen.faults)
            return Attempt(
                question, result, before, seen.reads, seen.faults, returned=seen.returned, asked=seen.asked
            )
        self._run(test, step, runs)
        ran = runs[-1].ran
        shown = OutputBudget(MB).admit(ran.outputs)
        faults = score_test(result, question, step, ran, shown)
        return Attempt(question, result, before, flow.names_read_by(test.source), faults, shown, ran.observed)

    def _run(self, cell: RestoredCell, step: Step, runs: list[CellRun]) -> None:
        if self._session.is_ahead and cell in self.clean.ran:
            self._session.count_as_run(step)
            ran = self.clean.ran[cell]
        else:
            # Markers see what a test draws.
            ran = self._session.run(step, draw=step.test is not None)
        rule_out_a_full_disk(self._session, step, ran)
        runs.append(CellRun(cell, step, ran))
