"""Which answers go on whose page. Answers that look the same make one pile, which is marked once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sql
from sqlalchemy.orm import Session

from autograder.course.assignment import Assignment
from autograder.gradebook.database import shares
from autograder.gradebook.rows import key
from autograder.marking.answers import Answer, StoredMark, digest
from autograder.marking.shares import Lot, deal
from autograder.marking.showing import Mask, Shown, masks_for, show


@dataclass
class Pile:
    """Its answers look the same, and have the same mark so far."""

    answers: list[Answer]
    shown: Shown
    mask: Mask | None
    # The mark of an answer that looks the same, if this one has none yet.
    twin: StoredMark | None = None

    @property
    def first(self) -> Answer:
        return self.answers[0]

    @property
    def question(self) -> str:
        return key(self.first.question.notebook, self.first.question.id)


def piles_of(session: Session, assignment: Assignment, answers: Sequence[Answer], names: bool) -> list[Pile]:
    """By question, and then in an order that says nothing of who wrote them."""
    masks = {} if names else masks_for(session, assignment, {answer.student for answer in answers})
    alike: dict[str, dict[str, Pile]] = defaultdict(dict)
    for answer in answers:
        mask = masks.get(answer.student)
        shown = show(assignment, answer, mask)
        by_state = alike[digest(answer.question.notebook, answer.question.id, shown.look)]
        state = digest(answer.entered.token, str(answer.entered), answer.is_waiting)
        by_state.setdefault(state, Pile([], shown, mask)).answers.append(answer)
    for by_state in alike.values():
        _offer_a_twin(list(by_state.values()))
    order = {question.cell: number for number, question in enumerate(assignment.questions)}
    found = [pile for by_state in alike.values() for pile in by_state.values()]
    found.sort(key=lambda pile: min(answer.code for answer in pile.answers))
    return sorted(found, key=lambda pile: order[pile.first.question.cell])


def _offer_a_twin(alike: Sequence[Pile]) -> None:
    """Those without a score are offered the mark that most of the others have from a page."""
    marked = [pile for pile in alike if not pile.first.is_waiting and pile.first.entered.given]
    if not marked:
        return
    commonest = max(marked, key=lambda pile: len(pile.answers))
    for pile in alike:
        if pile.first.entered.score is None:
            pile.twin = commonest.first.entered


def last_markers(session: Session, assignment: Assignment) -> list[str]:
    return session.scalar(sql.select(shares.c.markers).filter_by(assignment=assignment.id)) or []


def share_out(
    session: Session, assignment: Assignment, piles: Sequence[Pile], markers: Sequence[str]
) -> tuple[dict[str, list[Pile]], int]:
    """Each marker's piles, and how many were taken from one of them for another."""
    last = session.scalar(sql.select(shares.c.owners).filter_by(assignment=assignment.id)) or {}
    lots = [Lot(pile.question, _owner(pile, last, markers), not pile.first.is_waiting) for pile in piles]
    owners = deal(lots, markers, last_markers(session, assignment))
    dealt = [(pile, owner) for pile, owner in zip(piles, owners, strict=True) if owner]
    by_code = {answer.code: owner for pile, owner in dealt for answer in pile.answers}
    session.execute(shares.delete().filter_by(assignment=assignment.id))
    # Work that is stale for now returns to its marker.
    session.execute(
        shares.insert().values(assignment=assignment.id, markers=list(markers), owners=last | by_code)
    )
    moved = sum(lot.owner in markers and lot.owner != owner for lot, owner in zip(lots, owners, strict=True))
    return {marker: [pile for pile, owner in dealt if owner == marker] for marker in markers}, moved


def _owner(pile: Pile, last: dict[str, str], markers: Sequence[str]) -> str | None:
    """Whoever marked it, else whoever had it last, else whoever marked its twin."""
    owners = [
        pile.first.entered.marker,
        *(last.get(answer.code) for answer in pile.answers),
        pile.twin.marker if pile.twin else None,
    ]
    return next((owner for owner in owners if owner in markers), None)
