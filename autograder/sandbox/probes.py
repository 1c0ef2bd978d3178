"""Experiments on a notebook's functions, made inside its process. No score rests on what they report."""

import ast
import contextlib
import copy
import functools
import inspect
import linecache
import signal
import sys
import time
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import CodeType, FrameType
from typing import Any, NamedTuple

import numpy as np

from autograder.common.compare import Tolerance, difference, show
from autograder.sandbox.codec import CodecError, Ref, encode
from autograder.sandbox.faults import last_own_line
from autograder.sandbox.outputs import printable

# Of the processor's time. These only catch what the bounds by count have missed.
CALL_SECONDS = 2
_EDIT_SECONDS = 0.5
# For each call of an edited function, so that an endless `while` ends at the same point on every machine.
_MOST_TURNS = 2000
_TURN = "_autograder_turn"
_WEIGHT_OF_OWN_LINE = 20
_MOST_RECORDED_BYTES = 200_000

# The claim of a case that has many right results.
ANY_RESULT = "It gives a result."


class Case(NamedTuple):
    """A public call and its right result. `call` is code that ends in an expression."""

    call: str
    expected: Any
    rtol: Tolerance = None
    atol: Tolerance = None
    # The course's data that `call` names. Each evaluation gets a copy.
    given: Mapping[str, Any] = {}
    # If there is one, `call` is a condition that should hold, and these are its words.
    claim: str = ""

    def is_met_by(self, value: Any) -> bool:
        try:
            if self.claim == ANY_RESULT:
                return value is not None or self.expected is None
            if self.claim:
                return bool(np.all(value))
            return difference(value, self.expected, self.rtol, self.atol) is None
        except Exception:
            return False


class _TooSlow(BaseException):
    """Not an `Exception`, which the code under study might catch."""


class Probes:
    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self._recorded: list[bytes] = []
        self._changes = contextlib.ExitStack()
        self._turns = 0

    def evaluate(self, call: str, given: Mapping[str, Any]) -> tuple[Any, ...]:
        """The fields of `checks.bench.Evaluation`."""
        try:
            with _time_limit(CALL_SECONDS), warnings.catch_warnings(record=True, action="always") as caught:
                value = self._value_of(call, given)
                return value, printable(show(value)), False, "", bool(caught), False
        except _TooSlow:
            return None, f"is still running after {CALL_SECONDS} seconds", True, "", False, True
        except BaseException as error:
            words = printable(f"raises {type(error).__name__}: {error}"[:300].removesuffix(": "))
            return None, words, True, last_own_line(error, self._names), False, False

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
            contextlib.suppress(_TooSlow),
            _time_limit(CALL_SECONDS),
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
            contextlib.suppress(_TooSlow),
            _time_limit(CALL_SECONDS),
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
                    with _time_limit(CALL_SECONDS):
                        if not self._passes(Case(*case)):
                            return number
                except _TooSlow:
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
                    contextlib.suppress(_TooSlow, Exception),
                    _time_limit(_EDIT_SECONDS),
                    self._patched(patch, guard=True),
                ):
                    if all(map(self._passes, wanted)):
                        return number
        return len(patches)

    def change(self, patch: str) -> bool:
        """Put `patch` in force, in place of the last."""
        self._changes.close()
        self._changes.enter_context(self._patched(patch, guard=True))
        return True

    def begin_call(self) -> None:
        self._turns = 0

    def record(self, functions: Sequence[str]) -> None:
        """Note the arguments of each call of these, until the next `change`."""
        self.change("")
        self._changes.enter_context(self._patched("pass"))
        for name in functions:
            if inspect.isfunction(self._names.get(name)):
                self._names[name] = self._recording(name, self._names[name])

    def recorded(self) -> list[bytes]:
        """Each is (function, [(parameter, value, whether it was named)]). A function in it is a `Ref`."""
        calls, self._recorded = self._recorded, []
        return calls

    def _recording(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        parameters, is_running = list(inspect.signature(function).parameters), False

        @functools.wraps(function)
        def recorder(*args: Any, **kwargs: Any) -> Any:
            nonlocal is_running
            if is_running:
                return function(*args, **kwargs)
            labels = parameters + [str(number) for number in range(len(args))]
            arguments = [(label, value, False) for label, value in zip(labels, args, strict=False)]
            arguments += [(label, value, True) for label, value in kwargs.items()]
            with contextlib.suppress(CodecError):
                call = encode((name, arguments), lambda thing: Ref(0))
                if len(call) <= _MOST_RECORDED_BYTES:
                    self._recorded.append(call)
            is_running = True
            try:
                return function(*args, **kwargs)
            finally:
                is_running = False

        return recorder

    def _passes(self, case: Case) -> bool:
        try:
            return case.is_met_by(self._value_of(case.call, case.given))
        except (Exception, SystemExit):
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
                self._names[_TURN] = self._take_a_turn
                exec(compile(_with_counted_loops(patch), "<patch>", "exec"), self._names)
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


def _with_counted_loops(source: str) -> ast.Module:
    module = ast.parse(source)
    for loop in [node for node in ast.walk(module) if isinstance(node, ast.While)]:
        loop.test = ast.BoolOp(ast.And(), [ast.Call(ast.Name(_TURN, ast.Load()), [], []), loop.test])
    return ast.fix_missing_locations(module)


@contextlib.contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    def stop(*_: Any) -> None:
        raise _TooSlow

    if signal.getsignal(signal.SIGPROF) == signal.SIG_DFL:
        signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
