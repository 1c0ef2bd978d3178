"""Files beside a master that would hand students its solutions. `build` and releasing refuse them.

A twin is a copy of a master in any format, such as a backup, a paired script or a PDF. The evidence has to be
strong, since a refusal stops an innocent course too. `verify` also reports weaker signs.
"""

import re
import string
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from urllib.parse import unquote

from autograder.common.errors import UserError
from autograder.common.yamlfile import YamlFile
from autograder.course.assignment import Assignment, Master, MasterQuestion, Role
from autograder.course.releases.filetext import texts_in
from autograder.course.releases.markers import regions
from autograder.course.rubric import has_a_rubric, master_of, scheme_of

# In letters and digits. Shorter text recurs by chance.
_TELLING, _TELLING_PROSE = 12, 60
_SIGNS = (string.punctuation + string.whitespace).encode()
# What an export renders or fills in, and so does not keep word for word.
_NOT_PROSE = re.compile(r"\$\$.*?\$\$|\$.*?\$|<<.*?>>|\]\(.*?\)", re.DOTALL)
PICTURE = re.compile(r"""!\[[^\]]*\]\(\s*(?:<([^>]+)>|([^\s)]+))|<img[^>]*\ssrc=["']([^"']+)""")
_DOCUMENT = re.compile(r"\]\(\s*<?([^)>]+\.pdf)", re.IGNORECASE)
_CHECKS = ("test_*.py", "*_test.py", "mistakes.yaml", "alternatives.yaml")
_GUIDES = (".md", ".rst", ".txt", ".html", ".pdf", ".tex", ".docx", "readme")
# Two lines that are meant to hide what lies between them, in words that nbgrader does not know.
_INVENTED_REGION = re.compile(
    r"^[^\w\n]*(?:begin|start) (hidden|secret|rubric|(?:mark|marking|grading) (?:scheme|rubric|notes|guide))"
    r"[^\w\n]*$.*?^[^\w\n]*(?:end|stop) (?:of )?\1[^\w\n]*$",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)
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
    cure = "Move it out of the folder, or add its name to `c.CourseDirectory.ignore`"
    if found.keys() <= {m.path.name for m in assignment.masters if any(cell.name for cell in m.cells)}:
        cure = "Put it between the markers of a solution, of hidden tests or of a mark scheme"
    advice = (
        f"Students would get this. {cure}. "
        f"If it is meant for them, list it in `c.Autograder.release_anyway = {{{assignment.id!r}: [NAME]}}`."
    )
    return UserError("\n".join([*lines, advice]))


def all_giveaways(assignment: Assignment) -> dict[str, str]:
    """Of all that would be released. A solved notebook without nbgrader's labels is released as it is."""
    unlabelled = {m.path.name: m.path for m in assignment.masters if not any(c.name for c in m.cells)}
    found = giveaways(assignment, assignment.files | unlabelled)
    for question in assignment.questions:
        name = master_of(assignment, question).path.name
        if _releases_its_scheme(assignment, question):
            found[name] = f"has the mark scheme of '{question.id}' outside its solution or mark scheme region"
    for master in assignment.masters:
        for region in filter(None, (_INVENTED_REGION.search(cell.released) for cell in master.cells)):
            found[master.path.name] = f"has a region '{region[1]}', which nbgrader's markers do not name"
    return {name: reason for name, reason in found.items() if name not in _allowed(assignment)}


def _releases_its_scheme(assignment: Assignment, question: MasterQuestion) -> bool:
    """A list with points, or what markers are shown as theirs alone."""
    released, advice = question.cell.released, scheme_of(assignment, question).advice
    # `has_a_rubric` takes a comment sign off each line, and a heading must keep its own.
    commented = released if question.cell.is_code else textwrap.indent(released, "# ")
    is_answer = question.cell.role is not Role.TASK
    return has_a_rubric(commented) or (is_answer and bool(advice) and advice in released)


def _allowed(assignment: Assignment) -> list[str]:
    return list(assignment.course.config.Autograder.get("release_anyway", {}).get(assignment.id, []))


