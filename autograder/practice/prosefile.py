"""A YAML file that is mostly prose, where a stray `#` or comma would silently cut a sentence short."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from autograder.common.yamlfile import Location, YamlFile

Id = Annotated[str, Field(pattern=r"^[a-z0-9_]+$", max_length=60)]
Text = Annotated[str, Field(pattern=r"\S", max_length=20_000)]


class ProseFile(YamlFile):
    def __init__(self, path: Path) -> None:
        self._source: list[str] = []
        super().__init__(path)

    def require_distinct(self, key: str, ids: Sequence[str]) -> None:
        seen: set[str] = set()
        for index, name in enumerate(ids):
            if name in seen:
                raise self.error((key, index, "id"), f"the id '{name}' is used twice.")
            seen.add(name)

    def _scalar(self, event: Any, at: Location) -> Any:
        if not event.style and len(at) > 1:
            if not event.value:
                cause = f"'{at[-1]}' has no value. Quote text that starts with # or has a comma in {{...}}."
                raise self.error(at, cause)
            self._source = self._source or self.path.read_text("utf-8-sig", "replace").split("\n")
            line = self._source[min(event.end_mark.line, len(self._source) - 1)]
            if line.startswith(" #", event.end_mark.column) and (" " in event.value or "$" in event.value):
                cause = "' #' would end this text. Quote the text, or put two spaces before a comment."
                raise self.error(at, cause)
        return super()._scalar(event, at)


def texts(data: Any, at: Location = ()) -> Iterator[tuple[Location, str]]:
    """Every text in nested lists and mappings, with its place."""
    if isinstance(data, str):
        yield at, data
    elif isinstance(data, dict | list):
        for key, part in data.items() if isinstance(data, dict) else enumerate(data):
            yield from texts(part, (*at, key))
