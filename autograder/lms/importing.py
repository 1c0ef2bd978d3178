"""The steps from an LMS's download to `submitted/`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.groups import load_listed
from autograder.course.origins import ImportOrigin, load_origins, save_origins
from autograder.gradebook.moves import Move, move
from autograder.lms.archive import open_archive
from autograder.lms.canvas_names import Known
from autograder.lms.downloads import Attempt, Download, read_download
from autograder.lms.groups import from_class_list, from_last_import, listed_groups, named, share_out
from autograder.lms.matching import Directory, NoMatch, is_stand_in
from autograder.lms.placing import Outcome, Placer, is_as_imported
from autograder.lms.roster import is_usable_id, load_people, read_groups
from autograder.lms.sharing import take_back_copies
from autograder.lms.times import add_times, add_worksheet
from autograder.submission.timestamp import read_stamp


@dataclass(frozen=True)
class Lists:
    """The files that say what a download does not."""

    worksheet: Path | None = None
    times: Path | None = None
    groups: Path | None = None


@dataclass
class Imported:
    lms: str
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)


def import_download(assignment: Assignment, path: Path, lists: Lists, force: bool) -> Imported:
    """Needs the course's lock."""
    course = assignment.course
    directory, origins = Directory(load_people(course).values()), load_origins(course, assignment.id)
    groups = read_groups(lists.groups) if lists.groups else {}
    on_roster = listed_groups(load_listed(course, assignment.id), directory.people)
    released = {*assignment.files, *(master.path.name for master in assignment.masters)}
    group_names = {*groups, *on_roster, *(origin.group for origin in origins.values() if origin.group)}
    with open_archive(path) as (archive, files):
        download = read_download(archive, files, Known(released, directory, group_names))
        lms, report = download.lms, Imported(download.lms)
        report.unplaced += [f"{name}: not named as a student's file." for name in download.strays]
        if lists.worksheet:
            add_worksheet(lists.worksheet, download)
        else:
            # The roster's groups may also have handed in one by one.
            if not groups and any(
                named(on_roster, each.clues.name or each.key) for each in download.attempts
            ):
                groups = on_roster
            share_out(download, from_class_list(groups, lms) or from_last_import(origins, lms))
        placed = _identify(download, directory, origins, report)
        if lists.times and (unknown := add_times(lists.times, placed)):
            report.notes.append(f"In {lists.times.name}, but not in the download: {', '.join(unknown)}.")
        _check_zone(assignment, placed, report)
        take_back_copies(assignment, placed)
        _follow_senders(assignment, placed, origins, report)
        placer = Placer(assignment, archive, lms, force)
        try:
            for student, attempt in sorted(placed.items()):
                try:
                    report.outcomes[student] = placer.place(student, attempt)
                except UserError as error:
                    report.unplaced.append(f"{attempt.label}: {error}")
        finally:
            save_origins(course, assignment.id, placer.origins)
    report.notes += [*placer.notes, *_on_people(assignment, placed, placer, directory, report)]
    report.notes += _on_times(assignment, placed, report)
    if replaced := [student for student, outcome in report.outcomes.items() if outcome == "replaced"]:
        report.notes.append(f"Replaced, with the old work kept in {placer.replaced}: {', '.join(replaced)}.")
    return report


def _identify(
    download: Download, directory: Directory, origins: dict[str, ImportOrigin], report: Imported
) -> dict[str, Attempt]:
    claims: dict[str, list[Attempt]] = defaultdict(list)
    known = {o.key: student for student, o in origins.items() if o.lms == download.lms and o.key}
    for attempt in (attempt for attempt in download.attempts if not attempt.problem):
        try:
            student = directory.find(download.lms, attempt.key, attempt.clues)
        except NoMatch as error:
            attempt.problem = str(error)
            if download.lms == "Moodle" and not (attempt.clues.emails or attempt.group):
                attempt.problem += " If it is a group, give its members with --worksheet or --groups."
            continue
        earlier = known.get(attempt.key)
        if earlier and is_stand_in(student, attempt.key, attempt.clues):
            # An earlier import knew more. But it may have taken a group's number for this member's.
            student = earlier if bool(origins[earlier].group) == bool(attempt.group) else student
        claims[student].append(attempt)
        if not is_usable_id(student):
            attempt.problem = f"{student!r} cannot name a folder."
    for student, attempts in claims.items():
        for attempt in attempts:
            if len(attempts) > 1:
                attempt.problem = f"{len(attempts)} senders in the download match {student} on the roster."
            elif not attempt.uploads:
                attempt.problem = attempt.problem or "no attempt has any files."
    report.unplaced += [f"{each.label}: {each.problem}" for each in download.attempts if each.problem]
    return {student: attempts[0] for student, attempts in claims.items() if not attempts[0].problem}


