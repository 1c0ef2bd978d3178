"""Plugs the package into nbgrader, so that its commands and formgrader's buttons reach the same engine.

Preprocessors would not do: before they run, nbgrader has already chosen a notebook by its name, followed
the submission's links and deleted the old release. So three converters hand their whole job over.
Releasing and collecting stay nbgrader's, behind a guard.
"""

import contextlib
import json
import logging
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from nbgrader.apps import NbGraderAPI
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback
from nbgrader.converters.base import NbGraderException
from nbgrader.exchange import abc
from traitlets.config import Config

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.configuration import OVERRIDES
from autograder.course.course import Course, release_directory
from autograder.course.doors.collecting import guard_collecting
from autograder.course.doors.formgrader import accept_untimed_work
from autograder.course.doors.markernotes import show_markers_their_notes
from autograder.course.doors.patches import guard_exchange, is_configured, patch
from autograder.course.doors.returning import pass_over_work_from_elsewhere
from autograder.course.folders import Folders
from autograder.course.releases.generated import clear_for_release
from autograder.course.settings import Settings, load_settings

__all__ = ["configure", "is_configured"]

_COMMANDS = {Autograde: "grade", GenerateAssignment: "build", GenerateFeedback: "feedback"}
_BUTTONS = ("autograde", "generate_assignment", "generate_feedback", "release_assignment")


def configure(c: Config) -> None:
    """Call this in `nbgrader_config.py`."""
    c.Autograder.enabled = True
    accept_untimed_work()
    c.ExportApp.setdefault("plugin_class", "autograder.lms.nbgrader_export.FreshPenalties")
    for converter in _COMMANDS:
        patch(converter, "init_notebooks", lambda converter, original: None)
        patch(converter, "convert_notebooks", _convert_notebooks)
    for button in _BUTTONS:
        patch(NbGraderAPI, button, _press)
    patch(NbGraderAPI, "get_assignment", _describe_assignment)
    guard_exchange(abc.ExchangeReleaseAssignment, _release)
    guard_collecting()
    pass_over_work_from_elsewhere()
    show_markers_their_notes()


def _release(exchange: Any, start: Callable[[], None]) -> None:
    # Formgrader logs every step of deriving the release, which would bury a refusal.
    level = exchange.log.level
    exchange.log.setLevel(max(level, logging.INFO))
    try:
        course, name = Course(Path(exchange.coursedir.root)), exchange.coursedir.assignment_id
        # nbgrader's command line may have named other folders than the configuration does.
        course.directory.source_directory = exchange.coursedir.source_directory
        configured = exchange.coursedir.release_directory
        course.directory.release_directory = release_directory(configured, course.settings)
        if course.path("source", name).is_dir():
            clear_for_release(Assignment(course, course.select([name])[0]))
    except UserError as error:
        _mark_as_explained(exchange)
        exchange.fail(str(error))
    finally:
        exchange.log.setLevel(level)
    with _fitted_releases(exchange.coursedir):
        start()


def _describe_assignment(api: Any, describe: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    """Formgrader's Preview link and Release button depend on where the release is."""
    with _fitted_releases(api.coursedir):
        return describe(*arguments, **options)


@contextlib.contextmanager
def _fitted_releases(directory: Any) -> Iterator[None]:
    """Only for the one call, since formgrader keeps its `CourseDirectory` while course.yaml changes."""
    configured = directory.release_directory
    directory.release_directory = release_directory(configured, _settings(directory))
    try:
        yield
    finally:
        directory.release_directory = configured


def _settings(directory: Any) -> Settings:
    """A fault in course.yaml is reported by the command that follows."""
    try:
        return load_settings(Path(directory.root))
    except UserError:
        return Settings()


def _press(api: Any, press: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    """A button of formgrader shows any failure with a traceback. Ours are explained in its log."""
    api.failure_is_explained = False
    outcome = press(*arguments, **options)
    if api.failure_is_explained:
        outcome.pop("error", None)
    return outcome


def _mark_as_explained(step: Any) -> None:
    if isinstance(step.parent, NbGraderAPI):
        step.parent.failure_is_explained = True


def _convert_notebooks(converter: Any, _original: Any) -> None:
    directory = converter.coursedir
    command = next(name for kind, name in _COMMANDS.items() if isinstance(converter, kind))
    if command == "grade" and not converter.config.Execute.get("enabled", True):
        _stop(converter, "--no-execute would trust the outputs that students saved, so it is not supported.")
    arguments = [command, *_options(command, converter), "--", *_assignments(directory)]
    # A process of its own, since formgrader's server has threads and must not be forked.
    finished = subprocess.run(
        [sys.executable, "-P", "-m", "autograder", *arguments],
        env=os.environ | {OVERRIDES: _overrides(converter), "PYTHONIOENCODING": "utf-8"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if finished.returncode == 0:
        converter.log.info("%s", finished.stdout)
    elif (command, finished.returncode) == ("grade", 1) and isinstance(converter.parent, NbGraderAPI):
        # The button has done its job, and the work needs a person. Only a script needs the exit status.
        converter.log.warning("%s", finished.stdout)
    else:
        _stop(converter, finished.stdout)


def _options(command: str, converter: Any) -> list[str]:
    directory = converter.coursedir
    options = [f"--course={directory.root}"]
    if command != "build" and directory.student_id != "*":
        options.append(f"--student={directory.student_id}")
    if command == "grade" and converter.force:
        options.append("--force")
    if command == "grade" and converter.config.Autograder.get("unconfined"):
        options.append("--unconfined")
    return options


def _overrides(converter: Any) -> str:
    """The settings that nbgrader's own command line may have changed, as `load_config` takes them."""
    directory, execute = converter.coursedir, converter.config.Execute
    folders = {name: getattr(directory, name) for name in directory.trait_names(config=True)}
    timeout = {"timeout": execute.timeout} if "timeout" in execute else {}
    return json.dumps({"CourseDirectory": folders, "Execute": timeout})


def _assignments(directory: Any) -> list[str]:
    """nbgrader takes a pattern for the assignment."""
    source = Folders(directory).path("source", "*").parent
    names = [path.name for path in source.glob("*/") if fnmatchcase(path.name, directory.assignment_id)]
    taught = [name for name in names if name in _settings(directory).only]
    return sorted(taught or names) or [directory.assignment_id]


def _stop(converter: Any, message: str) -> None:
    _mark_as_explained(converter)
    converter.log.error("%s", message)
    raise NbGraderException(message)
