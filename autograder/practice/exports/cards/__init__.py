"""Formats for decks. `export` takes each assignment's cards."""
