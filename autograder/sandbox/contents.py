"""Whether a cell left a table as it was. From its text alone, `table.head()` could be `table.sort()`."""

import contextlib
import hashlib
import pickle
from collections.abc import Iterable
from typing import Any

_MOST_BYTES = 5_000_000
# A pickle holds all there is to an object of theirs, and making one runs none of the student's code.
_KNOWN_PACKAGES = {"builtins", "collections", "copyreg", "datetime", "numpy", "pandas", "pyarrow"}


def digests_of_data(names: dict[str, Any], wanted: Iterable[str]) -> dict[str, bytes]:
    """Equal digests mean equal contents. A name that is no plain data, or is large, has none."""
    digests = {}
    for name in wanted:
        with contextlib.suppress(Exception):
            digest = _Digest()
            _DataPickler(digest, protocol=5).dump(names[name])
            digests[name] = digest.hash.digest()
    return digests


class _Digest:
    """The file that a pickle is written to. The pickle is never kept, or read."""

    def __init__(self) -> None:
        self.hash, self._size = hashlib.sha256(), 0

    def write(self, data: Any) -> None:
        view = pickle.PickleBuffer(data).raw()
        self._size += view.nbytes
        if self._size > _MOST_BYTES:
            raise pickle.PicklingError("too large")
        self.hash.update(view)


class _DataPickler(pickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        module = getattr(thing, "__module__", type(thing).__module__)
        if module.partition(".")[0] not in _KNOWN_PACKAGES:
            raise pickle.PicklingError("not data")
        return NotImplemented
