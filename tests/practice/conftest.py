import re
from pathlib import Path
from textwrap import dedent

import pytest

from autograder.practice.bank import Bank

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def log_path(tmp_path, monkeypatch):
    """No test touches the user's own review log."""
    path = tmp_path / "state" / "reviews.jsonl"
    monkeypatch.setenv("AUTOGRADER_REVIEWS", str(path))
    return path


@pytest.fixture(scope="session")
def manual(tmp_path_factory):
    """A fetched assignment, `coins`, made of the examples in docs/banks.md: one of every type."""
    *questions, deck = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/banks.md").read_text("utf-8"), re.S)
    folder = tmp_path_factory.mktemp("fetched") / "coins"
    folder.mkdir()
    (folder / "practice.yaml").write_text("\n".join(questions), "utf-8")
    (folder / "cards.yaml").write_text(deck, "utf-8")
    return folder


@pytest.fixture(scope="session")
def bank(manual):
    return Bank(manual / "practice.yaml")


@pytest.fixture(scope="session")
def variants(bank):
    """The manual's questions by type, with seed 1."""
    return {variant.question.type: variant for variant in bank.variants(1)}


@pytest.fixture
def write(tmp_path):
    def write(text, name="practice.yaml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text).lstrip("\n"), "utf-8")
        return path

    return write


@pytest.fixture
def one_question(write):
    """A bank of one question, whose own lines start at line 4."""

    def one_question(*lines, name="practice.yaml"):
        return write("\n    ".join(["questions:\n  - id: q", "explanation: Because.", *lines]), name)

    return one_question
