"""The bundle's `run_autograder`, on a local copy of Gradescope's layout."""

import json
import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from datetime import datetime
from pathlib import Path

import pytest

from autograder.course.course import Course
from autograder.lms.gradescope.budget import deadline_seconds, fitted_limits, overruns
from autograder.lms.gradescope.tries import earlier_tries, with_reply
from autograder.tries.rule import Try, reply_to

METADATA = {"created_at": "2027-01-17T06:00:00.000000-08:00", "users": [{"email": "ada@example.edu"}]}
DEADLINES = (
    "due: {warmup: 2027-01-15 23:59 -0500}\nlate: {percent_per_day: 10}\nextensions: {warmup: {ada: 1 day}}\n"
)


@pytest.fixture
def home(desk):
    """Open to all, as /autograder is. pytest's own folders would hide the solutions for us."""
    desk.configure(DEADLINES)
    assert desk.run("gradescope", "warmup", "--output", bundle := desk.root / "bundle.zip") == 0
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(bundle) as archive:
        (home := Path(folder)).chmod(0o755)
        archive.extractall(home / "source")
        shutil.copy(home / "source/run_autograder", home)
        (home / "run_autograder").chmod(archive.getinfo("run_autograder").external_attr >> 16)
        (home / "submission").mkdir()
        (home / "submission_metadata.json").write_text(json.dumps(METADATA))
        yield home


def run(home, notebook, python, path, launcher=(), expect=0):
    (home / "submission/warmup.ipynb").write_text(notebook)
    (home / "submission/timestamp.txt").write_text("2001-01-01 00:00:00 UTC")
    environment = {
        "PATH": f"{Path(python).parent}:{os.defpath}",
        "PYTHONPATH": os.pathsep.join(map(str, path)),
    }
    done = subprocess.run(
        [*launcher, home / "run_autograder"], env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == expect, done.stdout + done.stderr
    return json.loads((home / "results/results.json").read_text()) | {"for_staff": done.stdout}


def test_tries_are_counted_from_previous_submissions(desk, home, notebooks):
    desk.configure("tries: {warmup: 2}")
    assert desk.run("gradescope", "warmup", "--output", bundle := desk.root / "bundle.zip") == 0
    shutil.unpack_archive(bundle, home / "source")
    failed = {"submission_time": "2027-01-16T06:00:00.000000-08:00", "score": 0.0, "results": None}
    earlier = Try("", "other work", "", [])
    used = failed | {"results": with_reply({}, reply_to(earlier, "graded", False, [], 2))}
    metadata = METADATA | {"previous_submissions": [failed, used, used]}
    (home / "submission_metadata.json").write_text(json.dumps(metadata))
    results = run(home, notebooks["automatic"], sys.executable, [])
    assert "try 2 of 2" in results["output"] and "4 of 4 automatic points" in results["output"]
    assert "Quiz" not in results["output"] + json.dumps(results["extra_data"]) and results["score"] == 5
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}
    tries = earlier_tries([used, failed | {"results": results}], datetime(2027, 1, 18))
    third = with_reply(results, reply_to(Try("", "more work", "", []), "graded", False, tries, 2))
    assert "used up" in third["output"] and "points" not in third["output"] and third["score"] == 5


def test_bundle_grades_the_fitted_course_with_its_own_copy_of_the_package(desk, home, notebooks):
    desk.configure(
        f"{DEADLINES}only: [warmup]\nskip: {{warmup: [limit]}}\npoints: {{warmup: {{rate: 3}}}}\n"
        "overrides: {warmup: {adam: 1/7, bo@example.edu: 1/2}}"
    )
    assert desk.run("gradescope", "warmup", "--output", bundle := desk.root / "bundle.zip") == 0
    shutil.unpack_archive(bundle, home / "source")
    subprocess.run(["bash", "-n", home / "source/setup.sh"], check=True)
    package = shutil.move(home / "source/package", home / "installed")
    results = run(home, notebooks["automatic"], sys.executable, [package])
    assert results["score"] == 6.3
    assert [test["score"] for test in results["tests"]] == [3, 1, 2, 1, -0.7]
    # An override holds whatever was handed in, so there is no need to run a notebook again.
    (home / "submission_metadata.json").write_text(json.dumps({"users": [{"email": "Bo@example.edu"}]}))
    assert run(home, "damaged", sys.executable, [])["score"] == 3.5


def with_first(notebook, source):
    """The notebook, with `source` at the top of an answer."""
    notebook = json.loads(notebook)
    answer = next(cell for cell in notebook["cells"] if "def smoothed_rate" in "".join(cell["source"]))
    answer["source"] = f"{source}\n" + "".join(answer["source"])
    return json.dumps(notebook)


LIST_IMPORTS = "import sys, autograder.sandbox.server; print(*sys.modules)"


@pytest.fixture(scope="module")
def packages_for_all():
    """A path on which another user finds what the sandbox imports, even if the project is in root's home."""
    if os.geteuid() != 0:
        pytest.skip("needs root")
    project, installed = Path(__file__).parents[2], Path(sysconfig.get_path("purelib"))
    if not subprocess.run(["test", "-r", project, "-a", "-r", installed], user=65534, group=65534).returncode:
        yield [project, installed]
        return
    modules = subprocess.check_output([sys.executable, "-c", LIST_IMPORTS], text=True).split()
    names = {module.partition(".")[0] for module in modules}
    # By the first part of its name, `numpy.libs` comes too.
    needed = [path for path in installed.iterdir() if path.name.partition(".")[0] in names - {"autograder"}]
    with tempfile.TemporaryDirectory() as public:
        subprocess.run(
            ["cp", "--recursive", "--dereference", project / "autograder", *needed, public], check=True
        )
        subprocess.run(["chmod", "--recursive", "a+rX", public], check=True)
        yield [public, installed]


