"""What a mark that comes back does to the one that an answer already has. Pure."""

from dataclasses import replace as replace_fields
from enum import Enum, auto

from msgspec.structs import replace

from autograder.gradebook.ticks import Given, Marked
from autograder.marking.answers import StoredMark


class MergeResult(Enum):
    ENTERED = auto()
    # By its own marker, or by one who saw it.
    CORRECTED = auto()
    # It, or a later one of the same marker's, was read before. Or the answer has the same mark already.
    KNOWN = auto()
    DISPUTED = auto()


def was_read(entered: StoredMark, marker: str, at: int) -> bool:
    return at <= entered.marked.latest.get(marker, -1)


def merge(entered: StoredMark, new: Given, knew: str, overrule: bool) -> tuple[MergeResult, StoredMark]:
    """`knew` is the token of what the marker's page showed."""
    is_own_rival = any((rival.marker, rival.at) == (new.marker, new.at) for rival in entered.rivals)
    if was_read(entered, new.marker, new.at) and not (overrule and is_own_rival):
        return MergeResult.KNOWN, entered
    latest = entered.marked.latest | {new.marker: new.at}
    others = tuple(rival for rival in entered.rivals if rival.marker != new.marker)
    given, saw_it = entered.given, knew == entered.token
    is_settled = saw_it or overrule

    def with_new(rivals: tuple[Given, ...] = ()) -> StoredMark:
        # A comment that was typed in formgrader, and that the marker never saw, is not theirs to delete.
        is_unseen = (
            not saw_it and not entered.is_outdated and entered.comment != (given.comment if given else "")
        )
        comment = new.comment
        if is_unseen and entered.comment not in comment:
            comment = f"{entered.comment}\n\n{comment}".strip()
        return StoredMark(new.now.score, comment, Marked(new, rivals, new.now.score, latest))

    if entered.score is None:
        return MergeResult.ENTERED, with_new()
    if is_settled or entered.marker == new.marker:
        changes = (
            (new.now.score, new.comment) != (entered.score, entered.comment)
            or not given
            or given.now != new.now
        )
        rivals = () if is_settled else tuple(rival for rival in others if rival.now != new.now)
        return MergeResult.CORRECTED if changes else MergeResult.ENTERED, with_new(rivals)
    agrees = new.now == given.now if given else new.now.score == entered.score
    if agrees and not given:
        return MergeResult.ENTERED, with_new(others)
    if agrees and new.comment in entered.comment:
        return MergeResult.KNOWN, replace_fields(
            entered, marked=replace(entered.marked, rivals=others, latest=latest)
        )
    disputed = Marked(entered.marked.given, (*others, new), entered.score, latest)
    return MergeResult.DISPUTED, replace_fields(entered, marked=disputed)
