"""A new course, and a new assignment to copy from."""

import re
import secrets
import shutil
from pathlib import Path
from string import Template

import autograder
from autograder.authoring.build import build, tidy_masters
from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.course import NOT_A_COURSE, Course

STARTER = "warmup"

_TEMPLATES = Path(__file__).parent / "templates"


def start_course(folder: Path) -> None:
    templates = _TEMPLATES / "course"
    files = {folder / path.relative_to(templates).with_suffix(""): path for path in templates.rglob("*.txt")}
    starter = {folder / step / STARTER: _starter() / step / STARTER for step in ("source", "solutions")}
    if (folder / ".gitignore").exists():
        del files[folder / ".gitignore"]
    _refuse_to_overwrite([*files, *starter])
    course_id = re.sub(r"\W+", "_", folder.resolve().name, flags=re.ASCII)
    _fill_in(files, course_id=course_id, seed=str(secrets.randbelow(10**6)))
    for target, origin in starter.items():
        shutil.copytree(origin, target, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    _build(Course(folder), STARTER)


def add_assignment(course: Course, name: str) -> list[Path]:
    if not any((course.root / part).exists() for part in ("nbgrader_config.py", "course.yaml", "source")):
        raise UserError(f"{course.root} is not a course. {NOT_A_COURSE}")
    if not re.fullmatch(r"[A-Za-z0-9][\w-]*", name, re.ASCII):
        raise UserError(f"'{name}' cannot be an assignment's id. Use letters, digits, _ and -.")
    source, solutions = course.path("source", name), course.solutions(name)
    templates = _TEMPLATES / "assignment"
    _refuse_to_overwrite([source, solutions])
    files = {
        source / f"{name}.ipynb": templates / "master.ipynb.txt",
        solutions / f"test_{name.replace('-', '_')}.py": templates / "checks.py.txt",
        solutions / "mistakes.yaml": templates / "mistakes.yaml.txt",
        solutions / "alternatives.yaml": templates / "alternatives.yaml.txt",
    }
    _fill_in(files, name=name)
    _build(course, name)
    return list(files)


def _starter() -> Path:
    """The wheel carries a copy of the warm-up. In a clone it is the course's own."""
    package = Path(autograder.__file__).parent
    return package / "starter" if (package / "starter").is_dir() else package.parent


def _refuse_to_overwrite(paths: list[Path]) -> None:
    for path in paths:
        if path.exists():
            raise UserError(f"{path} already exists, so nothing was written.")


def _fill_in(files: dict[Path, Path], **values: str) -> None:
    for target, template in files.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        text = Template(template.read_text(encoding="utf-8")).safe_substitute(values)
        # bash, in CI, would not run a script with Windows' line ends.
        target.write_text(text, encoding="utf-8", newline="\n")


def _build(course: Course, name: str) -> None:
    with course.locked():
        assignment = Assignment(course, name)
        tidy_masters(assignment)
        build(assignment)
