"""`autograder quiz` and `autograder cards`, as a student or an author types them."""

import io
import re
import shutil
from datetime import date, timedelta

import nbformat
import pytest

from autograder.cli import main
from autograder.practice.plaintext import tex_to_text, to_text


@pytest.fixture
def run(monkeypatch, capsys):
    def run(folder, command, typed=(), status=0):
        monkeypatch.chdir(folder)
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        assert main(command.split()) == status
        return "".join(capsys.readouterr())

    return run


@pytest.fixture
def course(manual, tmp_path):
    shutil.copytree(manual, tmp_path / "course/source/coins")
    (tmp_path / "course/solutions/coins").mkdir(parents=True)
    return tmp_path / "course"


def test_every_type_can_be_answered(run, manual, variants):
    typed = [line for variant in variants.values() for line in (variant.task.key, "")]
    shown = run(manual, "quiz --seed 1", typed)
    assert "6 of 6 right at the first try" in shown
    assert "α" in shown and "\\" not in shown and "$" not in shown


def test_an_unreadable_answer_is_asked_again_and_a_variant_has_new_numbers(run, manual):
    shown = run(manual, "quiz --seed 1", ["", "", "0,2", "9", "v", "q"])
    assert "a comma is ambiguous" in shown and "0 of 1 right" in shown
    assert len({line for line in shown.splitlines() if "Find the smoothed rate" in line}) == 2


def test_the_same_history_from_a_fetched_folder_its_parent_and_the_course(run, manual, course):
    before = sorted(course.rglob("*"))
    assert "2 to go" in run(manual, "cards", ["", "7", "4", "q"])
    assert "1 to go" in run(manual.parent, "cards coins/")
    assert "Nothing is due" in run(course, "cards coins", ["", "3"])
    run(course, "quiz --seed 1 coins", ["b"])
    assert "1 to go, from a missed question" in run(manual, "cards")
    assert sorted(course.rglob("*")) == before


def test_a_terminal_without_greek(run, manual, monkeypatch):
    monkeypatch.setattr("sys.stdout", terminal := io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True))
    run(manual, "cards")
    assert b"GREEK SMALL LETTER ALPHA" in terminal.buffer.getvalue()


def test_the_exam_is_remembered(run, manual):
    day = date.today() + timedelta(days=3)
    assert "Easy (8 days)" in run(manual, "cards", [""])
    run(manual, f"cards --exam {day}")
    shown = run(manual, "cards", [""])
    assert f"exam on {day}" in shown and "Easy (1 day)" in shown


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("quiz dice", "These have one: coins"),
        ("quiz --graded", "There is no quiz.yaml"),
        ("quiz export --format html --output source/coins/paper.html", "can reach students"),
        ("cards export --format anki --output release/coins/cards.txt", "can reach students"),
        ("cards export --format anki --output feedback/ada/coins/cards.txt", "can reach students"),
        ("quiz check dice", "bank or deck: coins"),
        ("cards --exam 1/2/2031", "YYYY-MM-DD"),
    ],
)
def test_a_slip_gets_a_sentence(run, course, command, message):
    assert message in run(course, command, status=2)


def test_an_export_is_refused_in_a_course_but_not_in_a_students_folders(run, course, tmp_path):
    export = "cards export --format anki"
    assert "can reach students" in run(course / "source/coins", export, status=2)
    shutil.rmtree(course / "solutions")
    (course / "nbgrader_config.py").write_text("c.CourseDirectory.release_directory = 'out'")
    assert "can reach students" in run(course, f"{export} --output out/cards.txt", status=2)
    fetched = shutil.copytree(course / "source/coins", tmp_path / "home/assignments/coins")
    (tmp_path / "home/nbgrader_config.py").touch()
    assert "Wrote" in run(fetched, export)


