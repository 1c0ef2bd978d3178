"""What a mark that comes back does to the one that an answer already has. Pure."""

from enum import Enum, auto

from msgspec.structs import replace

from autograder.gradebook.ticks import Given, Marked
from autograder.marking.answers import StoredMark


class MergeResult(Enum):
    ENTERED = auto()
    # By its own marker, or by one who saw it. An automatic score that was final counts as such a mark.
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

    def with_new(rivals: tuple[Given, ...] = ()) -> StoredMark:
        comment = new.comment if saw_it else _with_unseen_comment(entered, new.comment)
        score, marked = new.now.score, Marked(new, rivals, new.now.score, latest)
        return replace(
            entered, score=score, comment=comment, marked=marked, is_outdated=new.needs_second_look
        )

    if entered.score is None:
        return MergeResult.ENTERED, with_new()
    settles_it = saw_it or overrule
    if settles_it or entered.marker == new.marker:
        is_same = given is not None and given.agrees_with(new) and entered.comment == new.comment
        rivals = () if settles_it else tuple(rival for rival in others if not rival.agrees_with(new))
        return MergeResult.ENTERED if is_same else MergeResult.CORRECTED, with_new(rivals)
    if given is None and new.now.score == entered.score:
        # It agrees with formgrader's score, and adds the items.
        return MergeResult.ENTERED, with_new(others)
    if given and given.agrees_with(new) and new.comment in entered.comment:
        known = replace(entered.marked, rivals=others, latest=latest)
        return MergeResult.KNOWN, replace(entered, marked=known)
    disputed = Marked(entered.marked.given, (*others, new), entered.score, latest)
    return MergeResult.DISPUTED, replace(entered, marked=disputed)


def _with_unseen_comment(entered: StoredMark, comment: str) -> str:
    """A comment that was typed in formgrader, and that the marker never saw, is not theirs to delete."""
    from_a_page = entered.given.comment if entered.given else ""
    if entered.is_outdated or entered.comment == from_a_page or entered.comment in comment:
        return comment
    return f"{entered.comment}\n\n{comment}".strip()
