"""Checking that a notebook's calls of `practice.quiz` name questions that its bank has."""

import ast
from collections.abc import Iterator
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager

from autograder.common.errors import UserError
from autograder.practice.bank import Bank
from autograder.practice.folders import PRACTICE
from autograder.practice.masters import cells_of


def call_problems(notebook: Path, bank: Bank | None) -> Iterator[UserError]:
    """`bank` is the one beside the notebook, or None if that is missing or cannot be read."""
    path = notebook.with_name(PRACTICE)
    for number, ids in _chosen_ids(notebook):
        if not path.is_file():
            yield UserError(f"{notebook}: cell {number} asks for questions, but there is no {PRACTICE}.")
        elif bank:
            try:
                bank.chosen(ids)
            except UserError as error:
                yield UserError(f"{notebook}: cell {number}: {error}")


def _chosen_ids(notebook: Path) -> Iterator[tuple[int, list[object]]]:
    """The cell's number and the ids, as far as they are written out, for each call that has some."""
    for number, cell in enumerate(cells_of(notebook), 1):
        if cell["cell_type"] != "code" or "quiz" not in cell["source"]:
            continue
        try:
            tree = ast.parse(TransformerManager().transform_cell(cell["source"]))
        except SyntaxError:
            continue  # Running the notebook reports it.
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("practice.quiz"):
                ids = _literals(node.args)
                if ids:
                    yield number, ids


def _literals(arguments: list[ast.expr]) -> list[object]:
    values = []
    for argument in arguments:
        try:
            values.append(ast.literal_eval(argument))
        except ValueError:
            continue  # Only a run would tell its value.
    return values
