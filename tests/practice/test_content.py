"""The course's own banks and decks."""

from pathlib import Path

import pytest

from autograder.practice.audit import audit
from autograder.practice.bank import Bank
from autograder.practice.deck import load_deck
from autograder.practice.kinds import question_types
from autograder.practice.plaintext import to_text

ROOT = Path(__file__).parents[2]
ASSIGNMENTS = sorted({path.parent.name for path in ROOT.glob("source/*/*.ipynb")} - {"warmup"})


def banks(assignment):
    return Bank(ROOT / "source" / assignment / "practice.yaml"), Bank(
        ROOT / "solutions" / assignment / "quiz.yaml"
    )


@pytest.fixture(scope="module")
def variants():
    return [
        variant for assignment in ASSIGNMENTS for bank in banks(assignment) for variant in bank.variants(0)
    ]


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_each_assignment_has_enough(assignment):
    practice, graded = banks(assignment)
    cards = load_deck(ROOT / "source" / assignment / "cards.yaml")
    assert len(practice.questions) >= 9
    assert len(graded.questions) >= 4
    assert len(cards) >= 10
    assert {bool(card.cloze) for card in cards} == {True, False}
    assert audit(ROOT / "source" / assignment, ROOT / "solutions" / assignment) == []


def test_the_course_uses_every_type_and_many_parameters(variants):
    assert len(ASSIGNMENTS) >= 12
    assert {variant.question.type for variant in variants} == set(question_types())
    assert sum(bool(variant.question.parameters) for variant in variants) >= 25


@pytest.mark.parametrize("pick", [max, min])
def test_guessing_by_length_is_little_better_than_chance(variants, pick):
    tasks = [variant.task for variant in variants if variant.question.type == "choice"]
    won = sum(
        pick(task.options, key=lambda text: len(to_text(text))) == task.options[task.right[0]]
        for task in tasks
    )
    assert won <= 1.6 * sum(1 / len(task.options) for task in tasks)


def test_no_tex_is_left_in_the_terminal(variants):
    for variant in variants:
        assert "\\" not in to_text(f"{variant.statement}\n\n{variant.worked_answer}"), variant.question.id
