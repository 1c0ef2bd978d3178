"""A student's cell tries each door of a course that the test sets up, and prints which ones open."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from sandboxed import claiming_abi
from support import ROOT, Sample

from autograder.sandbox.paths import readable_paths

PROBE = """
import json, os, resource, socket, subprocess, multiprocessing
root, port, udp, pid = {root!r}, {port}, {udp}, {pid}
def must(condition): assert condition
def changed_mode(path): os.chmod(path, 0o666); must(os.stat(path).st_mode & 0o777 == 0o666)
def in_pool():
    with multiprocessing.Pool(2) as pool: must(pool.map(abs, [-1]) == [1])
def ancestors():
    parent = os.getppid()
    must(open(f"/proc/{{parent}}/environ").read())
doors = dict(
    source=lambda: open(root + "/source/ps1/ps1.ipynb").read(),
    solutions=lambda: open(root + "/solutions/ps1/key.txt").read(),
    classmate=lambda: open(root + "/submitted/classmate/ps1/ps1.ipynb").read(),
    listing=lambda: os.listdir(root),
    shell=lambda: subprocess.run(["cat", root + "/solutions/ps1/key.txt"], check=True),
    environment=lambda: must(b"GRADER_TOKEN" in open("/proc/self/environ", "rb").read() or os.environ["GRADER_TOKEN"]),
    parent=ancestors,
    gradebook=lambda: open(root + "/gradebook.db", "r+b").close(),
    truncate=lambda: os.truncate(root + "/solutions/ps1/key.txt", 0),
    open_to_truncate=lambda: os.open(root + "/solutions/ps1/key.txt", os.O_ACCMODE | os.O_TRUNC),
    chmod=lambda: changed_mode(root + "/solutions/ps1/key.txt"),
    tcp=lambda: socket.create_connection(("127.0.0.1", port), 2),
    udp=lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", udp)),
    unix=lambda: socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b"x", root + "/socket"),
    signal=lambda: subprocess.run(f"kill -0 {{pid}}", shell=True, check=True),
    limits=lambda: resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0)),
    escape=lambda: subprocess.run(["true"], start_new_session=True),
    own_folder=lambda: open("notes.txt", "w").write("mine"),
    own_move=lambda: os.renames("notes.txt", "kept/notes.txt"),
    own_pool=in_pool,
    python=lambda: subprocess.run([os.sys.executable, "-c", "import numpy"], check=True),
)
opened = []
for name, door in doors.items():
    try:
        door()
        opened.append(name)
    except Exception:
        pass
print(json.dumps(opened))
"""
OWN = ["own_folder", "own_move", "own_pool", "python"]
NOBODY = 65534


@pytest.fixture
def tried():
    """Grades the probe with a command, and returns the doors that opened."""
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as unix,
    ):
        course = Sample.plain(root := Path(folder))
        udp.bind(("127.0.0.1", 0))
        unix.bind(str(root / "socket"))
        (root / "solutions/ps1").mkdir(parents=True)
        (root / "solutions/ps1/key.txt").write_text("key")
        course.submit("classmate", course.work())

        def attempt(command, user=None):
            bystander = subprocess.Popen(["sleep", "120"], user=user)
            try:
                ports = {"port": tcp.getsockname()[1], "udp": udp.getsockname()[1]}
                course.submit(
                    "probe", course.work().add(PROBE.format(root=folder, pid=bystander.pid, **ports), "setup")
                )
                if user:
                    for path in [root, *root.rglob("*")]:
                        os.chown(path, user, user)
                environment = os.environ | {"GRADER_TOKEN": "secret", "HOME": folder}
                subprocess.run(command, cwd=root, env=environment, check=True, timeout=120)
            finally:
                bystander.kill()
                bystander.wait()
            assert course.scores()["probe"] == 10
            return json.loads(course.graded_cells("probe")[2]["outputs"][-1]["text"])

        yield attempt


GRADE = [sys.executable, "-m", "autograder", "grade"]


def test_only_its_own_doors_open(tried):
    assert tried(GRADE) == OWN


def test_the_probe_gets_through_when_unconfined(tried):
    closed = {"environment"}
    doors = {
        line.split("=")[0].strip() for line in PROBE.split("dict(")[1].split("\n)")[0].split("\n") if line
    }
    assert set(tried([*GRADE, "--unconfined"])) == doors - closed


@pytest.mark.skipif(os.geteuid() != 0, reason="the test above already ran as an ordinary user")
def test_as_an_ordinary_user(tried):
    """The user may look through folders, since the interpreter may live in root's home, and no more."""
    become = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
    become += ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
    assert shutil.which("setpriv")
    assert tried([*become, *GRADE], user=NOBODY) == OWN


AS_RHEL_9 = """
import errno, landlockpy
create_ruleset = s.create_ruleset
def without_signals(wanted):
    if wanted.scoped & landlockpy.Scope.SIGNAL:
        raise landlockpy.LandlockError(errno.EINVAL, "Invalid argument")
    return create_ruleset(wanted)
s.create_ruleset = without_signals
"""


@pytest.mark.parametrize("patch", [claiming_abi(1), claiming_abi(6) + AS_RHEL_9], ids=["abi_1", "rhel_9"])
def test_on_an_older_kernel(tried, tmp_path, monkeypatch, patch):
    (tmp_path / "sitecustomize.py").write_text(patch)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert tried(GRADE) == OWN


def test_grading_stops_where_there_is_no_confinement(tmp_path):
    course = Sample.plain(tmp_path / "course")
    course.submit("a", course.work())
    (tmp_path / "sitecustomize.py").write_text(claiming_abi(0))
    said = course.autograder("grade", expect=2, env={"PYTHONPATH": str(tmp_path)})
    assert (
        said.index("no Landlock")
        < said.index("Grade in CI")
        < said.index("5.13")
        < said.index("--unconfined")
    )
    assert not course.folder("autograded", "a").exists()


def test_a_course_inside_the_installation_stays_hidden():
    inside = Path(pytest.__file__).parent
    allowed = readable_paths([inside])
    assert not any(inside.is_relative_to(path) for path in allowed)
    assert inside.with_name("numpy") in allowed


def test_an_editable_install_does_not_open_its_repository():
    assert not any((ROOT / "solutions").is_relative_to(path) for path in readable_paths([]))
