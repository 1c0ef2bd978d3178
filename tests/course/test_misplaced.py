"""Private files in source/, and answers that stand outside their markers."""

import gzip

import pytest
from support import ROOT, Sample, answer, asserts, cell

from autograder.cli import main
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.course.releases.giveaways import all_giveaways

EMPTY = "    ### BEGIN SOLUTION\n    ### END SOLUTION\n"
SETUP = cell("import numpy as np\nfrom autograder.student import check", "setup", locked=True)
SOLVED = answer("solved", "def double(x):", "return 2 * x")


def refused(root, cells, files=None):
    Sample(root).write_master([SETUP, *cells])
    (root / "nbgrader_config.py").touch()
    for name, content in (files or {}).items():
        (root / "source/ps1" / name).parent.mkdir(exist_ok=True)
        (root / "source/ps1" / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return all_giveaways(Assignment(Course(root), "ps1"))


@pytest.mark.parametrize(
    ("original", "home"),
    [
        ("warmup/quiz.yaml", "ps1/quiz.yaml"),
        ("warmup/mistakes.yaml", "ps1/mistakes.yaml"),
        ("warmup/alternatives.yaml", "ps1/alternatives.yaml"),
        ("warmup/test_warmup.py", "ps1/test_ps1.py"),
        ("warmup/reference.py", "ps1/reference.py"),
        ("mistake_words.yaml", "mistake_words.yaml"),
    ],
)
def test_a_private_file_is_known_by_what_it_holds(tmp_path, original, home):
    path = ROOT / "solutions" / original
    content = path.read_bytes()
    files = {path.name: content, "old/a.txt": content.replace(b"\n", b"\r\n"), "b.gz": gzip.compress(content)}
    found = refused(tmp_path, [SOLVED], files)
    assert set(found) == set(files)
    assert all(reason.endswith(f"belongs in solutions/{home}") for reason in found.values())


def test_private_files_are_told_from_their_like(tmp_path):
    private = {
        "short.yml": "- {name: loop, question: t1, code: x = 1}",
        "steps.py": 'from autograder.checks import follows\n@follows("z")\ndef z(x):\n    return x',
    }
    public = {
        **{name: (ROOT / "source/warmup" / name).read_bytes() for name in ("practice.yaml", "cards.yaml")},
        "test_ps1.py": '@pytest.mark.question("q1")\ndef test_double():\n    assert double(1) == 2',
        "survey.yaml": "questions:\n  - id: age\n    type: number\n    prompt: How old are you?",
        "faq.yaml": "- name: loops\n  question: How do I loop?\n  code: for x in xs",
        "tasks.json": '[{"name": "a", "question": "q1", "code": "x = 1"}]',
        "model.py": "class Tip:\n    name: str\n    question: str\n    code: str\n    title: str\n    advice: str",
    }
    assert set(refused(tmp_path, [SOLVED], private | public)) == set(private)


@pytest.mark.parametrize("others", [[], [SOLVED]])
@pytest.mark.parametrize(
    "body",
    [
        f"{EMPTY}    return np.mean(xs, axis=0)",
        f"    return np.mean(xs, axis=0)\n{EMPTY}",
        f"    means = xs.mean(axis=0)\n    return means\n{EMPTY}",
        f"{EMPTY}    total = 0\n    for x in xs:\n        total += x\n    return total / len(xs)",
        "    # BEGIN SOLUTION\n    # Average.\n\n    pass\n    # END SOLUTION\n    return sum(xs) / len(xs)",
        "    ### BEGIN SOLUTION\n    raise NotImplementedError()\n    ### END SOLUTION\n    return xs @ xs",
    ],
)
def test_a_solution_beside_an_empty_region_is_refused(tmp_path, body, others):
    found = refused(tmp_path, [*others, cell(f"def mean(xs):\n{body}", "a", solution=True)])
    assert "solution of `mean` outside" in found["ps1.ipynb"]


@pytest.mark.parametrize("others", [[], [SOLVED]])
@pytest.mark.parametrize(
    "body",
    [
        EMPTY,
        f"    result = []\n{EMPTY}    return result",
        f"    result = np.zeros(len(xs))\n{EMPTY}    return result / len(xs)",
        f"{EMPTY}    return total / len(xs)",
        f"{EMPTY}    total /= len(xs)\n    return total",
        f"{EMPTY}    print(len(xs))\n    return xs",
        f"{EMPTY}    return np.zeros(3)",
        f"    if not xs:\n        return len(xs)\n{EMPTY}",
        "    ### BEGIN SOLUTION\n    xs = xs[1:]\n    ### END SOLUTION\n    return np.mean(xs)",
    ],
)
def test_a_skeleton_is_released(tmp_path, body, others):
    assert not refused(tmp_path, [*others, cell(f"def mean(xs):\n{body}", "a", solution=True)])


def test_an_argument_may_be_left_to_change_only_in_a_master_without_answers(tmp_path):
    method = f"def score(model, X):\n{EMPTY}    return model.predict(X)".replace("\n", "\n    ")
    cells = [cell(f"class Scorer:\n    {method}", "a", solution=True)]
    assert not refused(tmp_path, cells)
    assert refused(tmp_path, [SOLVED, *cells])


@pytest.mark.parametrize(
    ("given", "key", "leftover", "status"),
    [
        ("p = ...", "p = 7 / 3", "assert p == 7/3, 'Wrong.'", 2),
        ("p = 7 / 3", "p = 7 / 3", "", 2),
        ("p = 7 / 3", "", "", 2),
        ("p = None", "", "", 0),
        ("p = 1", "p += 2", "assert p > 1", 0),
    ],
)
def test_build_refuses_the_very_line_of_a_key(tmp_path, capsys, given, key, leftover, status):
    typed = cell(f"{given}\n### BEGIN SOLUTION\n{key}\n### END SOLUTION", "p_answer", solution=True)
    test = asserts("p", 1, 'check.number("p")', 'check.hidden("The mean.")')
    Sample(tmp_path).write_master([SETUP, typed, test, cell(leftover)])
    assert main(["build", f"--course={tmp_path}"]) == status
    assert ("has the key of `p`" in capsys.readouterr().err) == bool(status)


def test_verify_reports_a_question_that_the_given_code_answers(tmp_path):
    cells = [
        cell(f"def mean(xs):\n    m = sum(xs) / len(xs)\n{EMPTY}    return m", "a1", solution=True),
        asserts("t1", 1, "assert mean([1, 3]) == 2"),
        cell(f"def evens(xs):\n    result = []\n{EMPTY}    return result", "a2", solution=True),
        asserts("t2", 1, "assert evens([1, 2]) == [2]"),
    ]
    said = Sample.plain(tmp_path, cells).autograder("verify", "--no-edits", expect=1)
    assert "students are given passes 't1'" in said and "passes 't2'" not in said
