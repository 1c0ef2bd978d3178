"""Figures drawn from a student's own functions: still, or with live controls."""

import base64
import functools
import io
import math
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from html import escape
from typing import Any, TypeVar

from autograder.student.check import describe_error

T = TypeVar("T")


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
        import matplotlib.pyplot as plt
        from IPython.display import display

        before = set(plt.get_fignums())
        try:
            if any(argument is ... for argument in (*args, *kwargs.values())):
                raise NotImplementedError
            drawn = draw(*args, **kwargs)
            if drawn is not None:
                display(_still(_png(drawn)), raw=True)
        except Exception as error:
            print(_excuse(error))
        finally:
            for number in set(plt.get_fignums()) - before:
                plt.close(number)

    return show


def explore(draw: Callable[..., Any], **controls: Slider | bool | str | list[str]) -> None:
    """Redraw `draw(**values)` as its controls move. Viewers without widgets get the first picture.

    A control is a `Slider`, a bool (check box), a string (text box) or a list (menu).
    """
    import ipywidgets
    from IPython.display import display

    widgets = {name: _widget(name, control) for name, control in controls.items()}

    def picture() -> bytes:
        return _png(draw(**{name: widget.value for name, widget in widgets.items()}))

    first = picture()
    image = ipywidgets.Image(
        value=first, format="png", layout={"max_width": "100%", "align_self": "flex-start"}
    )
    note = ipywidgets.HTML()

    def redraw(_: Any) -> None:
        try:
            image.value, note.value = picture(), ""
        except Exception as error:
            note.value = f"<pre>{escape(_excuse(error))}</pre>"

    for widget in widgets.values():
        widget.observe(redraw, "value")
    row = ipywidgets.Box(list(widgets.values()), layout={"flex_flow": "row wrap"})
    display(ipywidgets.VBox([row, note, image])._repr_mimebundle_() | _still(first), raw=True)


def progress(steps: Iterable[T], label: str = "") -> Iterable[T]:
    """A progress bar for a long experiment. On stdout, which JupyterLab does not colour as an error."""
    from tqdm import tqdm

    return tqdm(steps, desc=label, file=sys.stdout, ncols=80)


def _excuse(error: Exception) -> str:
    if isinstance(error, NotImplementedError):
        return "○ This appears once the tasks above are answered. Run the cell again then."
    return f"✗ This cannot be shown yet. Do the checks above pass? It {describe_error(error)}"


def _png(drawn: Any) -> bytes:
    import matplotlib.pyplot as plt

    buffer = io.BytesIO()
    drawn.savefig(buffer, format="png", dpi=90, facecolor="white")
    plt.close(drawn)
    return buffer.getvalue()


def _still(png: bytes) -> dict[str, str]:
    return {"image/png": base64.b64encode(png).decode(), "text/plain": "<figure>"}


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
    if all(isinstance(value, int) for value in (start, low, high, control.step or 1)):
        return ipywidgets.IntSlider(start, min=low, max=high, step=control.step or 1, **common)
    return ipywidgets.FloatSlider(start, min=low, max=high, step=control.step or (high - low) / 100, **common)
