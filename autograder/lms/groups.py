"""Giving a group's work to each of its members. The number in its name is never taken for a person's."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from autograder.course.groups import Listed
from autograder.course.origins import Clues, ImportOrigin
from autograder.lms.downloads import Download, HandIn
from autograder.lms.roster import Person
from autograder.lms.tables import plain

T = TypeVar("T")


@dataclass(frozen=True)
class Member:
    """`key` is the LMS's id for them, where the list has it."""

    key: str
    clues: Clues


Groups = dict[str, list[Member]]


def from_class_list(groups: Mapping[str, list[Person]], lms: str) -> Groups:
    def member(person: Person) -> Member:
        name = f"{person.first_name} {person.last_name}".strip()
        clues = Clues(name, (person.email,) if person.email else (), (person.id,))
        return Member("" if lms == "Moodle" else person.lms_user_id, clues)

    return {name: [member(person) for person in people] for name, people in groups.items()}


def listed_groups(listed: Listed, people: Mapping[str, Person]) -> dict[str, list[Person]]:
    """Those that `roster --groups` gave, in the form of a class list's."""
    groups: dict[str, list[Person]] = {}
    for student, name in listed.groups.items():
        groups.setdefault(name, []).append(people.get(student) or Person(student))
    return groups


def from_last_import(origins: Mapping[str, ImportOrigin], lms: str) -> Groups:
    groups: Groups = {}
    for origin in (origin for origin in origins.values() if origin.group and origin.lms == lms):
        groups.setdefault(origin.group, []).append(Member(origin.key, origin.clues))
    return groups


def named(groups: Mapping[str, T], name: str) -> list[str]:
    """The groups that a download may mean by this name, which has lost the signs that no file's can hold."""
    for spell in (_without_signs, plain):
        if found := [group for group in groups if spell(name) and spell(group) == spell(name)]:
            return found
    return []


def share_out(download: Download, groups: Groups) -> None:
    """Replaces each group's attempt by one for each member."""
    shared = []
    for hand_in in download.hand_ins:
        if hand_in.problem or not (group := _group_of(hand_in, download.lms, groups)):
            shared.append(hand_in)
            continue
        for member in groups[group]:
            shared.append(
                replace(hand_in, key=member.key, clues=member.clues, group=group, group_key=hand_in.key)
            )
    download.hand_ins = shared


def _group_of(hand_in: HandIn, lms: str, groups: Groups) -> str:
    name = hand_in.clues.name or hand_in.key
    found = named(groups, name)
    if lms == "Canvas" and found:
        # Canvas gives one member's id, and drops even the spaces from the name.
        alike = [group for group in groups if plain(group) == plain(name)]
        found = [group for group in alike if {hand_in.key, ""} & {member.key for member in groups[group]}]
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
