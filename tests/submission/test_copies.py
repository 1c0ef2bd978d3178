"""A file that others have handed in too is still the student's, wherever the course keeps their copy."""

import pytest
from support import Sample, three_questions

from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.submission.copies import leave_out_copies
from autograder.submission.files import scan


@pytest.mark.parametrize(
    ("other_copy", "is_left_out"),
    [
        ("submitted/bo/ps1/words.txt", False),
        ("downloaded/ps1/extracted/bo/words.txt", False),
        ("terms/spring/downloaded/ps1/extracted/bo/words.txt", False),
        ("terms/spring/submitted/bo/ps1/words.txt", False),
        ("terms/spring/autograded/bo/ps1/words.txt", False),
        ("terms/spring/submitted/bo/ps1/ps1.ipynb", True),
        ("terms/spring/autograded/bo/ps1/ps1.ipynb", True),
        ("autograded/bo/ps1/autograder_result.json", True),
        ("terms/spring/solutions/ps1/words.txt", True),
        ("terms/spring/final-grades.csv", True),
        ("downloaded/ps1/extracted/bo/ps1.ipynb", True),
        ("downloaded/ps1/archive/class.zip", True),
    ],
)
def test_only_a_private_file_is_left_out(tmp_path, other_copy, is_left_out):
    assert left_out(tmp_path, "words.txt", other_copy) == (["words.txt"] if is_left_out else [])


@pytest.mark.parametrize("folder", ["autograded", "terms/spring/autograded"])
def test_a_graded_notebook_cannot_be_handed_in(tmp_path, folder):
    assert left_out(tmp_path, "ps1.ipynb", f"{folder}/bo/ps1/ps1.ipynb") == ["ps1.ipynb"]


def left_out(root, name, other_copy):
    Sample(root).write_master(three_questions())
    files = {"submitted/ada/ps1/ps1.ipynb": "{}"}
    files |= dict.fromkeys([other_copy, f"submitted/ada/ps1/{name}"], "the of and")
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    assignment = Assignment(Course(root), "ps1")
    submission = scan(assignment, "ada")
    leave_out_copies(assignment, [submission])
    return submission.copies
