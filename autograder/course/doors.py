"""Plugs the package into nbgrader, so that its commands and formgrader's buttons reach the same engine.

Preprocessors would not do: before they run, nbgrader has already chosen a notebook by its name, followed
the submission's links and deleted the old release. So three converters hand their whole job over.
"""

import json
import os
import subprocess
import sys
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback
from nbgrader.converters.base import BaseConverter, NbGraderException
from nbgrader.exchange.default import Exchange, ExchangeReleaseAssignment
from traitlets.config import Config

from autograder.course.assignment import Assignment
from autograder.course.configuration import OVERRIDES
from autograder.course.course import Course
from autograder.course.formgrader import accept_untimed_work
from autograder.course.generated import stale_files

_COMMANDS = {Autograde: "grade", GenerateAssignment: "build", GenerateFeedback: "feedback"}


def configure(c: Config) -> None:
    """Call this in `nbgrader_config.py`."""
    c.Autograder.enabled = True
    accept_untimed_work()
    c.ExportApp.setdefault("plugin_class", "autograder.lms.nbgrader_export.FreshPenalties")
    for converter in _COMMANDS:
        if "convert_notebooks" not in vars(converter):
            converter.init_notebooks, converter.convert_notebooks = _init_notebooks, _convert_notebooks
    ExchangeReleaseAssignment.start = _start_release


def _start_release(exchange: Any) -> None:
    """A stale release could hold another version of the quiz than the key."""
    if is_configured(exchange.config):
        course, name = Course(Path(exchange.coursedir.root)), exchange.coursedir.assignment_id
        if course.path("source", name).is_dir() and stale_files(Assignment(course, name)):
            exchange.fail(
                f"The release is older than its master or the seed. Run `autograder build {name}` first."
            )
    Exchange.start(exchange)


def is_configured(config: Config) -> bool:
    return bool(config.Autograder.get("enabled"))


# One Jupyter server may serve several courses, so each call looks at its own configuration.
def _init_notebooks(converter: Any) -> None:
    if not is_configured(converter.config):
        BaseConverter.init_notebooks(converter)


def _convert_notebooks(converter: Any) -> None:
    if not is_configured(converter.config):
        BaseConverter.convert_notebooks(converter)
        return
    directory = converter.coursedir
    command = next(name for kind, name in _COMMANDS.items() if isinstance(converter, kind))
    arguments = [command, f"--course={directory.root}"]
    if command != "build" and directory.student_id != "*":
        arguments.append(f"--student={directory.student_id}")
    if command == "grade" and converter.force:
        arguments.append("--force")
    if command == "grade" and converter.config.Autograder.get("unconfined"):
        arguments.append("--unconfined")
    if command == "grade" and not converter.config.Execute.get("enabled", True):
        _stop(converter, "--no-execute would trust the outputs that students saved, so it is not supported.")
    options = {name: getattr(directory, name) for name in directory.trait_names(config=True)}
    timeout = {"timeout": converter.config.Execute.timeout} if "timeout" in converter.config.Execute else {}
    # A process of its own, since formgrader's server has threads and must not be forked.
    finished = subprocess.run(
        [sys.executable, "-P", "-m", "autograder", *arguments, "--", *_assignments(directory)],
        env=os.environ | {OVERRIDES: json.dumps({"CourseDirectory": options, "Execute": timeout})},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    if finished.returncode:
        _stop(converter, finished.stdout)
    converter.log.info("%s", finished.stdout)


def _assignments(directory: Any) -> list[str]:
    """nbgrader takes a pattern for the assignment."""
    source = Path(directory.format_path(directory.source_directory, ".", "_")).parent
    names = [path.name for path in source.glob("*/") if fnmatchcase(path.name, directory.assignment_id)]
    return sorted(names) or [directory.assignment_id]


def _stop(converter: Any, message: str) -> None:
    converter.log.error("%s", message)
    raise NbGraderException(message)
