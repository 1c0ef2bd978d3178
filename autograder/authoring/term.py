"""Ending a term: it becomes a course of its own under terms/, and this one starts afresh.

The copy is made first, and the records are moved into it afterwards. Each move can be repeated, and no other
command uses the course until all are through.
"""

import json
import re
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path

import yaml

import autograder
from autograder.common.errors import UserError
from autograder.common.yamlfile import YamlFile
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.course.folders import ENVIRONMENT_MARKERS, STUDENT_STAGES
from autograder.gradebook.seeds import require_same_seed
from autograder.gradebook.standing import settle
from autograder.lms import exports
from autograder.lms.grades import Grades
from autograder.lms.roster import load_people
from autograder.lms.sharing import share_before_reading

# The keys of course.yaml that name dates or students.
_OF_ONE_TERM = ("due", "extensions", "overrides")
_GRADEBOOK, _GRADES = "gradebook.db", "final-grades.csv"


def archive_of(course: Course, name: str) -> Path:
    if not re.fullmatch(r"[^\W_][\w.-]{0,99}", name):
        raise UserError(
            f"'{name}' cannot name a term's folder. Use letters, digits, _ and -, as in 2027-spring."
        )
    return course.terms / name


def copy_term(course: Course, archive: Path) -> list[str]:
    """Returns what was not final. Needs the course's lock."""
    if archive.exists():
        raise UserError(f"{archive} already exists. Give the term that is ending another name.")
    records, names = _records(course), course.all_assignments()
    require_same_seed(course, names)
    share_before_reading(course, names)
    with_grades = [name for name in names if course.students(name) or name in course.settings.overrides]
    if not with_grades:
        raise UserError("nothing has been handed in since the last term began, so there is no term to end.")
    assignments = [Assignment(course, name) for name in with_grades]
    grades = Grades(
        course, {assignment: settle(assignment) for assignment in assignments}, load_people(course)
    )
    draft = archive.with_name(f".{archive.name}")
    shutil.rmtree(draft, ignore_errors=True)
    _copy_course(course, draft, records)
    _stand_alone(course, draft)
    (draft / _GRADES).write_bytes(exports.render("csv", grades).encode(errors="replace"))
    # Students' work must not be committed by accident.
    (archive.parent / ".gitignore").write_text("*\n", encoding="utf-8")
    course.unfinished_term.write_text(archive.name, encoding="utf-8")
    draft.rename(archive)
    standings = (standing for found in grades.standings.values() for standing in found)
    unfinished = (s for s in standings if s.status not in ("graded", "missing", "excused"))
    return [f"{standing.assignment}: {standing.student}: {standing.status}" for standing in unfinished]


def start_afresh(course: Course, archive: Path) -> None:
    """Call this after `copy_term`, or again if it was interrupted. Needs the course's lock."""
    if not archive.exists():
        archive.with_name(f".{archive.name}").rename(archive)
    for record, name in _records(course).items():
        if record.exists():
            (archive / name).parent.mkdir(parents=True, exist_ok=True)
            record.rename(archive / name)
    # Otherwise the next `collect` would bring last term's work back. nbgrader lists no hidden folder.
    exchange = course.inbound.parent
    if course.directory.course_id and exchange.is_dir():
        exchange.rename(exchange.with_name(f".{exchange.name}-{archive.name}-{secrets.token_hex(4)}"))
    draft = course.root / ".course.yaml"
    draft.write_text(_next_settings(course), encoding="utf-8")
    draft.replace(course.root / "course.yaml")
    course.unfinished_term.unlink()


