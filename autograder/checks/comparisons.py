"""Which values the checks compare with the reference's, and how closely."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from autograder.common.compare import Tolerance


class Comparison(NamedTuple):
    actual: Any
    rtol: Tolerance
    atol: Tolerance


_listeners: list[list[Comparison]] = []


def note_comparison(actual: Any, rtol: Tolerance, atol: Tolerance) -> None:
    only_the_form_counts = atol is not None and math.isinf(atol)
    if _listeners and not only_the_form_counts:
        _listeners[-1].append(Comparison(actual, rtol, atol))


@contextmanager
def listening() -> Iterator[list[Comparison]]:
    _listeners.append([])
    try:
        yield _listeners[-1]
    finally:
        _listeners.pop()
