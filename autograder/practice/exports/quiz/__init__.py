"""Formats for quizzes. `export` takes each assignment's variants."""
