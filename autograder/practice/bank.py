"""Reading a bank of questions, and drawing their variants."""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator, Field

from autograder.common.errors import UserError
from autograder.common.formula import FormulaError, plain_name
from autograder.common.yamlfile import Location, Model
from autograder.practice.kinds import question_types
from autograder.practice.parameters import BadVariant, Draw, compiled, slots, split_condition
from autograder.practice.prosefile import ProseFile, texts
from autograder.practice.question import LETTERS, Marking, Question, Task, bullets, numbered

MAX_DRAWS = 200

_TYPES = question_types()


def _has_a_type(question: Any) -> Any:
    """Pydantic's own message speaks of tags and discriminators."""
    if not isinstance(question, dict) or question.get("type") not in list(_TYPES):
        given = f", not {question['type']!r}" if isinstance(question, dict) and "type" in question else ""
        raise ValueError(f"a question needs a 'type', one of: {', '.join(_TYPES)}{given}")
    return question


# The union of the types is made at run time, so a type checker is given their base class.
if TYPE_CHECKING:
    AnyQuestion = Question
else:
    _Union = reduce(operator.or_, _TYPES.values())
    AnyQuestion = Annotated[_Union, Field(discriminator="type"), BeforeValidator(_has_a_type)]


class BankFile(Model):
    """A bank of practice or graded questions."""

    questions: list[AnyQuestion]


@dataclass(frozen=True)
class QuizVariant:
    """A question with its values filled in and its options in order."""

    question: Question
    draw: Draw
    prompt: str
    explanation: str
    task: Task
    seed: int
    source: Path = field(compare=False)

    @property
    def statement(self) -> str:
        """The prompt with its numbered rows and lettered options, in Markdown."""
        options = [f"**({LETTERS[place]})** {text}" for place, text in enumerate(self.task.options)]
        return "\n\n".join(filter(None, [self.prompt, numbered(self.task.rows), bullets(options)]))

    @property
    def statement_with_instruction(self) -> str:
        return f"{self.statement}\n\n{self.task.instruction}"

    @property
    def worked_answer(self) -> str:
        gap = "\n\n" if self.task.options else " "
        return f"**Answer:**{gap}{self.task.solution}\n\n{self.explanation}"

    def explanation_after(self, marking: Marking) -> str:
        """Someone who was not right is told the answer too."""
        return self.explanation if marking.credit == 1 else self.worked_answer


class Bank:
    def __init__(self, path: Path) -> None:
        self.file = ProseFile(path)
        self.questions = self.file.parse(BankFile).questions
        self.file.require_distinct("questions", [question.id for question in self.questions])
        for index in range(len(self.questions)):
            self._check_expressions(index)

    def chosen(self, ids: Sequence[object]) -> list[int]:
        """The places of the questions with these ids, in their order. With no ids, all."""
        known = [question.id for question in self.questions]
        for name in ids:
            if not isinstance(name, str):
                raise UserError(f'Give each id by itself, in quotes: quiz("one", "two"), not quiz({name!r}).')
            if name not in known:
                raise UserError(
                    f"{self.file.path.name} has no question '{name}'. It has: {', '.join(known)}."
                )
        return [known.index(str(name)) for name in dict.fromkeys(ids or known)]

    def variant(self, index: int, seed: int) -> QuizVariant:
        """The first fair variant for this seed. It depends on no other question of the bank."""
        question = self.questions[index]
        for attempt in range(MAX_DRAWS):
            try:
                draw = Draw.of(question.parameters | question.derived(), f"{seed}/{question.id}/{attempt}")
                for condition in question.require:
                    draw.require(condition)
                task = question.task(draw)
                prompt, explanation = draw.fill(question.prompt), draw.fill(question.explanation)
                return QuizVariant(question, draw, prompt, explanation, task, seed, self.file.path)
            except (BadVariant, FormulaError) as error:
                cause = str(error)
        scope = f"no fair variant in {MAX_DRAWS} draws. In the last, " if question.parameters else ""
        raise self.file.error(("questions", index), f"{question.id}: {scope}{cause}.")

    def variants(self, seed: int) -> list[QuizVariant]:
        return [self.variant(index, seed) for index in range(len(self.questions))]

    def _check_expressions(self, index: int) -> None:
        question, at = self.questions[index], ("questions", index)
        names = [plain_name(name) for name in (*question.parameters, *question.derived())]
        if len(set(names)) < len(names):
            cause = "two names differ only in underscores, or a parameter is called 'answer'."
            raise self.file.error((*at, "parameters"), cause)
        for place, expression, known in self._expressions(index):
            try:
                if place[0] == "require":
                    left, _, right = split_condition(expression)
                    compiled(left, tuple(known))
                    compiled(right, tuple(known))
                else:
                    compiled(expression, tuple(known))
            except FormulaError as error:
                raise self.file.error(
                    (*at, *place), f"'{expression[:80]}' cannot be read: {error}."
                ) from None

    def _expressions(self, index: int) -> Iterator[tuple[Location, str, Sequence[str]]]:
        """Each expression of a question: its place, its text, and the names that it may use."""
        question = self.questions[index]
        names = list(question.parameters)
        for position, (name, parameter) in enumerate(question.parameters.items()):
            if isinstance(parameter, str):
                yield ("parameters", name), parameter, names[:position]
        for place, expression, others in question.expressions():
            yield place, expression, [*names, *others]
        names += question.derived()
        for position, condition in enumerate(question.require):
            yield ("require", position), condition, names
        for place, text in texts(self.file.data["questions"][index]):
            for expression in slots(text):
                yield place, expression, names