@dataclass
class _Twin:
    """A master's cells: those that students get whole, and the others by role and whether they are code."""

    name: str
    given: list[str] = field(default_factory=list)
    hidden: dict[tuple[Role, bool], list[str]] = field(default_factory=dict)
    # Without the given lines around them, which a copy may have otherwise.
    solutions: set[str] = field(default_factory=set)

    def is_in(self, letters: str) -> bool:
        """One cell may recur by chance, unless the rest of the notebook comes with it."""
        if sum(solution in letters for solution in self.solutions) > max(len(self.solutions) / 2, 1):
            return True
        given_found = sum(cell in letters for cell in self.given)
        is_export = len(self.given) > 1 and given_found > len(self.given) / 2
        for (_, is_code), cells in self.hidden.items():
            found = [cell for cell in cells if cell in letters]
            is_telling = is_code or len("".join(found)) >= _TELLING_PROSE
            if found and (is_export or (is_telling and len(found) > len(cells) / 2)):
                return True
        return False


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
        for member, text in texts_in(path):
            if reason := self._in_text(member, text):
                return reason
        return ""

    def _in_text(self, name: str, text: str) -> str:
        letters = self._letters(text)
        for twin in self._twins:
            if twin.is_in(letters):
                return f"holds solutions of {twin.name}"
        for source, phrases in self._keys:
            if all(phrase in letters for phrase in phrases):
                return f"gives away {source.relative_to(self._course.root).as_posix()}"
        for question, phrases in self._schemes.items():
            if all(phrase in letters for phrase in phrases):
                return f"has the mark scheme of '{question}'"
        # An old backup, or a twin of another master, has other words. A guide to the markers is no twin.
        if name.lower().endswith(_GUIDES) and "grade_id" not in text and not self._is_named_as_a_master(name):
            return ""
        for region in self._regions:
            if _has_marker_line(text, region.begin) and _has_marker_line(text, region.end):
                return f"has a region marked '{region.begin}'"
        return ""

    def _letters(self, text: str) -> str:
        letters = _squeezed(text)
        for region in self._regions:
            for marker in (region.begin, region.end):
                letters = letters.replace(_squeezed(marker), "")
        return letters

    def _is_named_as_a_master(self, name: str) -> bool:
        return ".ipynb" in name or any(stem in name for stem in self._master_names)

    @cached_property
    def _master_names(self) -> set[str]:
        return {path.stem for path in self._assignment.source.parent.glob("*/*.ipynb")}

    @cached_property
    def _labelled(self) -> list[Master]:
        return [master for master in self._assignment.masters if any(cell.name for cell in master.cells)]

    @cached_property
    def _public(self) -> str:
        return "\n".join(cell.released for master in self._labelled for cell in master.cells)

    @cached_property
    def _twins(self) -> list[_Twin]:
        public, twins = self._letters(self._public), []
        quiz = {f"{name}_answer" for name in self._assignment.quiz}
        for master in self._labelled:
            twin = _Twin(master.path.name)
            twins.append(twin)
            for cell in master.cells:
                text = self._letters(cell.solved)
                if len(text) < _TELLING or cell.has_hidden_checks or cell.name in quiz:
                    continue
                if text in public:
                    twin.given.append(text)
                else:
                    twin.hidden.setdefault((cell.role, cell.is_code), []).append(text)
                    own = [line for line in cell.solved.split("\n") if line not in cell.released.split("\n")]
                    body = self._letters("".join(own))
                    if cell.is_answer and cell.is_code and len(body) >= _TELLING:
                        twin.solutions.add(body)
        return twins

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
            if len("".join(phrases)) >= 2 * _TELLING:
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
            found.append((path, [self._letters(text) for _, text in texts_in(path)]))
        return [(path, phrases) for path, phrases in found if len("".join(phrases)) >= 2 * _TELLING]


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


def _has_marker_line(text: str, marker: str) -> bool:
    return marker in text and bool(re.search(rf"(?m)^[^\w\n]*{re.escape(marker)}[^\w\n]*$", text))
