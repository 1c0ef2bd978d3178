"""A suite for each submission. Lost points are failures; only a fault of the grader is an error."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from autograder.course.releases.records import SIGNATURE
from autograder.gradebook.rule import Standing
from autograder.lms.grades import Grades, explanation
from autograder.lms.tables import number

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
_WITHOUT_SCORE = {"missing": "skipped", "stale": "skipped", "unreadable": "failure", "grader_error": "error"}


def render(grades: Grades) -> str:
    root = Element("testsuites", name="autograder")
    root.extend([_suite(standing) for found in grades.standings.values() for standing in found])
    for element in (root, *root):
        for attribute, tag in _COUNTED.items():
            element.set(attribute, str(sum(1 for _ in element.iter(tag))))
    indent(root)
    body = _NOT_XML.sub("?", tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n<!-- {SIGNATURE} -->\n'


def _suite(standing: Standing) -> Element:
    name = f"{standing.assignment}.{standing.student}"
    suite = Element("testsuite", name=name)
    facts = {"status": standing.status, "max_score": number(standing.max_score)}
    if standing.status == "graded":
        facts |= {"score": number(standing.score), "penalty": number(standing.penalty)}
    properties = SubElement(suite, "properties")
    for fact, value in facts.items():
        SubElement(properties, "property", name=fact, value=value)
    if standing.score is None or standing.cause:
        case = SubElement(suite, "testcase", classname=name, name="submission")
        placement = _WITHOUT_SCORE.get(standing.status, "skipped")
        SubElement(case, placement, message=standing.status).text = standing.cause
    elif standing.override is not None:
        SubElement(suite, "testcase", classname=name, name="override")
    for mark in standing.marks:
        case = SubElement(suite, "testcase", classname=name, name=mark.result.id)
        if mark.pending:
            SubElement(case, "skipped", message="needs_marking").text = mark.result.doubt
        elif round(mark.score or 0, 6) < mark.result.max_score:
            message = f"{number(mark.score)} of {number(mark.result.max_score)} points"
            SubElement(case, "failure", message=message, type="wrong_answer").text = explanation(mark)
    return suite
