"""A sitting with questions or with cards. The widgets and the terminal both show these."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from pathlib import Path

from autograder.common.errors import UserError
from autograder.practice.bank import Bank, QuizVariant
from autograder.practice.deck import Card, load_deck
from autograder.practice.folders import assignment_of
from autograder.practice.question import Marking
from autograder.practice.reviewlog import Exam, LogEntry, Miss, Review, ReviewLog, Undo
from autograder.practice.schedule import RATINGS, Schedule, in_words

Clock = Callable[[], datetime]

TRIES_FOR_A_NEW_VARIANT = 20
_DAYS_IN_TEN_YEARS = 3660


def _now() -> datetime:
    return datetime.now(UTC)


@dataclass
class ShownQuestion:
    """A variant and what was done with it, which is kept while other questions are shown."""

    variant: QuizVariant
    answer: str = ""
    marking: Marking | None = None
    note: str = ""


class QuizSession:
    def __init__(
        self, paths: Sequence[Path], log: ReviewLog, seed: int, clock: Clock = _now, ids: Sequence[str] = ()
    ) -> None:
        self._log, self._seed, self._clock = log, seed, clock
        self._questions = [(bank, n) for bank in map(Bank, paths) for n in bank.chosen(ids)]
        if not self._questions:
            raise UserError(f"{paths[0]} has no questions.")
        self._shown: dict[int, ShownQuestion] = {}
        # Only the first try at each question counts, since a second comes after the explanation.
        self.credits: dict[int, float] = {}
        self.go(0)

    def __len__(self) -> int:
        return len(self._questions)

    @property
    def assignment(self) -> str:
        return assignment_of(self._questions[self.position][0].file.path)

    @property
    def tally(self) -> str:
        right = sum(credit == 1 for credit in self.credits.values())
        return f"{right} of {len(self.credits)} right at the first try"

    @property
    def finished(self) -> bool:
        return self.position == len(self)

    @property
    def shown(self) -> ShownQuestion:
        return self._shown[self.position]

    @property
    def variant(self) -> QuizVariant:
        return self.shown.variant

    def go(self, position: int) -> None:
        """Turn to a question as it was left. The place after the last is the end."""
        position = max(0, min(position, len(self)))
        if position < len(self) and position not in self._shown:
            self._shown[position] = ShownQuestion(self._draw(position))
        self.position = position

    def restart(self) -> None:
        self._seed += 1
        self._shown.clear()
        self.credits.clear()
        self.go(0)

    def vary(self) -> None:
        """Ask the same question with other numbers or, if it has none, in another order."""
        before = self.variant
        for _ in range(TRIES_FOR_A_NEW_VARIANT):
            self._seed += 1
            variant = self._draw(self.position)
            new_values = variant.draw.values != before.draw.values or not before.question.parameters
            if new_values and variant.statement != before.statement:
                break
        self._shown[self.position] = ShownQuestion(variant)

    def answer(self, answer: str) -> tuple[Marking, str]:
        """The marking, and a sentence on the cards that it brought forward, if any."""
        marking, note = self.variant.task.mark(answer), ""
        if marking.readable:
            self.credits.setdefault(self.position, marking.credit)
            note = self._bring_cards_forward() if marking.credit < 1 else ""
        self._shown[self.position] = ShownQuestion(self.variant, answer, marking, note)
        return marking, note

    def keep_draft(self, answer: str) -> None:
        """Remember an answer that has not been checked."""
        self._shown[self.position] = ShownQuestion(self.variant, answer)

    def _bring_cards_forward(self) -> str:
        cards = [f"{self.assignment}/{card}" for card in self.variant.question.cards]
        if not cards:
            return ""
        try:
            self._log.append(Miss(at=self._clock(), missed=cards))
        except OSError as error:
            return f"Its flashcards could not be brought forward: {error}"
        return "Its flashcard is now due." if len(cards) == 1 else "Its flashcards are now due."

    def _draw(self, position: int) -> QuizVariant:
        bank, index = self._questions[position]
        return bank.variant(index, self._seed)


def verdict(credit: float) -> str:
    if credit == 1:
        return "✓ Right."
    return f"◐ Partly right: {credit:.0%}." if credit else "✗ Not right."


class CardSession:
    def __init__(self, paths: Sequence[Path], log: ReviewLog, clock: Clock = _now) -> None:
        self.log, self._clock = log, clock
        self.cards: dict[str, Card] = {
            f"{assignment_of(path)}/{card.id}": card for path in paths for card in load_deck(path)
        }
        if not self.cards:
            raise UserError(f"{paths[0]} has no cards.")
        self.schedule = Schedule(self.cards)
        self._undone: str | None = None
        self._catch_up()

    def queue(self) -> list[str]:
        """The cards to see now. One whose rating was just taken back comes first."""
        self._catch_up()
        return sorted(self.schedule.queue(self._clock()), key=lambda card: card != self._undone)

    def progress(self, card: str) -> str:
        """How many cards are left with this one, and whether a missed question brought it."""
        reason = ", from a missed question" if self.schedule.was_missed(card) else ""
        return f"{len({card, *self.queue()})} to go{reason}"

    def choices(self, card: str) -> list[tuple[str, str]]:
        """Each rating's name, and when the card would then come back."""
        now = self._clock()
        return [(name, in_words(self.schedule.interval(card, n, now))) for n, name in enumerate(RATINGS, 1)]

    def rate(self, card: str, rating: int) -> None:
        self._record(Review(at=self._clock(), card=card, rating=rating))
        self._undone = None

    def undo(self) -> str:
        """Take back the latest rating of these cards, from whichever sitting, and say which it was."""
        review = self.schedule.last_review
        if review is None:
            return "There is no rating to undo."
        self._record(Undo(at=self._clock(), undone=review))
        self._undone = review.card
        return (
            f"Took back “{RATINGS[review.rating - 1]}”, given on {review.at.astimezone():%Y-%m-%d at %H:%M}."
        )

    @property
    def exam(self) -> date | None:
        start = self.schedule.exam_ahead(self._clock())
        return start.date() if start else None

    def set_exam(self, day: date | None) -> None:
        now = self._clock()
        if day and not 0 <= (day - now.astimezone().date()).days <= _DAYS_IN_TEN_YEARS:
            raise UserError(f"The exam must be between today and ten years from now, which {day} is not.")
        self._record(Exam(at=now, exam=datetime.combine(day, time()).astimezone() if day else None))

    def outlook(self) -> str:
        """What to say when nothing is due."""
        now = self._clock()
        wait = min(self.schedule.due(card, now) for card in self.cards) - now
        return f"Nothing is due. The next card comes in {in_words(wait)}."

    def warning(self) -> str:
        count = self.log.damaged_lines
        return f"Damaged lines in {self.log.path} were passed over: {count}." if count else ""

    def _record(self, event: LogEntry) -> None:
        self.log.append(event)
        self._catch_up()

    def _catch_up(self) -> None:
        for event in self.log.read_new():
            self.schedule.apply(event)
