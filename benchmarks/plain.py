"""Plain nbgrader courses of eight questions, and simulated classes in which every notebook differs."""

import json
import random
from typing import NamedTuple

from nbformat import v4


class Exercise(NamedTuple):
    name: str
    parameters: str
    right: str
    wrong: str
    # One statement on each line.
    visible: str
    hidden: str


CLOSE = "np.testing.assert_allclose"
ARRAYS = [
    Exercise("softmax", "z", "np.exp(z - z.max()) / np.exp(z - z.max()).sum()", "np.exp(z) / np.exp(z).max()",
        "assert softmax(np.zeros(4)).shape == (4,)", f"{CLOSE}(softmax(scores[0]).sum(), 1)"),
    Exercise("moving_mean", "x, k", "np.convolve(x, np.ones(k) / k, 'valid')", "np.convolve(x, np.ones(k), 'valid')",
        "assert len(moving_mean(np.arange(6.0), 3)) == 4",
        f"{CLOSE}(moving_mean(np.arange(5.0), 2), [0.5, 1.5, 2.5, 3.5])"),
    Exercise("rescale", "X", "(X - X.min(0)) / np.ptp(X, axis=0)", "(X - X.min(0)) / X.max(0)",
        "assert rescale(scores).min() == 0", f"{CLOSE}(rescale(scores + 5).max(0), 1)"),
    Exercise("cosine", "a, b", "a @ b / np.linalg.norm(a) / np.linalg.norm(b)", "a @ b / np.linalg.norm(a)",
        f"{CLOSE}(cosine(np.array([1.0, 0]), np.array([0, 1.0])), 0)",
        f"v = np.random.default_rng(3).normal(size=9)\n{CLOSE}(cosine(v, 4 * v), 1)"),
    Exercise("one_hot", "labels, k", "np.eye(k)[labels]", "np.eye(k)[labels - 1]",
        "assert one_hot(np.array([0, 2]), 3).shape == (2, 3)",
        "np.testing.assert_array_equal(one_hot(groups, 3).argmax(1), groups)"),
    Exercise("rmse", "a, b", "np.sqrt(np.mean((a - b) ** 2))", "np.mean((a - b) ** 2)",
        "assert rmse(np.ones(3), np.ones(3)) == 0", f"{CLOSE}(rmse(scores, scores + 3), 3)"),
    Exercise("distances", "X", "np.linalg.norm(X[:, None] - X[None], axis=2)", "np.abs(X[:, None] - X[None]).sum(2)",
        "assert distances(scores[:5]).shape == (5, 5)", f"{CLOSE}(distances(np.array([[0, 0], [3, 4.0]]))[0, 1], 5)"),
    Exercise("top_three", "x", "np.argsort(x)[::-1][:3]", "np.argsort(x)[:3]",
        "assert len(top_three(np.arange(7))) == 3", "assert top_three(scores[:, 0])[0] == scores[:, 0].argmax()"),
]  # fmt: skip
TABLES = [
    Exercise("group_means", "t", "t.groupby('group')['a'].mean()", "t.groupby('group')['a'].sum()",
        "assert len(group_means(table)) == 3", f"{CLOSE}(group_means(table.assign(a=2.0)), 2)"),
    Exercise("above", "t, level", "t[t['a'] > level]", "t[t['a'] < level]",
        "assert list(above(table, 0).columns) == list(table.columns)",
        "pd.testing.assert_frame_equal(above(table, -99), table)"),
    Exercise("p_value", "z", "2 * stats.norm.sf(abs(z))", "stats.norm.sf(abs(z))",
        "assert 0 < p_value(1.0) < 1", f"{CLOSE}(p_value(1.96), 0.05, atol=1e-3)"),
    Exercise("slope", "X, y", "LinearRegression().fit(X, y).coef_[0]", "LinearRegression().fit(X, y).intercept_",
        "assert np.ndim(slope(np.array([[0.0], [1], [2]]), np.array([1.0, 2, 3]))) == 0",
        f"{CLOSE}(slope(scores, 7 * scores[:, 0] + 1), 7)"),
]  # fmt: skip
_DATA = """import numpy as np
rng = np.random.default_rng(0)
scores, groups = rng.normal(size=(60, 4)), rng.integers(3, size=60)"""
_LIBRARIES = """
import matplotlib.pyplot as plt
import pandas as pd
from scipy import stats
from sklearn.linear_model import LinearRegression
table = pd.DataFrame(scores, columns=list("abcd")).assign(group=groups)"""


class Kind(NamedTuple):
    setup: str
    exercises: list[Exercise]
    ending: str
    # The cells that students add below a test, each with its share of the questions.
    added: dict[str, float]


_SCRATCH = {
    "print({name})": 0.15,
    "trial = np.arange(6).reshape(2, 3)\nprint(trial.sum(0))": 0.15,
    "scores[:2]": 0.08,
}
KINDS = {
    "light": Kind(_DATA, ARRAYS, "print('The best three are', top_three(scores.sum(1)))", _SCRATCH),
    "heavy": Kind(
        _DATA + _LIBRARIES,
        ARRAYS[:4] + TABLES,
        "plt.scatter(table['a'], table['b'], c=groups);",
        _SCRATCH | {"table.head()": 0.08, "plt.hist(scores[:, 0]);": 0.04},
    ),
}
SHARE_WRONG = 0.2


def _cell(source, name, **fields):
    flags = dict.fromkeys(("grade", "solution", "locked", "task"), False)
    return v4.new_code_cell(
        source, metadata={"nbgrader": flags | {"grade_id": name, "schema_version": 3} | fields}
    )


def write_course(root, kind):
    cells = [_cell(kind.setup, "setup", locked=True)]
    for name, parameters, right, _, visible, hidden in kind.exercises:
        answer = (
            f"def {name}({parameters}):\n    ### BEGIN SOLUTION\n    return {right}\n    ### END SOLUTION"
        )
        test = f"{visible}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
        cells += [
            v4.new_markdown_cell(f"## Write `{name}`"),
            _cell(answer, f"{name}_answer", solution=True),
            _cell(test, name, grade=True, locked=True, points=1),
        ]
    cells.append(v4.new_code_cell(kind.ending))
    kernel = {"name": "python3", "language": "python", "display_name": "Python 3"}
    (root / "source/ps1").mkdir(parents=True)
    (root / "source/ps1/ps1.ipynb").write_text(
        json.dumps(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}))
    )
    (root / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'plain'\n")


def write_class(root, kind, size, change=lambda number, cells: None):
    """Returns the score that each student should get."""
    release, scores = (root / "release/ps1/ps1.ipynb").read_text(), {}
    for number in range(size):
        notebook, draw, student = json.loads(release), random.Random(number), f"s{number:04}"
        cells, scores[student] = notebook["cells"], 0
        by_name = {cell["metadata"].get("nbgrader", {}).get("grade_id"): cell for cell in cells}
        for name, parameters, right, wrong, *_ in kind.exercises:
            is_right = draw.random() >= SHARE_WRONG
            scores[student] += is_right
            body = f"result_{number} = {right if is_right else wrong}\n    return result_{number}"
            by_name[f"{name}_answer"]["source"] = f"def {name}({parameters}):\n    {body}"
            for source, share in kind.added.items():
                if draw.random() < share:
                    cells.insert(cells.index(by_name[name]) + 1, v4.new_code_cell(source.format(name=name)))
        change(number, by_name)
        (folder := root / "submitted" / student / "ps1").mkdir(parents=True)
        (folder / "ps1.ipynb").write_text(json.dumps(notebook, indent=1))
    return scores
