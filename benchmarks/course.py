"""This repository's course, on simulated classes."""

import base64
import json
import shutil
import subprocess
import sys
import zipfile

from nbformat import v4
from timing import ROOT, Figures, seconds, seconds_and_megabytes

from autograder.authoring.simulate import SimulatedClass
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.grading.result import read_result

CLASS = 300
_BUTTON = """
import sys, time
from nbgrader.apps import NbGraderAPI
from nbgrader.apps.baseapp import NbGrader
app = NbGrader()
app.load_config_file()
api = NbGraderAPI(config=app.config)
began = time.perf_counter()
assert api.autograde(*sys.argv[1:])["success"]
print(time.perf_counter() - began)
"""


def copy_course(root):
    for part in ("source", "solutions"):
        shutil.copytree(ROOT / part, root / part)
    for part in ("course.yaml", "nbgrader_config.py"):
        shutil.copy(ROOT / part, root)
    return root


def write_class(root, name, size, skill=0.8, into="submitted"):
    assignment = Assignment(Course(root), name)
    simulated = SimulatedClass(assignment)
    for student in (f"s{number:04}" for number in range(size)):
        simulated.hand_in(student, skill, root / into / student / name)


def assignments(scratch, runs, names):
    root = copy_course(scratch / "assignments")
    for name in Course(root).select(names):
        write_class(root, name, CLASS)
        with Figures(name) as figures:
            for _ in range(runs):
                figures.add(f"grade {CLASS}", seconds("autograder", "grade", name, "--force", cwd=root))
            results = (read_result(folder) for folder in root.glob(f"autograded/*/{name}"))
            flagged = sum(any(question.doubt for question in result.questions) for result in results)
            figures.add("submissions with a score to confirm", flagged, "")


def added_cells(scratch, runs, name="gaussian_nb", size=100):
    """The same answers as released, and with cells that students add half way down."""
    prints = [v4.new_code_cell(source) for source in ("print(X.shape)", "print(X.mean(0))", "print(y)")]
    plot = v4.new_code_cell("import matplotlib.pyplot as plt\nplt.scatter(X[:, 0], X[:, 1], c=y);")
    picture = base64.b64encode((ROOT / "docs/images/feedback.png").read_bytes()).decode()
    saved = plot | {"outputs": [v4.new_output("display_data", {"image/png": picture})]}
    classes = {
        "none": [],
        "three prints": prints,
        "prints and a plot, saved with its picture": [*prints, saved],
        "prints and a plot, saved without": [*prints, plot],
    }
    roots = {label: copy_course(scratch / f"added-{number}") for number, label in enumerate(classes)}
    for label, root in roots.items():
        assignment = Assignment(Course(root), name)
        simulated = SimulatedClass(assignment)
        for student in (f"s{number:04}" for number in range(size)):
            notebook = assignment.masters[0].answered(simulated.answers(student, 0.8))
            middle = len(notebook["cells"]) // 2
            notebook["cells"][middle:middle] = classes[label]
            (folder := root / "submitted" / student / name).mkdir(parents=True)
            (folder / f"{name}.ipynb").write_text(json.dumps(notebook))
    with Figures(f"{size} of {name}") as figures:
        for _ in range(runs):
            times = {
                label: seconds("autograder", "grade", "--force", cwd=root) for label, root in roots.items()
            }
            figures.add("no added cells", none := times.pop("none"))
            for label, taken in times.items():
                figures.add(label, taken / none, "x")


def commands(scratch, runs, name="gaussian_nb"):
    """What a person waits for once the class is graded."""
    root = copy_course(scratch / "commands")
    seconds("autograder", "build", name, cwd=root)
    write_class(root, name, CLASS)
    seconds("autograder", "grade", name, cwd=root)
    timed = [
        ["grade", name],
        ["feedback", name, "--zip=feedback.zip"],
        ["report", name],
        ["mark", name, "--markers=ann"],
        ["export", name, "--format=csv"],
        ["handout", name, "--output=handout.ipynb"],
        ["build", name],
        ["--help"],
    ]
    with Figures(f"{CLASS} of {name}") as figures:
        for run in range(runs):
            shutil.rmtree(root / "feedback", ignore_errors=True)
            for command in timed:
                figures.add(
                    " ".join(command).replace(f" {name}", ""), seconds("autograder", *command, cwd=root)
                )
            figures.add("formgrader's Autograde button", _press_autograde(root, name, f"s{run:04}"))


def _press_autograde(root, name, student):
    """In a process that has nbgrader loaded, as formgrader's has."""
    pressed = subprocess.run(
        [sys.executable, "-c", _BUTTON, name, student], cwd=root, capture_output=True, text=True, check=True
    )
    return float(pressed.stdout.split()[-1])


def scale(scratch, runs, name="gaussian_nb", sizes=(300, 3000)):
    """From a Canvas download to grades."""
    steps = [["import", "download.zip", f"--assignment={name}"], ["grade", name]]
    steps += [["feedback", name, "--zip=feedback.zip"], ["report", name], ["export", name, "--format=csv"]]
    with Figures(name) as figures:
        for _ in range(runs):
            totals = []
            for size in sizes:
                root = _with_a_download(scratch / "scale", name, size)
                measured = [seconds_and_megabytes("autograder", *step, cwd=root) for step in steps]
                for step, (taken, _) in zip(steps, measured, strict=True):
                    figures.add(f"{step[0]}, {size}", taken)
                figures.add(f"peak memory, {size}", max(memory for _, memory in measured), " MB")
                totals.append(sum(taken for taken, _ in measured))
                shutil.rmtree(root)
            figures.add(f"{sizes[1]} against {sizes[0]}", totals[1] / totals[0], "x")


def _with_a_download(root, name, size):
    write_class(copy_course(root), name, size, into="unsent")
    with zipfile.ZipFile(root / "download.zip", "w", zipfile.ZIP_DEFLATED) as download:
        for number, path in enumerate(sorted(root.glob("unsent/*/*/*.ipynb")), 1000):
            download.write(path, f"simulated_{number}_{number + 50000}_{path.name}")
    return root
