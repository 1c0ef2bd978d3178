"""What crosses the trust boundary: bounded plain data, never a pickle. `common.values` knows the types."""

from typing import Any

import msgspec

from autograder.common.values.bounds import MAX_BYTES, Budget, CodecError, check_size
from autograder.common.values.tree import Keep, Ref, Resolve, flatten, rebuild

__all__ = ["MAX_BYTES", "CodecError", "Ref", "decode", "encode"]


def encode(value: Any, keep: Keep | None = None) -> bytes:
    """`keep` stands in for each object that is not data.

    The grader's own messages have no `keep`. In them, an object that resembles data goes as that data.
    """
    try:
        message = msgspec.msgpack.encode(flatten(value, keep))
    except UnicodeError:
        raise CodecError("text that is not valid Unicode") from None
    check_size(len(message))
    return message


def decode(message: bytes, resolve: Resolve = lambda ref: ref) -> Any:
    try:
        return rebuild(msgspec.msgpack.decode(message), resolve, Budget())
    except CodecError:
        raise
    except Exception as error:
        raise CodecError("a malformed message") from error
