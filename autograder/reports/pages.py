"""The templates of self-contained pages. Everything is escaped unless a filter says otherwise."""

import re
from functools import lru_cache

import jinja2
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from autograder.common.markup import MATH_FONTS, to_html, to_inline_html
from autograder.reports.console import points

_LONGEST_RENDERED = 50_000
_LEXER, _FORMATTER = PythonLexer(), HtmlFormatter(nowrap=True)


def _markdown(text: str, images: dict[str, str] | None = None) -> Markup:
    if len(text) > _LONGEST_RENDERED:
        return Markup("<pre>{}</pre>").format(text)
    return Markup(to_html(text, images)) if images else _shared_markdown(text)


# Prompts, advice and many answers are the same across a class.
@lru_cache(maxsize=2048)
def _shared_markdown(text: str) -> Markup:
    return Markup(to_html(text))


@lru_cache(maxsize=2048)
def _inline(text: str) -> Markup:
    return Markup(to_inline_html(text))


@lru_cache(maxsize=2048)
def _python(source: str) -> str:
    return source if len(source) > _LONGEST_RENDERED else Markup(highlight(source, _LEXER, _FORMATTER))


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
TEMPLATES.filters |= {"markdown": _markdown, "inline": _inline, "python": _python, "points": points}
TEMPLATES.filters["quoting_code"] = _quoting_code
TEMPLATES.globals["math_fonts"] = Markup(MATH_FONTS)
