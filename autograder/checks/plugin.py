"""The pytest plugin: markers and fixtures. By itself, `pytest solutions/ID` checks the reference."""

import inspect
from pathlib import Path
from typing import Any

import pytest

# The grader puts the running check's `Context` here.
CONTEXT = pytest.StashKey[Any]()


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "question(id, forbid=()): the question that a hidden check grades")
    config.addinivalue_line(
        "markers", "weight(share): a hidden check's share of its question, relative to the others'"
    )


@pytest.fixture(scope="module")
def _assignment_alone(request: pytest.FixtureRequest) -> Any:
    from autograder.checks.reference import Reference
    from autograder.course.assignment import Assignment
    from autograder.course.course import Course

    solutions = Path(request.path).parent
    course = Course(solutions.parent.parent)
    return Reference(Assignment(course, solutions.name, fitted=False)), course.settings.seed


@pytest.fixture
def _reference_alone(request: pytest.FixtureRequest, _assignment_alone: Any) -> Any:
    from autograder.checks.context import Context
    from autograder.checks.subject import Link, LocalNotebook

    reference, seed = _assignment_alone
    marker = request.node.get_closest_marker("question")
    link = Link(LocalNotebook(reference.names_at(marker.args[0] if marker else "")).ask)
    return Context(link, link, seed)


def _fixture(request: pytest.FixtureRequest) -> Any:
    context = request.config.stash.get(CONTEXT, None) or request.getfixturevalue("_reference_alone")
    return context.fixtures(request.node.nodeid)[request.fixturename]


@pytest.fixture
def student(request: pytest.FixtureRequest) -> Any:
    """The names of the notebook that is being graded."""
    return _fixture(request)


@pytest.fixture
def reference(request: pytest.FixtureRequest) -> Any:
    """The names of the master notebook."""
    return _fixture(request)


@pytest.fixture
def rng(request: pytest.FixtureRequest) -> Any:
    """A NumPy generator, seeded by the course and the check: the same for every student."""
    return _fixture(request)


def offer_to(folder: pytest.Collector) -> None:
    """For a run that has other tests too: only the checks in `folder` get the fixtures."""
    if not hasattr(pytest, "register_fixture"):
        # Before pytest 9.1, a plugin can only give them to the whole of this run.
        folder.config.pluginmanager.import_plugin(__name__)
        return
    pytest_configure(folder.config)
    once = inspect.unwrap(_assignment_alone)
    pytest.register_fixture(name=once.__name__, func=once, node=folder, scope="module")
    for function in map(inspect.unwrap, (_reference_alone, student, reference, rng)):
        pytest.register_fixture(name=function.__name__, func=function, node=folder)
