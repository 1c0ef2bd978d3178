"""A QTI 1.2 package as Canvas writes and reads it, with a quiz for each assignment."""

import hashlib
import io
import zipfile
from collections.abc import Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from autograder.practice.exports import Export
from autograder.practice.exports.shared import LmsQuestion, Losses, Quizzes, element, tex_html, xml_bytes
from autograder.practice.kinds.choice import SeveralTask
from autograder.practice.kinds.matching import MatchingTask
from autograder.practice.kinds.number import NumberTask
from autograder.practice.kinds.ordering import OrderingTask

SUFFIX = ".zip"

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_RESPONSE = "response1"


class Body(NamedTuple):
    kind: str
    responses: Sequence[Element]
    conditions: Sequence[Element] = ()
    feedback: Sequence[Element] = ()


def export(quizzes: Quizzes) -> Export:
    losses, files, resources = Losses(), {}, element("resources")
    for assignment, variants in quizzes.items():
        # Canvas takes a second import with the same identifier for an update of the first.
        ident = _ident(" ".join([assignment, *(variant.question.id for variant in variants)]))
        items = [_item(LmsQuestion(assignment, variant, losses)) for variant in variants]
        quiz = element(
            "assessment", element("section", *items, ident="root_section"), ident=ident, title=assignment
        )
        href = f"{ident}/{ident}.xml"
        files[href] = element("questestinterop", quiz, xmlns=_QTI)
        resources.append(
            element("resource", element("file", href=href), identifier=ident, type="imsqti_xmlv1p2")
        )
    metadata = element("metadata", element("schema", "IMS Content"), element("schemaversion", "1.1.3"))
    files["imsmanifest.xml"] = element(
        "manifest",
        metadata,
        element("organizations"),
        resources,
        identifier=_ident(str(list(files))),
        xmlns=_PACKAGE,
    )
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for name, root in files.items():
            archive.writestr(zipfile.ZipInfo(name), xml_bytes(root), zipfile.ZIP_DEFLATED)
    return Export({"": package.getvalue()}, losses.notes())


def _item(item: LmsQuestion) -> Element:
    match task := item.variant.task:
        case SeveralTask():
            body = _choices(item, task)
        case NumberTask():
            body = _number(item, task)
        case MatchingTask():
            body = _pairs(task.rows, item.matching_options(task), task.right)
        case OrderingTask():
            item.note_loss("Ordering becomes matching each step with its place, with partial credit")
            item.prompt += "\n\nGive each step its place in the order."
            places = range(task.count)
            body = _pairs(
                task.options, [f"Step {n + 1}" for n in places], [task.right.index(n) for n in places]
            )
        case _:
            item.mark_by_hand()
            body = Body("essay_question", [_field("String")])
    fields = {"question_type": body.kind, "points_possible": f"{item.variant.question.points:g}"}
    metadata = [
        element("qtimetadatafield", element("fieldlabel", label), element("fieldentry", entry))
        for label, entry in fields.items()
    ]
    score = element("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    always = _condition(element("other"), _link("general_fb"), go_on=True)
    return element(
        "item",
        element("itemmetadata", element("qtimetadata", *metadata)),
        element("presentation", _material(item.prompt), *body.responses),
        element("resprocessing", element("outcomes", score), always, *body.conditions),
        _feedback("general_fb", item.explanation),
        *body.feedback,
        ident=_ident(f"{item.name} {item.variant.prompt}"),
        title=item.name,
    )


def _choices(item: LmsQuestion, task: SeveralTask) -> Body:
    single = task.control == "one"
    if not single:
        item.note_loss("Partial credit for several choices follows Canvas's own rule")
    feedback = {place: text for place, text in enumerate(item.option_feedback(task)) if text}
    options = [_material(option) for option in task.options]
    key = [_chosen(n) if n in task.right else element("not", _chosen(n)) for n in range(len(options))]
    cardinality = "Single" if single else "Multiple"
    response = element("response_lid", _list(options), ident=_RESPONSE, rcardinality=cardinality)
    conditions = [_condition(_chosen(place), _link(f"{_label(place)}_fb"), go_on=True) for place in feedback]
    is_right = _chosen(task.right[0]) if single else element("and", *key)
    conditions.append(_condition(is_right, _score("Set", 100)))
    remarks = [_feedback(f"{_label(place)}_fb", text) for place, text in feedback.items()]
    kind = "multiple_choice_question" if single else "multiple_answers_question"
    return Body(kind, [response], conditions, remarks)


def _number(item: LmsQuestion, task: NumberTask) -> Body:
    item.move_to_explanation("known wrong answers", [(t.shown, t.feedback) for t in task.wrong])
    value, margin = task.right.value, task.right.margin
    if abs(round(value, 4) - value) > margin / 10:
        item.note_loss("Canvas may round to four decimals, which is coarse beside this tolerance")
    low = element("vargte", value - margin, respident=_RESPONSE)
    high = element("varlte", value + margin, respident=_RESPONSE)
    near = element("or", element("varequal", value, respident=_RESPONSE), element("and", low, high))
    return Body("numerical_question", [_field("Decimal")], [_condition(near, _score("Set", 100))])


def _pairs(rows: Sequence[str], options: Sequence[str], right: Sequence[int]) -> Body:
    responses, conditions = [], []
    for number, (row, place) in enumerate(zip(rows, right, strict=True), 1):
        ident = f"response_{number}"
        plain = [element("material", element("mattext", option)) for option in options]
        responses.append(element("response_lid", _material(row), _list(plain), ident=ident))
        conditions.append(_condition(_chosen(place, ident), _score("Add", 100 / len(rows)), go_on=True))
    return Body("matching_question", responses, conditions)


def _field(kind: str) -> Element:
    blank = element("render_fib", element("response_label", ident="answer1"), fibtype=kind)
    return element("response_str", blank, ident=_RESPONSE, rcardinality="Single")


def _list(materials: Sequence[Element]) -> Element:
    labels = [element("response_label", text, ident=_label(place)) for place, text in enumerate(materials)]
    return element("render_choice", *labels)


def _label(place: int) -> str:
    return str(1001 + place)


def _chosen(place: int, response: str = _RESPONSE) -> Element:
    return element("varequal", _label(place), respident=response)


def _condition(test: Element, outcome: Element, go_on: bool = False) -> Element:
    return element(
        "respcondition", element("conditionvar", test), outcome, **{"continue": "Yes" if go_on else "No"}
    )


def _score(action: str, value: float) -> Element:
    return element("setvar", round(value, 2), action=action, varname="SCORE")


def _link(ident: str) -> Element:
    return element("displayfeedback", feedbacktype="Response", linkrefid=ident)


def _feedback(ident: str, markdown: str) -> Element:
    return element("itemfeedback", element("flow_mat", _material(markdown)), ident=ident)


def _material(markdown: str) -> Element:
    return element("material", element("mattext", tex_html(markdown), texttype="text/html"))


def _ident(name: str) -> str:
    return "g" + hashlib.sha256(name.encode()).hexdigest()[:32]
