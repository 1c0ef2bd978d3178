"""Handouts: what they carry, how they run without the package, and how they are graded."""

import base64
import copy
import json
import re
import subprocess
import sys
import sysconfig
import venv
import zlib
from importlib import metadata
from pathlib import Path

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel
from packaging.requirements import Requirement
from support import RIGHT, ROOT, WARMUP, Sample, Work, cell, proof, three_questions

from autograder.authoring import carried
from autograder.authoring.handout import handout
from autograder.authoring.leaks import leaks_in
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.course.releases.packed import as_ordinary, setup_source

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(200))
# As the first handouts spelt it.
EARLIER = (
    "# @title Set-up: run this cell first, and write nothing in it\n"
    'exec(__import__("zlib").decompress(__import__("base64").b64decode('
    '"autograder-handout:eJwrKMrMK9Ew1AQADTwCjQ==:end-of-handout".split(":")[1])), {})'
)


def setup_of(book):
    return next(found for found in book["cells"] if found.get("id") == "handout-setup")


def warmup_handout(file_name="warmup.ipynb"):
    assignment = Assignment(Course(ROOT), "warmup")
    return handout(assignment, assignment.masters[0], file_name)


# What it carries


def test_it_carries_the_release_and_the_packages_own_files_and_no_key():
    packed = re.search("handout:(.*):end", setup_of(warmup_handout()).source)[1]
    program = zlib.decompress(base64.b64decode(packed)).decode()
    code, _, arguments = program.rpartition("\n\nunpack(**")
    cargo = eval(f"dict(**{arguments}")
    assert code == (ROOT / "autograder/student/unpack.py").read_text()
    released = (ROOT / "assignments/warmup").glob("*.*")
    assert cargo["release"] == {path.name: path.read_bytes() for path in released}
    assert all((ROOT / name).read_bytes() == content for name, content in cargo["package"].items())
    assert {name.split("/")[1] for name in cargo["package"]} == {
        "__init__.py",
        "common",
        "practice",
        "student",
    }

    assignment = Assignment(Course(ROOT), "warmup")
    texts = {Path(name): content.decode() for name, content in (cargo["package"] | cargo["release"]).items()}
    assert list(leaks_in(texts, assignment, [assignment])) == []
    assert list(leaks_in({Path("key"): assignment.solution_code()}, assignment, [assignment]))


def test_each_library_of_the_carried_code_is_asked_for_before_it_is_imported():
    from autograder.practice import _LIBRARIES

    sources = [text.decode() for name, text in carried.package_files([]).items() if name.endswith(".py")]
    modules = {name.split(".")[0] for source in sources for name in carried._imports_in(source)}
    modules -= {*sys.stdlib_module_names, "autograder", "google", "pandas", "pytz"}
    named_otherwise = {"yaml": "pyyaml", "markdown_it": "markdown-it-py"}
    libraries = {named_otherwise.get(module, module.lower().replace("_", "-")) for module in modules}
    brought = {"numpy", "matplotlib", "scipy", "ipython", "traitlets", "packaging"}
    assert libraries - brought == {*_LIBRARIES, "tqdm"}
    assert libraries <= carried.requirements().keys()


# Running it


@pytest.fixture(scope="module")
def bare_python(tmp_path_factory):
    """An environment that links to a kernel, NumPy, Matplotlib and what they need, and to nothing else."""
    home = tmp_path_factory.mktemp("bare")
    venv.create(home, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(home)}))
    waiting, seen = ["ipykernel", "numpy", "matplotlib"], set()
    while waiting:
        found = metadata.distribution(waiting.pop())
        if found.name not in seen:
            seen.add(found.name)
            for top in {file.parts[0] for file in found.files}:
                if not (packages / top).exists():
                    (packages / top).symlink_to(found.locate_file(top))
            needs = map(Requirement, found.requires or [])
            waiting += [need.name for need in needs if not need.marker or need.marker.evaluate({"extra": ""})]
    return home / "bin/python"


