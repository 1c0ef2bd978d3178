"""Markdown and TeX as plain Unicode, for a terminal or a drop-down list."""

import html
import re
import unicodedata
from collections.abc import Sequence
from textwrap import fill, indent
from xml.etree import ElementTree

from markdown_it.tree import SyntaxTreeNode

from autograder.common.markup import is_typeset, tex_to_mathml, to_tokens

_RAISED = dict(zip("0123456789+−=()abcdeijkmnptx⊤T", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉⁱʲᵏᵐⁿᵖᵗˣᵀᵀ", strict=True))
_RAISED |= {"′": "′", "″": "″", "∗": "*", "∘": "°"}
_LOWERED = dict(zip("0123456789+−=()aeijkmnptx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢⱼₖₘₙₚₜₓ", strict=True))
_ACCENTS = {"ˆ": "\u0302", "^": "\u0302", "¯": "\u0304", "‾": "\u0304", "˜": "\u0303", "~": "\u0303"}
_SPACED = set("=≠<>≤≥≈∼∝≡→←↦⇒⟹⟺⇔∈∉+−±×·⋅∣≪≫⊥")
_OPERATOR = re.compile(r"[\s+−±×·⋅/=,]")
_BRACKETED = re.compile(r"\([^()]*\)")


def to_text(markdown: str, width: int = 10**6) -> str:
    return _blocks(SyntaxTreeNode(to_tokens(markdown)).children, width)


def tex_to_text(tex: str) -> str:
    """One line, such as `(nₖ + α)/(2α)`. TeX that cannot be read stays as it is."""
    mathml = tex_to_mathml(tex)
    if not is_typeset(mathml):
        return tex
    # XML knows none of MathML's named characters.
    numbered = re.sub(r"&\w+;", lambda name: "".join(f"&#{ord(c)};" for c in html.unescape(name[0])), mathml)
    text = " ".join(_maths(ElementTree.fromstring(numbered)).split())
    return re.sub(r"(?<=[(\[]) | (?=[)\],;])", "", text)


def _blocks(nodes: Sequence[SyntaxTreeNode], width: int) -> str:
    return "\n\n".join(_block(node, max(width, 20)) for node in nodes)


def _block(node: SyntaxTreeNode, width: int) -> str:
    match node.type:
        case "bullet_list" | "ordered_list":
            items = []
            for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                body = indent(_blocks(item.children, width - 4), "    ")[4:]
                if item.info:
                    marker = f"{number}."
                elif re.match(r"\([a-j]\) ", body):
                    marker = ""  # An option has its letter.
                else:
                    marker = "•"
                items.append(f"{marker:>3} {body}")
            return "\n".join(items)
        case "table":
            rows = [
                [_inline(cell) for cell in row.children] for part in node.children for row in part.children
            ]
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            return "\n".join("  " + "   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        case "fence" | "code_block":
            return indent(node.content.rstrip(), "    ")
        case "math_block" | "amsmath":
            return "    " + tex_to_text(node.content.strip())
        case "blockquote":
            return indent(_blocks(node.children, width - 2), "│ ")
    return fill(_inline(node), width, break_long_words=False, break_on_hyphens=False)


def _inline(node: SyntaxTreeNode) -> str:
    if node.type.startswith("math"):
        return tex_to_text(node.content.strip())
    if node.type.endswith("break"):
        return " "
    text = "".join(map(_inline, node.children)) if node.children or not node.token else node.content
    return f"{text} <{node.attrs['href']}>" if node.type == "link" else text


def _maths(node: ElementTree.Element) -> str:
    parts = [_maths(child) for child in node]
    match node.tag, [part.strip() for part in parts]:
        case "mspace", _:
            return " " if re.match(r"[0.]*[1-9]", node.get("width", "")) else ""
        case "mphantom", _:
            return ""
        case "mfrac", [above, below] if node.get("linethickness") == "0":
            return f"{above} choose {below}"
        case "mfrac", [above, below]:
            return f"{_as_one_term(above)}/{_as_one_symbol(below)}"
        case "msqrt", _:
            return f"√{_as_one_symbol(_row(node, parts).strip())}"
        case "mroot", [base, degree]:
            return f"{_as_one_symbol(base)}^(1/{_as_one_symbol(degree)})"
        case "mover", [base, accent] if accent in _ACCENTS:
            return _as_one_symbol(base) + _ACCENTS[accent]
        case "msub" | "munder", [base, low]:
            return _scripted(base, low.strip("⏟"), "")
        case "msup" | "mover", [base, high]:
            return _scripted(base, "", high.strip("⏞"))
        case "msubsup" | "munderover", [base, low, high]:
            return _scripted(base, low, high)
        case "mtable", rows:
            return "; ".join(rows)
        case "mtr", cells:
            return " ".join(cells)
    return _row(node, parts) if parts else _symbol(node)


def _symbol(node: ElementTree.Element) -> str:
    # Few terminal fonts have the bold and script alphabets.
    text = "".join(unicodedata.normalize("NFKC", c) if ord(c) > 0xFFFF else c for c in node.text or "")
    text = text.replace("\ufe00", "").replace("\ufe01", "").replace("∣", "|")
    if text == "\N{FUNCTION APPLICATION}":
        return " " if node.get("lspace") else ""
    if node.tag == "mo" and node.text in _SPACED and node.get("lspace") != "0":
        return f" {text} "
    return f"{text} " if node.tag == "mo" and text in (",", ";") else text


def _row(node: ElementTree.Element, parts: list[str]) -> str:
    for index, child in enumerate(node):
        before, after = "".join(parts[:index]).rstrip(), "".join(parts[index + 1 :]).lstrip()
        if child.text in ("−", "+", "±") and (not before or before[-1] in _SPACED | set("([,")):
            parts[index] = f" {child.text}"
        # "1/2x" would be read as another formula than half of x.
        touches = before[-1:].isalnum() or before[-1:] in (")", "/") or re.match(r"[\w(√∑∏]", after)
        if child.tag == "mfrac" and touches:
            parts[index] = f"({parts[index]})"
    return "".join(parts)


def _scripted(base: str, low: str, high: str) -> str:
    text = _as_one_term(base) if high else base
    for script, letters, sign in ((low, _LOWERED, "_"), (high, _RAISED, "^")):
        tight = script.replace(" ", "")
        if all(letter in letters for letter in tight):
            text += "".join(letters[letter] for letter in tight)
        elif sign == "_" and re.fullmatch(r"\w+", script):
            # The space keeps what follows out of the script.
            text += f"_{script} "
        else:
            text += sign + _as_one_symbol(script)
    needs_space_after = base in ("∑", "∏", "∫") or re.search(r"\^[^()]+$", text)
    return f"{text} " if needs_space_after else text


def _outside_brackets(text: str) -> str:
    """The text with each pair of brackets, and all inside it, as one character."""
    while (shorter := _BRACKETED.sub("□", text)) != text:
        text = shorter
    return text


def _as_one_term(text: str) -> str:
    """In brackets if it has an operator outside its own."""
    return f"({text})" if _OPERATOR.search(_outside_brackets(text)) else text


def _as_one_symbol(text: str) -> str:
    """In brackets unless it is one number, or one symbol with its scripts."""
    scripts = re.escape("".join([*_LOWERED.values(), *_RAISED.values(), *_ACCENTS.values()]))
    return text if re.fullmatch(rf"[0-9.]+|.[{scripts}]*|\w□", _outside_brackets(text)) else f"({text})"
