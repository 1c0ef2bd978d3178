"""This repository's course, on simulated classes."""

import shutil
import subprocess
import sys
import zipfile

from timing import ROOT, peak_megabytes, row, seconds

from autograder.authoring.simulate import SimulatedClass
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.grading.result import read_result

_STUDENT_SIDE = """
import time, numpy
began = time.perf_counter()
from autograder import practice
from autograder.student import check
imported = time.perf_counter()
check.call("numpy.eye(3)", numpy.eye(3))
print(imported - began, time.perf_counter() - imported)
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


def assignments(scratch):
    root = copy_course(scratch / "assignments")
    for name in Course(root).select():
        write_class(root, name, 300)
        taken = seconds("autograder", "grade", name, cwd=root)
        results = (read_result(folder) for folder in root.glob(f"autograded/*/{name}"))
        flagged = sum(any(question.doubt for question in result.questions) for result in results)
        row(f"grade 300 of {name}", "", f"{taken:.1f} s", f"{flagged} flagged")
    row(
        "gaussian_nb, nothing changed", "", f"{seconds('autograder', 'grade', 'gaussian_nb', cwd=root):.2f} s"
    )
    row("gaussian_nb, feedback", "", f"{seconds('autograder', 'feedback', 'gaussian_nb', cwd=root):.2f} s")
    row("gaussian_nb, report", "", f"{seconds('autograder', 'report', 'gaussian_nb', cwd=root):.2f} s")
    row(
        "gaussian_nb, peak memory",
        "",
        f"{peak_megabytes('autograder', 'grade', 'gaussian_nb', '--force', cwd=root):.0f} MB",
    )
    button = seconds("nbgrader", "autograde", "gaussian_nb", "--student=s0000", "--force", cwd=root)
    row("gaussian_nb, one through nbgrader autograde", "", f"{button:.2f} s")
    write_class(root, "gaussian_nb", 300, skill=0.2)
    row(
        "gaussian_nb, most answers wrong",
        "",
        f"{seconds('autograder', 'grade', 'gaussian_nb', cwd=root):.1f} s",
    )


def commands(scratch):
    root = copy_course(scratch / "commands")
    for command in (["build"], ["verify"], ["--help"], ["quiz", "gaussian_nb"], ["cards", "gaussian_nb"]):
        row(f"autograder {' '.join(command)}", "", f"{seconds('autograder', *command, cwd=root):.2f} s")
    printed = subprocess.run(
        [sys.executable, "-c", _STUDENT_SIDE], capture_output=True, text=True, check=True
    ).stdout
    for label, taken in zip(
        ("the student's imports, beyond NumPy", "one visible check"), printed.split()[-2:], strict=True
    ):
        row(label, "", f"{1000 * float(taken):.1f} ms")


def scale(scratch, sizes=(300, 3000)):
    """From a Canvas download to grades, for 300 and for 3,000."""
    name, totals = "warmup", []
    steps = [["import", "download.zip", f"--assignment={name}"], ["grade"], ["feedback"]]
    steps += [["feedback", "--zip=feedback.zip"], ["report"], ["export", "--format=csv"]]
    for size in sizes:
        root = copy_course(scratch / f"scale-{size}")
        write_class(root, name, size, into="unsent")
        with zipfile.ZipFile(root / "download.zip", "w", zipfile.ZIP_DEFLATED) as download:
            for number, path in enumerate(sorted(root.glob("unsent/*/*/*.ipynb")), 1000):
                download.write(path, f"simulated_{number}_{number + 50000}_{path.name}")
        times = [seconds("autograder", *step, *[name] * (step[0] != "import"), cwd=root) for step in steps]
        row(
            f"{size} of {name}: import, grade, feedback, --zip, report, export",
            *(f"{taken:.1f} s" for taken in times),
        )
        totals.append(sum(times))
    memory = max(
        peak_megabytes("autograder", *step, name, cwd=root) for step in (["grade", "--force"], *steps[2:])
    )
    row("3,000 against 300; peak memory", f"{totals[1] / totals[0]:.1f}x", f"{memory:.0f} MB")
