"""Reading who handed in what, and when, from the names in an LMS's download."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from zipfile import ZipFile, ZipInfo

from autograder.common.dates import parse_moment
from autograder.common.errors import UserError
from autograder.course.origins import Clues
from autograder.lms import canvas_names
from autograder.lms.archive import Files
from autograder.lms.canvas_names import KnownNames, Parts
from autograder.submission.files import is_notebook

# Canvas comes last and loses a tie, since its names are the least distinctive.
_LAYOUTS = (
    ("Blackboard", r"(?P<key>[^/]+?)_attempt_(?P<time>\d{4}(-\d\d){5})(\.txt|_(?P<file>.+))"),
    ("Moodle", r"(?P<name>[^/]*?)(_(?P<key>\d+))?_assignsubmission_file(_?/|_)(?P<file>.+)"),
    (
        "Brightspace",
        r"(?P<prefix>(?P<key>\d+)(-\d+)? - (?P<name>[^/]+?) - (?P<time>((?! - )[^/])*?\d{4}[^/]*?)(/| - ))"
        r"(?P<file>.+)",
    ),
    ("Canvas", canvas_names.ANONYMOUS),
    ("Canvas", canvas_names.LAYOUT),
)


@dataclass
class Upload:
    """Files that came together, and whose names all differ."""

    time: datetime | None
    files: Files = field(default_factory=dict)


@dataclass
class HandIn:
    """All that one student or group handed in. `key` is the LMS's id for them.

    `order` grows with each attempt. `time` is the latest upload's, on the LMS's clock.
    """

    key: str
    clues: Clues
    order: int = 0
    time: datetime | None = None
    late: bool | None = None
    # The latest first.
    uploads: list[Upload] = field(default_factory=list)
    problem: str = ""
    draft: bool = False
    # For a member's share of a group's work.
    group: str = ""
    group_key: str = ""
    # As in `ImportOrigin`.
    reply_to: str = ""

    @property
    def label(self) -> str:
        name, detail = self.clues.name, self.group or self.key
        return f"{name} ({detail})" if name and detail else name or detail


@dataclass
class Download:
    """`strays` are the files that are nobody's."""

    lms: str
    hand_ins: list[HandIn]
    strays: list[str]


def read_download(archive: ZipFile, files: Files, known: KnownNames) -> Download:
    readings = [(lms, layout, dict(_matches(re.compile(layout), files))) for lms, layout in _LAYOUTS]
    lms, layout, found = max(readings, key=lambda reading: len(reading[2]))
    if not found:
        example = f"{next(iter(files))!r} is not named as in" if files else "it is empty, so it is not"
        names = ", ".join(dict(_LAYOUTS))
        raise UserError(f"{archive.filename}: {example} a download from {names}.")
    if layout == canvas_names.LAYOUT:
        found = canvas_names.reread(found, known)
    senders: dict[str, dict[str, Parts]] = {}
    for path, parts in found.items():
        senders.setdefault(parts["key"] or parts["name"], {})[path] = parts
    hand_ins = []
    for entries in senders.values():
        hand_in = _hand_in(entries, files, known)
        if lms == "Moodle":
            hand_in.order = max(_as_order(files[path].date_time) for path in entries)
        for path, parts in entries.items():
            if not parts["file"]:
                hand_in.clues = Clues(_name_on_receipt(archive, files[path]))
        hand_ins.append(hand_in)
    if lms == "Blackboard":
        _find_usernames(hand_ins)
    # Brightspace adds a table of contents.
    return Download(lms, hand_ins, [path for path in files if path not in found and path != "index.html"])


def _name_on_receipt(archive: ZipFile, entry: ZipInfo) -> str:
    """Blackboard's receipt begins `Name: Ada Byron (abyron)`."""
    with archive.open(entry) as receipt:
        return receipt.readline(1000).decode(errors="replace").partition(":")[2].strip()


