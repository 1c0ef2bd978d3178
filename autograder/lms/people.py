"""Keeping each person under one id, as rosters arrive and change. Where in doubt, two ids stay two people."""

import contextlib
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from autograder.common.errors import UserError
from autograder.course.course import Course
from autograder.course.origins import load_former_ids, load_origins
from autograder.gradebook.moves import Move, finish_moves, holdings, move
from autograder.lms.matching import Directory, NoMatch, is_stand_in, spellings
from autograder.lms.roster import Person, load_people, save_people
from autograder.reports.console import harmless


@dataclass
class IdChanges:
    # A roster's people, by the ids that they have afterwards.
    listed: set[str] = field(default_factory=set)
    made: list[Move] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def make(self, course: Course, moves: Sequence[Move]) -> None:
        refused = move(course, moves)
        self.made += sorted(set(moves) - set(refused))
        self.listed |= {each.new for each in self.made}
        self.problems += [
            f"Not moved from {each}: both have work for one assignment. "
            "Remove one's folders, and its submission from the gradebook."
            for each in refused
        ]

    def lines(self) -> list[str]:
        moved = [f"Work and marks moved from {', '.join(map(str, self.made))}."] if self.made else []
        return [harmless(line) for line in (*moved, *self.notes, *self.problems)]


@contextlib.contextmanager
def one_id_each(course: Course) -> Iterator[None]:
    """The course's lock, with an interrupted move finished, and ids that differ in case or zeros made one."""
    course.select()
    with course.locked(finishing_moves=True):
        finish_moves(course)
        changes = IdChanges()
        changes.make(course, _respellings(course, set()))
        for line in changes.lines():
            print(line, file=sys.stderr)
        yield


def add_roster(course: Course, people: Sequence[Person]) -> IdChanges:
    """Saves the people, and brings them what is theirs under other ids. Needs the course's lock."""
    known, former = load_people(course), load_former_ids(course).get("", {})
    # Someone whose login is spelt in another case keeps that spelling.
    gone = former.keys() - known.keys()
    logins = {old: former[old] for old in gone if old.casefold() == former[old].casefold()}
    people = [replace(person, id=logins.get(person.id, person.id)) for person in people]
    listed = {person.id for person in people}
    _require_leading_zeros(course, known, people)
    changes = IdChanges(set(listed))
    save_people(course, people)
    changes.make(course, _renamed(load_people(course), listed))
    changes.make(course, _respellings(course, listed))
    changes.make(course, _imported_before(course, changes))
    return changes


def _require_leading_zeros(course: Course, known: dict[str, Person], people: Sequence[Person]) -> None:
    """A spreadsheet drops them, and the list would then give each student a second id."""
    submitted = {student for name in course.all_assignments() for student in course.students(name)}
    absent = (submitted | known.keys()) - {person.id for person in people}
    padded = {_alike(student): known.get(student) or Person(student) for student in sorted(absent)}
    for person in people:
        other = padded.get(_alike(person.id))
        if other is None or person.id in submitted or _differ(person, other):
            continue
        if other.id.endswith(f"0{person.id}"):
            raise UserError(
                f"the list has the id {person.id}, where the course has {other.id}. A spreadsheet drops "
                "leading zeros: restore them, and format that column as text."
            )


def _alike(student: str) -> str:
    return student.lstrip("0") if student.isdigit() else student.casefold()


def _renamed(known: dict[str, Person], listed: set[str]) -> list[Move]:
    """Those who have left the list, where one who is on it has their email or their LMS id."""
    by_detail = defaultdict(set)
    for person in known.values():
        for detail in _details(person):
            by_detail[detail].add(person.id)
    moves = []
    for old in (person for person in known.values() if person.id not in listed):
        others = {student for detail in _details(old) for student in by_detail[detail]} - {old.id}
        if len(others) != 1 or not others <= listed:
            continue
        new = known[others.pop()]
        if new.id.casefold() != old.id.casefold() and not _differ(old, new):
            moves.append(Move(old.id, new.id))
    claims = Counter(each.new for each in moves)
    return [each for each in moves if claims[each.new] == 1]


