"""The pytest plugin, in a course and in the other projects on the same machine."""

import subprocess
import sys

import pytest
from support import Sample

OTHERS_TESTS = """
import sys
import pytest
import autograder

def test_the_name_is_theirs():
    assert autograder.OWNER == "another project"

def test_nothing_is_added(request):
    assert not [line for line in request.config.getini("markers") if line.startswith(("question", "weight"))]
    assert not [name for name in sys.modules if name.startswith(("autograder.", "nbgrader", "numpy"))]

@pytest.mark.parametrize("name", ["rng", "student", "reference"])
def test_no_fixture(request, name):
    with pytest.raises(pytest.FixtureLookupError):
        request.getfixturevalue(name)
"""
OWN_FIXTURES = """
import pytest

@pytest.fixture
def tosses(rng):
    return rng[1].integers(2, size=4)

@pytest.fixture
def rng(rng):
    return "wrapped", rng
"""
OWN_CHECK = """
import pytest

@pytest.mark.question("rate")
def test_own(student, reference, tosses):
    assert student.rate == reference.rate and len(tosses) == 4
"""
NO_FIXTURE = """
import pytest

def test_no_fixture(request):
    with pytest.raises(pytest.FixtureLookupError):
        request.getfixturevalue("rng")
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def last_line_of_pytest(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "--strict-markers", "-q", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()[-1]


def test_another_project_is_left_alone_though_it_uses_our_names(tmp_path):
    files = {
        "autograder.py": "OWNER = 'another project'",
        "gradebook.db": "",
        "solutions/one/test_one.py": OTHERS_TESTS,
        "feedback/test_feedback.py": "def test_collected(): pass",
    }
    write(tmp_path, files)
    assert last_line_of_pytest(tmp_path).startswith("6 passed")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = Sample.starter(tmp_path_factory.mktemp("plugin") / "course").root
    (root / "solutions/warmup/test_warmup.py").unlink()
    files = {
        "solutions/warmup/conftest.py": OWN_FIXTURES,
        "solutions/warmup/test_own.py": OWN_CHECK,
        "tools/test_tools.py": NO_FIXTURE,
        "submitted/ada/warmup/test_hers.py": "raise SystemExit('a file of a student was run')",
    }
    write(root, files)
    return root


@pytest.mark.parametrize(("folder", "passed"), [(".", 4), ("solutions/warmup", 3)])
def test_in_a_course_only_hidden_checks_get_the_fixtures_and_may_override_them(course, folder, passed):
    """Two of them are declared in the master."""
    assert last_line_of_pytest(course / folder).startswith(f"{passed} passed")
