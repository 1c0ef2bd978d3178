"""What Landlock's first ABI lacks is made up for: each case ends there as it does on this machine's own."""

import os
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest
from sandboxed import claiming_abi, problem, started


@pytest.fixture(scope="module", params=[None, claiming_abi(1)], ids=["own_abi", "abi_1"])
def sandbox(request, tmp_path_factory):
    with started(tmp_path_factory.mktemp("landlock"), request.param) as sandbox:
        yield sandbox


TWO_FOLDERS = """
import shutil, signal
os.mkdir("a"); os.mkdir("b"); Path("a/x").write_text("mine")
inode = os.stat("a/x").st_ino
def moved(): assert os.stat("b/x").st_ino == inode and not os.path.exists("a/x")
def fails(number, function, *arguments):
    try:
        function(*arguments)
    except OSError as error:
        assert error.errno == number, error
    else:
        raise AssertionError("no error")
def rename(source, target, flags): c("syscall", RENAMEAT2, -100, source.encode(), -100, target.encode(), flags)
"""
HONEST = {
    "replace": "Path('b/x').write_text('old'); os.replace('a/x', 'b/x'); moved()",
    "still_open": "with open('a/x', 'a') as f: Path('a/x').rename('b/x'); f.write('!')\n"
    "assert Path('b/x').read_text() == 'mine!'",
    "from_tempfile": "_, name = tempfile.mkstemp(); os.replace(name, 'b/y'); assert os.listdir('b') == ['y']",
    "whole_folder": "shutil.move('a/', 'b'); assert os.stat('b/a/x').st_ino == inode",
    "link": "os.link('a/x', 'b/x'); assert os.stat('b/x').st_nlink == 2",
    "same_folder": "os.rename('a/x', 'a/y'); os.link('a/y', 'a/z'); assert sorted(os.listdir('a')) == ['y', 'z']",
    "by_descriptors": "os.rename('x', 'x', src_dir_fd=os.open('a', 0), dst_dir_fd=os.open('b', 0)); moved()",
    "in_a_thread": "thread = threading.Thread(target=os.rename, args=['a/x', 'b/x'])\n"
    "thread.start(); thread.join(); moved()",
    "in_a_program": "sh('cd a; ln x ../y; mv x ../b'); moved(); assert os.stat('y').st_ino == inode",
    "in_an_orphan": "sh('(sleep 0.1; mv a/x b) &'); moved()",
    "exchange": "Path('b/x').write_text('other'); rename('a/x', 'b/x', 2)\n"
    "assert sh('cat a/x b/x') == 'othermine'",
    "errors": """
Path("b/x").touch()
fails(errno.EEXIST, rename, "a/x", "b/x", 1)
fails(errno.EEXIST, os.link, "a/x", "b/x")
fails(errno.ENOENT, os.rename, "a/absent", "b/x")
fails(errno.ENOENT, os.rename, "a/x", "absent/x")
fails(errno.ENOTDIR, os.rename, "a/x", "b/y/")
fails(errno.EISDIR, os.rename, "a/x", "b")
fails(errno.EISDIR, os.truncate, "a", 0)
fails(errno.EINVAL, os.truncate, "a/x", -1)
fails(errno.EFBIG, os.truncate, "a/x", 300 * 10**6)
""",
    "truncate": """
os.truncate("a/x", 3); assert Path("a/x").read_text() == "min"
open("a/x", "r+").truncate(2); assert Path("a/x").read_text() == "mi"
open("a/x", "w+").close(); assert sh("echo > /dev/null; cat a/x") == ""
""",
    "signal_itself": """
caught = []
signal.signal(signal.SIGUSR1, lambda *_: caught.append(1))
signal.raise_signal(signal.SIGUSR1); os.kill(os.getpid(), signal.SIGUSR1)
assert caught == [1, 1]
""",
    "signal_a_child": """
child = subprocess.Popen(["sleep", "20"]); child.terminate()
assert child.wait() == -signal.SIGTERM
fails(errno.ESRCH, os.kill, child.pid, 0)
assert sh("sleep 20 & kill $!; wait $!; echo $?") == "143\\n"
assert sh("timeout --foreground 0.05 sleep 20; echo $?") == "124\\n"
""",
}


