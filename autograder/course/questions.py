"""The cells and the questions of a master, and what each asks of a student."""

import ast
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from autograder.common.notebooks import Cell
from autograder.course import code, flow


class Role(StrEnum):
    GIVEN = "given"
    LOCKED = "locked"
    ANSWER = "answer"
    WRITTEN = "written"
    TEST = "test"
    TASK = "task"


@dataclass(frozen=True, eq=False)
class MasterCell:
    # As the grader has it: without the solution, but with its hidden tests and mark scheme.
    cell: Cell
    # Its text as students get it, and with the master's answer.
    released: str
    solved: str
    role: Role
    # nbgrader's `grade_id`, if it has one.
    name: str
    is_code: bool
    # It is tagged not to run at grading, as figures are. This has nothing to do with `skip` in course.yaml.
    skipped: bool
    has_hidden_checks: bool
    # Its own, and the one that it has if the course was released by nbgrader alone.
    checksums: frozenset[str | None]

    @property
    def is_answer(self) -> bool:
        return self.role in (Role.ANSWER, Role.WRITTEN)

    @cached_property
    def defines(self) -> set[str]:
        return code.defined_names(self.released) or code.defined_names(self.solved)

    @cached_property
    def sets(self) -> set[str]:
        """Also by a loop, a branch or a change in place."""
        statements = flow.statements_of(self.solved) if self.is_code else []
        return {name for statement in statements if not statement.is_import for name in statement.touches}


@dataclass(frozen=True)
class MasterQuestion:
    """A cell that carries points, and the answers that it is about."""

    id: str
    notebook: str
    title: str
    points: float
    cell: MasterCell
    # The answer cells since the question before.
    answers: tuple[MasterCell, ...]
    # `answers`, or for a further test of the same work, the last that were code.
    assessed: tuple[MasterCell, ...] = field(compare=False)
    is_quiz: bool
    # As the master has them, whatever course.yaml says. A plain test's partial credit is out of these.
    written_points: float
    # The notebook's code cells before it.
    above: tuple[MasterCell, ...] = field(compare=False, repr=False)

    @cached_property
    def asks(self) -> set[str]:
        """The names that its answer defines."""
        return {name for cell in self.assessed if cell.is_code for name in cell.defines}

    @cached_property
    def asked_so_far(self) -> set[str]:
        """The names that its answer and all earlier ones define."""
        return {name for cell in self.above if cell.is_answer for name in cell.defines}

    @cached_property
    def solution(self) -> list[flow.Statement]:
        """The statements of the master's answer."""
        return [line for cell in self.assessed if cell.is_code for line in flow.statements_of(cell.solved)]

    @cached_property
    def solution_reads(self) -> set[str]:
        """The names that the master's answer takes from other cells."""
        return {name for cell in self.assessed if cell.is_code for name in flow.names_read_by(cell.solved)}

    @cached_property
    def can_be_guessed(self) -> bool:
        """Its key is a choice or a whole number, of which a few tries could cover all."""
        statements = (s for cell in self.assessed if cell.is_code for s in code.statements(cell.solved))
        values = (statement.value for statement in statements if isinstance(statement, ast.Assign))
        keys = (value.value for value in values if isinstance(value, ast.Constant))
        return self.is_quiz or any(isinstance(key, str | int) for key in keys)

    @cached_property
    def asks_for_code(self) -> bool:
        """Functions and classes, as against values."""
        defining = [statement for statement in self.solution if statement.binds & self.asks]
        return bool(defining) and all(statement.is_definition for statement in defining)

    @cached_property
    def whole_test(self) -> str:
        """Its code, after the statements of earlier tests that make what it reads."""
        earlier = [
            s for cell in self.above if cell.role is Role.TEST for s in flow.statements_of(cell.solved)
        ]
        made = {name for statement in earlier if not statement.is_import for name in statement.binds}
        parts = [code.without_magics(self.cell.solved)]
        wanted = flow.names_read_by(parts[0])
        for cell in reversed(self.above):
            for statement in reversed(flow.statements_of(cell.solved)):
                is_needed = cell.role is Role.TEST and (statement.binds | statement.changes & made) & wanted
                if statement.always_binds or statement.is_definition:
                    wanted -= statement.binds
                if is_needed:
                    parts.insert(0, statement.text)
                    wanted |= statement.reads | statement.reads_later
        return "\n".join(parts)

    @cached_property
    def test_reads(self) -> set[str]:
        """Also through the functions that the course gives."""
        names = flow.names_read_by(self.whole_test)
        given = (s for cell in self.above if not cell.is_answer for s in flow.statements_of(cell.solved))
        for statement in reversed(list(given)):
            if statement.is_definition and statement.binds & names:
                names |= statement.reads_later
        return names

    @cached_property
    def as_tested(self) -> "MasterQuestion":
        """For diagnosis alone: a further plain test that reads nothing of `assessed` is about earlier answers."""
        if (
            self.answers
            or self.cell.has_hidden_checks
            or any(c.sets & self.test_reads for c in self.assessed)
        ):
            return self
        last = {name: cell for cell in self.above if cell.is_answer for name in cell.sets & self.test_reads}
        return replace(self, assessed=tuple(c for c in self.above if c in last.values())) if last else self

    @cached_property
    def variables(self) -> set[str]:
        """Those that its answer sets and its plain test reads."""
        names = {name for cell in self.assessed for name in cell.sets} | self.asks
        # `json.dump(...)` looks like a change of `json`.
        above = (line for cell in self.above for line in flow.statements_of(cell.solved))
        names -= {name for line in above if line.is_import for name in line.binds} - self.asks
        return set() if self.cell.has_hidden_checks else names & self.test_reads - self.functions

    @cached_property
    def functions(self) -> set[str]:
        """Those of `asks` that its test calls on. The master's own constants and helpers are not asked for."""
        code_cells = [cell for cell in self.assessed if cell.is_code]
        defined = {name for line in self.solution if line.is_definition for name in line.binds} & self.asks
        if self.cell.has_hidden_checks:
            return defined
        in_the_stub = {name for cell in code_cells for name in code.defined_names(cell.released)}
        called = {name for statement in flow.statements_of(self.whole_test) for name in statement.calls}
        tested = defined & (in_the_stub | self.test_reads) | called & self.asks
        # The test may reach them through a given function.
        return defined if self.asks_for_code and not tested else tested