def _respellings(course: Course, listed: set[str]) -> list[Move]:
    """The spelling that stays is the login under which work was collected, since more will come under it."""
    people, submitted = load_people(course), defaultdict(set)
    for name in course.all_assignments():
        for student in course.students(name):
            submitted[student].add(name)
    alike = defaultdict(list)
    for student in sorted({*people, *submitted} - set(course.excluded)):
        alike[_alike(student)].append(people.get(student) or Person(student))
    if not (pairs := [pair for pair in alike.values() if len(pair) == 2]):
        return []
    origins, held = {name: load_origins(course, name) for name in course.all_assignments()}, holdings(course)
    moves = []
    for pair in pairs:
        ids = {person.id for person in pair}
        logins = {student for student in ids if any(student not in origins[n] for n in submitted[student])}
        both_handed_in = set.intersection(*(held.get(student, set()) for student in ids))
        # Canvas's anonymous ids do depend on case.
        if len(logins) > 1 or both_handed_in or _differ(*pair) or pair[0].id.startswith("anon_"):
            continue
        kept = logins or ids & listed or {person.id for person in pair if not person.is_bare}
        if len(kept) != 1:
            continue
        old, new = sorted(pair, key=lambda person: person.id in kept)
        # Zeros are only ever put back, and not on a bare number with work, which may be an LMS's own.
        may_be_another = len(new.id) < len(old.id) or old.id in listed or (old.is_bare and old.id in held)
        if not (old.id.isdigit() and may_be_another):
            moves.append(Move(old.id, new.id))
    return moves


def _imported_before(course: Course, changes: IdChanges) -> list[Move]:
    """Work that was imported under the LMS's own ids."""
    directory = Directory(person for person in load_people(course).values() if not person.is_bare)
    if not directory.is_roster:
        return []
    moves = []
    for name in course.all_assignments():
        owners = _owners(course, name, directory)
        claims = Counter(owners.values())
        certain = {old: new for old, new in owners.items() if new and claims[new] == 1}
        moves += [Move(old, new, name) for old, new in certain.items() if old != new]
        if unmatched := sorted(owners.keys() - certain):
            # Left as it is, the work would count for the student whose id that number happens to be.
            where = changes.problems if directory.people.keys() & unmatched else changes.notes
            where.append(
                f"{name}: not matched to the roster: {', '.join(unmatched)}. "
                "Import the download again, and their marks will follow."
            )
    return moves


def _owners(course: Course, assignment: str, directory: Directory) -> dict[str, str | None]:
    owners: dict[str, str | None] = {}
    submitted = set(course.students(assignment))
    for student, origin in load_origins(course, assignment).items():
        is_made_up = is_stand_in(student, origin.key, origin.clues)
        if student in submitted and is_made_up and not origin.clues.anonymous:
            owners[student] = None
            with contextlib.suppress(NoMatch):
                owners[student] = directory.match(origin.lms, origin.key, origin.clues)
    return owners


def _details(person: Person) -> set[tuple[str, str]]:
    details = {"email": person.email.casefold(), "lms": person.lms_user_id}
    return {(kind, text) for kind, text in details.items() if text}


def _differ(one: Person, other: Person) -> bool:
    """A name or an email can change, so either is outweighed by two details that agree."""
    if one.lms_user_id and other.lms_user_id and one.lms_user_id != other.lms_user_id:
        return True
    same_name = bool(spellings(one) & spellings(other))
    agreements = len(_details(one) & _details(other)) + same_name
    other_name = bool(one.name and other.name) and not same_name
    other_email = bool(one.email and other.email) and one.email.casefold() != other.email.casefold()
    return (other_name or other_email) and agreements < 2
