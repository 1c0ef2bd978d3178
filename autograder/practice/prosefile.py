"""A YAML file that is mostly prose, where a stray `#` or comma would silently cut a sentence short."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from autograder.common.errors import UserError
from autograder.common.yamlfile import Location, YamlFile

Id = Annotated[str, Field(pattern=r"^[a-z0-9_]+$", max_length=60)]
Text = Annotated[str, Field(pattern=r"\S", max_length=20_000)]


_PROSE = {
    "prompt",
    "explanation",
    "text",
    "feedback",
    "left",
    "right",
    "steps",
    "front",
    "back",
    "cloze",
    "note",
}

# One number with a decimal comma or with commas between thousands, unless it is several numbers.
_WITH_COMMA = re.compile(r"[+-]?(\d+,\d+|\d{1,3}(,\d{3})+(\.\d+)?)([eE][+-]?\d+)?")

_CUT = "' #' would end this text. Quote the text, or put two spaces before a comment."


class ProseFile(YamlFile):
    def __init__(self, path: Path) -> None:
        # Texts that YAML may have read otherwise than they were meant. The audit reports them.
        self.doubts: list[UserError] = []
        super().__init__(path)

    def require_distinct(self, key: str, ids: Sequence[str]) -> None:
        seen: set[str] = set()
        for index, name in enumerate(ids):
            if name in seen:
                raise self.error((key, index, "id"), f"the id '{name}' is used twice.")
            seen.add(name)

    def _node(self, event: Any, events: Iterator[Any], at: Location) -> Any:
        node = super()._node(event, events, at)
        if node and isinstance(node, list) and event.flow_style:
            lines = range(event.start_mark.line, self._lines[(*at, len(node) - 1)])
            typed = " ".join(map(self.source_line, lines))[event.start_mark.column + 1 :].partition("]")[0]
            spaced = re.split(r"\s*,\s+", typed.strip(" ,"))
            for part in spaced:
                # Where no comma has a space, as in [1,2,3], only a leading zero shows that one is in a number.
                is_one_number = len(spaced) > 1 and _WITH_COMMA.fullmatch(part)
                if is_one_number or re.fullmatch(r"[\d.,+-]+,0\d[\d.,+-]*", part):
                    advice = "Write numbers as 0.25 or 1000, with a space after each comma between them."
                    raise self.error(at, f"'{part}' has a comma that could be part of a number. {advice}")
        return node

    def _scalar(self, event: Any, at: Location) -> Any:
        if not event.style and len(at) > 1:
            if not event.value:
                cause = f"'{at[-1]}' has no value. Quote text that starts with # or has a comma in {{...}}."
                raise self.error(at, cause)
            after = self.source_line(event.end_mark.line)[event.end_mark.column :]
            if after.startswith(" #") and (" " in event.value or "$" in event.value):
                raise self.error(at, _CUT)
            key = at[-2] if isinstance(at[-1], int) else at[-1]
            if key in _PROSE and (misreading := self._misreading(event, at, after)):
                self.doubts.append(self.error(at, misreading))
        return super()._scalar(event, at)

    def _misreading(self, event: Any, at: Location, after: str) -> str | None:
        """How an unquoted text may have been cut short or run on. `after` is the rest of its last line."""
        if re.match(r"\s#|\s+#\d", after):
            return _CUT
        first, last = event.start_mark.line, event.end_mark.line
        if isinstance(at[-1], int):
            if any(self.source_line(n).lstrip().startswith("- ") for n in range(first + 1, last + 1)):
                return "the next item is indented too far, so it is read as part of this one."
            parent_column = event.start_mark.column - len("- ")
        else:
            key_line = self.source_line(self._lines[at] - 1)
            parent_column = len(key_line) - len(key_line.lstrip(" -"))
        below = re.match(r" *(?=#)", self.source_line(last + 1))
        if below and below.end() > parent_column and not after.strip():
            return (
                "the # that starts the next line would end this text. Quote the text, or unindent a comment."
            )
        return None


def texts(data: Any, at: Location = ()) -> Iterator[tuple[Location, str]]:
    """Every text in nested lists and mappings, with its place."""
    if isinstance(data, str):
        yield at, data
    elif isinstance(data, dict | list):
        for key, part in data.items() if isinstance(data, dict) else enumerate(data):
            yield from texts(part, (*at, key))
