"""Groups from the class list: each member's folder in `submitted/` is given the work that counts for them.

No one's own work is lost. While a partner's takes its place it is kept aside, and it still has a say.
"""

import secrets
import shutil
import sys
import tempfile
from collections.abc import Collection, Iterable, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.course.groups import Group, load_groups, load_listed, save_listed
from autograder.gradebook.duedates import Dates, read_dates
from autograder.gradebook.lateness import two_times
from autograder.gradebook.undecided import save_undecided
from autograder.lms.choosing import Offer, choose, hangs_on_a_clock, hangs_on_a_flag
from autograder.lms.memberfolders import MemberFolders
from autograder.reports.console import harmless


@dataclass
class SharingReport:
    notes: list[str] = field(default_factory=list)
    # By student, why it is not known whose work counts for them.
    undecided: dict[str, str] = field(default_factory=dict)


def set_groups(course: Course, assignment: str, groups: Mapping[str, str]) -> None:
    """`groups` has each listed student's, or "". Needs the course's lock."""
    listed = load_listed(course, assignment)
    # Someone who has left the course may be the one who handed in their group's work.
    continued = {name for student, name in listed.groups.items() if groups.get(student) == name}
    unlisted = {s: name for s, name in listed.groups.items() if s not in groups and name in continued}
    listed.groups = unlisted | {student: name for student, name in groups.items() if name}
    listed.salt = listed.salt or secrets.token_hex(32)
    save_listed(course, assignment, listed)


def share_and_report(course: Course, names: Iterable[str]) -> bool:
    """Returns whether a group needs attention. Needs the course's lock."""
    attention = False
    for name in _with_listed_groups(course, names):
        try:
            assignment = Assignment(course, name)
        except UserError as error:
            # It cannot be graded either, and need not hold up the others.
            print(harmless(f"{name}: groups' work was not shared out. {error}"))
            attention = True
            continue
        report = _share_work(assignment)
        for line in (*report.notes, *dict.fromkeys(report.undecided.values())):
            print(harmless(f"{name}: {line}"))
        attention |= bool(report.undecided)
    return attention


def share_before_reading(course: Course, names: Iterable[str]) -> None:
    """`watch`, `collect` or a new deadline may have changed whose work counts since `grade` ran.

    A member who gets other work then waits for `grade`, and their old score is not passed off as final.
    Needs the course's lock.
    """
    # An export may be going to standard output.
    with redirect_stdout(sys.stderr):
        share_and_report(course, names)


def share_for_a_shard(course: Course, names: Iterable[str]) -> None:
    """A shard holds no lock, and takes it only where there are groups. `merge` reports their problems."""
    if in_groups := _with_listed_groups(course, names):
        with course.locked():
            share_and_report(course, in_groups)


def _share_work(assignment: Assignment) -> SharingReport:
    """Changes nothing if it is repeated. Needs the course's lock."""
    # Someone who is excluded may be the one who handed in their group's work.
    groups = [
        group for group in load_groups(assignment.course, assignment.id, with_excluded=True) if not group.lms
    ]
    folders, report = MemberFolders(assignment), SharingReport()
    members = {student for group in groups for student in group.members}
    for student in sorted(folders.listed.copies.keys() - members):
        _withdraw(folders, student, report)
    dates = read_dates(assignment)
    for group in groups:
        _share(folders, group, dates, report)
    folders.save()
    save_undecided(assignment, report.undecided)
    return report


def take_back_copies(assignment: Assignment, students: Collection[str]) -> None:
    """Leaves these students' folders with their own work or none, as an import expects to find them."""
    folders = MemberFolders(assignment)
    for student in folders.listed.copies.keys() & students:
        folders.take_back(student)
    folders.save()


def _with_listed_groups(course: Course, names: Iterable[str]) -> list[str]:
    """`set_groups` makes the salt, which stays when the last group is gone and its copies are not."""
    return [name for name in names if load_listed(course, name).salt]


def _share(folders: MemberFolders, group: Group, dates: Dates, report: SharingReport) -> None:
    offers = [offer for student in group.members if (offer := folders.offer(student))]
    deadlines = {dates.deadline_of(student) for student in group.members}
    for late in [each for each in offers if each.rival_time or any(map(each.is_late, deadlines))]:
        offers += folders.earlier_offers(late.student)
    doubt = next(filter(None, (folders.intake(student).doubt() for student in group.members)), "")
    members = [student for student in group.members if student not in folders.course.excluded]
    chosen = {student: choose(student, offers, dates.deadline_of(student)) for student in members}
    for student in members:
        if reason := doubt or _why_undecided(folders.assignment, student, offers, dates):
            report.undecided[student] = f"{group.name}: {reason}"
    # Work that is kept aside comes back first, since a partner may be given it.
    for student, offer in chosen.items():
        if student in folders.listed.copies and offer and offer.student == student:
            folders.take_back(student)
        elif student in folders.listed.copies and not offer:
            _withdraw(folders, student, report)
    with tempfile.TemporaryDirectory(dir=folders.course.imports) as scratch:
        # All copies are made before any is placed, since one's folder may be the source of another's.
        drafts = {
            student: folders.draft(student, offer, Path(scratch, student))
            for student, offer in chosen.items()
            if offer and offer.student != student and not folders.has_copy_of(student, offer)
        }
        for student, (draft, copy) in drafts.items():
            folders.place(student, draft, copy)
            note = f"{group.name}: {student} gets the work of {copy.source}."
            if copy.own_work:
                note += f" Their own is kept in {folders.course.imports / copy.own_work}."
            report.notes.append(note)


def _why_undecided(assignment: Assignment, student: str, offers: list[Offer], dates: Dates) -> str:
    """Empty if it is known whose work counts."""
    deadline = dates.deadline_of(student)
    if offers and not choose(student, offers, deadline):
        senders = " and ".join(offer.student for offer in offers if not offer.kept)
        return (
            f"{senders} handed in different work, and nothing says which came last. "
            "Each keeps their own, with no final score, until you give the times or remove one's folder."
        )
    if dates.extensions.get(student) and hangs_on_a_flag(student, offers, deadline):
        return (
            f"a partner's work is marked late with no time, and may be within {student}'s extension. "
            f"{student} has no final score until you import it again with --times."
        )
    if (offer := hangs_on_a_clock(student, offers, deadline)) and offer.rival_time:
        doubt = two_times(assignment.id, offer.student, offer.rival_time)
        return f"it is not known whose work counts for {student}. {doubt}"
    return ""


def _withdraw(folders: MemberFolders, student: str, report: SharingReport) -> None:
    source = folders.listed.copies[student].source
    if folders.take_back(student, is_withdrawn=True):
        # Both folders show the partner's work.
        for step in ("autograded", "feedback"):
            folder = folders.course.path(step, folders.assignment.id, student)
            if folder.exists():
                shutil.rmtree(folder)
        report.notes.append(f"{student} no longer has the work of {source}.")
