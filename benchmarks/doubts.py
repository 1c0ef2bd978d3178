"""How many submissions of a lived-in class need a person, and whether the mess moves any final score."""

import json

from course import copy_course
from timing import row, seconds

from autograder.authoring.simulate import SimulatedClass, write_notebooks
from autograder.course.assignment import Assignment
from autograder.course.course import Course

SIZE = 100


def automatic(root, name, student):
    record = json.loads((root / "autograded" / student / name / "autograder_result.json").read_text())
    return [question for question in record["questions"] if not question["by_hand"]]


def doubts(scratch):
    """Each student hands in the same answers twice: tidily, and with their habits."""
    root, flagged_in_all, moved_in_all = copy_course(scratch / "doubts"), 0, 0
    names = Course(root).select()
    for name in names:
        assignment = Assignment(Course(root), name)
        simulated, students = SimulatedClass(assignment), [f"s{number:04}" for number in range(SIZE)]
        for student in students:
            simulated.hand_in(student, 0.8, root / "submitted" / student / name)
            tidy = root / "submitted" / f"{student}-tidy" / name
            write_notebooks(assignment, simulated.answers(student, 0.8), tidy)
        seconds("autograder", "grade", name, cwd=root)
        flagged = moved = 0
        for student in students:
            pairs = list(
                zip(automatic(root, name, student), automatic(root, name, f"{student}-tidy"), strict=True)
            )
            flagged += any(messy["doubt"] for messy, _ in pairs)
            moved += sum(not messy["doubt"] and messy["score"] < tidy["score"] for messy, tidy in pairs)
        row(f"{name}: submissions flagged; final marks lost to the mess", f"{flagged} of {SIZE}", str(moved))
        flagged_in_all, moved_in_all = flagged_in_all + flagged, moved_in_all + moved
    row("in all", f"{flagged_in_all} of {SIZE * len(names)}", str(moved_in_all))
