"""The text in a file of any common format, and in the files that it packs, to search it for solutions."""

import bz2
import contextlib
import gzip
import html
import io
import logging
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from autograder.sandbox.limits import MB

# A twin of a notebook is small, or holds its text near the start. A data set is read only this far.
_MOST_BYTES = 20 * MB
_MOST_MEMBERS = 500
_MOST_PAGES = 100
_MOST_LAYERS = 3

_STREAMS = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
_DAMAGE = (OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)
_LINE_TAG = re.compile(r"</(?:p|div|li|w:p|text:p)>|<br ?/?>")
_TAG = re.compile(r"</?[A-Za-z][\w:-]*(?:\s[^<>]*)?/?>")
_JSON_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)")


def texts_in(path: Path) -> Iterator[str]:
    with path.open("rb") as file:
        yield from _texts(file, _MOST_LAYERS)


def _texts(file: io.BufferedIOBase, layers: int) -> Iterator[str]:
    data = file.read(_MOST_BYTES)
    file.seek(0)
    if data.startswith(b"%PDF"):
        yield _pdf_text(file)
        return
    packed = False
    # What cannot be unpacked here is searched as it is.
    with contextlib.suppress(*_DAMAGE):
        for content in _members(data, file) if layers else ():
            packed = True
            yield from _texts(io.BytesIO(content), layers - 1)
    if not packed:
        # With its zero bytes gone, UTF-16 can be searched like the rest.
        yield _without_markup(data.replace(b"\0", b"").decode(errors="ignore"))


def _members(start: bytes, file: io.BufferedIOBase) -> Iterator[bytes]:
    room = _MOST_BYTES
    if start.startswith(b"PK"):
        with zipfile.ZipFile(file) as archive:
            for entry in sorted(archive.infolist(), key=_notebooks_then_small)[:_MOST_MEMBERS]:
                with archive.open(entry) as packed:
                    content = packed.read(room)
                room -= len(content)
                yield content
    elif start[257:262] == b"ustar":
        with tarfile.open(fileobj=io.BytesIO(start), mode="r:") as bundle:
            for member in bundle:
                if member.isfile() and (inner := bundle.extractfile(member)):
                    yield inner.read(room)
    for magic, opener in _STREAMS.items():
        if start.startswith(magic):
            with opener(file) as stream:  # type: ignore[operator]
                yield stream.read(room)


def _notebooks_then_small(entry: zipfile.ZipInfo) -> tuple[bool, int]:
    """So that data beside a notebook does not use up what may be read."""
    return ".ipynb" not in entry.filename, entry.file_size


def _pdf_text(file: io.BufferedIOBase) -> str:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        pages = pypdf.PdfReader(file).pages[:_MOST_PAGES]  # type: ignore[arg-type]
        return "\n".join(page.extract_text() for page in pages)
    except Exception:
        # An odd PDF can raise nearly anything, and must not stop the release.
        return ""


def _without_markup(text: str) -> str:
    start = text.lstrip("\ufeff \r\n\t")[:1]
    # A notebook may have something before it, such as the markers of a merge conflict.
    if start in ("{", "[") or '"cell_type"' in text:
        return _JSON_ESCAPE.sub(_unescaped, text)
    if start == "<":
        # Twice, since the XML that an LMS imports holds HTML as text.
        for _ in range(2):
            text = html.unescape(_TAG.sub("", _LINE_TAG.sub("\n", text)))
    return text


def _unescaped(escape: re.Match[str]) -> str:
    if len(escape[1]) > 1:
        return chr(int(escape[1][1:], 16))
    return {"n": "\n", "t": "\t", "r": ""}.get(escape[1], escape[1])
