"""Canvas's `name[_LATE]_user_upload_file`, in which a name may end in a number and a file begin with one."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from autograder.lms.matching import Directory
from autograder.lms.tables import plain

Parts = dict[str, str]

# Typed text and links come without an upload's number, and are not work that can be graded.
LAYOUT = (
    r"(?!.*_\d+_(text|link)\.html$)"
    r"(?P<name>[^/]*?)(?P<late>_LATE|_late)?_(?P<key>\d+)_(?P<upload>\d{1,18})_(?P<file>[^/]+)"
)
ANONYMOUS = r"(?P<late>LATE_|late_)?(?P<key>anon_[A-Za-z0-9]{5})_(?P<upload>\d{1,18})_(?P<file>[^/]+)"

_NUMBERED_FILE = re.compile(r"([1-9]\d{0,17})_(.+)")
# The 7 of `team_7`. Users' ids are seldom so short.
_GROUP_NUMBER = re.compile(r"\d{1,3}")


@dataclass
class KnownNames:
    """What tells two readings apart. `released` names the files that students were given."""

    released: Collection[str]
    directory: Directory
    groups: Collection[str]


def reread(found: Mapping[str, Parts], known: KnownNames) -> dict[str, Parts]:
    """`team_1_4711_90001_x` is also user 1's file `90001_x`. Where nothing decides, it gains a `problem`."""
    others = {path: other for path, parts in found.items() if (other := _shifted(parts))}
    plain_cases = {(parts["name"], parts["key"]) for path, parts in found.items() if path not in others}
    numbers = defaultdict(set)
    for path in others:
        numbers[found[path]["name"]].add(found[path]["key"])
    votes: dict[tuple[str, str], list[int]] = defaultdict(list)
    for path, other in others.items():
        first = found[path]
        evidence = [
            _is_listed(other, known) - _is_listed(first, known),
            -((first["name"], first["key"]) in plain_cases),
            _has_listed_id(other, known) - _has_listed_id(first, known),
            -(not _GROUP_NUMBER.fullmatch(first["key"])),
            _is_released(other, known) - _is_released(first, known),
            len(numbers[first["name"]]) > 1,
        ]
        votes[first["name"], first["key"]].append(next(filter(None, evidence), 0))
    chosen = dict(found)
    for path, other in others.items():
        first = found[path]
        # All of one sender's files are read the same way.
        if (verdict := sum(votes[first["name"], first["key"]])) > 0:
            chosen[path] = other
        elif not verdict:
            doubt = f"could be user {first['key']}, or user {other['key']} of the group {other['name']}."
            chosen[path] = first | {"problem": f"{doubt} Give a roster with Canvas's ids, or --groups."}
    return chosen


def original_names(names: Collection[str], released: Collection[str]) -> dict[str, str]:
    """Canvas turns a second `utils.py` into `utils-1.py`. But `data-1.csv` may be the student's own name."""
    originals = {name: re.sub(r"-\d+(\.\w+)$", r"\1", name) for name in names}
    found = {}
    for name, original in originals.items():
        is_series = original not in names and list(originals.values()).count(original) > 1
        is_expected = original in released or name.endswith(".py")
        was_renamed = name not in released and is_expected and (name.endswith(".ipynb") or not is_series)
        found[name] = original if was_renamed else name
    return found


def _shifted(parts: Parts) -> Parts | None:
    """LATE stands just before the user's id, so it leaves no doubt."""
    if parts["late"] or not (match := _NUMBERED_FILE.fullmatch(parts["file"])):
        return None
    name = f"{parts['name']}_{parts['key']}"
    return parts | {"name": name, "key": parts["upload"], "upload": match[1], "file": match[2]}


def _is_listed(parts: Parts, known: KnownNames) -> bool:
    return plain(parts["name"]) in map(plain, known.groups) or known.directory.has_name(parts["name"])


def _has_listed_id(parts: Parts, known: KnownNames) -> bool:
    return bool(known.directory.with_lms_id(parts["key"]))


def _is_released(parts: Parts, known: KnownNames) -> bool:
    return original_names([parts["file"]], known.released)[parts["file"]] in known.released
