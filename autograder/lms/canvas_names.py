"""Canvas's `name[_LATE]_user_upload_file`, in which a name may end in a number and a file begin with one."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping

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


class KnownNames:
    """What tells two readings apart. `released` names the files that students were given."""

    def __init__(self, released: Collection[str], directory: Directory, groups: Collection[str]) -> None:
        self.released, self._directory = released, directory
        self._groups = set(map(plain, groups))

    def has_sender(self, parts: Parts) -> bool:
        return plain(parts["name"]) in self._groups or self._directory.has_name(parts["name"])

    def has_user_id(self, parts: Parts) -> bool:
        return self._directory.has_lms_id(parts["key"])

    def has_file(self, parts: Parts) -> bool:
        return original_names([parts["file"]], self.released)[parts["file"]] in self.released


def reread(found: Mapping[str, Parts], known: KnownNames) -> dict[str, Parts]:
    """`team_1_4711_90001_x` is also user 1's file `90001_x`. Where nothing decides, it gains a `problem`."""
    others = {path: other for path, parts in found.items() if (other := _other_reading(parts))}
    certain = {_sender(parts) for path, parts in found.items() if path not in others}
    numbers_after = defaultdict(set)
    for path in others:
        numbers_after[found[path]["name"]].add(found[path]["key"])
    # All of one sender's files are read the same way. Each votes 1 for the other reading, or -1 for the first.
    votes: dict[tuple[str, str], int] = defaultdict(int)
    for path, other in others.items():
        first = found[path]
        # Each pair says whether a sign favours the first reading, and the other. The strongest comes first.
        signs = [
            (known.has_sender(first), known.has_sender(other)),
            (_sender(first) in certain, False),
            (known.has_user_id(first), known.has_user_id(other)),
            (not _GROUP_NUMBER.fullmatch(first["key"]), False),
            (known.has_file(first), known.has_file(other)),
            (False, len(numbers_after[first["name"]]) > 1),
        ]
        for favours_first, favours_other in signs:
            if favours_first != favours_other:
                votes[_sender(first)] += 1 if favours_other else -1
                break
    chosen = dict(found)
    for path, other in others.items():
        first = found[path]
        if votes[_sender(first)] > 0:
            chosen[path] = other
        elif votes[_sender(first)] == 0:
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


def _other_reading(parts: Parts) -> Parts | None:
    """LATE stands just before the user's id, so it leaves no doubt."""
    if parts["late"] or not (match := _NUMBERED_FILE.fullmatch(parts["file"])):
        return None
    name = f"{parts['name']}_{parts['key']}"
    return parts | {"name": name, "key": parts["upload"], "upload": match[1], "file": match[2]}


def _sender(parts: Parts) -> tuple[str, str]:
    return parts["name"], parts["key"]
