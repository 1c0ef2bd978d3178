"""`course.yaml`, which a plain nbgrader course does not need."""

import contextlib
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, NonNegativeInt, PlainValidator, PositiveInt

from autograder.common.filenames import yaml_exists
from autograder.common.yamlfile import Location, Model, YamlFile
from autograder.course.deadlines import (
    Deadline,
    Extension,
    LateRule,
    Moment,
    Zone,
    deadline_in_utc,
    extension_length,
)
from autograder.sandbox.limits import Limits

EXCUSED: Literal["excused"] = "excused"


def _parse_points(text: object, wanted: str = "a number of points, 0 or more") -> float:
    with contextlib.suppress(ValueError):
        if isinstance(text, str) and 0 <= (points := float(text)) < math.inf:
            # As nbgrader's panel stores them, so that restating a master's points changes nothing.
            return int(points) if points.is_integer() else points
    raise ValueError(f"give {wanted}, not '{text}'.")


@dataclass(frozen=True)
class OutOf:
    """An override that is written as `9/10`, and keeps that share of the assignment's points."""

    share: float


def _parse_override(text: object) -> float | OutOf | str:
    if str(text).casefold() in (EXCUSED, "ex"):
        return EXCUSED
    if not isinstance(text, str) or "/" not in text:
        return _parse_points(text, f"a number of points or `{EXCUSED}`")
    with contextlib.suppress(ValueError, ZeroDivisionError):
        score, total = map(_parse_points, text.split("/"))
        if score <= total:
            return OutOf(score / total)
    raise ValueError(f"give a score and the total that it is part of, such as 9/10, not '{text}'.")


# One id needs no brackets.
Ids = Annotated[list[str], BeforeValidator(lambda ids: [ids] if isinstance(ids, str) else ids)]
Points = Annotated[float, PlainValidator(lambda text: _parse_points(text))]
Override = float | Literal["excused"]
WrittenOverride = Annotated[Override | OutOf, PlainValidator(_parse_override)]


class Settings(Model):
    order: Ids = []
    only: Ids = []
    skip: dict[str, Ids] = {}
    points: dict[str, dict[str, Points]] = {}
    overrides: dict[str, dict[str, WrittenOverride]] = {}
    seed: NonNegativeInt = 0
    limits: Limits = Limits()
    readable: list[Path] = []
    timezone: Zone | None = None
    due: dict[str, Moment] = {}
    extensions: dict[str, dict[str, Extension]] = {}
    late: LateRule | None = None
    tries: dict[str, PositiveInt] = {}

    @property
    def is_fitted(self) -> bool:
        return bool(self.only or self.skip or self.points)

    def deadline(self, assignment: str) -> Deadline:
        if assignment not in self.due:
            return Deadline()
        due, given = deadline_in_utc(self.due[assignment], self.timezone), self.extensions.get(assignment, {})
        return Deadline(due, {who: extension_length(given[who], due, self.timezone) for who in given})


def load_settings(root: Path) -> Settings:
    path = root / "course.yaml"
    if not yaml_exists(path):
        return Settings()
    file = YamlFile(path)
    settings = file.parse(Settings)
    _check_deadlines(file, settings)
    return settings


def _check_deadlines(file: YamlFile, settings: Settings) -> None:
    """What depends on several keys, so that the error can still give a line."""
    at: Location = ()
    try:
        for name in settings.due | settings.extensions:
            at = ("due" if name in settings.due else "extensions", name)
            if name not in settings.due:
                raise ValueError("has extensions, but no date under `due`.")
            due = deadline_in_utc(settings.due[name], settings.timezone)
            for student, given in settings.extensions.get(name, {}).items():
                at = ("extensions", name, student)
                extension_length(given, due, settings.timezone)
    except ValueError as error:
        raise file.error(at, f"{at[-1]}: {error}") from None
