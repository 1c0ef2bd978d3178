"""Verdicts before the deadline, a limited number of times. `watch.py` is the loop, and `rule.py` the rule."""
