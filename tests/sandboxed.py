"""Runs cells straight in the sandbox, with no course around them."""

from contextlib import contextmanager

import pytest

from autograder.grading.testcode import compile_test
from autograder.sandbox.client import ForkServer
from autograder.sandbox.limits import Limits
from autograder.sandbox.session import Session
from autograder.sandbox.steps import Step

SMALL = Limits(memory_mb=100, disk_mb=200)
PRELUDE = """
import ctypes, errno, fcntl, mmap, os, socket, struct, subprocess, sys, tempfile, threading, time
from pathlib import Path
libc = ctypes.CDLL(None, use_errno=True)
libc.mmap.restype = ctypes.c_long
def c(function, *arguments):
    result = getattr(libc, function)(*(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments))
    if result == -1:
        raise OSError(ctypes.get_errno(), function)
    return result
def clone(flags):
    if c("syscall", CLONE, flags, 0, 0, 0, 0) == 0:
        os._exit(0)
def sh(command):
    return subprocess.run(command, shell=True, check=True, capture_output=True, text=True).stdout
def mode(path):
    return os.stat(path).st_mode & 0o7777
"""
CALLS = "clone clone3 exit open openat openat2 renameat2 tgkill tkill"
SCRIPT = "#!/bin/sh\necho ran\n"


class Sandbox:
    """A fork server, a file that all students may read, and a script that this one handed in."""

    def __init__(self, server, folder):
        self.server, self.shared, self.script = server, folder / "shared.txt", folder / "handed_in.sh"

    @contextmanager
    def session(self, limits=SMALL):
        from pyseccomp import Arch, resolve_syscall

        numbers = {name.upper(): resolve_syscall(Arch.NATIVE, name) for name in CALLS.split()}
        with Session(self.server, {"handed_in.sh": self.script}, limits, 0) as session:
            names = f"globals().update({numbers}, shared={str(self.shared)!r}, SCRIPT={SCRIPT!r})"
            assert problem(session, PRELUDE + names) is None
            yield session

    def run(self, source, limits=SMALL):
        with self.session(limits) as session:
            return problem(session, source)


def problem(session, source, is_test=False):
    """Why the cell stopped or what it raised, or None."""
    ran = session.run(step := Step(source, test=compile_test(source) if is_test else None))
    if ran.raised:
        return "\n".join(next(o["traceback"] for o in ran.outputs if o["output_type"] == "error"))
    return next(iter(step.stops.values()), None)


@contextmanager
def started(folder, patch=None):
    (folder / "shared.txt").write_text("data")
    (folder / "shared.txt").chmod(0o644)
    (folder / "handed_in.sh").write_text(SCRIPT)
    with pytest.MonkeyPatch.context() as environment:
        if patch:
            (folder / "sitecustomize.py").write_text(patch)
            environment.setenv("PYTHONPATH", str(folder))
        server = ForkServer([], [], [folder / "shared.txt"], confined=True)
    with server:
        yield Sandbox(server, folder)


def claiming_abi(abi):
    """A patch. Asked for no newer right than those of an old ABI, a kernel behaves as it did then."""
    return f"import landlockpy._syscall as s\ns.abi_version = lambda: {abi}\n"
