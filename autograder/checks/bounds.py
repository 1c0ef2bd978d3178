"""Keeps a bare `pytest` in a course away from students' files, which it would run with the user's rights."""

from functools import cache
from pathlib import Path

import pytest

from autograder.common.errors import UserError

_SIGNS_OF_A_COURSE = ("nbgrader_config.py", "gradebook.db")


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    """Only a course that pytest searches as a whole is opened, so `pytest solutions/ID` stays quick."""
    searched = [(config.invocation_params.dir / argument).resolve() for argument in config.args]
    path = collection_path.resolve()
    for folder in path.parents:
        if any(folder.is_relative_to(top) for top in searched) and path in _students_folders(folder):
            return True
    return None


@cache
def _students_folders(root: Path) -> list[Path]:
    if not any((root / name).is_file() for name in _SIGNS_OF_A_COURSE):
        return []
    from autograder.course.course import Course
    from autograder.course.inbound import exchange_root

    try:
        course = Course(root)
    except UserError as error:
        raise pytest.UsageError(str(error)) from None
    directory = course.directory
    downloads = course.config.ZipCollectApp.get("downloaded_directory", "downloaded")
    names = (directory.submitted_directory, directory.autograded_directory, directory.feedback_directory)
    return [(course.root / name).resolve() for name in (*names, downloads, exchange_root(course))]
