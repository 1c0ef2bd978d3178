"""Moodle's grading worksheet, with the final scores filled in.

The last-modified column stays as it came: by it, Moodle protects a grade that was changed after the download.
"""

import contextlib
from collections import defaultdict

from autograder.common.errors import UserError
from autograder.course.origins import load_origins
from autograder.lms.grades import Grades
from autograder.lms.matching import Directory, NoMatch
from autograder.lms.tables import number, write_table
from autograder.lms.worksheet import Participant, grade_columns, read_worksheet


def render(grades: Grades) -> str:
    if grades.worksheet is None:
        raise UserError(
            "download the assignment's grading worksheet from Moodle, and give it as --worksheet."
        )
    assignment = grades.only_assignment("a worksheet is for one assignment")
    table, participants = read_worksheet(grades.worksheet)
    grade, maximum = grade_columns(table, grades.column)
    rows = _rows_by_student(grades, assignment.id, participants)
    for standing in grades.standings[assignment]:
        if (score := grades.final_score(standing)) is None:
            continue
        if len(found := rows.get(standing.student, [])) != 1:
            grades.left_out.append(f"{standing.student} matches {len(found)} rows of {table.path.name}.")
            continue
        row = found[0].row
        # Moodle refuses a grade above the maximum, and reads the decimal mark of the teacher's language.
        share = min(max(score / standing.max_score, 0), 1) if standing.max_score else 0
        text = number(round(share * float(row[maximum].replace(",", ".")), 5))
        row[grade] = text.replace(".", ",") if "," in row[maximum] else text
    return write_table([table.header, *table.rows.values()])


def _rows_by_student(
    grades: Grades, name: str, participants: list[Participant]
) -> dict[str, list[Participant]]:
    """Imported work knows its participant. Collected work is found through the roster."""
    origins = load_origins(grades.course, name)
    imported = {origin.key: student for student, origin in origins.items() if origin.lms == "Moodle"}
    taken, directory = set(imported.values()), Directory(grades.people.values())
    rows = defaultdict(list)
    for participant in participants:
        if participant.key in imported:
            rows[imported[participant.key]].append(participant)
        elif directory.is_roster:
            with contextlib.suppress(NoMatch):
                student = directory.find("Moodle", participant.key, participant.name, participant.email)
                rows[student] += [participant] * (student not in taken)
    return rows
