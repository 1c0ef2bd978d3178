"""The file that Canvas's gradebook imports. Only final scores go in it."""

from autograder.common.errors import UserError
from autograder.course.origins import load_origins
from autograder.lms.grades import Grades
from autograder.lms.tables import Value, write_table

_EXCUSED = "EX"


def render(grades: Grades) -> str:
    titles = [assignment.id for assignment in grades.standings]
    if grades.column:
        grades.only_assignment("--column names one assignment's column")
        titles = [grades.column]
    scores: dict[str, dict[str, Value]] = {}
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
                scores.setdefault(standing.student, {})[assignment.id] = score
    rows: list[list[Value]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *titles],
        ["Points Possible", "", "", "", "", *(sum(q.points for q in a.questions) for a in grades.standings)],
    ]
    owners: dict[str, str] = {}
    for student, earned in sorted(scores.items()):
        number = numbers.get(student, "")
        if number and owners.setdefault(number, student) != student:
            raise UserError(f"{owners[number]} and {student} both have scores, and the Canvas id {number}.")
        name, login = grades.person(student).name or student, "" if student == number else student
        rows.append([name, number, "", login, "", *(earned.get(each.id) for each in grades.standings)])
    return write_table(rows)
