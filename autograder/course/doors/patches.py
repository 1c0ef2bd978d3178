"""Replacing a method of nbgrader's, for the courses that have asked for it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from traitlets.config import Config

_done: set[tuple[Any, str]] = set()


def is_configured(config: Config) -> bool:
    return bool(config.Autograder.get("enabled"))


def patch(kind: type, name: str, replacement: Callable[..., Any]) -> None:
    """Call `replacement(instance, original, ...)` in place of the method. Fails if nbgrader has no such method."""
    if (kind, name) in _done:
        return
    original = getattr(kind, name)

    @wraps(original)
    def method(instance: Any, *arguments: Any, **options: Any) -> Any:
        # One Jupyter server may serve several courses, so each call looks at its own configuration.
        if not is_configured(instance.config):
            return original(instance, *arguments, **options)
        return replacement(instance, original.__get__(instance), *arguments, **options)

    setattr(kind, name, method)
    _done.add((kind, name))


def guard_exchange(kind: type, guard: Callable[[Any, Callable[[], None]], None]) -> None:
    """Call `guard(exchange, start)` in place of `start`, in every plugin that derives from `kind`."""
    if (kind, "__init__") in _done:
        return

    # A plugin may have a `start` of its own, which a patch of its base class would not reach.
    def initialize(exchange: Any, *arguments: Any, **options: Any) -> None:
        super(kind, exchange).__init__(*arguments, **options)  # type: ignore[arg-type]
        if is_configured(exchange.config):
            start = exchange.start
            exchange.start = lambda: guard(exchange, start)

    kind.__init__ = initialize  # type: ignore[misc]
    _done.add((kind, "__init__"))
