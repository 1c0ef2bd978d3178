"""A paper to print, and its key in a second file."""

from collections.abc import Callable
from html import escape

from autograder.common.markup import MATH_FONTS, to_html
from autograder.practice.bank import Variant
from autograder.practice.exports import Export
from autograder.practice.exports.shared import Losses, Quizzes
from autograder.practice.prosefile import texts

SUFFIX = ".html"

_STYLE = f"""
body {{ max-width: 44em; margin: 2em auto; padding: 0 1em; font: 11pt/1.45 Georgia, serif; }}
math {{ font-family: {MATH_FONTS}; }}
section {{ break-inside: avoid; margin-bottom: 1.6em; }}
h2 {{ break-after: avoid; }}
h3 {{ margin-bottom: 0; font-size: 1em; }}
h3 small {{ float: right; font-weight: normal; }}
ul:has(> li > strong:first-child) {{ list-style: none; padding-left: 1.4em; }}
li {{ margin: 0.25em 0; }}
table {{ border-collapse: collapse; }}
td, th {{ border: 1px solid #888; padding: 0.15em 0.6em; }}
.line {{ padding-top: 1em; border-bottom: 1px solid; }}
"""


def export(quizzes: Quizzes) -> Export:
    losses = Losses()
    for assignment, variants in quizzes.items():
        for variant in variants:
            name = f"{assignment}/{variant.question.id}"
            if variant.question.parameters:
                losses.add("One variant is printed, and --seed gives another", name)
            if variant.question.cards:
                losses.add("Links to flashcards are left out", name)
            written = texts(variant.question.model_dump(exclude={"parameters"}))
            feedback, key = [text for place, text in written if place[-1] == "feedback"], _key(variant)
            if any(variant.draw.fill(text) not in key for text in feedback):
                losses.add("Feedback on a right option or pair that is missed is left out", name)
    paper = _page("Quiz", quizzes, _question, line='<p class="line">{}:</p>')
    return Export({"": paper, "-key": _page("Key", quizzes, _key)}, losses.notes())


def _question(variant: Variant) -> str:
    return f"{variant.statement}\n\n{variant.task.instruction}"


def _key(variant: Variant) -> str:
    task = variant.task
    slips = [f"*If the answer is* `{wrong}`: {task.mark(wrong).feedback}" for wrong in task.wrong_answers]
    return "\n\n".join([variant.prompt, task.instruction, variant.worked_answer, *slips])


def _page(title: str, quizzes: Quizzes, show: Callable[[Variant], str], line: str = "") -> bytes:
    """`show` gives a question's Markdown, and `line` is a labelled line to write on."""
    parts = [
        f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>{title}</title>',
        f"<style>{_STYLE}</style>",
        f"<h1>{title}</h1>{line.format('Name')}",
    ]
    number = 0
    for assignment, variants in quizzes.items():
        parts.append(f"<h2>{escape(assignment)}</h2>")
        for variant in variants:
            number, points = number + 1, variant.question.points
            heading = f"<h3>Question {number} <small>{points:g} point{'s' * (points != 1)}</small></h3>"
            parts.append(f"<section>{heading}{to_html(show(variant))}{line.format('Answer')}</section>")
    return "\n".join([*parts, "</html>\n"]).encode()
