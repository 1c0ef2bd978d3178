"""The IPython shell that stands in for a kernel in the student's process."""

import ast
import base64
import contextlib
import io
import os
import re
import subprocess
import sys
import traceback
import warnings
from collections.abc import Callable, Collection
from functools import partial
from types import SimpleNamespace
from typing import Any, NamedTuple

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets import Instance
from traitlets.config import Config

from autograder.common.statements import top_level
from autograder.sandbox.contents import digests_of_data
from autograder.sandbox.faults import describe
from autograder.sandbox.outputs import MAX_CHARACTERS, UNDRAWN, Outputs, Stream, printable

_OWN_FRAMES = (os.path.dirname(__file__), "IPython/core/")  # noqa: PTH120
_SKETCH_DPI = 72
# With no index, pip would take a second to install nothing. A file, a folder or any other option goes to pip.
_INSTALL_BY_NAME = re.compile(
    r"(pip3?|[\w./-]*python[\d.]* -m pip) install( +(-[qU]+|--quiet|--upgrade|--user|\w[\w-]*(==[\d.]+)?))+"
)


def _bundle(data: dict[str, Any]) -> dict[str, str]:
    """The text and images of a display. Widget state and JSON have no viewer here, and leave only their kind."""
    return dict.fromkeys(map(str, data), "") | {
        kind: base64.b64encode(part).decode() if isinstance(part, bytes) else printable(part)
        for kind, part in data.items()
        if isinstance(part, str | bytes)
    }


def _sketch(figure: Any) -> dict[str, Any]:
    """Smaller than in Jupyter, and not trimmed, for which it would be drawn twice."""
    figure.savefig(picture := io.BytesIO(), format="png", dpi=_SKETCH_DPI, bbox_inches=None)
    return {"image/png": picture.getvalue(), "text/plain": repr(figure)}


