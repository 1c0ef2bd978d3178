"""Whether a cell left a table as it was. From its text alone, `table.head()` could be `table.sort()`."""

import contextlib
import hashlib
import pickle
from collections.abc import Iterable, Iterator
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

_MOST_BYTES = 5_000_000
# A pickle holds all there is to an object of theirs, and making one runs none of the student's code.
_KNOWN_PACKAGES = {
    "builtins",
    "collections",
    "copyreg",
    "datetime",
    "decimal",
    "fractions",
    "numpy",
    "pandas",
    "pathlib",
    "pyarrow",
    "random",
    "re",
    "scipy",
    "sklearn",
}


def digests_of_data(names: dict[str, Any], wanted: Iterable[str]) -> dict[str, bytes]:
    """Equal digests mean equal contents. What is large, or is neither plain data nor a function, has none."""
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
        module = getattr(thing, "__module__", None) or type(thing).__module__
        if isinstance(thing, FunctionType) and thing.__globals__.get("__name__") == "__main__":
            return object, (), _state_of(thing)
        is_a_librarys_code = (
            isinstance(thing, FunctionType | BuiltinFunctionType | type) and module != "__main__"
        )
        if isinstance(thing, ModuleType) or (is_a_librarys_code and not _is_known(module)):
            return object, (), id(thing)
        if not _is_known(module):
            raise pickle.PicklingError("not data")
        return NotImplemented


def _is_known(module: str) -> bool:
    return module.partition(".")[0] in _KNOWN_PACKAGES


def _state_of(function: FunctionType) -> tuple[Any, ...]:
    """All that a call of one of the notebook's functions can reach, besides its arguments."""
    names = function.__globals__
    return (
        id(function.__code__),
        function.__defaults__,
        function.__kwdefaults__,
        vars(function),
        [cell.cell_contents for cell in function.__closure__ or ()],
        [names[name] for name in _names_in(function.__code__) if name in names],
    )


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
