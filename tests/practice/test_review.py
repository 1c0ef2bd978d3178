"""Scheduling, and the log that it is replayed from."""

import shutil
from datetime import UTC, date, datetime, timedelta

import fsrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.common.errors import UserError
from autograder.practice.reviewlog import Exam, Review, ReviewLog
from autograder.practice.schedule import DAY, Schedule
from autograder.practice.sessions import CardSession, QuizSession

START = datetime(2030, 3, 1, 12, tzinfo=UTC)
FIRST, SECOND = "coins/pseudo_count", "coins/denominator"
AGAIN, GOOD, EASY = 1, 3, 4

quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)


@pytest.fixture
def sit(manual):
    """A new sitting, some days after the start, that knows only what the log holds."""
    return lambda days=0, folder=manual: CardSession(
        [folder / "cards.yaml"], ReviewLog(), lambda: START + days * DAY
    )


def test_a_forgotten_card_returns_after_the_others_and_a_known_one_in_days(sit):
    session = sit()
    assert session.queue() == [FIRST, SECOND]
    session.rate(FIRST, AGAIN)
    assert session.queue() == [SECOND, FIRST]
    session.rate(SECOND, GOOD)
    session.rate(FIRST, GOOD)
    assert session.queue() == sit().queue() == []
    assert sit(days=30).queue() == [FIRST, SECOND]


def test_dates_are_those_of_fsrs():
    library, card = fsrs.Scheduler(learning_steps=(), enable_fuzzing=False), fsrs.Card(card_id=1)
    schedule, now = Schedule(["c"]), START
    for rating in (3, 3, 2, 4, 3):
        card, _ = library.review_card(card, fsrs.Rating(rating), now)
        schedule.apply(Review(at=now, card="c", rating=rating))
        assert schedule.due("c", now) == card.due
        now = card.due


def test_a_missed_question_brings_its_card_forward_in_an_open_sitting(sit, manual):
    cards = sit()
    cards.rate(FIRST, EASY)
    quiz = QuizSession([manual / "practice.yaml"], ReviewLog(), seed=1, clock=lambda: START)
    for harmless in (quiz.variant.task.key, "?", ""):
        quiz.answer(harmless)
    assert cards.queue() == [SECOND]
    quiz.answer(quiz.variant.task.wrong_answers[0])
    assert cards.queue() == [FIRST, SECOND]
    cards.rate(FIRST, GOOD)
    assert sit().queue() == [SECOND]


def test_a_log_that_cannot_be_written_does_not_stop_a_quiz(manual, write):
    quiz = QuizSession([manual / "practice.yaml"], ReviewLog(write("a file") / "log"), seed=1)
    marking, note = quiz.answer(quiz.variant.task.wrong_answers[0])
    assert marking.mistakes and "could not be brought forward" in note


@quick
@given(ratings=st.lists(st.integers(1, 4), min_size=1, max_size=12), hours=st.integers(1, 2000))
def test_no_interval_passes_the_exam(ratings, hours):
    schedule, now, exam = Schedule(["c"]), START, START + timedelta(hours=hours)
    schedule.apply(Exam(at=START, exam=exam))
    for rating in ratings:
        if now < exam:
            promised = schedule.interval("c", rating, now)
            schedule.apply(Review(at=now, card="c", rating=rating))
            assert now < schedule.due("c", now) == now + promised <= exam
            assert promised <= max(DAY, (exam - now) / 2)
            now += promised


@quick
@given(st.lists(st.tuples(st.integers(-(10**6), 10**6), st.integers(1, 4)), min_size=1, max_size=10))
def test_a_clock_that_jumps_never_makes_a_card_due_before_its_last_review(reviews):
    schedule = Schedule(["c"])
    times = [START + timedelta(minutes=minutes) for minutes, _ in reviews]
    for at, (_, rating) in zip(times, reviews, strict=True):
        schedule.apply(Review(at=at, card="c", rating=rating))
    assert schedule.due("c", START) > max(times)


