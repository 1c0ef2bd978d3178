"""A slip in a typed answer is charged once: simulated students on the course's longest chain."""

import numpy as np
import pytest
from support import Sample

from autograder.checks import Positive, Probability, Real, TypedFormula
from autograder.checks.typed import nonsense

MEANS = np.array([[7, 7], [13, 10]]) / 3
VARIANCES = np.array([[17, 17], [14, 20]]) / 9
ONE_SLIP = np.array([[17, 17], [14, 24]]) / 9
LATER = ["hand_parts", "hand_log_densities", "hand_scores", "hand_log_odds", "hand_posterior", "hand_label"]


def worked(variances=VARIANCES, means=MEANS, decimals=3, **instead):
    """The chain worked without further error from these tables, and typed to so many decimals."""
    parts = np.array([-0.5 * np.log(2 * np.pi * np.abs(variances)), -((3 - means) ** 2) / (2 * variances)])
    scores = np.log(0.5) + parts.sum(axis=(0, 2))
    log_odds = scores[1] - scores[0]
    values = {"hand_priors": [0.5, 0.5], "hand_means": means, "hand_variances": variances}
    later = (
        parts[:, 1, 1],
        parts.sum(axis=0),
        scores,
        log_odds,
        1 / (1 + np.exp(-log_odds)),
        int(log_odds > 0),
    )
    values |= dict(zip(LATER, later, strict=True))
    typed = {name: np.round(value, decimals).tolist() for name, value in values.items()} | instead
    return {f"{name}_answer": f"{name} = {value}" for name, value in typed.items()}


def experiment(errors):
    """`predict` goes wrong only for rows whose scores are close, and the typed letters are read off it."""
    return {
        "predict_answer": "def predict(scores, classes):\n"
        "    return classes[(scores + 0.6 * np.arange(len(classes))).argmax(axis=1)]",
        "training_errors_answer": f"training_errors = '{errors}'",
    }


OVERWRITTEN = worked(ONE_SLIP, hand_variances=VARIANCES.tolist())
OVERWRITTEN["hand_parts_answer"] += f"\nhand_variances = {ONE_SLIP.tolist()}"

