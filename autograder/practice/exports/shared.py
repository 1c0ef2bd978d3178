"""What several formats need: HTML with TeX left in, XML elements, and notes on what is lost."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from html import escape
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from markdown_it import MarkdownIt

from autograder.common.markup import new_parser
from autograder.practice.bank import QuizVariant
from autograder.practice.kinds.choice import SeveralTask
from autograder.practice.kinds.matching import MatchingTask
from autograder.practice.kinds.number import NumberTask
from autograder.practice.plaintext import to_text

Quizzes = Mapping[str, Sequence[QuizVariant]]


def tex_html(markdown: str) -> str:
    r"""HTML with its maths in \(...\), for a target that has MathJax."""
    return str(_parser().render(markdown)).strip()


@cache
def _parser() -> MarkdownIt:
    return new_parser(_tex_for_mathjax)


def _tex_for_mathjax(tex: str, is_displayed: bool) -> str:
    # The space keeps }} from ending an Anki cloze.
    tex = escape(re.sub(r"}(?=})", "} ", " ".join(tex.split())), quote=False)
    return rf"\[{tex}\]" if is_displayed else rf"\({tex}\)"


def element(tag: str, *content: Element | str | float, **attributes: str) -> Element:
    node = Element(tag, attributes)
    for part in content:
        if isinstance(part, Element):
            node.append(part)
        else:
            node.text = part if isinstance(part, str) else f"{part:.15g}"
    return node


def xml_bytes(root: Element) -> bytes:
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True))


class Losses:
    """What a target cannot represent, and the questions that each loss touches."""

    def __init__(self) -> None:
        self._questions: dict[str, list[str]] = defaultdict(list)

    def add(self, loss: str, name: str) -> None:
        self._questions[loss].append(name)

    def notes(self) -> list[str]:
        return [f"{loss}: {', '.join(names)}." for loss, names in self._questions.items()]


class LmsQuestion:
    """A variant on its way to an LMS, with the changes that every LMS needs."""

    def __init__(self, assignment: str, variant: QuizVariant, losses: Losses) -> None:
        self.name = f"{assignment}/{variant.question.id}"
        self.variant, self._losses = variant, losses
        self.prompt, self.explanation = variant.prompt, variant.explanation
        if variant.question.parameters:
            self.note_loss("One variant is exported, and --seed gives another")
        if variant.question.cards:
            self.note_loss("Links to flashcards are left out")
        if isinstance(variant.task, NumberTask):
            self.prompt += f"\n\n{variant.task.instruction} Type it as a decimal."
            self.note_loss(
                "Fractions, percentages and arithmetic are not read, so the prompt asks for a decimal"
            )

    def note_loss(self, loss: str) -> None:
        self._losses.add(loss, self.name)

    def move_to_explanation(self, what: str, remarks: Sequence[tuple[str, str]]) -> None:
        """Keep feedback that has no place of its own. Each remark is its subject and its text."""
        if kept := [f"**On** {subject}\n\n{text}" for subject, text in remarks if text]:
            self.explanation = "\n\n".join([self.explanation, *kept])
            self.note_loss(f"Feedback on {what} is moved into the explanation")

    def option_feedback(self, task: SeveralTask) -> list[str]:
        """An LMS shows an option's feedback when it is chosen, never when it is missed."""
        self.move_to_explanation("right options", [(task.options[n], task.feedback[n]) for n in task.right])
        return ["" if place in task.right else text for place, text in enumerate(task.feedback)]

    def matching_options(self, task: MatchingTask) -> list[str]:
        """The right sides as a drop-down list can show them."""
        pairs = [f"{row} — {task.options[place]}" for row, place in zip(task.rows, task.right, strict=True)]
        remarks = list(zip(pairs, task.row_feedback, strict=True))
        remarks += [(task.options[place], text) for place, text in task.extra_feedback.items()]
        self.move_to_explanation("pairs", remarks)
        plain = [to_text(option) for option in task.options]
        if plain != list(task.options):
            self.note_loss("Right sides lose their formatting, and their maths becomes plain text")
        if len(set(plain)) < len(plain):
            self.note_loss("Two right sides read the same as plain text, so reword them before use")
        return plain

    def mark_by_hand(self) -> None:
        """For a type that the target lacks: a written answer, with the key in the explanation."""
        task = self.variant.task
        self.prompt = self.variant.statement_with_instruction
        self.explanation = self.variant.worked_answer
        self.move_to_explanation(
            "known wrong answers", [(f"`{wrong}`", task.mark(wrong).feedback) for wrong in task.wrong_answers]
        )
        self.note_loss(f"There is no '{self.variant.question.type}' type, so it is an essay to mark by hand")