def test_an_exam_caps_earlier_reviews_until_it_is_cleared_or_over(sit):
    sit().rate(FIRST, EASY)
    assert FIRST not in sit(days=3).queue()
    sit().set_exam(date(2030, 3, 5))
    assert FIRST in sit(days=3).queue()
    assert FIRST not in sit(days=6).queue()
    sit().set_exam(None)
    assert FIRST not in sit(days=3).queue()
    with pytest.raises(UserError, match="between today"):
        sit().set_exam(date(2029, 3, 5))


def test_a_crash_at_any_byte_loses_only_the_line_being_written(log_path):
    events = [Review(at=START, card=name, rating=GOOD) for name in ("kept", "tórn", "later")]
    for event in events[:2]:
        ReviewLog().append(event)
    whole = log_path.read_bytes()
    for cut in range(whole.index(b"\n") + 2, len(whole) - 1):
        log_path.write_bytes(whole[:cut])
        log = ReviewLog()
        assert log.read_new() == events[:1]
        log.append(events[2])
        assert (log.read_new(), log.damaged_lines) == (events[2:], 1)
        assert log_path.read_bytes().startswith(whole[:cut])


@pytest.mark.parametrize("line_end", [b"\r", b"\r\n"])
def test_a_log_with_other_line_ends_is_read_whole(log_path, line_end):
    events = [Review(at=START, card=name, rating=GOOD) for name in "abc"]
    for event in events[:2]:
        ReviewLog().append(event)
    log_path.write_bytes(log_path.read_bytes().replace(b"\n", line_end))
    log = ReviewLog()
    assert log.read_new() == events[:2]
    log.append(events[2])
    assert (log.read_new(), log.damaged_lines) == (events[2:], 0)


def test_history_survives_an_edited_deck(sit, manual, tmp_path):
    sit().rate(FIRST, EASY)
    sit().rate(SECOND, EASY)
    edited = shutil.copytree(manual, tmp_path / "coins")
    (edited / "cards.yaml").write_text(
        "cards:\n  - {id: added, front: a, back: b}\n  - {id: denominator, front: Reworded, back: too}"
    )
    assert sit(folder=edited).queue() == ["coins/added"]
    assert sit().queue() == []


# As release 0.1.0 wrote it.
OLD_LOG = """\
{"at":"2030-02-20T09:00:00.123456Z","card":"coins/pseudo_count","rating":4}
{"at":"2030-02-20T09:01:00Z","exam":"2030-04-01T00:00:00+02:00"}
{"at":"2030-02-27T09:00:00Z","missed":["coins/denominator","dice/faces"]}
{"at":"2030-02-28T09:00:00Z","card":"coins/denominator","rating":4}
{"at":"2030-02-28T09:01:00Z","card":"dice/faces","rating":3}
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_an_old_log_opens_whole_and_its_ratings_can_be_undone(sit, log_path, encoding):
    log_path.parent.mkdir()
    log_path.write_text(OLD_LOG, encoding)
    session = sit()
    assert (session.queue(), session.exam, session.warning()) == ([FIRST], date(2030, 4, 1), "")
    assert "Easy" in session.undo()
    later = sit()
    assert later.queue() == [SECOND, FIRST] and later.schedule.was_missed(SECOND)
    later.undo()
    assert "no rating to undo" in sit().undo()
    assert log_path.read_text(encoding).startswith(OLD_LOG)


def test_undo_restores_the_card_and_shows_it_first(sit):
    sit().rate(SECOND, GOOD)
    session = sit(days=5)
    session.rate(FIRST, GOOD)
    choices = session.choices(SECOND)
    session.rate(SECOND, AGAIN)
    assert session.choices(SECOND) != choices
    session.undo()
    session.undo()
    assert session.queue() == [FIRST, SECOND]
    assert sit(days=5).queue() == [SECOND, FIRST]
    assert sit(days=5).choices(SECOND) == choices


def test_the_cap_holds_on_the_day_of_the_exam_and_lapses_after_it():
    midnight = START.replace(hour=0)
    schedule = Schedule(["c"])
    schedule.apply(Exam(at=midnight, exam=midnight))
    assert schedule.interval("c", EASY, midnight) == timedelta(hours=12)
    assert schedule.interval("c", EASY, START) == timedelta(hours=6)
    assert schedule.interval("c", EASY, midnight + DAY) == 8 * DAY
