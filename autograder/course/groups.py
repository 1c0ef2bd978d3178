"""Who works with whom: by an LMS's download, or by a class list. Kept beside the origins of imported work."""

import shutil
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec

from autograder.course.course import Course
from autograder.course.folders import Folders
from autograder.course.origins import ImportOrigin, load_origins, read_record, write_record


@dataclass(frozen=True)
class Group:
    """`lms` is empty for a group of the class list. Canvas does not always give a name."""

    name: str
    members: tuple[str, ...]
    lms: str = ""

    def __str__(self) -> str:
        members = ", ".join(self.members)
        return f"{self.name} ({members})" if self.name else members


class _GroupKey(NamedTuple):
    """What the members of one group have in common."""

    name: str = ""
    lms: str = ""
    upload: str = ""


class Copy(msgspec.Struct, omit_defaults=True):
    """A partner's work, as it was put in a member's folder."""

    source: str
    digest: str
    timestamp: str
    # Where the member's own work is meanwhile, below the folder of imports.
    own_work: str = ""
    # For work that the partner has since replaced: where that is kept, and where it came from.
    kept: str = ""
    origin: ImportOrigin | None = None


class CopyChange(msgspec.Struct):
    """A member gets a copy, or with None, gives it up."""

    student: str
    copy: Copy | None
    is_withdrawn: bool = False


class Listed(msgspec.Struct):
    """One assignment's groups from the class list. `groups` and `copies` are by student."""

    groups: dict[str, str] = {}
    copies: dict[str, Copy] = {}
    # The copies' secrets are made from it, so they are the same on every machine, and no partner can guess them.
    salt: str = ""
    # Those who have lost a copy. The gradebook still has its scores.
    withdrawn: list[str] = []

    def apply(self, change: CopyChange) -> None:
        if change.copy:
            self.copies[change.student] = change.copy
        else:
            self.copies.pop(change.student, None)
        if change.is_withdrawn and change.student not in self.withdrawn:
            self.withdrawn.append(change.student)


def load_listed(course: Folders, assignment: str) -> Listed:
    cure = "Restore it, or delete it and the members' copies, and run `autograder roster --groups` again."
    listed = read_record(_path(course, assignment), Listed, cure) or Listed()
    for path in sorted(_changes_folder(course, assignment).glob("*.json")):
        if change := read_record(path, CopyChange, cure):
            listed.apply(change)
    return listed


def left_without_work(course: Course, assignment: str) -> set[str]:
    """Those who had a partner's work, and now have none."""
    withdrawn = load_listed(course, assignment).withdrawn
    return {student for student in withdrawn if not course.path("submitted", assignment, student).exists()}


def save_listed(course: Course, assignment: str, listed: Listed) -> None:
    changes = _changes_folder(course, assignment)
    if changes.exists() or listed != load_listed(course, assignment):
        write_record(_path(course, assignment), listed)
    if changes.exists():
        shutil.rmtree(changes)


def save_change(course: Folders, assignment: str, change: CopyChange) -> None:
    """In a small file that counts until the next `save_listed`, which is too slow to call for each student."""
    write_record(_changes_folder(course, assignment) / f"{change.student}.json", change)


def rename_members(course: Course, assignment: str, new_ids: Mapping[str, str]) -> None:
    listed = load_listed(course, assignment)
    listed.groups = {new_ids.get(student, student): name for student, name in listed.groups.items()}
    listed.copies = {new_ids.get(student, student): copy for student, copy in listed.copies.items()}
    listed.withdrawn = [new_ids.get(student, student) for student in listed.withdrawn]
    for copy in listed.copies.values():
        copy.source = new_ids.get(copy.source, copy.source)
    save_listed(course, assignment, listed)


def load_groups(course: Course, assignment: str, with_excluded: bool = False) -> list[Group]:
    """Those of two or more. Where the LMS has a student in a group, that one counts."""
    listed = load_listed(course, assignment).groups
    keys = {student: _GroupKey(name) for student, name in listed.items()}
    senders = defaultdict(list)
    for student, origin in load_origins(course, assignment).items():
        if origin.group:
            keys[student] = _GroupKey(origin.group, origin.lms)
        elif origin.lms == "Canvas":
            senders[f"{origin.order} {origin.digest}"].append(student)
    # If members are graded individually, Canvas gives the group's one upload under each of their names.
    for upload, students in senders.items():
        if len(students) > 1:
            keys |= dict.fromkeys(students, _GroupKey(lms="Canvas", upload=upload))
    members = defaultdict(list)
    for student in sorted(keys if with_excluded else keys.keys() - set(course.excluded)):
        members[keys[student]].append(student)
    return [Group(key.name, tuple(found), key.lms) for key, found in members.items() if len(found) > 1]


def group_of_each(course: Course, assignment: str) -> dict[str, Group]:
    """By student, for those who are in one."""
    return {student: group for group in load_groups(course, assignment) for student in group.members}


def origins_of_work(course: Folders, assignment: str) -> dict[str, ImportOrigin]:
    """By student, where the work in their folder came from. For a copy, that is where their partner's did."""
    origins = load_origins(course, assignment)
    found: dict[str, ImportOrigin | None] = dict(origins)
    for student, copy in load_listed(course, assignment).copies.items():
        found[student] = copy.origin if copy.kept else origins.get(copy.source)
    return {student: origin for student, origin in found.items() if origin}


def _changes_folder(course: Folders, assignment: str) -> Path:
    return course.imports / "groups" / f"{assignment}.changes"


def _path(course: Folders, assignment: str) -> Path:
    return course.imports / "groups" / f"{assignment}.json"
