"""The master's names as each question's check should see them, which later cells may go on to change."""

import warnings
from collections.abc import Mapping
from functools import cache
from typing import Any

from autograder.checks.trusted import run_trusted
from autograder.course import flow
from autograder.course.assignment import Assignment
from autograder.course.questions import MasterCell, Role


class Reference:
    """Runs the masters here in the checker: once, unless a later cell disturbs what an earlier one defined."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._ends = places_of_change(assignment.code_cells)
        self._unchanged = cache(lambda end: self._run(None, end))

    def names_at(self, question: str, changes: Mapping[MasterCell, str] | None = None) -> dict[str, Any]:
        """With `changes` to the answers, the names are new each time."""
        end = self._ends.get(question)
        return self._run(changes, end) if changes else self._unchanged(end)

    def _run(self, changes: Mapping[MasterCell, str] | None, end: int | None) -> dict[str, Any]:
        with warnings.catch_warnings(action="ignore"):
            names = run_trusted(self._assignment.solution_code(changes, end), self._assignment.source)
        if end is not None:
            # A check may use a later answer to work out what it expects.
            for name, value in self._unchanged(None).items():
                names.setdefault(name, value)
        return names


def places_of_change(cells: list[MasterCell]) -> dict[str, int]:
    """For each test that has one, the first later cell that may change a name from before it."""
    ends: dict[str, int] = {}
    values, functions, waiting = set[str](), set[str](), dict[str, set[str]]()
    for number, cell in enumerate(cells):
        if cell.role is Role.TEST:
            waiting[cell.name] = values | functions
            continue
        for statement in flow.statements_of(cell.solved):
            if statement.is_import:
                continue
            # A call can alter what it is given, and a function of the notebook's can alter anything.
            at_risk = statement.touches | (statement.reads & values if statement.calls else set())
            if statement.calls & functions:
                at_risk |= values
            for question in [question for question, names in waiting.items() if names & at_risk]:
                ends[question] = number
                del waiting[question]
            (functions if statement.is_definition else values).update(statement.binds)
    return ends
