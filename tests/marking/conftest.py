"""A small course with every kind of written question, and a marker at a real page."""

import base64
import io
import shutil
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any

import pytest
from browser import chromium  # noqa: F401
from PIL import Image
from pypdf import PdfWriter
from support import CONFIGURED, Sample, answer, asserts, cell

from autograder.cli import RUN_NOTEBOOKS, main

ITEMS = [
    "(2 points) Checks the base case $n = 1$.",
    "(1 point) States the inductive hypothesis.",
    "(1 point) Carries out the step from $n$ to $n + 1$.",
    "(-0.5 points) Assumes what was to be shown.",
]
HOSTILE = (
    "By Ada Quill (quill7). </script><script>window.ran = 1</script> <!-- <script> --> "
    '<img src="x.png" onerror="window.ran = 1"> [click](javascript:window.ran=1) <b id="save">bold</b>'
)

# With the arrow keys, from the first answer. In one step, so that no PDF on the way starts its viewer.
_GO_TO = """([words, question]) => {
    const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    const text = (selector) => document.querySelector(selector).innerText;
    for (let step = 0; step < 7; step++) press("ArrowLeft");
    for (let step = 0; step < 8; step++) {
        if (text("#title") === question && text("main").includes(words)) return true;
        press("ArrowRight");
    }
    return false;
}"""


def master(items=ITEMS, points=4):
    scheme = "\n".join(f"- {item}" for item in items)
    model = f"The model answer is by induction.\n\n**Mark scheme.**\n\n{scheme}\n\nBe kind about notation."
    written = {"grade": True, "solution": True}
    return [
        cell("# Sums\n\n## Doubling", kind="markdown"),
        answer("a1", "def double(x):", "return 2 * x"),
        asserts("t1", 2, "assert double(2) == 4"),
        cell("## Odd numbers\n\nShow that $1 + 3 + \\dots + (2n - 1) = n^2$.", kind="markdown"),
        cell(model, "proof", "markdown", points=points, **written),
        cell("## Why\n\nSay why in words.", kind="markdown"),
        cell(
            "Squares grow by gnomons.\n\n**Mark scheme.** 2 points for any picture.",
            "why",
            "markdown",
            points=2,
            **written,
        ),
    ]


def png():
    Image.new("RGB", (60, 40), "teal").save(content := io.BytesIO(), "PNG")
    return content.getvalue()


class Class(Sample):
    def autograder(self, *arguments, expect=0):
        """In this process, which has the templates and queries compiled, unless it runs notebooks."""
        if arguments[0] in RUN_NOTEBOOKS:
            return super().autograder(*arguments, expect=expect)
        with chdir(self.root), redirect_stdout(said := io.StringIO()), redirect_stderr(said):
            status = main(list(map(str, arguments)))
        assert expect in (None, status), said.getvalue()
        return said.getvalue()

    def hand_in(self, student, proof=None, why=None, code="def double(x):\n    return x + x"):
        answers = {"a1": code, "proof": proof, "why": why}
        work = self.work({name: text for name, text in answers.items() if text})
        self.submit(student, work)
        return work

    def change_rubric(self, items, points=4):
        self.write_master(master(items, points))

    def marks(self, question="proof"):
        with self.gradebook() as book:
            students = [s.student_id for s in book.assignment_submissions("ps1")]
            grades = {who: book.find_grade(question, "ps1", "ps1", who) for who in students}
            return {
                who: grade.manual_score for who, grade in grades.items() if grade.manual_score is not None
            }


@pytest.fixture(scope="session")
def graded(tmp_path_factory):
    course = Class.plain(tmp_path_factory.mktemp("graded"), master(), CONFIGURED)
    course.hand_in("twin1", "Base, then step: $n^2 + 2n + 1$.", "Gnomons.")
    course.hand_in("twin2", "Base,  then step:\n$n^2 + 2n + 1$. ")
    work = course.hand_in("quill7", HOSTILE + "\n\n![](attachment:quill7.png)")
    work["proof"]["attachments"] = {"quill7.png": {"image/png": base64.b64encode(png()).decode()}}
    course.submit("quill7", work.add("It goes on in a second cell.", "proof", "markdown"))
    course.hand_in("scan9", None, "See the photograph, scan9_why.png.")
    (writer := PdfWriter()).add_blank_page(200, 200)
    writer.write(course.folder("submitted", "scan9") / "scan9_proof.pdf")
    (course.folder("submitted", "scan9") / "scan9_why.png").write_bytes(png())
    course.hand_in("doubt3", code="def double(x):\n    import absent_package\n    return x + x")
    (course.folder("submitted", "doubt3") / "doubt3.py").write_text("# It needs <a package>.")
    with course.gradebook() as book:
        book.add_student("quill7", first_name="Ada", last_name="Quill")
    course.autograder("grade", expect=1)
    return course


@pytest.fixture
def course(graded, tmp_path):
    return Class(shutil.copytree(graded.root, tmp_path / "course"))


@dataclass
class Desk:
    """One browser profile."""

    context: Any
    downloads: Any
    page: Any = None

    def open(self, course, name="ann"):
        self.page = self.context.new_page()
        self.page.goto((course.root / "marking" / f"ps1-{name}.html").as_uri())
        return self

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self

    def text(self, selector):
        return self.page.inner_text(selector)

    def go_to(self, words, question="Odd numbers"):
        assert self.page.evaluate(_GO_TO, [words, question]), f"No answer to {question} says {words}."
        return self

    def save(self):
        with self.page.expect_download() as download:
            self.press("Control+s")
        path = self.downloads / f"{len(list(self.downloads.iterdir()))}-{download.value.suggested_filename}"
        download.value.save_as(path)
        return path


@pytest.fixture
def desk(chromium, tmp_path):  # noqa: F811
    (downloads := tmp_path / "downloads").mkdir()
    errors = []
    with chromium.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.on("weberror", lambda error: errors.append(error.error))
        yield Desk(context, downloads)
    assert not errors
