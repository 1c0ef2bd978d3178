"""Mathematics as people type or paste it, respelt as Python, and the names of their usual slips."""

import itertools
import re
import unicodedata
from dataclasses import dataclass, field

NUMBER = r"(?<![\w.])(?:\d[\d_]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
NAME = r"[A-Za-z_]\w*"
COMMA = "a comma is ambiguous. Write decimals with a point, and no thousands separator"

# What every formula is searched for is compiled here, so that the grader does it once and not for each student.
ANY_NUMBER = re.compile(NUMBER)
_TOKEN = re.compile(rf"{NUMBER}|{NAME}|\*\*|//|\S")
_FRACTION = re.compile(r"(?:(?<![\w.])(\d+) ?)?([¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+)")
_LIBRARY_PREFIX = re.compile(r"\b(?:np|numpy|math)\.")
_NUMBER_BEFORE_PI_OR_ROOT = re.compile(rf"(?P<operator>/|\*\*|√)?[-+ ]*{NUMBER} ?(?=[π√])")
_GREEK_LETTER = re.compile(r"[Α-ω]")
_ROOT_WITHOUT_BRACKETS = re.compile(rf"√ ?({NUMBER}|{NAME})(?![\w.]| ?\()")
_ROOT = re.compile(r"√ ?\(")
_LEADING_ZEROS = re.compile(r"^0+(?=\d)")
_RAISED_DECIMAL_POINT = re.compile(r"(?<![\w.])0[·⋅∙•]\d")
_NUMBER_WITH_SUBSCRIPT = re.compile(r"(?<![\w.])[0-9.]+[₀-₉]")
_OTHER_BASE = re.compile(r"(?<![\w.])0[xXbBoO]\d")

_SIGNS = {"-": "−–—‐", "*": "×·⋅∙•∗✕", "/": "÷⁄∕", "**": "^ˆ", "(": "[", ")": "]"}
_OPERATORS = str.maketrans({sign: python for python, signs in _SIGNS.items() for sign in signs})
_TAKE_SEVERAL = ("min", "max", "pow")
_STRAY_SIGNS = {
    "=": "give only the right-hand side, with no '='",
    "\\": "leave out TeX: write a/b for a fraction and alpha for α",
    "$": "leave out TeX and its dollar signs",
    "{": "use round brackets, as in e^(-x), and write a subscript as theta_1",
    "|": "write abs(x) for |x|",
    "//": "write one / to divide",
    "%": "a % may stand only at the end of a number, as in 80%",
    "√": "put brackets round what is under the root, as in √(2*x)",
}


def _plain_signs(text: str) -> str:
    """Powers, fractions and operators in ASCII. Greek letters and roots are left for `as_python`."""
    # Invisible characters come along with pasted text.
    text = "".join(sign for sign in text if unicodedata.category(sign) != "Cf").replace("ˆ", "^")
    text = _FRACTION.sub(_fraction, text)
    pieces = []
    for is_raised, signs in itertools.groupby(text, _is_superscript):
        piece = _unstyled("".join(signs))
        pieces.append(f"^({piece})" if is_raised else piece)
    return " ".join("".join(pieces).translate(_OPERATORS).split())


def as_python(text: str) -> str:
    typed = _LIBRARY_PREFIX.sub("", _plain_signs(text))
    typed = _NUMBER_BEFORE_PI_OR_ROOT.sub(_with_times_sign, typed)
    typed = _GREEK_LETTER.sub(lambda letter: _greek_name(letter[0]), typed)
    typed = _ROOT_WITHOUT_BRACKETS.sub(r"√(\1)", typed)
    typed = _ROOT.sub(" sqrt(", typed)
    # Python refuses 05.
    return ANY_NUMBER.sub(lambda number: _LEADING_ZEROS.sub("", number[0]), typed).strip()


