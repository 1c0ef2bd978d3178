"""Whose work counts for a member of a group, when several members have handed in. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime


@dataclass(frozen=True)
class Offer:
    """One member's own work."""

    student: str
    # Equal for two that hold the same, even if one was saved again.
    content: str
    # How many of the assignment's answers it has.
    answers: int
    time: datetime | None = None
    # For work from an LMS: which, the number that grows with each attempt there, and its flag.
    lms: str = ""
    order: int = 0
    flagged_late: bool = False
    # For work from the exchange: when it last changed there, if `time` says otherwise.
    rival_time: datetime | None = None
    # For work that the member has since replaced: where it is kept. These are given oldest first.
    kept: str = ""

    def is_late(self, deadline: datetime | None) -> bool:
        """`datetime.max` is an unlimited extension, under which even work that an LMS flags is on time."""
        if deadline == datetime.max:
            return False
        if self.time and deadline:
            return self.time > deadline
        return self.flagged_late


def choose(student: str, offers: Sequence[Offer], deadline: datetime | None) -> Offer | None:
    """The latest of those with the most answers. None if nothing says which that is.

    A partner's late work does not take the place of answers that this student has on time.
    """
    offers = _open_to(student, offers, deadline)
    if not offers:
        return None
    answered = [offer for offer in offers if offer.answers] or list(offers)
    allowed = answered
    if any(not offer.is_late(deadline) for offer in answered):
        allowed = [offer for offer in answered if offer.student == student or not offer.is_late(deadline)]
    most = max(offer.answers for offer in allowed)
    fullest = [offer for offer in allowed if offer.answers == most]
    in_order = _oldest_first(fullest)
    if in_order is None:
        return None
    # Handing the same work in again does not make it later.
    return next(offer for offer in in_order if offer.content == in_order[-1].content)


def hangs_on_a_flag(student: str, offers: Sequence[Offer], deadline: datetime | None) -> bool:
    """Whether other work could count but for an LMS's flag, which knows nothing of our extensions."""
    # The extension may end after any of the attempts.
    for last in offers:
        unflagged = [
            replace(each, flagged_late=False) if each.order <= last.order else each for each in offers
        ]
        if _differ(choose(student, offers, deadline), choose(student, unflagged, deadline)):
            return True
    return False


def hangs_on_a_clock(student: str, offers: Sequence[Offer], deadline: datetime | None) -> Offer | None:
    """Work that is late by only one of its two times, if other work would count by the other."""
    for offer in offers:
        other = replace(offer, time=offer.rival_time)
        if offer.rival_time and other.is_late(deadline) != offer.is_late(deadline):
            retimed = [other if each is offer else each for each in offers]
            if _differ(choose(student, offers, deadline), choose(student, retimed, deadline)):
                return offer
    return None


def _open_to(student: str, offers: Sequence[Offer], deadline: datetime | None) -> list[Offer]:
    """Each member's present work, and what a partner had handed in on time before they sent late work."""
    present = [offer for offer in offers if not offer.kept]
    late = {offer.student for offer in present if offer.is_late(deadline)} - {student}
    last_on_time = {o.student: o for o in offers if o.student in late and not o.is_late(deadline)}
    return [*last_on_time.values(), *present]


def _differ(chosen: Offer | None, otherwise: Offer | None) -> bool:
    return chosen is not None and (otherwise is None or otherwise.content != chosen.content)


def _oldest_first(offers: list[Offer]) -> list[Offer] | None:
    """None if different work ties for the latest."""
    have_times = all(offer.time for offer in offers)
    from_one_lms = len({offer.lms for offer in offers}) == 1

    def rank(offer: Offer) -> float:
        if have_times and offer.time:
            return offer.time.replace(tzinfo=UTC).timestamp()
        return offer.order if from_one_lms else 0

    in_order = sorted(offers, key=rank)
    latest = {offer.content for offer in offers if rank(offer) == rank(in_order[-1])}
    return in_order if len(latest) == 1 else None