@pytest.mark.parametrize(
    "command", ["quiz export", "quiz --format html", "cards export --format anki --exam none"]
)
def test_each_action_has_its_own_options(command):
    with pytest.raises(SystemExit, match="2"):
        main(command.split())


def test_check(run, course):
    assert "No problems in coins" in run(course, "quiz check")
    assert "No problems in coins" in run(course.parent, "quiz --course course check coins")
    (course / "source/coins/cards.yaml").unlink()
    assert "has no card 'pseudo_count'" in run(course, "quiz check coins", status=1)


@pytest.mark.parametrize(
    ("command", "files"),
    [
        ("quiz export --format html coins", ["coins-quiz-key.html", "coins-quiz.html"]),
        ("quiz export coins --format moodle --output bank.xml", ["bank.xml"]),
        ("cards export --format anki", ["coins-cards.apkg"]),
    ],
)
def test_an_export_says_what_it_wrote_and_lost(run, course, command, files):
    shown = run(course, command)
    assert sorted(path.name for path in course.iterdir() if path.is_file()) == files
    assert "Note: " in shown and all(f"Wrote {name}" in shown for name in files)


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\frac{n_k + \alpha}{n + 2\alpha}", "(nₖ+α)/(n+2α)"),
        (r"\frac{1}{2\sigma^2} - \frac12 x", "1/(2σ²) − (1/2)x"),
        (r"\left(\frac{a}{b}\right)^2 \frac{a/b}{c}", "(a/b)²((a/b)/c)"),
        (r"\sum_{j=1}^d x_j \ln p(x_j \mid y)", "∑ⱼ₌₁ᵈ xⱼ ln p(xⱼ | y)"),
        (r"\hat\theta = -e^{-z} \le \sqrt{2\pi}", "θ̂ = −e^(−z) ≤ √(2π)"),
        (r"\mathbf{w}^\top x_y z < \binom{n}{k}", "wᵀx_y z < (n choose k)"),
        (r"\begin{pmatrix}1&2\\3&4\end{pmatrix}", "(1 2; 3 4)"),
        (r"\nosuch x", r"\nosuch x"),
    ],
)
def test_maths_in_the_terminal(tex, text):
    assert tex_to_text(tex) == text


def test_markdown_in_the_terminal():
    markdown = (
        "From $5 to $10, **x** <b>\n\n| a | long |\n|---|---|\n| $x^2$ | 1 |\n\n- one\n\n```\nf(x)\n```"
    )
    assert to_text(markdown) == "From $5 to $10, x <b>\n\n  a    long\n  x²   1\n\n  • one\n\n    f(x)"


def test_a_rating_can_be_undone_even_after_the_last_card(run, manual):
    shown = run(manual, "cards", ["", "1", "u", "", "4", "", "3", "u", "q"])
    assert "Took back “Again”" in shown and "Took back “Good”" in shown
    assert "1 to go" in run(manual, "cards")


def test_a_paper_and_its_key_share_a_title_a_total_and_a_version(run, course):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# Coins & <dice>\n\nText")])
    nbformat.write(notebook, course / "source/coins/coins.ipynb")
    bank = (course / "source/coins/practice.yaml").read_text("utf-8")

    def version(seed, text):
        (course / "solutions/coins/quiz.yaml").write_text(text + "    points: 2.5\n", "utf-8")
        run(course, f"quiz export --graded --format html --seed {seed} --output exam.html")
        pages = [(course / name).read_text("utf-8") for name in ("exam.html", "exam-key.html")]
        assert all("Coins &amp; &lt;dice&gt;</h1>" in page and "Total: 7.5 points" in page for page in pages)
        (mark,) = set(re.findall(rf"Version {seed}-\w+", "".join(pages)))
        assert all(mark in page for page in pages)
        return mark

    assert version(1, bank) == version(1, bank.replace("Those are the odds", "The odds"))
    assert len({version(1, bank), version(2, bank), version(1, bank.replace("9 heads", "8 heads"))}) == 3
