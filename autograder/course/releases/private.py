"""How to tell the files that belong in solutions/, under any name and although their original is not there."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

REFERENCE_HEADER = (
    "# Generated from the master notebook by `autograder build`. Edit the master, not this file.\n"
)


class _Kind(NamedTuple):
    holds: str
    home: str
    # Patterns that it always has. The first is quick to look for in a data set.
    signs: list[str]


# A list whose entries each change the answer to a question, which they name by its id.
_CHANGES = [
    r"""question: +['"]?[\w-]+['"]?\s*?([,}#\n]|$)""",
    r"(?m)^ *- +\{? *(name|words|question):",
    r"\b(code|replace):",
]
_KINDS = [
    _Kind("known mistakes", "{id}/mistakes.yaml", [*_CHANGES, r"\b(advice|words):"]),
    _Kind("other right answers", "{id}/alternatives.yaml", _CHANGES),
    _Kind("the words of mistakes", "mistake_words.yaml", ["advice:", r"(?m)^[\w-]+:\s+\{? *(title|advice):"]),
    _Kind("hidden checks", "{id}/test_{id}.py", [r"mark\.question\(", r"\b(student|reference)\.\w"]),
    _Kind("hidden checks", "{id}/test_{id}.py", [r"@follows\(", r"autograder\.checks"]),
    _Kind("a master's solutions", "{id}/reference.py", [re.escape(REFERENCE_HEADER.strip())]),
]
_QUIZ = _Kind(
    "a quiz with its keys",
    "{id}/quiz.yaml",
    ["explanation:", "prompt:", "type:", r"(?m)^\W*questions:\s+[-#\[]"],
)


def misplaced(name: str, text: str, assignment_id: str) -> str:
    """What this file holds and where it belongs, if it is private."""
    # Only its name tells a practice bank from a graded one.
    for kind in _KINDS if PurePosixPath(name).name.startswith("practice") else [*_KINDS, _QUIZ]:
        if all(re.search(sign, text) for sign in kind.signs):
            return f"holds {kind.holds}, and belongs in solutions/{kind.home.format(id=assignment_id)}"
    return ""