def _follow_senders(
    assignment: Assignment, placed: dict[str, Attempt], origins: dict[str, ImportOrigin], report: Imported
) -> None:
    """Work that was imported under another id comes along with its marks, or else its sender is not placed."""
    senders: dict[tuple[str, str], list[str]] = defaultdict(list)
    for student, attempt in sorted(placed.items()):
        senders["sender", attempt.group_key or attempt.key].append(student)
        senders["member", attempt.key].append(student)
        senders["upload", str(attempt.order)].append(student)
    moves, refused = [], []
    for old, origin in origins.items():
        link = ("member" if origin.group else "sender", origin.key)
        if origin.clues.anonymous and origin.lms == "Canvas":
            link = ("upload", str(origin.order))
        owners = senders.get(link, []) if origin.lms == report.lms and link[1] else []
        if not owners or old in owners or _only_shares_a_number(origin, placed[owners[0]]):
            continue
        change = Move(old, min(owners, key=lambda student: student in origins), assignment.id)
        folder = assignment.course.path("submitted", assignment.id, old)
        # Under a real id, there may since be work that is that student's own.
        if (
            is_stand_in(old, origin.key, origin.clues)
            or not folder.exists()
            or is_as_imported(folder, origin)
        ):
            moves.append(change)
        else:
            refused.append(change)
    refused += move(assignment.course, moves)
    if made := [f"{each.old} to {each.new}" for each in moves if each not in refused]:
        report.notes.append(f"Work and marks moved from {', '.join(made)}.")
    for each in refused:
        folder = assignment.course.path("submitted", assignment.id, each.old)
        if folder.exists() and each.new in placed:
            attempt = placed.pop(each.new)
            advice = f"Remove {folder} to import it as {each.new}."
            report.unplaced.append(f"{attempt.label}: was imported before as {each.old}. {advice}")


def _only_shares_a_number(earlier: ImportOrigin, attempt: Attempt) -> bool:
    """Moodle numbers its groups and its students apart, so one of each may have the same number."""
    if earlier.lms != "Moodle" or earlier.group or earlier.clues.anonymous or not attempt.group:
        return False
    return not named({attempt.group: attempt}, earlier.clues.name or earlier.key)


def _on_people(
    assignment: Assignment, placed: dict[str, Attempt], placer: Placer, directory: Directory, report: Imported
) -> Iterator[str]:
    done = {student: placed[student] for student in report.outcomes}
    groups = {attempt.group for attempt in done.values() if attempt.group}
    if drafts := [student for student in done if placer.origins[student].draft]:
        yield f"Drafts, which were never submitted but will be graded: {', '.join(drafts)}."
    if anonymous := [
        s for s, each in done.items() if each.clues.anonymous and is_stand_in(s, each.key, each.clues)
    ]:
        yield f"{len(anonymous)} anonymous. Once the names are shown, import again, and the marks will follow."
    for student in assignment.course.students(assignment.id):
        origin = placer.origins.get(student)
        if origin and origin.group in groups and student not in placed:
            yield f"{student} has the work of {origin.group}, but was not placed in that group this time."
    if report.lms == "Canvas":
        if unsure := [each.label for s, each in done.items() if _may_be_group(s, each, directory)]:
            yield (
                f"Given to one student, whose name this is not: {', '.join(unsure)}. "
                "If these are groups, give their members with --groups."
            )
    elif report.lms == "Moodle" and any(s == each.key and not each.clues.emails for s, each in done.items()):
        yield "The ids are Moodle's numbers. If these are groups, give their members with --worksheet."


def _may_be_group(student: str, attempt: Attempt, directory: Directory) -> bool:
    if attempt.group or attempt.clues.anonymous:
        return False
    if student in directory.people and directory.people[student].name:
        return not directory.is_called(student, attempt.clues.name)
    return any(map(str.isdigit, attempt.clues.name))


def _on_times(assignment: Assignment, placed: dict[str, Attempt], report: Imported) -> Iterator[str]:
    course = assignment.course
    untimed = [s for s in report.outcomes if not read_stamp(course.path("submitted", assignment.id, s))]
    if late := [student for student in untimed if placed[student].late]:
        yield f"Marked LATE, with no time (give it with --times): {', '.join(late)}."
    if count := sum(placed[student].late is None for student in untimed):
        yield f"{count} with no time of submission (give it with --worksheet or --times)."


def _check_zone(assignment: Assignment, placed: dict[str, Attempt], report: Imported) -> None:
    settings, advice = assignment.course.settings, "Set `timezone` in course.yaml, and import again."
    if not settings.timezone and any(each.time and not each.time.tzinfo for each in placed.values()):
        if assignment.id in settings.due:
            raise UserError(f"these times of submission are in no time zone. {advice}")
        report.notes.append(f"The times were taken as UTC. {advice}")
