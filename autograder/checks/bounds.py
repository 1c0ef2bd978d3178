"""Keeps a bare `pytest` in a course away from students' files, which it would run with the user's rights."""

from functools import cache
from pathlib import Path

import pytest

from autograder.common.errors import UserError
from autograder.course.course import Course
from autograder.course.inbound import exchange_root


@cache
def students_folders(root: Path) -> list[Path]:
    try:
        course = Course(root)
    except UserError as error:
        raise pytest.UsageError(str(error)) from None
    directory = course.directory
    downloads = course.config.ZipCollectApp.get("downloaded_directory", "downloaded")
    names = (directory.submitted_directory, directory.autograded_directory, directory.feedback_directory)
    return [(course.root / name).resolve() for name in (*names, downloads, exchange_root(course))]
