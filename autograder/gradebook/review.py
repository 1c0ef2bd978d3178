"""When a question goes to a marker, or back to one for a second look. Pure."""

from typing import NamedTuple

import msgspec

from autograder.gradebook.rule import HandMark
from autograder.gradebook.ticks import Ticks, bare
from autograder.grading.result import QuestionResult


class QuestionState(NamedTuple):
    """What the gradebook was last told of a question."""

    answer: str
    max_score: float
    score: float | None
    doubt: str

    @property
    def answer_and_points(self) -> tuple[str, float, float | None]:
        """All but the doubt, whose wording may change."""
        return self.answer, self.max_score, self.score


class Entry(msgspec.Struct, frozen=True):
    """What is remembered of one student's question between runs, in `autograder_recorded`."""

    state: QuestionState | None = None
    # A hand mark that was given to earlier work. Any other mark settles the question.
    mark: float | None = None
    # Whether anything that a marker entered was for earlier work.
    outdated: bool = False
    # The submission has no score at present, and `state` is from when it last had one.
    unscored: bool = False
    # A digest of the files that belong to the answer. None if it was not taken.
    files: str | None = None
    # `mark` before any change of points, with what it was out of.
    as_given: Ticks | None = None

    @property
    def is_outdated(self) -> bool:
        return self.outdated or self.mark is not None

    def awaits_marker(self, flagged: bool, hand_score: float | None) -> bool:
        """Flagged, and not given a new mark since."""
        return flagged and hand_score in (None, self.mark)


def review(question: QuestionResult | None, hand: HandMark, last: Entry) -> tuple[Entry, bool]:
    """What to remember of a new result, and whether a person must look at it."""
    if question is None:
        # Formgrader must not show an old score as final.
        kept = last if hand.awaited else Entry(last.state, files=last.files)
        return msgspec.structs.replace(kept, unscored=True), True
    state = QuestionState(question.answer, question.max_score, question.score, question.doubt)
    unmarked = question.needs_person and hand.score is None
    if last.state is None:
        # A mark that nbgrader took before we came belongs to the work as it is now.
        return Entry(state, files=question.files), unmarked
    if _outdates(hand, question, last.state, last.files):
        as_given = last.as_given if hand.awaited else None
        if as_given is None and hand.score is not None:
            as_given = bare(hand.score, last.state.max_score)
        return Entry(state, hand.score, outdated=True, files=question.files, as_given=as_given), True
    if hand.awaited and (last.is_outdated or hand.outdated):
        return Entry(state, last.mark, last.is_outdated, files=question.files, as_given=last.as_given), True
    # A marker may have accepted a doubted score without entering one.
    same_doubt = bool(state.doubt) == bool(last.state.doubt)
    is_same = not last.unscored and state.answer_and_points == last.state.answer_and_points and same_doubt
    return Entry(state, files=question.files), hand.awaited if is_same else unmarked


def _outdates(hand: HandMark, question: QuestionResult, then: QuestionState, files: str | None) -> bool:
    other_work = question.answer != then.answer or files not in (None, question.files)
    other_points = question.max_score != then.max_score
    other_verdict = not question.by_hand and question.score != then.score
    if hand.score is not None:
        return other_work or other_points or other_verdict
    return other_work and bool(hand.comments or hand.extra_credit)
