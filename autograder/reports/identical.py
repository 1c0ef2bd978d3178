"""Long answers that are the same but for spacing. It states a fact, and has no effect on any mark."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import msgspec

from autograder.common.notebooks import joined, nbgrader_fields
from autograder.course.assignment import Assignment
from autograder.course.groups import Group
from autograder.reports.wording import GivenText
from autograder.reports.work import note_of, read_graded
from autograder.sandbox.limits import MB

# In letters and digits that the release does not give. Code has fewer ways to be right than prose has.
LONG_PROSE, LONG_CODE, LONG_IN_ALL = 60, 150, 250

_READABLE = (".md", ".txt", ".py", ".yaml")

# A question's number, and an answer to it without its spaces.
_Written = tuple[int, str]


@dataclass
class IdenticalWork:
    """`whole` says that all their answers are the same, short ones included."""

    students: tuple[str, ...]
    questions: list[str] = field(default_factory=list)
    whole: bool = False


def given_text(assignment: Assignment) -> GivenText:
    cells = [cell.released for master in assignment.masters for cell in master.cells]
    files = [p for p in assignment.files.values() if p.suffix in _READABLE and p.stat().st_size < MB]
    return GivenText([*cells, *(path.read_text(encoding="utf-8", errors="replace") for path in files)])


def identical_work(
    assignment: Assignment, students: Sequence[str], groups: Mapping[str, Group], given: GivenText
) -> list[IdenticalWork]:
    """The fullest matches first. Members of one group are listed only along with someone outside it."""
    authors: dict[_Written, list[str]] = defaultdict(list)
    # Of the answers that have several authors, without what they quote of the release.
    own_length: dict[_Written, int] = {}
    whole: dict[tuple[_Written, ...], list[str]] = defaultdict(list)
    for student in students:
        answers = []
        for number, text in _answers(assignment, student).items():
            answer = number, "".join(text.split())
            answers.append(answer)
            authors[answer].append(student)
            if len(authors[answer]) == 2:
                own_length[answer] = sum(len(word) for run in given.rest_of(text) for word in run)
        whole[tuple(sorted(answers))].append(student)

    def are_apart(alike: list[str]) -> bool:
        return len({groups.get(student, student) for student in alike}) > 1

    found: dict[tuple[str, ...], IdenticalWork] = {}
    for (number, text), alike in sorted(authors.items()):
        question = assignment.questions[number]
        long = LONG_CODE if question.cell.is_code else LONG_PROSE
        if are_apart(alike) and own_length[number, text] >= long:
            found.setdefault(tuple(alike), IdenticalWork(tuple(alike))).questions.append(question.title)
    for everything, alike in whole.items():
        if not are_apart(alike):
            continue
        if tuple(alike) in found or sum(own_length[answer] for answer in everything) >= LONG_IN_ALL:
            found.setdefault(tuple(alike), IdenticalWork(tuple(alike))).whole = True
    return sorted(found.values(), key=lambda each: (not each.whole, -len(each.questions), each.students))


def _answers(assignment: Assignment, student: str) -> dict[int, str]:
    """By the question's number. A cell that the student added counts towards the next question."""
    numbers = {(q.notebook, q.id): number for number, q in enumerate(assignment.questions)}
    found = {}
    for master in assignment.masters:
        path = assignment.course.path("autograded", assignment.id, student) / master.path.name
        try:
            cells = read_graded(path)
        except (FileNotFoundError, msgspec.DecodeError):
            continue
        work = []
        for cell in cells:
            name = nbgrader_fields(cell).get("grade_id", "")
            note = note_of(cell)
            if note.get("work") and note["role"] in ("answer", "written", "own"):
                work.append((note["role"], joined(cell["source"])))
            if (master.name, name) in numbers:
                # An added `print` must not hide a match, so added cells count only where there is no other answer.
                parts = [text for role, text in work if role != "own"] or [text for _, text in work]
                if parts:
                    found[numbers[master.name, name]] = "\n".join(parts)
                work = []
    return found