@pytest.fixture
def without_landlock(home, packages_for_all):
    """Runs the bundle as Docker's root, who may not look into other users' processes."""
    python = Path(f"/usr/bin/python3.{sys.version_info.minor}")
    if Path("/usr/bin/python3").resolve() != python:
        pytest.skip("needs a Python of this version that every user can run")

    def attempt(notebook, patch="", expect=0):
        (site := home / "site").mkdir()
        (site / "sitecustomize.py").write_text(
            f"import landlockpy\nlandlockpy.abi_version = lambda: 0\n{patch}"
        )
        path = [site, *packages_for_all]
        return run(
            home,
            notebook,
            python,
            path,
            ["setpriv", "--bounding-set=-sys_ptrace,-sys_admin,-perfmon"],
            expect,
        )

    return attempt


# If a check fails, the answer below it never runs. The forks fit `memory_mb` only if what they share counts once.
OTHER_USER = """
import multiprocessing, os, socket, subprocess, sys, time
open("mine.sh", "w").write("#!/bin/sh")
os.chmod("mine.sh", 0o755)
if os.getuid() == 0 or os.access({reference!r}, os.R_OK) or subprocess.run("./mine.sh").returncode:
    os._exit(1)
connect = "import socket; socket.create_connection(('127.0.0.1', {port}), 2)"
if b"PermissionError" not in subprocess.run([sys.executable, "-S", "-c", connect], capture_output=True).stderr:
    os._exit(1)
shared = b"a" * 80 * 10**6
with multiprocessing.Pool(4) as pool:
    pool.map(time.sleep, [0.2] * 4)
"""


def test_solutions_and_the_network_stay_closed_without_landlock(home, notebooks, without_landlock):
    reference = home / "source/course/solutions/warmup/reference.py"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        probe = OTHER_USER.format(reference=str(reference), port=listener.getsockname()[1])
        assert without_landlock(with_first(notebooks["automatic"], probe))["score"] == 4.5
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_no_student_code_runs_where_the_network_cannot_be_closed(notebooks, without_landlock):
    no_seccomp = (
        "import errno, pyseccomp as s\nrules = s.SyscallFilter(s.ALLOW)\n"
        "rules.add_rule(s.ERRNO(errno.EINVAL), 'seccomp', s.Arg(0, s.EQ, 1))\n"
        "import contextlib\nwith contextlib.suppress(OSError): rules.load()\n"
    )
    with tempfile.NamedTemporaryFile() as trace:
        Path(trace.name).chmod(0o666)
        notebook = with_first(notebooks["automatic"], f"open({trace.name!r}, 'w').write('ran')")
        results = without_landlock(notebook, no_seccomp, expect=1)
        assert trace.read() == b""
    assert "Not graded" in results["output"] and "score" not in results
    assert "seccomp failed" in results["for_staff"]


def test_results_are_written_before_gradescope_would_give_zero(home, notebooks, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\nif 'autograder.lms.gradescope.run' in sys.orig_argv:\n"
        "    from autograder.lms.gradescope import budget\n    budget.deadline_seconds = lambda limits: 2\n"
    )
    notebook = with_first(notebooks["automatic"], "import time; time.sleep(20)")
    results = run(home, notebook, sys.executable, [tmp_path])
    assert "did not finish" in results["output"] and "score" not in results


def test_the_default_limits_fit_the_container(home, desk):
    limits = Course(home / "source/course").limits
    assert (limits.memory_mb, limits.submission_seconds, limits.cell_seconds) == (300, 120, 30)
    assert deadline_seconds(limits) == 570
    assert desk.err == ""


def test_a_limit_that_the_course_states_wins_with_a_warning(desk):
    desk.configure("limits: {memory_mb: 2000, submission_seconds: 600}")
    assert desk.run("gradescope", "warmup", "--output", bundle := desk.root / "bundle.zip") == 0
    assert "2460 MB" in desk.err and "42 minutes" in desk.err
    with zipfile.ZipFile(bundle) as archive:
        archive.extractall(desk.root / "bundle")
    limits = Course(desk.root / "bundle/course").limits
    assert (limits.memory_mb, limits.submission_seconds, deadline_seconds(limits)) == (2000, 600, 2490)


@pytest.mark.parametrize(
    ("settings", "config", "seconds", "warnings"),
    [
        ("limits: {memory_mb: 100, submission_seconds: 50}", "", 50, 0),
        ("limits: {cell_seconds: 100}", "", 120, 0),
        ("limits: {cell_seconds: 200}", "", 200, 1),
        ("limits: {question_seconds: 200}", "", 200, 1),
        ("limits: {notebook_mb: 50}", "", 120, 1),
        ("seed: 0", "c.Execute.timeout = 300", 300, 1),
        ("seed: 0", "c.Execute.timeout = None", 120, 0),
    ],
)
def test_the_whole_is_never_shorter_than_a_stated_part(tmp_path, settings, config, seconds, warnings):
    (tmp_path / "course.yaml").write_text(settings)
    (tmp_path / "nbgrader_config.py").write_text(f"c = get_config()\n{config}")
    limits = fitted_limits(Course(tmp_path))
    assert (limits.submission_seconds, len(overruns(limits))) == (seconds, warnings)
