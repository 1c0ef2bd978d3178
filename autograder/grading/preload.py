"""Starting a fork server with the libraries that the work to come will import."""

import contextlib
import py_compile
import re
import sys
import tempfile
import warnings
from collections.abc import Iterable
from pathlib import Path

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.code import imported_modules
from autograder.course.course import Course
from autograder.sandbox.client import ForkServer
from autograder.sandbox.confine import Obstacle
from autograder.sandbox.rehearsal import find_obstacle
from autograder.submission.files import Submission
from autograder.submission.workspace import given_files

# Preloading is not confined, so of a student's choices only these are taken.
_TRUSTED = re.compile(
    r"decimal|fractions|statistics"
    r"|numpy|pandas|sympy|seaborn|matplotlib\.pyplot|scipy\.(special|stats|linalg|optimize|sparse|integrate)"
    r"|sklearn\.(naive_bayes|linear_model|metrics|model_selection|datasets|preprocessing|calibration|pipeline"
    r"|discriminant_analysis|feature_extraction\.text)"
)
# These start threads or do things on import, which a fork does not inherit.
_NEVER = {"tensorflow", "keras", "jax", "torch", "polars", "duckdb", "this", "antigravity", "__future__"}


def obstacle(course: Course) -> Obstacle | None:
    """Why this course's student code cannot be confined here, if it cannot."""
    return find_obstacle(tuple(course.secrets), _readable(course))


def start_server(assignment: Assignment, submissions: Iterable[Submission], confined: bool) -> ForkServer:
    course = assignment.course
    if confined and (found := obstacle(course)):
        raise UserError(
            f"student code cannot be confined here: {found.cause}. None was run.\n"
            "Grade in CI instead: push the submissions, let the Grade workflow run, and `autograder merge` its "
            'results. See "In GitHub Actions" in docs/graders.md.\n'
            f"To grade here, {found.cure}.\n"
            "Only for work that you trust, --unconfined runs it with your own rights."
        )
    modules = set(_fit_to_preload(_imports_of(assignment), assignment))
    return ForkServer(modules | trusted_imports(submissions), course.secrets, _readable(course), confined)


def trusted_imports(submissions: Iterable[Submission]) -> set[str]:
    return {module for work in submissions for module in work.imports() if _TRUSTED.fullmatch(module)}


def preload_what_the_master_loaded(
    assignment: Assignment, server: ForkServer, modules: Iterable[str]
) -> None:
    """Libraries import much only when it is first used, and would do so again in every student's process."""
    server.preload(_fit_to_preload(modules, assignment))


def compile_given_modules(assignment: Assignment, server: ForkServer) -> dict[str, Path]:
    """Files for `__pycache__` in each working folder. Python passes over one whose source is not the same."""
    folder, given, compiled = Path(tempfile.mkdtemp(dir=server.scratch)), given_files(assignment), {}
    for name in {f"{module}.py" for module in _imports_of(assignment)} & given.keys():
        cached = f"__pycache__/{name.removesuffix('.py')}.{sys.implementation.cache_tag}.pyc"
        with contextlib.suppress(py_compile.PyCompileError), warnings.catch_warnings(action="ignore"):
            py_compile.compile(
                str(given[name]),
                cfile=str(folder / cached),
                dfile=name,
                doraise=True,
                optimize=0,
                invalidation_mode=py_compile.PycInvalidationMode.CHECKED_HASH,
            )
            compiled[cached] = folder / cached
    return compiled


def _imports_of(assignment: Assignment) -> set[str]:
    cells = (
        cell for master in assignment.masters for cell in master.cells if cell.is_code and not cell.skipped
    )
    modules = {module for cell in cells for module in imported_modules(cell.solved)}
    for name, path in assignment.files.items():
        if name.endswith(".py"):
            modules |= imported_modules(path.read_text("utf-8", errors="replace"), indented=False)
    return modules


def _fit_to_preload(modules: Iterable[str], assignment: Assignment) -> list[str]:
    local = {name.partition("/")[0].removesuffix(".py") for name in assignment.files}
    return [module for module in modules if module.partition(".")[0] not in local | _NEVER]


def _readable(course: Course) -> tuple[Path, ...]:
    return tuple(course.root / path for path in course.settings.readable)
