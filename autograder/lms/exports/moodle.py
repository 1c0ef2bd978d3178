"""Moodle's grading worksheet, with the final scores filled in.

The last-modified column stays as it came: by it, Moodle protects a grade that was changed after the download.
"""

import contextlib
from collections import defaultdict

from autograder.common.errors import UserError
from autograder.course.origins import ImportOrigin, load_origins
from autograder.lms.grades import Grades
from autograder.lms.groups import GroupNames
from autograder.lms.matching import Directory, NoMatch
from autograder.lms.roster import Person
from autograder.lms.tables import Table, fill_in, number
from autograder.lms.worksheet import Participant, grade_columns, groups_of, read_worksheet


def render(grades: Grades) -> str:
    if grades.worksheet is None:
        raise UserError(
            "download the assignment's grading worksheet from Moodle, and give it as --worksheet."
        )
    assignment = grades.only_assignment("a worksheet is for one assignment")
    table, participants = read_worksheet(grades.worksheet)
    grade, maximum = grade_columns(table, grades.column)
    origins = {s: o for s, o in load_origins(grades.course, assignment.id).items() if o.lms == "Moodle"}
    rows = _imported_rows(table, participants, origins)
    rows |= _matched_rows(grades, participants, origins, rows)
    filled: dict[int, str] = {}
    for standing in grades.standings[assignment]:
        if standing.status == "excused":
            # The worksheet's grade is a number or nothing.
            advice = "Tick Excluded for this grade in Moodle's gradebook, which a worksheet cannot do."
            grades.left_out.append(f"{standing.assignment}: {standing.student}: excused. {advice}")
        if (score := grades.final_score(standing)) is None:
            continue
        if not (found := rows.get(standing.student)):
            advice = " Import the download again with it." if standing.student in origins else ""
            grades.left_out.append(f"{standing.student} matches no single row of {table.path.name}.{advice}")
            continue
        for participant in found:
            if participant.line in filled:
                raise UserError(
                    f"{table.path}:{participant.line}: {standing.student} and another both have a score for this row."
                )
            filled[participant.line] = _scaled(score, standing.max_score, participant.row[maximum])
            if participant.is_draft:
                grades.notes.append(
                    f"{standing.student}: the score is for a draft, which was never submitted."
                )
    return fill_in(table, grade, filled)


def _scaled(score: float, max_score: float, maximum: str) -> str:
    """Moodle refuses a grade above its `maximum`, and reads the decimal mark of the teacher's language."""
    share = min(max(score / max_score, 0), 1) if max_score else 0
    text = number(round(share * float(maximum.replace(",", ".")), 5))
    return text.replace(".", ",") if "," in maximum else text


def _imported_rows(
    table: Table, participants: list[Participant], origins: dict[str, ImportOrigin]
) -> dict[str, list[Participant]]:
    """By the number that the download gave. A group's work that was not shared out fills all its members' rows."""
    listed = {each.key: each for each in participants}
    whole = {origin.key: origin.clues.name for origin in origins.values() if not origin.group}
    groups = groups_of(table, participants, whole)
    names, rows = GroupNames(groups or {}), {}
    for student, origin in origins.items():
        participant, name = listed.get(origin.key), origin.clues.name
        has_no_own_name = origin.group or origin.clues.anonymous or not name
        if groups and not origin.group:
            if len(found := names.closest_to(name)) == 1:
                rows[student] = groups[found[0]]
        elif participant and (has_no_own_name or participant.goes_by(name)):
            rows[student] = [participant]
    return rows


def _matched_rows(
    grades: Grades,
    participants: list[Participant],
    origins: dict[str, ImportOrigin],
    imported: dict[str, list[Participant]],
) -> dict[str, list[Participant]]:
    """Collected work is found through the roster, and so is a group's member whose number is not known."""
    people = dict(grades.people)
    for student, origin in origins.items():
        if not origin.key and grades.person(student).is_bare:
            people[student] = Person(student, "", origin.clues.name, *origin.clues.emails[:1])
    directory, taken = Directory(people.values()), {each.key for found in imported.values() for each in found}
    rows = defaultdict(list)
    for participant in (each for each in participants if each.key not in taken):
        with contextlib.suppress(NoMatch):
            match = directory.match("Moodle", participant.key, participant.clues)
            if match and not (match in origins and origins[match].key):
                rows[match].append(participant)
    return {student: found for student, found in rows.items() if len(found) == 1}
