"""Fitting a master to `skip` and `points` in course.yaml, in memory. Start at `fit.py`."""
