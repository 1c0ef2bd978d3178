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
    """Variations on the plain courses."""
    picture = base64.b64encode(random.Random(0).randbytes(3_000_000)).decode()

    def saved_plots(number, cells):
        cells["gram_answer"]["outputs"] = [
            {"output_type": "display_data", "data": {"image/png": picture}, "metadata": {}}
        ]

    def some_hang(number, cells):
        if number % 100 == 5:
            cells["gram_answer"]["source"] += "\nwhile True: pass"

    def plot_midway(number, cells):
        cells["gram_answer"]["source"] += "\nplt.plot(T);"

    for label, kind, options in (
        ("heavy, with a second plot among the hidden tests", "heavy", {"change": plot_midway}),
        ("4 MB of saved plots in each", "light", {"change": saved_plots}),
        ("three loop until their 30 s are up", "light", {"change": some_hang}),
        ("the course imports pandas", "pandas", {}),
    ):
        expected = peers.built(root := scratch / label.replace(" ", "-"), kind, 300, **options)
        row(f"grade 300: {label}", "", f"{seconds('autograder', 'grade', cwd=root):.1f} s")
        peers.require_scores(root, expected)


def main():
    parts = {
        "light": lambda scratch: peers.compare(scratch, "light", arguments.otter),
        "heavy": lambda scratch: peers.compare(scratch, "heavy", arguments.otter),
        "assignments": course.assignments,
        "commands": course.commands,
        "doubts": doubts.doubts,
        "awkward": awkward,
        "marking": marking.marking,
        "tries": tries.tries,
        "scale": course.scale,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument(
        "--otter", type=Path, metavar="BIN", help="the bin folder of an environment with Otter"
    )
    arguments = parser.parse_args()
    compileall.compile_dir(ROOT / "autograder", quiet=1)
    row("", "peer", "autograder", "ratio")
    for name in arguments.only:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["AUTOGRADER_REVIEWS"] = f"{scratch}/reviews"
            parts[name](Path(scratch))


if __name__ == "__main__":
    main()
