"""Reading who handed in what, and when, from the names in an LMS's download."""

import contextlib
import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from zipfile import ZipFile

from autograder.common.errors import UserError
from autograder.course.deadlines import parse_moment
from autograder.lms.archive import Files

# Canvas comes last and loses a tie, since its names are the least distinctive.
_LAYOUTS = {
    "Blackboard": r"(?P<key>[^/]+?)_attempt_(?P<time>\d{4}(-\d\d){5})(\.txt|_(?P<file>.+))",
    "Moodle": r"(?P<name>[^/]*?)_(?P<key>\d+)_assignsubmission_file(_?/|_)(?P<file>.+)",
    "Brightspace": r"(?P<key>\d+)(-\d+)? - (?P<name>[^/]+?) - (?P<time>[^/]*?\d{4}[^/]*?)(/| - )(?P<file>.+)",
    "Canvas": r"(?P<name>[^/]*?)(?P<late>_LATE|_late)?_(?P<key>\d+)_(?P<upload>\d{1,18})_(?P<file>[^/]+)",
}
_DATES = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y")
_CLOCKS = ("%I:%M %p", "%I:%M:%S %p", "%H:%M")


@dataclass
class Attempt:
    """`key` is the LMS's id for the student. `order` grows with each attempt. `time` is on the LMS's clock."""

    key: str
    name: str
    order: int = 0
    time: datetime | None = None
    late: bool | None = None
    email: str = ""
    files: Files = field(default_factory=dict)
    problem: str = ""


@dataclass
class Download:
    """Each student's latest attempt, and the files that are nobody's."""

    lms: str
    attempts: list[Attempt]
    strays: list[str]


def read_download(archive: ZipFile, files: Files, released: Collection[str]) -> Download:
    """`released` names the files that students were given."""
    found = {lms: dict(_matches(re.compile(layout), files)) for lms, layout in _LAYOUTS.items()}
    lms = max(found, key=lambda lms: len(found[lms]))
    if not found[lms]:
        example = f"{next(iter(files))!r} is not named as in" if files else "it is empty, so it is not"
        raise UserError(f"{archive.filename}: {example} a download from {', '.join(_LAYOUTS)}.")
    groups: dict[str, dict[str, Attempt]] = {}
    for path, parts in sorted(found[lms].items(), key=lambda item: int(item[1].get("upload", 0))):
        attempts = groups.setdefault(parts["key"], {})
        if (when := parts.get("time", "")) not in attempts:
            attempts[when] = _attempt(parts)
        attempt, name = attempts[when], parts["file"]
        if lms == "Canvas":
            attempt.order, attempt.late = int(parts["upload"]), bool(parts["late"])
            name = _before_resubmission(name, released)
        elif lms == "Moodle":
            attempt.order = max(attempt.order, _as_order(files[path].date_time))
        if name:
            attempt.files[name] = files[path]
        else:
            with archive.open(files[path]) as receipt:
                attempt.name = receipt.readline(1000).decode(errors="replace").partition(":")[2].strip()
    latest = [max(each.values(), key=lambda a: (bool(a.problem), a.order)) for each in groups.values()]
    if lms == "Blackboard":
        _find_usernames(latest)
    # Brightspace adds a table of contents.
    return Download(lms, latest, [path for path in files if path not in found[lms] and path != "index.html"])


def parse_time(text: str) -> datetime:
    """As LMSs write it in English, or as ISO. Digits alone, as in 01/02/2027, could be either way round."""
    if re.fullmatch(r"\d{4}(-\d\d){5}", text):
        return datetime.strptime(text, "%Y-%m-%d-%H-%M-%S")
    if re.match(r"\d{4}[-/]\d+[-/]\d+[ T]", text):
        return parse_moment(text)
    words = " ".join(re.sub(r"^[A-Za-z]+day\b|,|\bat\b", " ", text).split()).replace("Sept ", "Sep ")
    # A folder's name cannot hold the colon.
    words = re.sub(r" (\d\d?)_?(\d\d)( [AaPp][Mm])?$", r" \1:\2\3", words)
    for date in _DATES:
        for clock in _CLOCKS:
            with contextlib.suppress(ValueError):
                return datetime.strptime(words, f"{date} {clock}")
    raise ValueError(f"'{text}' is not a time in English, or one such as 2027-01-15 23:59.")


def _matches(layout: re.Pattern[str], files: Files) -> Iterator[tuple[str, dict[str, str]]]:
    """A download that was unpacked and zipped again has gained a folder."""
    for path in (path for path in files if len(path) < 1000):
        if match := layout.fullmatch(path) or layout.fullmatch(path.partition("/")[2]):
            yield path, match.groupdict("")


def _attempt(parts: dict[str, str]) -> Attempt:
    attempt = Attempt(parts["key"], parts.get("name", ""))
    if "time" in parts:
        try:
            attempt.time = parse_time(parts["time"])
            attempt.order = _as_order(attempt.time.timetuple()[:6])
        except ValueError as error:
            attempt.problem = str(error)
    return attempt


def _as_order(moment: tuple[int, ...]) -> int:
    return int("".join(f"{part:02}" for part in moment))


def _before_resubmission(name: str, released: Collection[str]) -> str:
    """Canvas turns a second `utils.py` into `utils-1.py`. But `data-1.csv` may be the student's own name."""
    original = re.sub(r"-\d+(\.\w+)$", r"\1", name)
    return original if name not in released and (original in released or name.endswith(".py")) else name


def _find_usernames(attempts: list[Attempt]) -> None:
    """Names begin `<assignment>_<username>`, and both may hold underscores. The receipt says which is which."""
    stated = [re.fullmatch(r"(.*?) *\(([^()]+)\)", attempt.name) for attempt in attempts]
    titles = {
        attempt.key.removesuffix(receipt[2])
        for attempt, receipt in zip(attempts, stated, strict=True)
        if receipt and attempt.key.endswith(f"_{receipt[2]}")
    }
    shared = os.path.commonprefix([*titles] or [attempt.key for attempt in attempts])
    for attempt, receipt in zip(attempts, stated, strict=True):
        attempt.name = receipt[1] if receipt else ""
        attempt.key = attempt.key.removeprefix(shared[: shared.rfind("_") + 1])
        if len(titles) > 1:
            attempt.problem = "the download holds more than one assignment."
