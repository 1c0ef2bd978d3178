"""The same plain courses through this package, nbgrader and Otter. Scores must agree."""

import contextlib
import io
import json
import shutil
import time

import plain
from nbgrader.api import Gradebook
from timing import Figures, seconds

CLASS = 300
# nbgrader grades this many, and one; its time for the class is extended from the difference.
SAMPLE = 11


def built(root, kind, size, builder=("autograder", "build"), **options):
    plain.write_course(root, plain.KINDS[kind])
    seconds(*builder, cwd=root)
    return plain.write_class(root, plain.KINDS[kind], size, **options)


def require_scores(root, expected):
    with Gradebook(f"sqlite:///{root}/gradebook.db") as book:
        if {work.student_id: work.score for work in book.assignment_submissions("ps1")} != expected:
            raise SystemExit(f"The scores in {root} are not the expected ones.")


def compare(scratch, kind, runs, otter):
    """In each run the graders take turns, so that a slow spell of the machine meets them both."""
    ours, theirs = scratch / f"{kind}-ours", scratch / f"{kind}-nbgrader"
    expected = built(ours, kind, CLASS)
    sample = built(theirs, kind, SAMPLE, ("nbgrader", "generate_assignment", "ps1"))
    # Both make their gradebook before the clock runs.
    seconds("autograder", "grade", "--student=s0001", cwd=ours)
    seconds("nbgrader", "autograde", "ps1", "--student=s0001", cwd=theirs)
    with Figures(kind) as figures:
        for _ in range(runs):
            alone = seconds("autograder", "grade", "--student=s0000", "--force", cwd=ours)
            whole = seconds("autograder", "grade", "--force", cwd=ours)
            require_scores(ours, expected)
            their_alone, their_whole = _nbgrader_seconds(theirs)
            require_scores(theirs, sample)
            figures.add(f"grade {CLASS}", whole)
            figures.add(f"nbgrader autograde, {CLASS}", their_whole)
            figures.add("their ratio", their_whole / whole, "x")
            figures.add("grade one", alone)
            figures.add("nbgrader autograde, one", their_alone)
            figures.add("floor: the cells alone, on two cores", CLASS / 2 * _floor_seconds(ours))
            if otter:
                figures.add(f"otter run, {CLASS}", CLASS * _otter_seconds(theirs, kind, sample, otter))


def _nbgrader_seconds(root):
    """For one submission, and for the class."""
    one = seconds("nbgrader", "autograde", "ps1", "--student=s0000", "--force", cwd=root)
    sample = seconds("nbgrader", "autograde", "ps1", "--force", cwd=root)
    return one, one + (sample - one) / (SAMPLE - 1) * (CLASS - 1)


def _otter_seconds(root, kind, expected, otter):
    (tests := root / "tests").mkdir(exist_ok=True)
    for exercise in plain.KINDS[kind].exercises:
        lines = [*exercise.visible.splitlines(), *exercise.hidden.splitlines()]
        case = {"code": "".join(f">>> {line}\n" for line in lines), "hidden": True}
        test = {"name": exercise.name, "points": 1, "suites": [{"cases": [case], "type": "doctest"}]}
        (tests / f"{exercise.name}.py").write_text(f"OK_FORMAT = True\ntest = {test!r}\n")
    if not any(root.glob("autograder*.zip")):
        seconds("otter", "generate", cwd=root, path=otter)
    times = []
    for student in list(expected)[:2]:
        notebook = shutil.copy(root / "submitted" / student / "ps1/ps1.ipynb", root)
        times.append(seconds("otter", "run", notebook, cwd=root, path=otter))
        results = json.loads((root / "results.json").read_text())
        if sum(test.get("score", 0) for test in results["tests"]) != expected[student]:
            raise SystemExit(f"Otter gave {student} another score.")
    return min(times)


def _floor_seconds(root):
    """The mean of the sample's cells and plots in one warm process, with no sandbox, diagnosis or files."""
    import matplotlib.pyplot as plt

    plt.switch_backend("agg")
    times = []
    for path in sorted(root.glob("autograded/*/ps1/ps1.ipynb"))[: SAMPLE + 1]:
        cells, names = json.loads(path.read_text())["cells"], {}
        began = time.perf_counter()
        for cell in (cell for cell in cells if cell["cell_type"] == "code"):
            with contextlib.suppress(AssertionError), contextlib.redirect_stdout(io.StringIO()):
                exec(cell["source"], names)
            if plt.get_fignums():
                plt.savefig(io.BytesIO(), bbox_inches="tight")
                plt.close("all")
        times.append(time.perf_counter() - began)
    # The first does the importing.
    return sum(times[1:]) / SAMPLE
