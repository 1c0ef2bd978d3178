"""Keeps a bare `pytest` in a course away from students' files, which it would run with the user's rights."""

from functools import cache
from pathlib import Path

import pytest

from autograder.common.errors import UserError
from autograder.course.course import Course


@cache
def students_folders(root: Path) -> list[Path]:
    try:
        course = Course(root)
    except UserError as error:
        raise pytest.UsageError(str(error)) from None
    return [folder.resolve() for folder in course.from_students]
