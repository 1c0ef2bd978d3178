"""Finding and reading what a student handed in, and restoring the notebook. Nothing here runs their code."""
