"""Timing whole processes."""

import contextlib
import os
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

import psutil

BIN = Path(sys.executable).parent
ROOT = Path(__file__).parent.parent
_SAMPLE_SECONDS = 1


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


def seconds_and_megabytes(*command, cwd):
    """The peak memory is of all its processes together, with shared pages counted once. It is sampled."""
    began, process, peak = time.perf_counter(), start(command, cwd), 0
    while True:
        with contextlib.suppress(subprocess.TimeoutExpired):
            if process.wait(_SAMPLE_SECONDS) not in (0, 1):
                raise SystemExit(f"{command} ended with status {process.returncode} in {cwd}")
            return time.perf_counter() - began, peak / 1e6
        peak = max(peak, _bytes_of_family(process.pid))


def _bytes_of_family(pid):
    total = 0
    with contextlib.suppress(psutil.Error):
        for member in [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]:
            with contextlib.suppress(psutil.Error):
                total += member.memory_full_info().pss
    return total


class Figures(contextlib.AbstractContextManager):
    """Collects each figure over the runs, and at the end prints its median and its range."""

    def __init__(self, title):
        self._title, self._values = title, defaultdict(list)

    def add(self, label, value, unit=" s"):
        self._values[label, unit].append(value)

    def __exit__(self, *_):
        for (label, unit), values in self._values.items():
            median, low, high = (
                f"{value:.3g}" if value < 100 else f"{value:.0f}"
                for value in (statistics.median(values), min(values), max(values))
            )
            row(f"{self._title}: {label}", f"{median}{unit}", f"{low} to {high}" if len(values) > 1 else "")


def row(label, *figures):
    print(f"{label:<58}", *(f"{figure:>14}" for figure in figures), flush=True)
