"""Markdown and TeX as inert HTML. Maths becomes MathML, which browsers draw offline."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

MATH_FONTS = (
    '"STIX Two Math", "Cambria Math", "Latin Modern Math", "Noto Sans Math", "DejaVu Math TeX Gyre", math'
)

_CONVERTER = LatexToMathML()


@lru_cache(maxsize=4096)
def tex_to_mathml(tex: str, display: bool = False) -> str:
    """MathML, or the TeX itself where it cannot be read."""
    try:
        mathml = _CONVERTER.convert_with_local_state(tex, displaystyle=display)
    except LatexError:
        mathml = None
    if mathml is None or re.search(r"<[^>]*\bhref=", mathml):
        return f'<code class="tex">{escape(tex)}</code>'
    return mathml


def is_typeset(html: str) -> bool:
    """Whether `tex_to_mathml` could read the TeX that it made this of."""
    return html.startswith("<math")


def new_parser(render_maths: Callable[[str, bool], str]) -> MarkdownIt:
    """Markdown with tables and dollar maths, in which HTML is text and "$5 or $10" is money.

    `render_maths` is given the TeX, and whether it is displayed on a line of its own.
    """

    def maths(_: Any, tokens: Sequence[Any], index: int, options: Any, env: Any) -> str:
        return render_maths(tokens[index].content.strip(), tokens[index].type != "math_inline")

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    dollarmath_plugin(parser, allow_space=False, allow_digits=False, allow_labels=False, double_inline=True)
    amsmath_plugin(parser)
    for kind in ("math_inline", "math_inline_double", "math_block", "amsmath"):
        parser.add_render_rule(kind, maths)
    return parser


def to_tokens(text: str) -> list[Token]:
    return _html_parser().parse(text)


def to_html(text: str) -> str:
    return str(_html_parser().render(text))


def to_inline_html(text: str) -> str:
    return str(_html_parser().renderInline(text))


@cache
def _html_parser() -> MarkdownIt:
    def image(_: Any, tokens: Sequence[Any], index: int, options: Any, env: Any) -> str:
        """Its description stands for it, so that a page makes no request."""
        return f"[image: {escape(tokens[index].content)}]"

    parser = new_parser(tex_to_mathml)
    parser.add_render_rule("image", image)
    return parser
