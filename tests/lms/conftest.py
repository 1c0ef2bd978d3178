import json
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import Sample

from autograder.authoring.scaffold import start_course
from autograder.authoring.simulate import right_answers, write_notebooks
from autograder.cli import main
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.course.questions import Role


@dataclass
class Desk:
    """A course, and the commands that a grader would type in it."""

    root: Path
    capture: pytest.CaptureFixture

    def run(self, *arguments):
        self.capture.readouterr()
        status = main([*map(str, arguments), "--course", str(self.root)])
        self.out, self.err = self.capture.readouterr()
        return status

    def grade(self):
        self.run("grade", "--jobs=1")
        return SimpleNamespace(stdout=self.out, stderr=self.err)

    def write(self, name, text):
        (self.root / name).write_text(text, encoding="utf-8")
        return self.root / name

    def configure(self, text):
        lines = (self.root / "course.yaml").read_text().splitlines()
        self.write("course.yaml", next(line for line in lines if line.startswith("seed:")) + "\n" + text)

    def roster(self, text):
        assert self.run("roster", self.write("roster.csv", text)) == 0, self.err

    def load(self, files, *options):
        with zipfile.ZipFile(self.root / "download.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return self.run("import", self.root / "download.zip", "--assignment", "warmup", *options)

    def mark(self, student, score, comment=None):
        Sample(self.root, "warmup").mark(student, "limit", score, comment)

    def scores(self):
        """The final ones."""
        return {s: record["score"] for s, record in self.records().items() if record["status"] == "graded"}

    def folder(self, student):
        return self.root / "submitted" / student / "warmup"

    def submitted(self):
        """Each student's files and time."""
        return {
            folder.parent.name: {
                path.relative_to(folder).as_posix(): path.read_text()
                for path in folder.rglob("*")
                if path.is_file() and path.name != "submission_secret.txt"
            }
            for folder in self.root.glob("submitted/[!.]*/warmup")
        }

    def records(self):
        assert self.run("export", "--format=json") == 0, self.err
        return {record["student"]: record for record in json.loads(self.out)}


@pytest.fixture(scope="session")
def blank_course(tmp_path_factory):
    start_course(root := tmp_path_factory.mktemp("lms") / "course")
    return root


@pytest.fixture(scope="session")
def notebooks(blank_course, tmp_path_factory):
    """`automatic` earns 5 of 6 with nothing left to mark. `written` also answers the hand-marked question."""
    assignment, folder = Assignment(Course(blank_course), "warmup"), tmp_path_factory.mktemp("work")
    right = right_answers(assignment)
    automatic = {cell: answer for cell, answer in right.items() if cell.role is not Role.WRITTEN}
    found = {}
    for name, answers in (("written", right), ("automatic", automatic), ("blank", {})):
        write_notebooks(assignment, answers, folder)
        found[name] = (folder / "warmup.ipynb").read_text()
    return found


@pytest.fixture
def desk(blank_course, tmp_path, capsys):
    return Desk(shutil.copytree(blank_course, tmp_path / "course"), capsys)
