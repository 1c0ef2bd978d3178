import types
from functools import cache
from pathlib import Path

import pytest

from autograder.checks.trusted import run_reference

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def load_reference():
    @cache
    def load(name):
        return types.SimpleNamespace(**run_reference(ROOT / "solutions" / name, ROOT / "source" / name))

    return load
