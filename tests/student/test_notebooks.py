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


def execute(client, path):
    """Raises if a cell does."""
    client.nb = nbformat.read(path, 4)
    client.nb.cells.insert(0, nbformat.v4.new_code_cell("%reset -f"))
    outputs = [
        output for cell in client.execute(cleanup_kc=False).cells for output in cell.get("outputs", [])
    ]
    return "".join(output.get("text", "") for output in outputs), outputs


def blank_then_answered(assignment, folder):
    """In one kernel, since starting it and importing the libraries takes longer than most notebooks."""
    path = folder / f"{assignment.id}.ipynb"
    client = nbclient.NotebookClient(
        nbformat.read(path, 4), timeout=120, resources={"metadata": {"path": folder}}
    )
    with client.setup_kernel():
        blank = execute(client, path)
        write_notebooks(assignment, right_answers(assignment), folder)
        return blank, execute(client, path)


@pytest.fixture(autouse=True)
def private_review_log(tmp_path, monkeypatch):
    monkeypatch.setenv("AUTOGRADER_REVIEWS", str(tmp_path / "reviews"))
    monkeypatch.setenv("OMP_NUM_THREADS", "1")


@pytest.mark.parametrize("name", NAMES)
def test_blank_then_answered(name, tmp_path):
    folder = shutil.copytree(ROOT / "assignments" / name, tmp_path / name)
    assignment = Assignment(Course(ROOT), name)
    count = len(assignment.questions)
    # In a thread, since a browser test may own this one's event loop.
    with concurrent.futures.ThreadPoolExecutor() as thread:
        (when_blank, _), (said, outputs) = thread.submit(blank_then_answered, assignment, folder).result()
    assert f"\n0 of {count} questions" in when_blank and "✗" not in when_blank
    assert f"{count} of {count} questions" in said and "✗" not in said and "○" not in said
    assert any("image/png" in output.get("data", {}) for output in outputs)
    automatic = sum(question.points for question in assignment.questions if question.cell.has_hidden_checks)
    assert automatic >= 0.8 * assignment.points
