"""When each card is due. It follows from the log's events and a time alone."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

import fsrs

from autograder.practice.reviewlog import Exam, LogEntry, Miss, Review, Undo

RATINGS = ("Again", "Hard", "Good", "Easy")
DAY = timedelta(days=1)
# A card that is being learnt comes back in the same sitting, rather than after a wait with nothing to do.
LEARN_AHEAD = timedelta(minutes=20)

_LEARNING_STEPS = (timedelta(minutes=10),)
# Without fuzz, a replay of the log gives the same dates every time.
_FSRS = fsrs.Scheduler(learning_steps=_LEARNING_STEPS, relearning_steps=_LEARNING_STEPS, enable_fuzzing=False)


class Schedule:
    def __init__(self, cards: Iterable[str]) -> None:
        """Follow these cards. Events about others, such as cards since removed, are passed over."""
        self.exam: datetime | None = None
        self._memory: dict[str, fsrs.Card | None] = dict.fromkeys(cards)
        self._missed: dict[str, datetime] = {}
        self._history: list[Review | Miss] = []

    def apply(self, event: LogEntry) -> None:
        match event:
            case Review() if event.card in self._memory:
                self._history.append(event)
                self._learn(event.card, event)
            case Miss():
                self._history.append(event)
                for card in self._memory.keys() & event.missed:
                    self._learn(card, event)
            case Undo() if event.undone in self._history:
                self._forget(event.undone)
            case Exam():
                self.exam = event.exam

    @property
    def last_review(self) -> Review | None:
        """The latest rating that still stands."""
        return next((event for event in reversed(self._history) if isinstance(event, Review)), None)

    def exam_ahead(self, now: datetime) -> datetime | None:
        """The start of the exam's day, until that day is over."""
        return self.exam if self.exam and now < self.exam + DAY else None

    def due(self, card: str, now: datetime) -> datetime:
        memory = self._memory[card]
        return now if memory is None or card in self._missed else self._capped(memory, now)

    def queue(self, now: datetime) -> list[str]:
        """The cards to see now: behind a missed question, then overdue, then new, then being learnt."""
        missed, overdue, new, being_learnt = [], [], [], []
        for card in sorted(self._memory, key=lambda card: self.due(card, now)):
            memory, due = self._memory[card], self.due(card, now)
            if card in self._missed:
                missed.append(card)
            elif memory is None:
                new.append(card)
            elif due <= now:
                overdue.append(card)
            elif memory.state != fsrs.State.Review and due <= now + LEARN_AHEAD:
                being_learnt.append(card)
        missed.sort(key=lambda card: self._missed[card])
        return missed + overdue + new + being_learnt

    def was_missed(self, card: str) -> bool:
        return card in self._missed

    def interval(self, card: str, rating: int, now: datetime) -> timedelta:
        """How long the card would stay away after this rating."""
        return self._capped(self._reviewed(card, rating, now), now) - now

    def _learn(self, card: str, event: Review | Miss) -> None:
        if isinstance(event, Miss):
            self._missed[card] = event.at
        else:
            self._memory[card] = self._reviewed(card, event.rating, event.at)
            self._missed.pop(card, None)

    def _forget(self, review: Review) -> None:
        """Replay the card's history as if this rating had never been given."""
        card = review.card
        self._history.remove(review)
        self._memory[card] = None
        self._missed.pop(card, None)
        for event in self._history:
            concerned = event.missed if isinstance(event, Miss) else [event.card]
            if card in concerned:
                self._learn(card, event)

    def _reviewed(self, card: str, rating: int, at: datetime) -> fsrs.Card:
        memory = self._memory[card] or fsrs.Card(card_id=0)
        # A clock that was put back must not make a review come before the last one.
        at = max(at, memory.last_review or at).astimezone(UTC)
        return _FSRS.review_card(memory, fsrs.Rating(rating), at)[0]

    def _capped(self, memory: fsrs.Card, now: datetime) -> datetime:
        """An interval takes at most half the time to the exam, or else a day, and ends by the exam's day.

        On that day, it takes at most half of what is left of the day.
        """
        exam, last = self.exam_ahead(now), memory.last_review
        if exam is None or last is None or last >= exam + DAY:
            return memory.due
        if last >= exam:
            return min(memory.due, last + (exam + DAY - last) / 2)
        left = exam - last
        return min(memory.due, last + max(left / 2, min(left, DAY)))


def in_words(span: timedelta) -> str:
    minutes = max(1, round(span / timedelta(minutes=1)))
    if minutes < 90:
        return f"{minutes} min"
    hours, days = round(minutes / 60), round(span / DAY)
    if hours < 24:
        return f"{hours} hours"
    return "1 day" if days == 1 else f"{days} days"