def _records(course: Course) -> dict[Path, Path]:
    """What belongs to this term's students alone, each with its place in the archive."""
    gradebook = course.gradebook_file
    advice = (
        "Copy the course's folder for the next term instead, and give the copy its own records and course_id."
    )
    if gradebook is None:
        raise UserError(
            f"only a gradebook in a file can be put away, and this one is {course.db_url}. {advice}"
        )
    if not course.has_stages_on_top:
        raise UserError(f"`directory_structure` mixes students' work with the masters. {advice}")
    records = {course.top(stage): Path(stage) for stage in STUDENT_STAGES}
    for place in (course.top("source"), *records, gradebook):
        if course.root not in place.resolve().parents:
            raise UserError(f"{place} is not inside the course's folder. {advice}")
    for ending in ("", "-wal", "-shm", "-journal"):
        records[Path(f"{gradebook}{ending}")] = Path(_GRADEBOOK + ending)
    others = [course.shards, course.marking_pages, course.handouts, course.class_report]
    # `nbgrader zip_collect` would bring these in again.
    if course.root in course.downloads.resolve().parents:
        others.append(course.downloads.resolve())
    return records | {place: place.relative_to(course.root) for place in others}


def _copy_course(course: Course, target: Path, records: Iterable[Path]) -> None:
    """Without its records, earlier terms, the exchange or any software."""
    left_out = {*records, course.terms, course.exchange, Path(autograder.__file__).parent}

    def is_left_out(path: Path) -> bool:
        is_hidden = path.parent == course.root and path.name.startswith(".")
        is_environment = any((path / marker).exists() for marker in ENVIRONMENT_MARKERS)
        is_broken_link = not path.exists()
        return path in left_out or path.name == "__pycache__" or is_hidden or is_environment or is_broken_link

    def ignore(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if is_left_out(Path(folder, name))]

    shutil.copytree(course.root, target, ignore=ignore)


def _stand_alone(course: Course, archive: Path) -> None:
    """The configuration may name the live course's places by absolute paths. This file is read last, and wins."""
    path = archive / "nbgrader_config.json"
    config = json.loads(path.read_bytes()) if path.exists() else {}
    places: dict[str, str] = {f"{stage}_directory": stage for stage in STUDENT_STAGES}
    for stage in ("source", "release"):
        place = course.top(stage)
        is_inside = place.is_relative_to(course.root)
        places[f"{stage}_directory"] = place.relative_to(course.root).as_posix() if is_inside else stage
    config.setdefault("CourseDirectory", {}).update(places, root=".", db_url=f"sqlite:///{_GRADEBOOK}")
    config.setdefault("Exchange", {})["root"] = "no-exchange"
    path.write_text(json.dumps(config, indent=1) + "\n", encoding="utf-8")


def _next_settings(course: Course) -> str:
    """course.yaml with a new seed, and without dates or students. Comments and the other keys stay as typed."""
    path = course.root / "course.yaml"
    seed = course.settings.seed + 1 + secrets.randbelow(10**6)
    raw = path.read_bytes() if path.exists() else b""
    text = raw.decode(json.detect_encoding(raw)).replace("\r\n", "\n").rstrip("\n") + "\n"
    root = yaml.compose(text, Loader=yaml.BaseLoader)
    if not isinstance(root, yaml.MappingNode) or root.flow_style:
        kept = {k: v for k, v in YamlFile(path).data.items() if k not in _OF_ONE_TERM} if raw else {}
        return yaml.safe_dump(kept | {"seed": seed}, sort_keys=False, allow_unicode=True)
    lines, first_key = text.splitlines(keepends=True), root.value[0][0].start_mark
    seed_line = f"{' ' * first_key.column}seed: {seed}\n"
    # From the end, so that the line numbers further up stay right.
    for key, value in reversed(root.value):
        span = slice(key.start_mark.line, _last_line(value) + 1)
        if key.value == "seed":
            lines[span] = [seed_line]
        elif key.value in _OF_ONE_TERM:
            del lines[span]
    if not any(key.value == "seed" for key, _ in root.value):
        lines.insert(first_key.line, seed_line)
    return "".join(lines)


def _last_line(node: yaml.Node) -> int:
    """A block's own end lies past the comments that lead into the next key."""
    if isinstance(node, yaml.MappingNode) and not node.flow_style:
        return _last_line(node.value[-1][1])
    return int(node.end_mark.line)
