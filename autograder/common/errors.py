"""The error that a person can put right."""


class UserError(Exception):
    """A fault in a command, a course or an input. Its message says where, and what to do."""
