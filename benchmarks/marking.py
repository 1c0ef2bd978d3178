"""Writing marking pages, going from answer to answer in Chromium, and reading the marks back.

By itself: `python benchmarks/marking.py --students 250`.
"""

import argparse
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from course import copy_course
from playwright.sync_api import sync_playwright
from timing import row, seconds

from autograder.authoring.simulate import right_answers, write_notebooks
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.course.questions import Role
from autograder.course.rubric import scheme_of

# From the key's going down until the frame that shows its effect has been drawn.
_STOPWATCH = """() => {
    window.waits = [];
    const note = (event) => waits.push(performance.now() - event.timeStamp);
    const stop = (event) => requestAnimationFrame(() => setTimeout(note, 0, event));
    document.addEventListener("keydown", (event) => event.key === "Enter" && stop(event));
}"""


def marking(scratch, name="bayes_rule", students=250):
    root = copy_course(scratch / "marking")
    assignment = Assignment(Course(root), name)
    proofs = {q.cell: scheme_of(assignment, q) for q in assignment.questions if q.cell.role is Role.WRITTEN}
    for number in range(students):
        # As long as the model answers, and no two alike.
        written = {cell: f"Attempt {number}.\n\n{scheme.model_answer}" for cell, scheme in proofs.items()}
        folder = root / "submitted" / f"s{number:04}" / name
        write_notebooks(assignment, right_answers(assignment) | written, folder)
    seconds("autograder", "grade", name, cwd=root)
    count, page = students * len(proofs), root / "marking" / f"{name}-ann.html"
    taken = seconds("autograder", "mark", name, "--markers=ann", cwd=root)
    row(f"mark: one page of {count} proofs", "", f"{taken:.2f} s", f"{page.stat().st_size / 1e6:.1f} MB")
    opening, waits = mark_all(page, count, scratch / "marks.json")
    row("opening the page", "", f"{opening:.2f} s")
    row("the next answer: median, longest", "", f"{statistics.median(waits):.0f} ms", f"{max(waits):.0f} ms")
    row(
        "mark --read",
        "",
        f"{seconds('autograder', 'mark', '--read', scratch / 'marks.json', cwd=root):.2f} s",
    )


def mark_all(path, count, saved):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        began = time.perf_counter()
        page.goto(path.as_uri())
        opening = time.perf_counter() - began
        page.evaluate(_STOPWATCH)
        for done in range(count):
            page.keyboard.type("f\n")
            page.wait_for_function("(done) => waits.length > done", arg=done)
        with page.expect_download() as download:
            page.keyboard.press("Control+s")
        download.value.save_as(saved)
        return opening, page.evaluate("waits")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=250)
    with tempfile.TemporaryDirectory() as folder:
        marking(Path(folder), students=parser.parse_args().students)
