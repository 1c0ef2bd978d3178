"""How one check went. Apart from `suite`, so that a course without hidden checks never imports pytest."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from autograder.checks.suite import Check


@dataclass(frozen=True)
class Outcome:
    check: "Check"
    error: BaseException | None
    results: list[Any]
    # Those of the notebook that the check asked for.
    names: set[str] = field(default_factory=set)
    # What each side gave the check, by the name that gave it.
    from_student: dict[str, list[Any]] = field(default_factory=dict)
    from_reference: dict[str, list[Any]] = field(default_factory=dict)
