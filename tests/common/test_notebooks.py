import pytest
from support import asserts, cell

from autograder.common.notebooks import graded_cells


@pytest.mark.parametrize(
    ("above_first", "above_second", "titles"),
    [
        ("# Homework 3", "**Q2.** Add them.", ["t1", "t2"]),
        ("# Homework 3\n## Sums", "## Means", ["Sums", "Means"]),
        ("# Sums", "# Means", ["Sums", "Means"]),
        ("# Sums (2 points)", "Go on.", ["Sums (2 points)", "t2"]),
        ("## Sums\n```python\n# for example\n```", "~~~\n# a comment\n~~~\n## Means", ["Sums", "Means"]),
    ],
)
def test_a_question_is_titled_by_its_own_heading(above_first, above_second, titles):
    cells = [
        cell(above_first, kind="markdown"),
        asserts("t1", 1, "pass"),
        cell(above_second, kind="markdown"),
        asserts("t2", 1, "pass"),
    ]
    assert [title for _, title in graded_cells(cells)] == titles
