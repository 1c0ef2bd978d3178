"""nbgrader's configuration, from the files that nbgrader reads and in its order. A broken one is fatal."""

import contextlib
import json
import logging
import os
import sys
import traceback
from pathlib import Path

from jupyter_core.paths import jupyter_config_path
from nbgrader.apps.baseapp import NbGrader
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config, JSONFileConfigLoader, PyFileConfigLoader

from autograder.common.errors import UserError

# Holds what was given on nbgrader's own command line, when that is the way in.
OVERRIDES = "AUTOGRADER_NBGRADER_OPTIONS"

_LOADERS = {".py": PyFileConfigLoader, ".json": JSONFileConfigLoader}
_QUIET = logging.Logger(__name__, logging.ERROR)


def load_config(named: Path | None) -> Config:
    """`named` is the course that was asked for. Without one, the configuration says where the course is."""
    start = (named or Path()).resolve()
    # Plugins that the configuration names live beside it.
    sys.path.append(str(start))
    config = Config()
    places = [Path(place) for place in reversed(jupyter_config_path())]
    for place in places:
        try:
            config.merge(_read(place, "jupyter_config", start))
        except UserError as error:
            # It serves all of Jupyter, and may need a package that only the server has.
            print(f"Ignored, as by nbgrader: {error}", file=sys.stderr)
    for place in places:
        config.merge(_read(place, "nbgrader_config", start))
    own = _read(start, "nbgrader_config", start)
    if named:
        # A folder without masters may still hold the file that says where its course is.
        course = start if _has_masters(start, own, config) else _root(own, start)
        _move_root(config, start, course)
        _move_root(own, start, course)
    config.merge(own)
    if (root := _root(config, start)) != start:
        sys.path.append(str(root))
        config.merge(_read(root, "nbgrader_config", start))
    config.merge(Config(json.loads(os.environ.get(OVERRIDES, "{}"))))
    config.CourseDirectory.root = str(_root(config, start))
    return config


def _root(config: Config, start: Path) -> Path:
    return (start / config.CourseDirectory.get("root", "")).resolve()


def _has_masters(folder: Path, own: Config, shared: Config) -> bool:
    source = Path((shared.CourseDirectory | own.CourseDirectory).get("source_directory", "source"))
    if source.is_absolute():
        source = Path(source.name)
    return (folder / source).is_dir()


def _move_root(config: Config, start: Path, course: Path) -> None:
    """A gradebook or folder inside the configured root is that course's, so it moves with the root."""
    options = config.CourseDirectory
    other = Path(os.path.normpath(start / options.get("root", course)))
    for name, value in options.items():
        if isinstance(value, str):
            scheme = "sqlite:///" if value.startswith("sqlite:///") else ""
            path = Path(value.removeprefix(scheme))
            is_already_inside = course.is_relative_to(other) and path.is_relative_to(course)
            if path.is_relative_to(other) and not is_already_inside:
                options[name] = f"{scheme}{course / path.relative_to(other)}"
    options.root = str(course)


def _read(folder: Path, name: str, start: Path) -> Config:
    config = Config()
    for suffix, loader in _LOADERS.items():
        path = folder / f"{name}{suffix}"
        if not path.is_file():
            continue
        try:
            with contextlib.chdir(start):
                config.merge(loader(str(path)).load_config())
                # nbgrader renames its older options in place, and checks the values.
                NbGrader(config=config, log=_QUIET)
                CourseDirectory(config=config, log=_QUIET)
        except Exception as error:
            frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
            line = frames[-1].lineno if frames else getattr(error, "lineno", 1)
            raise UserError(f"{path}:{line}: {type(error).__name__}: {error}") from None
    return config
