"""The widgets, in a real JupyterLab and by themselves."""

import shutil

import nbformat
import pytest
from browser import PATIENCE, chromium, jupyter_lab, run_all_cells  # noqa: F401
from playwright.sync_api import expect

from autograder import practice
from autograder.practice.reviewlog import ReviewLog
from autograder.practice.sessions import CardSession
from autograder.practice.widgets import CardsWidget

CELLS = ["from autograder import practice", "practice.quiz()", "practice.cards()"]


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


def review(cards, keyboard):
    expect(cards).not_to_contain_text("Imagined tosses")
    cards.get_by_role("button", name="Show the answer").click()
    expect(cards).to_contain_text("Imagined tosses")
    keyboard.press("3")
    expect(cards).to_contain_text("adds _____ to the denominator")
    keyboard.press("Space")
    cards.get_by_role("button", name="Easy").click()
    expect(cards).to_contain_text("Nothing is due")
    cards.get_by_label("Exam").fill("2001-01-01")
    cards.get_by_role("button", name="Set").click()
    expect(cards).to_contain_text("The exam must be between today")


def test_in_jupyterlab(chromium, manual, tmp_path, log_path):  # noqa: F811
    folder = shutil.copytree(manual, tmp_path / "coins")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in CELLS])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / "coins.ipynb")
    expect.set_options(timeout=20_000)
    with (
        jupyter_lab(tmp_path) as lab,
        chromium.new_context(viewport={"width": 1100, "height": 1000}) as context,
    ):
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(lab.url("lab/tree/coins/coins.ipynb"))
        run_all_cells(page)
        quiz, cards = (page.get_by_role("group", name=name) for name in ("Practice questions", "Flashcards"))
        expect(cards).to_be_visible(timeout=PATIENCE * 1000)
        expect(quiz.locator("math").first).to_be_visible()

        answer_with_the_mouse(quiz)
        answer_with_the_keyboard(quiz, page.keyboard)
        review(cards, page.keyboard)

        # None of those keys reached the notebook as a command.
        cells = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
        assert [(cell["cell_type"], cell["source"]) for cell in cells] == [("code", code) for code in CELLS]
        expect(quiz).to_have_css("background-color", "rgb(255, 255, 255)")
        page.emulate_media(color_scheme="dark")
        expect(quiz).to_have_css("background-color", "rgb(17, 17, 17)")
    assert [url for url in requests if not url.removeprefix("blob:").startswith((lab.base, "data:"))] == []
    assert [type(event).__name__ for event in ReviewLog(log_path).read_new()] == ["Miss", "Review", "Review"]


def test_a_double_click_rates_one_card(manual):
    widget = CardsWidget(CardSession([manual / "cards.yaml"], ReviewLog()))
    for _ in range(2):
        widget.receive({"do": "rate", "rating": 3, "turn": 0})
    assert len(ReviewLog().read_new()) == 1


@pytest.mark.parametrize(("show", "name"), [(practice.quiz, "practice.yaml"), (practice.cards, "cards.yaml")])
def test_a_missing_or_broken_file_gives_a_sentence(show, name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    show()
    assert f"There is no {name}" in capsys.readouterr().out
    (tmp_path / name).write_text("oops: 1")
    show()
    assert f"{name}:1: oops: unknown key" in capsys.readouterr().out
