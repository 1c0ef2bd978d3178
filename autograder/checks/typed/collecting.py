"""What pytest collects for typed answers besides written checks: the master's declarations, and `@follows` steps."""

from collections import Counter
from collections.abc import Callable, Generator, Sequence
from types import ModuleType
from typing import Any

import pytest

from autograder.checks.typed.assertions import assert_choice, assert_formula, assert_number
from autograder.checks.typed.steps import ChainStep
from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.course.declarations import Declaration

_ASSERTIONS: dict[str, Callable[..., None]] = {
    "number": assert_number,
    "formula": assert_formula,
    "choice": assert_choice,
}


class DeclaredChecks(pytest.Module):
    """A module of tests that is made from the masters at collection. It has no file, so it cannot go stale."""

    assignment: Assignment | None = None

    @classmethod
    def within(cls, solutions: pytest.Collector, assignment: Assignment | None = None) -> "DeclaredChecks":
        """Without an `assignment`, that of the folder is read."""
        collector = cls.from_parent(solutions, path=solutions.path / "declared")
        collector.assignment = assignment
        return collector

    def _getobj(self) -> ModuleType:
        """Where pytest would import the file."""
        root, name = self.path.parents[2], self.path.parent.name
        try:
            assignment = self.assignment or Assignment(Course(root), name, fitted=False)
        except UserError as error:
            raise self.CollectError(str(error)) from None
        return _module_of(assignment.declarations)


class TypedCollection:
    """The grader's plugin. Once pytest has collected, `steps` has those of every file, with checks in it or not."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self.steps: list[ChainStep] = []

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if isinstance(collector, pytest.Directory) and collector.path == collector.config.rootpath:
            report.result.insert(0, DeclaredChecks.within(collector, self._assignment))
        return report

    def pytest_pycollect_makeitem(self, obj: object) -> None:
        if isinstance(obj, ChainStep) and obj not in self.steps:
            self.steps.append(obj)


def _module_of(declarations: Sequence[Declaration]) -> ModuleType:
    module, seen = ModuleType("declared"), Counter[str]()
    for declaration in declarations:
        question = declaration.question
        seen[question] += 1
        # No id has a dot, so a question's second check cannot take the name of another's first.
        suffix = f".{seen[question]}" if seen[question] > 1 else ""
        setattr(module, f"test_{question}{suffix}", _test_of(declaration))
    return module


def _test_of(declaration: Declaration) -> Callable[..., None]:
    @pytest.mark.question(declaration.question)
    @pytest.mark.weight(declaration.weight)
    def test(student: Any, reference: Any) -> None:
        answer, key = getattr(student, declaration.name), getattr(reference, declaration.name)
        _ASSERTIONS[declaration.form](answer, key, **declaration.options)

    test.__doc__ = declaration.description
    return test
