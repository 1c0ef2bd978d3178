"""Labelled texts from installed libraries, from 20 newsgroups or from a CSV file, split into three parts."""

import ast
import csv
import functools
import importlib.util
from pathlib import Path
from typing import NamedTuple

import numpy as np

from autograder.common.errors import UserError

LIBRARIES = ["matplotlib.axes", "numpy.lib", "scipy.stats", "sklearn.metrics"]
NEWSGROUPS = ["comp.graphics", "rec.sport.hockey", "sci.med", "sci.space"]
PARTS = ["train", "val", "test"]
MAX_MEGABYTES = 20
MAX_CLASSES = 30
MIN_CLASS_SIZE = 5


class Part(NamedTuple):
    texts: np.ndarray
    labels: np.ndarray


class Corpus(NamedTuple):
    train: Part
    validation: Part
    test: Part


def load(source):
    """The corpus named "docstrings" or "newsgroups", or the one in a CSV file. Rows are grouped by label."""
    readers = {"docstrings": _docstrings, "newsgroups": _newsgroups}
    rows = readers[source]() if source in readers else _csv_rows(Path(source))
    labels, texts, parts = (np.array(column, dtype=object) for column in zip(*sorted(rows), strict=True))
    labels = labels.astype(str)
    classes = np.unique(labels)
    if not 2 <= len(classes) <= MAX_CLASSES:
        raise UserError(f"{source} needs 2 to {MAX_CLASSES} different labels, and has {len(classes)}.")
    if not any(parts):
        parts = _stratified_parts(labels)
    if empty := [name for name in PARTS if name not in parts]:
        raise UserError(f"{source} has no row whose split is '{empty[0]}'.")
    if untrained := sorted(set(labels) - set(labels[parts == "train"])):
        raise UserError(f"{source} has no training row with the label '{untrained[0]}'.")
    return Corpus(*(Part(texts[parts == name], labels[parts == name]) for name in PARTS))


def _stratified_parts(labels):
    rng = np.random.default_rng(0)
    parts = np.full(len(labels), "train")
    for label in np.unique(labels):
        rows = rng.permutation(np.flatnonzero(labels == label))
        if len(rows) < MIN_CLASS_SIZE:
            raise UserError(
                f"Each label needs {MIN_CLASS_SIZE} texts or more, and '{label}' has {len(rows)}."
            )
        test, validation, _ = np.split(rows, [round(0.25 * len(rows)), round(0.4 * len(rows))])
        parts[test], parts[validation] = "test", "val"
    return parts


@functools.cache
def _docstrings():
    # Each text is kept once, or a copy of a test text could be among the training texts.
    library_of = {}
    for library in LIBRARIES:
        folder = Path(importlib.util.find_spec(library).origin).parent
        for path in folder.rglob("*.py"):
            if "tests" not in path.relative_to(folder).parts:
                library_of |= dict.fromkeys(_first_paragraphs(path), library)
    return [(library, text, "") for text, library in library_of.items()]


def _first_paragraphs(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            words = (ast.get_docstring(node) or "").split("\n\n")[0].split()
            if len(words) >= 4:
                yield " ".join(words)


@functools.cache
def _newsgroups():
    from sklearn.datasets import fetch_20newsgroups

    try:
        # Headers and signatures name the group or the author, which would make the task too easy.
        posts = fetch_20newsgroups(
            subset="all", categories=NEWSGROUPS, remove=("headers", "footers", "quotes")
        )
    except OSError as error:
        raise UserError(f'The newsgroups could not be downloaded ({error}). Use "docstrings".') from error
    labelled = zip(posts.target, posts.data, strict=True)
    return [(posts.target_names[target], text, "") for target, text in labelled if text.strip()]


def _csv_rows(path):
    if not path.is_file():
        raise UserError(f'There is no file {path}. Choose "docstrings", "newsgroups" or a CSV file.')
    if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
        raise UserError(f"{path} is larger than {MAX_MEGABYTES} MB. Use a sample of its rows.")
    with path.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.reader(file, strict=True, skipinitialspace=True)
        try:
            records = [(reader.line_num, fields) for fields in reader if "".join(fields).strip()]
        except UnicodeDecodeError:
            raise UserError(f'{path} is not UTF-8 text. Save it as "CSV UTF-8".') from None
        except csv.Error as error:
            raise UserError(f"{path}, line {reader.line_num}: {error}. Check the quotation marks.") from None
    header = [name.strip().lower() for name in records[0][1]] if records else []
    if header.count("label") != 1 or header.count("text") != 1:
        raise UserError(
            f"{path} must start with a header that names label and text once, with a comma between."
        )
    if len(records) == 1:
        raise UserError(f"{path} has a header but no texts.")
    return [_csv_row(header, fields, f"{path}, line {line}") for line, fields in records[1:]]


def _csv_row(header, fields, place):
    if len(fields) != len(header):
        raise UserError(
            f"{place}: expected {len(header)} fields and found {len(fields)}. "
            "A text with a comma goes in double quotes."
        )
    row = {name: field.strip() for name, field in zip(header, fields, strict=True)}
    if not row["label"]:
        raise UserError(f"{place}: the label is empty.")
    if "split" in row and row["split"].lower() not in PARTS:
        raise UserError(f"{place}: the split must be train, val or test.")
    return row["label"], row["text"], row.get("split", "").lower()
