"""A student and an instructor go through nbgrader's own panels in a real JupyterLab."""

import getpass
import os
import re

from browser import PATIENCE, chromium, jupyter_lab, run_all_cells  # noqa: F401
from playwright.sync_api import expect
from support import WARMUP, Sample

expect.set_options(timeout=PATIENCE * 1000)


def snap(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")


def command(page, name):
    page.wait_for_function(f"window.jupyterapp?.commands.hasCommand('{name}')")
    page.evaluate(f"jupyterapp.restored.then(() => void jupyterapp.commands.execute('{name}'))")


def type_answer(page, shown, text):
    cell = page.locator(".jp-Notebook .jp-Cell", has_text=shown).first
    cell.locator(".jp-InputArea").dblclick()
    cell.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(text)


def reopen_without_kernel(page):
    picture = page.locator(".jp-RenderedImage img")
    saved = picture.get_attribute("src")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    page.reload()
    expect(picture).to_have_attribute("src", saved)
    controls = page.locator(".jp-Cell", has=picture).get_by_text("model not found")
    expect(controls).to_have_css("font-size", "0px")
    picture.scroll_into_view_if_needed()
    snap(page, "reopened")


def answer_and_submit(page, lab):
    page.goto(lab.url())
    command(page, "nbgrader:open-assignment-list")
    page.locator("#released_assignments_list").get_by_role("button", name="Fetch").click()
    expect(page.locator("#fetched_assignments_list")).to_contain_text("warmup")

    page.goto(lab.url("lab/tree/warmup/warmup.ipynb"))
    type_answer(page, "rate = ...", "rate = 0.7")
    type_answer(page, "rate_formula = ...", WARMUP["rate_formula_answer"])
    # A warning goes to stderr, for which Validate would fail the cell.
    warns = WARMUP["smoothed_rate_answer"].replace(":\n", ":\n    np.log(0)\n", 1)
    type_answer(page, "def smoothed_rate", warns)
    type_answer(page, "YOUR ANSWER HERE", "Divide by $\\alpha$.")
    run_all_cells(page)
    expect(page.locator(".jp-Notebook")).to_contain_text("questions are answered")
    picture = page.locator(".jp-RenderedImage img")
    before = picture.get_attribute("src")
    page.locator(".noUi-handle").press("ArrowRight")
    expect(picture).not_to_have_attribute("src", before)
    expect(page.locator(".jp-RenderedLatex mjx-mfrac")).to_be_visible()
    snap(page, "notebook")

    def validate(verdict):
        page.evaluate("jupyterapp.commands.execute('docmanager:save')")
        page.locator(".validate-button:visible").click()
        expect(page.locator(".jp-Dialog")).to_contain_text(verdict)
        snap(page, "validate")
        page.locator(".jp-Dialog .jp-mod-accept").click()

    validate("quiz_more_tosses is not answered yet")
    type_answer(page, "quiz_more_tosses = ...", 'quiz_more_tosses = "a"')
    validate("Success")
    reopen_without_kernel(page)
    command(page, "nbgrader:open-assignment-list")
    page.locator("#fetched_assignments_list").get_by_role("button", name="Submit").click()
    expect(page.locator("#submitted_assignments_list")).to_contain_text("warmup")


def collect_grade_and_mark(page, lab):
    def press(selector, success):
        page.locator(f"{selector} a").first.click()
        expect(page.locator(".modal:visible")).to_contain_text(success)

    page.goto(lab.url("formgrader"))
    press("td.collect", "Successfully collected")
    page.goto(lab.url("formgrader/manage_submissions/warmup"))
    press("td.autograde", "Successfully autograded")
    page.goto(lab.url("formgrader/gradebook/warmup/warmup"))
    page.goto(lab.base.rstrip("/") + page.locator("td.name a", has_text="Submission").get_attribute("href"))
    expect(page.locator("body")).to_contain_text("Mark scheme")
    expect(page.locator("input#limit")).to_be_visible()
    page.wait_for_load_state("networkidle")
    for field, text in (("input#limit", "0.5"), ("textarea#limit-comment", "Finish the argument.")):
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.locator(field).fill(text)
            page.locator(field).blur()
    snap(page, "formgrader")
    for column, success in (
        ("generate-feedback", "Successfully generated"),
        ("release-feedback", "Successfully released"),
    ):
        page.goto(lab.url("formgrader/manage_submissions/warmup"))
        press(f"td.{column}", success)


def test_the_whole_cycle(chromium, tmp_path):  # noqa: F811
    course = Sample.starter(tmp_path / "course")
    home, settings = (
        tmp_path / "home",
        f"\nc.Exchange.root = '{tmp_path}/exchange'\nc.Exchange.cache = '{tmp_path}/cache'\n",
    )
    for folder in (home, tmp_path / "exchange"):
        folder.mkdir()
    (home / "nbgrader_config.py").write_text(settings)
    with (course.root / "nbgrader_config.py").open("a") as config:
        config.write(settings)
    # The seed orders the quiz's options.
    (course.root / "course.yaml").write_text("seed: 0")
    course.autograder("build")
    course.nbgrader("release_assignment", "warmup")
    page = chromium.new_page(viewport={"width": 1280, "height": 900})
    page.set_default_timeout(PATIENCE * 1000)
    # Formgrader would fetch MathJax from the internet.
    page.route(re.compile(r"^https?://(?!127\.0\.0\.1)"), lambda route: route.abort())
    page.on("dialog", lambda dialog: dialog.accept())
    with (
        jupyter_lab(home, {"AUTOGRADER_REVIEWS": tmp_path / "reviews"}) as student,
        jupyter_lab(course.root) as staff,
    ):
        answer_and_submit(page, student)
        collect_grade_and_mark(page, staff)
        page.goto(student.url())
        command(page, "nbgrader:open-assignment-list")
        page.locator("#submitted_assignments_list").get_by_role("button", name="Fetch Feedback").click()
        expect(page.locator("#submitted_assignments_list")).to_contain_text("view feedback")
    (feedback,) = home.glob("warmup/feedback/*/warmup.html")
    page.goto(feedback.as_uri())
    for words in ("The imagined tosses are left out", "Finish the argument."):
        expect(page.locator("body")).to_contain_text(words)
    snap(page, "feedback")
    page.locator("details:has(img) > summary").first.click()
    expect(page.locator("img")).to_be_visible()
    page.close()
    by_button = course.scores()
    course.autograder("grade", "--force")
    assert by_button == course.scores() == {getpass.getuser(): 3.5}