STUDENTS = {
    "one_slip": worked(ONE_SLIP),
    "every_variance": worked(VARIANCES * 1.2),
    "flipped_label": worked(np.array([[27, 27], [24, 15]]) / 9),
    "rounded_slip": worked(ONE_SLIP / 3, hand_variances=np.round(ONE_SLIP / 3, 3).tolist(), decimals=5),
    "recovers": worked(hand_variances=ONE_SLIP.tolist()),
    "skips_steps": worked(ONE_SLIP, hand_parts=..., hand_log_densities=...),
    "second_slip": worked(
        ONE_SLIP, hand_scores=[-3.402, -4.271], hand_log_odds=-0.869, hand_posterior=0.2955
    ),
    "blank": worked(ONE_SLIP, hand_variances=..., hand_parts=..., hand_log_densities=...),
    "negative": worked(VARIANCES * [[1, 1], [-1.3, 1]], hand_parts=..., hand_log_densities=...),
    "filler": worked(np.ones((2, 2)), hand_parts=..., hand_log_densities=...),
    "filler_throughout": worked(np.ones((2, 2))),
    "made_up": worked(hand_scores=[-1, -9], hand_log_odds=-8, hand_posterior=0.000335),
    "equal_scores": worked(hand_scores=[-3.402, -3.402], hand_log_odds=0, hand_posterior=0.5),
    "overwrites": OVERWRITTEN,
    "reads_own_figure": experiment("f"),
    "misreads_own_figure": experiment("f, k"),
    "formula": {"square_coefficient_answer": 'square_coefficient = "1/2*v0 - 1/2*v1"'},
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    course = Sample.one_of_ours(tmp_path_factory.mktemp("course"), "gaussian_nb")
    for student, answers in STUDENTS.items():
        course.submit(student, course.work(answers))
    course.autograder("grade", expect=None)
    return {student: {q["id"]: q for q in course.result(student)["questions"]} for student in STUDENTS}


def scores_of(result):
    return [result[name]["score"] for name in ("hand_variances", *LATER)]


@pytest.mark.parametrize(
    ("student", "scores"),
    [
        ("one_slip", [1.5, 1, 1, 1, 1, 1, 1]),
        ("every_variance", [0, 1, 1, 1, 1, 1, 1]),
        ("flipped_label", [0, 1, 1, 1, 1, 1, 1]),
        ("rounded_slip", [0, 1, 1, 1, 1, 1, 1]),
        ("recovers", [1.5, 1, 1, 1, 1, 1, 1]),
        ("skips_steps", [1.5, 0, 0, 1, 1, 1, 1]),
        ("second_slip", [1.5, 1, 1, 0.5, 1, 1, 1]),
    ],
)
def test_a_slip_is_charged_once(results, student, scores):
    assert scores_of(results[student]) == scores


@pytest.mark.parametrize(("student", "score"), [("blank", 0.5), ("negative", 0.5), ("filler", 0)])
def test_nothing_follows_from_a_blank_or_absurd_table(results, student, score):
    assert results[student]["hand_scores"]["score"] == score
    assert results[student]["hand_scores"]["carried_from"] == []


@pytest.mark.parametrize("student", ["made_up", "equal_scores", "filler_throughout"])
def test_consistent_nonsense_gains_nothing(results, student):
    assert [results[student][name]["score"] for name in ("hand_log_odds", "hand_posterior")] == [0, 0]


def test_what_is_carried_is_what_was_charged_for(results):
    assert scores_of(results["overwrites"])[:2] == [2, 0]


def test_the_record_names_the_questions_that_were_charged(results):
    assert results["flipped_label"]["hand_label"]["carried_from"] == ["hand_variances"]
    assert results["one_slip"]["hand_posterior"]["carried_from"] == ["hand_variances"]
    assert results["one_slip"]["hand_label"]["carried_from"] == []
    assert results["recovers"]["hand_scores"]["carried_from"] == []
    assert "hand_scores" in results["second_slip"]["hand_log_odds"]["carried_from"]


def test_a_value_may_be_read_off_ones_own_wrong_function(results):
    errors = results["reads_own_figure"]["training_errors"]
    assert (errors["score"], errors["carried_from"]) == (1, ["predict"])
    assert results["misreads_own_figure"]["training_errors"]["score"] == 0


def test_the_record_says_what_is_off(results):
    variances, formula = results["one_slip"]["hand_variances"], results["formula"]["square_coefficient"]
    assert "(row 2, column 2)" in variances["findings"][0]["problem"]
    assert variances["how_it_is_off"] == ["In (row 2, column 2) it is too large."]
    assert formula["read_as"] == r"\frac{1}{2} \cdot v_{0} - \frac{1}{2} \cdot v_{1}"


@pytest.mark.parametrize(
    ("signature", "value", "words"),
    [
        ("rate_formula: TypedFormula", "rate_formula(h=7, n=10, alpha=1)", "the answer to a later question"),
        ("rate", "rate", "does not say what `rate` is"),
        ("rate: Real", "rate", "is part of a circle"),
    ],
)
def test_a_step_that_makes_no_sense_is_refused(warmup, signature, value, words):
    assert words in warmup(f'@follows("rate")\ndef step({signature}):\n    return {value}\n')


def test_a_step_must_give_the_masters_own_value(warmup):
    said = warmup('@follows("rate_formula")\ndef step(rate: Real):\n    return f"{rate} * h"\n')
    assert "the step `step` gives" in said and "but the master's `rate_formula` is" in said


@pytest.fixture(scope="module")
def warmup(tmp_path_factory):
    course = Sample.starter(tmp_path_factory.mktemp("starter") / "course")
    course.submit("ann", course.work({}))
    checks = course.root / "solutions/warmup/test_warmup.py"
    text = checks.read_text() + "\nfrom autograder.checks import TypedFormula, Real, follows\n"

    def refusal(step):
        checks.write_text(text + step)
        return course.autograder("grade", expect=2)

    return refusal


@pytest.mark.parametrize(
    ("typed", "key", "bounds", "is_an_attempt"),
    [
        ([7], [0.41], Probability, False),
        ([0.9], [0.41], Probability, False),
        ([0.4], [0.41], Probability, True),
        ([0.1, 0.4, 0.5], [5 / 27, 12 / 27, 10 / 27], Probability, True),
        ([0.5, 0.5], [0.6, 0.4], Probability, True),
        ([0.1, 0.05, 0.8, 0.6], [0.1013, 0.0515, 0.7985, 0.5995], Probability, True),
        ([0.1, 0.5, 0.4], [1 / 15, 5 / 15, 4 / 15], Probability, True),
        ([1, 2, 3, 4], [1.89, 1.89, 1.56, 2.22], Positive, False),
        ([0, 1.89], [1.56, 1.89], Positive, False),
        ([912.3], [4.11], Real, False),
        ([-4.11], [4.11], Real, True),
    ],
)
def test_what_counts_as_an_attempt(typed, key, bounds, is_an_attempt):
    assert nonsense.is_an_attempt(np.array(typed, dtype=float), np.array(key), bounds) == is_an_attempt


@pytest.mark.parametrize(
    ("text", "is_an_attempt"),
    [("3 - ln(1.5)/(2*c)", True), ("3 + ln(1.5)/2", True), ("c", False), ("2 + ln(7)", False)],
)
def test_what_counts_as_an_attempted_formula(text, is_an_attempt):
    assert (
        nonsense.is_an_attempted_formula(TypedFormula(text), TypedFormula("3 + ln(1.5)/(2*c)"))
        == is_an_attempt
    )
