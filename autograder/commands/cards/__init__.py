"""Review flashcards in the terminal, or export them."""
