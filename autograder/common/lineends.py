"""Files that differ only in their line ends, which git rewrites in a checkout on Windows."""

import hashlib
from pathlib import Path
from typing import NamedTuple

_CHUNK = 2**20


class Digests(NamedTuple):
    """SHA-256 of a file's bytes, and of those bytes with Unix's line ends. For a binary file they are equal."""

    exact: bytes
    portable: bytes


def with_unix_line_ends(content: bytes) -> bytes:
    return content.replace(b"\r\n", b"\n")


def digests_of(path: Path) -> Digests:
    """As for git, a file is binary if it has a zero byte, or a carriage return that ends no line."""
    exact = hashlib.sha256()
    portable = None
    is_text = True
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK):
            if chunk.endswith(b"\r"):
                chunk += file.read(1)
            if portable is None and b"\r" in chunk:
                # Up to here the two are alike, so most files are hashed only once.
                portable = exact.copy()
            exact.update(chunk)
            is_text = is_text and b"\0" not in chunk
            if portable and is_text:
                converted = with_unix_line_ends(chunk)
                is_text = b"\r" not in converted
                portable.update(converted)
    return Digests(exact.digest(), portable.digest() if portable and is_text else exact.digest())
