"""A public call and its right result, which the checker and the student's process both judge by."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from autograder.common.compare import Tolerance, difference

# The claim of a case that has many right results.
ANY_RESULT = "It gives a result."
# The claim of a case that may have several, of which only the master's is known.
LIKE_THE_MASTERS = "It gives a result like the master's."


class Case(NamedTuple):
    """`call` is code that ends in an expression."""

    call: str
    expected: Any
    rtol: Tolerance = None
    atol: Tolerance = None
    # The course's data that `call` names. Each evaluation gets a copy.
    given: Mapping[str, Any] = {}
    # If there is one, `call` is a condition that should hold, and these are its words.
    claim: str = ""
    # Of a plain assertion: the code of the part that comes from the answer, and in words what it should be.
    side: tuple[str, str] | None = None

    def is_met_by(self, value: Any) -> bool:
        try:
            if self.claim == ANY_RESULT:
                return value is not None or self.expected is None
            if self.claim == LIKE_THE_MASTERS:
                return self._is_near(value, self.expected) or self._is_near_in_any_order(value)
            if self.claim:
                return bool(np.all(value))
            return self._is_near(value, self.expected)
        except Exception:
            return False

    def _is_near(self, value: Any, expected: Any) -> bool:
        return difference(value, expected, self.rtol, self.atol) is None

    def _is_near_in_any_order(self, value: Any) -> bool:
        if not isinstance(self.expected, list | np.ndarray):
            return False
        got, right = (sorted(np.asarray(rows, object).tolist()) for rows in (value, self.expected))
        return self._is_near(got, right)
