"""What course.yaml changes in one assignment, and the steps that make the change."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from nbformat import NotebookNode

from autograder.common.errors import UserError
from autograder.common.spelling import no_such
from autograder.course.fitting.numbers import renumbered, with_new_number, with_usable_hints
from autograder.course.fitting.outline import Piece, cut, put_together
from autograder.course.fitting.points import fill_in, headings_with_points, set_points
from autograder.course.fitting.skipping import Need, Skipping

if TYPE_CHECKING:
    from autograder.course.questions import MasterQuestion
    from autograder.practice.graded import GradedQuestion

_COMMENT = re.compile(r"""^([^#"'\n]*)(#.*)""", re.MULTILINE)


@dataclass(frozen=True)
class Skipped:
    """What has left one notebook: task numbers, and names, each with the question that it went with."""

    numbers: set[int] = field(default_factory=set)
    names: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Fit:
    assignment: str
    skip: Collection[str] = ()
    points: Mapping[str, float] = field(default_factory=dict)
    # The questions as they are written. Needed only where there is something to change.
    written: Sequence["MasterQuestion"] = ()

    def check_ids(self) -> None:
        known = [question.id for question in self.written]
        for key, names in (("skip", self.skip), ("points", self.points)):
            where = f"course.yaml: {key}: {self.assignment}"
            for name in names:
                if name not in known:
                    raise UserError(f"{where}: {no_such('question', name, known)}")
                if known.count(name) > 1:
                    raise UserError(f"{where}: two notebooks have a question '{name}'. Rename one.")
        if self.skip and set(known) <= set(self.skip):
            raise UserError(
                f"course.yaml: skip: {self.assignment}: no question is left. Leave it out of `only` instead."
            )

    def check_outcome(self, questions: Sequence["MasterQuestion"]) -> None:
        for question in questions:
            if question.id in self.skip or question.points != self.points.get(question.id, question.points):
                raise UserError(
                    f"course.yaml: {self.assignment}: '{question.id}' is not in the master itself, "
                    "but comes from a header or a preprocessor. Change it there."
                )

    def quiz(self, questions: Sequence["GradedQuestion"]) -> list["GradedQuestion"]:
        return [self._weighted(question) for question in questions if question.id not in self.skip]

    def apply(self, master: NotebookNode) -> Skipped:
        """Changes the notebook, which has yet to get its quiz."""
        pieces, skipped = cut(master.cells), Skipped()
        headings = headings_with_points(pieces)
        if any(piece.question in self.skip for piece in pieces):
            functions = [question.id for question in self.written if question.asks_for_code]
            skipping = Skipping(pieces, self.skip, functions)
            if skipping.needs:
                raise self.refusal(skipping.needs)
            skipped = Skipped(skipping.numbers, skipping.lost)
            pieces = [piece for piece in pieces if piece not in skipping.removed]
            for piece in pieces:
                _renumber(piece, skipped.numbers)
        set_points(pieces, self.points)
        for heading in headings:
            if heading in pieces:
                fill_in(pieces, heading)
        master.cells = put_together(pieces)
        return skipped

    def refusal(self, needs: Sequence[Need]) -> UserError:
        lines = [f"course.yaml: skip: {self.assignment}: a question that stays needs one that is skipped."]
        first_reasons: dict[tuple[str, str], str] = {}
        for need in needs:
            first_reasons.setdefault((need.by, need.skipped), need.reason)
        lines += [f"  '{by}' needs '{skipped}': {why}." for (by, skipped), why in first_reasons.items()]
        others = ", ".join(dict.fromkeys(need.by for need in needs))
        lines.append(
            f"Also skip {others}; or keep the skipped question, with 0 under `points` if it must not count."
        )
        return UserError("\n".join(lines))

    def _weighted(self, graded: "GradedQuestion") -> "GradedQuestion":
        if graded.id not in self.points:
            return graded
        question = graded.variant.question.model_copy(update={"points": self.points[graded.id]})
        return replace(graded, variant=replace(graded.variant, question=question))


def _renumber(piece: Piece, skipped: set[int]) -> None:
    if piece.is_code:
        # Only comments, since a string may be data.
        piece.text = _COMMENT.sub(lambda line: line[1] + renumbered(line[2], skipped), piece.text)
        return
    piece.text = renumbered(with_usable_hints(piece.text, skipped), skipped)
    if piece.level:
        piece.text = with_new_number(piece.text, skipped)
