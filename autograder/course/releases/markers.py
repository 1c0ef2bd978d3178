"""Finding a misspelt or misplaced marker before it releases a solution."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme, ClearSolutions
from rapidfuzz.fuzz import ratio
from traitlets.config import Config

from autograder.common.notebooks import Cell, nbgrader_fields

_LONGEST_MARKER = 100
# Two lines that are meant to hide what lies between them, in words that nbgrader does not know.
INVENTED_REGION = re.compile(
    r"^[^\w\n]*(?:begin|start) (hidden|secret|rubric|(?:mark|marking|grading) (?:scheme|rubric|notes|guide))"
    r"[^\w\n]*$.*?^[^\w\n]*(?:end|stop) (?:of )?\1[^\w\n]*$",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)


@dataclass(frozen=True)
class Region:
    begin: str
    end: str
    # The field of nbgrader's metadata that a cell with this region must have set, and such a cell in words.
    cell_flag: str | None = None
    cell_kind: str = ""


class Regions(NamedTuple):
    solution: Region
    hidden_tests: Region
    mark_scheme: Region


def regions(config: Config) -> Regions:
    """In the course's own spelling."""
    solution = ClearSolutions(config=config)
    tests = ClearHiddenTests(config=config)
    scheme = ClearMarkScheme(config=config)
    answer_flag = "solution" if solution.enforce_metadata else None
    test_flag = "grade" if tests.enforce_metadata else None
    return Regions(
        Region(solution.begin_solution_delimeter, solution.end_solution_delimeter, answer_flag, "an answer"),
        Region(tests.begin_test_delimeter, tests.end_test_delimeter, test_flag, "a test"),
        Region(scheme.begin_mark_scheme_delimeter, scheme.end_mark_scheme_delimeter),
    )


def marker_problems(cell: Cell, known: Regions) -> Iterator[str]:
    lines = cell["source"].split("\n")
    markers = [marker for region in known for marker in (region.begin, region.end)]
    for line in _released_lines(cell, known):
        if not any(marker in line for marker in markers):
            meant = [marker for marker in markers if _resembles(line, marker, cell["cell_type"] == "code")]
            if meant:
                closest = max(meant, key=lambda marker: ratio(line.upper(), marker.upper()))
                yield f"'{line.strip()}' looks like a misspelt marker. Write '{closest}', or reword it."
    if line := _misspelt_solution_marker(cell, known.solution):
        yield f"'{line.strip()}' looks like a misspelt marker. Write '{known.solution.begin}', or reword it."
    for region in known:
        found = [line for line in lines if region.begin in line or region.end in line]
        if found and not _is_paired([region.begin in line for line in found]):
            yield f"each '{region.begin}' needs its own '{region.end}' after it."
        elif found and region.cell_flag and not nbgrader_fields(cell).get(region.cell_flag):
            yield f"it has '{region.begin}'. Make it {region.cell_kind} cell in the Create Assignment panel."


def _misspelt_solution_marker(cell: Cell, solution: Region) -> str:
    """In an answer that marks no solution. Nothing would leak, but the lines round it would be cleared too."""
    if not nbgrader_fields(cell).get("solution") or solution.begin in cell["source"]:
        return ""
    lines, in_code = cell["source"].strip().split("\n"), cell["cell_type"] == "code"
    begins, ends = (
        [number for number, line in enumerate(lines) if _resembles(line, marker, in_code)]
        for marker in (solution.begin, solution.end)
    )
    is_a_pair = begins and ends and begins[0] < ends[-1]
    return lines[begins[0]] if is_a_pair and (begins[0], ends[-1]) != (0, len(lines) - 1) else ""


def _released_lines(cell: Cell, known: Regions) -> Iterator[str]:
    """nbgrader clears each region, and the whole of an answer that marks no solution."""
    if nbgrader_fields(cell).get("solution") and known.solution.begin not in cell["source"]:
        return
    inside: Region | None = None
    for line in cell["source"].split("\n"):
        if inside is None:
            yield line
            inside = next((region for region in known if region.begin in line), None)
        elif inside.end in line:
            inside = None


def _is_paired(begins: list[bool]) -> bool:
    """Given for each marker whether it begins the region. As in nbgrader, a spare end does no harm."""
    has_two_in_a_row = any(first and second for first, second in pairwise(begins))
    return begins[0] and not begins[-1] and not has_two_in_a_row


def _resembles(line: str, marker: str, in_code: bool) -> bool:
    if len(line) >= _LONGEST_MARKER or not (line.lstrip().startswith(("#", "=", "<!--")) or line.isupper()):
        return False
    words, wanted = (re.findall(r"[^\W_]+", text.upper()) for text in (line, marker))
    if not words or not wanted:
        return False
    if not in_code and line.lstrip().startswith("#") and not line.isupper():
        # A heading is prose, and may well say "Start of the solution".
        return words == wanted
    is_shortened_or_reordered = set(wanted[:2]) <= set(words) <= set(wanted) and len(wanted) > 1
    if is_shortened_or_reordered or ratio("".join(words), "".join(wanted)) >= 92:
        return True
    is_misspelt = words[0][0] == wanted[0][0] and ratio(words[0], wanted[0]) >= 60
    has_verb = is_misspelt or words[0] in ("START", "STOP")
    return has_verb and len(wanted) > 1 and ratio("".join(words[1:]), "".join(wanted[1:])) >= 75
