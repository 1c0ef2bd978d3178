"""Quiz banks and flashcards. A notebook imports this in its first cell, so the rest is imported on use."""


def quiz(*ids: str) -> None:
    """Show this folder's practice questions: those with these ids, in this order, or else all."""
    from autograder.practice.widgets import show_quiz

    show_quiz(ids)


def cards() -> None:
    """Show this folder's flashcards that are due."""
    from autograder.practice.widgets import show_cards

    show_cards()
