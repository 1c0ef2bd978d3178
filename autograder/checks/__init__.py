"""What hidden checks import. Loaded on first use, since the modules beside it do not all need it."""

from typing import Any

__all__ = [
    "Between",
    "Failed",
    "Letters",
    "Positive",
    "Probability",
    "Raised",
    "Real",
    "TypedFormula",
    "assert_by_class",
    "assert_choice",
    "assert_form",
    "assert_formula",
    "assert_matches",
    "assert_number",
    "assert_pure",
    "follows",
    "less_first",
    "part_of",
    "typed_numbers",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(name)
    from autograder.checks import assertions, failures
    from autograder.checks.typed import assertions as typed
    from autograder.checks.typed import steps

    home = next(module for module in (failures, assertions, steps, typed) if hasattr(module, name))
    return getattr(home, name)
