"""The file that Canvas's gradebook imports. Only final scores go in it.

Canvas clears the grade where a cell is empty, and has no sign for "leave it". So no cell is empty.
"""

from collections import defaultdict

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.origins import load_origins
from autograder.lms.grades import Grades
from autograder.lms.tables import Value, write_table

_EXCUSED = "EX"

# An assignment's scores, by student.
_Column = dict[str, Value]


def render(grades: Grades) -> str:
    if grades.column:
        grades.only_assignment("--column names one assignment's column")
    columns: dict[Assignment, _Column] = {assignment: {} for assignment in grades.standings}
    numbers = {student: person.lms_user_id for student, person in grades.people.items() if person.lms_user_id}
    for assignment, found in grades.standings.items():
        origins = {s: o for s, o in load_origins(grades.course, assignment.id).items() if o.lms == "Canvas"}
        anonymous = {student for student, origin in origins.items() if origin.clues.anonymous}
        numbers |= {s: origin.key for s, origin in origins.items() if origin.key and s not in anonymous}
        for standing in found:
            score = _EXCUSED if standing.status == "excused" else grades.final_score(standing)
            if score is None:
                continue
            if standing.student in anonymous:
                advice = "Import the download again once Canvas shows the names."
                grades.left_out.append(f"{assignment.id}: {standing.student}: anonymous. {advice}")
            else:
                columns[assignment][standing.student] = score
    sent = _without_gaps(grades, columns)
    headings = [grades.column or each.id for each in sent]
    rows: list[list[Value]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *headings],
        ["Points Possible", "", "", "", "", *(each.points for each in sent)],
    ]
    owners: dict[str, str] = {}
    for student in sorted({student for each in sent for student in columns[each]}):
        number = numbers.get(student, "")
        if number and owners.setdefault(number, student) != student:
            raise UserError(f"{owners[number]} and {student} both have scores, and the Canvas id {number}.")
        name = grades.person(student).name or student
        login = "" if student == number else student
        rows.append([name, number, "", login, "", *(columns[each][student] for each in sent)])
    return write_table(rows)


def _without_gaps(grades: Grades, columns: dict[Assignment, _Column]) -> list[Assignment]:
    """One file can hold only assignments with scores for the same students. Picks the set with the most scores."""
    alike: dict[frozenset[str], list[Assignment]] = defaultdict(list)
    for assignment, column in columns.items():
        alike[frozenset(column)].append(assignment)
    chosen = max(alike, key=lambda students: len(students) * len(alike[students]), default=frozenset())
    for students, assignments in alike.items():
        if students and students != chosen:
            names = [each.id for each in assignments]
            grades.left_out.append(
                f"{', '.join(names)}: not the same students have scores, and an empty cell would clear a grade "
                f"in Canvas. Make a file of its own with `autograder export {' '.join(names)} --format canvas`."
            )
    return alike[chosen]
