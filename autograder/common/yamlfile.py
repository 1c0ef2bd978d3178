"""YAML as authors type it: every scalar stays text until a pydantic model says what it is."""

import codecs
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import pydantic
import yaml

from autograder.common.errors import UserError

MAX_BYTES = 5_000_000
MAX_DEPTH = 20

T = TypeVar("T")
Location = tuple[str | int, ...]

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]")
# A value that was left out, as after `key:`. An empty text in quotes is not one.
_EMPTY = object()
_QUOTE = "Put TeX, and text that has ': ' or starts with a symbol, in 'single quotes'."
_IN_BRACES = (
    "In braces, a colon needs a space after it and a comma ends the value. "
    "Write a number as 7.5, a list as [a, b], and text with a comma in 'single quotes'."
)
_LINE_UP = "Keys that belong together start in the same column, and so do the dashes of a list."


class Model(pydantic.BaseModel):
    """A mapping in an author's file. A misspelt key is an error."""

    model_config = pydantic.ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


class YamlFile:
    """A file's text, lists and mappings, with the line of each."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lines: dict[Location, int] = {(): 1}
        if path.stat().st_size > MAX_BYTES:
            raise UserError(f"{path}: larger than {MAX_BYTES // 1_000_000} MB. Split it.")
        try:
            events = yaml.parse(path.read_bytes(), Loader=_LOADER)
            documents = []
            for event in events:
                if isinstance(event, yaml.DocumentStartEvent):
                    documents.append(self._node(next(events), events, ()))
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error) from None
        except yaml.YAMLError as error:
            raise UserError(f"{path}: {str(error).splitlines()[0]}. Save it as UTF-8 text.") from None
        documents = [document for document in documents if document is not _EMPTY]
        if len(documents) > 1:
            raise UserError(f"{path}: holds several documents. Remove the '---' between them.")
        self.data = documents[0] if documents else {}

    def error(self, location: Location, cause: str) -> UserError:
        return UserError(f"{self.place(location)}: {cause}")

    def place(self, location: Location) -> str:
        """The file and line of `location`, a path of keys and indices."""
        known: Location = ()
        for part in location:
            # pydantic puts the names of union members among the keys.
            if (*known, part) in self._lines:
                known = (*known, part)
        return f"{self.path}:{self._lines[known]}"

    def parse(self, shape: type[T]) -> T:
        try:
            return pydantic.TypeAdapter(shape).validate_python(self.data)
        except pydantic.ValidationError as error:
            # A misspelt key also makes the right one missing; the former is the cause.
            first = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
            cause = "unknown key" if first["type"] == "extra_forbidden" else first["msg"]
            key = next((f"{part}: " for part in reversed(first["loc"]) if isinstance(part, str)), "")
            raise self.error(first["loc"], key + cause.removeprefix("Value error, ")) from None

    def source_line(self, index: int) -> str:
        """A line as typed, counted from 0 as YAML's marks are. Past the end it is empty."""
        return self._source[index] if index < len(self._source) else ""

    @cached_property
    def _source(self) -> list[str]:
        data = self.path.read_bytes()
        # As YAML itself decodes a file.
        encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
        return data.decode(encoding, "replace").splitlines()

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> UserError:
        """Advice by the place where reading stopped: at the start of a line, or within a text."""
        mark, opened = error.problem_mark, error.context_mark
        if mark is None:
            return UserError(f"{self.path}:1: {error.problem}.")
        opener = self.source_line(opened.line)[opened.column :][:1] if opened else ""
        if opened and opener in ("'", '"', "[", "{"):
            return UserError(
                f"{self.path}:{opened.line + 1}: {error.problem}. Is its {opener} closed? {_QUOTE}"
            )
        is_keyless = opened and error.context == "while scanning a simple key"
        # Such a line is read as text, so reading may stop only at the key below it.
        suspect = opened.line if opened and is_keyless else max(mark.line - 1, 0)
        glued = re.match(r" *([\w.@-]+:)[^\s/]", self.source_line(suspect))
        if glued and (is_keyless or "mapping values" in str(error.problem)):
            return UserError(f"{self.path}:{suspect + 1}: '{glued[1]}' needs a space after its colon.")
        if opened and is_keyless:
            cause = "this line has no 'key: ', and is not indented enough to continue the text above."
            return UserError(f"{self.path}:{opened.line + 1}: {cause}")
        line = self.source_line(mark.line)
        before, rest = line[: mark.column], line[mark.column :]
        at_first_colon = re.fullmatch(r" *(- +)?[a-z_0-9]+", before) and rest.startswith(":")
        at_first_word = not before.strip() and re.match(r"[\w-]", rest)
        if re.match(r" *\t", line):
            cause = "this line is indented with a tab. Use spaces."
        elif line.startswith("```"):
            cause = "this line is a Markdown fence, and no part of the YAML. Delete it."
        elif "\xa0" in self.source_line(max(mark.line - 1, 0)) + line:
            cause = "this line, or the one above, has a non-breaking space. Type an ordinary one."
        elif at_first_colon or at_first_word:
            cause = f"the indentation of this line, or of the one above, is wrong. {_LINE_UP}"
        else:
            cause = f"{error.problem}. {_QUOTE}"
        return UserError(f"{self.path}:{mark.line + 1}: {cause}")

    def _node(self, event: Any, events: Iterator[Any], at: Location) -> Any:
        self._lines.setdefault(at, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent) or event.anchor or event.tag:
            raise self.error(at, "aliases and tags are not allowed. Quote text that starts with *, & or !.")
        if len(at) > MAX_DEPTH:
            raise self.error(at, f"nested more than {MAX_DEPTH} levels deep.")
        if isinstance(event, yaml.ScalarEvent):
            return self._scalar(event, at)
        if isinstance(event, yaml.SequenceStartEvent):
            items: list[Any] = []
            while not isinstance(event := next(events), yaml.SequenceEndEvent):
                item = self._node(event, events, (*at, len(items)))
                items.append("" if item is _EMPTY else item)
            return items
        mapping: dict[str, Any] = {}
        in_braces = event.flow_style
        while not isinstance(event := next(events), yaml.MappingEndEvent):
            line = event.start_mark.line + 1
            if not isinstance(event, yaml.ScalarEvent):
                raise UserError(f"{self.path}:{line}: a key must be text. Quote text that starts with {{.")
            self._lines[(*at, event.value)] = line
            if self._scalar(event, (*at, event.value)) in mapping:
                raise self.error((*at, event.value), f"the key '{event.value}' is given twice.")
            mapping[event.value] = self._node(next(events), events, (*at, event.value))
            if in_braces and mapping[event.value] is _EMPTY:
                self._require_a_colon(event, at)
        return {key: value for key, value in mapping.items() if value is not _EMPTY}

    def _require_a_colon(self, key: Any, at: Location) -> None:
        """YAML takes the 5 of `{a: 7,5}`, and all of `{a:7}`, for a key without a value."""
        after = self.source_line(key.end_mark.line)[key.end_mark.column :]
        if not after.lstrip().startswith(":"):
            raise self.error((*at, key.value), f"'{key.value}' is not a 'key: value'. {_IN_BRACES}")

    def _scalar(self, event: Any, at: Location) -> Any:
        # In double quotes "\theta" holds a tab, and "\nu" a line break.
        escaped = event.style == '"' and re.search(r"[\t\n\xa0]", event.value)
        if escaped or _CONTROL.search(event.value):
            raise self.error(at, "a backslash in \"double quotes\" is an escape. Use 'single quotes' or |.")
        return event.value if event.value or event.style else _EMPTY
