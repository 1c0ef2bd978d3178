"""Times of submission from a spreadsheet, for the LMSs whose downloads have none."""

from pathlib import Path

from autograder.common.errors import UserError
from autograder.lms.downloads import Attempt, parse_time
from autograder.lms.roster import ID_COLUMNS
from autograder.lms.tables import plain, read_table
from autograder.lms.worksheet import read_worksheet

_SUBMITTED = ("Submitted", "Submitted at", "Timestamp")


def add_worksheet(path: Path, attempts: list[Attempt]) -> None:
    """Emails in any language, and times in English."""
    table, participants = read_worksheet(path)
    column, listed = table.column("Last modified (submission)"), {each.key: each for each in participants}
    for attempt in attempts:
        if (participant := listed.get(attempt.key)) is None:
            attempt.problem = f"not in {path.name}. Download the worksheet and the work together."
            continue
        attempt.email = participant.email
        if column is not None:
            _set_time(attempt, participant.row[column], f"{path}:{participant.line}")


def add_times(path: Path, placed: dict[str, Attempt]) -> list[str]:
    """Rows name a student by their id, or by the LMS's. Returns those that fit nobody."""
    wanted = set(map(plain, _SUBMITTED))
    table = read_table(path, lambda cells: bool(wanted & set(map(plain, cells))), "'student' and 'submitted'")
    who, when = table.column(*ID_COLUMNS), table.column(*_SUBMITTED)
    if who is None or when is None:
        raise UserError(f"{path}: needs the columns 'student' and 'submitted'.")
    attempts, seen = {attempt.key: attempt for attempt in placed.values()} | placed, set()
    for line, row in table.rows.items():
        if attempt := attempts.get(row[who]):
            if attempt.key in seen:
                raise UserError(f"{path}:{line}: '{row[who]}' is listed twice.")
            seen.add(attempt.key)
            _set_time(attempt, row[when], f"{path}:{line}")
    return [row[who] for row in table.rows.values() if row[who] not in attempts]


def _set_time(attempt: Attempt, text: str, where: str) -> None:
    try:
        attempt.time = parse_time(text) if text.strip("-") else attempt.time
    except ValueError as error:
        raise UserError(f"{where}: {error}") from None
