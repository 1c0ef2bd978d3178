"""Known mistakes and other right answers: each a small change to the master's answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from autograder.common.spelling import no_such
from autograder.common.yamlfile import Model
from autograder.course import code, flow
from autograder.course.assignment import Assignment, MasterCell, Question
from autograder.course.fitting.numbers import renumbered
from autograder.practice.prosefile import ProseFile


class Change(Model):
    name: str
    question: str
    replace: dict[str, str] = {}
    code: str = ""


class Mistake(Change):
    title: str
    advice: str
    call: str = ""
    example: str = ""
    cards: list[str] = []


T = TypeVar("T", bound=Change)


@dataclass(frozen=True)
class Variant(Generic[T]):
    entry: T
    answers: dict[MasterCell, str]


def load_mistakes(assignment: Assignment) -> list[Variant[Mistake]]:
    return _load(assignment, "mistakes.yaml", Mistake)


def load_alternatives(assignment: Assignment) -> list[Variant[Change]]:
    return _load(assignment, "alternatives.yaml", Change)


def leftovers(assignment: Assignment) -> Iterator[str]:
    """Entries for a question that the master lacks. Grading passes over them, and `verify` reports them."""
    known = list(_questions(assignment.whole))
    for name, kind in (("mistakes.yaml", Mistake), ("alternatives.yaml", Change)):
        path = assignment.solutions / name
        if path.exists() and (file := ProseFile(path)).data:
            for index, entry in enumerate(file.parse(list[kind])):  # type: ignore[valid-type]
                change: Change = entry
                if change.question not in known:
                    yield str(
                        file.error((index,), f"{change.name}: {no_such('question', change.question, known)}")
                    )


def _questions(assignment: Assignment) -> dict[str, Question]:
    return {q.id: q for q in assignment.questions if any(cell.is_code for cell in q.answers)}


def _load(assignment: Assignment, name: str, kind: type[T]) -> list[Variant[T]]:
    path = assignment.solutions / name
    if not path.exists() or not (file := ProseFile(path)).data:
        return []
    questions = _questions(assignment)
    variants: dict[tuple[str, str], Variant[T]] = {}
    for index, entry in enumerate(file.parse(list[kind])):  # type: ignore[valid-type]
        change: T = entry
        if change.question not in questions:
            continue
        try:
            if (change.question, change.name) in variants:
                raise ValueError("that name is already used for this question.")
            if isinstance(change, Mistake) and not (change.call or change.example):
                raise ValueError("give a counter-example as `call` or `example`.")
            variants[change.question, change.name] = Variant(
                change, _apply(change, questions[change.question])
            )
        except ValueError as error:
            raise file.error((index,), f"{change.name}: {error}") from None
    return [_fitted(assignment, v) for v in variants.values() if not _needs_a_skipped_name(assignment, v)]


def _needs_a_skipped_name(assignment: Assignment, variant: Variant[T]) -> bool:
    sources = [*variant.answers.values(), getattr(variant.entry, "call", "")]
    return any(name in flow.names_read_by(source) for name in assignment.skipped_names for source in sources)


def _fitted(assignment: Assignment, variant: Variant[T]) -> Variant[T]:
    """With the references to tasks in its advice renumbered."""
    entry = variant.entry
    master = next(m for m in assignment.masters if any(cell in variant.answers for cell in m.cells))
    if not isinstance(entry, Mistake) or not master.skipped.numbers:
        return variant
    words = {
        key: renumbered(getattr(entry, key), master.skipped.numbers) for key in ("title", "advice", "example")
    }
    return Variant(entry.model_copy(update=words), variant.answers)


def _apply(change: Change, question: Question) -> dict[MasterCell, str]:
    if not change.replace and not change.code:
        raise ValueError("give `replace` or `code`.")
    answers = {cell: cell.solved for cell in question.answers if cell.is_code}
    for old, new in change.replace.items():
        if (count := sum(source.count(old) for source in answers.values())) != 1:
            raise ValueError(f"'{old}' occurs {count} times in the master's answer, and must occur once.")
        answers = {cell: source.replace(old, new) for cell, source in answers.items()}
    if change.code:
        if not code.statements(change.code):
            raise ValueError("`code` is not valid Python.")
        names = code.defined_names(change.code)
        cell = max(reversed(answers), key=lambda cell: len(code.defined_names(cell.solved) & names))
        answers[cell] = _merge(answers[cell], change.code)
    return answers


def _merge(answer: str, replacement: str) -> str:
    """The new code goes where the last name that it defines was defined, or first if it defines none."""
    names, lines = code.defined_names(replacement), answer.split("\n")
    replaced = [s for s in code.statements(answer) if code.defined_by(s) & names]
    place = code.line_range(replaced[-1]).stop if replaced else 0
    lines.insert(place, replacement.rstrip("\n"))
    for statement in reversed(replaced):
        # A statement stays if it defines more, or if the new code builds on its value.
        others = "\n".join(lines[code.line_range(statement).stop :])
        if code.defined_by(statement) <= names and not code.reads_before_defining(
            others, code.defined_by(statement)
        ):
            del lines[code.line_range(statement)]
    return "\n".join(lines)
