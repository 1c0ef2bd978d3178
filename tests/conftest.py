import types
from functools import cache
from pathlib import Path

import pytest

from autograder.checks.trusted import run_trusted

ROOT = Path(__file__).parent.parent
# They take a minute each. Left until last, one of them would keep the other core idle.
_LONGEST_FILES = ("test_course.py", "test_notebooks.py", "test_guides.py", "test_jupyterlab.py")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.name not in _LONGEST_FILES)


@pytest.fixture(scope="session")
def load_reference():
    @cache
    def load(name):
        path = ROOT / "solutions" / name / "reference.py"
        names = run_trusted(path.read_text(encoding="utf-8"), ROOT / "source" / name, str(path))
        return types.SimpleNamespace(**names)

    return load
