"""The steps from an LMS's download to `submitted/`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from autograder.common.errors import UserError
from autograder.course.arrivals import read_stamp
from autograder.course.assignment import Assignment
from autograder.course.groups import load_listed
from autograder.course.origins import ImportOrigin, is_as_imported, load_origins, save_origins
from autograder.gradebook.moves import Move, move
from autograder.lms.archive import open_archive
from autograder.lms.canvas_names import KnownNames
from autograder.lms.downloads import Download, HandIn, read_download
from autograder.lms.groups import GroupNames, from_class_list, from_last_import, listed_groups, share_out
from autograder.lms.matching import Directory, NoMatch, is_stand_in
from autograder.lms.placing import Placement, Placer
from autograder.lms.roster import is_usable_id, load_people, read_groups
from autograder.lms.sharing import take_back_copies
from autograder.lms.times import add_times, add_worksheet
from autograder.lms.uploads import require_this_assignment


@dataclass(frozen=True)
class ExtraFiles:
    """The files that say what a download does not."""

    worksheet: Path | None = None
    times: Path | None = None
    groups: Path | None = None


@dataclass
class ImportReport:
    lms: str
    placements: dict[str, Placement] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)


def import_download(assignment: Assignment, path: Path, extra: ExtraFiles, force: bool) -> ImportReport:
    """Needs the course's lock."""
    course = assignment.course
    directory, origins = Directory(load_people(course).values()), load_origins(course, assignment.id)
    groups = read_groups(extra.groups) if extra.groups else {}
    on_roster = listed_groups(load_listed(course, assignment.id), directory.people)
    released = {*assignment.files, *(master.path.name for master in assignment.masters)}
    group_names = {*groups, *on_roster, *(origin.group for origin in origins.values() if origin.group)}
    with open_archive(path) as (archive, files):
        download = read_download(archive, files, KnownNames(released, directory, group_names))
        lms, report = download.lms, ImportReport(download.lms)
        report.unplaced += [f"{name}: not named as a student's file." for name in download.strays]
        if not force:
            require_this_assignment(assignment, archive, download.hand_ins)
        if extra.worksheet:
            add_worksheet(extra.worksheet, download)
        else:
            # The roster's groups may also have handed in one by one.
            names = GroupNames(on_roster)
            senders = (each.clues.name or each.key for each in download.hand_ins)
            if not groups and any(map(names.closest_to, senders)):
                groups = on_roster
            share_out(download, from_class_list(groups, lms) or from_last_import(origins, lms))
        placed = _identify_senders(download, directory, origins, report)
        if extra.times and (unknown := add_times(extra.times, placed)):
            report.notes.append(f"In {extra.times.name}, but not in the download: {', '.join(unknown)}.")
        _check_zone(assignment, placed, report)
        take_back_copies(assignment, placed)
        _follow_senders(assignment, placed, origins, report)
        placer = Placer(assignment, archive, lms, force)
        try:
            for student, hand_in in sorted(placed.items()):
                try:
                    report.placements[student] = placer.place(student, hand_in)
                except UserError as error:
                    report.unplaced.append(f"{hand_in.label}: {error}")
        finally:
            save_origins(course, assignment.id, placer.origins)
    report.notes += [*placer.notes, *_notes_on_people(assignment, placed, placer, directory, report)]
    report.notes += _notes_on_times(assignment, placed, report)
    if replaced := [student for student, placement in report.placements.items() if placement == "replaced"]:
        report.notes.append(f"Replaced, with the old work kept in {placer.replaced}: {', '.join(replaced)}.")
    return report


def _identify_senders(
    download: Download, directory: Directory, origins: dict[str, ImportOrigin], report: ImportReport
) -> dict[str, HandIn]:
    claims: dict[str, list[HandIn]] = defaultdict(list)
    known = {o.key: student for student, o in origins.items() if o.lms == download.lms and o.key}
    for hand_in in download.hand_ins:
        if hand_in.problem:
            continue
        try:
            student = directory.find(download.lms, hand_in.key, hand_in.clues)
        except NoMatch as error:
            hand_in.problem = str(error)
            if download.lms == "Moodle" and not (hand_in.clues.emails or hand_in.group):
                hand_in.problem += " If it is a group, give its members with --worksheet or --groups."
            continue
        earlier = known.get(hand_in.key)
        # An earlier import knew more, unless it took a group's number for this member's.
        is_same_kind = earlier and bool(origins[earlier].group) == bool(hand_in.group)
        if earlier and is_same_kind and is_stand_in(student, hand_in.key, hand_in.clues):
            student = earlier
        claims[student].append(hand_in)
        if not is_usable_id(student):
            hand_in.problem = f"{student!r} cannot name a folder."
    for student, hand_ins in claims.items():
        for hand_in in hand_ins:
            if len(hand_ins) > 1:
                hand_in.problem = f"{len(hand_ins)} senders in the download match {student} on the roster."
            elif not hand_in.uploads:
                hand_in.problem = hand_in.problem or "no attempt has any files."
    report.unplaced += [f"{each.label}: {each.problem}" for each in download.hand_ins if each.problem]
    return {student: hand_ins[0] for student, hand_ins in claims.items() if not hand_ins[0].problem}


