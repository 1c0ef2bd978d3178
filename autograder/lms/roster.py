"""The class list: read from a spreadsheet, and kept in nbgrader's gradebook."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import sqlalchemy as sql
from nbgrader import api

from autograder.common.errors import UserError
from autograder.course.course import Course
from autograder.course.inert import writable_name
from autograder.gradebook.database import open_gradebook
from autograder.lms.groupcells import doubt_about, means_alone, spelling_key
from autograder.lms.tables import Table, plain, read_table

# The best first: nbgrader's exchange knows a student by login name.
_LOGINS = ("SIS Login ID", "Login ID", "Username", "Login", "NetID")
_NUMBERS = ("Student ID", "User ID", "SIS User ID", "ID number", "Student number", "OrgDefinedId", "SID")
EMAILS = ("Email", "Email address", "Mail")
ID_COLUMNS = (*_LOGINS, "ID", *_NUMBERS, *EMAILS, "Student")

_FIRST_NAMES = ("First name", "First names", "Given name", "Given names", "First", "Forename")
_LAST_NAMES = ("Last name", "Surname", "Family name", "Last")
_FULL_NAMES = ("Full name", "Name", "Student name", "Student", "Last name, First name", "Last, First")
_GROUPS = ("Group name", "Group", "Groups", "Team name", "Team", "Pair")

# Canvas's gradebook, of which people delete columns. Only Canvas speaks of SIS ids beside an ID.
_CANVAS = ({"student", "id", "section"}, {"id", "sisloginid"}, {"id", "sisuserid"})
_CANVAS_DUMMY = ("studenttest", "teststudent")
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+|\d+[.,]0+|\d{1,3}([, \xa0\u202f]\d{3})+", re.IGNORECASE)
# What no login or student number has: an ASCII sign other than these, or dots between thousands.
_UNUSUAL = re.compile(r"(?![\w.@+'-])[ -~]|^\d{1,3}([.'\u2019]\d{3})+$")
# What the gradebook keeps of a person.
_STORED = ("id", "first_name", "last_name", "email", "lms_user_id")


@dataclass(frozen=True)
class Person:
    id: str
    first_name: str = ""
    last_name: str = ""
    email: str = ""
    lms_user_id: str = ""
    # A list had all of the name in one cell, and `last_name` holds that.
    is_unsplit: bool = field(default=False, compare=False, kw_only=True)

    @property
    def is_bare(self) -> bool:
        return self == Person(self.id)

    @property
    def name(self) -> str:
        return ", ".join(filter(None, (self.last_name, self.first_name)))


def is_usable_id(text: str) -> bool:
    """An id names a folder."""
    if writable_name(text) != text:
        return False
    return text.isprintable() and len(text.encode()) <= 128 and bool(re.fullmatch(r"[^./\\][^/\\]*", text))


def read_roster(path: Path, id_column: str | None = None) -> tuple[list[Person], str]:
    """The people, and the heading of the column that gave their ids."""
    _, people, heading = _read_people(path, id_column)
    return list(dict.fromkeys(people.values())), heading


def has_groups(path: Path, id_column: str | None) -> bool:
    table, _, _ = _read_people(path, id_column)
    return any(plain(name) in table.plain_header for name in _GROUPS)


def read_one_group_each(path: Path, id_column: str | None) -> dict[str, str]:
    """By student. Those who work alone have ""."""
    found = dict.fromkeys((person.id for person in read_roster(path, id_column)[0]), "")
    groups = {name: people for name, people in read_groups(path, id_column).items() if not means_alone(name)}
    for name, people in groups.items():
        for person in people:
            if found[person.id]:
                raise UserError(
                    f"{path}: {person.id} is in several groups. Leave only the one that hands in."
                )
            found[person.id] = name
    if doubt := doubt_about({name: len(people) for name, people in groups.items()}):
        raise UserError(f"{path}: {doubt} Write a group's name there, or nothing for those who work alone.")
    return found


def read_groups(path: Path, id_column: str | None = None) -> dict[str, list[Person]]:
    """A class list that also has each student's group."""
    table, people, _ = _read_people(path, id_column)
    column = _group_column(table)
    # Moodle's list of participants has all of a student's groups in one cell.
    has_several = plain(table.header[column]) == "groups"
    groups: dict[str, dict[str, Person]] = {}
    spellings: dict[str, str] = {}
    for line, person in people.items():
        cell = _tidy(table.rows[line][column])
        for name in [cell, *cell.split(", ")] if has_several else [cell]:
            if name:
                name = spellings.setdefault(spelling_key(name), name)
                groups.setdefault(name, {})[person.id] = person
    return {name: list(members.values()) for name, members in groups.items()}


