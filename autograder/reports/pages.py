"""The templates of self-contained pages. Everything is escaped unless a filter says otherwise."""

import keyword
import re
from functools import lru_cache

import jinja2
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import inherit
from pygments.lexers.python import PythonLexer
from pygments.token import Text

from autograder.common.markup import MATH_FONTS, tex_to_mathml, to_html, to_inline_html
from autograder.course.releases.records import SIGNATURE
from autograder.reports.console import points

LONGEST_RENDERED = 50_000

# A name that is neither a keyword nor the prefix of a string.
_NAME = rf"""(?!(?:{"|".join(keyword.kwlist)})\b)[A-Za-z_]\w*+(?!["'])"""
_SIGN = r"[ ()\[\]{},:=+\-*/<>]|\.(?!\d)"
# Pygments knows a docstring and a `match` statement by the start of the line.
_SPECIAL_LINE = r"""^[ \t]*+(?:\w{,2}["']|match\b|case\b)"""


class _QuickLexer(PythonLexer):
    """Takes a run of names and signs as one token. Pages give them no colour, and each would cost 50 rules."""

    tokens = {"root": [(rf"(?!{_SPECIAL_LINE})(?:{_NAME}|{_SIGN})+", Text), inherit]}


_LEXER = _QuickLexer(stripnl=False)


# Advice, titles and many answers are the same across a class.
@lru_cache(maxsize=2048)
def _markdown(text: str) -> Markup:
    if len(text) > LONGEST_RENDERED:
        return Markup("<pre>{}</pre>").format(text)
    return Markup(to_html(text))


@lru_cache(maxsize=2048)
def _inline(text: str) -> Markup:
    return Markup(to_inline_html(text))


@lru_cache(maxsize=2048)
def _python(source: str, marked_line: str = "") -> str:
    if len(source) > LONGEST_RENDERED:
        return source
    lines = source.strip("\r\n").replace("\r\n", "\n").split("\n")
    wanted = marked_line.strip()
    marked = tuple(number for number, line in enumerate(lines, 1) if wanted and line.strip() == wanted)
    return Markup(highlight("\n".join(lines), _LEXER, _formatter(marked)))


@lru_cache(maxsize=64)
def _formatter(marked_lines: tuple[int, ...]) -> HtmlFormatter:
    return HtmlFormatter(nowrap=True, hl_lines=marked_lines)


def _tex(formula: str) -> Markup:
    return Markup(tex_to_mathml(formula, display=True))


def _quoting_code(sentence: str) -> Markup:
    """A repair or a doubt quotes the student's code in backticks. Nothing else in it is Markdown."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(sentence))))


TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("autograder.reports"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters |= {
    "markdown": _markdown,
    "inline": _inline,
    "python": _python,
    "points": points,
    "quoting_code": _quoting_code,
    "tex": _tex,
}
TEMPLATES.globals |= {"math_fonts": Markup(MATH_FONTS), "signature": SIGNATURE}
