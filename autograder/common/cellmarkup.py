"""Markdown as people write it in JupyterLab, with its maths, simple HTML and pictures, as inert HTML.

As in JupyterLab, the maths is taken out first, so that a `|`, `*` or `<` in it means nothing to Markdown.
It is put back last, once the sanitiser has been over everything else.
"""

import re
import secrets
from collections.abc import Callable, Sequence
from functools import cache
from html import escape, unescape
from typing import Any
from urllib.parse import unquote

import nh3
from markdown_it import MarkdownIt

from autograder.common.markup import tex_to_mathml

# From a picture's address to a data URI, or to nothing if it cannot be shown.
FindPicture = Callable[[str], str]

_CODE_OR_MATHS = re.compile(
    r"""
      ^[ ]*(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+) .*? (?:^[ ]*(?P=fence)|\Z)
    | (?<!`)(?P<ticks>`++) (?:(?!\n\n).)+? (?<!`)(?P=ticks)(?!`)
    | \$\$ (?P<display>(?:\\.|(?!\$\$)[^\\])++) \$\$
    | \$ (?!\d[^$]*+\$\d) (?P<inline>(?:\\.|(?!\n\s*\n)[^\\$])++) \$       # but "$5 or $10" is money
    | (?P<round>\\\\?)\( (?P<inline_2>(?:(?!(?P=round)[()]|\n\n).)++) (?P=round)\)
    | (?P<square>\\\\?)\[ (?!\w[\w ,.-]*+\\\])                             # but "\[1\]" is a citation
      (?P<display_2>(?:(?!(?<!\\)(?P=square)\[|(?P=square)\]).)++) (?P=square)\]
    | (?P<environment>\\begin\{(?P<name>[a-zA-Z]+\*?)\} .{0,5000}? \\end\{(?P=name)\})
    | \\[\\$`]
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
# What MathJax knows and our converter does not, with the nearest thing that it does.
_SPELLINGS = {
    r"\\[mh]box\b": r"\\text",
    r"\\tag\*?\{([^{}]*)\}": r"\\qquad\\text{(\1)}",
    r"\\begin\{eqnarray\*?\}": r"\\begin{array}{rcl}",
    r"\\end\{eqnarray\*?\}": r"\\end{array}",
}
_TAGS = (nh3.ALLOWED_TAGS | {"font", "big", "tfoot"}) - {"map", "area"}
_ATTRIBUTES = {
    "*": {"style"},
    "a": {"href"},
    "img": {"src", "alt", "width"},
    "font": {"color"},
    "ol": {"start"},
    "details": {"open"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
}
_STYLES = {"color", "font-style", "font-weight", "text-align", "text-decoration"}
_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)


def no_pictures(address: str) -> str:
    return ""


def cell_to_html(text: str, find_picture: FindPicture = no_pictures) -> str:
    formulas = _Formulas()
    html = _parser().render(formulas.take_out(text.replace("\r\n", "\n")))
    return formulas.put_back(clean_html(html, find_picture, formulas.as_typed))


def clean_html(
    html: str, find_picture: FindPicture = no_pictures, restore: Callable[[str], str] = str
) -> str:
    """No script, no request, and no element left open. `restore` is applied to the values of attributes."""

    def attribute(tag: str, name: str, value: str) -> str | None:
        if name == "href" and not _LINK.match(value):
            return None
        # With no angle bracket in any attribute, a pattern can find the tags of the result.
        return restore(value).replace("<", "%3C").replace(">", "%3E")

    def picture(tag: re.Match[str]) -> str:
        given = {name: unescape(value) for name, value in re.findall(r'(\w+)="([^"]*)"', tag[0])}
        address, alt = given.get("src", ""), given.get("alt", "")
        if found := find_picture(address):
            width = f' width="{escape(given["width"])}"' if "width" in given else ""
            return f'<img src="{escape(found)}" alt="{escape(alt)}"{width}>'
        name = unquote(address)[:100] or alt
        which = f": {escape(name)}" if name else ""
        return f'<span class="unshown">[A picture cannot be shown here{which}]</span>'

    cleaned = nh3.clean(
        html,
        tags=_TAGS,
        attributes=_ATTRIBUTES,
        attribute_filter=attribute,
        url_schemes={"http", "https", "mailto", "attachment", "data"},
        filter_style_properties=_STYLES,
    )
    return re.sub(r"<img\b[^>]*>", picture, cleaned)


class _Formulas:
    """Each is replaced by a word that the text's author cannot know."""

    def __init__(self) -> None:
        self._word = f"maths{secrets.token_hex(8)}n"
        self._stand_in = re.compile(rf"{self._word}(\d+)x")
        self._found: list[re.Match[str]] = []

    def take_out(self, text: str) -> str:
        def replace(match: re.Match[str]) -> str:
            if not _tex(match):
                return match[0]
            self._found.append(match)
            return f"{self._word}{len(self._found) - 1}x"

        return _CODE_OR_MATHS.sub(replace, text)

    def as_typed(self, text: str) -> str:
        return self._stand_in.sub(lambda word: self._found[int(word[1])][0], text)

    def put_back(self, html: str) -> str:
        def typeset(word: re.Match[str]) -> str:
            match = self._found[int(word[1])]
            tex = _tex(match)
            for spelling, replacement in _SPELLINGS.items():
                tex = re.sub(spelling, replacement, tex)
            return tex_to_mathml(tex, display=not (match["inline"] or match["inline_2"]))

        def as_code(word: re.Match[str]) -> str:
            return escape(self._found[int(word[1])][0])

        # Only now is it known what Markdown took for indented code.
        parts = re.split(r"(<code\b.*?</code>)", html, flags=re.DOTALL)
        return "".join(
            self._stand_in.sub(as_code if n % 2 else typeset, part) for n, part in enumerate(parts)
        )


def _tex(match: re.Match[str]) -> str:
    groups = match.group("display", "inline", "display_2", "inline_2", "environment")
    tex = next(filter(None, groups), "")
    line_start = match.string.rfind("\n", 0, match.start()) + 1
    is_quoted = match.string.startswith(">", line_start)
    return (re.sub(r"\n[> ]+", "\n", tex) if is_quoted else tex).strip()


@cache
def _parser() -> MarkdownIt:
    def tag(_: Any, tokens: Sequence[Any], index: int, options: Any, env: Any) -> str:
        """The sanitiser would drop "<y and y>" from "x<y and y>z", and with it part of a proof."""
        name = re.match(r"</?([\w-]+)", tokens[index].content)
        is_text = name and name[1].lower() not in _TAGS
        return escape(tokens[index].content) if is_text else str(tokens[index].content)

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.add_render_rule("html_inline", tag)
    # The sanitiser decides which addresses stay.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    return parser
