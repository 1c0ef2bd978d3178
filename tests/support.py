"""Small courses to test with, and the commands run on them as a user would."""

import copy
import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from nbformat import v4
from nbgrader.api import Gradebook
from warm import PROGRAMS, run_warm

ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent
CONFIGURED = "from autograder.course.doors import configure\nconfigure(c)\n"
STAMP = "2027-01-02 06:46:07.641785 UTC"


def run(program, *arguments, cwd=None, expect=0, env=None):
    """The program's output. Only nbgrader's own commands get the environment's folder on PATH."""
    path = f"{BIN}:/usr/bin:/bin" if program == "nbgrader" else "/usr/bin:/bin"
    environment = os.environ | {"PATH": path} | (env or {})
    if program in PROGRAMS and not env:
        status, said = run_warm([program, *map(str, arguments)], cwd, environment, timeout=280)
    else:
        command = [str(BIN / program), *map(str, arguments)]
        done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=280)
        status, said = done.returncode, done.stdout + done.stderr
    assert expect is None or status == expect, said
    return said


def cell(source, name=None, kind="code", **fields):
    made = v4.new_code_cell(source) if kind == "code" else v4.new_markdown_cell(source)
    if name:
        flags = dict.fromkeys(("grade", "solution", "locked", "task"), False)
        made.metadata["nbgrader"] = flags | {"grade_id": name, "schema_version": 3} | fields
    return made


def answer(name, header, body):
    return cell(f"{header}\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION", name, solution=True)


def asserts(name, points, visible, hidden=None):
    secret = f"\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS" if hidden else ""
    return cell(visible + secret, name, grade=True, locked=True, points=points)


def proof(name="proof", points=4):
    return cell(
        "The model answer is by induction.", name, "markdown", grade=True, solution=True, points=points
    )


def notebook(cells):
    kernel = {"name": "python3", "language": "python", "display_name": "Python 3"}
    return v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})


def three_questions():
    """A locked set-up cell, then three answers whose tests are worth 2, 3 and 5."""
    return [
        cell("# Problem set 1\n\nThree small functions.", kind="markdown"),
        cell("import numpy as np\nOFFSET = 10", "setup", locked=True),
        answer("a1", "def double(x):", "return 2 * x"),
        asserts("t1", 2, "assert double(2) == 4", "assert double(-73129) == -146258"),
        answer("a2", "def mean(xs):", "return np.mean(xs)"),
        asserts("t2", 3, "assert np.allclose(mean([1, 3]), 2)", "assert mean([50021]) == 50021"),
        answer("a3", "def shift(x):", "return x + OFFSET"),
        asserts("t3", 5, "assert shift(1) == 11"),
    ]


RIGHT = {
    "a1": "def double(x):\n    return x + x",
    "a2": "def mean(xs):\n    return sum(xs) / len(xs)",
    "a3": "def shift(x):\n    return OFFSET + x",
}


class Work:
    """A student's copy of a release."""

    def __init__(self, release, answers):
        self.notebook = copy.deepcopy(release)
        self.cells = self.notebook["cells"]
        for name, source in answers.items():
            self[name]["source"] = source

    def __getitem__(self, name):
        return next(c for c in self.cells if c["metadata"].get("nbgrader", {}).get("grade_id") == name)

    def index(self, name):
        return next(index for index, found in enumerate(self.cells) if found is self[name])

    def add(self, source, after, kind="code"):
        self.cells.insert(
            self.index(after) + 1, source if isinstance(source, dict) else cell(source, kind=kind)
        )
        return self

    def remove(self, name):
        return self.cells.pop(self.index(name))

    def strip(self):
        for found in self.cells:
            found["metadata"] = {}
            found.pop("id", None)
        return self

    def text(self):
        return json.dumps(self.notebook, indent=1)


class Sample:
    """A course on disk."""

    def __init__(self, root, assignment="ps1", release="release"):
        self.root, self.assignment, self._release = root, assignment, release

    @classmethod
    def plain(cls, root, cells=None, config="", settings=None):
        course = cls(root)
        course.write_master(cells or three_questions())
        (root / "nbgrader_config.py").write_text(f"c = get_config()\n{config}")
        if settings:
            (root / "course.yaml").write_text(settings)
        course.autograder("build")
        return course

    @classmethod
    def starter(cls, root):
        run("autograder", "init", root)
        return cls(root, "warmup", "assignments")

    @classmethod
    def one_of_ours(cls, root, assignment):
        for folder in "source", "solutions", "assignments":
            shutil.copytree(ROOT / folder / assignment, root / folder / assignment)
        shutil.copy(ROOT / "solutions/mistake_words.yaml", root / "solutions")
        shutil.copy(ROOT / "nbgrader_config.py", root)
        return cls(root, assignment, "assignments")

    def write_master(self, cells, name=None):
        path = self.root / "source" / self.assignment / f"{name or self.assignment}.ipynb"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(notebook(cells)))

    def work(self, answers=RIGHT, name=None):
        path = self.root / self._release / self.assignment / f"{name or self.assignment}.ipynb"
        return Work(json.loads(path.read_text()), answers)

    def folder(self, step, student):
        return self.root / step / student / self.assignment

    def submit(self, student, work, name=None, timestamp=STAMP):
        path = self.folder("submitted", student) / (name or f"{self.assignment}.ipynb")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(work if isinstance(work, bytes) else work.text().encode())
        if timestamp:
            (self.folder("submitted", student) / "timestamp.txt").write_text(timestamp)
            (self.folder("submitted", student) / "submission_secret.txt").write_text(student)
        return path

    def autograder(self, *arguments, **options):
        return run("autograder", *arguments, cwd=self.root, **options)

    def nbgrader(self, *arguments, **options):
        return run("nbgrader", *arguments, cwd=self.root, **options)

    def grades(self):
        self.autograder("export", "--format=json", "--output=grades.json", expect=None)
        return {row["student"]: row for row in json.loads((self.root / "grades.json").read_text())}

    def result(self, student):
        return json.loads((self.folder("autograded", student) / "autograder_result.json").read_text())

    def graded_cells(self, student):
        return json.loads((self.folder("autograded", student) / f"{self.assignment}.ipynb").read_text())[
            "cells"
        ]

    def page(self, student):
        return (self.folder("feedback", student) / f"{self.assignment}.html").read_text()

    @contextmanager
    def gradebook(self, url=None):
        with Gradebook(url or f"sqlite:///{self.root}/gradebook.db") as book:
            yield book
            book.db.commit()

    def scores(self, url=None):
        """As nbgrader reads them."""
        with self.gradebook(url) as book:
            return {s.student_id: s.score for s in book.assignment_submissions(self.assignment)}

    def mark(self, student, name, score, comment=None, url=None):
        """As formgrader does."""
        with self.gradebook(url) as book:
            grade = book.find_grade(name, self.assignment, self.assignment, student)
            grade.manual_score, grade.needs_manual_grade = score, False
            if comment:
                book.find_comment(name, self.assignment, self.assignment, student).manual_comment = comment


WARMUP = {
    "rate_answer": "rate = 2 / 3",
    "rate_formula_answer": 'rate_formula = "(h + alpha) / (n + 2*alpha)"',
    "smoothed_rate_answer": "def smoothed_rate(t, alpha):\n    return (sum(t) + alpha) / (len(t) + 2 * alpha)",
}
