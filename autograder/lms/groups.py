"""Giving a group's work to each of its members. The number in its name is never taken for a person's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from autograder.course.groups import Listed
from autograder.course.origins import Clues, ImportOrigin
from autograder.lms.downloads import Download, HandIn
from autograder.lms.roster import Person
from autograder.lms.tables import plain


@dataclass(frozen=True)
class Member:
    """`key` is the LMS's id for them, where the list has it."""

    key: str
    clues: Clues


Groups = dict[str, list[Member]]


class GroupNames:
    """Finds groups by their names in a download, which have lost the signs that a file's name cannot hold."""

    def __init__(self, names: Iterable[str]) -> None:
        self._without_signs: dict[str, list[str]] = defaultdict(list)
        self._plain: dict[str, list[str]] = defaultdict(list)
        for name in names:
            self._without_signs[_without_signs(name)].append(name)
            self._plain[plain(name)].append(name)

    def closest_to(self, name: str) -> list[str]:
        for spelling, index in ((_without_signs(name), self._without_signs), (plain(name), self._plain)):
            if spelling and spelling in index:
                return index[spelling]
        return []

    def with_letters_of(self, name: str) -> list[str]:
        return self._plain.get(plain(name), [])


def from_class_list(groups: Mapping[str, list[Person]], lms: str) -> Groups:
    found: Groups = {}
    for group, people in groups.items():
        for person in people:
            name = f"{person.first_name} {person.last_name}".strip()
            clues = Clues(name, emails=(person.email,) if person.email else (), logins=(person.id,))
            # Moodle's number belongs to one assignment, so no class list has it.
            key = "" if lms == "Moodle" else person.lms_user_id
            found.setdefault(group, []).append(Member(key, clues))
    return found


def listed_groups(listed: Listed, people: Mapping[str, Person]) -> dict[str, list[Person]]:
    """Those that `roster --groups` gave, in the form of a class list's."""
    groups: dict[str, list[Person]] = {}
    for student, name in listed.groups.items():
        groups.setdefault(name, []).append(people.get(student) or Person(student))
    return groups


def from_last_import(origins: Mapping[str, ImportOrigin], lms: str) -> Groups:
    groups: Groups = {}
    for origin in origins.values():
        if origin.group and origin.lms == lms:
            groups.setdefault(origin.group, []).append(Member(origin.key, origin.clues))
    return groups


def share_out(download: Download, groups: Groups) -> None:
    """Replaces what each group handed in by the same for each member."""
    names, shared = GroupNames(groups), []
    for hand_in in download.hand_ins:
        group = "" if hand_in.problem else _group_of(hand_in, download.lms, groups, names)
        if not group:
            shared.append(hand_in)
            continue
        for member in groups[group]:
            shared.append(
                replace(hand_in, key=member.key, clues=member.clues, group=group, group_key=hand_in.key)
            )
    download.hand_ins = shared


def _group_of(hand_in: HandIn, lms: str, groups: Groups, names: GroupNames) -> str:
    """Empty for one student's work, and where it sets a `problem`."""
    name = hand_in.clues.name or hand_in.key
    found = names.closest_to(name)
    if lms == "Canvas" and found:
        # Canvas gives one member's id, and drops even the spaces from the name.
        found = [
            group
            for group in names.with_letters_of(name)
            if any(member.key in (hand_in.key, "") for member in groups[group])
        ]
        if not found:
            hand_in.problem = (
                f"user {hand_in.key} is not listed in that group. Give this assignment's --groups."
            )
    if len(found) > 1:
        hand_in.problem = f"could be any of the groups {', '.join(found)}."
    # In Moodle all hand in as groups, or nobody does. Only the default group has no number.
    elif not found and lms == "Moodle" and (groups or not hand_in.key):
        hand_in.problem = "a group whose members are not known. Give them with --worksheet or --groups."
    return "" if hand_in.problem or not found else found[0]


def _without_signs(name: str) -> str:
    return re.sub(r"""&?(amp|lt|gt);|[\s_&<>"`|':\\/]""", "", name)