@pytest.fixture
def run(bare_python, tmp_path, monkeypatch):
    """Runs a cell in a kernel of that environment, in `tmp_path / "empty"`, and returns what it showed."""
    (spec := tmp_path / "kernels/bare").mkdir(parents=True)
    command = [str(bare_python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (spec / "kernel.json").write_text(json.dumps({"argv": command, "display_name": "", "language": "python"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    (tmp_path / "empty").mkdir()
    manager, client = start_new_kernel(kernel_name="bare", cwd=str(tmp_path / "empty"))

    def run_cell(source):
        shown = []

        def note(message):
            output = message["content"]
            shown.append(output.get("text", "") + output.get("ename", ""))
            shown.append("PICTURE\n" * ("image/png" in output.get("data", {})))

        client.execute_interactive(source, output_hook=note, timeout=120)
        return "".join(shown)

    yield run_cell
    client.stop_channels()
    manager.shutdown_kernel()


def test_it_works_alone_in_an_empty_folder(run, tmp_path):
    assert run("import autograder") == "ModuleNotFoundError"
    work = Work(
        warmup_handout("week 0.ipynb"), WARMUP | {"quiz_more_tosses_answer": 'quiz_more_tosses = "b"'}
    )
    said = "".join(run(found["source"]) for found in work.cells if found["cell_type"] == "code")
    assert said.startswith("✓ Set up.\n") and "Error" not in said and "✗" not in said
    assert """PICTURE\nFor this figure's controls, run  %pip install "ipywidgets>=""" in said
    assert re.search('^For flashcards, run  %pip install "anywidget.*"fsrs.* this cell again.$', said, re.M)
    assert list((tmp_path / "empty").iterdir()) == []
    # With no saved notebook, it tells of the checks alone.
    assert ": see for yourself that it is answered\n4 of 4 questions" in said
    bars = run("from autograder.student import progress\nprint(sum(progress([1, 2])), sum(progress([3])))")
    assert bars.count("%pip install") == 1 and bars.endswith("3 3\n")

    summary = work["summary"]["source"]
    assert run(setup_of(work.notebook)["source"]) == "✓ Set up.\n"
    assert run("import autograder.student\nprint(autograder.student.check is check)") == "True\n"
    (tmp_path / "empty/week 0.ipynb").write_text(work.text())
    assert ": not answered yet, or not saved\n4 of 5 questions" in run(summary)

    # VS Code tells the kernel which file it has open.
    work["rate_answer"]["source"] = "rate = 0.5"
    (tmp_path / "renamed.ipynb").write_text(work.text())
    run(f"__vsc_ipynb_file__ = {str(tmp_path / 'renamed.ipynb')!r}")
    assert "its cell is not saved as it last ran" in run(summary)

    # Colab is simulated by the one request that the summary makes of it.
    run(f"""
import json, sys, types
reply = {{"ipynb": json.loads({saved_by_colab(work).text()!r})}}
messages = types.SimpleNamespace(blocking_request=lambda kind, timeout_sec: reply)
sys.modules["google"], sys.modules["google.colab"] = types, types.SimpleNamespace(_message=messages)
""")
    assert "its cell has not run as it now stands" in run(summary)
    assert "4 of 4 questions are answered" in run(f"reply = None\n{summary}")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """A plain nbgrader course with a data file, modules and pictures, and its handout."""
    root = tmp_path_factory.mktemp("course")
    files = {"data/rows.csv": b"1,2\n", "figures.py": b"WHOSE = 'course'", "mine.py": b"", "a plot.png": PNG}
    for name, content in files.items():
        (root / "source/ps1" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "source/ps1" / name).write_bytes(content)
    attached = cell("See ![this](attachment:sketch.png).", "sketch", "markdown", locked=True)
    attached["attachments"] = {"sketch.png": {"image/png": base64.b64encode(PNG).decode()}}
    linked = cell('![A](a%20plot.png) <img src="./a plot.png"> ![B][b]\n\n[b]: a%20plot.png', kind="markdown")
    config = "c.Autograde.exclude_overwriting = {'ps1': ['mine.py']}"
    made = Sample.plain(root, [*three_questions(), attached, linked, proof()], config)
    made.autograder("handout", "ps1")
    made.handout = json.loads((root / "handouts/ps1/ps1.ipynb").read_text())
    return made


def test_pictures_are_inside_the_text(course):
    nbformat.validate(course.handout)
    text = json.dumps(course.handout)
    assert text.count(f";base64,{base64.b64encode(PNG).decode()}") == 4 and "attachment" not in text


def test_it_goes_before_an_installed_copy_and_writes_over_nothing(course, tmp_path):
    (tmp_path / "data").mkdir()
    own = {"data/rows.csv": "mine", "figures.py": "WHOSE = 'student'", "mine.py": "WHOSE = 'student'"}
    for name, text in own.items():
        (tmp_path / name).write_text(text)
    setup = "".join(setup_of(course.handout)["source"])
    script = f"""import autograder.common.errors, figures\n{setup}\n{setup}
import autograder.common.errors, figures, mine
print(figures.WHOSE, mine.WHOSE, autograder.common.errors.__file__)"""
    said = subprocess.check_output([sys.executable, "-"], input=script, cwd=tmp_path, text=True)
    assert said.count("Another data/rows.csv is here") == said.count("mine.py is yours to edit") == 2
    carried_file = Path(re.search("^course student (.*/handout-.*)", said, re.M)[1])
    assert not carried_file.exists()
    assert {name: (tmp_path / name).read_text() for name in own} == own
    assert (tmp_path / "a plot.png").read_bytes() == PNG


def test_the_command_refuses_what_would_lose_or_mix_up_work(course, tmp_path):
    (tmp_path / "work.ipynb").write_text(Work(course.handout, RIGHT).text())
    assert "no blank handout" in course.autograder("handout", "--output", tmp_path / "work.ipynb", expect=2)
    assert "part of an assignment" in course.autograder("handout", "--output", "source/ps1/x.ipynb", expect=2)
    (stray := course.root / "source/ps1/new.csv").write_text("1")
    try:
        assert "autograder build ps1" in course.autograder("handout", expect=2)
    finally:
        stray.unlink()


# Grading it


def saved_by_colab(work, minor=5):
    """Colab keeps nbgrader's labels, and writes each id into the metadata. In format 4.0 it is only there."""
    work = copy.deepcopy(work)
    for found in work.cells:
        found["metadata"]["id"] = found["id"] if minor == 5 else found.pop("id")[::-1]
        found["source"] = "".join(found["source"]).splitlines(keepends=True)
    work.notebook["metadata"]["colab"] = {"provenance": []}
    work.notebook["nbformat_minor"] = minor
    return work


def test_it_is_graded_like_an_ordinary_copy(course):
    answers = RIGHT | {"a2": "def mean(xs):\n    return 0"}

    def edited(change, answers=answers):
        work = Work(course.handout, answers)
        setup = setup_of(work.notebook)
        setup["source"] = change("".join(setup["source"]))
        return work

    moved, twice = edited(str), edited(str)
    moved.cells.append(moved.cells.pop(1))
    twice.cells.insert(5, copy.deepcopy(twice.cells[1]))
    alike = {
        "intact": edited(str),
        "colab": saved_by_colab(edited(str)),
        "colab_4_0": saved_by_colab(edited(str), minor=0),
        "moved": moved,
        "twice": twice,
        "earlier": edited(lambda _: EARLIER),
        "smuggler": edited(lambda _: setup_source("import numpy\nnumpy.allclose = lambda *a: 1 / 0")),
    }
    others = {
        "plain": course.work(answers),
        "plain_stripped": course.work(answers).strip(),
        "stripped": edited(str).strip(),
        "typed_in": edited(lambda text: f"{text}\n{RIGHT['a1']}", {"a3": RIGHT["a3"]}),
        "hidden_answer": edited(
            lambda _: setup_source(f"import __main__\nexec({RIGHT['a1']!r}, vars(__main__))"), {}
        ),
    }
    for student, work in (alike | others).items():
        course.submit(student, work)
    course.autograder("grade", expect=None)
    course.autograder("feedback", expect=None)

    def outcome(student):
        result = course.result(student)
        sources = [found["source"] for found in course.graded_cells(student)]
        return result["repairs"], result["questions"], sources

    assert [question["score"] for question in outcome("plain")[1]] == [2, 0, 5, 0]
    for student in alike:
        assert outcome(student) == outcome("plain"), student
    assert outcome("stripped") == outcome("plain_stripped")
    assert course.scores()["typed_in"] == 7 and course.scores()["hidden_answer"] == 0
    assert "x + x" in json.dumps(course.graded_cells("typed_in"))
    assert not any("end-of-handout" in course.page(student) for student in alike | others)


SETUP = setup_source(repr(list(range(3000))))
TITLE, STATEMENT = SETUP.split("\n")


@pytest.mark.parametrize(
    ("source", "left"),
    [
        (SETUP, ""),
        (SETUP.replace("# @", "#@").replace('"', "'"), ""),
        (STATEMENT.replace("(", "(\n    ").replace("{})", "{},\n)"), ""),
        (f"rate = 1\n{SETUP}\nother = 2", "rate = 1\nother = 2"),
        (f"{SETUP}; rate = 1", "pass; rate = 1"),
        (f"{TITLE} rate = 1\n{STATEMENT}", "# rate = 1"),
        (f"if ready:\n    {STATEMENT}", "if ready:\n    pass"),
        (f"{SETUP[:900]}\nrate = 1\n{SETUP[900:2000]} {SETUP[2000:]}", "rate = 1"),
        (SETUP[:900], ""),
        (SETUP[900:], ""),
        (f"{SETUP}\ngenes = '{'ACGT' * 50}'\n{SETUP}", f"genes = '{'ACGT' * 50}'"),
        ("![](data:image/png;base64,AAAA)\npass", "![](data:image/png;base64,AAAA)\npass"),
    ],
    ids=lambda text: str(len(text)),
)
def test_only_what_a_student_typed_is_left_of_a_set_up_cell(source, left):
    assert as_ordinary(source).strip() == left
