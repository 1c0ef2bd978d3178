"""An assignment's pytest checks, collected once and then run against one notebook after another."""

import contextlib
import inspect
import io
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import pytest

from autograder.checks import plugin
from autograder.checks.context import Context
from autograder.checks.failures import Stopped
from autograder.checks.outcome import Outcome
from autograder.checks.subject import Ask, Link, LocalNotebook
from autograder.checks.typed.collecting import TypedCollection
from autograder.checks.typed.steps import ChainStep
from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.sandbox.session import OutOfTime, TimedOut
from autograder.sandbox.watchdog import Lost

T = TypeVar("T")

_UNUSED_PLUGINS = "cacheprovider capture logging faulthandler warnings unraisableexception threadexception"


@dataclass(frozen=True)
class Check:
    item: pytest.Function
    weight: float
    forbidden: tuple[str, ...]

    @cached_property
    def parameters(self) -> dict[str, Any] | None:
        """Its other arguments, if it needs no fixtures but ours: pytest's set-up takes longer than most checks."""
        item = self.item
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        fixtures = {name: found[-1].func for name, found in item._fixtureinfo.name2fixturedefs.items()}
        our_fixtures = {name for name, function in fixtures.items() if function.__module__ == plugin.__name__}
        parametrised = {
            name for name, function in fixtures.items() if function.__module__.startswith("_pytest.python")
        }
        asked = set(inspect.signature(item.obj).parameters)
        asks_only_for_ours = asked - set(parameters) == our_fixtures
        others_are_parameters = set(fixtures) - our_fixtures == set(parameters) == parametrised
        if asks_only_for_ours and others_are_parameters and not inspect.iscoroutinefunction(item.obj):
            return parameters
        return None

    @property
    def is_seeded(self) -> bool:
        return "rng" in self.item.fixturenames

    @cached_property
    def description(self) -> str:
        return " ".join((inspect.getdoc(self.item.function) or "A hidden check.").split("\n\n")[0].split())


class Suite:
    def __init__(self, session: pytest.Session, steps: list[ChainStep]) -> None:
        self.steps = steps
        self.checks: dict[str, list[Check]] = defaultdict(list)
        items = [item for item in session.items if isinstance(item, pytest.Function)]
        cases = Counter(item.nodeid.partition("[")[0] for item in items)
        for item in items:
            question, weight = item.get_closest_marker("question"), item.get_closest_marker("weight")
            if not question or not question.args:
                raise UserError(f'{item.path}: {item.name} needs `@pytest.mark.question("its_id")`.')
            share = (weight.args[0] if weight else 1) / cases[item.nodeid.partition("[")[0]]
            if share <= 0 or item.get_closest_marker("skip") or item.get_closest_marker("xfail"):
                raise UserError(f"{item.path}: {item.name} is skipped or has no weight. Remove it instead.")
            self.checks[question.args[0]].append(Check(item, share, tuple(question.kwargs.get("forbid", ()))))

    def run(
        self, question: str, ask: Ask, reference: LocalNotebook, seed: int, own_lines: Collection[str] = ()
    ) -> list[Outcome]:
        return list(self.outcomes(question, ask, reference, seed, own_lines))

    def outcomes(
        self, question: str, ask: Ask, reference: LocalNotebook, seed: int, own_lines: Collection[str] = ()
    ) -> Iterator[Outcome]:
        """Each check runs when its outcome is asked for."""
        students_objects, references_objects = set[str](), set[str]()
        for check in self.checks[question]:
            for _ in range(2):
                student, right = Link(ask, check.forbidden, own_lines), Link(reference.ask)
                student.objects, right.objects = students_objects, references_objects
                error = _run(check, Context(student, right, seed))
                # What an earlier check hoarded is no evidence against this one, so it gets a fresh process.
                if not isinstance(error, Stopped) or error.timed_out:
                    break
            yield Outcome(
                check, error, student.results, student.names, student.results_by_name, right.results_by_name
            )
        reference.release()


def _run(check: Check, context: Context) -> BaseException | None:
    """The check's failure, without the reports and tracebacks that make pytest slow."""
    try:
        if (parameters := check.parameters) is None:
            _run_with_fixtures(check.item, context)
        else:
            given = context.fixtures(check.item.nodeid)
            check.item.obj(
                **{name: given[name] for name in given if name in check.item.fixturenames}, **parameters
            )
    except OutOfTime:
        raise
    except Lost as loss:
        stopped = Stopped(str(loss), isinstance(loss, TimedOut))
        stopped.__notes__ = getattr(loss, "__notes__", [])
        return stopped
    except (Exception, pytest.fail.Exception, pytest.skip.Exception) as error:
        return error
    return None


def _run_with_fixtures(item: pytest.Function, context: Context) -> None:
    item.config.stash[plugin.CONTEXT] = context
    item._initrequest()
    try:
        item.session._setupstate.setup(item)
        item.runtest()
    finally:
        item.session._setupstate.teardown_exact(None)


def with_suite(assignment: Assignment, work: Callable[[Suite], T]) -> T:
    """Collect the assignment's checks, and call `work` while pytest's session is open."""
    solutions, typed = assignment.solutions, TypedCollection(assignment)
    results: list[T] = []
    errors: list[BaseException] = []

    class Driver:
        def pytest_collectreport(self, report: pytest.CollectReport) -> None:
            if report.failed:
                cause = "\n".join(
                    line[1:] for line in report.longreprtext.splitlines() if line.startswith("E")
                )
                errors.append(
                    UserError(f"{solutions / report.nodeid} does not load:\n{cause or report.longreprtext}")
                )

        @pytest.hookimpl(tryfirst=True)
        def pytest_runtestloop(self, session: pytest.Session) -> bool:
            try:
                if not errors:
                    results.append(work(Suite(session, typed.steps)))
            except BaseException as error:
                errors.append(error)
            return True

    arguments = [str(solutions), "-c", os.devnull, f"--rootdir={solutions}", f"--confcutdir={solutions}"]
    arguments += ["--disable-plugin-autoload", "--assert=plain", "--tb=short"]
    arguments += [f"-pno:{name}" for name in _UNUSED_PLUGINS.split()]
    os.environ.pop("PYTEST_ADDOPTS", None)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        pytest.main(arguments, plugins=[plugin, typed, Driver()])
    if not results:
        raise (
            errors[0] if errors else UserError(f"{solutions}: the checks do not load.\n{printed.getvalue()}")
        )
    return results[0]