class _ResultHook(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        outputs = self.shell.outputs  # type: ignore[union-attr]
        outputs.add({"output_type": "execute_result", "data": _bundle(format_dict)})


class _Publisher(DisplayPublisher):
    shell: Any

    def publish(self, data: Any, metadata: Any = None, *_: Any, **options: Any) -> None:
        outputs, name = self.shell.outputs, (options.get("transient") or {}).get("display_id")
        if options.get("update"):
            for shown_as, output in outputs.displays:
                if shown_as == name:
                    output["data"] = _bundle(data)
            return
        outputs.add(output := {"output_type": "display_data", "data": _bundle(data)})
        if name:
            outputs.displays.append((name, output))

    def clear_output(self, wait: bool = False) -> None:
        if wait:
            self.shell.outputs.clear_before_next = True
        else:
            self.shell.outputs.clear()


class Orders(NamedTuple):
    """How to run a cell. The fields are those of `steps.Step`."""

    is_students: bool = False
    keeps_going: bool = False
    left_out: Collection[int] = ()
    start: int = 0
    end: int | None = None
    draws_figures: bool = True
    is_watched: bool = False
    may_change: Collection[str] = ()
    works_out_figures: bool = True
    sketches_figures: bool = False

    def includes(self, statement: int) -> bool:
        in_range = self.start <= statement and (self.end is None or statement < self.end)
        return in_range and statement not in self.left_out


class Shell(InteractiveShell):
    # Code tells by this that it is in Jupyter. It has none of a kernel's parts.
    kernel = Instance(SimpleNamespace, kw={"is_stand_in": True})
    outputs = Outputs()
    # A cell may put another in its place, for the cells after it.
    stdout: Any = Stream(outputs, "stdout")
    # Told the number of each top-level statement before it runs.
    on_statement: Callable[[int], object] = staticmethod(lambda number: None)
    folder = ""
    # A descriptor for what other processes write to stderr during a test.
    stderr_file = -1
    # The names under which cells were compiled.
    course_cells: set[str] = set()
    _student_cells: set[str] = set()
    # Of the cell that is running: its orders, its faults by statement, and how many statements it has.
    orders = Orders()
    raised: dict[int, tuple[str, str, str]] = {}
    length = 0
    # Of each name that it may change, from before the first statement that could find that name.
    first_digests: dict[str, bytes] = {}
    _undigested: set[str] = set()
    _depth = _statement = 0

    @classmethod
    def create(cls) -> "Shell":
        # Code tells by these names and this section too that it is in Jupyter, and may skip a test elsewhere.
        cls.__name__ = cls.__qualname__ = "ZMQInteractiveShell"
        cls.__module__ = "ipykernel.zmqshell"
        config = Config({"HistoryManager": {"enabled": False}, "IPKernelApp": {}})
        shell = cls.instance(
            config=config, displayhook_class=_ResultHook, display_pub_class=_Publisher, colors="nocolor"
        )
        # `%cd` would keep its history in a folder that the student's process cannot write to.
        shell.db = {}
        shell.separate_out = shell.separate_out2 = ""
        shell.system = shell.system_piped  # type: ignore[method-assign]
        formatter: Any = shell.display_formatter
        formatter.active_types = formatter.format_types
        formatter.format = partial(shell.format_unless_undrawn, formatter.format)
        for installer in ("pip", "conda", "mamba", "micromamba", "uv"):
            shell.register_magic_function(_skip_install, "line", installer)
        # A kernel's own magics, which only speak to its front end.
        for magic in ("autosave", "clear", "connect_info", "qtconsole"):
            shell.register_magic_function(lambda line: None, "line", magic)
        return shell

    def format_unless_undrawn(self, render: Callable[..., Any], shown: Any, *args: Any, **kwargs: Any) -> Any:
        if not hasattr(type(shown), "savefig"):
            return render(shown, *args, **kwargs)
        if self.orders.draws_figures:
            is_sketched = self.orders.sketches_figures and hasattr(shown, "canvas") and shown.axes
            return (_sketch(shown), {}) if is_sketched else render(shown, *args, **kwargs)
        if self.orders.works_out_figures and hasattr(shown, "canvas"):
            shown.canvas.draw()
        return UNDRAWN, {}

    def transform_cell(self, raw_cell: str) -> str:
        """Plain Python needs no translating, and IPython's search for magics is slower than most cells."""
        source = raw_cell.rstrip() + "\n"
        # A single line can be a magic without its %, such as `pwd`.
        if (source.count("\n") > 1 or "=" in source) and not self.input_transformers_post:
            with contextlib.suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
                ast.parse(source)
                return source
        return str(super().transform_cell(raw_cell))

    def should_run_async(self, raw_cell: str, **details: Any) -> bool:
        """To find out, IPython compiles the cell once more."""
        return ("await" in raw_cell or "async" in raw_cell) and super().should_run_async(raw_cell, **details)

    async def run_ast_nodes(  # type: ignore[override]
        self, nodelist: list[ast.stmt], cell_name: str, interactivity: str, compiler: Any, result: Any
    ) -> bool:
        """One statement at a time. A magic such as `%%capture` runs a cell inside a statement."""
        is_outermost, statements, failed = not self._depth, top_level(nodelist), False
        (self._student_cells if self.orders.is_students else self.course_cells).add(cell_name)
        if is_outermost:
            self.length = len(statements)
        self._depth += 1
        try:
            for number, statement in enumerate(statements):
                if is_outermost and not self.orders.includes(number):
                    continue
                if is_outermost:
                    self.begin_statement(number)
                shown = interactivity if statement is statements[-1] or interactivity == "all" else "none"
                result.error_before_exec = None
                if await super().run_ast_nodes([statement], cell_name, shown, compiler, result):
                    failed, error = True, result.error_before_exec or result.error_in_exec
                    self.note_error(error)
                    if isinstance(error, MemoryError) or not self.orders.keeps_going:
                        break
            else:
                if is_outermost and self.orders.end is None:
                    # What takes time from here on, such as drawing, is not the last statement's fault.
                    self.on_statement(len(statements))
        finally:
            self._depth -= 1
        if is_outermost:
            # It has been reported. IPython would format it again for its history, which can take seconds.
            result.error_before_exec = result.error_in_exec = None
        return failed

    def begin_cell(self, orders: Orders) -> None:
        self.outputs.clear()
        self.orders, self.raised, self.length, self._statement = orders, {}, 0, 0
        self.first_digests, self._undigested = {}, set(orders.may_change)

    def begin_statement(self, number: int) -> None:
        self._statement = number
        self.on_statement(number)
        if found := self._undigested & self.user_ns.keys():
            self._undigested -= found
            self.first_digests |= digests_of_data(self.user_ns, found)

    def note_error(self, error: BaseException) -> None:
        self.raised.setdefault(self._statement, describe(error, self.user_ns))

    def is_students(self, filename: str, given_files: Collection[str] = ()) -> bool:
        """Whether code is from one of their cells, or from a file in the working folder other than these."""
        name = filename.removeprefix(f"{self.folder}/")
        return filename in self._student_cells or (name != filename and name not in given_files)

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        """A plain traceback: IPython's own takes longer than a whole notebook."""
        if error := (exc_tuple or sys.exc_info())[1]:
            self.report(error)

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        self.showtraceback()

    def show_usage_error(self, exc: Any) -> None:
        self.report(exc)

    def report(self, error: BaseException) -> None:
        summary = traceback.TracebackException.from_exception(error, limit=-30)
        summary.stack[:] = [f for f in summary.stack if not any(own in f.filename for own in _OWN_FRAMES)]
        for frame in summary.stack:
            # Paths of the grading machine mean nothing to a student.
            frame.line  # noqa: B018  (read now, while the file has its name)
            frame.filename = "cell" if "<" in frame.filename else frame.filename.rpartition("/")[2]
        lines = printable("".join(summary.format(chain=False))[:MAX_CHARACTERS]).splitlines()
        words = printable(str(summary)[:1000])
        self.outputs.add(
            {"output_type": "error", "ename": type(error).__name__, "evalue": words, "traceback": lines}
        )

    def system_piped(self, cmd: str) -> None:
        """`!command`, without the terminal device that IPython would open."""
        line = self.var_expand(cmd, depth=1)
        if _INSTALL_BY_NAME.fullmatch(line.strip()):
            _skip_install(line)
            self.user_ns["_exit_code"] = 0
            return
        with subprocess.Popen(
            line,
            shell=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        ) as command:
            while command.stdout and (text := command.stdout.read(1 << 16)):
                sys.stdout.write(text)
        self.user_ns["_exit_code"] = command.returncode

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def enable_matplotlib(self, gui: Any = None) -> Any:
        """Whichever backend is asked for, plots are kept as pictures."""
        chosen = super().enable_matplotlib("inline")
        # It would draw each figure once more, for a window that does not exist.
        sys.modules["matplotlib.pyplot"].uninstall_repl_displayhook()
        return chosen

    def ask_exit(self) -> None:
        raise SystemExit


def _skip_install(line: str) -> None:
    print("Nothing is installed during grading.")
