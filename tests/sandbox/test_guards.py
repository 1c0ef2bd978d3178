"""Cells run straight in the sandbox. Each probe is small, and aims only at what the test has set up."""

import errno
import fcntl
import os
import signal
import subprocess

import pytest
from sandboxed import SCRIPT, claiming_abi, problem, started

from autograder.sandbox import watchdog
from autograder.sandbox.limits import Limits


@pytest.fixture(scope="module")
def sandbox(tmp_path_factory):
    with started(tmp_path_factory.mktemp("guards")) as sandbox:
        yield sandbox


@pytest.fixture(scope="module")
def lesser_sandbox(tmp_path_factory):
    """Its kernel cannot scope signals, and its container has taken the one seccomp listener."""
    patch = claiming_abi(4) + (
        "import ctypes, pyseccomp\nctypes.CDLL(None).prctl(38, 1, 0, 0, 0)\n"
        "taken = pyseccomp.SyscallFilter(pyseccomp.ALLOW)\ntaken.add_rule(pyseccomp.NOTIFY, 'acct')\ntaken.load()\n"
    )
    with started(tmp_path_factory.mktemp("lesser"), patch) as sandbox:
        yield sandbox


ORDINARY = {
    "shell": "assert sh('seq 9 > a; cp a b; tar czf t.tgz b; tar xOf t.tgz | sort -r | head -1') == '9\\n'",
    "bash": "assert sh('bash -c \"sleep 5 & kill \\\\$!; wait; timeout 5 ls\"') == 'handed_in.sh\\n'",
    "subprocess": "assert subprocess.run(['cat'], input=b'a', stdout=-1, pipesize=2**20).stdout == b'a'",
    "sqlite": """
import sqlite3
first, second = (sqlite3.connect("a.db", timeout=0, isolation_level=None) for _ in range(2))
first.executescript("pragma journal_mode=wal; create table t (x); insert into t values (7); begin immediate")
assert second.execute("select x from t").fetchall() == [(7,)]
other = "import sqlite3; sqlite3.connect('a.db', timeout=0).execute('begin immediate')"
assert b"locked" in subprocess.run([sys.executable, "-c", other], capture_output=True).stderr
""",
    "asyncio": """
import asyncio
async def main():
    child = await asyncio.create_subprocess_exec("echo", "a", stdout=-1)
    return (await child.communicate())[0], await asyncio.to_thread(abs, -1)
assert asyncio.run(main()) == (b"a\\n", 1)
""",
    "multiprocessing": """
import concurrent.futures, multiprocessing
from multiprocessing.shared_memory import SharedMemory
array, memory, block = multiprocessing.Array("d", 10**5), mmap.mmap(-1, 10**7), SharedMemory(create=True, size=9)
def fill(n):
    by_name = SharedMemory(block.name)
    array[n] = memory[n] = by_name.buf[n] = 7
with multiprocessing.Pool(2) as pool:
    pool.map(fill, [1])
with concurrent.futures.ProcessPoolExecutor(2) as pool:
    pool.submit(fill, 2).result()
assert array[:3] == list(memory[:3]) == list(block.buf[:3]) == [0, 7, 7]
block.unlink()
""",
    "own_start_method": """
import multiprocessing
multiprocessing.set_start_method("fork")
queue = multiprocessing.Queue()
multiprocessing.Process(target=lambda: queue.put(7)).start()
assert queue.get(timeout=20) == 7
""",
    "joblib": """
from joblib import Parallel, delayed
for backend in (None, "loky", "multiprocessing", "threading"):
    assert Parallel(2, backend=backend)(delayed(lambda n: -n)(n) for n in range(3)) == [0, -1, -2]
""",
    "flock": """
first, second = open("lock", "w"), open("lock", "w")
fcntl.flock(first, fcntl.LOCK_EX)
try:
    fcntl.flock(second, fcntl.LOCK_EX | fcntl.LOCK_NB)
    raise AssertionError("locked twice")
except BlockingIOError:
    fcntl.flock(first, fcntl.LOCK_UN)
    fcntl.flock(second, fcntl.LOCK_EX | fcntl.LOCK_NB)
""",
    "posix_fallocate": "with open('a', 'w+') as f: os.posix_fallocate(f.fileno(), 0, 9); assert len(f.read()) == 9",
    "libraries": """
import matplotlib.pyplot as plt, numpy as np, pandas as pd
from sklearn.naive_bayes import GaussianNB
pd.DataFrame({"x": [0, 1, 8, 9], "y": [0, 0, 1, 1]}).to_csv("a.csv")
table = pd.read_csv("a.csv", memory_map=True)
assert list(GaussianNB().fit(table[["x"]], table.y).predict(table[["x"]])) == [0, 0, 1, 1]
assert np.memmap(tempfile.TemporaryFile(), mode="w+", shape=9).sum() == 0
plt.plot(table.x); plt.savefig("a.png")
""",
}


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_work_runs(sandbox, name):
    assert sandbox.run(ORDINARY[name], Limits()) is None


