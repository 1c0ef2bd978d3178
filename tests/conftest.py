import types
from functools import cache
from pathlib import Path

import pytest

from autograder.checks.trusted import run_trusted

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def load_reference():
    @cache
    def load(name):
        path = ROOT / "solutions" / name / "reference.py"
        names = run_trusted(path.read_text(encoding="utf-8"), ROOT / "source" / name, str(path))
        return types.SimpleNamespace(**names)

    return load
