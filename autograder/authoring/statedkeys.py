"""Looking for the key of a typed answer in the words that students read about its question.

One rule holds for released code, hints, the sentences of hidden checks and the words of mistakes: no phrase in them
may read as the key. A lone digit, letter or variable turns up by chance, so it counts only where it is announced:
"is 3."
"""

import ast
import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from autograder.common.answers import UnreadableAnswer, read_formula_text, read_letters, read_numbers
from autograder.common.equality import ProbedFormula
from autograder.common.formula import FUNCTIONS, FormulaError, plain_name, read_number, read_tree
from autograder.course.assignment import Assignment
from autograder.course.declarations import typed_answers
from autograder.course.flow import first_line
from autograder.course.questions import MasterQuestion
from autograder.course.rubric import master_of
from autograder.grading.checker import Checker, evaluate

_HINT = re.compile(r"<details>(.*?)</details>", re.DOTALL)
_ANNOUNCEMENT = re.compile(
    r"(\b(is|are|be|equals?|gives?|get|about|choose|pick)|[=≈:])[ (\[]*$", re.IGNORECASE
)
_END_OF_CLAUSE = re.compile(r"[ )\]]*([.,;!](\s|$)|$|\n)")
# A line of code, with the lines that continue it and the comments below.
_STATEMENT = re.compile(r".+(?:\n+[ \t)\]#].*)*")
# Its bounds and options tell nothing of the key.
_FORM_CHECK = re.compile(r"check\.(number|formula|choice)\([^#]*")

_NUMBER = re.compile(r"(?<![\w.^/])-?(?P<digits>\d*\.\d+|\d+)(?P<exponent>e-?\d+)?(?P<divisor> ?/ ?\d+)?%?")
_LETTERS = re.compile(r"(?<![\w'])\(?[a-z]\)?((,? and |, ?)\(?[a-z]\)?)*(?![\w'])", re.IGNORECASE)
_CALLED_AN_OPTION = re.compile(r"\b(option|choice|answer|statement)s? $", re.IGNORECASE)
_TOKEN = re.compile(r"\d*\.\d+|\d+|[^\W\d]\w*|\S")


def stated_keys(checker: Checker) -> Iterator[str]:
    for question in checker.assignment.checked.values():
        names = checker.names_of(None, question.id)
        for name, form in typed_answers(question.cell.released).items():
            if name not in names:
                continue
            released = _released_about(name, question, checker.assignment)
            for where, words in (*_words_about(question, checker), *released):
                if phrase := key_in(words, names[name], form):
                    yield f"{where} gives away the key of `{name}`: {phrase}. Reword it."


def key_in(words: str, key: Any, form: str) -> str | None:
    """The phrase that states the key, if there is one. `form` is "number", "formula" or "choice"."""
    find = {"number": _number_in, "formula": _formula_in, "choice": _choice_in}[form]
    try:
        return find(_without_markup(words), key)
    except (UnreadableAnswer, FormulaError):
        # A written check may judge an answer that has no key of this form.
        return None


def _words_about(question: MasterQuestion, checker: Checker) -> Iterator[tuple[str, str]]:
    """Each text, after the place where its author finds it."""
    assignment = checker.assignment
    master = master_of(assignment, question)
    for cell in master.prompts_of(question):
        for hint in _HINT.findall(cell.released):
            yield f"{master.path}: a hint for '{question.id}'", hint
    declared = [each.description for each in master.declarations if each.question == question.id]
    for sentence in declared:
        yield f"{master.path}: the sentence of `check.hidden` in '{question.id}'", sentence
    for check in checker.suite.checks[question.id]:
        if check.item.function.__doc__ not in declared:
            yield f"{check.item.path}: the docstring of {check.item.name}", check.description
    for entry in (mistake.entry for mistake in checker.mistakes if mistake.entry.question == question.id):
        where = f"{assignment.solutions / 'mistakes.yaml'}: '{entry.name}' on '{question.id}'"
        yield where, "\n".join([entry.title, entry.advice, entry.example])
        if entry.call:
            yield f"{where}: its `call`", "gives " + evaluate(entry.call, checker.names_of(None, question.id))


def _released_about(name: str, question: MasterQuestion, assignment: Assignment) -> Iterator[tuple[str, str]]:
    """The code in the question's own cells, and any other code or line of text that names its answer."""
    for path in assignment.files.values():
        for line in re.findall(rf"(?m)^{name} *[:=].*", path.read_text("utf-8", errors="replace")):
            yield str(path), line
    for master in assignment.masters:
        for cell in master.cells:
            where = f"{master.path}: the cell `{cell.name or first_line(cell.released)}`"
            if not cell.is_code:
                # A hint is read already. In prose, a name without backticks may be an ordinary word.
                lines = _HINT.sub("", cell.released).split("\n")
                yield from ((where, line) for line in lines if re.search(rf"`{name}\b", line))
                continue
            for text in _STATEMENT.findall(cell.released):
                # A function may have a variable of its own by that name.
                names_it = re.search(rf"\b{name}\b", text) and not text.startswith(("def ", "class "))
                if names_it or cell in (*question.answers, question.cell):
                    yield where, _as_words(text, name)


def _as_words(statement: str, name: str) -> str:
    # Neither `n >= 0` nor `axis=0` announces a value.
    text = re.sub(rf"[<>!]=|(?<=\w)(?<!{name})=(?!=)", " ", _FORM_CHECK.sub("", statement))
    # `abs(z + 0.25)` compares z with -0.25.
    return re.sub(rf"\b{name} *([-+]) *", lambda sign: " -" if sign[1] == "+" else " ", text)


