"""Experiments on a notebook's functions, made inside its process. No score rests on what they report."""

import ast
import contextlib
import copy
import functools
import linecache
import sys
import time
import traceback
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple
from types import CodeType, FrameType
from typing import Any

import numpy as np

from autograder.common.compare import show
from autograder.sandbox.case import Case
from autograder.sandbox.faults import last_own_line
from autograder.sandbox.outlines import outline_of
from autograder.sandbox.outputs import printable
from autograder.sandbox.recording import Recorder
from autograder.sandbox.stoppers import TURN, TooSlow, time_limit, with_counted_loops

# Of the processor's time. These only catch what the bounds by count have missed.
CALL_SECONDS = 2
_EDIT_SECONDS = 0.5
# For each call of an edited function, so that an endless `while` ends at the same point on every machine.
_MOST_TURNS = 2000
_WEIGHT_OF_OWN_LINE = 20
# These warnings would come on any input.
_ABOUT_THE_CODE = (DeprecationWarning, FutureWarning, PendingDeprecationWarning, ResourceWarning)


class Probes:
    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self._recorder = Recorder(names)
        self._changes = contextlib.ExitStack()
        self._turns = 0
        # The last call, if it ran out of time. It is evaluated next, and need not be waited for twice.
        self._just_stopped = ""

    def evaluate(self, call: str, given: Mapping[str, Any]) -> tuple[Any, ...]:
        """The fields of `checks.bench.Evaluation`."""
        try:
            if call == self._just_stopped:
                raise TooSlow
            with time_limit(CALL_SECONDS), warnings.catch_warnings(record=True, action="always") as caught:
                value = self._value_of(call, given)
                warned = any(not issubclass(found.category, _ABOUT_THE_CODE) for found in caught)
                return value, printable(show(value)), False, "", warned, False, False
        except TooSlow:
            return None, f"is still running after {CALL_SECONDS} seconds", True, "", False, True, False
        except BaseException as error:
            words = printable(f"raises {type(error).__name__}: {error}"[:300].removesuffix(": "))
            lacks_a_file = isinstance(error, FileNotFoundError)
            return None, words, True, last_own_line(error, self._names), False, False, lacks_a_file

    def outline(self, call: str, given: Mapping[str, Any]) -> list[tuple[Any, ...]]:
        with (
            contextlib.suppress(TooSlow),
            time_limit(CALL_SECONDS),
            warnings.catch_warnings(action="ignore"),
        ):
            return outline_of(lambda: self._value_of(call, given))
        return []

    def breakdowns(self, case: Sequence[Any]) -> list[tuple[str, str]]:
        """NumPy's complaints about arithmetic in a case, each with the notebook's line, in order."""
        found: dict[tuple[str, str], None] = {}

        def note(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
            own = (
                (frame, line)
                for frame, line in traceback.walk_stack(sys._getframe())
                if frame.f_globals is self._names
            )
            if category is RuntimeWarning and (place := next(own, None)):
                found[str(message), linecache.getline(place[0].f_code.co_filename, place[1]).strip()] = None

        with (
            contextlib.suppress(TooSlow),
            time_limit(CALL_SECONDS),
            warnings.catch_warnings(action="always"),
        ):
            warnings.showwarning = note
            with np.errstate(all="warn"):
                self._passes(Case(*case))
        return list(found)

    def cost(self, case: Sequence[Any]) -> int:
        """How many lines a case runs: a measure of its time that is the same on every run."""
        lines = 0

        def count(frame: FrameType, *_: Any) -> Any:
            nonlocal lines
            # A line of the notebook's mostly works on whole arrays.
            lines += _WEIGHT_OF_OWN_LINE if frame.f_globals is self._names else 1
            return count

        with (
            contextlib.suppress(TooSlow),
            time_limit(CALL_SECONDS),
            warnings.catch_warnings(action="ignore"),
        ):
            sys.settrace(count)
            try:
                self._passes(Case(*case))
            finally:
                sys.settrace(None)
        return lines

    def first_failing(self, cases: Sequence[Sequence[Any]], patch: str) -> int:
        """The number of cases, if none fails."""
        with warnings.catch_warnings(action="ignore"), self._patched(patch):
            for number, case in enumerate(cases):
                try:
                    with time_limit(CALL_SECONDS):
                        if not self._passes(Case(*case)):
                            return number
                except TooSlow:
                    self._just_stopped = "" if patch else Case(*case).call
                    return number
        return len(cases)

    def first_mending(self, patches: Sequence[str], cases: Sequence[Sequence[Any]]) -> int | None:
        """The first patch with which every case is met, or else their number. None if they take too long."""
        wanted, deadline = [Case(*case) for case in cases], time.process_time() + CALL_SECONDS
        with warnings.catch_warnings(action="ignore"):
            for number, patch in enumerate(patches):
                if time.process_time() > deadline:
                    return None
                with (
                    contextlib.suppress(TooSlow, Exception),
                    time_limit(_EDIT_SECONDS),
                    self._patched(patch, guard=True),
                ):
                    if all(map(self._passes, wanted)):
                        return number
        return len(patches)

    def change(self, patch: str) -> bool:
        """Put `patch` in force, in place of the last."""
        self.begin_call()
        self._changes.close()
        self._changes.enter_context(self._patched(patch, guard=True))
        return True

    def begin_call(self) -> None:
        self._turns, self._just_stopped = 0, ""

    def record(self, functions: Sequence[str]) -> None:
        """Note each use of these, until the next `change`."""
        self.change("")
        self._changes.enter_context(self._patched("pass"))
        for name in functions:
            self._recorder.watch(name)

    def recorded(self) -> list[tuple[Any, ...]]:
        """The fields of each `Use` since it was last asked."""
        uses, self._recorder.uses = self._recorder.uses, []
        return list(map(astuple, uses))

    def _passes(self, case: Case) -> bool:
        try:
            return case.is_met_by(self._value_of(case.call, case.given))
        except TooSlow:
            raise
        except BaseException:
            return False

    def _value_of(self, call: str, given: Mapping[str, Any]) -> Any:
        self.begin_call()
        scope = self._names | copy.deepcopy(dict(given)) if given else dict(self._names)
        preparation, expression = _compiled(call)
        exec(preparation, scope)
        return eval(expression, scope)

    @contextlib.contextmanager
    def _patched(self, patch: str, guard: bool = False) -> Iterator[None]:
        before = dict(self._names)
        try:
            if guard and "while" in patch:
                self._names[TURN] = self._take_a_turn
                exec(compile(with_counted_loops(patch), "<patch>", "exec"), self._names)
            elif patch:
                exec(patch, self._names)
            yield
        finally:
            if patch:
                self._names.clear()
                self._names.update(before)

    def _take_a_turn(self) -> bool:
        self._turns += 1
        if self._turns > _MOST_TURNS:
            raise RuntimeError("a loop does not end")
        return True


@functools.cache
def _compiled(call: str) -> tuple[CodeType, CodeType]:
    *preparation, last = ast.parse(call).body
    if not isinstance(last, ast.Expr):
        raise SyntaxError("a call must end in an expression")
    statements, expression = ast.Module(preparation, []), ast.Expression(last.value)
    return compile(statements, "<call>", "exec"), compile(expression, "<call>", "eval")