def _follow_senders(
    assignment: Assignment, placed: dict[str, HandIn], origins: dict[str, ImportOrigin], report: ImportReport
) -> None:
    """Work that was imported under another id comes along with its marks, or else its sender is not placed."""
    senders: dict[tuple[str, str], list[str]] = defaultdict(list)
    for student, hand_in in sorted(placed.items()):
        senders["sender", hand_in.group_key or hand_in.key].append(student)
        senders["member", hand_in.key].append(student)
        senders["upload", str(hand_in.order)].append(student)
    moves, refused = [], []
    for old, origin in origins.items():
        if origin.clues.anonymous and origin.lms == "Canvas":
            kind, number = "upload", str(origin.order)
        elif origin.group:
            kind, number = "member", origin.key
        else:
            kind, number = "sender", origin.key
        owners = senders.get((kind, number), []) if origin.lms == report.lms and number else []
        if not owners or old in owners or _only_shares_a_number(origin, placed[owners[0]]):
            continue
        without_work = [student for student in owners if student not in origins]
        change = Move(old, (without_work or owners)[0], assignment.id)
        folder = assignment.course.path("submitted", assignment.id, old)
        is_made_up = is_stand_in(old, origin.key, origin.clues)
        # Under a real id, there may since be work that is that student's own.
        if is_made_up or not folder.exists() or is_as_imported(folder, origin):
            moves.append(change)
        else:
            refused.append(change)
    refused += move(assignment.course, moves)
    if made := [f"{each.old} to {each.new}" for each in sorted(set(moves) - set(refused))]:
        report.notes.append(f"Work and marks moved from {', '.join(made)}.")
    for each in refused:
        folder = assignment.course.path("submitted", assignment.id, each.old)
        if folder.exists() and each.new in placed:
            hand_in = placed.pop(each.new)
            advice = f"Remove {folder} to import it as {each.new}."
            report.unplaced.append(f"{hand_in.label}: was imported before as {each.old}. {advice}")


def _only_shares_a_number(earlier: ImportOrigin, hand_in: HandIn) -> bool:
    """Moodle numbers its groups and its students apart, so one of each may have the same number."""
    if earlier.lms != "Moodle" or earlier.group or earlier.clues.anonymous or not hand_in.group:
        return False
    return not GroupNames([hand_in.group]).closest_to(earlier.clues.name or earlier.key)


def _notes_on_people(
    assignment: Assignment,
    placed: dict[str, HandIn],
    placer: Placer,
    directory: Directory,
    report: ImportReport,
) -> Iterator[str]:
    done = {student: placed[student] for student in report.placements}
    groups = {hand_in.group for hand_in in done.values() if hand_in.group}
    if drafts := [student for student in done if placer.origins[student].draft]:
        yield f"Drafts, which were never submitted but will be graded: {', '.join(drafts)}."
    anonymous = {student: each for student, each in done.items() if each.clues.anonymous}
    if count := sum(is_stand_in(student, each.key, each.clues) for student, each in anonymous.items()):
        yield f"{count} anonymous. Once the names are shown, import again, and the marks will follow."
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


def _may_be_group(student: str, hand_in: HandIn, directory: Directory) -> bool:
    if hand_in.group or hand_in.clues.anonymous:
        return False
    if student in directory.people and directory.people[student].name:
        return not directory.is_called(student, hand_in.clues.name)
    return any(map(str.isdigit, hand_in.clues.name))


def _notes_on_times(assignment: Assignment, placed: dict[str, HandIn], report: ImportReport) -> Iterator[str]:
    course = assignment.course
    untimed = [s for s in report.placements if not read_stamp(course.path("submitted", assignment.id, s))]
    if late := [student for student in untimed if placed[student].late]:
        yield f"Marked LATE, with no time (give it with --times): {', '.join(late)}."
    if count := sum(placed[student].late is None for student in untimed):
        yield f"{count} with no time of submission (give it with --worksheet or --times)."


def _check_zone(assignment: Assignment, placed: dict[str, HandIn], report: ImportReport) -> None:
    settings, advice = assignment.course.settings, "Set `timezone` in course.yaml, and import again."
    if not settings.timezone and any(each.time and not each.time.tzinfo for each in placed.values()):
        if assignment.id in settings.due:
            raise UserError(f"these times of submission are in no time zone. {advice}")
        report.notes.append(f"The times were taken as UTC. {advice}")
