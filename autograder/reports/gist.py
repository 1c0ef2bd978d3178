"""What a feedback page says of one question, as a few lines of text for a terminal."""

import textwrap
from collections.abc import Sequence

from autograder.grading.result import QuestionResult
from autograder.reports.console import points

_MARGIN = 11


def gist(questions: Sequence[QuestionResult]) -> str:
    titles = {question.id: question.title for question in questions}
    lines = []
    for question in questions:
        if question.score is None:
            score = "by hand" if question.by_hand else "no score"
        else:
            score = f"{points(question.score)}/{question.max_score:g}"
        lines.append(f"{score:>{_MARGIN - 2}}  {question.title}")
        lines += [textwrap.indent(text, " " * _MARGIN) for text in _advice(question, titles)]
    return "\n".join(lines)


def _advice(question: QuestionResult, titles: dict[str, str]) -> list[str]:
    lines = [mistake.title for mistake in question.mistakes if mistake.title]
    if question.suspect_line:
        lines += [f"Look at this line: {question.suspect_line.strip()}", question.slip]
    if example := question.counter_example:
        got, expected = _labelled("yours:", example.got), _labelled("right:", example.expected)
        lines += [example.call.strip(), got, expected, example.difference]
    lines += question.how_it_is_off
    if not lines and question.findings:
        lines.append(question.findings[0].problem)
    for cause in question.carried_from:
        lines.append(f"The cause lies in {titles.get(cause, cause)}, and was not charged again here.")
    return [line for line in (*lines, question.doubt) if line]


def _labelled(label: str, value: str) -> str:
    """The rows of a table stay under each other."""
    return f"  {label} " + value.replace("\n", "\n" + " " * (len(label) + 3))
