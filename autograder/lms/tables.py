"""CSV as spreadsheets save it, and as they open it."""

import contextlib
import csv
import io
import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from autograder.common.errors import UserError

MAX_BYTES = 50_000_000
MAX_TITLE_ROWS = 20

Value = str | float | None

_BOM = "\ufeff"
_RAW_CELL = re.compile(r"""((?: *"(?:[^"]|"")*+")?[^,]*),""")
# A lone dash is how Moodle writes "never", and no spreadsheet computes with it.
_FORMULA = re.compile(r"(?!-\Z)\s*[=+\-@]|[\t\r]")


@dataclass
class Table:
    """`rows` are by line number, and as wide as the header."""

    path: Path
    header: list[str]
    rows: dict[int, list[str]]
    delimiter: str
    # The header, under 0, and each row as the file has it, with its quotes and line break.
    source: dict[int, str]

    @cached_property
    def plain_header(self) -> list[str]:
        return [plain(heading) for heading in self.header]

    def column(self, *names: str) -> int | None:
        """The first of these that the table has, however it is spaced or capitalised."""
        headings = self.plain_header
        for name in map(plain, names):
            if headings.count(name) > 1:
                raise UserError(f"{self.path}: two columns are named '{self.header[headings.index(name)]}'.")
            if name in headings:
                return headings.index(name)
        return None

    def required(self, name: str) -> int:
        if (index := self.column(name)) is None:
            raise UserError(f"{self.path}: no column '{name}'. There are: {', '.join(self.header)}.")
        return index


@dataclass(frozen=True)
class _Header:
    cells: list[str]
    delimiter: str
    # The slice of the file's lines that it takes up.
    start: int
    end: int


def plain(text: str) -> str:
    """Only the letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def read_table(path: Path, is_header: Callable[[list[str]], bool], expected: str) -> Table:
    whole = _text(path)
    lines = list(io.StringIO(whole.removeprefix(_BOM), newline=""))
    if (found := _find_header(lines, is_header)) is None:
        raise UserError(f"{path}: found no header row with {expected}.")
    header, delimiter, start = found.cells, found.delimiter, found.end
    mark = _BOM if whole.startswith(_BOM) else ""
    table = Table(path, header, {}, delimiter, {0: mark + "".join(lines[found.start : found.end])})
    # The added blank line is the last row, unless an open quote swallows it.
    reader = csv.reader([*lines[start:], "\n"], delimiter=delimiter, skipinitialspace=True)
    try:
        above = start
        for cells in reader:
            cells, line = [cell.strip() for cell in cells], start + reader.line_num
            if any(cells[len(header) :]):
                raise csv.Error(f"more cells than the header has. Quote text that holds '{delimiter}'")
            row = (cells + [""] * len(header))[: len(header)]
            # Files that were joined repeat the header, each in its own spelling.
            is_heading = all(plain(cell) == name for cell, name in zip(row, table.plain_header, strict=True))
            if any(row) and not is_heading:
                table.rows[line] = row
                table.source[line] = "".join(lines[above:line])
            above = line
        if cells:
            raise csv.Error("a quote opened above is never closed")
    except csv.Error as error:
        raise UserError(f"{path}:{start + reader.line_num}: {error}.") from None
    return table


def write_table(rows: Iterable[Sequence[Value]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows([_cell(value) for value in row] for row in rows)
    return out.getvalue()


def fill_in(table: Table, column: int, numbers: dict[int, str]) -> str:
    """The file with these lines' cells replaced, and every other byte of its rows as it came.

    Only a file that a spreadsheet has saved with another delimiter is written anew, with commas.
    """
    source = dict(table.source)
    if table.delimiter != ",":
        for line, text in source.items():
            lines, out = io.StringIO(text.removeprefix(_BOM), newline=""), io.StringIO()
            csv.writer(out).writerows(csv.reader(lines, delimiter=table.delimiter, skipinitialspace=True))
            source[line] = out.getvalue()
    for line, text in numbers.items():
        row = source[line].rstrip("\r\n")
        cells = _RAW_CELL.findall(row + ",")
        cells += [""] * (column + 1 - len(cells))
        cells[column] = f'"{text}"' if "," in text else text
        source[line] = ",".join(cells) + source[line].removeprefix(row)
    return "".join(source.values())


def number(value: float | None) -> str:
    """To six places, with no trailing zeros and no "-0"."""
    return "" if value is None else f"{value:z.6f}".rstrip("0").rstrip(".")


def _find_header(lines: list[str], is_header: Callable[[list[str]], bool]) -> _Header | None:
    """The widest early row that `is_header` accepts, and of those the first. It also settles the delimiter."""
    candidates = []
    for delimiter in "\t,;|":
        reader, start = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 0
        with contextlib.suppress(csv.Error):
            for row in itertools.islice(reader, MAX_TITLE_ROWS):
                cells = [cell.strip() for cell in row]
                if is_header(cells):
                    candidates.append(_Header(cells, delimiter, start, reader.line_num))
                start = reader.line_num
    return max(candidates, key=lambda each: (sum(map(bool, each.cells)), -each.end), default=None)


def _cell(value: Value) -> str:
    if not isinstance(value, str):
        return number(value)
    return f"'{value}" if _FORMULA.match(value) else value


def _text(path: Path) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"{path}: larger than {MAX_BYTES // 1_000_000} MB.")
    content = path.read_bytes()
    # UTF-16 may decode as UTF-8, with a zero byte after each letter.
    if b"\0" not in content:
        with contextlib.suppress(UnicodeDecodeError):
            return content.decode()
    raise UserError(f"{path}: not UTF-8 text. Save it as 'CSV UTF-8'.")
