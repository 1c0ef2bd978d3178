"""Timing whole processes."""

import contextlib
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil

BIN = Path(sys.executable).parent
ROOT = Path(__file__).parent.parent


def start(command, cwd, path=BIN):
    environment = os.environ | {"PATH": f"{path}{os.pathsep}{os.environ['PATH']}"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    silent = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return subprocess.Popen([path / command[0], *map(str, command[1:])], cwd=cwd, env=environment, **silent)


def seconds(*command, cwd, path=BIN):
    # From us, status 1 means that some work needs a person, as it may in any class.
    allow = (0, 1) if command[0] == "autograder" else (0,)
    began = time.perf_counter()
    if (status := start(command, cwd, path).wait()) not in allow:
        raise SystemExit(f"{command} ended with status {status} in {cwd}")
    return time.perf_counter() - began


def peak_megabytes(*command, cwd):
    """Of all its processes together, with shared pages counted once. Sampling slows it, so it is not timed."""
    process, peak = start(command, cwd), 0
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            family, total = (
                [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)],
                0,
            )
            for member in family:
                with contextlib.suppress(psutil.Error):
                    total += member.memory_full_info().pss
            peak = max(peak, total)
        time.sleep(0.25)
    return peak / 1e6


def row(label, *figures):
    print(f"{label:<58}", *(f"{figure:>14}" for figure in figures), flush=True)
