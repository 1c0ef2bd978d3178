"""Which answers of an assignment follow from which, and whether its steps make sense."""

from collections import defaultdict
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING, Any, NoReturn

from autograder.checks.typed.steps import Between, ChainStep, Letters, TypedFormula
from autograder.common.errors import UserError
from autograder.course import flow
from autograder.course.assignment import Assignment
from autograder.course.fitting.skipping import Need

if TYPE_CHECKING:
    from autograder.checks.suite import Suite


class Chains:
    def __init__(self, assignment: Assignment, suite: "Suite") -> None:
        self._folder = assignment.solutions
        self._order = list(assignment.checked)
        # The question that first asks for each name.
        self.question_of = {
            name: question.id for question in reversed(assignment.checked.values()) for name in question.asks
        }
        self.steps, self.leftovers = list[ChainStep](), list[ChainStep]()
        self._take(assignment, suite.steps)
        self.steps_to: dict[str, list[ChainStep]] = defaultdict(list)
        for step in self.steps:
            self.steps_to[step.name].append(step)
        # The answers that something follows from.
        self.sources = {name for step in self.steps for name in step.kinds if name in self.question_of}

    def _take(self, assignment: Assignment, steps: Iterable[ChainStep]) -> None:
        """A step to or from a deleted question is left over. Grading passes over it, and `verify` reports it."""
        skipped, needs = assignment.skipped_names, []
        defined = {name for cell in assignment.code_cells for name in flow.names_bound_by(cell.solved)}
        for step in steps:
            question = self.question_of.get(step.name)
            if question is None:
                if step.name not in skipped:
                    self.leftovers.append(step)
                continue
            for name in step.kinds:
                if name in skipped:
                    needs.append(Need(skipped[name], question, f"it follows from `{name}`"))
            if defined.issuperset(step.kinds):
                self.steps.append(step)
            else:
                self.leftovers.append(step)
        if needs:
            raise assignment.fit.refusal(needs)

    def that_follow(self, question: str) -> list[str]:
        """The answers of a question that have a step."""
        return [name for name, steps in self.steps_to.items() if steps and self.question_of[name] == question]

    def sources_in(self, question: str) -> list[str]:
        """The answers of a question that something follows from."""
        return sorted(name for name in self.sources if self.question_of[name] == question)

    def in_order(self, questions: Iterable[str]) -> list[str]:
        return sorted(set(questions), key=self._order.index)

    def check_names(self, step: ChainStep, master: dict[str, Any]) -> None:
        """`master` has the master's names at the step's question."""
        if step.name not in self.question_of:
            self.refuse(step, f"names `{step.name}`, which no question with hidden checks asks for")
        if not self.sources & set(step.kinds):
            self.refuse(step, "has no earlier answer among its parameters")
        place = self._order.index(self.question_of[step.name])
        for name, kind in step.kinds.items():
            if name not in master:
                self.refuse(step, f"takes `{name}`, which the master does not define")
            if name not in self.question_of:
                continue
            if self._order.index(self.question_of[name]) > place:
                self.refuse(step, f"takes `{name}`, which is the answer to a later question")
            if not (callable(master[name]) or isinstance(kind, Between) or kind in (TypedFormula, Letters)):
                kinds = "Real, Positive, Probability, Between(low, high), TypedFormula or Letters"
                self.refuse(step, f"does not say what `{name}` is. Annotate it as {kinds}")

    def check_for_circles(self) -> None:
        graph = {name: {n for step in steps for n in step.kinds} for name, steps in self.steps_to.items()}
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            circle = error.args[1]
            self.refuse(self.steps_to[circle[0]][0], f"is part of a circle: {' → '.join(circle)}")

    def refuse(self, step: ChainStep, problem: str) -> NoReturn:
        raise UserError(f"{self._folder}: the step `{step.work.__name__}` {problem}.")
