"""One module for each format of `autograder export`, with a function `render(grades) -> str`."""

import importlib
import pkgutil
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from autograder.lms.grades import Grades

FORMATS = [module.name for module in pkgutil.iter_modules(__path__)]


def render(name: str, grades: "Grades") -> str:
    return str(importlib.import_module(f"{__name__}.{name}").render(grades))
