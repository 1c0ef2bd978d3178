"""nbgrader's ways of collecting, made to take in only what is the student's."""

import os
import shutil
import stat
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nbgrader.apps import ZipCollectApp
from nbgrader.exchange import abc, default
from nbgrader.utils import ignore_patterns

from autograder.course.arrivals import last_changed, note_arrival, read_stamp
from autograder.course.doors.patches import guard_exchange, patch
from autograder.course.folders import Folders
from autograder.course.groups import with_only_a_copy
from autograder.course.inbound import copy_own_files
from autograder.course.inert import disarm, is_obeyed

_LEFT_OUT = "%s: %r is a link, a device or unreadable, and was left out."


def guard_collecting() -> None:
    guard_exchange(abc.ExchangeCollect, _collect)
    patch(default.ExchangeCollect, "_sort_by_timestamp", _real_ones_first)
    patch(default.ExchangeCollect, "copy_files", _copy_submissions)
    patch(default.ExchangeCollect, "do_copy", _copy_submission)
    patch(ZipCollectApp, "extract_archive_files", _extract)
    patch(ZipCollectApp, "_collect_files", _collect_plain_files)
    patch(ZipCollectApp, "process_extracted_files", _zip_collect)


def _collect(collector: Any, start: Callable[[], None]) -> None:
    """Makes the files inert, whatever plugin fetched them, and even if it stopped half way."""
    directory = collector.coursedir
    try:
        start()
    finally:
        pattern = Folders(directory).path("submitted", directory.assignment_id, "*")
        root = Path(os.path.commonpath([directory.root, pattern]))
        for folder in root.glob(str(pattern.relative_to(root))):
            disarm(folder)


def _is_submission(exchange: Any, record: dict[str, Any]) -> bool:
    path = _folder(exchange, record)
    is_open = not path.is_symlink() and path.is_dir() and os.access(path, os.R_OK | os.X_OK)
    return is_open and not is_obeyed(record["username"])


def _real_ones_first(exchange: Any, sort: Callable[..., Any], records: list[Any]) -> Any:
    """A link must not displace the student's earlier, real submission."""
    real = [record for record in records if _is_submission(exchange, record)]
    for record in records:
        if record not in real:
            exchange.log.warning(_LEFT_OUT, record["username"], record["filename"])
    return sort(real or records)


def _copy_submissions(exchange: Any, copy_files: Callable[[], None]) -> None:
    """nbgrader deletes the old work before it copies the new, so what cannot be copied is set aside first."""
    limit = exchange.coursedir.max_dir_size
    records = [record for record in exchange.src_records if _is_submission(exchange, record)]
    too_large = [record for record in records if exchange.get_size(_folder(exchange, record)) > 1000 * limit]
    _note_arrivals(exchange, records)
    _copy_over_partners_work(exchange, copy_files, [record for record in records if record not in too_large])
    if too_large:
        students = ", ".join(record["username"] for record in too_large)
        exchange.fail(f"Not collected, as larger than CourseDirectory.max_dir_size ({limit} kB): {students}.")


def _note_arrivals(exchange: Any, records: list[Any]) -> None:
    """Only nbgrader knows which of them it will copy."""
    directory, copy = exchange.coursedir, exchange.do_copy
    course, senders = Folders(directory), {record["filename"]: record["username"] for record in records}

    def copy_and_note(source: str, target: str) -> None:
        copy(source, target)
        stamp, changed = read_stamp(Path(target)), last_changed(Path(source))
        note_arrival(course, directory.assignment_id, senders[Path(source).name], stamp, changed)

    exchange.do_copy = copy_and_note


def _folder(exchange: Any, record: dict[str, Any]) -> Path:
    return Path(exchange.inbound_path, record["filename"])


def _copy_over_partners_work(exchange: Any, copy_files: Callable[[], None], records: list[Any]) -> None:
    """Without `--update`, nbgrader would take a partner's copy for the student's own work, and skip theirs."""
    directory, update = exchange.coursedir, exchange.update
    waiting = with_only_a_copy(Folders(directory), directory.assignment_id)
    first_work = [record for record in records if record["username"] in waiting]
    others = [record for record in records if record not in first_work]
    if first_work:
        exchange.src_records, exchange.update = first_work, True
        copy_files()
    exchange.src_records, exchange.update = others, update
    # With no records at all, nbgrader says so.
    if others or not first_work:
        copy_files()


def _copy_submission(exchange: Any, _: Any, source: str, target: str, log: Any = None) -> None:
    directory = exchange.coursedir
    ignore = ignore_patterns(directory.ignore, directory.include, directory.max_file_size, exchange.log)
    for name in copy_own_files(Path(source), Path(target), ignore):
        exchange.log.warning(_LEFT_OUT, target, name)
    if directory.groupshared:
        for path in (Path(target), *Path(target).rglob("*")):
            path.chmod(stat.S_IMODE(path.stat().st_mode) | (0o2770 if path.is_dir() else 0o660))


def _extract(app: Any, extract_archive_files: Callable[[], None]) -> None:
    """The extractor would copy a link's target, so it is shown the download without its links."""
    extractor = app.extractor_plugin_inst
    extract = extractor.extract

    def links(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if not _is_plain(app, Path(folder, name))]

    def extract_without_links(archive: str, extracted: str) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            extract(str(shutil.copytree(archive, Path(scratch, "archive"), ignore=links)), extracted)

    extractor.extract = extract_without_links
    extract_archive_files()


def _collect_plain_files(app: Any, collect_files: Callable[..., Any], files: list[str]) -> Any:
    return collect_files([file for file in files if _is_plain(app, Path(file))])


def _zip_collect(app: Any, process: Callable[[], None]) -> None:
    try:
        _collect(app, process)
    finally:
        disarm(Path(app._format_collect_path(app.extracted_directory)))


def _is_plain(app: Any, path: Path) -> bool:
    if path.is_symlink() or not (path.is_file() or path.is_dir()):
        app.log.warning(_LEFT_OUT, path.parent, path.name)
        return False
    return True
