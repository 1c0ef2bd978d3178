"""Showing chosen questions: `practice.quiz("one", "two")`."""

import shutil

import nbformat
import pytest

from autograder import practice
from autograder.practice.audit import audit
from autograder.practice.reviewlog import ReviewLog
from autograder.practice.sessions import QuizSession


def test_chosen_questions_come_in_the_order_given(manual):
    session = QuizSession([manual / "practice.yaml"], ReviewLog(), 1, ids=["limits", "smoothed", "limits"])
    assert (len(session), session.variant.question.id) == (2, "limits")
    session.go(1)
    assert session.variant.question.id == "smoothed"


@pytest.mark.parametrize(
    ("ids", "cause"),
    [
        (("limits", "smothed"), "practice.yaml has no question 'smothed'. It has: heavier_smoothing, "),
        ((["limits", "smoothed"],), "Give each id by itself"),
        ((3,), "Give each id by itself"),
    ],
)
def test_a_wrong_id_is_named_in_the_notebook_and_by_the_audit(
    ids, cause, manual, tmp_path, monkeypatch, capsys
):
    folder = shutil.copytree(manual, tmp_path / "coins")
    monkeypatch.chdir(folder)
    practice.quiz(*ids)
    assert cause in capsys.readouterr().out

    sources = ['practice.quiz("limits")  # practice.quiz("old")', f"%time 1\npractice.quiz{ids!r}"]
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "coins.ipynb")
    (problem,) = audit(folder, tmp_path)
    assert f"coins.ipynb: cell 2: {cause}" in problem
