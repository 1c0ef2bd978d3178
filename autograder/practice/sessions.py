"""A sitting with questions or with cards. The widgets and the terminal are two faces of these."""

from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, time
from pathlib import Path

from autograder.common.errors import UserError
from autograder.practice.bank import Bank, Variant
from autograder.practice.deck import Card, load_deck
from autograder.practice.folders import assignment_of
from autograder.practice.question import Marking
from autograder.practice.reviewlog import Event, Exam, Miss, Review, ReviewLog
from autograder.practice.schedule import RATINGS, Schedule, in_words

Clock = Callable[[], datetime]

TRIES_FOR_A_NEW_VARIANT = 20


def _now() -> datetime:
    return datetime.now(UTC)


class QuizSession:
    def __init__(
        self, paths: Sequence[Path], log: ReviewLog, seed: int, clock: Clock = _now, ids: Sequence[str] = ()
    ) -> None:
        self._log, self._seed, self._clock = log, seed, clock
        self._questions = [(bank, n) for bank in map(Bank, paths) for n in bank.chosen(ids)]
        if not self._questions:
            raise UserError(f"{paths[0]} has no questions.")
        # The first try at each question, since a second comes after the explanation.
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

    def go(self, position: int) -> None:
        self.position = position % len(self)
        self.variant = self._draw()

    def vary(self) -> None:
        """Ask the same question with other numbers or, if it has none, in another order."""
        before = self.variant
        for _ in range(TRIES_FOR_A_NEW_VARIANT):
            self._seed += 1
            self.variant = self._draw()
            new_values = self.variant.draw.values != before.draw.values or not before.question.parameters
            if new_values and self.variant.statement != before.statement:
                return

    def answer(self, answer: str) -> tuple[Marking, str]:
        """The marking, and a sentence on the cards that it brought forward, if any."""
        marking = self.variant.task.mark(answer)
        if not marking.readable:
            return marking, ""
        self.credits.setdefault(self.position, marking.credit)
        cards = [f"{self.assignment}/{card}" for card in self.variant.question.cards]
        if marking.credit == 1 or not cards:
            return marking, ""
        try:
            self._log.append(Miss(at=self._clock(), missed=cards))
        except OSError as error:
            return marking, f"Its flashcards could not be brought forward: {error}"
        return marking, f"{'Its flashcard is' if len(cards) == 1 else 'Its flashcards are'} now due."

    def _draw(self) -> Variant:
        bank, index = self._questions[self.position]
        return bank.variant(index, self._seed)


def verdict(marking: Marking) -> str:
    if marking.credit == 1:
        return "✓ Right."
    return f"◐ Partly right: {marking.credit:.0%}." if marking.credit else "✗ Not right."


class CardSession:
    def __init__(self, paths: Sequence[Path], log: ReviewLog, clock: Clock = _now) -> None:
        self.log, self._clock = log, clock
        self.cards: dict[str, Card] = {
            f"{assignment_of(path)}/{card.id}": card for path in paths for card in load_deck(path)
        }
        if not self.cards:
            raise UserError(f"{paths[0]} has no cards.")
        self.schedule = Schedule(self.cards)
        self._catch_up()

    def queue(self) -> list[str]:
        self._catch_up()
        return self.schedule.queue(self._clock())

    def choices(self, card: str) -> list[tuple[str, str]]:
        """Each rating's name, and when the card would then come back."""
        now = self._clock()
        return [(name, in_words(self.schedule.interval(card, n, now))) for n, name in enumerate(RATINGS, 1)]

    def rate(self, card: str, rating: int) -> None:
        self._record(Review(at=self._clock(), card=card, rating=rating))

    @property
    def exam(self) -> date | None:
        return self.schedule.exam.date() if self.schedule.exam else None

    def set_exam(self, day: date | None) -> None:
        now = self._clock()
        if day and not 0 <= (day - now.astimezone().date()).days <= 3660:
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

    def _record(self, event: Event) -> None:
        self.log.append(event)
        self._catch_up()

    def _catch_up(self) -> None:
        for event in self.log.read_new():
            self.schedule.apply(event)
