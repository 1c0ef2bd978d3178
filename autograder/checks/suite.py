"""An assignment's pytest checks, collected once and then run against one notebook after another."""

import contextlib
import inspect
import io
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any, TypeVar

import pytest

from autograder.checks import plugin
from autograder.checks.failures import Failed
from autograder.checks.subject import Ask, Link, LocalNotebook
from autograder.common.errors import UserError
from autograder.sandbox.session import OutOfTime
from autograder.sandbox.watchdog import Lost

T = TypeVar("T")

_UNUSED_PLUGINS = "cacheprovider capture logging faulthandler warnings unraisableexception threadexception"


@dataclass(frozen=True)
class Check:
    item: pytest.Function
    weight: float
    forbidden: tuple[str, ...]

    @property
    def description(self) -> str:
        return " ".join((inspect.getdoc(self.item.function) or "A hidden check.").split("\n\n")[0].split())


@dataclass(frozen=True)
class Outcome:
    check: Check
    error: BaseException | None
    results: list[Any]


class Suite:
    def __init__(self, session: pytest.Session) -> None:
        self._config = session.config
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
        outcomes = []
        checks = self.checks[question]
        for check, following in zip_longest(checks, checks[1:]):
            link = Link(ask, check.forbidden, own_lines)
            self._config.stash[plugin.CONTEXT] = link, Link(reference.ask), seed
            outcomes.append(
                Outcome(check, _run(check.item, following.item if following else None), link.results)
            )
        reference.release()
        return outcomes


def _run(item: pytest.Function, following: pytest.Function | None) -> BaseException | None:
    """Set-up, call and teardown, without the reports and tracebacks that make pytest slow."""
    state = item.session._setupstate
    item._initrequest()
    try:
        state.setup(item)
        item.runtest()
    except OutOfTime:
        raise
    except Lost as loss:
        return Failed(f"Your code {loss}.")
    except (Exception, pytest.fail.Exception, pytest.skip.Exception) as error:
        return error
    finally:
        state.teardown_exact(following)
    return None


def with_suite(solutions: Path, work: Callable[[Suite], T]) -> T:
    """Collect the checks in `solutions`, and call `work` while pytest's session is open."""
    results: list[T] = []
    errors: list[BaseException] = []

    class Driver:
        def pytest_collectreport(self, report: pytest.CollectReport) -> None:
            if report.failed:
                errors.append(UserError(f"{solutions}: the checks do not load.\n{report.longreprtext}"))

        @pytest.hookimpl(tryfirst=True)
        def pytest_runtestloop(self, session: pytest.Session) -> bool:
            try:
                if not errors:
                    results.append(work(Suite(session)))
            except BaseException as error:
                errors.append(error)
            return True

    arguments = [str(solutions), "-c", os.devnull, f"--rootdir={solutions}", f"--confcutdir={solutions}"]
    arguments += ["--disable-plugin-autoload", "--assert=plain", "--tb=short"]
    arguments += [f"-pno:{name}" for name in _UNUSED_PLUGINS.split()]
    os.environ.pop("PYTEST_ADDOPTS", None)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        pytest.main(arguments, plugins=[plugin, Driver()])
    if not results:
        raise (
            errors[0] if errors else UserError(f"{solutions}: the checks do not load.\n{printed.getvalue()}")
        )
    return results[0]
