"""Only what is meant for students goes out."""

import gzip
import io
import json
import re
import shutil
import tarfile
import zipfile

import jupytext
import nbformat
import pytest
from matplotlib.figure import Figure
from nbconvert import HTMLExporter
from nbgrader.apps import NbGraderAPI
from nbgrader.exchange import abc
from nbgrader.utils import compute_checksum
from plain import task
from support import CONFIGURED, ROOT, Sample, answer, asserts, cell, notebook, proof, three_questions

from autograder.cli import main
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.course.releases.giveaways import all_giveaways
from autograder.marking.marksfile import FORMAT

SCHEME = "Draw it.\n=== BEGIN MARK SCHEME ===\nOne point for the axes.\n=== END MARK SCHEME ==="
PICTURE = {"image/png": "aGlkZGVu"}


def master_cells():
    written = proof()
    written.source += "\n\n![](attachment:worked.png) ![](figures/worked%20out.png) ![](given.png)"
    written["attachments"] = {"worked.png": PICTURE}
    given = cell("See ![](attachment:plot.png) and ![](given.png)", kind="markdown")
    given["attachments"] = {"plot.png": {"image/png": "c2hvd24="}, "deleted.png": PICTURE}
    task = cell(SCHEME, "task", "markdown", task=True, locked=True, points=2)
    return [*three_questions(), given, written, task]


def build(course):
    return main(["build", f"--course={course.root}"])


def refused_among(course, files):
    for name, text in files.items():
        (course.root / "source/ps1" / name).write_text(text)
    return set(all_giveaways(Assignment(Course(course.root), "ps1")))


@pytest.fixture
def course(tmp_path, monkeypatch):
    course = Sample(tmp_path / "course")
    course.write_master(master_cells())
    (course.root / "nbgrader_config.py").write_text(f"{CONFIGURED}c.CourseDirectory.course_id = 'c'\n")
    monkeypatch.chdir(course.root)
    assert build(course) == 0
    return course


def as_pdf(cells):
    figure, file = Figure(), io.BytesIO()
    figure.text(0, 0, "\n".join(cell.source for cell in cells), size=4, family="monospace")
    figure.savefig(file, format="pdf")
    return file.getvalue()


