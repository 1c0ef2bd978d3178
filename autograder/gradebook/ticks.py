"""A mark as a marker gave it, and what becomes of it when the rubric changes. Pure."""

from fractions import Fraction
from functools import lru_cache

import msgspec
from msgspec.structs import replace
from rapidfuzz.fuzz import token_sort_ratio
from rapidfuzz.utils import default_process

from autograder.course.rubric import Item, Rubric

# Out of 100. Two sentences on different things score about 40.
_SIMILAR = 65


class Ticks(msgspec.Struct, frozen=True):
    """`chosen` counts the items from 0. `number` is added to them, so with no items it is the score."""

    rubric: Rubric
    chosen: tuple[int, ...] = ()
    number: float = 0

    @property
    def score(self) -> float:
        total = sum(self.rubric.items[index].points for index in self.chosen) + self.number
        return min(max(round(total, 6), 0), self.rubric.max_score)

    def stated(self, points: float) -> str:
        """The score, with what it was out of if the question now has other points."""
        if self.rubric.max_score == points:
            return f"{self.score:g}"
        return f"{self.score:g} out of {self.rubric.max_score:g}"

    @property
    def share(self) -> float | None:
        return share_of(self.score, self.rubric.max_score)

    @property
    def verdicts(self) -> list[tuple[Item, bool]]:
        return [(item, index in self.chosen) for index, item in enumerate(self.rubric.items)]


class Given(msgspec.Struct, frozen=True):
    """A mark from a marking page. It holds while the gradebook has its score: formgrader may enter another."""

    marker: str
    # In milliseconds, by the marker's clock. It is compared only with the same marker's other marks.
    at: int
    ticks: Ticks
    comment: str
    # The result's digests of the answer and its files.
    answer: tuple[str, str]
    # `ticks` under the present rubric. The original is kept, so that undoing an edit undoes its effect.
    now: Ticks
    # The rubric has changed in a way that only a person can follow.
    needs_second_look: bool = False
    # What the master made the question worth then. While that holds, other points are only another weight.
    written_points: float | None = None

    def share_while(self, written_points: float) -> float | None:
        return self.ticks.share if written_points == self.written_points else None

    def under(self, rubric: Rubric, written_points: float) -> "Given":
        """With `now` brought up to date."""
        if self.now.rubric == rubric and not self.needs_second_look:
            return self
        now, share = follow(self.ticks, rubric), self.share_while(written_points)
        has_items = self.ticks.rubric.items and rubric.items
        if now is None and not has_items and share is not None:
            now = bare(round(share * rubric.max_score, 6), rubric.max_score)
        return replace(self, now=now or self.now, needs_second_look=now is None)

    def agrees_with(self, other: "Given") -> bool:
        # At 0 points all marks have one score, but the points may come back.
        return self.now == other.now and (self.now.share is not None or self.ticks.share == other.ticks.share)


class Marked(msgspec.Struct, frozen=True):
    """All that marking pages have said of one student's question, in `autograder_marked`."""

    given: Given | None = None
    # Marks that were not entered, since the answer had another.
    rivals: tuple[Given, ...] = ()
    # The gradebook's score that they disagree with. Any other settles the matter.
    disputed_score: float | None = None
    # By marker, the time of their last mark that was read.
    latest: dict[str, int] = {}

    def in_force(self, hand_score: float | None) -> Given | None:
        return self.given if self.given and self.given.now.score == hand_score else None

    def open_rivals(self, hand_score: float | None) -> tuple[Given, ...]:
        return self.rivals if hand_score == self.disputed_score else ()

    def rescored(self, old: float, new: float, given: Given | None) -> "Marked":
        """For a score that we work out anew, which settles no dispute and reopens none."""
        return Marked(given, self.open_rivals(old), new, self.latest)


def bare(score: float, points: float) -> Ticks:
    """A mark without items."""
    return Ticks(Rubric(points), (), score)


def share_of(score: float, points: float) -> float | None:
    """A mark out of nothing has none. Scores are rounded to six decimals, so 0.666667 of 2 is a third."""
    if not points:
        return None
    simple = float(Fraction(score / points).limit_denominator(1000))
    return simple if round(simple * points, 6) == score else score / points


def rescaled(score: float, points: float, new_points: float) -> float:
    share = share_of(score, points)
    return score if share is None or points == new_points else round(share * new_points, 6)


def follow(ticks: Ticks, rubric: Rubric) -> Ticks | None:
    """The same judgement under another rubric, or None if that takes a person."""
    old = ticks.rubric
    if old == rubric:
        return ticks
    if not old.items or not rubric.items:
        if old.max_score != rubric.max_score:
            # The points may have been added for a new part, which nobody has judged.
            return None
        # With no items to match, the mark stays as a bare number.
        return bare(ticks.score, rubric.max_score)
    pairs = pair_items(old, rubric)
    is_new = any(item.points > 0 for index, item in enumerate(rubric.items) if index not in pairs.values())
    is_gone = any(item.points > 0 for index, item in enumerate(old.items) if index not in pairs)
    is_reworded = any(_words(old.items[before]) != _words(rubric.items[now]) for before, now in pairs.items())
    # Nobody has judged a new item. One that is reworded as another goes may be the two together.
    if is_new or (is_gone and is_reworded):
        return None
    chosen = sorted(pairs[index] for index in ticks.chosen if index in pairs)
    return Ticks(rubric, tuple(chosen), round(ticks.number * _scale(old, rubric), 6))


@lru_cache(maxsize=256)
def pair_items(old: Rubric, new: Rubric) -> dict[int, int]:
    """From each item's place in `old` to its place in `new`: by its words, or else its place and points."""
    likeness = {
        (before, after): _likeness(was, now)
        for before, was in enumerate(old.items)
        for after, now in enumerate(new.items)
    }
    # The most alike first, and of those the nearest.
    candidates = sorted(likeness, key=lambda pair: (-likeness[pair], abs(pair[0] - pair[1])))
    pairs: dict[int, int] = {}
    for before, after in candidates:
        if likeness[before, after] >= _SIMILAR and before not in pairs and after not in pairs.values():
            pairs[before] = after
    for place, (was, now) in enumerate(zip(old.items, new.items, strict=False)):
        is_free = place not in pairs and place not in pairs.values()
        if is_free and abs(was.points * _scale(old, new) - now.points) < 1e-6:
            pairs[place] = place
    return pairs


def _likeness(was: Item, now: Item) -> float:
    if _words(was) == _words(now):
        # Above any other, even one that differs only in a sign.
        return 101
    if was.points * now.points < 0:
        return 0
    return token_sort_ratio(was.text, now.text, processor=default_process)


def _words(item: Item) -> list[str]:
    return item.text.split()


def _scale(old: Rubric, new: Rubric) -> float:
    return new.max_score / old.max_score if old.max_score else 1
