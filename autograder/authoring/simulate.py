"""Notebooks as a student would hand them in, made from the release and the course's own variants."""

import json
import random
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from autograder.authoring.habits import with_habits
from autograder.common.notebooks import Cell
from autograder.course.assignment import Assignment
from autograder.course.questions import MasterCell, Role
from autograder.course.variants import load_alternatives, load_mistakes

Answers = dict[MasterCell, str]

_WRITTEN = "A simulated answer, which argues that $a \\le b$ and $b \\le a$ together give $a = b$."


def right_answers(assignment: Assignment) -> Answers:
    cells = (cell for master in assignment.masters for cell in master.cells if cell.is_answer)
    return {cell: cell.solved if cell.is_code else _WRITTEN for cell in cells}


def write_notebooks(assignment: Assignment, answers: Mapping[MasterCell, str], folder: Path) -> None:
    for master in assignment.masters:
        _save(master.answered(answers), folder / master.path.name)


def _save(notebook: Mapping[str, Any], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook, indent=1))


def _with_a_typo(source: str, draw: random.Random) -> str:
    """A bracket too many, or a name that nothing defines."""
    return source.rstrip() + draw.choice([")", " * fcator"])


class SimulatedClass:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._wrong: dict[str, list[Answers]] = {question.id: [] for question in assignment.questions}
        self._right: dict[str, list[Answers]] = {question.id: [{}] for question in assignment.questions}
        for mistake in load_mistakes(assignment):
            self._wrong[mistake.entry.question].append(mistake.answers)
        for alternative in load_alternatives(assignment):
            self._right[alternative.entry.question].append(alternative.answers)
        for question in assignment.questions:
            if quiz := assignment.quiz.get(question.id):
                self._wrong[question.id] = [{question.answers[-1]: source} for source in quiz.wrong_sources]

    def hand_in(self, student: str, skill: float, folder: Path) -> None:
        """Write their notebooks, with added cells, prints, plots and lines that worked only on their machine."""
        answers, draw = self.answers(student, skill), random.Random(f"{self._assignment.id}/{student}/habits")
        tries: dict[str, list[str]] = {}
        for wrong in (wrong for mistakes in self._wrong.values() for wrong in mistakes):
            for cell, source in wrong.items():
                tries.setdefault(cell.cell["id"], []).append(source)

        def other_try(cell: Cell) -> str | None:
            return draw.choice(tries[cell["id"]]) if cell["id"] in tries else None

        for master in self._assignment.masters:
            notebook = master.answered(answers)
            notebook["cells"] = with_habits(notebook["cells"], draw, other_try)
            _save(notebook, folder / master.path.name)

    def answers(self, student: str, skill: float) -> Answers:
        """Each question is right with probability `skill`, and otherwise a known mistake, a typo or a blank."""
        draw = random.Random(f"{self._assignment.id}/{student}")
        answers = right_answers(self._assignment)
        for question in self._assignment.questions:
            wrong = self._wrong[question.id]
            if draw.random() < skill:
                answers |= draw.choice(self._right[question.id])
            elif wrong and draw.random() < 0.85:
                answers |= draw.choice(wrong)
            elif question.cell.role is Role.TEST and draw.random() < 0.25:
                answers |= {cell: _with_a_typo(cell.solved, draw) for cell in question.answers}
            elif question.cell.role is not Role.TASK:
                answers |= {cell: cell.released for cell in question.answers}
        return answers
