"""The IPython shell that stands in for a kernel in the student's process."""

import ast
import base64
import contextlib
import os
import subprocess
import sys
import traceback
import warnings
from collections.abc import Callable
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from autograder.sandbox.outputs import MAX_CHARACTERS, Outputs, printable

_OWN_FRAMES = (os.path.dirname(__file__), "IPython/core/")  # noqa: PTH120


def _bundle(data: dict[str, Any]) -> dict[str, str]:
    """The text and images of a display. Widget state and JSON have no viewer here."""
    return {
        kind: base64.b64encode(part).decode() if isinstance(part, bytes) else printable(part)
        for kind, part in data.items()
        if isinstance(part, str | bytes)
    }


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


class Shell(InteractiveShell):
    outputs = Outputs()
    # Told the number of each top-level statement before it runs.
    on_statement: Callable[[int], object] = staticmethod(lambda number: None)
    statement_limit: int | None = None
    draws_figures = True
    _depth = _statements = 0

    @classmethod
    def create(cls) -> "Shell":
        config = Config({"HistoryManager": {"enabled": False}})
        shell = cls.instance(
            config=config, displayhook_class=_ResultHook, display_pub_class=_Publisher, colors="nocolor"
        )
        # `%cd` would keep its history in a folder that the student's process cannot write to.
        shell.db = {}
        shell.separate_out = shell.separate_out2 = ""
        shell.system = shell.system_piped  # type: ignore[method-assign]
        formatter: Any = shell.display_formatter
        formatter.active_types = formatter.format_types
        render = formatter.format
        formatter.format = lambda shown, *args, **kwargs: (
            render(shown, *args, **kwargs)
            if shell.draws_figures or not hasattr(type(shown), "savefig")
            else ({"text/plain": "<Figure>"}, {})
        )
        for installer in ("pip", "conda", "mamba", "micromamba", "uv"):
            shell.register_magic_function(_skip_install, "line", installer)
        return shell

    def transform_cell(self, raw_cell: str) -> str:
        """Plain Python needs no translating, and IPython's search for magics is slower than most cells."""
        source = raw_cell.rstrip() + "\n"
        # A single line can be a magic without its %, such as `pwd`.
        if (source.count("\n") > 1 or "=" in source) and not self.input_transformers_post:
            with contextlib.suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
                ast.parse(source)
                return source
        return str(super().transform_cell(raw_cell))

    async def run_ast_nodes(self, nodelist: list[ast.stmt], *args: Any, **kwargs: Any) -> Any:
        if not self._depth:
            self._statements = 0
            if self.statement_limit is not None:
                nodelist = nodelist[: self.statement_limit]
                kwargs["interactivity"] = "none"
        self._depth += 1
        try:
            return await super().run_ast_nodes(nodelist, *args, **kwargs)
        finally:
            self._depth -= 1

    async def run_code(self, *args: Any, **kwargs: Any) -> Any:
        if self._depth == 1:
            self.on_statement(self._statements)
            self._statements += 1
        return await super().run_code(*args, **kwargs)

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
        with subprocess.Popen(
            self.var_expand(cmd, depth=1),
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
        return super().enable_matplotlib("inline")

    def ask_exit(self) -> None:
        raise SystemExit


def _skip_install(line: str) -> None:
    print("Nothing is installed during grading.")
