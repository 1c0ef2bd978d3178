"""A written question's model answer and mark scheme, and the rubric that a scheme's list makes."""

import math
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import msgspec
from markdown_it import MarkdownIt

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment, Master
from autograder.course.questions import MasterQuestion, Role
from autograder.course.releases.markers import Region, regions

_SCHEME_STARTS = re.compile(
    r"^(?:#+ *)?\*\*Mark(?:ing)? scheme[.:]?\*\*[.:]? *|^#+ +Mark(?:ing)? scheme[.:]? *$",
    re.IGNORECASE | re.MULTILINE,
)
_BULLET = re.compile(r" *(?:[-*+]|\d+[.)]) +")
_POINTS = re.compile(
    r"""\( \s* (?P<sign>[-+−–]?) \s* (?P<size>\d+/[1-9]\d* | \d*[.,]?\d+ | \d*[½¼¾])
    \s* (?:points?|pts?|marks?) \s* \) \s* (?P<text>.+)""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_FRACTIONS = {"½": ".5", "¼": ".25", "¾": ".75", ",": "."}
# How far items may miss their total, so that three of 0.33 make a point.
_ROUNDING = 0.011


class Item(msgspec.Struct, frozen=True):
    """A deduction has negative points."""

    points: float
    text: str


class Rubric(msgspec.Struct, frozen=True):
    """With no items, a marker gives a number."""

    max_score: float
    items: tuple[Item, ...] = ()


@dataclass(frozen=True)
class Scheme:
    """The texts are Markdown. `problem` says why the list cannot be marked with."""

    model_answer: str
    rubric: Rubric
    advice: str = ""
    problem: str = ""


def scheme_of(assignment: Assignment, question: MasterQuestion) -> Scheme:
    if question.cell.role is Role.TEST:
        return Scheme(
            _fenced("\n\n".join(cell.solved for cell in question.assessed)), Rubric(question.points)
        )
    master, region = master_of(assignment, question), regions(assignment.course.config).mark_scheme
    answer, scheme = _split(question.cell.solved, region)
    if question.cell.is_code:
        answer, scheme = _fenced(answer), re.sub(r"^ *# ?", "", scheme, flags=re.MULTILINE)
    if question.cell.role is Role.TASK:
        # The rest of the cell is released, so it is the task.
        answer, scheme = "", _cut_regions(question.cell.solved, region)[1]
    above = [_cut_regions(cell.solved, region)[1] for cell in master.prompts_of(question)]
    items, advice, strays = _read_list("\n\n".join(filter(None, [*above, scheme])))
    if items and (problem := _problem(items, strays, question.written_points)):
        problem = f"{master.path}: the rubric of '{question.id}' {problem}"
        return Scheme(answer, Rubric(question.points), scheme, problem)
    return Scheme(answer, _scaled(items, question.points), advice)


def rubric_of(assignment: Assignment, question: MasterQuestion) -> Rubric:
    scheme = scheme_of(assignment, question)
    if scheme.problem:
        raise UserError(scheme.problem)
    return scheme.rubric


def rubric_problems(assignment: Assignment) -> Iterator[str]:
    return filter(None, (scheme_of(assignment, question).problem for question in assignment.questions))


def has_a_rubric(text: str) -> bool:
    """In Markdown or in comments: our heading, and then items with points."""
    _, *schemes = _SCHEME_STARTS.split(re.sub(r"^ *# ", "", text, flags=re.MULTILINE), maxsplit=1)
    return any(_read_list(scheme)[0] for scheme in schemes)


def master_of(assignment: Assignment, question: MasterQuestion) -> Master:
    return next(master for master in assignment.masters if master.name == question.notebook)


def _split(text: str, region: Region) -> tuple[str, str]:
    """The model answer, and the scheme."""
    outside, inside = _cut_regions(text, region)
    answer, *schemes = _SCHEME_STARTS.split(outside, maxsplit=1)
    return answer.strip(), "\n\n".join([*schemes, inside]).strip()


def _cut_regions(text: str, region: Region) -> tuple[str, str]:
    """What is outside nbgrader's mark scheme regions, and what is inside."""
    outside, inside = list[str](), list[str]()
    lines = outside
    for line in text.splitlines():
        if region.begin in line:
            lines = inside
        elif region.end in line:
            lines = outside
        else:
            lines.append(line)
    return "\n".join(outside), _SCHEME_STARTS.sub("", "\n".join(inside)).strip()


def _read_list(scheme: str) -> tuple[list[Item], str, list[str]]:
    """The items, the rest of the scheme, and the entries of the items' list that state no points."""
    lines = scheme.split("\n")
    lists: list[list[range]] = []
    for token in MarkdownIt("commonmark").parse(scheme):
        if token.type.endswith("_list_open") and token.level == 0:
            lists.append([])
        elif token.type == "list_item_open" and token.level == 1 and token.map:
            lists[-1].append(_without_a_note(range(*token.map), lines))
    items, strays, used = [], [], set[int]()
    for entries in lists:
        texts = [_entry(lines[entry.start : entry.stop]) for entry in entries]
        matches = [_POINTS.fullmatch(text) for text in texts]
        if any(matches):
            items += [Item(_points(match), match["text"]) for match in matches if match]
            strays += [text for text, match in zip(texts, matches, strict=True) if not match]
            used.update(*entries)
    rest = "\n".join(line for number, line in enumerate(lines) if number not in used)
    return items, rest.strip(), strays


def _without_a_note(entry: range, lines: list[str]) -> range:
    """Markdown joins a new sentence at the margin to the item above it, and students see the items."""
    for number in entry[1:]:
        line, above = lines[number], lines[number - 1].rstrip()
        if line[:1].strip() and (above.endswith(".") or line.lstrip("*_([")[:1].isupper()):
            return range(entry.start, number)
    return entry


def _entry(lines: list[str]) -> str:
    first, rest = _BULLET.sub("", lines[0], count=1), textwrap.dedent("\n".join(lines[1:]))
    return f"{first}\n{rest}".strip()


def _points(match: re.Match[str]) -> float:
    size = float(Fraction(match["size"].translate(str.maketrans(_FRACTIONS))))
    return size if match["sign"] in ("", "+") else -size


def _problem(items: list[Item], strays: list[str], stated: float) -> str:
    if strays:
        return f"has an item with no points: '{strays[0][:40]}'. Start it as in '(1 point)'."
    if not math.isclose(_total(items), stated, abs_tol=_ROUNDING):
        return f"adds up to {_total(items):g}, not its {stated:g} points. Correct the items or the cell."
    return ""


def _scaled(items: list[Item], points: float) -> Rubric:
    """course.yaml may make the question worth more or less than its master says."""
    factor = points / _total(items) if _total(items) else 1
    return Rubric(points, tuple(Item(round(item.points * factor, 9), item.text) for item in items))


def _total(items: list[Item]) -> float:
    return sum(item.points for item in items if item.points > 0)


def _fenced(code: str) -> str:
    return f"````python\n{code}\n````" if code.strip() else ""
