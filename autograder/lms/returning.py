"""Packing feedback for the LMS that the work came from. A page goes only where all its readers own it."""

import tempfile
import zipfile
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.course.groups import group_of_each, load_listed, origins_of_work
from autograder.course.origins import ImportOrigin, load_origins
from autograder.lms.replies import NoAddress, Pages, entries_for, number_of
from autograder.reports.console import harmless

# The zip file's comment, by which a later run knows that it may replace the file.
_OURS = b"Feedback from autograder"
_WHERE = {
    "Canvas": "Re-Upload Submissions",
    "Moodle": "Upload multiple feedback files in a zip",
    "Brightspace": "Add Feedback Files",
}

Written = Mapping[str, Sequence[Path]]


@dataclass(frozen=True)
class Readers:
    """Those to whom the LMS gives one and the same file: a student, or a group."""

    students: tuple[str, ...]
    origin: ImportOrigin

    @property
    def upload(self) -> str:
        """Which zip file it goes in. Moodle would take a student's number for a group's, and the reverse."""
        is_moodle_group = self.origin.lms == "Moodle" and self.origin.group
        return "Moodle groups" if is_moodle_group else self.origin.lms


def check_request(assignments: Sequence[str], target: Path) -> None:
    """Before any page is written."""
    if len(assignments) != 1:
        raise UserError("a zip file holds one assignment's feedback. Name the assignment.")
    if not target.parent.is_dir():
        raise UserError(f"{target.parent}: no such folder.")
    _refuse_to_replace(target)


def with_partners(course: Course, assignment: str, students: Collection[str]) -> list[str]:
    """An LMS gives a group's file to all its members, so all their pages are needed."""
    groups = group_of_each(course, assignment)
    partners = {member for s in students if s in groups and groups[s].lms for member in groups[s].members}
    return sorted({*students, *partners.intersection(course.students(assignment))})


def pack_and_report(assignment: Assignment, written: Written, target: Path) -> bool:
    """Returns whether someone was left out. Only pages of this run go in: an older one may show too much."""
    left_out: list[str] = []
    uploads: dict[str, list[Readers]] = defaultdict(list)
    for readers in _readers(assignment, written, left_out):
        uploads[readers.upload].append(readers)
    lines: list[str] = []
    for name in sorted(uploads, key=lambda name: (-len(uploads[name]), name)):
        # The largest upload gets the name that was asked for.
        path = target.with_stem(f"{target.stem}-{name.lower().replace(' ', '-')}") if lines else target
        if count := _write(assignment, uploads[name], written, path, left_out):
            where = _WHERE[uploads[name][0].origin.lms]
            students = "1 student" if count == 1 else f"{count} students"
            lines.append(f"{path}: for {students}. In {name}, choose '{where}'.")
    is_empty = not lines
    if is_empty:
        lines.append(f"{target} was not written, as no page can go to an LMS.")
    if collected := written.keys() - load_origins(assignment.course, assignment.id).keys():
        from_lms = origins_of_work(assignment.course, assignment.id).keys() & collected
        copies = load_listed(assignment.course, assignment.id).copies
        left_out += [
            f"{s}: {copies[s].source} handed in, so the LMS has no file of theirs." for s in sorted(from_lms)
        ]
        if others := sorted(collected - from_lms):
            lines.append(f"Not from an LMS, so use `nbgrader release_feedback`: {', '.join(others)}.")
    if left_out:
        lines.append(
            f"Left out. Their pages are in {assignment.course.path('feedback', assignment.id, '*')}:"
        )
        lines += [f"  {reason}" for reason in left_out]
    print(harmless("\n".join(f"  {line}" for line in lines)))
    return is_empty or bool(left_out)


def _readers(assignment: Assignment, written: Written, left_out: list[str]) -> list[Readers]:
    course = assignment.course
    origins, groups = load_origins(course, assignment.id), group_of_each(course, assignment.id)
    submitted = set(course.students(assignment.id))
    together: dict[object, list[str]] = defaultdict(list)
    for student in sorted(origins.keys() & submitted):
        group = groups.get(student)
        together[group if group and group.lms else student].append(student)
    found = []
    for students in together.values():
        latest = max(origins[student].order for student in students)
        current = tuple(student for student in students if origins[student].order == latest)
        found.append(Readers(current, origins[current[0]]))
        for student in written.keys() & set(students) - set(current):
            left_out.append(f"{student}: was not placed in {origins[student].group} by its latest import.")
    claims = Counter((readers.upload, number_of(readers.origin)) for readers in found)
    certain = []
    for readers in found:
        if not any(student in written for student in readers.students):
            continue
        number = number_of(readers.origin)
        if number and claims[readers.upload, number] > 1:
            left_out.append(
                f"{', '.join(readers.students)}: other work was imported under the number {number} too."
            )
        else:
            certain.append(readers)
    return certain


def _write(
    assignment: Assignment, everyone: Sequence[Readers], written: Written, path: Path, left_out: list[str]
) -> int:
    """Whole, or not at all. Returns how many students it is for."""
    count = 0
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as scratch:
        draft = Path(scratch, "draft")
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.comment = _OURS
            for readers in everyone:
                try:
                    entries = entries_for(readers.origin, _common_pages(assignment, readers, written))
                except NoAddress as error:
                    left_out.append(f"{', '.join(readers.students)}: {error}")
                    continue
                for name, content in entries.items():
                    archive.writestr(name, content)
                count += len(readers.students)
        if count:
            _refuse_to_replace(path)
            draft.replace(path)
    return count


def _common_pages(assignment: Assignment, readers: Readers, written: Written) -> Pages:
    """A member's own mark, extension or grade is not for the rest of the group to see."""
    first, *others = ([path.read_bytes() for path in written.get(s, ())] for s in readers.students)
    if any(pages != first for pages in others):
        raise NoAddress(
            f"their pages are not the same, and {readers.origin.lms} would give each to all of them."
        )
    return dict(zip((master.name for master in assignment.masters), first, strict=False))


def _refuse_to_replace(path: Path) -> None:
    """The download is often in the same folder, and under a name that one might well type."""
    if not path.exists():
        return
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            if archive.comment == _OURS:
                return
    if path.is_dir() or path.stat().st_size:
        raise UserError(f"{path} exists, and is not feedback from an earlier run. Give --zip another name.")