def _group_column(table: Table) -> int:
    """Of several, any will do if they divide the class alike."""
    columns = [index for index in map(table.column, _GROUPS) if index is not None]
    if not columns:
        raise UserError(f"{table.path}: no column 'Group'. There are: {', '.join(table.header)}.")
    filled = {index: cells for index in columns if any(cells := [row[index] for row in table.rows.values()])}
    combinations = set(zip(*filled.values(), strict=True))
    if any(len(set(cells)) < len(combinations) for cells in filled.values()):
        names = " and ".join(f"'{table.header[index]}'" for index in filled)
        raise UserError(f"{table.path}: {names} give different groups. Keep only the column that hands in.")
    return next(iter(filled), columns[0])


def _read_people(path: Path, id_column: str | None) -> tuple[Table, dict[int, Person], str]:
    """The people are by line."""
    wanted = {plain(name) for name in ([id_column] if id_column else ID_COLUMNS)}
    expected = f"'{id_column}'" if id_column else "an id, username or email. Name the column with --id-column"
    table = read_table(path, lambda cells: any(plain(cell) in wanted for cell in cells), expected)
    is_canvas = any(layout <= set(table.plain_header) for layout in _CANVAS)
    if is_canvas:
        _drop_canvas_extras(table)
    key = table.required(id_column) if id_column else _id_column(table, is_canvas)
    from_email = not id_column and key == table.column(*EMAILS)
    first_name, last_name, full_name = (
        table.column(*each) for each in (_FIRST_NAMES, _LAST_NAMES, _FULL_NAMES)
    )
    columns = (
        first_name,
        last_name,
        None if full_name == key else full_name,
        table.column(*EMAILS),
        table.column("lms_user_id", "Canvas user ID", *(["ID"] if is_canvas else [])),
    )
    people: dict[int, Person] = {}
    by_id: dict[str, Person] = {}
    owners: dict[str, str] = {}
    for line, row in table.rows.items():
        first, last, full, email, lms_id = ("" if i is None else _tidy(row[i]) for i in columns)
        is_unsplit = not (first or last) and " " in full and "," not in full
        if not first and not last:
            last, _, first = (part.strip() for part in full.partition(","))
        # Beside one part of the name, "Name" is the other part, or the whole.
        elif last_name is None:
            last = _rest_of_name(full, first) or full
        elif first_name is None:
            first = _rest_of_name(full, last) or full
        student = _unwrap(row[key]).partition("@")[0] if from_email else _unwrap(row[key])
        email, lms_id = _unwrap(email), _unwrap(lms_id)
        person = Person(student, first, last, email, lms_id, is_unsplit=is_unsplit)
        if fault := _fault(person, table.header[key]):
            raise UserError(f"{path}:{line}: {fault}")
        if by_id.setdefault(student.casefold(), person) != person:
            raise UserError(f"{path}:{line}: the id '{student}' is given to two different people.")
        if lms_id and owners.setdefault(lms_id, student) != student:
            raise UserError(f"{path}:{line}: {student} and {owners[lms_id]} have the same LMS id, {lms_id}.")
        people[line] = person
    if not people:
        raise UserError(f"{path}: no students below the header.")
    _require_like_ids(table, people, key)
    return table, people, table.header[key]


def load_people(course: Course) -> dict[str, Person]:
    columns = [api.Student.__table__.c[name] for name in _STORED]
    with open_gradebook(course) as session:
        return {row.id: Person(*(v or "" for v in row)) for row in session.execute(sql.select(*columns))}


def save_people(course: Course, people: Sequence[Person]) -> None:
    """Nobody is removed, and an empty cell erases nothing."""
    with open_gradebook(course) as session:
        known = {row.id: row for row in session.scalars(sql.select(api.Student))}
        for person in people:
            if (row := known.get(person.id)) is None:
                session.add(row := api.Student(id=person.id))
            if row.first_name and not person.first_name:
                first, last = row.first_name, row.last_name or ""
                if rest := _rest_of_name(person.last_name, first):
                    person = replace(person, last_name=rest)
                elif plain(person.last_name) in (plain(first + last), plain(last + first)):
                    person = replace(person, last_name=last)
                elif person.is_unsplit and plain(person.last_name) != plain(last):
                    row.first_name = None
            for column in _STORED:
                setattr(row, column, getattr(person, column) or getattr(row, column))


