"""A fast, confined grader for nbgrader courses, and what its notebooks import."""

__version__ = "0.4.0"
