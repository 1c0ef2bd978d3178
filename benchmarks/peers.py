"""The same plain courses through this package, nbgrader and Otter. Scores must agree."""

import contextlib
import io
import json
import shutil
import time

import plain
from nbgrader.api import Gradebook
from timing import row, seconds, start

CLASS = 300
# The peers grade this many, and one; their time for the class is extended from the difference.
SAMPLE = 11


def built(root, kind, size, builder=("autograder", "build"), **options):
    plain.write_course(root, kind)
    seconds(*builder, cwd=root)
    return plain.write_class(root, size, **options)


def require_scores(root, expected):
    with Gradebook(f"sqlite:///{root}/gradebook.db") as book:
        if {work.student_id: work.score for work in book.assignment_submissions("ps1")} != expected:
            raise SystemExit(f"The scores in {root} are not the expected ones.")


def extended(one, sample):
    return one + (sample - one) / (SAMPLE - 1) * (CLASS - 1)


def compare(scratch, kind, otter):
    ours, theirs = scratch / f"{kind}-ours", scratch / f"{kind}-nbgrader"
    expected = built(ours, kind, CLASS)
    seconds("autograder", "grade", "--student=s0001", cwd=ours)
    cold = min(seconds("autograder", "grade", "--student=s0000", "--force", cwd=ours) for _ in range(3))
    whole = seconds("autograder", "grade", "--force", cwd=ours)
    require_scores(ours, expected)
    unchanged = seconds("autograder", "grade", cwd=ours)
    pages = seconds("autograder", "feedback", cwd=ours)

    sample = built(theirs, kind, SAMPLE, ("nbgrader", "generate_assignment", "ps1"))

    def nbgrader(command):
        one = min(
            seconds("nbgrader", command, "ps1", "--student=s0000", "--force", cwd=theirs) for _ in range(2)
        )
        return one, extended(one, seconds("nbgrader", command, "ps1", "--force", cwd=theirs))

    one, serial = nbgrader("autograde")
    require_scores(theirs, sample)
    began = time.perf_counter()
    halves = [
        start(["nbgrader", "autograde", "ps1", "--force", f"--student=s000[{d}]"], theirs)
        for d in ("0-4", "5-9")
    ]
    if any(half.wait() for half in halves):
        raise SystemExit("nbgrader failed in two processes.")
    split = one + (time.perf_counter() - began - one) / 4 * (CLASS / 2 - 1)

    def against(label, time_taken, our_time):
        row(f"{kind}: {label}", f"{time_taken:.1f} s", f"{our_time:.2f} s", f"{time_taken / our_time:.1f}x")

    against(f"grade {CLASS}, nbgrader autograde", serial, whole)
    against(f"grade {CLASS}, nbgrader in two processes", split, whole)
    if otter:
        against(f"grade {CLASS}, otter run", CLASS * _otter_seconds(theirs, sample, otter), whole)
    against("grade one, cold, nbgrader autograde", one, cold)
    against(f"feedback for {CLASS}, nbgrader generate_feedback", nbgrader("generate_feedback")[1], pages)
    row(f"{kind}: grade {CLASS}, nothing changed", "", f"{unchanged:.2f} s")
    row(f"{kind}: floor, the cells alone on two cores", "", f"{CLASS / 2 * _floor_seconds(ours):.2f} s")


def _otter_seconds(root, expected, otter):
    (tests := root / "tests").mkdir()
    for name, _, _, visible, hidden in plain.QUESTIONS:
        case = {"code": f">>> assert {visible}\n>>> assert {hidden}\n", "hidden": True}
        test = {"name": name, "points": 1, "suites": [{"cases": [case], "type": "doctest"}]}
        (tests / f"{name}.py").write_text(f"OK_FORMAT = True\ntest = {test!r}\n")
    seconds("otter", "generate", cwd=root, path=otter)
    times = []
    for student in list(expected)[:4]:
        notebook = shutil.copy(root / "submitted" / student / "ps1/ps1.ipynb", root)
        times.append(seconds("otter", "run", notebook, cwd=root, path=otter))
        results = json.loads((root / "results.json").read_text())
        if sum(test.get("score", 0) for test in results["tests"]) != expected[student]:
            raise SystemExit(f"Otter gave {student} another score.")
    return sum(times[1:]) / len(times[1:])


def _floor_seconds(root):
    """One submission's cells in a warm process, with its plot drawn once."""
    import matplotlib.pyplot as plt

    plt.switch_backend("agg")
    cells = json.loads((root / "autograded/s0000/ps1/ps1.ipynb").read_text())["cells"]
    times = []
    for _ in range(10):
        began, names = time.perf_counter(), {}
        for cell in (cell for cell in cells if cell["cell_type"] == "code"):
            with contextlib.suppress(AssertionError, ValueError):
                exec(cell["source"], names)
        if plt.get_fignums():
            plt.savefig(io.BytesIO(), bbox_inches="tight")
            plt.close("all")
        times.append(time.perf_counter() - began)
    return min(times)
