"""Quiz banks and flashcards. A notebook imports this in its first cell, so the rest is imported on use."""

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
    from autograder.common.handout import to_install

    if advice := to_install("For practice questions", *_LIBRARIES):
        print(advice)
        return

    from autograder.practice.widgets import show_quiz

    show_quiz(ids)


def cards() -> None:
    """Show this folder's flashcards that are due."""
    from autograder.common.handout import to_install

    if advice := to_install("For flashcards", *_LIBRARIES):
        print(advice)
        return

    from autograder.practice.widgets import show_cards

    show_cards()
