"""The widgets, in one real JupyterLab and by themselves. The browser tests share a notebook and its kernel."""

import shutil
from datetime import date, timedelta

import nbformat
import pytest
from browser import PATIENCE, chromium, jupyter_lab, run_all_cells  # noqa: F401
from playwright.sync_api import expect

from autograder import practice
from autograder.practice.reviewlog import Exam, Review, ReviewLog, Undo
from autograder.practice.sessions import CardSession
from autograder.practice.widgets import CardsWidget

CELLS = [
    "from autograder import practice",
    "practice.quiz()",
    'practice.quiz("smoothed", "heavier_smoothing")',
    "practice.cards()",
]
EXAM = date.today() + timedelta(days=40)


class Notebook:
    """The open notebook, with its three widgets."""

    def __init__(self, page, lab, folder):
        self.page, self.lab, self.keyboard = page, lab, page.keyboard
        self.file, self.log = folder / "coins/coins.ipynb", folder / "reviews.jsonl"
        quizzes = page.get_by_role("group", name="Practice questions")
        self.quiz, self.chosen = quizzes.nth(0), quizzes.nth(1)
        self.cards = page.get_by_role("group", name="Flashcards")
        self.requests = []
        page.on("request", lambda request: self.requests.append(request.url))

    def run(self):
        """Start every widget afresh, with no review history."""
        self.log.unlink(missing_ok=True)
        self.page.evaluate("void window.jupyterapp?.commands.execute('notebook:clear-all-cell-outputs')")
        expect(self.cards).to_have_count(0)
        run_all_cells(self.page)
        expect(self.page.locator("[class^=ag-slot] > .ag-practice")).to_have_count(3, timeout=PATIENCE * 1000)

    def events(self, kind):
        return [event for event in ReviewLog(self.log).read_new() if isinstance(event, kind)]

    def kernel(self, call):
        self.page.evaluate(f"jupyterapp.shell.currentWidget.sessionContext.{call}")


@pytest.fixture(scope="module")
def opened(chromium, manual, tmp_path_factory):  # noqa: F811
    root = tmp_path_factory.mktemp("lab")
    folder = shutil.copytree(manual, root / "coins")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in CELLS])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / "coins.ipynb")
    expect.set_options(timeout=20_000)
    with (
        jupyter_lab(root, {"AUTOGRADER_REVIEWS": root / "reviews.jsonl"}) as lab,
        chromium.new_context(viewport={"width": 1100, "height": 640}, locale="en-US") as context,
    ):
        notebook = Notebook(context.new_page(), lab, root)
        notebook.page.goto(lab.url("lab/tree/coins/coins.ipynb"))
        yield notebook


@pytest.fixture
def notebook(opened):
    opened.run()
    return opened


def button(widget, name):
    return widget.get_by_role("button", name=name)


def option(quiz, text):
    return quiz.locator(".ag-option", has_text=text)


def letter(quiz, text):
    return option(quiz, text).locator(".ag-letter").inner_text()


def answer_with_the_mouse(quiz):
    option(quiz, "It stays").click()
    expect(quiz.locator(".ag-wrong")).to_contain_text("Smoothing moves every estimate")
    quiz.get_by_role("button", name="Next").click()
    option(quiz, "It is above").click()
    quiz.get_by_role("button", name="Check").click()
    expect(quiz).to_contain_text("Partly right: 50%")


def answer_with_the_keyboard(quiz, keyboard):
    def move_on(number):
        keyboard.press("Enter")
        expect(quiz).to_contain_text(f"Question {number} of 6")

    def answer(keys, outcome):
        keyboard.type(keys)
        keyboard.press("Enter")
        expect(quiz).to_contain_text(outcome)

    move_on(3)
    prompt = quiz.locator(".ag-prompt").inner_text()
    answer("<b>9", "cannot be read")
    keyboard.press("ControlOrMeta+a")
    answer("9", "was read as 9")
    keyboard.press("v")
    expect(quiz.locator(".ag-prompt")).not_to_have_text(prompt, use_inner_text=True)
    answer("8", "was read as 8")
    move_on(4)
    answer("logit(p)", "✓ Right")
    move_on(5)
    answer(letter(quiz, "The share") + letter(quiz, "One half"), "✓ Right")
    move_on(6)
    answer("".join(letter(quiz, step) for step in ("Write", "Take", "Set the", "Solve")), "✓ Right")
    expect(quiz).to_contain_text("3 of 6 right at the first try")


def test_every_type_by_mouse_and_keyboard_to_the_end(notebook):
    quiz, page = notebook.quiz, notebook.page
    expect(quiz.locator("math").first).to_be_visible()
    answer_with_the_mouse(quiz)
    answer_with_the_keyboard(quiz, notebook.keyboard)
    notebook.keyboard.press("Enter")
    expect(quiz).to_contain_text("Finished")
    button(quiz, "Question 2: ◐ Partly right: 50%").click()
    expect(option(quiz, "It is above")).to_have_attribute("aria-pressed", "true")
    expect(notebook.chosen).to_contain_text("Question 1 of 2")

    # None of those keys reached the notebook as a command.
    cells = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
    assert [(cell["cell_type"], cell["source"]) for cell in cells] == [("code", code) for code in CELLS]
    expect(quiz).to_have_css("background-color", "rgb(255, 255, 255)")
    page.emulate_media(color_scheme="dark")
    expect(quiz).to_have_css("background-color", "rgb(17, 17, 17)")
    local = (notebook.lab.base, "data:")
    assert [url for url in notebook.requests if not url.removeprefix("blob:").startswith(local)] == []


