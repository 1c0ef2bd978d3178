"""The course in this repository, and the package as it is installed elsewhere."""

import re
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

from support import ROOT, run


def test_the_course_passes_its_own_audit():
    assert run("autograder", "verify", "--no-edits", cwd=ROOT).count(": ok") == len(
        list(ROOT.glob("source/*"))
    )


def test_the_demo_delivers_feedback(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    said = run("autograder", "demo", "warmup", cwd=ROOT)
    scores = [
        float(score) for score in re.findall(r"[\d.]+", re.search(r"^warmup(.*)", said, re.MULTILINE)[1])
    ]
    assert scores[0] >= 0.8 * scores[-1] > scores[-2]
    assert len(list(tmp_path.glob("*/homes/sim*/warmup/feedback/*/warmup.html"))) == 6


def test_studying_alone(tmp_path):
    notebook = tmp_path / "mine.ipynb"
    notebook.write_text(
        (ROOT / "assignments/warmup/warmup.ipynb").read_text().replace("rate = ...", "rate = 0.7")
    )
    said = run("autograder", "check", notebook, cwd=ROOT, expect=1)
    assert "The imagined tosses are left out" in said and "0 of 5 automatic points" in said
    assert "rate" in (tmp_path / "mine.feedback.html").read_text()


def test_the_wheel_holds_no_graded_solution_and_runs_the_demo(tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT], check=True)
    with (
        tarfile.open(next(tmp_path.glob("*.tar.gz"))) as sdist,
        zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel,
    ):
        packed = [*sdist.getnames(), *wheel.namelist()]
        wheel.extractall(site := tmp_path / "site-packages")
    private = [Path(name) for name in packed if re.search("(source|solutions|assignments)/", name)]
    assert {path.parent.name for path in private} == {"warmup"}
    (elsewhere := tmp_path / "elsewhere").mkdir()
    said = run("autograder", "demo", cwd=elsewhere, env={"PYTHONPATH": str(site), "TMPDIR": str(tmp_path)})
    assert re.search(r"^warmup +5\*", said, re.MULTILINE)
