"""A zip file from outside: no name or size in it is taken on trust."""

import contextlib
import re
import shutil
import stat
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from autograder.common.errors import UserError
from autograder.common.filenames import FOLDER_NOTES
from autograder.course.inert import is_repository, writable_name
from autograder.sandbox.limits import MB

MAX_ENTRIES = 200_000
MAX_BYTES = 20_000 * MB
# Notebooks shrink some tenfold. Past `_SMALL`, an archive that grows more than this is no class's work.
MAX_GROWTH = 200
_SMALL = 200 * MB

_CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|\._)")
_ESCAPES = re.compile(r"^/|^[A-Za-z]:/|(^|/)\.\.(/|$)")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError)

Files = dict[str, zipfile.ZipInfo]


@contextlib.contextmanager
def open_archive(path: Path) -> Iterator[tuple[zipfile.ZipFile, Files]]:
    """The archive and its files by name. One unsafe entry refuses the whole of it."""
    if path.is_dir():
        raise UserError(f"{path} is a folder. Give the zip file that the LMS made.")
    try:
        archive = zipfile.ZipFile(path)
    except _DAMAGE:
        raise UserError(f"{path.name} is not a whole zip file.") from None
    with archive:
        entries = archive.infolist()
        allowed = min(MAX_BYTES, max(_SMALL, MAX_GROWTH * path.stat().st_size))
        if len(entries) > MAX_ENTRIES:
            raise UserError(f"{path.name} holds more than {MAX_ENTRIES:,} files.")
        if sum(entry.file_size for entry in entries) > allowed:
            raise UserError(f"{path.name} is too large: it would unpack to more than {allowed // MB:,} MB.")
        files: Files = {}
        for entry in entries:
            name = entry.filename.replace("\\", "/")
            if fault := _fault(name, entry, files):
                raise UserError(f"{path.name} was refused: {name!r} {fault}.")
            if not name.endswith("/") and not _is_clutter(name):
                files[name] = entry
        yield archive, files


def extract(archive: zipfile.ZipFile, files: Mapping[str, zipfile.ZipInfo], folder: Path, room: int) -> None:
    """`zipfile` never yields more of an entry than its stated size, so the sum can be believed."""
    if sum(entry.file_size for entry in files.values()) > room:
        raise UserError(f"the files are larger than the limit of {room // MB} MB (limits: disk_mb).")
    for name, entry in files.items():
        # Taking off an LMS's prefix can uncover a "..".
        if _ESCAPES.search(name):
            raise UserError(f"{name!r} points outside its folder.")
        target = folder / writable_name(name)
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(entry) as packed, target.open("xb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
        except (*_DAMAGE, OSError) as error:
            raise UserError(f"{name!r} cannot be unpacked: {getattr(error, 'strerror', error)}.") from None


def _is_clutter(name: str) -> bool:
    parts = name.split("/")
    return bool(_CLUTTER.search(name)) or parts[-1] in FOLDER_NOTES or any(map(is_repository, parts))


def _fault(name: str, entry: zipfile.ZipInfo, earlier: Files) -> str:
    faults = {
        "points outside its folder": _ESCAPES.search(name),
        "is a link or device": stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR),
        "is encrypted": entry.flag_bits & 1,
        # `zipfile` puts no bound on the memory that the other methods take.
        "is not packed with Deflate": entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED),
        "is nested too deep": name.count("/") > 100,
        "is in it twice": name in earlier,
    }
    return next((fault for fault, found in faults.items() if found), "")
