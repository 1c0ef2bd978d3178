"""What became of each cell's last run. A kernel keeps an old value when the cell that should replace it fails."""

import ast
import re
import sys
import traceback
import warnings
from dataclasses import dataclass, field
from typing import Any

from IPython.core.getipython import get_ipython

from autograder.common.spelling import nearest
from autograder.common.statements import bound_here, in_same_scope

# For a cell that cannot be parsed. Indented assignments are left out, since most are a function's own.
_SETS_NAME = re.compile(r"^ *(?:def|class) +(\w+)|^ ?(\w+) *=(?!=)", re.MULTILINE)


@dataclass
class Run:
    source: str
    # The last statement that sets each name, or None in a cell that cannot be parsed.
    names: dict[str, ast.stmt | None]
    # Names that an earlier version of this cell set, and this one does not.
    dropped: set[str] = field(default_factory=set)
    error: str | None = None
    # The names that this run failed to set or dropped, with the `id` of the old value that each still held.
    stale: dict[str, int] = field(default_factory=dict)

    def typed_for(self, name: str) -> str:
        """What follows `name =`, without its comment."""
        found = re.findall(rf"^ *{re.escape(name)} *=([^#\n]*)", self.source, re.MULTILINE)
        return found[-1].strip() if found else ""


# By cell id, or by source where the front end sends none. The latest run comes last.
_runs: dict[str, Run] = {}


def notebook_names() -> dict[str, Any]:
    return vars(sys.modules["__main__"])


def in_kernel() -> bool:
    """False in the grader's shell, which follows the statements itself and judges values alone."""
    kernel = getattr(get_ipython(), "kernel", None)
    return kernel is not None and not getattr(kernel, "is_stand_in", False)


def follow_kernel() -> None:
    """Record every run of a cell from now on, and those that the kernel remembers."""
    if in_kernel():
        shell: Any = get_ipython()
        for source in shell.history_manager.input_hist_raw:
            _begin(source, None)
        shell.events.register("pre_run_cell", lambda info: _begin(info.raw_cell, _cell_id(info)))
        shell.events.register("post_run_cell", _end)


def last_run_of(source: str, cell_id: str | None) -> Run | None:
    """None if this cell has not run, or has run as other code since."""
    candidates = [_runs[cell_id]] if cell_id in _runs else reversed(_runs.values())
    return next((run for run in candidates if run.source == source.strip()), None)


def run_that_missed(name: str) -> Run | None:
    """The run that should have given `name` its value, if it failed first or no longer sets it."""
    run = _last_to_set(name)
    if run is None:
        return None
    holds_old_value = run.stale.get(name) == id(notebook_names().get(name))
    return run if holds_old_value else None


def is_set_with_caret(name: str) -> bool:
    """Python reads 10^4 as 14."""
    run = _last_to_set(name)
    statement = run.names.get(name) if run else None
    return statement is not None and any(isinstance(node, ast.BitXor) for node in ast.walk(statement))


def misspelling_of(name: str) -> str | None:
    """A name much like `name` that was set beside or after its placeholder, and that no other cell uses."""
    runs, placeholder = list(_runs.values()), _last_to_set(name)
    recent = runs[runs.index(placeholder) :] if placeholder else runs
    used = {word for run in runs for word in re.findall(r"\w+", run.source) if word not in run.names}
    unused = [other for run in recent for other in run.names if other != name and other not in used]
    answered = [other for other in unused if notebook_names().get(other, ...) is not ...]
    return nearest(name, answered, likeness=0.75)


def _last_to_set(name: str) -> Run | None:
    return next((run for run in reversed(_runs.values()) if name in run.names or name in run.dropped), None)


def _cell_id(info: Any) -> str | None:
    """IPython 7, which Colab has, gives no cell id."""
    return getattr(info, "cell_id", None)


def _begin(source: str, cell_id: str | None) -> None:
    run = Run(source.strip(), _names_set_by(source))
    key = cell_id or run.source
    if earlier := _runs.get(key):
        was_last = {name for name in {*earlier.names, *earlier.dropped} if _last_to_set(name) is earlier}
        run.dropped = was_last - run.names.keys()
        del _runs[key]
    _runs[key] = run


def _end(result: Any) -> None:
    # There is no result if the run was cancelled.
    run = result and last_run_of(result.info.raw_cell, _cell_id(result.info))
    if not run:
        return
    missed = set(run.dropped)
    error = result.error_before_exec or result.error_in_exec
    # A stub that raises is an answer not yet given, which needs no explaining.
    if error is not None and not isinstance(error, NotImplementedError):
        run.error = _in_words(error)
        frames = traceback.walk_tb(error.__traceback__)
        stopped_at = next((line for frame, line in frames if frame.f_globals is notebook_names()), 0)
        for name, statement in run.names.items():
            if statement is None or (statement.end_lineno or 0) >= stopped_at:
                missed.add(name)
    run.stale = {name: id(notebook_names().get(name)) for name in missed}


def _in_words(error: BaseException) -> str:
    # IPython 7 raises private subclasses of SyntaxError, whose names would mean nothing to a student.
    kind = next(kind.__name__ for kind in type(error).__mro__ if not kind.__name__.startswith("_"))
    return f"{kind}: {error.msg if isinstance(error, SyntaxError) else error}"


def _names_set_by(source: str) -> dict[str, ast.stmt | None]:
    shell: Any = get_ipython()
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(shell.transform_cell(source)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        statements = None
    # A cell magic holds its code as text.
    if statements is None or source.lstrip().startswith("%%"):
        return {defined or assigned: None for defined, assigned in _SETS_NAME.findall(source)}
    return {name: statement for statement in statements for name in _names_in(statement)}


def _names_in(statement: ast.stmt) -> set[str]:
    """Imports do not count: `np` is still good when a second cell that imports it fails."""
    nodes = [node for node in in_same_scope([statement]) if not isinstance(node, ast.alias)]
    return {name for node in nodes for name in bound_here(node)}
