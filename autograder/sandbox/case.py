"""A public call and its right result, which the checker and the student's process both judge by."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from autograder.common.compare import Tolerance, difference

# The claim of a case that has many right results.
ANY_RESULT = "It gives a result."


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

    def is_met_by(self, value: Any) -> bool:
        try:
            if self.claim == ANY_RESULT:
                return value is not None or self.expected is None
            if self.claim:
                return bool(np.all(value))
            return difference(value, self.expected, self.rtol, self.atol) is None
        except Exception:
            return False