OWN_FILE = "os.open('a', os.O_CREAT | os.O_RDWR)"
REFUSED = {
    "reserve_disk": (
        f"fcntl.ioctl({OWN_FILE}, 0x40305828, struct.pack('hhqq24x', 0, 0, 0, 4096))",
        errno.EPERM,
    ),
    "keep_size": (f"c('fallocate', {OWN_FILE}, 1, 0, 4096)", errno.EOPNOTSUPP),
    "file_flags": (f"fcntl.ioctl({OWN_FILE}, 0x40086602, bytes(8))", errno.EPERM),
    "attributes": ("os.setxattr(shared, 'user.a', b'a')", errno.EOPNOTSUPP),
    "lease": ("fcntl.fcntl(open(shared), fcntl.F_SETLEASE, fcntl.F_RDLCK)", errno.EPERM),
    "lease_with_high_bits": ("c('fcntl', os.open(shared, 0), 2**32 + fcntl.F_SETLEASE, 0)", errno.EPERM),
    "watch_folder": ("fcntl.fcntl(os.open('.', 0), fcntl.F_NOTIFY, fcntl.DN_CREATE)", errno.EPERM),
    "user_namespace": ("clone(0x10000000 | 17)", errno.EPERM),
    "sibling": ("clone(0x8000 | 17)", errno.EPERM),
    "clone3": ("c('syscall', CLONE3, 0, 0)", errno.ENOSYS),
    "unshare": ("c('unshare', 0x10000000)", errno.EPERM),
    "private_descriptors": ("c('syscall', 436, 900, 901, 2)", errno.EPERM),
    "thread_with_private_descriptors": ("clone(0x10000)", errno.EPERM),
    "large_shared_mapping": (
        "c('mmap', 0, 2**20, 3, mmap.MAP_SHARED | mmap.MAP_ANONYMOUS, -1, 0)",
        errno.EPERM,
    ),
    "huge_pages": (
        "c('mmap', 0, 2**21, 3, mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS | 0x40000, -1, 0)",
        errno.EPERM,
    ),
    "shared_zero_device": ("os.open('/dev/zero', os.O_RDWR)", errno.EACCES),
    "memfd": ("c('memfd_create', b'a', 0)", errno.EPERM),
    "memfd_secret": ("c('syscall', 447, 0)", errno.EPERM),
    "file_in_transit": (
        f"pair = socket.socketpair(); socket.send_fds(pair[0], [b'a'], [{OWN_FILE}])",
        errno.EPERM,
    ),
    "hide_from_proc": ("c('prctl', 4, 0, 0, 0, 0)", errno.EPERM),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_request_that_work_does_not_need_is_refused(sandbox, name):
    source, number = REFUSED[name]
    assert f"[Errno {number}]" in sandbox.run(source)


@pytest.mark.parametrize(
    "take_owner",
    [
        "fcntl.ioctl(ours, 0x8901, struct.pack('i', pid))",  # FIOSETOWN
        "fcntl.ioctl(ours, 0x8902, struct.pack('i', pid))",  # SIOCSPGRP
        "fcntl.fcntl(ours, fcntl.F_SETOWN, pid)",
        "fcntl.fcntl(ours, 15, struct.pack('ii', 1, pid))",  # F_SETOWN_EX
        "c('syscall', 424, c('syscall', 434, pid, 0), 29, 0, 0)",  # pidfd_send_signal, pidfd_open, SIGIO
    ],
)
def test_no_signal_gets_out_where_landlock_cannot_stop_it(lesser_sandbox, take_owner):
    with subprocess.Popen(["sleep", "60"]) as bystander:
        try:
            said = lesser_sandbox.run(
                f"pid, (ours, theirs) = {bystander.pid}, socket.socketpair()\n{take_owner}\n"
                "fcntl.fcntl(ours, fcntl.F_SETFL, os.O_ASYNC); theirs.send(b'a')"
            )
        finally:
            bystander.terminate()
    assert "PermissionError" in said
    assert bystander.returncode == -signal.SIGTERM


@pytest.mark.parametrize("lock", ["fcntl.flock(held, fcntl.LOCK_EX)", "c('flock', held, fcntl.LOCK_EX)"])
def test_a_lock_on_a_shared_file_keeps_nobody_out(sandbox, lock):
    with sandbox.session() as session, sandbox.shared.open() as file:
        assert problem(session, f"held = os.open(shared, os.O_RDONLY); {lock}") is None
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        assert sandbox.run("fcntl.flock(open(shared), fcntl.LOCK_EX | fcntl.LOCK_NB)") is None


MAP_AND_DELETE = """
for n in range({count}):
    with tempfile.TemporaryFile() as file:
        file.truncate({size})
        c("mmap", 0, {mapped}, mmap.PROT_READ, mmap.MAP_PRIVATE, file.fileno(), 0)
"""
HELD = {
    "shared_memory_out_of_sight": (
        "memory",
        "kept = [mmap.mmap(-1, 30 * 10**6) for _ in range(4)]\n"
        "for m in kept: m.write(bytes(len(m))); m.madvise(mmap.MADV_DONTNEED)",
    ),
    "small_shared_mappings": ("memory", "kept = [mmap.mmap(-1, 65536) for _ in range(1600)]"),
    "socket_buffers": ("memory", "kept = [socket.socketpair() for _ in range(210)]"),
    "page_tables": (
        "memory",
        "start = c('mmap', 0, 2**36, mmap.PROT_READ, mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS, -1, 0)\n"
        "for n in range(28_000): ctypes.string_at(start + n * 2**21, 1)",
    ),
    "deleted_and_open": (
        "200 MB",
        "kept = [tempfile.TemporaryFile() for _ in 'ab']\nfor f in kept: f.truncate(2**27)",
    ),
    "deleted_and_mapped": ("200 MB", MAP_AND_DELETE.format(count=2, size=2**27, mapped=2**27)),
    "deleted_and_barely_mapped": ("cannot count", MAP_AND_DELETE.format(count=9, size=2**20, mapped=1)),
    "behind_an_ended_thread": (
        "200 MB",
        """
if not os.fork():
    kept = []
    def later():
        time.sleep(0.05)
        for _ in "ab": kept.append(tempfile.TemporaryFile()); kept[-1].truncate(2**27)
        time.sleep(3); os._exit(0)
    threading.Thread(target=later).start()
    c("syscall", EXIT, 0)
""",
    ),
    "in_a_closed_folder": (
        "200 MB",
        "os.mkdir('d', 0o300)\nfor name in ('d/a', 'd/b'): open(name, 'w').truncate(2**27)",
    ),
    "too_deep_to_list": ("cannot count", "for _ in range(20): os.mkdir('d' * 250); os.chdir('d' * 250)"),
}


@pytest.mark.parametrize("name", HELD)
def test_what_is_held_is_counted(sandbox, name):
    cause, source = HELD[name]
    assert cause in sandbox.run(f"{source}\ntime.sleep(3)")


def test_threads_are_counted(sandbox, monkeypatch):
    monkeypatch.setattr(watchdog, "MAX_THREADS", 5)
    source = "for _ in range(5): threading.Thread(target=time.sleep, args=[9]).start()"
    assert "threads" in sandbox.run(f"{source}\ntime.sleep(3)")


@pytest.mark.skipif(os.geteuid() == 0, reason="root can read every program")
def test_a_program_that_hides_from_proc_is_stopped(sandbox):
    source = """
with open(os.open("unreadable", os.O_CREAT | os.O_WRONLY, 0o100), "wb") as file:
    file.write(Path("/bin/sleep").read_bytes())
subprocess.run(["sleep", "3"], executable="./unreadable")
"""
    assert "cannot count" in sandbox.run(source)


def test_what_forks_share_counts_once(sandbox):
    source = """
import multiprocessing
private, file = b"a" * 40 * 10**6, tempfile.TemporaryFile()
file.truncate(2**27)
with multiprocessing.Pool(4) as pool: pool.map(time.sleep, [0.2] * 4)
"""
    assert sandbox.run(source) is None


CHMODS = {
    "magic": "!chmod +x {name}",
    "os": "os.chmod('{name}', 0o755)",
    "pathlib": "Path('{name}').resolve().chmod(0o755)",
    "subprocess": "subprocess.run(['/bin/chmod', 'u+x,go+x', '{name}'], check=True)",
    "descriptor": "os.fchmod(os.open('{name}', os.O_RDONLY), 0o755)",
    "no_follow": "c('fchmodat', os.open('..', os.O_RDONLY), b'work/{name}', 0o755, 0x100)",
}


@pytest.mark.parametrize("name", ["handed_in.sh", "written.sh"])
@pytest.mark.parametrize("way", CHMODS)
def test_a_script_runs_after_chmod(sandbox, lesser_sandbox, way, name):
    for machine in (sandbox, lesser_sandbox):
        with machine.session() as session:
            assert problem(session, f"%%writefile written.sh\n{SCRIPT}") is None
            test = f"{CHMODS[way].format(name=name)}\nassert sh('./{name}') == 'ran\\n'"
            assert problem(session, test, is_test=True) is None


def test_chmod_changes_the_file_that_it_names_as_asked(sandbox):
    source = """
with open("a.sh", "w") as file:
    os.chmod("a.sh", 0o4750)
    file.write(SCRIPT)
assert (mode("a.sh"), sh("./a.sh")) == (0o750, "ran\\n")
assert not mode("handed_in.sh") & 0o111
assert sh("mkdir d; cd d; cp ../handed_in.sh b; chmod +x b; ./b") == "ran\\n"
sh("install -m 751 a.sh b.sh; cp -p b.sh c.sh")
import shutil; shutil.copy2("c.sh", "d.sh")
assert mode("d.sh") == 0o751
os.chmod("absent", 0o755)
"""
    assert "FileNotFoundError" in sandbox.run(source)


def test_chmod_where_the_checker_may_not_read_the_path(sandbox, monkeypatch):
    def as_under_yama(pid):
        raise PermissionError

    monkeypatch.setattr(sandbox.server, "open_memory", as_under_yama)
    assert sandbox.run("assert sh(f'cp handed_in.sh b; chmod +x b {shared}; ./b') == 'ran\\n'") is None
    assert sandbox.shared.stat().st_mode & 0o777 == 0o644


@pytest.mark.parametrize(
    "attempt",
    [
        "os.chmod(shared, 0o777)",
        "os.chmod('../' * 20 + shared, 0o777)",
        "os.fchmod(os.open(shared, os.O_RDONLY), 0o777)",
        "os.chmod(f'/proc/self/fd/{os.open(shared, os.O_PATH)}', 0o777)",
        "os.chmod('shared.txt', 0o777, dir_fd=os.open(os.path.dirname(shared), os.O_PATH))",
        "os.link(shared, 'mine'); os.chmod('mine', 0o777)",
        "os.chmod('../..', 0o777)",
        "sh(f'chmod 777 {shared}')",
    ],
)
def test_modes_outside_the_folder_stay(sandbox, lesser_sandbox, attempt):
    for machine in (sandbox, lesser_sandbox):
        machine.run(attempt)
        assert machine.shared.stat().st_mode & 0o777 == 0o644
        assert machine.server.scratch.stat().st_mode & 0o777 == 0o700


def test_touch_makes_a_file_and_no_time_outside_changes(sandbox, lesser_sandbox):
    for machine in (sandbox, lesser_sandbox):
        os.utime(machine.shared, (5, 5))
        with machine.session() as session:
            assert problem(session, "for _ in 'ab': Path('a').touch(); assert sh('touch b; ls a b')") is None
            for file in ("shared", "os.open(shared, os.O_RDONLY)"):
                for times in (None, (9, 9)):
                    problem(session, f"os.utime({file}, {times})")
        assert machine.shared.stat().st_mtime == 5
    assert sandbox.run("os.utime('handed_in.sh')") is None
