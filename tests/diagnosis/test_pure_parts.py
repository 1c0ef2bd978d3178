import ast

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from autograder.common.contrast import contrast
from autograder.diagnosis.calls import take_apart
from autograder.diagnosis.conditions import Conditions
from autograder.diagnosis.disguise import Secrets, disguised
from autograder.diagnosis.edits import edits_of
from autograder.diagnosis.parts import line_of_part
from autograder.diagnosis.simplify import simplest
from autograder.sandbox import probes

TABLE = np.array([[0.5, 1.25, 3], [2, 7, 4.5]])


def call(*arguments):
    return take_apart("f", [(str(number), value, False) for number, value in enumerate(arguments)], {})


def arguments_of(made):
    return eval(made.text, {"np": np, "f": lambda *arguments: arguments})


@pytest.mark.parametrize(
    ("got", "right", "words"),
    [
        (TABLE.T, TABLE, "shape (3, 2), but should have shape (2, 3): it is the right table, transposed"),
        (TABLE.ravel(), TABLE, "Its values are right"),
        (-TABLE, TABLE, "the opposite sign"),
        (TABLE * 3, TABLE, "3 times the right one"),
        (TABLE - 0.25, TABLE, "too small by 0.25 in every entry"),
        (TABLE.astype(int), TABLE, "cut to whole numbers"),
        (TABLE * [[1], [1.1]], TABLE, "wrong in row 1"),
        (np.where(TABLE == 7, np.nan, TABLE), TABLE, "NaN at `[1, 1]`"),
        (np.where(TABLE == 7, np.inf, TABLE), TABLE, "overflow"),
        (np.array([3]) ** 50, [3.0**50], "wrap round"),
        ((1, np.sqrt(TABLE)), (1, TABLE), "Part 2 is the square root of the right one. The rest is right."),
        (0.8, 0.4, "twice the right one"),
        (1 - TABLE / 10, TABLE / 10, "1 minus the right one"),
        # Some factor fits any one number.
        (0.7, 0.4, "The result is too large."),
        (0.5, 1e-9, "The result is too large."),
        (["Hi", "there"], ["hi", "there"], "is wrong at `[0]`"),
        (["b", "a"], ["a", "b"], "the right items in another order"),
        ({"a": 1, "c": 2}, {"a": 1, "b": 2}, "lacks the key `'b'`, and should not have the key `'c'`"),
        ({1}, set(range(7)), "lacks the members `0`, `2`, `3`, `4` and 2 more"),
    ],
)
def test_contrast(got, right, words):
    assert words in contrast(got, right)
    assert contrast(right, right) == ""


@settings(derandomize=True, max_examples=60, deadline=None)
@given(arrays(st.sampled_from([float, int, bool, np.uint8]), array_shapes(max_dims=3, max_side=3)))
def test_a_call_is_written_as_it_was_made(table):
    written, (number, words) = arguments_of(call(table, (2.5, {"a": ["b", "c"]})))
    np.testing.assert_array_equal(written, table, strict=True)
    assert (number, words) == (2.5, {"a": ["b", "c"]})


@pytest.mark.parametrize("seed", range(5))
def test_simplifying_keeps_the_conditions(seed):
    def sample(n, d):
        mixing, sizes = rng.normal(size=(d, d)), rng.integers(5, 90, n)
        counts = rng.integers(0, sizes[:, None], (n, d))
        return call(rng.dirichlet(np.ones(n)), mixing @ mixing.T + np.eye(d), counts, sizes)

    rng = np.random.default_rng(seed)
    samples = [sample(9, 6), sample(7, 4)]
    small = simplest(samples[0], Conditions(samples), lambda _: True)
    priors, covariance, counts, sizes = arguments_of(small)
    assert (priors.shape, covariance.shape, counts.shape) == ((2,), (2, 2), (2, 2)) and len(small.text) < 140
    assert priors.sum() == pytest.approx(1) and (priors > 0).all() and (counts <= sizes[:, None]).all()
    assert (covariance == covariance.T).all() and (np.linalg.eigvalsh(covariance) > 0).all()


def test_what_the_checks_spell_out_is_disguised():
    hidden = call(["Quince jam!", "quince tea"], np.array([4821.5, 3, 3, -np.inf, 0]), "lda")
    public = disguised(hidden, Secrets([hidden], "model: 'lda'"), Conditions([hidden]))
    texts, numbers, model = arguments_of(public)
    assert "uince" not in public.text and "482" not in public.text and model == "lda"
    assert len({text.split()[0].lower() for text in texts}) == 1 and len(numbers) == 4


def test_each_edit_is_python_and_leaves_the_rest_alone():
    source = 'def f(é, b):\n    """Doc."""\n    total = 0\n'
    source += "    for x in é[:, 1:]:\n        total += x**2 / b\n    return -total"
    edits = list(edits_of([source]))
    for edit in edits:
        ast.parse(edit.edited)
        assert '"""Doc."""' in edit.edited and edit.line in source
    mended = {ast.unparse(ast.parse(edit.edited)).split("\n")[-2].strip() for edit in edits}
    assert {"total += x ** 2 * b", "total += x ** (2 / b)", "total += x ** 2 / (2 * b)"} <= mended


def test_the_line_of_one_part():
    source = "def f(x):\n    n = len(x) + 1\n    w = x / n\n"
    source += "    b = []\n    b.append(n - 1)\n    return w, np.array(b), n"
    assert [line_of_part(source, ["f"], part) for part in range(3)] == ["w = x / n", "b.append(n - 1)", ""]


def test_an_excerpt_of_a_long_table_holds_none_of_its_long_numbers():
    hidden = call(np.random.default_rng(0).uniform(10, 99, 2000).round(1))
    secrets = Secrets([hidden], "")
    excerpt = disguised(hidden, secrets, Conditions([hidden]), most_rows=6, variant=1)
    assert excerpt.size == 6 and not secrets.are_in(excerpt)


def test_an_endless_call_is_waited_for_once(monkeypatch):
    monkeypatch.setattr(probes, "CALL_SECONDS", 0.05)
    names = {"calls": []}
    exec("def spin():\n    calls.append(1)\n    while True: pass", names)
    subject = probes.Probes(names)
    assert subject.first_failing([("spin()", 1)], "") == 0
    assert "still running" in subject.evaluate("spin()", {})[1] and names["calls"] == [1]
    subject.change("def spin(): return 1")
    assert subject.evaluate("spin()", {})[0] == 1
