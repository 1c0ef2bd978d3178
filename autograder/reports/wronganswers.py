"""How the class went wrong: named mistakes, shared answers that have no name yet, and quiz distractors."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import msgspec

from autograder.common.notebooks import joined, nbgrader_fields
from autograder.course.assignment import Assignment
from autograder.gradebook.rule import Standing
from autograder.grading.result import NamedMistake, QuestionResult
from autograder.reports.work import note_of, read_graded

if TYPE_CHECKING:
    from autograder.practice.graded import GradedQuestion

_LONGEST_EXAMPLE = 4000


@dataclass
class Occurrence:
    """A mistake on one question."""

    question: str
    mistake: NamedMistake
    students: list[str] = field(default_factory=list)

    def is_same_mistake(self, other: "Occurrence") -> bool:
        return self.mistake.name == other.mistake.name or self.mistake.title == other.mistake.title


@dataclass
class CommonMistake:
    """`mistake` is worded as on the question where most made it, which is the first of `places`."""

    mistake: NamedMistake
    students: list[str]
    places: list[Occurrence]


@dataclass
class SharedAnswer:
    """`example` is the first student's. `also` names mistakes that all of them made in work that it uses."""

    question: str
    question_id: str
    students: list[str]
    example: str
    result: QuestionResult
    also: list[str]


@dataclass
class Distractor:
    label: str
    text: str
    count: int


@dataclass
class QuizQuestion:
    title: str
    statement: str
    key: str
    right: int
    # Those with neither the key nor a distractor.
    others: int
    distractors: list[Distractor]


def common_mistakes(scored: Sequence[Standing]) -> list[CommonMistake]:
    """One that has the same name or title on several questions is one mistake, and each student counts once."""
    found: dict[tuple[str, str, str], Occurrence] = {}
    for standing, result in _misses(scored):
        for mistake in result.mistakes:
            if not mistake.title:
                continue
            key = result.notebook, result.id, mistake.name
            found.setdefault(key, Occurrence(result.title, mistake)).students.append(standing.student)
    merged: list[list[Occurrence]] = []
    for new in found.values():
        related = [places for places in merged if any(map(new.is_same_mistake, places))]
        merged = [places for places in merged if places not in related]
        merged.append([*(place for places in related for place in places), new])
    common = []
    for places in merged:
        places.sort(key=lambda place: -len(place.students))
        students = sorted({student for place in places for student in place.students})
        common.append(CommonMistake(places[0].mistake, students, places))
    return sorted(common, key=lambda each: (-len(each.students), each.mistake.title))


def shared_answers(assignment: Assignment, scored: Sequence[Standing]) -> list[SharedAnswer]:
    groups: dict[tuple[str, str, str], list[tuple[Standing, QuestionResult]]] = defaultdict(list)
    for standing, result in _misses(scored):
        if result.wrong_result and not result.mistakes:
            groups[result.notebook, result.id, result.wrong_result].append((standing, result))
    shared = []
    for group in sorted(filter(_is_from_several, groups.values()), key=len, reverse=True):
        students, result = [standing.student for standing, _ in group], group[0][1]
        example = _work_on(assignment, students[0], result)
        also = _inherited(assignment, example, [standing for standing, _ in group])
        shared.append(SharedAnswer(result.title, result.id, students, example, result, also))
    return shared


def quiz_questions(assignment: Assignment, scored: Sequence[Standing]) -> list[QuizQuestion]:
    quiz = []
    for column, question in enumerate(assignment.questions):
        if graded := assignment.quiz.get(question.id):
            results = [standing.marks[column].result for standing in scored]
            chosen = Counter(label for result in results for label in {m.name for m in result.mistakes})
            texts = _distractor_texts(graded)
            labels = dict.fromkeys([*texts, *chosen])
            distractors = [Distractor(label, texts.get(label, ""), chosen[label]) for label in labels]
            distractors.sort(key=lambda distractor: -distractor.count)
            right = sum(result.score == result.max_score for result in results)
            others = sum(result.score != result.max_score and not result.mistakes for result in results)
            variant = graded.variant
            quiz.append(
                QuizQuestion(question.title, variant.statement, variant.task.key, right, others, distractors)
            )
    return quiz


def _is_from_several(alike: Sequence[tuple[Standing, QuestionResult]]) -> bool:
    """The members of a group have one answer between them."""
    return len({standing.group or standing.student for standing, _ in alike}) > 1


def _misses(scored: Sequence[Standing]) -> Iterator[tuple[Standing, QuestionResult]]:
    """An answer that a marker gave full marks is no longer wrong, nor is one that only carried a slip forward."""
    for standing in scored:
        for mark in standing.marks:
            has_full_marks = (mark.score or 0) >= mark.result.max_score
            if not (has_full_marks and (mark.marked_by_hand or mark.result.carried_from)):
                yield standing, mark.result


def _inherited(assignment: Assignment, example: str, group: Sequence[Standing]) -> list[str]:
    """The titles of mistakes that all of them made in answers that the example uses."""
    words = set(re.findall(r"\w+", example))
    used = [
        column
        for column, question in enumerate(assignment.questions)
        if any(cell.defines & words for cell in question.answers)
    ]

    def titles(standing: Standing) -> set[str]:
        return {mistake.title for column in used for mistake in standing.marks[column].result.mistakes}

    return sorted(set.intersection(*map(titles, group)) - {""})


def _distractor_texts(question: "GradedQuestion") -> dict[str, str]:
    """By label: the option as students saw it, or else the wrong answer and its feedback."""
    from autograder.practice.kinds.choice import SeveralTask

    task, texts = question.variant.task, defaultdict(list)
    if isinstance(task, SeveralTask):
        for place in task.wrong:
            texts[task.labels[place]].append(task.quoted(place))
    else:
        for answer in task.wrong_answers:
            marking = task.mark(answer)
            for label in marking.mistakes:
                texts[label].append(f"`{answer}`: {marking.feedback}")
    return {label: " ".join(parts) for label, parts in texts.items()}


def _work_on(assignment: Assignment, student: str, result: QuestionResult) -> str:
    """The last run of the student's own code that comes before the question's test cell."""
    path = assignment.course.path("autograded", assignment.id, student) / f"{result.notebook}.ipynb"
    try:
        cells = read_graded(path)
    except (FileNotFoundError, msgspec.DecodeError):
        return f"# {path.name} has gone from autograded/. Run `autograder grade --force`."
    work: list[str] = []
    tested = False
    for cell in cells:
        note = note_of(cell)
        if nbgrader_fields(cell).get("grade_id") == result.id:
            break
        if note.get("work") and cell["cell_type"] == "code":
            if tested:
                # The code so far belongs to an earlier question.
                work, tested = [], False
            work.append(joined(cell["source"]).strip("\n"))
        tested |= note.get("role") == "test"
    text = "\n\n".join(work)
    return text if len(text) <= _LONGEST_EXAMPLE else f"{text[:_LONGEST_EXAMPLE]}\n# (cut short)"