def test_a_quiz_keeps_answers_shows_its_verdict_and_wakes_the_cards(notebook):
    quiz, cards, keyboard = notebook.chosen, notebook.cards, notebook.keyboard
    button(cards, "Show the answer").click()
    keyboard.press("3")
    expect(cards).to_contain_text("adds _____ to the denominator")
    keyboard.press("Space")
    button(cards, "Easy").click()
    expect(cards).to_contain_text("Nothing is due")

    prompt = quiz.locator(".ag-prompt").inner_text()
    quiz.get_by_label("Your answer").fill("1/7")
    button(quiz, "Next").dblclick(delay=100)
    expect(quiz).to_contain_text("Question 2 of 2")
    option(quiz, "It stays").evaluate("option => option.scrollIntoView({block: 'end'})")
    option(quiz, "It stays").click()
    expect(quiz.locator(".ag-wrong")).to_be_in_viewport(ratio=1)
    expect(quiz).to_contain_text("Its flashcard is now due")
    expect(cards).to_contain_text("1 to go, from a missed question")

    button(quiz, "Back").click()
    expect(quiz.get_by_label("Your answer")).to_have_value("1/7")
    assert quiz.locator(".ag-prompt").inner_text() == prompt
    button(quiz, "Next").click()
    expect(quiz.locator(".ag-wrong")).to_contain_text("Smoothing moves every estimate")
    button(quiz, "Finish").click()
    expect(quiz).to_contain_text("Question 1: ○ Skipped")
    button(quiz, "Start again").click()
    expect(quiz.get_by_label("Your answer")).to_have_value("")


def test_cards_lose_no_rating_and_no_exam_date(notebook):
    cards, keyboard = notebook.cards, notebook.keyboard
    expect(cards).not_to_contain_text("Imagined tosses")
    button(cards, "Show the answer").dblclick(position={"x": 20, "y": 10}, delay=100)
    button(cards, "Again").dblclick(delay=100)
    expect(cards).to_contain_text("adds _____ to the denominator")
    keyboard.press("u")
    expect(cards).to_contain_text("Took back “Again”")
    expect(cards).to_contain_text("What does the pseudo-count")
    assert [event.undone for event in notebook.events(Undo)] == notebook.events(Review)

    field = cards.get_by_label("Exam")
    field.focus()
    keyboard.type(f"{EXAM:%m%d%Y}")
    keyboard.press("Enter")
    expect(cards).to_contain_text(f"until the exam on {EXAM}")
    keyboard.press("Backspace")
    keyboard.press("Enter")
    button(cards, "Set").click()
    expect(cards).to_contain_text(f"the date is not complete. It is still {EXAM}")
    field.fill("2001-01-01")
    button(cards, "Set").click()
    expect(cards).to_contain_text("The exam must be between today")

    # One click leaves the field and rates the card, and both count.
    button(cards, "Show the answer").click()
    field.fill(str(date.today()))
    button(cards, "Easy").click(delay=200)
    expect(cards).to_contain_text("adds _____ to the denominator")
    assert [event.exam.date() for event in notebook.events(Exam)] == [EXAM, date.today()]
    assert [event.rating for event in notebook.events(Review)] == [1, 4]

    notebook.log.unlink()
    notebook.log.mkdir()
    try:
        keyboard.press("Space")
        keyboard.press("3")
        expect(cards.get_by_role("alert")).to_contain_text("Not saved")
    finally:
        notebook.log.rmdir()


def test_saving_reloading_restarting_and_reopening(notebook):
    page, cards = notebook.page, notebook.cards
    notebook.chosen.get_by_label("Your answer").click()
    with page.expect_response(lambda response: response.request.method == "PUT" and ".ipynb" in response.url):
        notebook.keyboard.press("ControlOrMeta+s")
    saved = notebook.file.read_text("utf-8")
    assert "Practice question 1 of 2" in saved and "widget-view" not in saved

    page.goto(notebook.lab.url("lab/tree/coins/coins.ipynb"))
    button(cards, "Show the answer").click(timeout=PATIENCE * 1000)
    button(cards, "Good").click()
    expect(cards).to_contain_text("1 to go")
    button(cards, "Show the answer").click()

    notebook.kernel("restartKernel()")
    for widget in (notebook.quiz, notebook.chosen, cards):
        expect(widget).to_contain_text("The kernel was restarted or stopped. Run this cell again")
    expect(button(cards, "Good")).to_be_disabled()

    page.goto(notebook.lab.url("lab/tree/coins/coins.ipynb"))
    expect(page.get_by_text("Run this cell in Jupyter")).to_have_count(3, timeout=PATIENCE * 1000)
    expect(page.locator(".jp-Notebook")).to_contain_text("A coin shows 9 heads")
    expect(page.locator(".jp-Notebook")).not_to_contain_text("widget")
    run_all_cells(page)
    expect(cards).to_contain_text("1 to go", timeout=PATIENCE * 1000)


def test_a_rating_meant_for_an_earlier_card_is_refused_aloud(manual):
    widget = CardsWidget(CardSession([manual / "cards.yaml"], ReviewLog()))
    for _ in range(2):
        widget.receive({"do": "rate", "rating": 3, "turn": 0})
    assert len(ReviewLog().read_new()) == 1
    assert "not saved" in widget.view["problem"]


@pytest.mark.parametrize(("show", "name"), [(practice.quiz, "practice.yaml"), (practice.cards, "cards.yaml")])
def test_a_missing_or_broken_file_gives_a_sentence(show, name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    show()
    assert f"There is no {name}" in capsys.readouterr().out
    (tmp_path / name).write_text("oops: 1")
    show()
    assert f"{name}:1: oops: unknown key" in capsys.readouterr().out
