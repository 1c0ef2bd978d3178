"""Why a submission cannot be graded as it is."""

from enum import Enum

from autograder.common.notes import Note


class Cause(Enum):
    FILES_TOO_LARGE = "The files are larger than the limit of {detail} MB."
    TOO_MANY_FILES = "There are more than {detail} files."
    FOLDERS_TOO_DEEP = "Folders are nested more than {detail} deep."
    CANNOT_OPEN = "A file cannot be opened: {detail}."

    NO_NOTEBOOK = "No notebook of this assignment was handed in. Found: {detail}."
    OTHER_ASSIGNMENT = "{subject} is the notebook of {detail}, and not of this assignment."
    TOO_MANY_NOTEBOOKS = "There are more than {detail} notebooks."
    RIVAL_NOTEBOOKS = "{subject} hold different work. Remove all but the one to grade."

    NOTEBOOK_TOO_LARGE = "{subject} is larger than the limit of {detail} MB. Clear its outputs."
    TOO_MANY_CELLS = "{subject} has more than {detail} cells."
    JSON_TOO_DEEP = "{subject} is nested more than {detail} levels deep."
    NO_CELLS = "{subject} is JSON, but does not hold a notebook's cells."
    EMPTY = "{subject} is an empty file."
    CONFLICT = "{subject} has git conflict markers in it. Resolve the merge."
    NOT_TEXT = "{subject} is not UTF-8 text. Save it again from Jupyter."
    NOT_JSON = "{subject} is not a notebook, but some other file with that name."
    DAMAGED_JSON = "{subject} is truncated or damaged JSON ({detail})."


class Unreadable(Exception):
    def __init__(self, kind: Cause, subject: str = "", detail: str = "") -> None:
        super().__init__(kind, subject, detail)
        self.cause = Note(kind, subject, detail)

    def __str__(self) -> str:
        return str(self.cause)
