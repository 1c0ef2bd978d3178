"""The page, as a student sees it on a phone."""

import base64
import json
import re

import pytest
from browser import chromium  # noqa: F401
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer
from support import WARMUP, Sample, run

from autograder.course.course import Course
from autograder.practice.graded import load_graded
from autograder.reports import work
from autograder.reports.pages import TEMPLATES
from autograder.reports.work import WorkView

PIXEL = base64.b64decode("R0lGODlhAQABAIAAAP8AAAAAACwAAAAAAQABAAACAkQBADs=")
WRONG_LINE = "return (sum(t) - alpha) / (len(t) + 2 * alpha)"
LONG = " + ".join(f"x_{{{number}}}" for number in range(40))
PROOF = rf"""So $ x $ and \(y\), with n<sub>0</sub>. ![](my%20proof.gif) <img src="scans/2.gif" width="20">
![lost](absent.png) ${LONG}$ {"a" * 200}

$${LONG}$$

|{" column |" * 20}
|{"-|" * 20}
"""
OUTPUTS = """import IPython.display as d
d.display(d.HTML('<table><tr><td>a cell</td></tr></table>'), d.Math('z^2'), d.Javascript('1'), d.JSON({}))
d.display(d.HTML('<script>1</script>'))
print('b' * 300)"""
DIAGNOSIS = {
    "smoothed_rate": {
        "suspect_line": WRONG_LINE,
        "slip": "An **operator** is off.",
        "counter_example": {
            "call": "t = np.array([1, 1])\nsmoothed_rate(t, 1)",
            "got": "<b>0.25</b>",
            "expected": "0.75",
            "difference": "It is too *small*.",
        },
    },
    "rate": {"carried_from": ["rate_formula"]},
    "rate_formula": {"read_as": r"\frac{h}{n} + 7", "how_it_is_off": ["It has the wrong *sign*."]},
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Sample.starter(tmp_path_factory.mktemp("page"))
    (quiz,) = load_graded(course.root / "solutions/warmup/quiz.yaml", Course(course.root).settings.seed)
    answers = {
        "rate_formula_answer": 'rate_formula = "h / n + 7"',
        "smoothed_rate_answer": f"\ndef smoothed_rate(t, alpha):\n    {WRONG_LINE}",
        "limit": PROOF,
        "quiz_more_tosses_answer": quiz.wrong_sources[0],
    }
    folder = course.submit("ada", course.work(WARMUP | answers).add(OUTPUTS, "limit")).parent
    (folder / "scans").mkdir()
    for name in ("my proof.gif", "scans/2.gif"):
        (folder / name).write_bytes(PIXEL)
    course.submit("bo", course.work(WARMUP))
    course.autograder("grade")
    record = course.result("ada")
    for question in record["questions"]:
        question |= DIAGNOSIS.get(question["id"], {})
    (course.folder("autograded", "ada") / "autograder_result.json").write_text(json.dumps(record))
    course.mark("ada", "limit", 0.5, r"Why is \(h\) <i>small</i>?")
    with course.gradebook() as book:
        book.find_grade("limit", "warmup", "warmup", "ada").extra_credit = 0.5
    course.autograder("feedback")
    return course


@pytest.fixture(scope="module")
def page(course, chromium):  # noqa: F811
    page = chromium.new_page(viewport={"width": 390, "height": 800})
    page.set_content(course.page("ada"))
    yield page
    page.close()


def test_a_wrong_function_gets_the_line_then_the_call_then_the_folded_checks(page):
    text = page.inner_text("#smoothed_rate")
    parts = [
        WRONG_LINE,
        "An operator is off.",
        "smoothed_rate(t, 1)",
        "<b>0.25</b>",
        "too small",
        "did not pass",
    ]
    places = [text.index(part) for part in parts]
    assert places == sorted(places) and "Any tosses" not in text
    assert [line.strip() for line in page.locator(".hll").all_inner_texts()] == [WRONG_LINE]


def test_typed_answers_are_explained(page):
    assert page.locator("#rate_formula .note mfrac").count() == 1
    assert "It has the wrong sign." in page.inner_text("#rate_formula")
    assert "not charged again" in page.inner_text("#rate")
    assert page.inner_text("#rate a[href='#rate_formula']") in page.inner_text("#rate_formula h3")


def test_losses_come_first_and_right_answers_are_folded(course, page):
    assert page.locator("body > section").evaluate_all("all => all.map(each => each.id)")[0] == "rate_formula"
    right = page.context.browser.new_page()
    right.set_content(course.page("bo"))
    assert right.locator("#smoothed_rate summary").first.is_visible()
    assert not right.locator("#smoothed_rate pre").first.is_visible()
    right.close()


def test_extra_credit_stands_apart(page):
    assert page.locator("#limit h3 .number").all_inner_texts() == ["0.5 / 1", "+ 0.5 extra credit"]
    assert page.locator("#limit h3 .good").count() == 0
    assert page.inner_text(".total") == "1.5 / 6 + 0.5 extra credit = 2"


def test_a_proof_and_a_comment_look_as_in_jupyterlab(page):
    assert page.locator("#limit .written math").count() == 4 and page.inner_text("#limit sub") == "0"
    assert page.locator("#limit img").evaluate_all("all => all.map(each => each.naturalWidth)") == [1, 1]
    assert "A picture cannot be shown here: absent.png" in page.inner_text("#limit")
    assert page.locator("#limit .comment math").count() == 1 and page.inner_text(".comment i") == "small"


def test_an_output_is_shown_or_says_that_it_is_not(page):
    assert page.inner_text(".rich td") == "a cell" and page.locator(".rich msup").count() == 1
    assert page.inner_text("#limit").count("An output cannot be shown") == 3


def test_nothing_scrolls_sideways(course, page):
    unfolded = page.context.browser.new_page(viewport=page.viewport_size)
    unfolded.set_content(course.page("ada").replace("<details", "<details open"))
    assert unfolded.evaluate("document.documentElement.scrollWidth") == 390
    unfolded.close()


def test_code_has_the_colours_that_pygments_gives_it():
    code = """def f(x1, iffy):
    r'''A docstring.'''
    match x1:
        case [a.b2, None] if not iffy: return rb"raw", f"{a + 1:>3}", .5-2e3  # why
    class C(D): é = xé"""
    coloured = re.findall(r"\.(\w+)[, ]", TEMPLATES.get_template("work.html").module.code_colours())

    def colours(html):
        return re.findall(rf'<span class="({"|".join(coloured)})">([^<]*)', html)

    expected = colours(highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)))
    assert colours(TEMPLATES.filters["python"](code)) == expected and ("k", "case") in expected


