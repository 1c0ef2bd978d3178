"""The master's word on a public call: what is right, and whether that is the only right result."""

import builtins
import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from autograder.checks.bench import Bench, Evaluation
from autograder.common.compare import Tolerance, show
from autograder.course import flow
from autograder.diagnosis.calls import GENERATOR, Call, numbers_in
from autograder.diagnosis.visible import VisibleCall
from autograder.sandbox.case import Case
from autograder.sandbox.codec import decode, encode
from autograder.sandbox.outlines import Part

Tolerances = tuple[Tolerance, Tolerance]

# A plain test does not tell us its tolerance, so only a plain difference counts.
PLAIN_TOLERANCES = (1e-2, 1e-3)
_NUDGE = 1e-11
_MOST_REMEMBERED = 500
# `is_agreed` has seed 1 to itself.
_OTHER_SEEDS = range(2, 10)
# Times the range of the master's results on those seeds, which makes about four standard deviations.
_ROOM_FOR_CHANCE = 1.5


class View(NamedTuple):
    """The text around a call, such as "sorted(" and ")", within which all right answers agree."""

    before: str = ""
    after: str = ""
    # Where there is no such text, less is asked: `ANY_RESULT` or `LIKE_THE_MASTERS`.
    claim: str = ""

    def of(self, call: str) -> str:
        return self.before + call + self.after


class Outlined(NamedTuple):
    call: str
    given: dict[str, Any]
    # The master's. They are never shown, since a model's settings are the solution itself.
    parts: dict[str, Part]


class Oracle:
    """`public` has the names whose values are no secret, and `alternatives` the code of other right answers."""

    def __init__(
        self, master: Bench, functions: set[str], public: set[str], alternatives: Sequence[str]
    ) -> None:
        self._master, self._functions = master, functions
        self._public, self._alternatives = public, alternatives
        self._data = cache(self._fetch_data)
        # A class makes the same slips again and again, and so comes to the same calls.
        self._evaluate = lru_cache(_MOST_REMEMBERED)(self._ask_master)
        self._agreed: dict[tuple[Any, ...], bool] = {}
        self._on_an_edge: dict[tuple[Any, ...], bool] = {}

    def visible_case(self, visible: VisibleCall) -> Case | None:
        if not flow.names_read_by(visible.call) & self._functions:
            return None
        if visible.is_plain:
            return self._as_stated(visible.call, visible.expected)
        stated = f"({visible.expected or True}, {visible.rtol}, {visible.atol})"
        values = self._master.evaluate(stated)
        if values.failed or not self.reads_only_public(stated) or not is_data(values.value):
            return None
        expected, rtol, atol = values.value
        case = Case(
            visible.call, expected, rtol, atol, self._given(visible.call), visible.claim, visible.side
        )
        return case if self.meets(case) else None

    def case(self, call: str | Call, view: View, tolerances: Tolerances) -> Case | None:
        """A `Call` is one that no author wrote, so any sign of trouble rules it out."""
        text, outline = (call.text, call.outline) if isinstance(call, Call) else (call, call)
        if not self.reads_only_public(view.of(outline)):
            return None
        given = self._given(view.of(outline))
        right = self._evaluate(view.of(text), view.of(outline))
        if right is None:
            return None
        if isinstance(call, Call) and (right.warned or any(map(math.isnan, numbers_in(right.value)))):
            return None
        return Case(view.of(text), right.value, *tolerances, given, view.claim)

    def outlined(self, call: str) -> Outlined | None:
        """None unless the call gives a plot or a model."""
        if not self.reads_only_public(call):
            return None
        given = self._given(call)
        parts = self._master.outline(call, given)
        return Outlined(call, given, parts) if parts else None

    def with_room_for_chance(self, case: Case) -> Case | None:
        """A right answer may use its generator otherwise. None if the results cannot be set side by side."""
        results = [list(numbers_in(case.expected))]
        for seed in _OTHER_SEEDS:
            call = _reseeded(case.call, seed)
            other = self._evaluate(call, call)
            results.append(list(numbers_in(other.value)) if other else [])
        if not results[0] or len(set(map(len, results))) > 1:
            return None
        room = _ROOM_FOR_CHANCE * float(np.ptp(results, axis=0).max())
        return case._replace(rtol=0, atol=room) if room else case

    def meets(self, case: Case) -> bool:
        return self._master.first_failing([case]) is None

    def is_agreed(self, case: Case, by_others: bool = True) -> bool:
        """The master gives it again on other random numbers, and so does each other right answer."""
        key = case.call, case.rtol, case.atol, case.claim, by_others
        if key not in self._agreed:
            again = case._replace(call=_reseeded(case.call, 1))
            patches = self._alternatives if by_others else []
            others = (self._master.first_failing([case], patch) is None for patch in patches)
            self._agreed[key] = self.meets(again) and all(others)
        return self._agreed[key]

    def is_on_a_knife_edge(self, call: Call, view: View, case: Case) -> bool:
        """Rounding can make a tie, which the task may not say how to break."""
        key = case.call, case.rtol, case.atol, case.claim
        if key not in self._on_an_edge:
            self._on_an_edge[key] = self._changes_with_a_nudge(call, view, case)
        return self._on_an_edge[key]

    def _as_stated(self, call: str, expected: str) -> Case | None:
        case, stated = (self.case(code, View(), PLAIN_TOLERANCES) for code in (call, expected))
        if not case or not stated or flow.names_read_by(expected) & self._functions:
            return None
        if show(case.expected) != show(stated.expected):
            case = case._replace(expected=stated.expected)
        return case if self.is_agreed(case) else None

    def _ask_master(self, call: str, outline: str) -> Evaluation | None:
        """None unless it gives data."""
        right = self._master.evaluate(call, self._given(outline))
        return right if not right.failed and is_data(right.value) else None

    def _changes_with_a_nudge(self, call: Call, view: View, case: Case) -> bool:
        draw = np.random.default_rng(0).random
        floats = {name: table for name, table in call.tables.items() if table.dtype.kind == "f"}
        nudged = {
            name: np.asarray(table * (1 - _NUDGE * draw(table.shape))) for name, table in floats.items()
        }
        return bool(nudged) and not self.meets(case._replace(call=view.of(call.having(nudged).text)))

    def reads_only_public(self, code: str) -> bool:
        """The master's value of anything else could be a key."""
        others = flow.names_read_by(code) - self._public - self._functions
        return all(hasattr(builtins, name) for name in others)

    def _given(self, code: str) -> dict[str, Any]:
        """The course's data, since the student's cells may have changed theirs."""
        given: dict[str, Any] = {}
        for name in sorted(flow.names_read_by(code) & self._public):
            given |= self._data(name)
        return given

    def _fetch_data(self, name: str) -> dict[str, Any]:
        found = self._master.evaluate(name)
        return {name: found.value} if not found.failed and is_data(found.value) else {}


def _reseeded(call: str, seed: int) -> str:
    return call.replace(GENERATOR, GENERATOR.replace("(0)", f"({seed})"))


def is_data(value: Any) -> bool:
    objects: list[Any] = []
    decode(encode(value), objects.append)
    return not objects
