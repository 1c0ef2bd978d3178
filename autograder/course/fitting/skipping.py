"""Which pieces of a master go with its skipped questions, and what is left that still needs them. Pure."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from autograder.common.notebooks import nbgrader_fields
from autograder.course import code, flow
from autograder.course.fitting.numbers import references, without_hints
from autograder.course.fitting.outline import Extent, Piece, extents, section
from autograder.course.releases.quizcells import SKIP_TAG

# Displayed mathematics, or a table's rule.
_SETS_SOMETHING_OUT = re.compile(r"\$\$|\\begin\{|\|\s*:?-{3}")


@dataclass(frozen=True)
class Need:
    """Why the question `by` cannot do without the skipped one."""

    skipped: str
    by: str
    reason: str


class Skipping:
    """Works out `removed`, `needs` and `lost` when it is made.

    `functions` are the questions that ask for code. Their docstrings state the task, so they need no figure.
    """

    def __init__(self, pieces: Sequence[Piece], skip: Collection[str], functions: Collection[str]) -> None:
        self._pieces, self._skip, self._functions = list(pieces), skip, functions
        self._extents = extents(pieces)
        self._kept = [extent for extent in self._extents if extent.id not in skip]
        self._owners = self._find_owners()
        self.removed: set[Piece] = set()
        self.needs: list[Need] = []
        # The names that only removed cells set, each with the skipped question that it goes with.
        self.lost: dict[str, str] = {}
        skipped = [extent for extent in self._extents if extent.id in skip]
        for extent in skipped:
            self._remove_task(extent)
        self._follow_names()
        for extent in skipped:
            self._remove_remarks(extent)
            self.needs += self._needs_in_prose(extent)
        self._remove_empty_sections()

    @property
    def numbers(self) -> set[int]:
        """Those of the headings that go. If the notebook counts from 1 more than once, nothing is renumbered."""
        numbered = [e.heading for e in self._extents if e.heading and e.heading.number is not None]
        if len({heading.number for heading in numbered}) < len(numbered):
            return set()
        return {heading.number or 0 for heading in numbered if heading in self.removed}

    def _find_owners(self) -> dict[Piece, Extent]:
        """A section's introduction belongs to its first question."""
        owners = {piece: extent for extent in self._extents for piece in (*extent.body, *extent.after)}
        following = None
        for piece in reversed(self._pieces):
            if piece in owners:
                following = owners[piece] if piece in owners[piece].body else None
                continue
            if following:
                owners[piece] = following
            if piece.level:
                following = None
        return owners

    def _remove_task(self, extent: Extent) -> None:
        if any(other.id not in self._skip for other in self._tests_of_its_answer(extent)):
            self.removed.add(extent.body[-1])
            return
        under = section(self._pieces, extent.heading) if extent.heading else []
        shares_heading = any(piece.question and piece.question not in self._skip for piece in under)
        for piece in extent.body:
            # Data that comes with a task may serve later ones too.
            is_data = piece.is_given and piece.is_code and flow.names_bound_by(piece.text)
            if not is_data and not (shares_heading and piece is extent.heading):
                self.removed.add(piece)
        self.removed.update(piece for piece in extent.after if _practises_chosen_questions(piece))

    def _tests_of_its_answer(self, extent: Extent) -> Iterator[Extent]:
        """The further tests that follow it and have no answer cell of their own."""
        if extent.has_answer:
            following = self._extents[self._extents.index(extent) + 1 :]
            yield from takewhile(lambda later: not later.has_answer, following)

    def _follow_names(self) -> None:
        """Goes down the notebook to find the names that are lost, and the cells that cannot run without them."""
        cells = [piece for piece in self._pieces if piece.is_code]
        variables, imported = set[str](), set[str]()
        for piece in cells:
            statements, cause = flow.statements_of(piece.text), None
            if piece in self.removed:
                cause = self._owners[piece].id
            elif missing := sorted(_names_read(piece) & self.lost.keys()):
                cause = self._do_without(piece, missing)
            for statement in statements:
                if cause:
                    # A call such as `plt.plot(x)` is not taken to change the library.
                    names = (statement.binds - imported) | (statement.changes & variables)
                    self.lost |= dict.fromkeys(names, cause)
                else:
                    bound = imported if statement.is_import else variables
                    bound.update(statement.binds)
                    self.lost = {name: by for name, by in self.lost.items() if name not in statement.binds}
        # A function may call one that is defined further down.
        kept = [piece for piece in cells if piece not in self.removed]
        defined = {name for piece in kept for name in flow.names_bound_by(piece.text)}
        for piece in kept:
            missing = sorted(_names_read(piece) & (self.lost.keys() - defined))
            if missing and not piece.is_given:
                self._do_without(piece, missing)

    def _do_without(self, piece: Piece, missing: list[str]) -> str | None:
        """Removes a cell that reads lost names, and returns the question to blame. Or records the need."""
        owner = self._owners.get(piece)
        if owner and owner.id not in self._skip:
            part = _label(piece)
            self.needs += [Need(self.lost[name], owner.id, f"{part} uses `{name}`") for name in missing]
            return None
        cause = self.lost[missing[0]]
        self.removed.add(piece)
        before = self._pieces[self._pieces.index(piece) - 1]
        if before.is_given and not before.is_code and not before.level and not self._may_be_needed(before):
            self.removed.add(before)
        if _is_figure(piece):
            reason = f"it follows {_label(piece)}, which uses `{missing[0]}`"
            self.needs += [Need(cause, reader.id, reason) for reader in self._readers_of(piece)]
        return cause

    def _readers_of(self, figure: Piece) -> Iterator[Extent]:
        """Typed and written answers further on in its section, which may be read off it."""
        headings = {extent.heading for extent in self._extents}
        for piece in self._pieces[self._pieces.index(figure) :]:
            if piece.level and piece not in headings:
                return
            if piece.question and piece.question not in (*self._skip, *self._functions):
                yield self._owners[piece]

    def _remove_remarks(self, extent: Extent) -> None:
        """Prose after the task's test goes too, unless it introduces a cell that stays."""
        if not self.removed.issuperset(piece for piece in extent.body if not piece.is_given):
            return
        for piece, following in zip(extent.after, [*extent.after[1:], None], strict=False):
            introduces = following and following.is_code and following not in self.removed
            if not piece.is_code and not introduces and not self._may_be_needed(piece):
                self.removed.add(piece)

    def _may_be_needed(self, prose: Piece) -> bool:
        """Whether it sets something out that the tasks further on may build on."""
        later = self._kept_after(prose)
        return bool(later) and bool(_SETS_SOMETHING_OUT.search(prose.text) or _addressed(prose, later))

    def _kept_after(self, piece: Piece) -> list[Extent]:
        further = self._pieces[self._pieces.index(piece) + 1 :]
        return [extent for extent in self._kept if extent.body[-1] in further]

    def _needs_in_prose(self, extent: Extent) -> Iterator[Need]:
        number = extent.heading.number if extent.heading else None
        if number not in self.numbers:
            return
        later = self._kept_after(extent.body[-1])
        for other in later:
            texts = (without_hints(piece.text) for piece in other.body if _is_instruction(piece))
            runs = (run for text in texts for run in references(text))
            if any(number in run and set(run) <= self.numbers for run in runs):
                yield Need(extent.id, other.id, f"its text refers to task {number}")
        for piece in filter(_is_instruction, extent.body):
            for other in _addressed(piece, later):
                yield Need(extent.id, other.id, f"the text of task {number} is for it too")

    def _remove_empty_sections(self) -> None:
        for heading in (piece for piece in reversed(self._pieces) if piece.level > 1):
            under = section(self._pieces, heading)
            left = [piece for piece in under if piece not in self.removed]
            content = [piece for piece in left if not _practises_chosen_questions(piece)]
            is_only_prose = all(p.is_given and not p.is_code and not self._may_be_needed(p) for p in content)
            if is_only_prose and any(piece.question for piece in under):
                self.removed.update(left)


