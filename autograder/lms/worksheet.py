"""Moodle's grading worksheet, whose headings are in the teacher's language."""

import re
from dataclasses import dataclass
from pathlib import Path

from autograder.common.errors import UserError
from autograder.lms.tables import Table, plain, read_table

# The first heading in some of Moodle's languages. In others, the header must be the first row.
_IDENTIFIER = {"identifier", "id", "identifiant", "identificador", "identificativo"}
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
        table = read_table(path, lambda cells: len(cells) > 2 and plain(cells[0]) in _IDENTIFIER, expected)
    except UserError:
        table = read_table(path, lambda cells: sum(map(bool, cells)) > 2, expected)
    participants: dict[str, Participant] = {}
    for line, row in table.rows.items():
        if not (match := re.fullmatch(r"\D+(\d+)", row[0])):
            raise UserError(f"{path}:{line}: '{row[0]}' is not an identifier such as 'Participant 123'.")
        if match[1] in participants:
            raise UserError(f"{path}:{line}: '{row[0]}' is listed twice.")
        email = next(filter(_EMAIL.fullmatch, row), "")
        participants[match[1]] = Participant(match[1], row[1], email, line, row)
    if not participants:
        raise UserError(f"{path}: no participants below the header.")
    return table, list(participants.values())


def grade_columns(table: Table, heading: str | None) -> tuple[int, int]:
    """The grade, and the maximum that follows it. That is the last column with one number all the way down."""
    grade = table.required(heading) if heading else table.column("Grade")
    for index in reversed(range(3, len(table.header))) if grade is None else [grade + 1]:
        values = {cell for row in table.rows.values() for cell in row[index : index + 1]}
        if len(values) == 1 and re.fullmatch(r"[1-9]\d*([.,]\d{1,5})?", values.pop()):
            return index - 1, index
    raise UserError(
        f"{table.path}: found no grade column followed by the maximum grade. "
        "The assignment must be graded in points; name the column with --column."
    )
