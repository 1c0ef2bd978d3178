"""The steps from an LMS's download to `submitted/`."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.origins import save_origins
from autograder.lms.archive import open_archive
from autograder.lms.downloads import Attempt, Download, read_download
from autograder.lms.matching import Directory, NoMatch
from autograder.lms.placing import Outcome, Placer, read_stamp
from autograder.lms.roster import is_usable_id, load_people
from autograder.lms.times import add_times, add_worksheet


@dataclass
class Imported:
    lms: str
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)


def import_download(
    assignment: Assignment, path: Path, worksheet: Path | None, times: Path | None, force: bool
) -> Imported:
    """Needs the course's lock."""
    course = assignment.course
    released = {*assignment.files, *(master.path.name for master in assignment.masters)}
    with open_archive(path) as (archive, files):
        download = read_download(archive, files, released)
        report = Imported(download.lms)
        report.unplaced += [f"{name}: not named as a student's file." for name in download.strays]
        if worksheet:
            add_worksheet(worksheet, download.attempts)
        placed = _identify(download, Directory(load_people(course).values()), report)
        if times and (unknown := add_times(times, placed)):
            report.notes.append(f"In {times.name}, but not in the download: {', '.join(unknown)}.")
        _check_zone(assignment, placed, report)
        placer = Placer(assignment, archive, download.lms, force)
        try:
            for student, attempt in sorted(placed.items()):
                try:
                    report.outcomes[student] = placer.place(student, attempt)
                except UserError as error:
                    report.unplaced.append(f"{_label(attempt)}: {error}")
        finally:
            save_origins(course, assignment.id, placer.origins)
    if replaced := [student for student, outcome in report.outcomes.items() if outcome == "replaced"]:
        report.notes.append(f"Replaced, with the old work kept in {placer.replaced}: {', '.join(replaced)}.")
    untimed = [s for s in report.outcomes if not read_stamp(course.path("submitted", assignment.id, s))]
    if late := [student for student in untimed if placed[student].late]:
        report.notes.append(f"Marked LATE, with no time (give it with --times): {', '.join(late)}.")
    if count := sum(placed[student].late is None for student in untimed):
        report.notes.append(f"{count} with no time of submission (give it with --worksheet or --times).")
    return report


def _identify(download: Download, directory: Directory, report: Imported) -> dict[str, Attempt]:
    claims: dict[str, list[Attempt]] = defaultdict(list)
    for attempt in download.attempts:
        try:
            student = directory.find(download.lms, attempt.key, attempt.name, attempt.email)
            claims[student].append(attempt)
            if not is_usable_id(student):
                attempt.problem = f"{student!r} cannot name a folder."
        except NoMatch as error:
            attempt.problem = attempt.problem or str(error)
    for student, attempts in claims.items():
        for attempt in attempts:
            if len(attempts) > 1:
                attempt.problem = f"{len(attempts)} people in the download match {student} on the roster."
            elif not attempt.files:
                attempt.problem = attempt.problem or "the latest attempt has no files."
    report.unplaced += [f"{_label(each)}: {each.problem}" for each in download.attempts if each.problem]
    return {student: attempts[0] for student, attempts in claims.items() if not attempts[0].problem}


def _check_zone(assignment: Assignment, placed: dict[str, Attempt], report: Imported) -> None:
    settings, advice = assignment.course.settings, "Set `timezone` in course.yaml, and import again."
    if not settings.timezone and any(each.time and not each.time.tzinfo for each in placed.values()):
        if assignment.id in settings.due:
            raise UserError(f"these times of submission are in no time zone. {advice}")
        report.notes.append(f"The times were taken as UTC. {advice}")


def _label(attempt: Attempt) -> str:
    return f"{attempt.name} ({attempt.key})" if attempt.name else attempt.key