def test_only_pictures_in_the_students_own_folder_are_read(tmp_path, monkeypatch):
    (graded := tmp_path / "graded").mkdir()
    for path in (tmp_path / "other.gif", graded / "own.gif", graded / "result.json"):
        path.write_bytes(PIXEL)
    (graded / "link.gif").symlink_to(tmp_path / "other.gif")
    (graded / "up").symlink_to(tmp_path)
    others = ["../other.gif", "%2e%2e/other.gif", tmp_path / "other.gif", "link.gif", "up/other.gif"]
    for address in (*others, "result.json", "a%00.gif", "a" * 300 + ".gif", "https://example.org/own.gif"):
        assert "<img" not in WorkView(graded).prose(f"![]({address})")
    monkeypatch.setattr(work, "MOST_PICTURE_BYTES", 150)
    assert WorkView(graded).prose("![](./own.gif?raw=1) " * 5).count("<img") == 2


def test_check_works_from_the_notebooks_folder_and_promises_no_marker(course):
    folder = course.folder("submitted", "ada")
    said = run(
        "autograder", "check", "warmup.ipynb", "--output", course.root / "mine.html", cwd=folder, expect=1
    )
    assert "1 of 5 automatic points" in said
    page = (course.root / "mine.html").read_text()
    assert "1 / 5 automatic points" in page and page.count('<img src="data:image/gif') == 2
    assert "marker" not in page and "to be marked" not in page


def test_a_confirmed_loss_keeps_the_reason_for_which_it_was_flagged(tmp_path):
    course = Sample.plain(tmp_path)
    marks = {"confirmed": 0, "overruled": 5}
    for student in marks:
        course.submit(student, course.work().add("OFFSET = 3", after="a3"))
    course.autograder("grade", expect=1)
    for student, score in marks.items():
        course.mark(student, "t3", score)
    course.autograder("feedback")
    assert ["is meant as part of the answer" in course.page(student) for student in marks] == [True, False]
