"""`course.yaml`, which a plain nbgrader course does not need."""

from pathlib import Path

from pydantic import NonNegativeInt

from autograder.common.yamlfile import Model, YamlFile
from autograder.sandbox.limits import Limits


class Settings(Model):
    order: list[str] = []
    seed: NonNegativeInt = 0
    limits: Limits = Limits()


def load_settings(root: Path) -> Settings:
    path = root / "course.yaml"
    return YamlFile(path).parse(Settings) if path.exists() else Settings()
