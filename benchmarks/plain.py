"""Plain nbgrader courses of eight NumPy questions, and simulated classes in which every notebook differs."""

import json
import random

from nbformat import v4

# Name, solution, a wrong answer, a visible test and a hidden one.
QUESTIONS = [
    ("centre", "X - X.mean(axis=0)", "X - X.mean()", "centre(T).shape == T.shape", "np.allclose(centre(T).sum(0), 0)"),
    ("scale", "X / X.std(axis=0)", "X / X.var(axis=0)", "scale(T).ndim == 2", "np.allclose(scale(T).std(0), 1)"),
    ("norms", "np.sqrt((X**2).sum(1))", "(X**2).sum(1)", "len(norms(T)) == 50", "np.allclose(norms(np.eye(2) * 3), 3)"),
    ("gram", "X.T @ X", "X @ X.T", "gram(T).ndim == 2", "np.allclose(gram(T), np.einsum('ij,ik', T, T))"),
    ("winners", "X.argmax(axis=1)", "X.argmin(axis=1)", "len(winners(T)) == 50", "list(winners(np.eye(2))) == [0, 1]"),
    ("shares", "X / X.sum(1)[:, None]", "X / X.sum()", "shares(T).min() > 0", "np.allclose(shares(T).sum(1), 1)"),
    ("spread", "np.ptp(X, axis=0)", "X.max(axis=0)", "len(spread(T)) == 4", "np.allclose(spread(T + 1), spread(T))"),
    ("ranks", "X.argsort(0).argsort(0)", "X.argsort(0)", "ranks(T).max() == 49", "ranks(T)[T[:, 0].argmin(), 0] == 0"),
]  # fmt: skip
SETUP = "import numpy as np\nT = np.random.default_rng(0).random((50, 4))"
EXTRAS = {
    "light": ("", ""),
    "pandas": ("\nimport pandas as pd", "pd.DataFrame(T).describe()"),
    "heavy": (
        "\nimport matplotlib.pyplot as plt\nfrom sklearn.naive_bayes import GaussianNB",
        "labels = GaussianNB().fit(T, T[:, 0] > 0.5).predict(T)\nplt.scatter(T[:, 0], T[:, 1], c=labels);",
    ),
}


def _cell(source, name, **fields):
    flags = dict.fromkeys(("grade", "solution", "locked", "task"), False)
    return v4.new_code_cell(
        source, metadata={"nbgrader": flags | {"grade_id": name, "schema_version": 3} | fields}
    )


def write_course(root, kind):
    imports, ending = EXTRAS[kind]
    cells = [_cell(SETUP + imports, "setup", locked=True)]
    for name, right, _, visible, hidden in QUESTIONS:
        answer = f"def {name}(X):\n    ### BEGIN SOLUTION\n    return {right}\n    ### END SOLUTION"
        test = f"assert {visible}\n### BEGIN HIDDEN TESTS\nassert {hidden}\n### END HIDDEN TESTS"
        cells += [
            v4.new_markdown_cell(f"## Write `{name}`"),
            _cell(answer, f"{name}_answer", solution=True),
            _cell(test, name, grade=True, locked=True, points=1),
        ]
    cells += [v4.new_code_cell(ending)] * bool(ending)
    kernel = {"name": "python3", "language": "python", "display_name": "Python 3"}
    (root / "source/ps1").mkdir(parents=True)
    (root / "source/ps1/ps1.ipynb").write_text(
        json.dumps(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}))
    )
    (root / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'plain'\n")


def write_class(root, size, change=lambda number, cells: None):
    """Returns the score that each student should get."""
    release, scores = (root / "release/ps1/ps1.ipynb").read_text(), {}
    for number in range(size):
        notebook, draw, student = json.loads(release), random.Random(number), f"s{number:04}"
        by_name = {cell["metadata"].get("nbgrader", {}).get("grade_id"): cell for cell in notebook["cells"]}
        correct = [draw.random() < 0.85 for _ in QUESTIONS]
        for (name, right, wrong, *_), is_right in zip(QUESTIONS, correct, strict=True):
            body = f"result_{number} = {right if is_right else wrong}\n    return result_{number}"
            by_name[f"{name}_answer"]["source"] = f"def {name}(X):\n    {body}"
        change(number, by_name)
        (folder := root / "submitted" / student / "ps1").mkdir(parents=True)
        (folder / "ps1.ipynb").write_text(json.dumps(notebook, indent=1))
        scores[student] = sum(correct)
    return scores
