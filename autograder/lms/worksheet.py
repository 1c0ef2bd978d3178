"""Moodle's grading worksheet, whose headings are in the teacher's language."""

import re
from dataclasses import dataclass
from pathlib import Path

from autograder.common.errors import UserError
from autograder.lms.tables import Table, plain, read_table

# The first heading in some of Moodle's languages. In others, the header must be the first row.
_IDENTIFIER = ("identifier", "id", "identifiant", "identificador", "identificativo")
_POINTS = re.compile(r"[1-9]\d*([.,]\d+)?([Ee]\+?\d\d?)?")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")


@dataclass(frozen=True)
class Participant:
    key: str
    name: str
    email: str
    line: int
    row: list[str]


def read_worksheet(path: Path) -> tuple[Table, list[Participant]]:
    expected = "the columns of Moodle's grading worksheet"
    try:
        table = read_table(
            path, lambda cells: len(cells) > 2 and any(plain(cell) in _IDENTIFIER for cell in cells), expected
        )
    except UserError:
        table = read_table(path, lambda cells: sum(map(bool, cells)) > 2, expected)
    key, name = table.column(*_IDENTIFIER) or 0, table.column("Full name")
    participants: dict[str, Participant] = {}
    for line, row in table.rows.items():
        if not (match := re.fullmatch(r"\D+(\d+)", row[key])):
            raise UserError(f"{path}:{line}: '{row[key]}' is not an identifier such as 'Participant 123'.")
        if match[1] in participants:
            raise UserError(f"{path}:{line}: '{row[key]}' is listed twice.")
        email = next(filter(_EMAIL.fullmatch, row), "")
        participants[match[1]] = Participant(match[1], row[1 if name is None else name], email, line, row)
    if not participants:
        raise UserError(f"{path}: no participants below the header.")
    return table, list(participants.values())


def grade_columns(table: Table, heading: str | None) -> tuple[int, int]:
    """The grade and the maximum. In any language, the maximum is the last column with one number throughout."""
    grade, maximum = (
        table.required(heading) if heading else table.column("Grade"),
        table.column("Maximum grade"),
    )
    if maximum is None and grade is not None:
        maximum = grade + 1
    for index in reversed(range(3, len(table.header))) if maximum is None else [maximum]:
        values = {cell for row in table.rows.values() for cell in row[index : index + 1]}
        if len(values) == 1 and _POINTS.fullmatch(values.pop()):
            return index - 1 if grade is None else grade, index
    raise UserError(
        f"{table.path}: found no maximum grade that is the same number in every row. "
        "Download the worksheet again, from an assignment that is graded in points."
    )
