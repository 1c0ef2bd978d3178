"""An assignment in memory: its masters, its questions and its files."""

import ast
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nbformat import NotebookNode
from nbgrader.utils import compute_checksum, find_all_files

from autograder.common.errors import UserError
from autograder.common.filenames import same_everywhere, yaml_exists
from autograder.common.notebooks import POINTS_IN_TITLE, first_title, graded_cells, nbgrader_fields
from autograder.course import code
from autograder.course.course import Course
from autograder.course.declarations import take_declarations
from autograder.course.fitting.fit import Fit
from autograder.course.questions import MasterCell, MasterQuestion, Role
from autograder.course.releases.deriving import derive, give_ids, read_master
from autograder.course.releases.markers import regions
from autograder.course.releases.quizcells import HIDDEN_CALL, SKIP_TAG, insert_quiz

if TYPE_CHECKING:
    from autograder.practice.graded import GradedQuestion


class Master:
    """One notebook as course.yaml fits it. `whole` is the same as it is written."""

    def __init__(
        self, course: Course, path: Path, quiz: list["GradedQuestion"], fit: Fit, whole: "Master | None"
    ) -> None:
        self.path, self.name, self.whole = path, path.stem, whole or self
        solved, known = read_master(path), regions(course.config)
        self.declarations = take_declarations(path, solved)
        self.skipped = fit.apply(solved)
        if quiz:
            insert_quiz(solved, quiz, known)
            give_ids(solved, self.name)
        self.blank, self.release, with_stub = derive(course, path, solved)
        released = {cell.id: cell.source for cell in self.release.cells}
        markers = (known.solution.begin, known.solution.end)
        answers = {cell.id: _without_markers(cell, markers) for cell in solved.cells}
        self.cells = [
            _describe(c, released.get(c.id, ""), answers.get(c.id, c.source), with_stub.get(c.id))
            for c in self.blank.cells
        ]
        written = {question.id: question.points for question in whole.questions} if whole else {}
        self.questions: list[MasterQuestion] = list(
            self._questions({question.id for question in quiz}, written)
        )

    @cached_property
    def skipped_cells(self) -> list[MasterCell]:
        kept = {cell.cell["id"] for cell in self.cells}
        return [cell for cell in self.whole.cells if cell.cell["id"] not in kept]

    @property
    def title(self) -> str:
        return first_title(cell.released for cell in self.cells if not cell.is_code) or self.name

    def answered(self, answers: Mapping[MasterCell, str]) -> dict[str, Any]:
        """The release, as a student who typed these answers would save it."""
        typed = {cell.cell["id"]: answers[cell] for cell in self.cells if cell in answers}
        cells = [{**cell, "source": typed.get(cell.id, cell.source)} for cell in self.release.cells]
        return {**self.release, "cells": cells}

    def prompts_of(self, question: MasterQuestion) -> list[MasterCell]:
        """The text since the question before."""
        number = self.questions.index(question)
        start = self.cells.index(self.questions[number - 1].cell) + 1 if number else 0
        return [cell for cell in self.cells[start : self.cells.index(question.cell)] if not cell.is_code]

    def _questions(self, quiz: set[str], written: Mapping[str, float]) -> Iterator[MasterQuestion]:
        titles = {cell["id"]: title for cell, title in graded_cells(self.release.cells)}
        answers: list[MasterCell] = []
        last_code: tuple[MasterCell, ...] = ()
        for number, cell in enumerate(self.cells):
            if cell.is_answer:
                answers.append(cell)
            if cell.role in (Role.TEST, Role.WRITTEN, Role.TASK):
                title = POINTS_IN_TITLE.sub("", titles.get(cell.cell["id"], cell.name))
                points = float(nbgrader_fields(cell.cell)["points"])
                own = tuple(answers)
                yield MasterQuestion(
                    cell.name,
                    self.name,
                    title,
                    points,
                    cell,
                    own,
                    assessed=own or last_code,
                    is_quiz=cell.name in quiz,
                    written_points=written.get(cell.name, points),
                    above=tuple(other for other in self.cells[:number] if other.is_code),
                )
                last_code = tuple(answer for answer in own if answer.is_code) or last_code
                answers = []


