"""Files beside a master that would hand students solutions or others' grades. `build` and releasing refuse them.

The evidence has to be strong, since a refusal stops an innocent course too. `verify` also reports weaker signs.
"""

import re
import string
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from urllib.parse import unquote

from autograder.common.errors import UserError
from autograder.common.yamlfile import YamlFile
from autograder.course.assignment import Assignment, Master
from autograder.course.flow import first_line
from autograder.course.questions import MasterCell, MasterQuestion, Role
from autograder.course.releases.filetext import texts_in
from autograder.course.releases.markers import INVENTED_REGION, Region, regions
from autograder.course.releases.private import misplaced
from autograder.course.releases.records import RECORDS
from autograder.course.releases.twins import TELLING, Twin, twin_of
from autograder.course.releases.unmarked import released_keys, solved_beside_the_region
from autograder.course.rubric import has_a_rubric, scheme_of

_SIGNS = (string.punctuation + string.whitespace).encode()
# What an export renders or fills in, and so does not keep word for word.
_NOT_PROSE = re.compile(r"\$\$.*?\$\$|\$.*?\$|<<.*?>>|\]\(.*?\)", re.DOTALL)
PICTURE = re.compile(r"""!\[[^\]]*\]\(\s*(?:<([^>]+)>|([^\s)]+))|<img[^>]*\ssrc=["']([^"']+)""")
_DOCUMENT = re.compile(r"\]\(\s*<?([^)>]+\.pdf)", re.IGNORECASE)
_CHECKS = ("test_*.py", "*_test.py", "mistakes.yaml", "alternatives.yaml")
_HISTORIES = {".git", ".hg", ".svn"}


def giveaways(assignment: Assignment, files: Mapping[str, Path]) -> dict[str, str]:
    """Why each of these files of the assignment must not be released, by name."""
    allowed = _allowed(assignment)
    # A skipped question may be set again next term.
    secrets = _Secrets(assignment.whole)
    reasons = {name: secrets.in_file(name, path) for name, path in files.items() if name not in allowed}
    return {name: reason for name, reason in reasons.items() if reason}


def refusal(assignment: Assignment, found: Mapping[str, str]) -> UserError:
    lines = [f"{assignment.source / name} {reason}." for name, reason in list(found.items())[:10]]
    advice = (
        f"Students would get this. {cure(assignment, found)}. "
        f"If it is meant for them, list it in `c.Autograder.release_anyway = {{{assignment.id!r}: [NAME]}}`."
    )
    return UserError("\n".join([*lines, advice]))


def cure(assignment: Assignment, names: Iterable[str]) -> str:
    if set(names) <= {m.path.name for m in assignment.masters if any(cell.name for cell in m.cells)}:
        return "Put it between the markers of a solution, of hidden tests or of a mark scheme"
    return "Move it out of the folder, or add its name to `c.CourseDirectory.ignore`"


def all_giveaways(assignment: Assignment) -> dict[str, str]:
    """Of all that would be released. A solved notebook without nbgrader's labels is released as it is."""
    unlabelled = {m.path.name: m.path for m in assignment.masters if not any(c.name for c in m.cells)}
    found = giveaways(assignment, assignment.files | unlabelled)
    for master in assignment.masters:
        for reason in _left_in_the_release(assignment, master):
            found[master.path.name] = reason
    return {name: reason for name, reason in found.items() if name not in _allowed(assignment)}


def _left_in_the_release(assignment: Assignment, master: Master) -> Iterator[str]:
    questions = {question.cell: question for question in master.questions}
    for cell in master.cells:
        question, has_rubric = questions.get(cell), _releases_a_rubric(cell)
        if question and (has_rubric or _releases_advice(assignment, question)):
            yield f"has the mark scheme of '{question.id}' outside its solution or mark scheme region"
        elif has_rubric:
            start = first_line(cell.released)
            yield f"has a mark scheme outside any solution or mark scheme region, in the cell `{start}`"
        if region := INVENTED_REGION.search(cell.released):
            yield f"has a region '{region[1]}', which nbgrader's markers do not name"
    for name in released_keys(assignment, master):
        yield f"has the key of `{name}` outside its solution region"
    for name in solved_beside_the_region(assignment, master):
        yield f"has the solution of `{name}` outside its solution region, which is empty"


def _releases_advice(assignment: Assignment, question: MasterQuestion) -> bool:
    """What markers are shown as theirs alone."""
    advice = scheme_of(assignment, question).advice
    return question.cell.role is not Role.TASK and bool(advice) and advice in question.cell.released


def _releases_a_rubric(cell: MasterCell) -> bool:
    # `has_a_rubric` takes a comment sign off each line, and a heading must keep its own.
    return has_a_rubric(cell.released if cell.is_code else textwrap.indent(cell.released, "# "))


def _allowed(assignment: Assignment) -> list[str]:
    return list(assignment.course.config.Autograder.get("release_anyway", {}).get(assignment.id, []))


