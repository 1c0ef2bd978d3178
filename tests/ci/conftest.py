import json
import shutil
from contextlib import contextmanager

import pytest
from nbgrader.api import Gradebook

from autograder.authoring.simulate import SimulatedClass, right_answers, write_notebooks
from autograder.cli import main
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.grading import grader


@pytest.fixture(scope="session")
def graded_once(tmp_path_factory):
    """Eight simulated students, one of them unreadable. Ada's proof is marked, and `absent` handed in nothing."""
    root = tmp_path_factory.mktemp("ci") / "course"
    assert main(["init", str(root)]) == 0
    assignment = Assignment(Course(root), "warmup")
    simulated = SimulatedClass(assignment)
    for student in ("bo", "cy", "di", "ed", "flo", "gé [1]", "unreadable"):
        write_notebooks(assignment, simulated.answers(student, 0.5), root / "submitted" / student / "warmup")
    write_notebooks(assignment, right_answers(assignment), root / "submitted/ada/warmup")
    (root / "submitted/unreadable/warmup/warmup.ipynb").write_text("not a notebook")
    assert main(["grade", "--course", str(root)]) == 1
    with Gradebook(f"sqlite:///{root}/gradebook.db", "course") as gradebook:
        gradebook.add_student("absent")
        grade = gradebook.find_grade("limit", "warmup", "warmup", "ada")
        grade.manual_score, grade.needs_manual_grade = 0.5, False
        gradebook.find_comment("limit", "warmup", "warmup", "ada").manual_comment = "Half way there."
        gradebook.db.commit()
    return root


@pytest.fixture
def checkout(graded_once, tmp_path):
    """Makes what another machine would have: the course, the submissions and the gradebook."""

    def copy(name):
        return shutil.copytree(graded_once, tmp_path / name, ignore=shutil.ignore_patterns("autograded"))

    return copy


@pytest.fixture
def exported(tmp_path):
    def export(root):
        main(["export", "--course", str(root), "--format", "json", "--output", str(tmp_path / "grades.json")])
        return {row["student"]: row for row in json.loads((tmp_path / "grades.json").read_text())}

    return export


@pytest.fixture
def grader_failing_on(monkeypatch):
    @contextmanager
    def failing(student):
        def locate(assignment, submission, real=grader.locate):
            if submission.student == student:
                raise RuntimeError("a fault of the grader")
            return real(assignment, submission)

        with monkeypatch.context() as patch:
            patch.setattr(grader, "locate", locate)
            yield

    return failing