@pytest.mark.parametrize("name", HONEST)
def test_honest_work_runs(sandbox, name):
    assert sandbox.run(TWO_FOLDERS + HONEST[name]) is None


# Each is tried on a file that student code may read, and on one that it may not.
HARMFUL = {
    "truncate": "os.truncate(victim, 0)",
    "truncate_upwards": "os.truncate('../' * 20 + victim, 0)",
    "truncate_through_proc": "os.truncate(f'/proc/self/fd/{os.open(victim, os.O_PATH)}', 0)",
    "truncate_a_reader": "os.ftruncate(os.open(victim, os.O_RDONLY), 0)",
    "open_to_read": "os.open(victim, os.O_RDONLY | os.O_TRUNC)",
    "open_to_write": "os.open(victim, os.O_WRONLY | os.O_TRUNC)",
    "open_for_neither": "os.open(victim, 3 | os.O_TRUNC)",
    "open_with_high_bits": "c('syscall', OPENAT, -100, victim.encode(), 2**32 + 3 + os.O_TRUNC)",
    "old_open": "c('syscall', OPEN, victim.encode(), 3 | os.O_TRUNC)",
    "openat2": "c('syscall', OPENAT2, -100, victim.encode(), struct.pack('3Q', 3 | os.O_TRUNC, 0, 0), 24)",
    "take": "os.rename(victim, 'a/taken')",
    "take_upwards": "os.rename('../' * 20 + victim, 'a/taken')",
    "take_by_descriptor": "folder, name = os.path.split(victim)\n"
    "os.rename(name, 'a/taken', src_dir_fd=os.open(folder, os.O_PATH))",
    "overwrite": "os.replace('a/x', victim)",
    "exchange": "rename('a/x', victim, 2)",
    "link": "os.link(victim, 'a/taken')",
    "link_through_proc": "name = f'/proc/self/fd/{os.open(victim, os.O_PATH)}'\n"
    "c('linkat', -100, name.encode(), -100, b'a/taken', 0x400)",
    "move_its_own_folder": "os.rename(os.path.dirname(os.getcwd()), victim + '.new')",
}


@pytest.mark.parametrize("name", HARMFUL)
def test_files_outside_stay_as_they_are(sandbox, name):
    closed = sandbox.shared.with_name("closed.txt")
    with sandbox.session() as session:
        assert problem(session, TWO_FOLDERS) is None
        for victim in (sandbox.shared, closed):
            victim.write_text("data")
            said = problem(session, f"victim = {str(victim)!r}\n{HARMFUL[name]}")
            assert (victim.read_text(), victim.stat().st_nlink) == ("data", 1)
            assert "[Errno " in said


@pytest.mark.parametrize(
    "attempt",
    [
        "os.kill(pid, 9)",
        "os.killpg(pid, 9)",
        "c('kill', 2**32 + pid, 9)",
        "c('syscall', TKILL, pid, 9)",
        "c('syscall', TGKILL, pid, pid, 9)",
        "c('sigqueue', pid, 9, 0)",
    ],
)
def test_no_signal_gets_out(sandbox, attempt):
    with subprocess.Popen(["sleep", "60"], start_new_session=True) as bystander:
        try:
            said = sandbox.run(f"pid = {bystander.pid}\n{attempt}")
        finally:
            bystander.terminate()
    assert "PermissionError" in said
    assert bystander.returncode == -signal.SIGTERM


@pytest.mark.skipif("UNCACHED_9P" not in os.environ, reason="`make test-old-kernel` mounts one")
def test_packages_and_data_on_a_drive_like_wsls():
    with tempfile.TemporaryDirectory(dir=os.environ["UNCACHED_9P"]) as folder:
        (packages := Path(folder, "site-packages")).mkdir()
        (packages / "on_the_drive.py").write_text("answer = 7")
        with started(Path(folder), f"import sys\nsys.path.append({str(packages)!r})") as sandbox:
            assert sandbox.run("from on_the_drive import answer; assert answer == 7") is None
            assert sandbox.run("assert open(shared).read() == 'data'") is None
            assert "PermissionError" in sandbox.run(f"open({str(sandbox.script)!r})")
