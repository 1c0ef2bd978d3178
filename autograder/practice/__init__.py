"""Quiz banks and flashcards. A notebook imports this in its first cell, so the rest is imported on use."""

import os

_LIBRARIES = (
    "anywidget",
    "fsrs",
    "ipywidgets",
    "markdown-it-py",
    "math-core",
    "mdit-py-plugins",
    "platformdirs",
    "pydantic",
    "pyyaml",
)


def quiz(*ids: str) -> None:
    """Show this folder's practice questions: those with these ids, in this order, or else all."""
    if _can_be_shown("For practice questions"):
        from autograder.practice.widgets import show_quiz

        show_quiz(ids)


def cards() -> None:
    """Show this folder's flashcards that are due."""
    if _can_be_shown("For flashcards"):
        from autograder.practice.widgets import show_cards

        show_cards()


def _can_be_shown(purpose: str) -> bool:
    """Prints what to install, if anything. While a notebook is graded, nobody is there to practise."""
    from autograder.common.handout import to_install

    if os.environ.get("NBGRADER_EXECUTION") == "autograde":
        return False
    if advice := to_install(purpose, *_LIBRARIES):
        print(advice)
    return not advice
