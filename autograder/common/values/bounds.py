"""How much one message may hold."""

MAX_BYTES = 32_000_000
MAX_DEPTH = 40
MAX_CELLS = 64_000_000


class CodecError(ValueError):
    """A value that is too large or too deep to send, or bytes that are no message."""


class Inexact(Exception):
    """A part of a value, such as a column's dtype or a time zone, has no exact form as data."""


class Budget:
    """A few bytes can describe a huge range or a costly table, so building is charged, in array cells."""

    def __init__(self) -> None:
        self._left = MAX_CELLS
        self._paid: set[object] = set()

    def spend(self, cells: int) -> None:
        self._left -= cells
        if self._left < 0:
            raise CodecError("too many cells or tables")

    def spend_once(self, purpose: object, cells: int) -> None:
        if purpose not in self._paid:
            self._paid.add(purpose)
            self.spend(cells)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise CodecError(f"more than {MAX_BYTES // 1_000_000} MB")


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise CodecError(f"more than {MAX_DEPTH} levels of nesting")
