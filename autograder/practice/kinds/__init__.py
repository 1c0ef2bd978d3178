"""One module for each type of question. A subclass of `Question` here is found by its `type` field."""

import importlib
import pkgutil
from typing import get_args

from autograder.practice.question import Question


def question_types() -> dict[str, type[Question]]:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return {
        name: kind
        for kind in Question.__subclasses__()
        for name in get_args(kind.model_fields["type"].annotation)
    }
