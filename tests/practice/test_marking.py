"""The one marker, and the graded quiz built on it."""

import itertools
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.practice.bank import Bank
from autograder.practice.graded import load_graded
from autograder.student import check
from autograder.student.examine import CheckStatus, gathering

quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)
anything = st.recursive(
    st.none() | st.floats() | st.integers() | st.text() | st.text("abcdp019.,-+*/^()% e", max_size=12),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=4,
)


@pytest.fixture
def number(one_question):
    def number(answer, tolerance):
        path = one_question("type: number", "prompt: x", f"answer: {answer}", f"tolerance: {tolerance}")
        return Bank(path).variant(0, 0).task

    return number


def test_every_way_to_type_a_number(number):
    task = number("4/5", 0)
    for answer in ("0.8", "4/5", "80%", "8e-1", " .80 ", 0.8, Fraction(4, 5), np.array([0.8]), 0.1 + 0.7):
        assert task.mark(answer).credit == 1, answer


@pytest.mark.parametrize(
    ("answer", "tolerance", "inside", "outside"),
    [
        ("0.8", "0.001", [0.799, 0.801], [0.7989, 0.8011, float("nan"), float("inf")]),
        ("-200", "1%", [-198, -202], [-197.9, -202.1, 200]),
        ("10^-30", "5%", [1.05e-30], [0, 1.1e-30]),
        ("2^40 - 1", "0", [2**40 - 1], [2**40]),
        ("0.3 - 3*0.1", "0", [0], [1e-6]),
    ],
)
def test_a_tolerance_includes_its_edges(number, answer, tolerance, inside, outside):
    task = number(answer, tolerance)
    assert [task.mark(value).credit for value in inside + outside] == [1] * len(inside) + [0] * len(outside)
    assert task.mark(task.solution).credit == 1


def test_a_known_wrong_number_is_named_even_when_rounded(variants):
    values = variants["number"].draw.values
    marking = variants["number"].task.mark(
        round((values["h"] + values["alpha"]) / (values["n"] + values["alpha"]), 3)
    )
    assert (marking.credit, marking.mistakes) == (0, ["one_alpha_below"])
    assert f"the total is {values['n'] + 2 * values['alpha']:g}." in marking.feedback


def test_formulas_are_compared_by_value(variants):
    task = variants["formula"].task
    assert [task.mark(f).credit for f in ("logit(p)", "ln(p) - log1p(-p)", "-np.log(1/p - 1)")] == [1, 1, 1]
    assert [task.mark(f).credit for f in ("ln(p)", "1.0001*logit(p)", "sqrt(-p)", "9^9^9^9")] == [0] * 4
    assert task.mark("1/(1/p - 1)").mistakes == ["no_log"]


def test_a_formula_with_a_negative_parameter(one_question):
    lines = ("type: formula", "prompt: x", "parameters: {e_1: [-2]}", "variables: {x: [1, 2]}")
    task = Bank(one_question(*lines, "answer: e_1^2 * x * 1e1")).variant(0, 0).task
    assert task.mark("40*x").credit == 1
    assert not task.mark("e_1^2 * x * 10").readable


def test_an_answer_runs_no_code(variants, tmp_path):
    for variant in variants.values():
        assert not variant.task.mark(f"open({str(tmp_path / 'made')!r}, 'w')").readable
    assert not (tmp_path / "made").exists()


def test_partial_credit(variants):
    several, matching = variants["several"].task, variants["matching"].task
    assert (several.key, matching.key) == ("b, c", "b, a")
    assert [several.mark(a).credit for a in ("CB", {"b", "c"}, "b", "a", "ab", "abc")] == [1, 1, 0.5, 0, 0, 0]
    assert [matching.mark(a).credit for a in ("ba", ["b", "c"], "ab", "bb", "b")] == [1, 0.5, 0, 0, 0]
    assert matching.mark("bc").mistakes == ["Zero"]
    assert variants["choice"].task.mark("abc").credit == 0


def test_only_the_written_order_earns_credit(variants):
    task = variants["ordering"].task
    (right,) = [order for order in itertools.permutations("abcd") if task.mark(order).credit]
    assert [task.options["abcd".index(letter)] for letter in right] == variants["ordering"].question.steps


@quick
@given(seed=st.integers())
def test_in_every_variant_the_key_is_right_and_each_known_mistake_is_named(bank, seed):
    for variant in bank.variants(seed):
        task = variant.task
        assert (task.mark(task.key).credit, task.mark(task.key).mistakes) == (1, [])
        assert task.key != "a, b, c, d"
        for wrong in map(task.mark, task.wrong_answers):
            assert wrong.credit < 1 and len(wrong.mistakes) == 1 and wrong.feedback


@quick
@given(answer=anything)
def test_the_marker_reads_just_what_the_visible_check_reads(variants, answer):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys.modules["__main__"], "quiz_answer", answer, raising=False)
        for variant in variants.values():
            with gathering() as marks:
                exec(variant.task.visible_check("quiz_answer"), {"check": check})
            marking = variant.task.mark(answer)
            assert marking.readable == (marks == [CheckStatus.GOOD])
            assert 0 <= marking.credit <= marking.readable


def test_graded_sources_run_and_are_marked(manual):
    for question in load_graded(manual / "practice.yaml", 5):
        credits = []
        for source in (question.key_source, question.placeholder, *question.wrong_sources):
            exec(source, names := {})
            credits.append(question.mark(names[question.id]).credit)
        assert credits[:2] == [1, 0] and max(credits[1:]) < 1


def test_what_is_released_does_not_depend_on_the_key(manual, write):
    text = (manual / "practice.yaml").read_text("utf-8")
    other = text.replace("answer: (h + alpha) / total", "answer: 17").replace(
        "answer: ln(p", "answer: 2*ln(p"
    )
    other = other.replace(
        "      - text: It is below $h/n$.\n", "      - text: It is below $h/n$.\n        correct: true\n"
    )
    other = other.replace("no tosses.\n        correct: true\n", "no tosses.\n")
    first, second = load_graded(manual / "practice.yaml", 1), load_graded(write(other), 1)
    assert sum(a.key_source != b.key_source for a, b in zip(first, second, strict=True)) == 3
    released = [[(q.prompt, q.placeholder, q.visible_check) for q in quiz] for quiz in (first, second)]
    assert released[0] == released[1]


def test_a_seed_always_gives_the_same_quiz(variants):
    """If these change, quizzes that are already released would be marked against other keys."""
    assert variants["number"].prompt.startswith("A coin shows 5 heads in 25 tosses.")
    assert (variants["choice"].task.key, variants["ordering"].task.key) == ("a", "d, b, c, a")


def test_the_import_in_a_set_up_cell_loads_nothing_else():
    code = (
        "import sys; old = set(sys.modules); from autograder import practice; print(*set(sys.modules) - old)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert sorted(loaded.split()) == ["autograder", "autograder.practice"]


def test_a_remark_follows_the_option_that_it_is_about(variants):
    assert variants["matching"].task.mark("b, c").feedback.split("\n\n") == [
        r"**2** does not go with **(c)**. The numerator grows with $\alpha$ as well.",
        "**2** goes with **(a)**. The imagined tosses take over.",
    ]
    assert "right too" not in variants["several"].task.mark("a").feedback
