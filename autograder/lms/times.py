"""What a download leaves out: times from a spreadsheet, and people from Moodle's grading worksheet."""

from pathlib import Path

from msgspec.structs import replace

from autograder.common.dates import parse_moment
from autograder.common.errors import UserError
from autograder.lms.downloads import Download, HandIn
from autograder.lms.groups import Member, share_out
from autograder.lms.roster import ID_COLUMNS
from autograder.lms.tables import plain, read_table
from autograder.lms.worksheet import groups_of, read_worksheet

_SUBMITTED = ("Submitted", "Submitted at", "Timestamp")


def add_worksheet(path: Path, download: Download) -> None:
    """Emails and groups in any language, and times in English."""
    table, participants = read_worksheet(path)
    if groups := groups_of(table, participants, {each.key: each.clues.name for each in download.hand_ins}):
        members = {name: [Member(each.key, each.clues) for each in group] for name, group in groups.items()}
        share_out(download, members)
    column, listed = table.column("Last modified (submission)"), {each.key: each for each in participants}
    for hand_in in download.hand_ins:
        if hand_in.problem:
            continue
        participant = listed.get(hand_in.key)
        if participant is None or not (hand_in.group or participant.goes_by(hand_in.clues.name)):
            hand_in.problem = f"not in {path.name}. Download the worksheet and the work together."
            continue
        anonymous = participant.clues.anonymous or plain(hand_in.clues.name) == plain(participant.title)
        hand_in.clues, hand_in.draft = replace(participant.clues, anonymous=anonymous), participant.is_draft
        if column is not None:
            _set_time(hand_in, participant.row[column], f"{path}:{participant.line}")


def add_times(path: Path, placed: dict[str, HandIn]) -> list[str]:
    """Rows name a student by their id, by the LMS's or by their group. Returns those that fit nobody."""
    wanted = set(map(plain, _SUBMITTED))
    table = read_table(path, lambda cells: bool(wanted & set(map(plain, cells))), "'student' and 'submitted'")
    who, when = table.column(*ID_COLUMNS), table.column(*_SUBMITTED)
    if who is None or when is None:
        raise UserError(f"{path}: needs the columns 'student' and 'submitted'.")
    zone = table.column("Time zone", "Zone", "TZ", "UTC offset", "Offset")
    loosely: dict[str, list[str]] = {}
    for student, hand_in in placed.items():
        for name in {student.casefold(), hand_in.key.casefold(), hand_in.group.casefold()} - {""}:
            loosely.setdefault(name, []).append(student)
    seen, unknown = set(), []
    for line, row in table.rows.items():
        students = [row[who]] if row[who] in placed else loosely.get(row[who].casefold(), [])
        # One member's time is the group's.
        senders = {placed[student].group or student for student in students}
        if len(senders) != 1:
            unknown.append(row[who])
            continue
        if students[0] in seen and not placed[students[0]].group:
            raise UserError(f"{path}:{line}: '{row[who]}' is listed twice.")
        for student in loosely.get(placed[students[0]].group.casefold(), students):
            before = placed[student].time
            _set_time(placed[student], row[when], f"{path}:{line}", "" if zone is None else row[zone])
            if student in seen and placed[student].time != before:
                raise UserError(f"{path}:{line}: '{row[who]}' has another time than the rest of the group.")
            seen.add(student)
    return unknown


def _set_time(hand_in: HandIn, text: str, where: str, zone: str = "") -> None:
    # Moodle writes a dash for "never".
    if not text.strip("-"):
        return
    try:
        hand_in.time = parse_moment(text)
        if zone and not hand_in.time.tzinfo:
            hand_in.time = parse_moment(f"{text} ({zone})")
    except ValueError as error:
        raise UserError(f"{where}: {error}") from None
