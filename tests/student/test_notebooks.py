"""The course's notebooks in a real kernel, as a student meets them."""

import concurrent.futures
import shutil

import nbclient
import nbformat
import pytest
from support import ROOT

from autograder.authoring.simulate import right_answers, write_notebooks
from autograder.course.assignment import Assignment
from autograder.course.course import Course

NAMES = sorted(path.name for path in (ROOT / "source").iterdir())


def execute(book, folder):
    """Raises if a cell does. In a thread, since a browser test may own this one's event loop."""
    client = nbclient.NotebookClient(book, timeout=120, resources={"metadata": {"path": folder}})
    with concurrent.futures.ThreadPoolExecutor() as thread:
        outputs = [
            output
            for found in thread.submit(client.execute).result().cells
            for output in found.get("outputs", [])
        ]
    return "".join(output.get("text", "") for output in outputs), outputs


@pytest.fixture(autouse=True)
def private_review_log(tmp_path, monkeypatch):
    monkeypatch.setenv("AUTOGRADER_REVIEWS", str(tmp_path / "reviews"))
    monkeypatch.setenv("OMP_NUM_THREADS", "1")


@pytest.mark.parametrize("name", NAMES)
def test_blank_then_answered(name, tmp_path):
    folder = shutil.copytree(ROOT / "assignments" / name, tmp_path / name)
    assignment = Assignment(Course(ROOT), name)
    count = len(assignment.questions)
    said, _ = execute(nbformat.read(folder / f"{name}.ipynb", 4), folder)
    assert f"\n0 of {count} questions" in said and "✗" not in said

    write_notebooks(assignment, right_answers(assignment), folder)
    said, outputs = execute(nbformat.read(folder / f"{name}.ipynb", 4), folder)
    assert f"{count} of {count} questions" in said and "✗" not in said and "○" not in said
    assert any("image/png" in output.get("data", {}) for output in outputs)
    automatic = sum(question.points for question in assignment.questions if question.cell.has_hidden_checks)
    assert automatic >= 0.8 * assignment.points
