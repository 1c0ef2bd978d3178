"""Charging a slip once: a typed answer may follow from the student's own earlier answers. Start at `carry.py`."""
