"""A cell's outputs, as they may be stored: valid, bounded, and inert in a marker's browser."""

import base64
import re
from typing import Any

import nh3

from autograder.common.notebooks import joined
from autograder.sandbox.outputs import CUT, MAX_ITEMS, printable

Output = dict[str, Any]

IMAGES = ("image/png", "image/jpeg", "image/gif")

_BASE64 = re.compile(r"[A-Za-z0-9+/=\s]*")
_TAG = re.compile(r"<(?!/?(?:b|i|em|strong|br|sub|sup|p|code|ul|ol|li) ?/?>)(?=[A-Za-z/!?])")
_SCRIPT_LINK = re.compile(
    r"(\]\(\s*<?|\]:\s*<?)(?!https?:|attachment:|data:image/(?:png|jpeg|gif)|#)(?=\S*[:&])"
)


class OutputBudget:
    """Cleans the outputs of one notebook, and cuts them when it has had its share."""

    def __init__(self, size: int) -> None:
        self._left = size

    def admit(self, outputs: Any) -> list[Output]:
        admitted: list[Output] = []
        for raw in outputs[: MAX_ITEMS + 2] if isinstance(outputs, list) else []:
            if output := _valid(raw):
                parts = output.get("data", {}).values() or output.get("traceback") or [output.get("text", "")]
                self._left -= sum(map(len, parts))
                if self._left < 0:
                    return [*admitted, stream(CUT)]
                admitted.append(output)
        return admitted


def stream(text: str) -> Output:
    return {"output_type": "stream", "name": "stdout", "text": text}


def error(name: str, words: str) -> Output:
    return {"output_type": "error", "ename": name, "evalue": words, "traceback": [words]}


def pictures(bundle: Any) -> dict[str, str]:
    """The images of a MIME bundle that really are base64 text."""
    try:
        found = {kind: joined(bundle[kind]) for kind in IMAGES if kind in bundle}
        return {kind: data for kind, data in found.items() if _BASE64.fullmatch(data)}
    except (TypeError, IndexError):
        return {}


def inert_markdown(text: str) -> str:
    """Formgrader renders a student's HTML with the marker's rights. A space after < leaves maths intact."""
    return _SCRIPT_LINK.sub(r"\1#", _TAG.sub("< ", text))


def _valid(output: Any) -> Output | None:
    match output:
        case {"output_type": "stream", "name": "stdout" | "stderr" as name, "text": str(text)}:
            return {"output_type": "stream", "name": name, "text": printable(text)}
        case {"output_type": "error", "ename": str(name), "evalue": str(words), "traceback": list(lines)}:
            return error(name[:100], words[:1000]) | {"traceback": [str(line) for line in lines[:200]]}
        case {"output_type": "display_data" | "execute_result" as kind, "data": dict(data)}:
            count = {"execution_count": None} if kind == "execute_result" else {}
            kept = _inert(data)
            metadata = {"autograder": {"left_out": True}} if data.keys() - kept.keys() else {}
            return {"output_type": kind, "data": kept, "metadata": metadata, **count}
    return None


def _inert(data: dict[Any, Any]) -> dict[str, str]:
    text = {kind: printable(part) for kind, part in data.items() if isinstance(part, str)}
    cleaners: dict[str, Any] = {
        "text/plain": str,
        "text/html": nh3.clean,
        "text/markdown": inert_markdown,
        "text/latex": inert_markdown,
    }
    bundle = {kind: clean(text[kind]) for kind, clean in cleaners.items() if kind in text} | pictures(data)
    if "image/svg+xml" in text:
        # As an image, an SVG can run no script.
        drawing = base64.b64encode(text["image/svg+xml"].encode()).decode()
        bundle["text/html"] = f'<img src="data:image/svg+xml;base64,{drawing}">'
    return bundle
