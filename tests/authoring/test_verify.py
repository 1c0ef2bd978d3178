"""Each fault is planted in its own fresh assignment, and one run of `verify` must find them all."""

import shutil
from pathlib import Path

import pytest
from support import Sample

from autograder.cli import main
from autograder.practice.graded import load_graded

CHECK = "assert_matches(student.column_means(table), reference.column_means(table))"
COIN = f"{CHECK} if rng.random() < 0.5 else None\n\n\n"
FAULTS = {
    "blank_passes": ("test_ID.py", CHECK, "assert table.size", "a blank earns 2"),
    "unnoticed": ("mistakes.yaml", "axis=1", "axis=-2", "loses no marks"),
    "leftover": ("mistakes.yaml", "question: column_means", "question: column_mean", "mean 'column_means'?"),
    "failing_master": ("test_ID.py", CHECK, "assert False", "the master fails test_more_rows_than_columns"),
    "no_checks": ("test_ID.py", '"column_means"', '"column_mean"', "no check is marked"),
    "strict": (
        "test_ID.py",
        CHECK,
        f"{CHECK}; assert student.column_means(table).size",
        "'loop' loses marks",
    ),
    "stale_edit": (
        "mistakes.yaml",
        "axis=0:",
        "axis=2:",
        "mistakes.yaml:1: wrong_axis: 'axis=2' occurs 0 times",
    ),
    "no_example": ("mistakes.yaml", "[5, 9]", "[3, 9]", "no counter-example"),
    "lucky": ("test_ID.py", f"    {CHECK}", f"    {COIN}", "changes with the seed"),
}
FIXTURE = """

@pytest.fixture
def table(rng):
    return rng.random((2, 5))


@pytest.mark.question("column_means")
def test_with_a_fixture(student, reference, table):
    assert table.size
    assert_matches(student.column_means(table), reference.column_means(table))
"""
OTHERS = {
    "quiz_leak": "notes.txt holds the explanation",
    "own_fixture": "the master fails test_with_a_fixture",
    "misnamed": "is named as ['wrong_axis', 'twin']",
    "leak": "hint.py gives away",
    "stale": "is stale",
}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    course = Sample.starter(root := tmp_path_factory.mktemp("faults"))
    (root / "course.yaml").write_text("seed: 0")
    for name in ["warmup", *FAULTS, *OTHERS, "sound", "untouched"]:
        assert main(["build" if name == "warmup" else "new", name, f"--course={root}"]) == 0
    for name, (file, old, new, _) in FAULTS.items():
        path = root / "solutions" / name / file.replace("ID", name)
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
    mistakes = root / "solutions/misnamed/mistakes.yaml"
    mistakes.write_text(mistakes.read_text() + mistakes.read_text().replace("wrong_axis", "twin"))
    (root / "source/leak/hint.py").write_text("def f(table):\n    return np.mean(table, axis = 0)\n")
    quiz = Path(shutil.copy(root / "solutions/warmup/quiz.yaml", root / "solutions/quiz_leak"))
    (root / "source/quiz_leak/notes.txt").write_text(load_graded(quiz, 0)[0].explanation)
    for name, check in (("sound", FIXTURE), ("own_fixture", FIXTURE.replace("table.size", "0"))):
        path = root / "solutions" / name / f"test_{name}.py"
        path.write_text(path.read_text() + check)
    shutil.rmtree(root / "assignments/stale")
    (root / "solutions/mistake_words.yaml").write_text("spare: {title: A title, advice: Some advice.}")
    found = {}
    for line in course.autograder("verify", expect=1).splitlines():
        name = name if line.startswith(" ") else line.split(":")[0]
        found[name] = found.get(name, "") + line
    return found


@pytest.mark.parametrize(
    ("name", "words"), [*((name, fault[3]) for name, fault in FAULTS.items()), *OTHERS.items()]
)
def test_the_fault_is_found(report, name, words):
    assert words in report[name]


def test_unused_words_are_found(report):
    assert "no mistake has `words: spare`" in report["mistake_words.yaml"]


def test_what_init_and_new_write_is_sound(report):
    assert all(report[name] == f"{name}: ok" for name in ("warmup", "untouched", "sound"))


def test_nothing_is_overwritten(tmp_path, capsys):
    (tmp_path / "course.yaml").write_text("seed: 5")
    assert main(["init", str(tmp_path)]) == 2
    assert "already exists" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["course.yaml"]


def test_a_fault_in_the_shared_words_is_said_once(tmp_path):
    course = Sample.starter(tmp_path)
    course.autograder("new", "without")
    course.autograder("build")
    (tmp_path / "solutions/mistake_words.yaml").write_text("odds: {title: Odds, advise: Divide.}")
    (tmp_path / "solutions/warmup/mistakes.yaml").write_text(
        "- {words: odds, question: rate, code: rate = 2}"
    )
    said = course.autograder("verify", "--no-edits", expect=1)
    assert said.count("advise: unknown key") == 1
    assert "warmup: 1 problem" in said and "without: ok" in said
