"""One module for each type of question. A subclass of `Question` here is found by its `type` field."""

import importlib
import pkgutil
from typing import get_args

from autograder.practice.question import Question


def question_types() -> list[type[Question]]:
    modules = [
        importlib.import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)
    ]
    return [
        value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Question)
        and get_args(value.model_fields["type"].annotation)
    ]
