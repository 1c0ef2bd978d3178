"""The key of a typed answer, in words that students read."""

import re

import pytest
from support import CONFIGURED, Sample, asserts, cell

from autograder.authoring.statedkeys import key_in

RATE = "(h + alpha) / (n + 2*alpha)"


@pytest.mark.parametrize(
    ("words", "key", "form"),
    [
        ("The rate, 0.6667.", 2 / 3, "number"),
        ("About 67% of the tosses.", 2 / 3, "number"),
        ("It is 8/12 after smoothing.", 2 / 3, "number"),
        (r"Expect $\frac{2}{3}$ here.", "2/3", "number"),
        ("The label is **0**.", 0, "number"),
        ("The term is \N{MINUS SIGN}0.08.", -0.08004, "number"),
        ("All 44 flowers.", 44, "number"),
        ("The priors are 0.6 and 0.4.", [0.6, 0.4], "number"),
        ("The first rate is 0.101.", [[0.10133, 0.05], [0.8, 0.3]], "number"),
        (f"The formula {RATE} holds.", RATE, "formula"),
        (r"It is (as on paper: $\frac{\alpha + h}{n + 2\alpha}$).", RATE, "formula"),
        ("The log-odds are $r$.", "r", "formula"),
        ("It is ln(x - 1), always.", "ln(x - 1)", "formula"),
        ("The answer is 'b'.", "b", "choice"),
        ("Only (b) holds.", "b", "choice"),
        ("Option B holds.", "b", "choice"),
        ("Both d and b hold.", "b, d", "choice"),
        ("The true ones are adf.", "adf", "choice"),
    ],
)
def test_a_stated_key_is_found(words, key, form):
    assert key_in(words, key, form)


@pytest.mark.parametrize(
    ("words", "key", "form"),
    [
        ("With 1 red ball and 3 blue, it is 1/4, or 0.25.", 2 / 3, "number"),
        ("The log-odds of class 0.", 0, "number"),
        ("As in task 3, the count is 3 times too large.", 3, "number"),
        ("The labels of classes 0 and 1.", [0, 1], "number"),
        ("Start from the prior 0.25.", [0.25, 0.61], "number"),
        ("It divides by 1/0.", 44, "number"),
        ("Any value will do: 5.", None, "number"),
        ("Without smoothing it is h / n.", RATE, "formula"),
        ("The mode has h + a - 1 on top.", "h + a", "formula"),
        ("In terms of $r$ alone.", "r", "formula"),
        ("It is a constant.", "a", "choice"),
        ("Test (b) by itself: it may be true.", "be", "choice"),
        ("Judge each of a, b, c and d.", "bd", "choice"),
    ],
)
def test_other_words_pass(words, key, form):
    assert key_in(words, key, form) is None


CHECKS = '''
import pytest
from autograder.checks import assert_number

@pytest.mark.question("p")
def test_written(student, reference):
    """It is 2/5."""
    assert_number(student.p, reference.p)
'''
MISTAKES = """
- {name: odds, question: p, title: Odds, advice: It is 40%., example: Count again., code: p = 2 / 3}
- {name: half, question: p, title: A half, advice: Count again., call: p, code: p = 1 / 2}
"""


def test_verify_reads_all_the_words_about_a_question(tmp_path):
    cells = [
        cell("from autograder.student import check", "setup", locked=True),
        cell("### 1. Spam\n\n<details><summary>Hint</summary>Try 0.40 first.</details>", kind="markdown"),
        cell("p = ...\n### BEGIN SOLUTION\np = 2 / 5\n### END SOLUTION", "p_answer", solution=True),
        asserts("p", 1, 'check.number("p")', 'check.hidden("The probability is 0.4.")'),
    ]
    course = Sample.plain(tmp_path, cells, CONFIGURED)
    (tmp_path / "solutions/ps1/test_ps1.py").write_text(CHECKS)
    (tmp_path / "solutions/ps1/mistakes.yaml").write_text(MISTAKES)
    said = course.autograder("verify", expect=1)
    assert "ps1: 5 problems" in said
    for place in ("a hint for 'p'", "`check.hidden` in 'p'", "test_written", "'odds' on 'p'", "its `call`"):
        assert f"{place} gives away the key of `p`" in said


def test_verify_reads_the_released_cells_about_a_question(tmp_path):
    def question(name, key, after="", visible=""):
        solved = f"{name} = ...\n### BEGIN SOLUTION\n{name} = {key}\n### END SOLUTION\n{after}"
        form = f'check.number("{name}", between=(0, 100))\n{visible}'
        return cell(solved, f"{name}_answer", solution=True), asserts(name, 1, form, 'check.hidden("It.")')

    cells = [
        cell("from math import isclose\nfrom autograder.student import check", "setup", locked=True),
        *question("commented", "7 / 3", after="# should be 2.3333"),
        *question("unmarked", "8 / 3", visible="assert abs(unmarked-2.6667)<.01"),
        *question("scratch", "10 / 3"),
        cell("isclose(\n    scratch,\n    3.333,\n)"),
        *question("told", "11 / 3"),
        cell("So `told` is about 3.67.", kind="markdown"),
        *question("negative", "-1 / 8", visible="assert abs(negative + 0.125) < 1e-3"),
        *question("printed", "13 / 3"),
        cell("print(printed)\n# 4.333"),
        *question("filed", "14 / 3"),
        *question("bound", "100"),
        *question("lone", "1", visible="assert lone >= 1\nround(lone, ndigits=1)"),
        cell("def other(x):\n    bound = x\n\n    return bound / 100"),
    ]
    course = Sample.plain(tmp_path, cells, CONFIGURED)
    (tmp_path / "source/ps1/notes.txt").write_text("filed: 4.667")
    said = course.autograder("verify", "--no-edits", expect=1)
    leaked = ["commented", "unmarked", "scratch", "told", "negative", "printed", "filed"]
    assert re.findall(r"the key of `(\w+)`", said) == leaked
