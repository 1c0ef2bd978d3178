"""Runs `autograder` or `nbgrader` in a fork of an interpreter that has done its imports.

They take longer than most commands, and the tests run hundreds. Each run is still a process of its own.
"""

import multiprocessing
import os
import sys
import tempfile
from pathlib import Path

from nbgrader.apps import nbgraderapp

from autograder.cli import launch

PROGRAMS = {"autograder": launch, "nbgrader": nbgraderapp.main}

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        "autograder.reports.feedback",
        "autograder.reports.console",
        "autograder.lms.people",
        "autograder.grading.batch",
        "autograder.checks.suite",
    ]
)
# As `launch` would, before NumPy is loaded.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def run_warm(command, cwd, environment, timeout):
    """Its exit status, and its standard output followed by its standard error."""
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("stdout", "stderr")]
        process = _FORKS.Process(target=_command, args=(command, cwd or Path.cwd(), environment, outputs))
        process.start()
        process.join(timeout)
        if process.is_alive():
            process.kill()
            raise TimeoutError(command)
        return process.exitcode, "".join(path.read_text() for path in outputs)


def _command(command, cwd, environment, outputs):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None
    for descriptor, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND), descriptor)
    sys.argv = command
    PROGRAMS[command[0]]()
