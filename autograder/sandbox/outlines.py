"""A plot, a model or another object as plain data, to set beside the master's. No score rests on it."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

_MOST_PARTS = 200
# They change how a model is fitted, and a task seldom asks for them.
_INCIDENTAL_SETTINGS = ("max_iter", "n_jobs", "random_state", "tol", "verbose", "copy", "copy_X")


class Part(NamedTuple):
    # Words such as "the title". Parts are compared by them.
    name: str
    value: Any
    # Right answers often differ in it, as in the wording of a label.
    is_incidental: bool = False


def outline_of(make: Callable[[], Any]) -> list[tuple[Any, ...]]:
    """The parts of what `make` gives or, if that is None, of what it draws."""
    with _noting_new_figures() as new_figures:
        thing = make()
        if _is_a_model(thing):
            parts = _of_a_model(thing, "")
        elif type(thing).__module__ == "__main__":
            parts = _of_an_object(thing)
        else:
            parts = _of_a_plot(thing, new_figures())
        return [tuple(part) for _, part in zip(range(_MOST_PARTS), parts, strict=False)]


@contextlib.contextmanager
def _noting_new_figures() -> Iterator[Callable[[], list[Any]]]:
    """Meanwhile `plt.show` does nothing, since it would close them."""
    pyplot: Any = sys.modules.get("matplotlib.pyplot")
    if pyplot is None:
        yield list
        return
    pyplot.close("all")
    show, pyplot.show = pyplot.show, lambda *_, **__: None
    try:
        yield lambda: [pyplot.figure(number) for number in pyplot.get_fignums()]
    finally:
        pyplot.show = show
        pyplot.close("all")


def _is_a_model(thing: Any) -> bool:
    return hasattr(type(thing), "get_params")


def _of_a_model(model: Any, place: str) -> Iterator[Part]:
    kind = type(model).__name__
    yield Part(f"the kind of {place or 'model'}", kind)
    if steps := getattr(model, "steps", None):
        yield Part("the number of steps", len(steps))
        for number, (_, step) in enumerate(steps, start=1):
            if _is_a_model(step):
                yield from _of_a_model(step, f"step {number} of {len(steps)}")
        return
    # With its kind in their names, the parts of two kinds are not compared.
    for name, setting in model.get_params(deep=False).items():
        if _is_a_model(setting):
            yield from _of_a_model(setting, f"`{name}` in `{kind}`")
        else:
            yield Part(f"the setting `{name}` of `{kind}`", setting, name in _INCIDENTAL_SETTINGS)
    learned = {name: value for name, value in vars(model).items() if name.endswith("_") and name[0] != "_"}
    yield Part(f"the fitting of `{kind}`", "done" if learned else "")
    for name, value in learned.items():
        if name != "n_iter_":
            yield Part(f"`{name}`, which `{kind}` learns from the data,", value, is_incidental=True)


def _of_an_object(thing: Any) -> Iterator[Part]:
    for name, value in getattr(thing, "__dict__", {}).items():
        is_a_container = isinstance(value, list | tuple | set | dict)
        if is_a_container:
            yield Part(f"the length of `{name}`", len(value))
        yield Part(f"`{name}`", value, is_incidental=is_a_container)


def _of_a_plot(thing: Any, new_figures: list[Any]) -> Iterator[Part]:
    given = np.ravel(thing).tolist() if isinstance(thing, np.ndarray) else thing
    candidates = given if isinstance(given, list | tuple) else [given]
    figures = [part.figure for part in candidates if type(part).__module__.startswith("matplotlib.")]
    if figures:
        yield Part("the type", type(thing).__name__)
    if not (figures := figures or new_figures):
        return
    is_one_panel = hasattr(type(thing), "get_xlabel")
    panels = [thing] if is_one_panel else figures[-1].axes
    yield Part("the number of panels", len(panels))
    for number, panel in enumerate(panels, start=1):
        place = f" in panel {number} of {len(panels)}" if len(panels) > 1 else ""
        yield from (part._replace(name=part.name + place) for part in _of_a_panel(panel))


def _of_a_panel(panel: Any) -> Iterator[Part]:
    legend = panel.get_legend()
    texts = {
        "the title": panel.get_title(),
        "the label of the horizontal axis": panel.get_xlabel(),
        "the label of the vertical axis": panel.get_ylabel(),
        "the legend": ", ".join(text.get_text() for text in legend.get_texts()) if legend else "",
    }
    for name, text in texts.items():
        yield Part(name, "present" if text else "")
        yield Part(f"the wording of {name}", text, is_incidental=True)
    yield Part("the scale of the horizontal axis", panel.get_xscale())
    yield Part("the scale of the vertical axis", panel.get_yscale())
    bars = [patch for patch in panel.patches if hasattr(patch, "get_height")]
    point_sets = {
        "line": [line.get_xydata() for line in panel.lines],
        "scatter": [np.asarray(points.get_offsets()) for points in panel.collections],
    }
    for kind, found in (*point_sets.items(), ("bar", bars), ("image", panel.images)):
        yield Part(f"the number of {kind}s", len(found))
    for kind, found in point_sets.items():
        for number, points in enumerate(found, start=1):
            which = f"{kind} {number} of {len(found)}" if len(found) > 1 else f"the {kind}"
            yield Part(f"the horizontal data of {which}", points[:, 0])
            yield Part(f"the vertical data of {which}", points[:, 1])
    yield Part(f"the height of the {len(bars)} bars", [bar.get_height() for bar in bars])
    for number, image in enumerate(panel.images, start=1):
        yield Part(f"the data of image {number}", np.asarray(image.get_array()))
    yield Part("the horizontal range", list(panel.get_xlim()), is_incidental=True)
    yield Part("the vertical range", list(panel.get_ylim()), is_incidental=True)