def _rest_of_name(whole: str, part: str) -> str:
    """What is left without the words of `part`. Empty unless it begins or ends with them."""
    words = whole.split()
    for cut in range(1, len(words)):
        start, end = " ".join(words[:cut]), " ".join(words[cut:])
        if plain(part) in (plain(start), plain(end)):
            return (end if plain(start) == plain(part) else start).strip(", ")
    return ""


def _drop_canvas_extras(table: Table) -> None:
    """Above the students come "Points Possible" and the posting policy, and below them a dummy."""
    headings = set(map(plain, (*_LOGINS, "ID", *_NUMBERS, "Section")))
    of_students = [index for index, heading in enumerate(table.plain_header) if heading in headings]
    names = [index for index in map(table.column, ("Student", "LastName", "FirstName")) if index is not None]
    table.rows = {
        line: row
        for line, row in table.rows.items()
        if any(row[index] for index in of_students)
        and plain("".join(row[index] for index in names)) not in _CANVAS_DUMMY
    }


def _id_column(table: Table, is_canvas: bool) -> int:
    # In nbgrader's own layout `id` is the login; in Canvas's it is an internal number.
    for name in ID_COLUMNS if is_canvas else ("ID", *ID_COLUMNS):
        index = table.column(name)
        if index is not None and any(row[index].strip("#") for row in table.rows.values()):
            return index
    raise UserError(f"{table.path}: no students with an id below the header.")


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).replace("\u200b", "").replace("\ufeff", "").split())


def _unwrap(cell: str) -> str:
    """Without Brightspace's #, what keeps a number as text in a spreadsheet, or what surrounds an email."""
    wrapped = re.fullmatch(r"""#(.*)|="(.*)"|'(.*?)'?|mailto:(.*)|[^@]*<(.*@.*)>""", text := _tidy(cell))
    return "".join(wrapped.groups("")) if wrapped else text


def _require_like_ids(table: Table, people: dict[int, Person], key: int) -> None:
    """A total, a heading or a spreadsheet's error shows by being unlike the rest of its column."""
    are_logins = 2 * sum(bool(_UNUSUAL.search(person.id)) for person in people.values()) <= len(people)
    named = [person.id for person in people.values() if person.name[:1].isalpha() or "@" in person.email]
    usual = set().union(*map(_kinds_of_character, named))
    for line, person in people.items():
        beside = (cell for index, cell in enumerate(table.rows[line]) if index != key)
        if any(cell[:1].isalpha() or "@" in cell for cell in beside):
            is_unlike = are_logins and bool(_UNUSUAL.search(person.id.replace(" ", "")))
        elif 2 * len(named) >= len(people) and not _kinds_of_character(person.id) <= usual:
            # Such as guest1 and li.wei are logins in any list.
            is_unlike = not re.fullmatch(r"[^\W\d]+(\d|[.'-]\w)[\w.'-]*", person.id)
        else:
            is_unlike = plain(person.id) == "total" or (are_logins and bool(_UNUSUAL.search(person.id)))
        if is_unlike:
            raise UserError(
                f"{table.path}:{line}: '{table.rows[line][key]}' is unlike the other ids. "
                "Delete the row if it is not a student. Otherwise correct the id, and give their name."
            )


def _kinds_of_character(text: str) -> set[str]:
    """Such as capitals, digits and spaces."""
    return {unicodedata.category(character) for character in text if character not in "._-"}


def _fault(person: Person, heading: str) -> str:
    if not person.id:
        return f"nothing under '{heading}'. Fill it in, delete the row, or choose another --id-column."
    if not plain(person.id):
        return f"'{person.id}' is not a student. Delete the row."
    if not is_usable_id(person.id):
        return f"{person.id!r} cannot be an id, which must be able to name a folder."
    for value in (person.id, person.lms_user_id):
        if _ROUNDED.fullmatch(value):
            return f"a spreadsheet has rewritten the id '{value}' as a number. Format that column as text."
    return ""
