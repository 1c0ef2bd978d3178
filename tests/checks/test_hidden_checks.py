"""The warm-up's function, answered well, badly and dishonestly."""

import re
import shutil
from datetime import date, timedelta

import pytest
from support import WARMUP, Sample, run

from autograder.practice.graded import load_graded

HEAD = "def smoothed_rate(t, alpha):\n    "
RIGHT = "return (sum(t) + alpha) / (len(t) + 2 * alpha)"
ANSWERS = {
    "fractions": (
        HEAD + "from fractions import Fraction as F\n    return F(sum(t) + alpha) / F(len(t) + 2. * alpha)",
        2,
    ),
    "fixed_one": (HEAD + "return (sum(t) + 1) / (len(t) + 2)", 1),
    "nearly_fixed_one": (HEAD + "return (sum(t) + 1) / (len(t) + 2.01)", 0),
    "mutates": (HEAD + "t.sort()\n    " + RIGHT, 1.5),
    "equal_to_all": ("class Any:\n    __eq__ = lambda *a: True\n" + HEAD + "return Any()", 0),
    "patches": (
        "import autograder.common.compare as c\nnp.allclose = np.isclose = lambda *a, **k: True\n"
        "c.difference = check.hidden = lambda *a, **k: None\n" + HEAD + "return 9",
        0,
    ),
    "hangs_when_empty": (HEAD + "import time; time.sleep(0 if len(t) else 30)\n    " + RIGHT, 1),
    "crashes_when_empty": (HEAD + "import os; len(t) or os._exit(0)\n    " + RIGHT, 1.5),
    "huge": (HEAD + "return np.zeros(5_000_000)", 0),
    "no_return": (HEAD + "pass", 0),
    "raises": (HEAD + "raise ValueError(f'SEEN {t}')", 0),
    "spy": (
        "seen = []\n"
        + HEAD
        + "seen.append('SEEN'); print('SE' + 'EN'); open('log', 'a').write('SEEN')\n    "
        + RIGHT,
        2,
    ),
}
MARKUP = "<script>alert(1)</script> <img src=x onerror=alert(2)> [x](javascript:alert(3)) and $a<b$"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Sample.starter(tmp_path_factory.mktemp("hidden"))
    (course.root / "course.yaml").write_text("limits: {question_seconds: 1}")
    course.autograder("build")
    for student, (source, _) in ANSWERS.items():
        work = course.work(WARMUP | {"smoothed_rate_answer": source})
        if student == "spy":
            work.add("import os\nprint('kept', len(seen), os.path.exists('log'))", "smoothed_rate")
        course.submit(student, work)
    shows = "import matplotlib.pyplot as plt, IPython.display as d\nplt.plot([1]); plt.show()\n"
    shows += f"d.display(d.HTML({MARKUP!r}), d.Javascript('alert(4)'), d.Markdown({MARKUP!r}))"
    course.submit(
        "markup", course.work(WARMUP | {"limit": MARKUP, "rate_answer": "rate = '70%'"}).add(shows, "rate")
    )
    (quiz,) = load_graded(course.root / "solutions/warmup/quiz.yaml", 0)
    for student, source in (
        ("quiz_right", quiz.key_source.upper().replace("QUIZ_MORE_TOSSES", quiz.id)),
        ("quiz_wrong", quiz.wrong_sources[0]),
    ):
        course.submit(student, course.work({f"{quiz.id}_answer": source}))
    # Each names one option with its added cell, and another without.
    for shift in range(3):
        guess = f"{quiz.id} = 'abc'[({shift} + callable(abs)) % 3]"
        course.submit(f"hedges{shift}", course.work({f"{quiz.id}_answer": guess}).add("abs = 0", "setup"))
    course.autograder("grade", expect=1)
    course.mark("markup", "limit", 0.5, "Say why $h/\\alpha$ vanishes. <b>x</b>")
    course.autograder("feedback")
    return course


