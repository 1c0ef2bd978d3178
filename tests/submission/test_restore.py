"""Any mix of deleting, copying, splitting, moving and typing into cells. Each seed is one student."""

import copy
import json
import random

import pytest
from support import Sample, answer, asserts, cell, proof

from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.submission.identify import identify
from autograder.submission.reading import read_cells
from autograder.submission.restore import restore


def typed(name, key):
    return cell(
        f"{name} = ...\n### BEGIN SOLUTION\n{name} = {key}\n### END SOLUTION", f"{name}_answer", solution=True
    )


def prose(text):
    return cell(text, kind="markdown")


MASTER = [
    prose("# Sums\n\nA few things to do with a list."),
    cell("import math\nOFFSET = 10", "setup", locked=True),
    cell("data = [2, 3, 7]"),
    prose("Add the data up."),
    typed("total", "sum(data)"),
    asserts("t1", 1, "assert total > 0", "assert total == 12"),
    prose("Now a function, which shifts each entry."),
    answer("a2", "def shift(xs):", "return [x + OFFSET for x in xs]"),
    asserts("t2", 2, "assert shift([1]) == [11]", "assert shift(data)[-1] == 17"),
    prose("What is the mean?"),
    typed("mean", "total / len(data)"),
    asserts("t3", 4, "assert math.isclose(mean, 4)"),
    prose("Prove that a mean lies between the extremes."),
    proof(),
]
RIGHT = {
    "total_answer": "total = 0\nfor entry in data:\n    total += entry",
    "a2": "def moved(x):\n    return x + OFFSET\n"
    "def shift(xs):\n    ys = [\n        moved(x) for x in xs\n    ]\n    return ys",
    "mean_answer": "count = len(data)\nmean = total / count",
    "proof": "Each entry is at most the largest.\nSo the sum is at most n times it.",
}
OBSTACLES = [
    "import seaborn",
    "%autosave 60",
    "open('C:/Users/me/a.txt')",
    "assert 1 == 2",
    "drive.mount('/x')",
]
SCRATCH = ["total = -1", "mean = None", "def shift(xs): return xs", "data = []", "len = 3", "OFFSET = 0"]


def source(found):
    return "".join(found["source"])


def is_work(found):
    return found.get("has_work")


def delete(cells, draw):
    if spare := [index for index, found in enumerate(cells) if not is_work(found)]:
        del cells[draw.choice(spare)]


def duplicate(cells, draw):
    twin = copy.deepcopy(draw.choice(cells)) | {"id": f"{draw.getrandbits(40):010x}"}
    cells.insert(draw.randrange(len(cells) + 1), twin)


def move(cells, draw):
    whole = [index for index, found in enumerate(cells) if not found.get("is_part")]
    moved = cells.pop(draw.choice(whole))
    gaps = [
        index for index in range(len(cells) + 1) if index == len(cells) or not cells[index].get("is_part")
    ]
    cells.insert(draw.choice(gaps), moved)


def split(cells, draw):
    index = draw.randrange(len(cells))
    lines = source(first := cells[index]).split("\n")
    if len(lines) > 1:
        cut = draw.randrange(1, len(lines))
        second = copy.deepcopy(first) | {
            "source": "\n".join(lines[cut:]),
            "id": f"{draw.getrandbits(40):010x}",
        }
        first["source"] = "\n".join(lines[:cut])
        second["metadata"] = draw.choice([second["metadata"], {}])
        cells.insert(index + 1, second)
        first["is_part"] = second["is_part"] = True


def type_into(cells, draw):
    found, line = draw.choice(cells), f"mine_{draw.getrandbits(20)} = 1"
    if found["cell_type"] == "code":
        line = f"{draw.choice(OBSTACLES)}\n{line}"
    found["source"] = draw.choice([f"{line}\n{source(found)}", f"{source(found)}\n{line}"])
    found["has_work"] = True


def add_scratch(cells, draw):
    cells.insert(draw.randrange(len(cells) + 1), cell(draw.choice(SCRATCH)) | {"has_work": True})


def strip(cells, draw):
    for found in cells:
        found["metadata"] = {}
        found.pop("id", None)


def mangled(course, seed):
    """Splitting comes last, since a student's kernel could not have run half of a statement anywhere else."""
    draw, work = random.Random(seed), course.work(RIGHT)
    for name in RIGHT:
        work[name]["has_work"] = True
    for change in draw.choices([delete, duplicate, move, type_into, add_scratch], k=draw.randint(1, 7)):
        change(work.cells, draw)
    for change in draw.choices([split, strip], [4, 1], k=draw.randint(0, 2)):
        change(work.cells, draw)
    return work


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return Sample.plain(tmp_path_factory.mktemp("restore"), MASTER)


@pytest.fixture(scope="module")
def restored(course):
    assignment = Assignment(Course(course.root), "ps1")
    (master,), path, found = assignment.masters, course.root / "mangled.ipynb", []
    for seed in range(600):
        path.write_text(mangled(course, seed).text())
        cells = read_cells(path, assignment.course.limits)
        found.append((seed, cells, restore(master, cells, identify(cells, master.cells))))
    return master, found


def lines_of(texts):
    return {line.strip() for text in texts for line in text.split("\n")} - {""}


def test_every_line_of_the_students_work_survives(restored):
    master, found = restored
    given = lines_of(origin.released for origin in master.cells)
    for seed, cells, notebook in found:
        kept = lines_of(placed.source for placed in notebook.cells if placed.is_work)
        assert lines_of(submitted.source for submitted in cells) - given <= kept, seed


def test_the_masters_cells_are_all_there_in_order_and_its_tests_untouched(restored):
    master, found = restored
    for seed, _, notebook in found:
        order = [master.cells.index(placed.master) for placed in notebook.cells if placed.master]
        assert order == sorted(order) and set(order) == set(range(len(master.cells))), seed
        tests = [placed.source for placed in notebook.cells if placed.is_test]
        assert tests == [question.cell.cell["source"] for question in master.questions[:3]], seed


def test_a_tidy_notebook_is_left_as_it_is(course, restored):
    master, path = restored[0], course.root / "tidy.ipynb"
    path.write_text(course.work(RIGHT).add("print(total)", "total_answer").add("total = 0", "t3").text())
    cells = read_cells(path, Course(course.root).limits)
    notebook = restore(master, cells, identify(cells, master.cells))
    assert [placed.submitted.source for placed in notebook.cells] == [submitted.source for submitted in cells]
    assert notebook.repairs == []


def test_right_work_never_ends_with_a_final_loss(course):
    seeds = range(120)
    for seed in seeds:
        course.submit(str(seed), mangled(course, seed))
    course.autograder("grade", expect=None)
    results = {seed: course.result(str(seed))["questions"] for seed in seeds}
    final_losses = {
        seed: json.dumps(question)
        for seed, questions in results.items()
        for question in questions
        if not question["doubt"] and question["score"] not in (None, question["max_score"])
    }
    assert final_losses == {}
    # Flagging them all would be no achievement.
    assert (
        sum(any(question["doubt"] for question in questions) for questions in results.values())
        < len(seeds) / 4
    )
