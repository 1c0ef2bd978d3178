"""Known mistakes and other right answers: each a small change to the master's answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from autograder.common.errors import UserError
from autograder.common.filenames import yaml_exists
from autograder.common.spelling import no_such
from autograder.common.yamlfile import Model
from autograder.course import code, flow
from autograder.course.assignment import Assignment
from autograder.course.fitting.numbers import renumbered
from autograder.course.mistakewords import MistakeWords, fill_in_words
from autograder.course.questions import MasterCell, MasterQuestion
from autograder.practice.prosefile import ProseFile


class AnswerChange(Model):
    """An entry of alternatives.yaml."""

    name: str
    question: str
    replace: dict[str, str] = {}
    code: str = ""


class Mistake(MistakeWords, AnswerChange):
    """An entry of mistakes.yaml."""

    call: str = ""


T = TypeVar("T", bound=AnswerChange)


@dataclass(frozen=True)
class Variant(Generic[T]):
    """An entry, and what the answer cells of its question hold once the change is made."""

    entry: T
    answers: dict[MasterCell, str]


def load_mistakes(assignment: Assignment) -> list[Variant[Mistake]]:
    return [_with_tasks_renumbered(mistake, assignment) for mistake in _load(assignment, Mistake)]


def load_alternatives(assignment: Assignment) -> list[Variant[AnswerChange]]:
    return _load(assignment, AnswerChange)


def leftovers(assignment: Assignment) -> Iterator[str]:
    """Entries for a question that the master lacks. Grading passes over them, and `verify` reports them."""
    known = list(_questions_with_code(assignment.whole))
    for kind in (Mistake, AnswerChange):
        for entry, place in _read(assignment, kind):
            if entry.question not in known:
                yield f"{place}: {entry.name}: {no_such('question', entry.question, known)}"


def _read(assignment: Assignment, kind: type[T]) -> list[tuple[T, str]]:
    """Each entry, with its file and line."""
    path = assignment.solutions / ("mistakes.yaml" if kind is Mistake else "alternatives.yaml")
    if not yaml_exists(path):
        return []
    file = ProseFile(path)
    if not file.data:
        return []
    if kind is Mistake:
        fill_in_words(file, assignment.course)
    entries: list[T] = file.parse(list[kind])  # type: ignore[valid-type]
    return [(entry, file.place((index,))) for index, entry in enumerate(entries)]


def _load(assignment: Assignment, kind: type[T]) -> list[Variant[T]]:
    questions = _questions_with_code(assignment)
    variants: dict[tuple[str, str], Variant[T]] = {}
    for entry, place in _read(assignment, kind):
        if entry.question not in questions:
            continue
        try:
            if (entry.question, entry.name) in variants:
                raise ValueError("that name is already used for this question.")
            if isinstance(entry, Mistake) and not (entry.call or entry.example):
                raise ValueError("give a counter-example as `call` or `example`.")
            answers = _changed_answers(entry, questions[entry.question])
        except ValueError as error:
            raise UserError(f"{place}: {entry.name}: {error}") from None
        variants[entry.question, entry.name] = Variant(entry, answers)
    return [variant for variant in variants.values() if not _needs_a_skipped_name(variant, assignment)]


def _questions_with_code(assignment: Assignment) -> dict[str, MasterQuestion]:
    return {
        question.id: question
        for question in assignment.questions
        if any(cell.is_code for cell in question.answers)
    }


def _needs_a_skipped_name(variant: Variant[T], assignment: Assignment) -> bool:
    sources = list(variant.answers.values())
    if isinstance(variant.entry, Mistake):
        sources.append(variant.entry.call)
    return any(name in flow.names_read_by(source) for name in assignment.skipped_names for source in sources)


def _with_tasks_renumbered(mistake: Variant[Mistake], assignment: Assignment) -> Variant[Mistake]:
    """Its words may say "Task 7", and skipping a task changes the numbers of those after it."""
    master = next(m for m in assignment.masters if any(cell in mistake.answers for cell in m.cells))
    numbers, entry = master.skipped.numbers, mistake.entry
    if not numbers:
        return mistake
    words = {key: renumbered(getattr(entry, key), numbers) for key in ("title", "advice", "example")}
    return Variant(entry.model_copy(update=words), mistake.answers)


def _changed_answers(change: AnswerChange, question: MasterQuestion) -> dict[MasterCell, str]:
    if not change.replace and not change.code:
        raise ValueError("give `replace` or `code`.")
    answers = {cell: cell.solved for cell in question.answers if cell.is_code}
    for old, new in change.replace.items():
        count = sum(source.count(old) for source in answers.values())
        if count != 1:
            raise ValueError(f"'{old}' occurs {count} times in the master's answer, and must occur once.")
        answers = {cell: source.replace(old, new) for cell, source in answers.items()}
    if change.code:
        if not code.statements(change.code):
            raise ValueError("`code` is not valid Python.")
        names = code.defined_names(change.code)
        # The cell that defines most of the same names, and the last one of several such.
        cell = max(reversed(answers), key=lambda cell: len(code.defined_names(cell.solved) & names))
        answers[cell] = _with_new_code(answers[cell], change.code)
    return answers


def _with_new_code(answer: str, new_code: str) -> str:
    """It follows the last statement that defines one of its names, or goes first if there is none."""
    names, lines = code.defined_names(new_code), answer.split("\n")
    replaced = [statement for statement in code.statements(answer) if code.defined_by(statement) & names]
    position = code.line_range(replaced[-1]).stop if replaced else 0
    lines.insert(position, new_code.rstrip("\n"))
    for statement in reversed(replaced):
        defined, its_lines = code.defined_by(statement), code.line_range(statement)
        defines_other_names = not defined <= names
        is_built_on = code.reads_before_defining("\n".join(lines[its_lines.stop :]), defined)
        if not (defines_other_names or is_built_on):
            del lines[its_lines]
    return "\n".join(lines)