def ambiguity(text: str) -> str | None:
    """Why text that Python might accept could be read in a way that was not meant."""
    if _RAISED_DECIMAL_POINT.search(text):
        return "a raised dot multiplies. Write decimals with a point, as in 0.5"
    if _NUMBER_WITH_SUBSCRIPT.search(text):
        return "a number cannot have a subscript"
    typed = as_python(text)
    if "#" in typed:
        return "a comment goes outside the quotes"
    if _OTHER_BASE.search(typed):
        return "write * for a product"
    return COMMA if _has_decimal_comma(typed) else None


def syntax_slip(typed: str) -> str:
    """Why the result of `as_python` is no expression."""
    tokens = _TOKEN.findall(typed)
    for sign, advice in _STRAY_SIGNS.items():
        if sign in tokens:
            return advice
    for token in tokens:
        if not _is_operand(token) and token not in ("+", "-", "*", "/", "**", "(", ")", ","):
            return f"the sign {token} has no meaning here"
    if tokens.count("(") != tokens.count(")"):
        return f"it opens {tokens.count('(')} and closes {tokens.count(')')} brackets"
    if re.search(r"\d ?[xX] ?10 ?\*\*", typed):
        return "the letter x does not multiply. Write 9*10^-3 or 9e-3"
    if bare := re.search(r"\b(ln|log\d*|exp|sqrt)(?: [\w.]|\*\*)", typed):
        return f"a function is followed at once by brackets, as in {bare[1]}(2)"
    for left, right in itertools.pairwise(tokens):
        if re.fullmatch(NUMBER, left) and re.fullmatch(NUMBER, right):
            return f"nothing joins {left} and {right}. Write a number without spaces, and * for a product"
        if (_is_operand(left) or left == ")") and _is_operand(right):
            return f"a * is missing between {left} and {right}. Write * for every product: {left}*{right}"
    if tokens and tokens[-1] in ("+", "-", "*", "/", "**"):
        return "it ends with an operator"
    return "it is not one expression. Look for an operator or a bracket that is out of place"


@dataclass
class _Bracket:
    """What stands before an open bracket, and for each comma in it, whether that sits between two numbers."""

    opener: str = ""
    commas: list[bool] = field(default_factory=list)

    @property
    def has_decimal_comma(self) -> bool:
        if self.opener.lower() in _TAKE_SEVERAL:
            # max(0,1-x) has no other reading, but max(0,5, x) has.
            return any(self.commas) and len(self.commas) > 1 and not all(self.commas)
        return any(self.commas)


def _has_decimal_comma(typed: str) -> bool:
    brackets = [_Bracket()]
    still_open, previous = brackets.copy(), ""
    for token in _TOKEN.finditer(typed):
        if token[0] == "(":
            brackets.append(_Bracket(previous))
            still_open.append(brackets[-1])
        elif token[0] == ")" and len(still_open) > 1:
            still_open.pop()
        elif token[0] == ",":
            is_tight = (
                typed[token.start() - 1].isdecimal() and typed[token.end() : token.end() + 1].isdecimal()
            )
            still_open[-1].commas.append(previous.isdecimal() and is_tight)
        previous = token[0]
    return any(bracket.has_decimal_comma for bracket in brackets)


def _is_operand(token: str) -> bool:
    return bool(re.fullmatch(f"{NUMBER}|{NAME}", token))


def _is_superscript(sign: str) -> bool:
    return unicodedata.decomposition(sign).startswith("<super>")


def _unstyled(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _with_times_sign(number: re.Match[str]) -> str:
    """2π and 2√3 are products. After / or ^ they could be grouped in two ways, so they are left to be refused."""
    return number[0] if number["operator"] else f"{number[0]}*"


def _fraction(found: re.Match[str]) -> str:
    whole, part = found[1], _unstyled(found[2])
    return f"({whole}+{part})" if whole else f"({part})"


def _greek_name(letter: str) -> str:
    name = unicodedata.name(letter, letter).split()[-1].replace("LAMDA", "LAMBDA")
    return name.capitalize() if letter.isupper() else name.lower()
