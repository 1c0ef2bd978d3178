"""Finding a misspelt or misplaced marker before it releases a solution."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme, ClearSolutions
from rapidfuzz.fuzz import ratio
from traitlets.config import Config

from autograder.common.notebooks import Cell, nbgrader_fields


@dataclass(frozen=True)
class Region:
    begin: str
    end: str
    cell_flag: str | None
    cell_kind: str


def regions(config: Config) -> list[Region]:
    """Solution, hidden tests and mark scheme, in the course's own spelling."""
    solution, tests, scheme = (
        kind(config=config) for kind in (ClearSolutions, ClearHiddenTests, ClearMarkScheme)
    )
    return [
        Region(begin, end, flag if step.enforce_metadata else None, kind)
        for step, begin, end, flag, kind in (
            (
                solution,
                solution.begin_solution_delimeter,
                solution.end_solution_delimeter,
                "solution",
                "answer",
            ),
            (tests, tests.begin_test_delimeter, tests.end_test_delimeter, "grade", "tests"),
            (scheme, scheme.begin_mark_scheme_delimeter, scheme.end_mark_scheme_delimeter, None, "task"),
        )
    ]


def marker_problems(cell: Cell, known: list[Region]) -> Iterator[str]:
    lines = cell["source"].split("\n")
    markers = [marker for region in known for marker in (region.begin, region.end)]
    for line in lines:
        if len(line) < 100 and not any(marker in line for marker in markers):
            meant = [marker for marker in markers if _resembles(line, marker, cell["cell_type"] == "code")]
            if meant:
                closest = max(meant, key=lambda marker: ratio(line.upper(), marker.upper()))
                yield f"'{line.strip()}' looks like a misspelt marker. Write '{closest}', or reword it."
    for region in known:
        found = [region.begin in line for line in lines if region.begin in line or region.end in line]
        # As in nbgrader, a spare end after a whole region does no harm.
        ends_follow = all(not after for before, after in pairwise([*found, True]) if before)
        if found and not (found[0] and ends_follow):
            yield f"each '{region.begin}' needs its own '{region.end}' after it."
        elif found and region.cell_flag and not nbgrader_fields(cell).get(region.cell_flag):
            yield f"it has '{region.begin}'. Make it an {region.cell_kind} cell in the Create Assignment panel."


def _resembles(line: str, marker: str, in_code: bool) -> bool:
    if not line.lstrip().startswith(("#", "=") if in_code else ("=", "<!--")) and not line.isupper():
        return False
    words, wanted = (re.findall(r"[^\W_]+", text.upper()) for text in (line, marker))
    if not words or not wanted:
        return False
    if ratio("".join(words), "".join(wanted)) >= 92:
        return True
    verb = ratio(words[0], wanted[0]) >= 60 or words[0] in ("START", "STOP")
    return verb and len(wanted) > 1 and ratio("".join(words[1:]), "".join(wanted[1:])) >= 75
