"""Figures drawn from a student's own functions: still, or with live controls."""

import base64
import functools
import io
import math
import struct
import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass
from html import escape
from typing import Any, TypeVar

from autograder.common import handout
from autograder.student import returns
from autograder.student.examine import describe_failure
from autograder.student.printing import FirstLines

T = TypeVar("T")

_REOPENED = "Run the notebook down to here to get the figure's controls."
# A saved notebook keeps no widget, and JupyterLab prints an error in its place. This puts our sentence there.
_REOPENED_STYLE = """<style class="autograder-controls">
.jp-OutputArea-child:has(.autograder-controls) {
  display: none;
  & + .jp-OutputArea-child > .jp-OutputArea-output:not(:has(*)) {
    font-size: 0;
    &::after { content: "SENTENCE"; font-size: var(--jp-ui-font-size1); }
  }
}
</style>""".replace("SENTENCE", _REOPENED)


@dataclass(frozen=True)
class Slider:
    """A range of values. It moves in whole numbers if `start`, `low` and `high` are all integers."""

    start: float
    low: float
    high: float
    step: float | None = None
    label: str | None = None
    log: bool = False


def figure(draw: Callable[..., Any]) -> Callable[..., None]:
    """Show the Matplotlib figure that `draw` returns, or one sentence on why it cannot be drawn yet."""

    @functools.wraps(draw)
    def show(*args: Any, **kwargs: Any) -> None:
        from IPython.display import display

        def draw_and_display() -> None:
            if any(argument is ... for argument in (*args, *kwargs.values())):
                raise NotImplementedError
            watched = {name: returns.watched(argument) for name, argument in kwargs.items()}
            drawn = draw(*map(returns.watched, args), **watched)
            if drawn is not None:
                display(_as_output(_png(drawn)), raw=True)

        if obstacle := _try_drawing(draw_and_display):
            print(obstacle)

    return show


def explore(draw: Callable[..., Any], **controls: Slider | bool | str | list[str]) -> None:
    """Redraw `draw(**values)` as its controls move. The picture is an ordinary output, so it is saved.

    A control is a `Slider`, a bool (check box), a string (text box) or a list (menu).
    """
    from IPython.display import DisplayHandle, display

    if advice := handout.to_install("For this figure's controls", "ipywidgets"):
        starting_values = {name: _start(control) for name, control in controls.items()}
        display(_as_output(_png(draw(**starting_values))), raw=True)
        print(advice)
        return

    import ipywidgets

    widgets = {name: _widget(name, control) for name, control in controls.items()}

    def picture() -> bytes:
        return _png(draw(**{name: widget.value for name, widget in widgets.items()}))

    first = picture()
    output, note = DisplayHandle(), ipywidgets.HTML()

    def replace_picture() -> None:
        png = picture()
        output.update(_as_output(png), metadata=_size(png), raw=True)

    def redraw(_: Any) -> None:
        obstacle = _try_drawing(replace_picture)
        note.value = f"<pre>{escape(obstacle)}</pre>" if obstacle else ""

    for widget in widgets.values():
        widget.observe(redraw, "value")
    row = ipywidgets.Box(list(widgets.values()), layout={"flex_flow": "row wrap"})
    display({"text/html": _REOPENED_STYLE}, raw=True)
    view = ipywidgets.VBox([row, note]).get_view_spec()
    display({"application/vnd.jupyter.widget-view+json": view, "text/plain": _REOPENED}, raw=True)
    output.display(_as_output(first), metadata=_size(first), raw=True)


def progress(steps: Iterable[T], label: str = "") -> Iterable[T]:
    """A progress bar for a long experiment. On stdout, which JupyterLab does not colour as an error."""
    if advice := handout.to_install("For a progress bar", "tqdm"):
        _say_once(advice)
        return steps

    from tqdm import tqdm

    return tqdm(steps, desc=label, file=sys.stdout, ncols=80)


@functools.cache
def _say_once(sentence: str) -> None:
    print(sentence)


def _try_drawing(drawing: Callable[[], None]) -> str | None:
    """Draw, and return a sentence if something stood in the way."""
    import matplotlib.pyplot as plt

    before = set(plt.get_fignums())
    stdout: Any = FirstLines(sys.stdout, drawing=sys._getframe())
    with returns.noting_nones() as nones, redirect_stdout(stdout):
        try:
            drawing()
        except NotImplementedError:
            return "○ This appears once the tasks above are answered. Run the cell again then."
        except Exception as error:
            return (
                f"✗ This cannot be shown yet. Do the checks above pass? It {describe_failure(error, nones)}"
            )
        finally:
            for number in set(plt.get_fignums()) - before:
                plt.close(number)
    # Matplotlib takes None for a gap, and draws on.
    hint = returns.missing_return_hint([code for code in nones if returns.never_returns(code)])
    return f"✗ {hint}" if hint else None


def _png(drawn: Any) -> bytes:
    import matplotlib.pyplot as plt

    buffer = io.BytesIO()
    drawn.savefig(buffer, format="png", dpi=90, facecolor="white")
    plt.close(drawn)
    return buffer.getvalue()


def _as_output(png: bytes) -> dict[str, str]:
    return {"image/png": base64.b64encode(png).decode(), "text/plain": "<figure>"}


def _size(png: bytes) -> dict[str, dict[str, int]]:
    """Read from the PNG's header. With it, the page does not jump while a new picture loads."""
    width, height = struct.unpack(">II", png[16:24])
    return {"image/png": {"width": width, "height": height}}


def _start(control: Slider | bool | str | list[str]) -> Any:
    if isinstance(control, Slider):
        return control.start if _is_whole(control) else float(control.start)
    return control[0] if isinstance(control, list) else control


def _is_whole(slider: Slider) -> bool:
    values = (slider.start, slider.low, slider.high, slider.step or 1)
    return not slider.log and all(isinstance(value, int) for value in values)


def _widget(name: str, control: Slider | bool | str | list[str]) -> Any:
    import ipywidgets

    common = {"description": name.replace("_", " "), "style": {"description_width": "initial"}}
    if isinstance(control, bool):
        return ipywidgets.Checkbox(control, layout={"width": "auto", "margin": "2px 16px 2px 2px"}, **common)
    if isinstance(control, str):
        return ipywidgets.Text(control, continuous_update=False, **common)
    if isinstance(control, list):
        return ipywidgets.Dropdown(options=control, **common)
    common["description"] = control.label or common["description"]
    common["layout"] = {"width": "24em"}
    start, low, high = control.start, control.low, control.high
    if control.log:
        low, high = math.log10(low), math.log10(high)
        return ipywidgets.FloatLogSlider(start, min=low, max=high, step=control.step or 0.1, **common)
    if _is_whole(control):
        return ipywidgets.IntSlider(start, min=low, max=high, step=control.step or 1, **common)
    return ipywidgets.FloatSlider(start, min=low, max=high, step=control.step or (high - low) / 100, **common)
