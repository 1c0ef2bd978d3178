"""What pytest loads in every project on a machine that has the autograder.

Outside a course it does nothing. It is no part of the `autograder` package, and imports that only in a
course, because other projects have modules of the same name.
"""

from collections.abc import Generator
from functools import cache
from pathlib import Path

import pytest


def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """The root's conftest.py can override only those fixtures that were there before it."""
    if _holds_hidden_checks(early_config.rootpath):
        early_config.pluginmanager.import_plugin("autograder.checks.plugin")


def pytest_collectstart(collector: pytest.Collector) -> None:
    is_below_root = isinstance(collector, pytest.Directory) and collector.path != collector.config.rootpath
    if is_below_root and _holds_hidden_checks(collector.path):
        from autograder.checks.plugin import offer_to

        offer_to(collector)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    """The checks that the masters declare are listed beside the files of written ones."""
    report = yield
    if isinstance(collector, pytest.Directory) and _holds_hidden_checks(collector.path):
        from autograder.checks.typed.collecting import DeclaredChecks

        report.result.insert(0, DeclaredChecks.within(collector))
    return report


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    """Only a course that pytest searches as a whole is opened, so `pytest solutions/ID` stays quick."""
    path = collection_path.resolve()
    for course in filter(_is_course, path.parents):
        searched = ((config.invocation_params.dir / argument).resolve() for argument in config.args)
        if any(course.is_relative_to(top) for top in searched):
            from autograder.checks.bounds import students_folders

            if path in students_folders(course):
                return True
    return None


def _holds_hidden_checks(folder: Path) -> bool:
    return folder.parent.name == "solutions" and _is_course(folder.parent.parent)


@cache
def _is_course(folder: Path) -> bool:
    """A course that needs no configuration has a gradebook, as other programs do, and also masters."""
    if (folder / "nbgrader_config.py").is_file():
        return True
    return (folder / "gradebook.db").is_file() and any(folder.glob("*/*/*.ipynb"))