def _addressed(prose: Piece, tasks: Sequence[Extent]) -> list[Extent]:
    """Those that it speaks to, as in "For tasks 5 to 10, take..."."""
    numbers = {number for run in references(without_hints(prose.text)) if len(run) > 1 for number in run}
    return [task for task in tasks if task.heading and task.heading.number in numbers]


def _is_instruction(piece: Piece) -> bool:
    return not piece.is_code and not piece.is_answer


def _is_figure(piece: Piece) -> bool:
    return SKIP_TAG in piece.cell["metadata"].get("tags", [])


def _label(piece: Piece) -> str:
    if not piece.is_given:
        return "its answer" if piece.is_answer else "its test"
    name = nbgrader_fields(piece.cell).get("grade_id") or flow.first_line(piece.text)
    return f"the {'figure' if _is_figure(piece) else 'cell'} '{name}'"


def _calls_on(module: str, piece: Piece) -> Iterator[ast.Call]:
    for statement in code.statements(piece.text) if piece.is_code else []:
        for node in ast.walk(statement):
            match node:
                case ast.Call(func=ast.Attribute(value=ast.Name(id=owner))) if owner == module:
                    yield node


def _practises_chosen_questions(piece: Piece) -> bool:
    return any(call.args for call in _calls_on("practice", piece))


def _names_read(piece: Piece) -> set[str]:
    """A visible check is given its call as text."""
    names = flow.names_read_by(piece.text)
    for call in _calls_on("check", piece) if piece.question else []:
        match call.args:
            case [ast.Constant(value=str(expression)), *_]:
                names |= flow.names_read_by(expression)
    return names