def zipped(name, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def tarred(path):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:xz") as archive:
        archive.add(path, "a")
    return file.getvalue()


def test_twins_are_told_from_innocent_files(course):
    source = course.root / "source/ps1"
    master, text = notebook(master_cells()), (source / "ps1.ipynb").read_text()
    release = jupytext.read(course.root / "release/ps1/ps1.ipynb")
    answers = [re.sub(r" *###.*\n?", "", answer.source) for answer in master.cells[2:7:2]]
    twins = {
        "ps1.py": jupytext.writes(master, "py:percent"),
        "pairs/other.md": jupytext.writes(master, "md:myst"),
        "ps1.ipynb~": text,
        ".ps1.ipynb": text,
        "ps1.ipynb.orig": text.replace("return", "yield").replace("assert", "").replace("point", ""),
        "last_year.py": "def f():\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION",
        "export.html": HTMLExporter(template_name="basic").from_notebook_node(master)[0],
        "export.pdf": as_pdf(master.cells),
        "notepad.txt": text.encode("utf-16"),
        "backup.zip": zipped("old/a.gz", gzip.compress(text.encode())),
        "backup.tar.xz": tarred(source / "ps1.ipynb"),
        "solved.ipynb": json.dumps(notebook([cell(answer) for answer in answers])),
        "answers.txt": "\n".join(answers),
        "one_answer.py": answers[1],
        "figures/worked out.png": b"\x89PNG",
        ".git/objects/ab/cd": b"x",
    }
    innocent = {
        "ps1.pdf": as_pdf(release.cells),
        "ps1.md": jupytext.writes(release, "md"),
        "ps1.csv": "x,y\n2,4\n",
        "tools.py": "def average(xs):\n    return np.mean(xs)\n",
        "README.md": "Staff write\n```\n### BEGIN SOLUTION\n...\n### END SOLUTION\n```\naround answers.",
        "given.png": b"\x89PNG",
        "reading.ipynb": json.dumps(notebook([cell("print('An example')")])),
        "damaged.zip": b"PK\x03\x04 and no more",
        "damaged.gz": b"\x1f\x8b and no more",
        "damaged.pdf": b"%PDF and no more",
        "empty": b"",
    }
    for name, content in (twins | innocent).items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    assert set(all_giveaways(Assignment(Course(course.root), "ps1"))) == set(twins)


def test_build_refuses_a_twin_until_it_is_ignored_or_allowed(course, capsys):
    for step in ("source", "release"):
        jupytext.write(notebook(master_cells()), course.root / step / "ps1/ps1.py")
    released, config = course.root / "release/ps1/ps1.py", course.root / "nbgrader_config.py"
    assert build(course) == 2
    assert "ps1.py holds solutions of ps1.ipynb" in capsys.readouterr().err and not released.exists()
    config.write_text("c.CourseDirectory.ignore = ['ps1.py']")
    assert build(course) == 0 and not released.exists()
    config.write_text("c.Autograder.release_anyway = {'ps1': ['ps1.py']}")
    assert build(course) == 0 and released.exists()


def test_only_pictures_that_students_see_are_released(course):
    attached = [c["attachments"] for c in course.work({}).cells if "attachments" in c]
    assert attached == [{"plot.png": {"image/png": "c2hvd24="}}]


def test_every_exchange_is_guarded(course):
    release, sent = course.root / "release/ps1", []

    class ToAServer(abc.ExchangeReleaseAssignment):
        def start(self):
            sent.extend(path.name for path in release.rglob("*"))

    def press():
        api = NbGraderAPI(config=Course(course.root).config)
        api.exchange.release_assignment = ToAServer
        return api.release_assignment("ps1")

    def refused(words):
        outcome = press()
        return not sent and not outcome["success"] and "error" not in outcome and words in outcome["log"]

    (release / "extra").symlink_to(course.root / "source")
    assert refused("Run `autograder build ps1`")
    assert build(course) == 0 and (course.root / "source/ps1/ps1.ipynb").exists()
    backup = shutil.copy(course.root / "source/ps1/ps1.ipynb", course.root / "source/ps1/ps1.bak")
    shutil.copy(backup, release)
    assert refused("ps1.bak holds solutions")
    (release / ".ipynb_checkpoints").mkdir()
    (release / "ps1.bak").rename(release / ".ipynb_checkpoints/ps1.ipynb")
    backup.unlink()
    assert press()["success"] and sent == ["ps1.ipynb"]


@pytest.mark.parametrize("form", ["html", "moodle", "canvas"])
def test_a_quiz_key_is_kept_out_of_the_release(course, form, capsys):
    (course.root / "solutions/other").mkdir(parents=True)
    shutil.copy(ROOT / "solutions/bayes_rule/quiz.yaml", course.root / "solutions/other")
    export = ["quiz", "export", "--graded", f"--format={form}", "--seed=5", "--output"]
    for folder in ("release/ps1", "source/ps1", "feedback"):
        assert main([*export, f"{folder}/paper.out"]) == 2
        assert "can reach students" in capsys.readouterr().err
    assert main([*export, "paper.out"]) == 0
    for path in course.root.glob("paper*"):
        path.rename(course.root / "source/ps1" / path.name)
    found = all_giveaways(Assignment(Course(course.root), "ps1"))
    assert found == {
        "paper-key.out" if form == "html" else "paper.out": "gives away solutions/other/quiz.yaml"
    }


def test_grading_keeps_the_markers_notes_and_a_late_twin_from_students(course):
    jupytext.write(notebook(master_cells()), course.root / "source/ps1/ps1.py")
    course.submit("blank", course.work().add("import os\nprint('Beside me:', os.listdir())", "setup"))
    course.submit("damaged", b"{")
    outcome = NbGraderAPI(config=Course(course.root).config).autograde("ps1", "*")
    assert "Beside me: ['ps1.ipynb']" in str(course.graded_cells("blank"))
    assert "error" not in outcome and "damaged needs attention: unreadable" in outcome["log"]

    (course.root / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'c'")
    assert NbGraderAPI(config=Course(course.root).config).generate_feedback("ps1", "blank")["success"]
    assert "Draw it" in course.page("blank")
    assert not any(secret in course.page("blank") for secret in ("induction", "the axes", "aGlkZGVu"))


RUBRIC = "**Mark scheme.**\n\n- (2 points) Labels the axes."


@pytest.mark.parametrize(
    ("text", "kind", "flags", "said"),
    [
        (f"Draw it.\n\n{RUBRIC}", "markdown", {"task": True}, "mark scheme of 'w' outside"),
        ("Draw it.\n\n# Mark scheme\n\n- (2 points) Labels the axes.", "markdown", {"task": True}, "outside"),
        (
            "=== BEGIN SOLUTION ===\nSo.\n=== END SOLUTION ===\n**Mark scheme.** Be kind.",
            "markdown",
            {},
            "outside",
        ),
        (f"=== BEGIN SOLUTION ===\nSo.\n=== END SOLUTION ===\n\n{RUBRIC}", "markdown", {}, "outside"),
        (
            "### BEGIN SOLUTION\nx = 1\n### END SOLUTION\n# **Mark scheme.**\n# - (2 points) One.",
            "code",
            {},
            "outside",
        ),
        (
            "Draw it.\n### Begin Mark Scheme\nAxes.\n### End Mark Scheme",
            "markdown",
            {"task": True},
            "misspelt",
        ),
        (
            "Draw it.\n### Begin Marking Scheme\nAxes.\n### End Marking Scheme",
            "markdown",
            {"task": True},
            "a region 'Marking Scheme', which nbgrader's markers do not name.\nStudents would get this. Put it",
        ),
        (
            "Draw it.\n<!-- BEGIN RUBRIC -->\nAxes.\n<!-- END RUBRIC -->",
            "markdown",
            {"task": True},
            "'RUBRIC'",
        ),
        (
            "### BEGIN SOLUTION\nx = 1\n### END SOLUTION\n# start secret\ny = 1\n# end secret",
            "code",
            {},
            "'secret'",
        ),
    ],
)
def test_a_mark_scheme_that_would_be_released_is_refused(tmp_path, capsys, text, kind, flags, said):
    course = Sample(tmp_path)
    course.write_master([cell(text, "w", kind, points=2, **(flags or {"grade": True, "solution": True}))])
    assert build(course) == 2
    assert said in capsys.readouterr().err


def test_a_helpers_backup_and_solutions_in_other_wrappings_are_refused(tmp_path):
    bodies = {"f": "return sorted(set(words))", "g": "return max(map(len, words))"}
    course = Sample.plain(tmp_path, [answer(name, f"def {name}(words):", bodies[name]) for name in bodies])
    region = "def h():\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION\n"
    solved = "".join(f'def {name}(words):\n    """Solved."""\n    {bodies[name]}\n' for name in bodies)
    secret = {"helper.py~": region, "helper.bak": region, "solutions.py": solved}
    assert refused_among(course, secret | {"tools.py": bodies["f"]}) == set(secret)


def test_a_copy_of_a_mark_scheme_is_refused(tmp_path):
    items = (
        "- (1 point) States the base case and checks it.\n- (1 point) Carries out the step from n to n + 1."
    )
    written = cell(
        f"So.\n\n**Mark scheme.**\n\n{items}", "w", "markdown", grade=True, solution=True, points=2
    )
    course = Sample.plain(tmp_path, [written])
    (course.root / "source/ps1/for_markers.md").write_text(f"# Question 1\n\n{items}")
    (course.root / "source/ps1/advice.md").write_text("A good proof states the base case and checks it.")
    assert set(all_giveaways(Assignment(Course(course.root), "ps1"))) == {"for_markers.md"}


def test_one_line_that_several_answers_share_and_a_second_solution_stop_no_release(tmp_path):
    answers = [answer(name, f"def {name}(X, y):", "return model.fit(X, y)") for name in "fgh"]
    course = Sample.plain(tmp_path, [*answers, cell("# Second solution\nx = 1")])
    (course.root / "source/ps1/tools.py").write_text("def train(model, X, y):\n    return model.fit(X, y)")
    assert not all_giveaways(Assignment(Course(course.root), "ps1"))


def test_a_marked_region_is_judged_by_what_it_holds_whatever_the_file_is_called(tmp_path):
    empty = "Staff write\n\n    ### BEGIN SOLUTION\n    ...\n    ### END SOLUTION\n\naround an answer.\n"
    secret = {
        "next_week.md": "Why?\n\n=== BEGIN SOLUTION ===\nThe prior is flat.\n=== END SOLUTION ===\n",
        "tests.txt": "### BEGIN HIDDEN TESTS\r\nassert f(7) == 49\r\n### END HIDDEN TESTS\r\n",
        "sheet.tex": "% BEGIN MARK SCHEME\nOne for the axes.\n% END MARK SCHEME",
        "old.html": "<p>=== BEGIN SOLUTION ===</p><p>42</p><p>=== END SOLUTION ===</p>",
        "README": f"{empty}\n# BEGIN SOLUTION\nx = 3\n# END SOLUTION",
    }
    innocent = dict.fromkeys(("guide.Rmd", "guide.qmd", "ps1_guide.md", "template.py"), empty)
    innocent["words.txt"] = "Staff put BEGIN SOLUTION above\nan answer, and\nEND SOLUTION below it."
    assert refused_among(Sample.plain(tmp_path), secret | innocent) == set(secret)


def test_a_single_answer_is_refused_under_its_own_name_or_when_it_is_long(tmp_path):
    short = "return sorted(set(words))"
    method = "def seen(self, word):\n        return word in self.words"
    steps = (
        "counts = collections.Counter(word for line in lines for word in line.split())\n"
        "    total = sum(counts.values()) + len(counts)\n"
        "    return {word: (count + 1) / total for word, count in counts.items()}"
    )
    essay = (
        "One word that a class has never seen gets probability zero, and that zero wipes out the evidence "
        "of every other word in the message, however strong it may be."
    )
    loading = "table = load_table('spam.csv')"
    cells = [
        answer("a", "def vocabulary(words):", short),
        answer("b", "def smoothed(lines):", steps),
        answer("c", "class Lexicon:", method),
        cell(f"### BEGIN SOLUTION\n{loading}\n### END SOLUTION", "d", solution=True),
        *(
            cell(text, f"w{number}", "markdown", grade=True, solution=True, points=1)
            for number, text in enumerate([essay, "The prior is flat here.", "Logarithms keep the order."])
        ),
    ]
    secret = {
        "q1.py": f'def vocabulary(words: list) -> list:\n    """Solved."""\n    {short}\n',
        "q2.txt": f"def renamed(lines):\n    {steps}\n",
        "q3.md": f"```python\nclass Lexicon:\n    {method}\n```",
        "q5.md": f"# Answer\n\n> {essay}",
    }
    innocent = {
        "tools.py": f"def vocabulary_of_a_file(words):\n    {short}\n",
        "stub.py": "def vocabulary(words):\n    raise NotImplementedError\n",
        "plots.py": loading,
        "reading.md": "The prior is flat here.",
    }
    assert refused_among(Sample.plain(tmp_path, cells), secret | innocent) == set(secret)


@pytest.mark.parametrize(
    "stray",
    [
        cell(RUBRIC, kind="markdown"),
        cell("## Marking scheme\n\n1. (2 pts) Labels the axes.", "note", "markdown", locked=True),
        cell("# **Mark scheme.**\n# - (2 points) Labels the axes."),
    ],
)
def test_a_mark_scheme_in_a_cell_of_its_own_is_refused(tmp_path, capsys, stray):
    course = Sample(tmp_path)
    course.write_master([proof(), stray])
    assert build(course) == 2
    assert f"in the cell `{stray.source.splitlines()[0]}`" in capsys.readouterr().err
    course.write_master([proof(), cell("## Rubric\n\n- (2 points) Labels the axes.", kind="markdown")])
    assert build(course) == 0


def test_comments_in_text_are_not_released(tmp_path):
    secret = [
        "Find x. <!-- SECRET: most say 4 --> Then y.",
        "<!-- Last year:\n\n```\nx = SECRET\n```\n\n![](attachment:key.png)\n-->\nFind z.",
        "- One <!-- SECRET\n  too -->\n\n  <!-- SECRET -->\n\n| a |\n|---|\n| b <!--SECRET--> |",
        "<div>Shown <!-- SECRET --></div>\n\nType `<!--` first. <!-- SECRET -->",
        "Go.\n\n[//]: # (SECRET)\n[comment]: <> 'SECRET'\n\n<!-- SECRET, and never closed",
    ]
    shown = "Write `<!-- a -->`, \\<!-- b --> or\n\n```html\n<!-- c -->\n```\n\n    <!-- d -->"
    shown += "\n\nSee [it][a], or <!-- e\n\n[a]: # (top)\n\n```\n[//]: # (f)\n```"
    stub = "<!-- Type below. -->\n### BEGIN SOLUTION\nSECRET\n### END SOLUTION"
    cells = [cell(text, f"text{n}", "markdown", locked=True) for n, text in enumerate([*secret, shown])]
    cells[1]["attachments"] = {"key.png": {"image/png": "SECRET"}}
    cells.append(cell(stub, "why", "markdown", grade=True, solution=True, points=1))
    course = Sample(tmp_path)
    course.write_master(cells)
    assert build(course) == 0
    release = course.work({})
    assert "SECRET" not in release.text() and "<!-- Type below. -->" in release.text()
    assert ["".join(release[name]["source"]) for name in ("text0", "text5")] == ["Find x.  Then y.", shown]
    locked = [c for c in nbformat.reads(release.text(), 4).cells if c.metadata.nbgrader.locked]
    assert [c.metadata.nbgrader.checksum for c in locked] == [compute_checksum(c) for c in locked]


def test_work_on_a_release_that_had_its_comments_is_graded_the_same(tmp_path):
    text = "Take $n = 12$ trials. <!-- Last year, 10 -->\n\n| a | 3 <!-- or 4 --> |\n|---|---|"
    master = [cell(text, "text", "markdown", locked=True), cell(text + "\n\nGo on.", kind="markdown")]
    master += [task("n_answer", "n = 12"), asserts("n", 1, "", "assert n == 12")]
    course = Sample.plain(tmp_path, master)
    course.submit("ada", course.work({"n_answer": "n = 13"}))
    config = tmp_path / "nbgrader_config.py"
    usual = config.read_text()
    config.write_text(usual + "\nc.Autograder.release_comments = True")
    assert build(course) == 0
    assert "Last year" in course.work({}).text()
    course.submit("bob", course.work({"n_answer": "n = 13"}))
    config.write_text(usual)
    assert build(course) == 0
    course.autograder("grade")
    ada, bob = course.result("ada"), course.result("bob")
    assert ada["questions"] == bob["questions"] and ada["repairs"] == bob["repairs"]


def test_only_metadata_that_is_for_students_is_released(tmp_path):
    cells = three_questions()
    shown = {"tags": ["hard"], "jupyter": {"source_hidden": True}, "slideshow": {"slide_type": "slide"}}
    cells[0].metadata.update(shown, notes="SECRET: most say 4", executionInfo={"user": "SECRET"})
    cells[2].metadata["nbdime-conflicts"] = {"local_diff": "SECRET"}
    master = notebook(cells)
    master.metadata.update(colab={"provenance": [{"file_id": "SECRET"}]}, title="One", ours={"level": 2})
    (tmp_path / "source/ps1").mkdir(parents=True)
    (tmp_path / "source/ps1/ps1.ipynb").write_text(json.dumps(master))
    course = Sample(tmp_path)
    assert build(course) == 0
    release = course.work({})
    assert "SECRET" not in release.text() and release.cells[0]["metadata"] == shown
    assert set(release.notebook["metadata"]) == {"kernelspec", "title"}
    assert release["setup"]["metadata"]["editable"] is False
    assert json.loads((tmp_path / "source/ps1/ps1.ipynb").read_text()) == master

    (tmp_path / "nbgrader_config.py").write_text("c.Autograder.release_metadata = ['ours']")
    assert build(course) == 0
    assert course.work({}).notebook["metadata"]["ours"] == {"level": 2}
    assert "SECRET" not in course.work({}).text()


def test_solutions_in_short_paragraphs_are_refused(tmp_path):
    bodies = {"f": "total = a + b\n\n    return total", "g": "gap = a - b\n\n    return gap"}
    course = Sample.plain(tmp_path, [answer(name, f"def {name}(a, b):", bodies[name]) for name in bodies])
    solved = "".join(f'def {name}(a, b):\n    """Solved."""\n    {bodies[name]}\n' for name in bodies)
    assert refused_among(course, {"solutions.py": solved}) == {"solutions.py"}


def test_misspelt_markers_do_not_cost_students_their_stub(tmp_path, capsys):
    course, region = Sample(tmp_path), "    ### Begin Solution\n    return x\n    ### End Solution"
    course.write_master([cell(f"def same(x):\n{region}", "same", solution=True)])
    assert build(course) == 2
    assert "'### Begin Solution' looks like a misspelt marker" in capsys.readouterr().err
    course.write_master([cell("# Start of solution\nx = 1\n# End of solution", "one", solution=True)])
    assert build(course) == 0


def test_no_record_of_students_work_is_released_under_any_name(course):
    course.submit("ada", course.work({"a1": "def double(x):\n    return x", "proof": "It is so."}))
    for command in ("grade", "feedback", "report", "mark"):
        course.autograder(command, expect=None)
    for kind in ("csv", "json", "junit"):
        course.autograder("export", f"--format={kind}", f"--output={course.root}/export.{kind}", expect=None)
    course.nbgrader("export", "--to=export.nbgrader")
    patterns = (
        "gradebook.db report.html marking/*.html feedback/ada/*/*.html autograded/ada/*/*.json export.*"
    )
    records = [path.read_bytes() for pattern in patterns.split() for path in course.root.glob(pattern)]
    records.append(json.dumps({"format": FORMAT, "marks": []}).encode())
    assert len(records) == 10
    records += [gzip.compress(records[0]), (course.root / "export.csv").read_bytes().replace(b",", b";")]
    for number, content in enumerate(records):
        (course.root / f"source/ps1/copy{number}").write_bytes(content)
    innocent = {
        "marks.csv": "student,assignment,score,max_score,penalty\nAda,1,2,3,0",
        "page.html": "<p>Grades",
    }
    assert refused_among(course, innocent) == {f"copy{number}" for number in range(len(records))}