def _matches(layout: re.Pattern[str], files: Files) -> Iterator[tuple[str, Parts]]:
    """A download that was unpacked and zipped again has gained a folder, or several around all of it."""
    wrappers = max(1, os.path.commonprefix(list(files)).count("/"))
    for path in (path for path in files if len(path) < 1000):
        inner_paths = (path.split("/", depth)[-1] for depth in range(wrappers + 1))
        if match := next(filter(None, map(layout.fullmatch, inner_paths)), None):
            yield path, match.groupdict("")


def _hand_in(entries: dict[str, Parts], files: Files, known: KnownNames) -> HandIn:
    """From one sender's entries. Blackboard's receipts have no `file`."""
    first = next(iter(entries.values()))
    name, is_canvas = first.get("name", ""), "upload" in first
    # These are Canvas's and Moodle's names for someone whom the marker must not know.
    anonymous = name == "Participant" or (is_canvas and "name" not in first)
    hand_in = HandIn(first["key"], Clues(name, anonymous=anonymous), problem=first.get("problem", ""))
    try:
        times = {path: parse_moment(parts["time"]) for path, parts in entries.items() if "time" in parts}
    except ValueError as error:
        hand_in.problem, times = str(error), {}
    names = {path: parts["file"] for path, parts in entries.items() if parts["file"]}
    order = {path: _as_order(time.timetuple()[:6]) for path, time in times.items()}
    if is_canvas:
        order = {path: int(parts["upload"]) for path, parts in entries.items()}
        hand_in.late = any(parts["late"] for parts in entries.values())
        originals = canvas_names.original_names(set(names.values()), known.released)
        names = {path: originals[name] for path, name in names.items()}
    latest_first = sorted(names, key=lambda path: order.get(path, 0), reverse=True)
    if not latest_first:
        return hand_in
    for path in latest_first:
        _upload_for(names[path], times.get(path), hand_in.uploads).files[names[path]] = files[path]
    latest = latest_first[0]
    hand_in.order, hand_in.time = order.get(latest, 0), times.get(latest)
    if is_canvas:
        hand_in.reply_to = _canvas_reply_to([entries[path] for path in latest_first])
    else:
        hand_in.reply_to = entries[latest].get("prefix", "")
    return hand_in


def _upload_for(name: str, time: datetime | None, uploads: list[Upload]) -> Upload:
    """The first of that time that has no such file yet. If there is none, one is added."""
    for upload in uploads:
        if upload.time == time and name not in upload.files:
            return upload
    uploads.append(Upload(time))
    return uploads[-1]


def _canvas_reply_to(latest_first: list[Parts]) -> str:
    """Canvas hands feedback over under the name of one of the student's files, so a notebook suits best."""
    notebooks = [parts for parts in latest_first if is_notebook(parts["file"])]
    zip_files = [parts for parts in latest_first if parts["file"].lower().endswith(".zip")]
    best = (notebooks or zip_files or latest_first)[0]
    return f"{best['upload']}_{best['file']}"


def _as_order(moment: tuple[int, ...]) -> int:
    return int("".join(f"{part:02}" for part in moment))


def _common_words(names: Iterable[str]) -> str:
    """The start that all have in common, up to and with an underscore."""
    start = ""
    for words in zip(*(name.split("_")[:-1] for name in names), strict=False):
        if len(set(words)) > 1:
            break
        start += f"{words[0]}_"
    return start


def _find_usernames(hand_ins: list[HandIn]) -> None:
    """Names begin `<assignment>_<username>`, and both may hold underscores. The receipt says which is which."""
    stated = [re.fullmatch(r"(.*?) *\(([^()]+)\)", hand_in.clues.name) for hand_in in hand_ins]
    titles = {
        hand_in.key.removesuffix(receipt[2])
        for hand_in, receipt in zip(hand_ins, stated, strict=True)
        if receipt and hand_in.key.endswith(f"_{receipt[2]}")
    }
    title = _common_words(titles or [hand_in.key for hand_in in hand_ins])
    for hand_in, receipt in zip(hand_ins, stated, strict=True):
        hand_in.clues = Clues(receipt[1] if receipt else "")
        hand_in.key = hand_in.key.removeprefix(title)
        if len(titles) > 1:
            hand_in.problem = "the download holds more than one assignment."