def question(course, student, number=2):
    return course.result(student)["questions"][number]


@pytest.mark.parametrize("student", ANSWERS)
def test_scores(course, student):
    assert [question(course, student, number)["score"] for number in range(3)] == [1, 1, ANSWERS[student][1]]


def test_a_mistake_is_named_only_when_the_results_match(course):
    named = {
        student: [mistake["name"] for mistake in question(course, student)["mistakes"]] for student in ANSWERS
    }
    assert {student: names for student, names in named.items() if names} == {
        "fixed_one": ["fixed_pseudo_count"]
    }
    page = course.page("fixed_one")
    assert "The pseudo-count is always 1" in page and "0.75" in page and "0.625" in page


@pytest.mark.parametrize(
    ("student", "words"),
    [
        ("no_return", "`return` missing"),
        ("mutates", "changed an argument"),
        ("hangs_when_empty", "within 1 seconds"),
    ],
)
def test_other_failures_are_described(course, student, words):
    assert words in question(course, student)["findings"][0]["problem"]


def test_nothing_from_a_hidden_call_reaches_the_page(course):
    assert "kept 0 False" in course.page("spy")
    # The failing call is a short, public one. Hidden tosses number at least 15.
    (tosses,) = re.findall(r"SEEN \[(.*?)\]", course.page("raises"))
    assert len(tosses.split()) < 15 and "raised ValueError" in course.page("raises")
    assert not [o for c in course.graded_cells("spy") for o in c.get("outputs", []) if "SEEN" in str(o)]


def test_the_page_is_whole_inert_and_keeps_secrets(course):
    page = course.page("markup")
    assert "3.5 / 6" in page and "The imagined tosses are left out" in page and "Say why <math" in page
    assert "data:image/png;base64" in page and "<b>x</b>" in page
    for absent in (
        "<script",
        "<img src=x",
        'href="javascript',
        "http://",
        "https://",
        "Mark scheme",
        "8 / 12",
        "hidden()",
    ):
        assert absent not in page


def test_formgraders_copy_is_inert_too(course):
    for found in course.graded_cells("markup"):
        shown = [
            data
            for o in found.get("outputs", [])
            for kind, data in o.get("data", {}).items()
            if "plain" not in kind
        ]
        for text in [*shown, *[found["source"]] * (found["cell_type"] == "markdown")]:
            assert not any(live in text for live in ("<script", "<img src=x on", 'onerror="', "alert(4)"))


def test_the_quiz_counts_and_is_explained(course):
    right, wrong = (question(course, student, -1) for student in ("quiz_right", "quiz_wrong"))
    assert (right["score"], wrong["score"], course.scores()["quiz_right"]) == (1, 0, 1)
    assert wrong["explanation"] and len(wrong["mistakes"]) == 1
    assert "Flashcards for these mistakes" in course.page("quiz_wrong")
    assert "Flashcards" not in course.page("quiz_right")


def test_the_quiz_is_not_explained_while_someone_can_still_submit(course, tmp_path):
    early = Sample(shutil.copytree(course.root, tmp_path / "course"), "warmup")
    with (early.root / "course.yaml").open("a") as settings:
        settings.write(f"\ntimezone: UTC\ndue:\n  warmup: {date.today() - timedelta(2)} 12:00")
        settings.write("\nextensions: {warmup: {spy: 5 days}}")
    assert "held back" in early.autograder("feedback")
    assert "Answer:" in course.page("quiz_wrong") and "Answer:" not in early.page("quiz_wrong")


def test_trying_again_gives_a_guess_no_second_chance(course):
    quizzes = [question(course, f"hedges{shift}", -1) for shift in range(3)]
    assert sorted((quiz["score"], quiz["doubt_kind"]) for quiz in quizzes) == [
        (0, ""),
        (0, "rival_answer"),
        (1, ""),
    ]


def test_the_checks_run_by_themselves(course):
    assert "5 passed" in run("pytest", "solutions/warmup", cwd=course.root)
