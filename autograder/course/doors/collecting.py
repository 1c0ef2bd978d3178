"""nbgrader's ways of collecting, made to take in only what is the student's."""

import glob
import os
import shutil
import stat
import tempfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nbgrader.apps import ZipCollectApp
from nbgrader.exchange import abc, default
from nbgrader.utils import ignore_patterns

from autograder.common.errors import UserError
from autograder.course.arrivals import SentFolder, last_changed, sent_as, stated_time
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.course.doors.patches import guard_exchange, patch
from autograder.course.folders import Folders
from autograder.course.inbound import copy_own_files
from autograder.course.inert import disarm, is_obeyed
from autograder.course.intake import Intake, present_id
from autograder.gradebook.duedates import Dates, read_dates

_LEFT_OUT = "%s: %r is a link, a device or unreadable, and was left out."


def guard_collecting() -> None:
    guard_exchange(abc.ExchangeCollect, _collect)
    patch(default.ExchangeCollect, "copy_files", _copy_submissions)
    patch(default.ExchangeCollect, "do_copy", _copy_submission)
    patch(ZipCollectApp, "extract_archive_files", _extract)
    patch(ZipCollectApp, "_collect_files", _collect_plain_files)
    patch(ZipCollectApp, "_transfer_files", _keep_what_is_replaced)
    patch(ZipCollectApp, "process_extracted_files", _zip_collect)


def _collect(collector: Any, start: Callable[[], None]) -> None:
    """Makes the files inert, whatever plugin fetched them, and even if it stopped half way."""
    course = Folders(collector.coursedir)
    pattern = course.path("submitted", collector.coursedir.assignment_id, "*")
    root = Path(os.path.commonpath([course.root, pattern]))
    try:
        with course.locked():
            try:
                start()
            finally:
                for folder in root.glob(str(pattern.relative_to(root))):
                    disarm(folder)
    except UserError as error:
        collector.fail(str(error))


def _copy_submissions(exchange: Any, copy_files: Callable[[], None]) -> None:
    """nbgrader's own would go by timestamps alone, and delete what it replaces."""
    if not exchange.src_records:
        # nbgrader says so.
        copy_files()
        return
    directory = exchange.coursedir
    course = Folders(directory, exchange.config)
    assignment, limit = directory.assignment_id, directory.max_dir_size
    too_large, dates = [], _dates(exchange, course) if exchange.before_duedate else None
    for student, sent in _by_student(exchange, course).items():
        intake = Intake(course, assignment, student)
        folders = sorted(sent, key=lambda folder: sent[folder].claimed, reverse=True)
        for folder in folders:
            intake.recognise(sent[folder], folder)
        if intake.own_work() and not (exchange.update or exchange.before_duedate):
            exchange.log.info("Submission already exists, use --update to update: %s %s", student, assignment)
            continue
        due = dates and dates.deadline_of(student)
        if due and (on_time := [folder for folder in folders if sent[folder].claimed <= due]):
            folders = on_time
            intake.give_up_work_after(due)
        outcome = "No newer submission to collect"
        # The earlier ones are kept too, since one may count for a partner.
        for folder in (folder for folder in folders if intake.is_new(sent[folder])):
            if exchange.get_size(folder) <= 1000 * limit:
                if _take(exchange, course, intake, folder, sent[folder]):
                    outcome = "Collecting submission"
            elif folder == folders[0]:
                too_large.append(student)
                break
        exchange.log.info("%s: %s %s", outcome, student, assignment)
        if doubt := intake.doubt():
            exchange.log.warning("%s", doubt)
    if too_large:
        students = ", ".join(too_large)
        exchange.fail(f"Not collected, as larger than CourseDirectory.max_dir_size ({limit} kB): {students}.")


def _dates(exchange: Any, folders: Folders) -> Dates:
    """nbgrader would go by the class's due date, and pass over work that came within an extension."""
    name = exchange.coursedir.assignment_id
    course = Course(folders.root)
    has_a_master = name in course.with_masters()
    return read_dates(Assignment(course, name)) if has_a_master else Dates(exchange.duedate, {})


def _by_student(exchange: Any, course: Folders) -> dict[str, dict[Path, SentFolder]]:
    """All the folders of each login that nbgrader has found."""
    assignment = exchange.coursedir.assignment_id
    logins = {record["username"] for record in exchange.src_records}
    found: dict[str, dict[Path, SentFolder]] = defaultdict(dict)
    pattern = f"{exchange.coursedir.student_id or '*'}+{glob.escape(assignment)}+*"
    for folder in sorted(Path(exchange.inbound_path).glob(pattern)):
        record = exchange._path_to_record(folder)
        login, stamp = record["username"], folder.name.rsplit("+", 3)[2]
        if login not in logins:
            continue
        is_open = not folder.is_symlink() and folder.is_dir() and os.access(folder, os.R_OK | os.X_OK)
        if is_open and not is_obeyed(login):
            sent = sent_as(folder, stated_time(course, stamp) or record["timestamp"])
            found[present_id(course, assignment, login, sent)][folder] = sent
        else:
            exchange.log.warning(_LEFT_OUT, login, folder.name)
    return found


def _take(exchange: Any, course: Folders, intake: Intake, folder: Path, sent: SentFolder) -> bool:
    if exchange.check_owner:
        _check_owner(exchange, folder)
    course.imports.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=course.imports) as scratch:
        exchange.do_copy(str(folder), str(copy := Path(scratch, "work")))
        disarm(copy)
        return intake.take(sent, copy, last_changed(folder))


def _check_owner(exchange: Any, folder: Path) -> None:
    login = exchange._path_to_record(folder)["username"]
    try:
        owner = folder.owner()
    except KeyError:
        owner = "unknown id"
    except NotImplementedError:
        # Windows does not say.
        return
    if owner != login:
        warning = "%s claims to be submitted by %s but is owned by %s. See ExchangeCollect.check_owner."
        exchange.log.warning(warning, folder, login, owner)


def _copy_submission(exchange: Any, _: Any, source: str, target: str, log: Any = None) -> None:
    directory = exchange.coursedir
    ignore = ignore_patterns(directory.ignore, directory.include, directory.max_file_size, exchange.log)
    for name in copy_own_files(Path(source), Path(target), ignore):
        exchange.log.warning(_LEFT_OUT, source, name)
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


def _keep_what_is_replaced(app: Any, transfer_files: Callable[..., None], by_student: dict[str, Any]) -> None:
    if app.force:
        course = Folders(app.coursedir, app.config)
        for student in by_student or ():
            Intake(course, app.coursedir.assignment_id, student).set_aside(settles_doubt=True)
    transfer_files(by_student)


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
