"""Time whole processes side by side. Run it on an idle machine: `python benchmarks/run.py`."""

import argparse
import base64
import compileall
import os
import random
import tempfile
from pathlib import Path

import course
import doubts
import marking
import peers
import tries
from timing import ROOT, row, seconds


def awkward(scratch):
    """Variations on the light course."""
    picture = base64.b64encode(random.Random(0).randbytes(3_000_000)).decode()

    def saved_plots(number, cells):
        cells["cosine_answer"]["outputs"] = [
            {"output_type": "display_data", "data": {"image/png": picture}, "metadata": {}}
        ]

    def some_hang(number, cells):
        if number % 100 == 5:
            cells["cosine_answer"]["source"] += "\nwhile True: pass"

    for label, change in (("4 MB of saved plots in each", saved_plots), ("three loop for 30 s", some_hang)):
        expected = peers.built(root := scratch / change.__name__, "light", 300, change=change)
        row(f"grade 300: {label}", f"{seconds('autograder', 'grade', cwd=root):.1f} s")
        peers.require_scores(root, expected)


def main():
    parts = {
        "light": lambda scratch: peers.compare(scratch, "light", arguments.runs, arguments.otter),
        "heavy": lambda scratch: peers.compare(scratch, "heavy", arguments.runs, arguments.otter),
        "added": lambda scratch: course.added_cells(scratch, arguments.runs),
        "assignments": lambda scratch: course.assignments(scratch, arguments.runs, arguments.assignments),
        "commands": lambda scratch: course.commands(scratch, arguments.runs),
        "scale": lambda scratch: course.scale(scratch, arguments.runs),
        "doubts": doubts.doubts,
        "awkward": awkward,
        "marking": marking.marking,
        "tries": tries.tries,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument(
        "--otter", type=Path, metavar="BIN", help="the bin folder of an environment with Otter"
    )
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument(
        "--assignments", nargs="+", default=[], metavar="ID", help="for that part; by default all"
    )
    arguments = parser.parse_args()
    compileall.compile_dir(ROOT / "autograder", quiet=1)
    for name in arguments.only:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["AUTOGRADER_REVIEWS"] = f"{scratch}/reviews"
            parts[name](Path(scratch))


if __name__ == "__main__":
    main()
