"""One assignment, its hidden checks and this package, as the zip file that Gradescope takes."""

import stat
import sys
from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import yaml
from packaging.requirements import Requirement

import autograder
from autograder.common.lineends import with_unix_line_ends
from autograder.common.yamlfile import YamlFile
from autograder.course.assignment import Assignment
from autograder.lms.gradescope.budget import fitted_limits

_SCRIPTS = ("setup.sh", "run_autograder")
_UNIX = 3
# The rest of nbgrader's configuration is about this machine, and may hold a database password.
_CARRIED = {
    "ClearSolutions": (
        "begin_solution_delimeter",
        "end_solution_delimeter",
        "code_stub",
        "text_stub",
        "enforce_metadata",
    ),
    "ClearHiddenTests": ("begin_test_delimeter", "end_test_delimeter", "enforce_metadata"),
    "ClearMarkScheme": ("begin_mark_scheme_delimeter", "end_mark_scheme_delimeter", "enforce_metadata"),
    "IncludeHeaderFooter": ("header", "footer"),
    "Execute": ("timeout",),
    "Autograde": ("exclude_overwriting",),
    "Autograder": ("release_anyway",),
    "CourseDirectory": ("ignore",),
    "LateSubmissionPlugin": ("penalty_method",),
}


def write_bundle(assignment: Assignment, target: Path) -> None:
    files = {name: with_unix_line_ends((Path(__file__).parent / name).read_bytes()) for name in _SCRIPTS}
    files["python-version"] = f"{sys.version_info.major}.{sys.version_info.minor}".encode()
    files["requirements.txt"] = _requirements().encode()
    files |= _folder(Path(autograder.__file__).parent, "package/autograder")
    files |= _folder(assignment.source, f"course/source/{assignment.id}")
    files |= _folder(assignment.solutions, f"course/solutions/{assignment.id}")
    if (words := assignment.course.mistake_words).exists():
        files[f"course/solutions/{words.name}"] = words.read_bytes()
    files |= _configuration(assignment)
    files["course/course.yaml"] = _settings(assignment).encode()
    target.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(target, "w") as bundle:
        for name, content in files.items():
            entry = ZipInfo(name)
            # `unzip` keeps the modes only of an entry that was made on Unix.
            entry.create_system = _UNIX
            entry.external_attr = (stat.S_IFREG | (0o755 if name in _SCRIPTS else 0o644)) << 16
            bundle.writestr(entry, content, ZIP_DEFLATED)


def _folder(folder: Path, prefix: str) -> dict[str, bytes]:
    names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    kept = (name for name in names if not {"__pycache__", ".ipynb_checkpoints"} & set(name.parts))
    return {f"{prefix}/{name.as_posix()}": (folder / name).read_bytes() for name in kept}


def _requirements() -> str:
    """The versions in use here, so that scores there are the same."""
    lines = []
    for requirement in map(Requirement, metadata.requires("naive-bayes-autograder") or []):
        if not requirement.marker:
            lines.append(f"{requirement.name}=={metadata.version(requirement.name)}\n")
        elif "extra" not in str(requirement.marker):
            lines.append(f"{requirement}\n")
    return "".join(lines)


def _configuration(assignment: Assignment) -> dict[str, bytes]:
    config, files, lines = assignment.course.config, {}, ["c = get_config()"]
    for section, names in _CARRIED.items():
        for name in (name for name in names if name in config[section]):
            value = config[section][name]
            if section == "IncludeHeaderFooter" and value:
                files[f"course/{name}.ipynb"] = (assignment.course.root / value).read_bytes()
                value = f"{name}.ipynb"
            if isinstance(value, str | int | float | list | dict | None):
                lines.append(f"c.{section}.{name} = {value!r}")
    return files | {"course/nbgrader_config.py": "\n".join([*lines, ""]).encode()}


def _settings(assignment: Assignment) -> str:
    """course.yaml, less the other assignments, and with limits that fit the container."""
    path = assignment.course.root / "course.yaml"
    settings = dict(YamlFile(path).data) if path.exists() else {}
    settings.pop("order", None)
    settings.pop("only", None)
    settings["limits"] = fitted_limits(assignment.course).model_dump()
    for key in ("skip", "points", "overrides", "due", "extensions", "tries"):
        given = settings.get(key, {})
        settings[key] = {assignment.id: given[assignment.id]} if assignment.id in given else {}
    return yaml.safe_dump(settings)
