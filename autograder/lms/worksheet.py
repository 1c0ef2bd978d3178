"""Moodle's grading worksheet, whose headings are in the teacher's language."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from autograder.common.errors import UserError
from autograder.course.origins import Clues
from autograder.lms.tables import Table, plain, read_table

# These are in some of Moodle's languages. In others, the header must be the first row.
_IDENTIFIER = ("identifier", "id", "identifiant", "identificador", "identificativo")
_GROUP = ("Group", "Gruppe", "Groupe", "Grupo", "Gruppo", "Groep")
_NOT_NAMES = ("identifier", "status", "grade", "maximumgrade", "lastmodified", "feedbackcomments")
_DRAFT = re.compile(r"(Draft|Entwurf|Brouillon|Borrador|Kladwerk|下書き|草稿|مسودة) ?[(\uff08]")
_POINTS = re.compile(r"[1-9]\d*([.,]\d+)?([Ee]\+?\d\d?)?")
# Moodle allows up to 10,000 points, and writes up to five decimals but no sign between thousands.
_THOUSANDS = re.compile(r"([1-9]|10)[.,'\s]\d{3}([.,]\d+)?")
_GRADE = re.compile(r"[\d.,'\sEe+-]*")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")


@dataclass(frozen=True)
class Participant:
    """`title` is the word before the number, which names their folder while marking is anonymous."""

    key: str
    title: str
    clues: Clues
    is_draft: bool
    line: int
    row: list[str]

    def goes_by(self, name: str) -> bool:
        """Whether a folder of this name can be theirs. A site may shorten the name, or add to it."""
        if plain(name) == plain(self.title):
            return True
        words = {plain(word) for word in self.clues.name.split()} & {plain(word) for word in name.split()}
        return plain(name) == plain(self.clues.name) or any(len(word) > 1 for word in words)


def read_worksheet(path: Path) -> tuple[Table, list[Participant]]:
    expected = "the columns of Moodle's grading worksheet"
    try:
        table = read_table(
            path, lambda cells: len(cells) > 2 and any(plain(cell) in _IDENTIFIER for cell in cells), expected
        )
    except UserError:
        table = read_table(path, lambda cells: sum(map(bool, cells)) > 2, expected)
    key = table.column(*_IDENTIFIER) or 0
    if key and table.column("Identifier", "Full name") is None:
        raise UserError(
            f"{path}: where the headings are not in English, the columns must be in Moodle's order. "
            "Download the worksheet again."
        )
    status = table.column("Status")
    participants: dict[str, Participant] = {}
    for line, row in table.rows.items():
        if not (match := re.fullmatch(r"(\D+)(\d+)", row[key])):
            raise UserError(f"{path}:{line}: '{row[key]}' is not an identifier such as 'Participant 123'.")
        if match[2] in participants:
            raise UserError(f"{path}:{line}: '{row[key]}' is listed twice.")
        is_draft = any(map(_DRAFT.match, row if status is None else [row[status]]))
        participants[match[2]] = Participant(match[2], match[1], _clues(table, row), is_draft, line, row)
    if not participants:
        raise UserError(f"{path}: no participants below the header.")
    return table, list(participants.values())


def groups_of(
    table: Table, participants: list[Participant], folders: Mapping[str, str]
) -> dict[str, list[Participant]] | None:
    """Each group's members, or None if students hand in alone. `folders` has the download's names by number."""
    listed = {each.key: each for each in participants}
    others = [name for key, name in folders.items() if key not in listed or not listed[key].goes_by(name)]
    column = table.column(*_GROUP)
    if column is None:
        # In any language, it is the column that has the folders' names, where they are not people's.
        names = set(map(plain, others)) - {plain(each.clues.name) for each in participants} - {""}
        cells = ((index, each.row[index]) for index in range(2, len(table.header)) for each in participants)
        column = next((index for index, cell in cells if plain(cell) in names), None)
    if column is None:
        return None
    group_names = {plain(each.row[column]) for each in participants}
    if not others and not any(plain(name) in group_names for name in folders.values()):
        return None
    groups: dict[str, list[Participant]] = {}
    for each in participants:
        groups.setdefault(each.row[column], []).append(each)
    return groups


def grade_columns(table: Table, heading: str | None) -> tuple[int, int]:
    """The grade and the maximum. In any language, the maximum is the last column with one number throughout."""
    grade = table.required(heading) if heading else table.column("Grade")
    maximum = table.column("Maximum grade")
    if maximum is None and grade is not None:
        maximum = grade + 1
    candidates = reversed(range(3, len(table.header))) if maximum is None else [maximum]
    for index in candidates:
        values = {cell for row in table.rows.values() for cell in row[index : index + 1]}
        value = values.pop() if len(values) == 1 else ""
        is_english_decimal = "maximumgrade" in table.plain_header and "," not in value and "." in value
        if _THOUSANDS.fullmatch(value) and not is_english_decimal:
            raise UserError(
                f"{table.path}: the maximum grade '{value}' may have a sign between its thousands. "
                "Write it in digits alone, such as 1000 or 1."
            )
        if _POINTS.fullmatch(value):
            return _grade_before(table, index) if grade is None else grade, index
    raise UserError(
        f"{table.path}: found no maximum grade that is the same number in every row. "
        "Download the worksheet again, from an assignment that is graded in points."
    )


def _grade_before(table: Table, maximum: int) -> int:
    """That is where Moodle puts it, but a column of words shows that it has been moved."""
    if not all(_GRADE.fullmatch(row[maximum - 1]) for row in table.rows.values()):
        raise UserError(
            f"{table.path}: '{table.header[maximum - 1]}' holds no grades. Name theirs with --column."
        )
    return maximum - 1


def _clues(table: Table, row: list[str]) -> Clues:
    """A username may look like an email, and so may a comment. Only English headings tell them apart."""
    name, email, status = table.column("Full name"), table.column("Email address"), table.column("Status")
    logins = [row[index] for index in map(table.column, ("Username", "ID number")) if index is not None]
    if email is not None:
        emails = [row[email]]
    else:
        emails = [cell for cell in row[:status] if _EMAIL.fullmatch(cell) and cell not in logins]
    # While marking is anonymous, another column stands where the name would.
    anonymous = name is None and table.plain_header[1].startswith(_NOT_NAMES)
    full_name = "" if anonymous else row[1 if name is None else name]
    return Clues(full_name, tuple(filter(None, emails)), tuple(filter(None, logins)), anonymous)
