"""The bundle's `run_autograder`, on a local copy of Gradescope's layout."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

import pytest

METADATA = {"created_at": "2027-01-17T06:00:00.000000-08:00", "users": [{"email": "ada@example.edu"}]}


@pytest.fixture
def home(desk):
    """Open to all, as /autograder is. pytest's own folders would hide the solutions for us."""
    desk.configure(
        "due: {warmup: 2027-01-15 23:59 -0500}\nlate: {percent_per_day: 10}\nextensions: {warmup: {ada: 1 day}}"
    )
    assert desk.run("gradescope", "warmup", "--output", bundle := desk.root / "bundle.zip") == 0
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(bundle) as archive:
        (home := Path(folder)).chmod(0o755)
        archive.extractall(home / "source")
        shutil.copy(home / "source/run_autograder", home)
        (home / "run_autograder").chmod(archive.getinfo("run_autograder").external_attr >> 16)
        (home / "submission").mkdir()
        (home / "submission_metadata.json").write_text(json.dumps(METADATA))
        yield home


def run(home, notebook, python, path):
    (home / "submission/warmup.ipynb").write_text(notebook)
    (home / "submission/timestamp.txt").write_text("2001-01-01 00:00:00 UTC")
    environment = {
        "PATH": f"{Path(python).parent}:{os.defpath}",
        "PYTHONPATH": os.pathsep.join(map(str, path)),
    }
    done = subprocess.run(
        [home / "run_autograder"], env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads((home / "results/results.json").read_text())


def test_bundle_grades_with_its_own_copy_of_the_package(home, notebooks):
    subprocess.run(["bash", "-n", home / "source/setup.sh"], check=True)
    package = shutil.move(home / "source/package", home / "installed")
    results = run(home, notebooks["automatic"], sys.executable, [package])
    assert results["score"] == 4.5
    assert [test["score"] for test in results["tests"]] == [1, 1, 2, 0, 1, -0.5]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another user")
def test_solutions_stay_unreadable_without_landlock(home, notebooks, tmp_path):
    python = Path(f"/usr/bin/python3.{sys.version_info.minor}")
    if Path("/usr/bin/python3").resolve() != python:
        pytest.skip("needs a Python of this version that every user can run")
    (tmp_path / "sitecustomize.py").write_text("import landlockpy\nlandlockpy.abi_version = lambda: 0\n")
    notebook = json.loads(notebooks["automatic"])
    answer = next(cell for cell in notebook["cells"] if "def smoothed_rate" in "".join(cell["source"]))
    reference = home / "source/course/solutions/warmup/reference.py"
    # The answer counts only if its process can write at home, and cannot read the reference.
    answer["source"] = "".join(answer["source"]) + (
        f"\nimport os\nopen('mine.txt', 'w').close()\n"
        f"if os.getuid() == 0 or os.access({str(reference)!r}, os.R_OK) or not os.path.exists('mine.txt'):\n"
        "    del smoothed_rate\n"
    )
    path = [tmp_path, Path(__file__).parents[2], sysconfig.get_path("purelib")]
    assert run(home, json.dumps(notebook), python, path)["score"] == 4.5