class _Secrets:
    """Text is compared by its letters and digits, which survive comment signs, indentation and rendering."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment, self._course = assignment, assignment.course
        self._regions = regions(self._course.config)

    def in_file(self, name: str, path: Path) -> str:
        if name.partition("/")[0] in _HISTORIES and "/" in name:
            return "is part of a repository's history of the master"
        if name in self._pictures:
            return "is shown only by a model answer or a mark scheme"
        for text in texts_in(path):
            if reason := self._in_text(text) or misplaced(name, text, self._assignment.id):
                return reason
        return ""

    def _in_text(self, text: str) -> str:
        letters = self._letters(text)
        for kind, phrases in RECORDS.items():
            if all(_squeezed(phrase) in letters for phrase in phrases):
                return f"is {kind}"
        for twin in self._twins:
            if twin.is_in(text, letters):
                return f"holds solutions of {twin.name}"
        for source, phrases in self._keys:
            if all(phrase in letters for phrase in phrases):
                return f"gives away {source.relative_to(self._course.root).as_posix()}"
        for question, phrases in self._schemes.items():
            if all(phrase in letters for phrase in phrases):
                return f"has the mark scheme of '{question}'"
        # An old backup, or a twin of another master, has other words.
        for region in self._regions:
            if _has_a_filled_region(text, region):
                return f"has a region marked '{region.begin}'"
        return ""

    def _letters(self, text: str) -> str:
        letters = _squeezed(text)
        for region in self._regions:
            for marker in (region.begin, region.end):
                letters = letters.replace(_squeezed(marker), "")
        return letters

    @cached_property
    def _labelled(self) -> list[Master]:
        return [master for master in self._assignment.masters if any(cell.name for cell in master.cells)]

    @cached_property
    def _public(self) -> str:
        return "\n".join(cell.released for master in self._labelled for cell in master.cells)

    @cached_property
    def _twins(self) -> list[Twin]:
        public, quiz = self._letters(self._public), {f"{name}_answer" for name in self._assignment.quiz}
        return [twin_of(master, public, quiz, self._letters) for master in self._labelled]

    @cached_property
    def _pictures(self) -> set[str]:
        solved = "\n".join(cell.solved for master in self._labelled for cell in master.cells)
        addresses = ["".join(groups) for groups in PICTURE.findall(solved)] + _DOCUMENT.findall(solved)
        names = {unquote(address).removeprefix("./") for address in addresses}
        return {name for name in names if Path(name).name not in unquote(self._public)}

    @cached_property
    def _schemes(self) -> dict[str, list[str]]:
        """By question, the words of its rubric that the release does not have."""
        public, found = self._letters(self._public), {}
        for question in self._assignment.questions:
            items = scheme_of(self._assignment, question).rubric.items
            phrases = [phrase for item in items for phrase in _prose(item.text) if phrase not in public]
            if len("".join(phrases)) >= 2 * TELLING:
                found[question.id] = phrases
        return found

    @cached_property
    def _keys(self) -> list[tuple[Path, list[str]]]:
        """Private files, each with phrases that together give it away: any quiz, and this one's checks."""
        found = []
        for quiz in sorted(self._course.all_solutions.glob("*/quiz.yaml")):
            found += [(quiz, phrases) for phrases in _quiz_phrases(quiz, quiz.stat().st_mtime_ns)]
        checks = [path for pattern in _CHECKS for path in self._assignment.solutions.glob(pattern)]
        for path in filter(Path.exists, [*checks, self._course.mistake_words]):
            # Read as a copy of it would be, whatever its encoding.
            found.append((path, [self._letters(text) for text in texts_in(path)]))
        return [(path, phrases) for path, phrases in found if len("".join(phrases)) >= 2 * TELLING]


@lru_cache(maxsize=256)
def _quiz_phrases(quiz: Path, _changed: int) -> list[list[str]]:
    """For each question, the words of its prompt and explanation that are the same under every seed."""
    try:
        texts = [(_prose(q["prompt"]), _prose(q["explanation"])) for q in YamlFile(quiz).data["questions"]]
    except (UserError, KeyError, TypeError):
        # Another assignment's unfinished quiz must not stop this release.
        return []
    return [prompt + explanation for prompt, explanation in texts if explanation]


def _prose(text: str) -> list[str]:
    return [letters for piece in _NOT_PROSE.split(text) if (letters := _squeezed(piece))]


def _squeezed(text: str) -> str:
    """By way of bytes, which is quick enough for a data set."""
    visible = text.replace("\xa0", "").replace("\N{BYTE ORDER MARK}", "")
    return visible.encode(errors="ignore").translate(None, _SIGNS).decode()


def _has_a_filled_region(text: str, region: Region) -> bool:
    """A guide to the markers may show them, with `...` between."""
    for rest in _split_at_marker(text, region.begin)[1:]:
        inside, *after = _split_at_marker(rest, region.end)
        if after and _squeezed(inside):
            return True
    return False


def _split_at_marker(text: str, marker: str) -> list[str]:
    """Where it has a line to itself. The plain search first spares a data set the slower one."""
    return re.split(rf"(?m)^[^\w\n]*{re.escape(marker)}[^\w\n]*$", text) if marker in text else [text]
