"""The pytest plugin: markers and fixtures. By itself, `pytest solutions/ID` checks the reference."""

import zlib
from pathlib import Path
from typing import Any

import pytest

# The grader puts here the links to the student and the reference, and the seed, for the running check.
CONTEXT = pytest.StashKey[tuple[Any, Any, int]]()


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "question(id, forbid=()): the question that a hidden check grades")
    config.addinivalue_line("markers", "weight(points): a hidden check's share of its question")


@pytest.fixture(scope="module")
def _alone(request: pytest.FixtureRequest) -> tuple[Any, Any, int]:
    from autograder.checks.subject import Link, LocalNotebook
    from autograder.checks.trusted import run_reference
    from autograder.course.settings import load_settings

    solutions = Path(request.path).parent
    root = solutions.parent.parent
    link = Link(LocalNotebook(run_reference(solutions, root / "source" / solutions.name)).ask)
    return link, link, load_settings(root).seed


def _context(request: pytest.FixtureRequest) -> tuple[Any, Any, int]:
    return request.config.stash.get(CONTEXT, None) or request.getfixturevalue("_alone")


@pytest.fixture
def student(request: pytest.FixtureRequest) -> Any:
    """The names of the notebook that is being graded."""
    from autograder.checks.subject import Subject

    return Subject(_context(request)[0])


@pytest.fixture
def reference(request: pytest.FixtureRequest) -> Any:
    """The names of the master notebook."""
    from autograder.checks.subject import Subject

    return Subject(_context(request)[1])


@pytest.fixture
def rng(request: pytest.FixtureRequest) -> Any:
    """A NumPy generator, seeded by the course and the check: the same for every student."""
    import numpy as np

    name = request.node.nodeid.partition("::")[2]
    return np.random.default_rng([_context(request)[2], zlib.crc32(name.encode())])