def _without_markup(words: str) -> str:
    """Markdown and TeX, much as a student would type what they show."""
    text = re.sub(r"""[$`"]|\\(left|right|[,;! ])""", "", words)
    # Emphasis and single quotes, as against products and apostrophes.
    text = re.sub(r"(?<![\w)*])(\*\*?|')(?=[^\s*])(.+?)(?<=\S)\1(?![\w(])", r"\2", text)
    text = re.sub(r"\\cdot|\\times|[·×]", "*", text).replace("−", "-").replace(r"\approx", "≈")
    text = re.sub(r"_\{(\w+)\}", r"_\1", text)
    # A fraction of whole numbers becomes 2/3, and any other (a)/(b).
    text = re.sub(r"\\[dt]?frac(?:\{(\d+)\}|(\d))(?:\{(\d+)\}|(\d))", r"\1\2/\3\4", text)
    text = re.sub(r"\\[dt]?frac", "", text).replace("}{", "}/{")
    return text.replace("\\%", "%").replace("\\", " ").replace("{", "(").replace("}", ")")


def _is_announced(text: str, start: int, end: int) -> bool:
    return bool(_ANNOUNCEMENT.search(text[:start]) and _END_OF_CLAUSE.match(text, end))


def _number_in(text: str, key: Any) -> str | None:
    """A table is stated by all its entries in order, or by one that is given to three digits."""
    entries = list(read_numbers(key).flat)
    if not entries:
        return None
    numbers = list(_NUMBER.finditer(text))
    for first in range(len(numbers) - len(entries) + 1):
        run = numbers[first : first + len(entries)]
        has_long_number = any(_digits(number) > 1 for number in run)
        is_telling = has_long_number or _is_announced(text, run[0].start(), run[-1].end())
        if is_telling and all(map(_reads_as, run, entries)):
            return ", ".join(number[0] for number in run)
    for number in numbers:
        if _digits(number) > 2 and any(_reads_as(number, entry) for entry in entries):
            return number[0]
    return None


def _digits(number: re.Match[str]) -> int:
    """The significant ones, with those of a fraction's divisor."""
    return len(re.sub(r"\D", "", number["digits"] + (number["divisor"] or "")).lstrip("0"))


def _reads_as(number: re.Match[str], entry: float) -> bool:
    """A decimal of two digits or more may be rounded."""
    try:
        value = read_number(number[0])
    except FormulaError:
        return False
    is_decimal = "." in number["digits"] or number[0].endswith("%")
    if is_decimal and _digits(number) > 1 and math.isclose(value, float(f"{entry:.{_digits(number)}g}")):
        return True
    return math.isclose(value, entry, rel_tol=1e-3 if is_decimal else 1e-6)


def _choice_in(text: str, key: Any) -> str | None:
    letters = set(read_letters(key))
    # Letters in a row may spell a word, as "be" does, so they too must be announced.
    for word in re.finditer(rf"\b{''.join(read_letters(key))}\b", text):
        if _is_announced(text, *word.span()):
            return word[0]
    for named in _LETTERS.finditer(text):
        is_an_option = named[0].startswith("(") or _CALLED_AN_OPTION.search(text[: named.start()])
        is_telling = len(letters) > 1 or is_an_option or _is_announced(text, *named.span())
        if is_telling and set(read_letters(named[0])) == letters:
            return named[0]
    return None


def _formula_in(text: str, key: Any) -> str | None:
    names = {node.id for node in ast.walk(read_tree(str(key))) if isinstance(node, ast.Name)}
    # Between 0 and 1, a formula in probabilities is defined too.
    ranges = {plain_name(name): (0.1, 0.9) for name in names - set(FUNCTIONS) - {"e", "pi"}}
    right = ProbedFormula(read_formula_text(key, ranges), ranges)
    if not any(map(math.isfinite, right.values)):
        ranges = dict.fromkeys(ranges, (2, 50))
        right = ProbedFormula(right.text, ranges)
    for tokens in _runs_of_maths(text, {*ranges, *FUNCTIONS, "e", "pi"}):
        start, end = tokens[0].start(), tokens[-1].end()
        if len(tokens) == 1 and not _is_announced(text, start, end):
            continue
        try:
            formula = read_formula_text(_with_products([token[0] for token in tokens]), ranges)
        except UnreadableAnswer:
            continue
        if right.accepts(ProbedFormula(formula, ranges)):
            return text[start:end]
    return None


def _runs_of_maths(text: str, names: set[str]) -> Iterator[list[re.Match[str]]]:
    """The longest runs of these names, numbers, operators and brackets, less the brackets of the prose around."""
    runs: list[list[re.Match[str]]] = [[]]
    for token in _TOKEN.finditer(text):
        if plain_name(token[0]) in names or re.fullmatch(r"[-+*/^()]|[\d.]*\d", token[0]):
            runs[-1].append(token)
        else:
            runs.append([])
    for run in runs:
        while run and (run[-1][0] == "(" or (run[-1][0] == ")" and _open_brackets(run) < 0)):
            run.pop()
        while run and (run[0][0] == ")" or (run[0][0] == "(" and _open_brackets(run) > 0)):
            run.pop(0)
        if run:
            yield run


def _open_brackets(tokens: list[re.Match[str]]) -> int:
    text = "".join(token[0] for token in tokens)
    return text.count("(") - text.count(")")


def _with_products(tokens: list[str]) -> str:
    """On paper, factors stand side by side."""
    formula = tokens[0]
    for before, token in pairwise(tokens):
        ends_a_factor = before not in "+-*/^(" and before not in FUNCTIONS
        formula += f"*{token}" if ends_a_factor and token not in "+-*/^)" else token
    return formula