class Assignment:
    """As course.yaml fits it. `whole` is the assignment as it is written, with nothing skipped."""

    def __init__(self, course: Course, name: str, fitted: bool = True) -> None:
        self.course, self.id = course, name
        self.whole, self.fit = self, Fit(name)
        skip, points = course.settings.skip.get(name, []), course.settings.points.get(name, {})
        if fitted and (skip or points):
            self.whole = Assignment(course, name, fitted=False)
            self.fit = Fit(name, skip, points, self.whole.questions)
            self.fit.check_ids()
        self.source, self.solutions = course.path("source", name), course.solutions(name)
        quiz = self.fit.quiz(_load_quiz(self.solutions / "quiz.yaml", course.settings.seed))
        self.quiz = {question.id: question for question in quiz}
        paths = sorted(self.source.glob("[!.]*.ipynb"), key=same_everywhere)
        written = {} if self.whole is self else {master.path: master for master in self.whole.masters}
        self.masters: list[Master] = [
            Master(course, path, quiz if path == paths[-1] else [], self.fit, written.get(path))
            for path in paths
        ]
        self.questions: list[MasterQuestion] = [q for master in self.masters for q in master.questions]
        self.declarations = [declared for master in self.masters for declared in master.declarations]
        self.fit.check_outcome(self.questions)
        self.checked = {q.id: q for q in self.questions if q.cell.has_hidden_checks and q.id not in self.quiz}
        with_hidden_checks = [question for question in self.questions if question.cell.has_hidden_checks]
        if len(with_hidden_checks) > len(self.checked) + len(quiz):
            raise UserError(f"{self.source}: two notebooks have hidden checks under one id. Rename one.")

    @cached_property
    def code_cells(self) -> list[MasterCell]:
        """Those of all the masters that grading runs."""
        return [cell for master in self.masters for cell in master.cells if cell.is_code and not cell.skipped]

    @cached_property
    def skipped_names(self) -> dict[str, str]:
        """The names that have gone with skipped questions, each with its question."""
        return {name: by for master in self.masters for name, by in master.skipped.names.items()}

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)

    @cached_property
    def files(self) -> dict[str, Path]:
        """What is released beside the notebooks."""
        found = map(Path, find_all_files(str(self.source), [*self.course.directory.ignore, "*.ipynb"]))
        return {path.relative_to(self.source).as_posix(): path for path in sorted(found, key=same_everywhere)}

    @cached_property
    def material(self) -> dict[str, Path]:
        """The files that answers may rest on, and that are the same for every student."""
        others = ("cards.yaml", "practice.yaml", *self.editable_files)
        return {name: path for name, path in self.files.items() if name not in others}

    @cached_property
    def cards(self) -> dict[str, str]:
        """The question on each flashcard, by id."""
        if "cards.yaml" not in self.files:
            return {}
        from autograder.practice.deck import load_deck

        return {card.id: card.question for card in load_deck(self.files["cards.yaml"])}

    @property
    def editable_files(self) -> list[str]:
        """Released files of which the student's version counts."""
        return list(self.course.config.Autograde.get("exclude_overwriting", {}).get(self.id, []))

    def solution_code(self, changes: Mapping[MasterCell, str] | None = None, end: int | None = None) -> str:
        """The masters' cells before `end` as one module, with some answers changed."""
        cells = [cell for cell in self.code_cells[:end] if cell.role is not Role.TEST]
        text = "\n\n\n".join(code.without_magics((changes or {}).get(c, c.solved)).strip("\n") for c in cells)
        lines = text.split("\n")
        for statement in reversed(code.statements(text)):
            # Figures and visible checks are slow to import, and no use to a solution.
            if self._is_unused_import_of_ours(statement, text):
                del lines[code.line_range(statement)]
        return "\n".join(lines) + "\n"

    def _is_unused_import_of_ours(self, statement: ast.stmt, text: str) -> bool:
        names = code.imported_by(statement)
        is_from_package = code.text_of(statement, text).startswith("from autograder")
        is_released_module = all(f"{name}.py" in self.files for name in names)
        is_used = any(f"{name}." in text or f"{name}(" in text for name in names)
        return bool(names) and (is_from_package or is_released_module) and not is_used


def _load_quiz(path: Path, seed: int) -> list["GradedQuestion"]:
    if not yaml_exists(path):
        return []
    from autograder.practice.graded import load_graded

    return load_graded(path, seed)


def _without_markers(cell: NotebookNode, markers: tuple[str, str]) -> str:
    """The solved text, less any `name = ...` that the solution replaces."""
    lines = [line for line in cell.source.split("\n") if not any(marker in line for marker in markers)]
    if cell.cell_type == "code" and markers[0] in cell.source:
        source = "\n".join(lines)
        answered = code.defined_names(source, placeholders=False)
        for statement in reversed(code.statements(source)):
            if code.holds_no_work(statement) and code.defined_by(statement) & answered:
                del lines[code.line_range(statement)]
    return "\n".join(lines)


def _describe(cell: NotebookNode, released: str, solved: str, with_stub: str | None) -> MasterCell:
    fields, is_code = nbgrader_fields(cell), cell.cell_type == "code"
    if fields.get("task"):
        role = Role.TASK
    elif fields.get("solution"):
        role = Role.WRITTEN if fields.get("grade") else Role.ANSWER
    elif fields.get("grade"):
        role = Role.TEST
    else:
        role = Role.LOCKED if fields.get("locked") else Role.GIVEN
    tags = cell.metadata.get("tags", [])
    skipped = role in (Role.GIVEN, Role.LOCKED) and (SKIP_TAG in tags or "skip-execution" in tags)
    name = "" if role is Role.GIVEN else fields["grade_id"]
    hidden = role is Role.TEST and HIDDEN_CALL in cell.source
    checksums = {fields.get("checksum")}
    if with_stub is not None:
        checksums.add(compute_checksum(NotebookNode(cell, source=with_stub)))
    return MasterCell(cell, released, solved, role, name, is_code, skipped, hidden, frozenset(checksums))
