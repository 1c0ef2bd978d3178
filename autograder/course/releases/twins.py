"""Knowing a twin: a copy of a master or of its answers in any format, such as a backup, a script or a PDF."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby

from autograder.course.assignment import Master
from autograder.course.questions import MasterCell, Role

# In letters and digits. Shorter text recurs by chance.
TELLING, _TELLING_PROSE = 12, 60
# So much of one answer needs no other evidence.
_TELLING_ALONE = 120
_DEFINITION = re.compile(r"\b(?:def|class) +(\w+)")


@dataclass(frozen=True)
class _Solution:
    """One answer's paragraphs, without the given lines around them, which a copy may have otherwise."""

    paragraphs: tuple[str, ...]
    defines: frozenset[str]

    def is_in(self, letters: str) -> bool:
        return all(paragraph in letters for paragraph in self.paragraphs)

    def is_plainly_in(self, text: str, letters: str) -> bool:
        """Too much of it for chance, or all of it in a file that defines the same function or class."""
        if sum(len(paragraph) for paragraph in self.paragraphs if paragraph in letters) >= _TELLING_ALONE:
            return True
        return self.is_in(letters) and not self.defines.isdisjoint(_DEFINITION.findall(text))


@dataclass
class Twin:
    """A master's cells: those that students get whole, and the others by role and whether they are code."""

    name: str
    given: list[str] = field(default_factory=list)
    hidden: dict[tuple[Role, bool], list[str]] = field(default_factory=dict)
    solutions: dict[MasterCell, _Solution] = field(default_factory=dict)

    def is_in(self, text: str, letters: str) -> bool:
        """One short cell may recur by chance, unless the rest of the notebook comes with it."""
        if any(solution.is_plainly_in(text, letters) for solution in self.solutions.values()):
            return True
        # Answers that are the same count once.
        programs = {each.paragraphs: each for cell, each in self.solutions.items() if cell.is_code}.values()
        if sum(program.is_in(letters) for program in programs) > max(len(programs) / 2, 1):
            return True
        given_found = sum(cell in letters for cell in self.given)
        is_export = len(self.given) > 1 and given_found > len(self.given) / 2
        for (_, is_code), cells in self.hidden.items():
            found = [cell for cell in cells if cell in letters]
            is_telling = is_code or len("".join(found)) >= _TELLING_PROSE
            if found and (is_export or (is_telling and len(found) > len(cells) / 2)):
                return True
        return False


def twin_of(master: Master, public: str, quiz_cells: set[str], letters_of: Callable[[str], str]) -> Twin:
    """`public` is the letters of all that the assignment's notebooks release."""
    twin = Twin(master.path.name)
    for cell in master.cells:
        letters = letters_of(cell.solved)
        if len(letters) < TELLING or cell.has_hidden_checks or cell.name in quiz_cells:
            continue
        if letters in public:
            twin.given.append(letters)
            continue
        twin.hidden.setdefault((cell.role, cell.is_code), []).append(letters)
        if not cell.is_answer:
            continue
        paragraphs = [letters_of("".join(lines)) for lines in unreleased_paragraphs(cell)]
        # Paragraphs that are each too short may still tell together.
        if telling := _telling(paragraphs, public) or _telling(["".join(paragraphs)], public):
            defines = frozenset(_DEFINITION.findall(cell.solved)) & cell.defines
            twin.solutions[cell] = _Solution(telling, defines)
    return twin


def _telling(paragraphs: list[str], public: str) -> tuple[str, ...]:
    return tuple(each for each in paragraphs if len(each) >= TELLING and each not in public)


def unreleased_paragraphs(cell: MasterCell) -> list[list[str]]:
    """The lines that students do not get, stripped, and parted where a blank or given line comes between."""
    given = {"", *(line.strip() for line in cell.released.split("\n"))}
    runs = groupby(map(str.strip, cell.solved.split("\n")), key=lambda line: line in given)
    return [list(lines) for is_given, lines in runs if not is_given]
