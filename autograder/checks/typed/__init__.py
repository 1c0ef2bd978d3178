"""Checking typed answers: numbers, tables, formulas and choices."""
