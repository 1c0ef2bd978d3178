"""The kinds of slip, and what is commonly taken for what."""

import ast
from enum import Enum


class Slip(Enum):
    """The words say where to look, and never what to write."""

    OPERATOR = "an operator"
    SIGN = "a sign"
    COMPARISON = "a comparison or a condition"
    BRACKET = "what belongs inside which brackets"
    ORDER = "the order of two things"
    AXIS = "an axis"
    SHAPE = "the shape of an array, and how it broadcasts"
    TYPE = "the type of the numbers"
    CONSTANT = "a constant"
    OPTION = "an option of a call"
    NAME = "which variable is used"
    FUNCTION = "which function is called"
    SURPLUS = "a step or a term that does not belong"
    MISSING = "a step or a term that is missing"
    IN_PLACE = "changing an array that is also in use elsewhere"
    RETURN = "what is returned, and when"


def _words(*lines: str) -> list[str]:
    return " ".join(lines).split()


SYMBOLS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Pow: "**", ast.MatMult: "@",
    ast.Mod: "%", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.And: "and", ast.Or: "or",
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=", ast.Is: "is",
}  # fmt: skip
CONFUSED_OPERATORS = {
    "+": "- *", "-": "+ /", "*": "/ + ** @", "/": "* - //", "//": "/", "**": "*", "@": "*", "%": "//",
    "&": "|", "|": "&", "^": "**", "and": "or &", "or": "and |",
    "<": "<= >", "<=": "< >=", ">": ">= <", ">=": "> <=", "==": "!= >= <=", "!=": "==", "is": "==",
}  # fmt: skip
# Functions that are taken for each other.
FAMILIES = [
    family.split()
    for family in (
        "sum mean max min prod", "var std", "argmax argmin max", "any all sum", "log log2 log10 log1p exp",
        "maximum minimum", "floor ceil round", "zeros ones", "isnan isinf isfinite isneginf", "cdf pdf sf logpdf",
        "sqrt square", "sort argsort unique", "append extend", "fit_transform transform", "degrees radians",
        "predict predict_proba predict_log_proba predict_joint_log_proba decision_function", "tile repeat",
        "cov corrcoef", "inv pinv", "cos arccos", "logical_and logical_or", "hstack vstack", "len sum",
    )
]  # fmt: skip
# Functions that take an axis.
REDUCTIONS = _words(
    "sum mean max min amax amin prod var std any all argmax argmin median cumsum count_nonzero",
    "nansum nanmean nanprod norm reduce logsumexp softmax log_softmax average sort diff concatenate",
)
OPTIONS = {
    "var": ["ddof=0", "ddof=1"], "std": ["ddof=0", "ddof=1"], "choice": ["replace=False"], "sorted": ["reverse=True"],
    "cov": ["ddof=0", "ddof=1", "rowvar=False"],
}  # fmt: skip
MAKE_ARRAYS = _words("array asarray zeros ones empty full zeros_like ones_like empty_like full_like")
# Steps that are forgotten.
WRAPPINGS = [
    ("{}[:, None]", Slip.SHAPE), ("{}.T", Slip.SHAPE), ("{}.ravel()", Slip.SHAPE), ("{}.copy()", Slip.IN_PLACE),
    ("{} * 1.0", Slip.TYPE), ("int{}", Slip.TYPE), ("list{}", Slip.TYPE), ("-{}", Slip.SIGN),
    *((step, Slip.MISSING) for step in (
        "np.log{}", "np.exp{}", "np.sqrt{}", "abs{}", "{} ** 2", "1 - {}", "2 * {}", "{} / 2", "{} - 1", "{} + 1",
        "{} > 0", "sorted{}", "{}.sum()", "{}.mean()", "np.clip({}, -1, 1)",
    )),
]  # fmt: skip
