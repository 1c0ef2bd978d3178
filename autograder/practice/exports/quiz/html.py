"""A paper to print, and its key in a second file."""

import hashlib
from collections.abc import Callable, Sequence
from html import escape

from autograder.common.markup import MATH_FONTS, to_html, to_inline_html
from autograder.common.notebooks import points_in_words
from autograder.practice.bank import QuizVariant
from autograder.practice.exports import Export
from autograder.practice.exports.shared import Losses, Quizzes
from autograder.practice.folders import GRADED
from autograder.practice.masters import title_of
from autograder.practice.plaintext import to_text
from autograder.practice.prosefile import texts

SUFFIX = ".html"

_STYLE = f"""
body {{ max-width: 44em; margin: 2em auto; padding: 0 1em; font: 11pt/1.45 Georgia, serif; }}
math {{ font-family: {MATH_FONTS}; }}
section {{ break-inside: avoid; margin-bottom: 1.6em; }}
h2 {{ break-after: avoid; }}
h3 {{ margin-bottom: 0; font-size: 1em; }}
:is(h2, h3) small {{ float: right; font-size: 10pt; font-weight: normal; }}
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
            feedback = [text for place, text in written if place[-1] == "feedback"]
            key = _key(variant)
            if any(variant.draw.fill(text) not in key for text in feedback):
                losses.add("Feedback on a right option or pair that is missed is left out", name)
    quizzes = {assignment: variants for assignment, variants in quizzes.items() if variants}
    graded = _all_variants(quizzes)[0].source.name == GRADED
    kind = "Quiz" if graded else "Practice questions"
    paper = _page(
        kind, quizzes, lambda variant: variant.statement_with_instruction, line='<p class="line">{}:</p>'
    )
    return Export({"": paper, "-key": _page(f"Key to the {kind.lower()}", quizzes, _key)}, losses.notes())


def _all_variants(quizzes: Quizzes) -> list[QuizVariant]:
    return [variant for variants in quizzes.values() for variant in variants]


def _version(variants: Sequence[QuizVariant]) -> str:
    """The seed, and a digest that tells an edited paper from an earlier one. It does not depend on the key."""
    printed = repr([(variant.statement_with_instruction, variant.question.points) for variant in variants])
    return f"Version {variants[0].seed}-{hashlib.sha256(printed.encode()).hexdigest()[:4].upper()}"


def _points(variants: Sequence[QuizVariant]) -> str:
    return points_in_words(sum(variant.question.points for variant in variants))


def _key(variant: QuizVariant) -> str:
    task = variant.task
    slips = [f"*If the answer is* `{wrong}`: {task.mark(wrong).feedback}" for wrong in task.wrong_answers]
    return "\n\n".join([variant.prompt, task.instruction, variant.worked_answer, *slips])


def _page(kind: str, quizzes: Quizzes, show: Callable[[QuizVariant], str], line: str = "") -> bytes:
    """`show` gives a question's Markdown, and `line` is a labelled line to write on."""
    all_variants = _all_variants(quizzes)
    version = _version(all_variants)
    titles = {name: title_of(variants[0].source) for name, variants in quizzes.items()}
    title = f"{kind}: {next(iter(titles.values()))}" if len(titles) == 1 else kind
    # Sheets come apart, so each carries the version.
    margin = f'content: "{kind} · {version} · page " counter(page) " of " counter(pages); font: 9pt serif;'
    parts = [
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">',
        f"<title>{escape(to_text(title))} ({version})</title>",
        f"<style>{_STYLE}@page {{ @bottom-center {{ {margin} }} }}</style>",
        f"<h1>{to_inline_html(title)}</h1>",
        f"<p>{version} · Total: {_points(all_variants)}</p>{line.format('Name')}",
    ]
    number = 0
    for assignment, variants in quizzes.items():
        if len(quizzes) > 1:
            parts.append(f"<h2>{to_inline_html(titles[assignment])} <small>{_points(variants)}</small></h2>")
        for variant in variants:
            number += 1
            heading = f"<h3>Question {number} <small>{_points([variant])}</small></h3>"
            parts.append(f"<section>{heading}{to_html(show(variant))}{line.format('Answer')}</section>")
    return "\n".join([*parts, "</html>\n"]).encode()
