"""Taking a student's cells apart and putting them together, so that no line of their work is lost."""

import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from autograder.course import code, flow
from autograder.course.questions import MasterCell, Role
from autograder.submission.identify import Identity
from autograder.submission.reading import StudentCell

_CONTINUES = re.compile(r"[\s)\]}#]|$|(?:else|elif|except|finally)\b")
_MOST_LINES_SALVAGED = 300
_MOST_CHUNKS_JOINED = 20


@dataclass
class Additions:
    """What was typed into a locked cell, as editors other than Jupyter allow."""

    before: str
    after: str
    # Statements that would replace the cell's own.
    overrides: str


def rejoin(cells: Sequence[StudentCell], identity: Identity) -> tuple[list[StudentCell], Identity]:
    """Code that was split in the middle of a statement becomes one cell again."""
    joined, origins = list[StudentCell](), dict(identity)
    for cell in cells:
        if joined and _continues(joined[-1], cell, origins):
            first = joined.pop()
            joined.append(replace(first, source=f"{first.source}\n{cell.source}"))
            if origin := origins.get(first) or origins.get(cell):
                origins[joined[-1]] = origin
        else:
            joined.append(cell)
    return joined, {cell: origins[cell] for cell in joined if cell in origins}


def _continues(first: StudentCell, second: StudentCell, identity: Identity) -> bool:
    if not all(cell.cell_type == "code" and cell.source.strip() for cell in (first, second)):
        return False
    origin, other = identity.get(first), identity.get(second)
    if origin and other and origin is not other:
        return False
    is_indented = second.source.lstrip("\n")[0] in " \t"
    if not is_indented and _is_python(first.source):
        return False
    if is_indented and origin and origin is other:
        return True
    # IPython runs a cell that is indented as a whole, so that alone does not show a split.
    stands_alone = _is_python(first.source) and code.compiles(second.source)
    return not stands_alone and _is_python(f"{first.source}\n{second.source}")


def additions(master: MasterCell, cell: StudentCell) -> Additions:
    given = code.statements(master.released)
    known = {_spelling(statement, master.released) for statement in given}
    kept = {_spelling(statement, cell.source) for statement in code.statements(cell.source)}
    # The names whose statement the student has changed or removed.
    gone = (statement for statement in given if _spelling(statement, master.released) not in kept)
    taken = {name for statement in gone for name in _names_set_by(statement)}
    given_lines = {line.strip() for line in master.released.split("\n")}
    lines = cell.source.split("\n")
    added = {number for number, line in enumerate(lines) if line.strip() not in given_lines}
    overriding, unchanged = set[int](), set[int]()
    for statement in code.statements(cell.source):
        numbers = range(len(lines))[code.line_range(statement)]
        if _spelling(statement, cell.source) in known:
            unchanged.update(numbers)
        elif _names_set_by(statement) & taken and code.imported_by(statement) <= taken:
            overriding.update(numbers)
        else:
            added.update(numbers)
            # After a semicolon, it shares its line with one of the cell's own.
            unchanged.difference_update(numbers)
    added -= overriding | {number for number in unchanged if not lines[number].lstrip().startswith("#")}
    # What stands above a test's last line is meant to run before it; elsewhere, what stands above the first.
    edge = max(unchanged, default=len(lines)) if master.role is Role.TEST else min(unchanged, default=-1)

    def text(numbers: set[int]) -> str:
        return "\n".join(lines[number] for number in sorted(numbers))

    above = {number for number in added if number < edge}
    return Additions(text(above), text(added - above), text(overriding))


def around_syntax_errors(source: str) -> list[str]:
    """A cell that does not parse, cut so that a broken line costs no sound definition beside it."""
    lines = source.split("\n")
    if _is_python(source) or len(lines) > _MOST_LINES_SALVAGED:
        return [source]
    pieces = _sound_and_broken(_chunks(lines))
    sound = [statement for is_sound, text in pieces if is_sound for statement in flow.statements_of(text)]
    needed = {name for each in sound for name in each.binds | each.reads | each.reads_later}
    broken = {name for is_sound, text in pieces if not is_sound for name in flow.names_bound_by(text)}
    # A broken step of the work itself cannot be done without.
    if any(statement.binds for statement in sound) and not broken & needed:
        return [text for _, text in pieces]
    return [source]


def _chunks(lines: list[str]) -> list[str]:
    """The text, cut wherever a top-level statement seems to start."""
    chunks = [lines[0]]
    for previous, line in pairwise(lines):
        if _CONTINUES.match(line) or previous.startswith("@"):
            chunks[-1] += f"\n{line}"
        else:
            chunks.append(line)
    return chunks


def _sound_and_broken(chunks: list[str]) -> list[tuple[bool, str]]:
    """Runs of chunks that parse and that do not, by turns."""
    pieces: list[tuple[bool, str]] = []
    while chunks:
        # A string or a bracket can span chunks.
        counts = range(1, min(len(chunks), _MOST_CHUNKS_JOINED) + 1)
        parsing = next((count for count in counts if code.statements("\n".join(chunks[:count]))), None)
        is_sound, used = parsing is not None, parsing or 1
        text, chunks = "\n".join(chunks[:used]), chunks[used:]
        if pieces and pieces[-1][0] == is_sound:
            text = f"{pieces.pop()[1]}\n{text}"
        pieces.append((is_sound, text))
    return pieces


def _names_set_by(statement: ast.stmt) -> set[str]:
    return code.defined_by(statement) | code.imported_by(statement)


def _is_python(source: str) -> bool:
    return code.parse(code.python_of(source)) is not None


def _spelling(statement: ast.stmt, source: str) -> str:
    # A magic has been turned into `pass`, so only its text tells it from another.
    return code.text_of(statement, source).strip() if isinstance(statement, ast.Pass) else ast.dump(statement)
