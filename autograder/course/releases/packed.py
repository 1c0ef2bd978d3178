"""What a handout has that its release has not: the set-up cell, and pictures inside the text.

Both are written here, and taken out again here when a notebook is read for grading. They are known by their
text, since editors lose metadata. Students keep handouts for a term, so these spellings must not change.
"""

import base64
import re
import zlib

_TITLE = "@title Set-up: run this cell first, and write nothing in it"
# One statement, which defines no name: an answer that leant on one would fail at grading.
_BEFORE = 'exec(__import__("zlib").decompress(__import__("base64").b64decode("'
_AFTER = '".split(":")[1])), {})'
OPENS, _CLOSES = "autograder-handout:", ":end-of-handout"
_BASE64 = "[A-Za-z0-9+/=]"


def _however_formatted(code: str) -> str:
    """A formatter may change the quotes, break the line, and put a comma before a closing bracket."""
    special = {'"': "[\"']", ")": r"(?:,\s*+)?\)"}
    tokens = re.findall(r"\w+|\S", code)
    return r"\s*+".join(special.get(token, re.escape(token)) for token in tokens)


_TITLE_LINE = re.compile(rf"^# ?{re.escape(_TITLE)}(?P<end>[ \t]*+$\n?)?", re.MULTILINE)
_START = re.compile(rf"(?P<code>{_however_formatted(_BEFORE)})?{OPENS}{_BASE64}*+")
_END = re.compile(rf"(?<!{_BASE64}){_BASE64}*+{_CLOSES}(?:{_however_formatted(_AFTER)})?")
_PIECE = re.compile(rf"(?<!{_BASE64}){_BASE64}{{100,}}")
_PICTURE = re.compile(rf"data:image/[\w.+-]++;handout=((?:[0-9a-f]{{2}})++);base64,{_BASE64}*+")


def setup_source(program: str) -> str:
    """Two lines, since VS Code folds no cell until the reader does."""
    packed = base64.b64encode(zlib.compress(program.encode(), 9)).decode()
    return f"# {_TITLE}\n{_BEFORE}{OPENS}{packed}{_CLOSES}{_AFTER}"


def picture_uri(address: str, media_type: str, content: bytes) -> str:
    """A data URI that remembers the address that it stands for."""
    return f"data:{media_type};handout={address.encode().hex()};base64,{base64.b64encode(content).decode()}"


def as_ordinary(source: str) -> str:
    """A cell's text as an ordinary copy would have it. Of a set-up cell, only what a student typed is left."""
    if ";handout=" in source:
        source = _PICTURE.sub(lambda found: bytes.fromhex(found[1]).decode(errors="replace"), source)
    if OPENS in source or _CLOSES in source:
        source = _without_statement(source)
    if _TITLE in source:
        # What was typed after the title is a comment still.
        source = _TITLE_LINE.sub(lambda found: "#" if found["end"] is None else "", source)
    return source


def _without_statement(source: str) -> str:
    """Each end goes by itself, since a stray key or a split cell can come between them."""
    first, *payloads = source.split(OPENS)
    source = OPENS.join([first, *map(_without_pieces, payloads)])
    source = _END.sub("", source)
    # `pass` keeps a block whole that the student has put round the statement.
    source = _START.sub(lambda found: "pass" if found["code"] else "", source)
    return "\n".join(line for line in source.split("\n") if line.rstrip() != "pass")


def _without_pieces(text: str) -> str:
    """Stray keys may have cut the payload, with which `text` starts, into several."""
    payload, closes, rest = text.partition(_CLOSES)
    return _PIECE.sub("", payload) + closes + rest if closes else text
