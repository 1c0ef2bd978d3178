"""A later notebook finds the files that it would under nbgrader, and its outputs still show nothing hidden."""

import json

import pytest
from support import Sample, answer, asserts, cell

SAVE = "with open(path, 'w') as file: file.write(str(number))"
LOAD = "return int(open(path).read())"
MASTERS = {
    "a": [
        answer("save", "def save(path, number):", SAVE),
        asserts("saves", 1, "save('n.txt', 1)", "save('n.txt', 73129)\nsave('new.txt', 50021)"),
        cell("import os\nos.mkdir('empty')\nopen('closing.txt', 'w').write('5');", "closing", locked=True),
    ],
    "b": [cell("open('empty/note.txt', 'w').write('7');", "between", locked=True)],
    "c": [
        answer("load", "def load(path):", LOAD),
        asserts("overwritten", 2, "load", "assert load('n.txt') == 73129"),
        asserts("created", 4, "load", "assert load('new.txt') == 50021"),
        asserts("given", 8, "assert load('closing.txt') + load('empty/note.txt') == 12"),
    ],
}
LOOKS = "import glob\nprint('found', [open(name).read() for name in sorted(glob.glob('*.txt'))])"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Sample(tmp_path_factory.mktemp("several"))
    for name, cells in MASTERS.items():
        course.write_master(cells, name)
    (course.root / "nbgrader_config.py").write_text("")
    course.nbgrader("generate_assignment", "ps1")
    for student, load in ("right", LOAD), ("wrong", f"{LOAD} + 1"):
        works = {
            "a": course.work({"save": f"def save(path, number):\n    {SAVE}"}, "a"),
            "b": course.work({}, "b").add(LOOKS, after="between"),
            "c": course.work({"load": f"def load(path):\n    {load}"}, "c").add(LOOKS, after="load"),
        }
        for name, work in works.items():
            course.submit(student, work, f"{name}.ipynb")
    course.autograder("grade")
    return course


def test_the_scores_are_those_of_nbgrader(course):
    ours = course.scores()
    course.nbgrader("autograde", "ps1", "--force", "--CourseDirectory.autograded_directory=theirs")
    assert ours == course.scores() == {"right": 15, "wrong": 1}


@pytest.mark.parametrize("student", ["right", "wrong"])
@pytest.mark.parametrize("name", ["b", "c"])
def test_outputs_and_advice_come_from_the_clean_files(course, student, name):
    cells = json.loads((course.folder("autograded", student) / f"{name}.ipynb").read_text())["cells"]
    outputs = [c.get("outputs") for c in cells if c["metadata"]["autograder"].get("work")]
    shown = json.dumps([outputs, course.result(student)["questions"]])
    assert "found ['5', '1']" in shown
    assert "73129" not in shown and "73130" not in shown and "50021" not in shown
