"""A notebook in the sandbox, as the subject of `sandbox.probes`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from autograder.sandbox.case import Case
from autograder.sandbox.codec import CodecError, decode, encode
from autograder.sandbox.lending import REFUSED
from autograder.sandbox.outlines import Part
from autograder.sandbox.recording import Use
from autograder.sandbox.session import Session
from autograder.sandbox.watchdog import Lost

_LONGEST_TEXT = 700


class Evaluation(NamedTuple):
    """`text` is the value as a person would type it or, if the call `failed`, words such as "raises ..."."""

    value: Any
    text: str
    failed: bool
    # The notebook's line that raised.
    line: str = ""
    warned: bool = False
    was_stopped: bool = False
    lacks_a_file: bool = False


class Bench:
    """It may hold a student's code, so any reply that has the wrong form counts as none."""

    def __init__(self, session: Session) -> None:
        self.session = session

    def evaluate(self, call: str, given: Mapping[str, Any] | None = None) -> Evaluation:
        try:
            reply = self._request("probe", "evaluate", call, given or {})
        except Lost as loss:
            return Evaluation(None, str(loss), True, was_stopped=True)
        match reply:
            case (value, str(text), bool(failed), str(line), bool(warned), bool(stopped), bool(lacks_a_file)):
                text, line = text[:_LONGEST_TEXT], line[:_LONGEST_TEXT]
                return Evaluation(value, text, failed, line, warned, stopped, lacks_a_file)
        return Evaluation(None, "gives a result that is too large to show", True)

    def first_failing(self, cases: Sequence[Case], patch: str = "") -> Case | None:
        """Without a sound reply, it is the first."""
        if not cases:
            return None
        number = self._number("first_failing", [tuple(case) for case in cases], patch)
        return None if number == len(cases) else cases[number if number in range(len(cases)) else 0]

    def first_mending(self, patches: Sequence[str], cases: Sequence[Case]) -> int | None:
        """The number of patches if none mends, and None if trying them did not come to an end."""
        number = self._number("first_mending", list(patches), [tuple(case) for case in cases])
        return number if number in range(len(patches) + 1) else None

    def breakdowns(self, case: Case) -> list[tuple[str, str]]:
        try:
            reply = self._request("probe", "breakdowns", tuple(case))
        except Lost:
            return []
        pairs = (
            (pair for pair in reply if isinstance(pair, tuple) and len(pair) == 2)
            if isinstance(reply, list)
            else ()
        )
        return [(str(words)[:_LONGEST_TEXT].replace("`", ""), str(line)) for words, line in pairs]

    def outline(self, call: str, given: Mapping[str, Any]) -> dict[str, Part]:
        """By name, the parts of the plot or model that the call gives. Empty if it gives neither."""
        try:
            reply = self._request("probe", "outline", call, given)
        except Lost:
            return {}
        parts = {}
        for fields in reply if isinstance(reply, list) else []:
            match fields:
                case (str(name), value, bool(is_incidental)):
                    parts[name] = Part(name, value, is_incidental)
        return parts

    def cost(self, case: Case) -> int:
        return max(self._number("cost", tuple(case)), 1)

    def change(self, patch: str) -> bool:
        """Whether the patch runs."""
        return bool(self._request("probe", "change", patch))

    def record(self, functions: Sequence[str]) -> None:
        self._request("probe", "record", list(functions))

    def recorded(self) -> list[Use]:
        return [Use(*fields) for fields in self._request("probe", "recorded")]

    def lend(self, name: str, arguments: bytes) -> bytes:
        """All the calls since `session.begin_question` share one question's time."""
        try:
            return self._exchange("lend", name, arguments) or REFUSED
        except Lost:
            return REFUSED

    def _number(self, probe: str, *details: Any) -> int:
        try:
            reply = self._request("probe", probe, *details)
        except Lost:
            return -1
        return reply if isinstance(reply, int) else -1

    def _request(self, *request: Any) -> Any:
        self.session.begin_question()
        return self._exchange(*request)

    def _exchange(self, *request: Any) -> Any:
        try:
            reply = decode(self.session.ask(encode(request)))
        except CodecError:
            return None
        match reply:
            case ("value", value, _):
                return value
        return None
