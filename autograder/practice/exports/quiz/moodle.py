"""Moodle XML, with a category for each assignment."""

from xml.etree.ElementTree import Element

from autograder.practice.exports import Export
from autograder.practice.exports.shared import LmsQuestion, Losses, Quizzes, element, tex_html, xml_bytes
from autograder.practice.kinds.choice import SeveralTask
from autograder.practice.kinds.matching import MatchingTask
from autograder.practice.kinds.number import NumberTask
from autograder.practice.kinds.ordering import OrderingTask

SUFFIX = ".xml"


def export(quizzes: Quizzes) -> Export:
    root, losses = element("quiz"), Losses()
    for assignment, variants in quizzes.items():
        category = element("category", element("text", f"$course$/top/{assignment}"))
        root.append(element("question", category, type="category"))
        root.extend([_question(LmsQuestion(assignment, variant, losses)) for variant in variants])
    return Export({"": xml_bytes(root)}, losses.notes())


def _question(item: LmsQuestion) -> Element:
    match task := item.variant.task:
        case SeveralTask():
            kind, body = "multichoice", _choices(item, task)
        case NumberTask():
            kind, body = "numerical", _numbers(task)
        case MatchingTask():
            kind, body = "matching", _pairs(item, task)
        case OrderingTask():
            kind, body = "ordering", _steps(item, task)
        case _:
            item.mark_by_hand()
            kind, body = "essay", [element("responseformat", "plain"), _html("graderinfo", task.solution)]
    return element(
        "question",
        element("name", element("text", item.name)),
        _html("questiontext", item.prompt),
        _html("generalfeedback", item.explanation),
        element("defaultgrade", item.variant.question.points),
        *body,
        type=kind,
    )


def _choices(item: LmsQuestion, task: SeveralTask) -> list[Element]:
    single, feedback = task.control == "one", item.option_feedback(task)
    # Moodle takes fractions from a fixed list, which has 1/n for every n up to 10.
    gain = 100 / len(task.right)
    loss = 0 if single else -100 / len(task.wrong)
    body = [
        element("single", str(single).lower()),
        element("shuffleanswers", str(task.shuffled).lower()),
        element("answernumbering", "abc"),
    ]
    for place, option in enumerate(task.options):
        fraction = gain if place in task.right else loss
        body.append(_html("answer", option, _html("feedback", feedback[place]), fraction=f"{fraction:.7g}"))
    return body


def _numbers(task: NumberTask) -> list[Element]:
    return [
        element(
            "answer",
            element("text", target.value),
            element("tolerance", target.margin),
            _html("feedback", target.feedback),
            fraction="100" if target is task.right else "0",
        )
        for target in (task.right, *task.wrong)
    ]


def _pairs(item: LmsQuestion, task: MatchingTask) -> list[Element]:
    options, rows = item.matching_options(task), dict(zip(task.right, task.rows, strict=True))
    if len(options) < 3:
        item.note_loss("Moodle wants at least three right sides, so add an 'extra' before importing")
    body = [element("shuffleanswers", "true")]
    for place in (*task.right, *task.extra_feedback):
        answer = element("answer", element("text", options[place]))
        body.append(_html("subquestion", rows.get(place, ""), answer))
    return body


def _steps(item: LmsQuestion, task: OrderingTask) -> list[Element]:
    item.note_loss("Ordering needs Moodle 4.4, or its ordering plugin")
    return [
        element("layouttype", "VERTICAL"),
        element("selecttype", "ALL"),
        element("selectcount", task.count),
        element("gradingtype", "ALL_OR_NOTHING"),
        *(_html("answer", task.options[place], fraction=str(n)) for n, place in enumerate(task.right, 1)),
    ]


def _html(tag: str, markdown: str, *children: Element, **attributes: str) -> Element:
    return element(tag, element("text", tex_html(markdown)), *children, format="html", **attributes)
