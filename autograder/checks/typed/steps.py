"""Declaring what a typed answer depends on: `@follows`, and the kinds of earlier answer that a step can take."""

import ast
import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from autograder.common.formula import parse_formula, read_tree


@dataclass(frozen=True)
class Between:
    """A number or table. One with an entry outside these bounds is absurd, and nothing follows from it."""

    low: float
    high: float

    def admits(self, values: np.ndarray) -> np.ndarray:
        return np.asarray(np.isfinite(values) & (values >= self.low) & (values <= self.high))


Real = Between(-math.inf, math.inf)
Positive = Between(math.ulp(0), math.inf)
Probability = Between(0, 1)


class Letters(str):
    """A choice, as its letters in lower case and in the order given."""


class TypedFormula:
    """A typed formula. Call it for a number. In an f-string it is bracketed text, to build a formula from."""

    def __init__(self, text: str) -> None:
        self.tree = read_tree(text)
        self._text = ast.unparse(self.tree)

    def __call__(self, **values: Any) -> Any:
        """Arrays are taken entry by entry. Give every variable that the question offers."""
        formula = parse_formula(self._text, values)
        if not values:
            return formula({})

        def at_one_point(*numbers: float) -> float:
            return formula(dict(zip(values, numbers, strict=True)))

        # Indexing with () turns an array of no dimensions into a number.
        return np.vectorize(at_one_point, otypes=[float])(*values.values())[()]

    def at(self, **parts: Any) -> "TypedFormula":
        """With numbers, or other formulas, in place of some variables."""
        trees = {_without_underscores(name): read_tree(str(part)) for name, part in parts.items()}

        class Substitution(ast.NodeTransformer):
            def visit_Name(self, node: ast.Name) -> ast.expr:
                return trees.get(_without_underscores(node.id), node)

        return TypedFormula(ast.unparse(Substitution().visit(read_tree(self._text))))

    def __str__(self) -> str:
        return f"({self._text})"

    @cached_property
    def leaves(self) -> list[ast.expr]:
        """Its numbers and names, but not those of functions."""
        nodes = list(ast.walk(self.tree))
        called = [node.func for node in nodes if isinstance(node, ast.Call)]
        return [node for node in nodes if isinstance(node, ast.Name | ast.Constant) and node not in called]

    @cached_property
    def variables(self) -> set[str]:
        """Spelt without underscores, which are optional."""
        return {_without_underscores(leaf.id) for leaf in self.leaves if isinstance(leaf, ast.Name)} - {
            "pi",
            "e",
        }


@dataclass(frozen=True, eq=False)
class ChainStep:
    """How the answer `name` follows from the names that are the parameters of `work`."""

    name: str
    work: Callable[..., Any]

    @cached_property
    def kinds(self) -> dict[str, Any]:
        """Each parameter's annotation, or None."""
        annotations = inspect.get_annotations(self.work, eval_str=True)
        return {name: annotations.get(name) for name in inspect.signature(self.work).parameters}

    @cached_property
    def bounds(self) -> Between:
        """Those of the result, if it is a number."""
        stated = inspect.get_annotations(self.work, eval_str=True).get("return")
        return stated if isinstance(stated, Between) else Real


def follows(name: str) -> Callable[[Callable[..., Any]], ChainStep]:
    """Declares that the function works out the answer `name` from earlier answers, which are its parameters."""
    if not isinstance(name, str):
        raise TypeError('name the answer that follows, as in `@follows("total")`')
    return lambda work: ChainStep(name, work)


def _without_underscores(name: str) -> str:
    return name.replace("_", "")
