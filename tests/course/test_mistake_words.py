"""A mistake's words, written once in solutions/mistake_words.yaml."""

import shutil
import zipfile

import pytest
from support import ROOT

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.course.mistakewords import words_problems
from autograder.course.releases.giveaways import all_giveaways
from autograder.course.variants import load_mistakes
from autograder.grading.fingerprints import edition, fingerprint
from autograder.lms.gradescope.bundle import write_bundle
from autograder.submission.files import Submission

WORDS = """\
no_tails:
  title: The imagined tails are not counted
  advice: The denominator counts every toss, and both faces were imagined.
  example: With no real tosses, heads and tails would each be certain.
  cards: [coin]
"""
MISTAKES = """\
- words: no_tails
  question: rate
  code: rate = 8 / 11

- name: half_smoothed
  words: no_tails
  question: smoothed_rate
  title: Only heads are imagined
  replace:
    2 * alpha: alpha
  call: smoothed_rate(np.array([1, 1]), alpha=1)
  cards: []
"""
SPARE = "spare:\n  title: A title\n  advice: Some advice.\n"


@pytest.fixture
def root(tmp_path):
    root = tmp_path / "course"
    for part in ("source", "solutions"):
        shutil.copytree(ROOT / part / "warmup", root / part / "warmup")
    shutil.copy(ROOT / "nbgrader_config.py", root)
    write(root)
    return root


def write(root, words=WORDS, mistakes=MISTAKES):
    (root / "solutions/mistake_words.yaml").write_text(words)
    (root / "solutions/warmup/mistakes.yaml").write_text(mistakes)


def warmup(root):
    return Assignment(Course(root), "warmup")


def test_an_entry_takes_the_words_that_it_does_not_give_itself(root):
    plain, particular = (mistake.entry for mistake in load_mistakes(warmup(root)))
    assert (plain.name, plain.title, plain.cards) == (
        "no_tails",
        "The imagined tails are not counted",
        ["coin"],
    )
    assert plain.example.startswith("With no real tosses")
    assert (particular.name, particular.title) == ("half_smoothed", "Only heads are imagined")
    assert (particular.example, particular.cards) == ("", [])
    assert (
        plain.advice
        == particular.advice
        == "The denominator counts every toss, and both faces were imagined."
    )


@pytest.mark.parametrize(
    ("words", "mistakes", "error"),
    [
        (WORDS, MISTAKES.replace("no_tails", "no_tail"), "mistakes.yaml:1: .* Did you mean 'no_tails'"),
        (WORDS, MISTAKES.replace("no_tails", "[no_tails]"), "mistakes.yaml:1: words: give one id"),
        (WORDS, MISTAKES + "  advice: Mine.\n", "mistakes.yaml:6: both title and advice"),
        (WORDS, MISTAKES + MISTAKES, "mistakes.yaml:13: no_tails: that name is already used"),
        (WORDS + WORDS, MISTAKES, "mistake_words.yaml:6: the key 'no_tails' is given twice"),
        (WORDS.replace("advice", "advise"), MISTAKES, "mistake_words.yaml:3: advise: unknown key"),
        (MISTAKES, MISTAKES, "mistake_words.yaml:1: Input should be a valid dictionary"),
    ],
)
def test_a_fault_is_named_with_its_line(root, words, mistakes, error):
    write(root, words, mistakes)
    with pytest.raises(UserError, match=error):
        load_mistakes(warmup(root))


def test_an_assignment_copied_without_the_words_says_so(root):
    (root / "solutions/mistake_words.yaml").unlink()
    with pytest.raises(UserError, match="mistake_words.yaml, which is missing"):
        load_mistakes(warmup(root))


def test_faulty_words_stop_no_assignment_that_does_without_them(root):
    write(root, "[", (ROOT / "solutions/warmup/mistakes.yaml").read_text())
    assert len(load_mistakes(warmup(root))) == 4
    (problem,) = words_problems(Course(root))
    assert "mistake_words.yaml:" in problem


def test_words_are_unused_until_any_assignment_takes_them(root):
    write(root, WORDS + SPARE)
    (problem,) = words_problems(Course(root))
    assert "mistake_words.yaml:6: no mistake has `words: spare`" in problem
    (root / "solutions/other").mkdir()
    (root / "solutions/other/mistakes.yaml").write_text("- words: spare")
    assert not list(words_problems(Course(root)))


def test_new_words_refresh_the_feedback_that_has_them_and_no_score(root):
    def versions(words):
        write(root, words)
        assignment, work = warmup(root), Submission("ada", {})
        return fingerprint(assignment, work), edition(assignment, work)

    scores, feedback = versions(WORDS)
    assert versions(WORDS + SPARE) == (scores, feedback)
    for changed in (WORDS.replace("every toss", "all tosses"), "["):
        new_scores, new_feedback = versions(changed)
        assert new_scores == scores and new_feedback != feedback


def test_the_words_go_to_gradescope_and_not_to_students(root, tmp_path):
    write_bundle(warmup(root), tmp_path / "bundle.zip")
    with zipfile.ZipFile(tmp_path / "bundle.zip") as bundle:
        bundle.extractall(tmp_path / "bundle")
    assert load_mistakes(warmup(tmp_path / "bundle/course"))[0].entry.name == "no_tails"
    (root / "source/warmup/notes.txt").write_text(WORDS)
    assert all_giveaways(warmup(root)) == {"notes.txt": "gives away solutions/mistake_words.yaml"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_words_that_windows_saved_are_read_and_guarded_alike(root, encoding):
    clean = [mistake.entry for mistake in load_mistakes(warmup(root))]
    (root / "solutions/mistake_words.yaml").write_text(WORDS, encoding, newline="\r\n")
    assert [mistake.entry for mistake in load_mistakes(warmup(root))] == clean
    (root / "source/warmup/notes.txt").write_text(WORDS)
    assert all_giveaways(warmup(root)) == {"notes.txt": "gives away solutions/mistake_words.yaml"}
