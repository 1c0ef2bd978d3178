"""The whole cycle on a simulated class: release, fetch, submit, collect, grade, feedback, report."""

import contextlib
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from unittest import mock

import yaml
from nbgrader.auth import Authenticator
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange import default as exchange
from traitlets.config import Config

from autograder.authoring.build import build
from autograder.authoring.scaffold import start_course
from autograder.authoring.simulate import SimulatedClass
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.gradebook.ledger import record
from autograder.gradebook.rule import Standing
from autograder.gradebook.standing import settle
from autograder.grading.batch import grade_batch
from autograder.grading.preload import obstacle
from autograder.reports.classreport import ClassReport, write_page
from autograder.reports.console import points
from autograder.reports.feedback import write_feedback

# The chance that each simulated student gets a question right.
SKILLS = {f"sim{number}": skill for number, skill in enumerate((1.0, 0.9, 0.8, 0.7, 0.55, 0.35), 1)}

# A course's own configuration could name its real gradebook and exchange, so the demo has its own.
_CONFIG = """\
from autograder.course.doors import configure

c = get_config()
c.CourseDirectory.course_id = "demo"
c.CourseDirectory.root = {course!r}
c.CourseDirectory.db_url = "sqlite:///" + {course!r} + "/gradebook.db"
c.CourseDirectory.directory_structure = "{{nbgrader_step}}/{{student_id}}/{{assignment_id}}"
c.CourseDirectory.release_directory = "release"
for step in ("source", "submitted", "autograded", "feedback"):
    c.CourseDirectory[step + "_directory"] = step
c.Exchange.root = {exchange!r}
configure(c)
"""


def run_demo(origin: Path, names: Sequence[str]) -> int:
    is_course = (origin / "source").is_dir() or (origin / "nbgrader_config.py").exists()
    real = Course(origin) if is_course else None
    names = real.select(names) if real else names
    scratch = Path(tempfile.mkdtemp(prefix="autograder-demo-"))
    course = _scratch_course(real, names, scratch)
    names = course.select(names)
    width, failed = max(map(len, names)) + 2, False
    print("A simulated class fetches and submits through nbgrader's exchange. Its scores:\n")
    print(_row("".ljust(width), [*SKILLS, "out of"]))
    reports = []
    for name in names:
        assignment = Assignment(course, name)
        found = _run_assignment(assignment, scratch)
        reports.append(ClassReport(assignment, found))
        scores = [points(s.score) + ("*" if s.status == "needs_marking" else " ") for s in found]
        print(_row(name.ljust(width), [*scores, f"{found[0].max_score:g}"]), flush=True)
        for standing in found:
            if standing.score is None:
                print(f"  {standing.student}: {standing.cause}")
                failed = True
    write_page(reports, course.class_report)
    page = sorted(course.path("feedback", names[-1], list(SKILLS)[-2]).glob("*.html"))
    print("\n* so far: written answers wait for a marker.\n")
    print(f"The course:     {course.root}")
    print(f"Class report:   {course.class_report.as_uri()}")
    print(f"Feedback pages: {course.path('feedback', 'ASSIGNMENT', 'STUDENT')}")
    print(f"For example:    {page[0].as_uri() if page else 'none'}")
    return int(failed)


def _row(label: str, entries: Sequence[str]) -> str:
    return label + "".join(f"{entry:>9}" for entry in entries)


def _scratch_course(real: Course | None, names: Sequence[str], scratch: Path) -> Course:
    root = scratch / "course"
    (scratch / "exchange").mkdir()
    if real is None:
        start_course(scratch / "starter")
        real = Course(scratch / "starter")
    names = real.select(names)
    for name in names:
        shutil.copytree(real.path("source", name), root / "source" / name)
        if real.solutions(name).is_dir():
            shutil.copytree(real.solutions(name), root / "solutions" / name)
    if real.mistake_words.exists():
        (root / "solutions").mkdir(exist_ok=True)
        shutil.copy(real.mistake_words, root / "solutions")
    settings: dict[str, object] = {"seed": real.settings.seed, "order": names}
    for key, by_assignment in (("skip", real.settings.skip), ("points", real.settings.points)):
        settings[key] = {name: by_assignment[name] for name in names if name in by_assignment}
    (root / "course.yaml").write_text(yaml.safe_dump(settings))
    config = _CONFIG.format(course=str(root), exchange=str(scratch / "exchange"))
    (root / "nbgrader_config.py").write_text(config, encoding="utf-8")
    return Course(root)


def _run_assignment(assignment: Assignment, scratch: Path) -> list[Standing]:
    course, simulated = assignment.course, SimulatedClass(assignment)

    def nbgrader(step: Any, user: str = "instructor") -> None:
        home = scratch / "homes" / user
        home.mkdir(parents=True, exist_ok=True)
        config = Config({"Exchange": {"root": str(scratch / "exchange"), "cache": str(home / ".cache")}})
        # All the simulated students share one account.
        config.ExchangeCollect.check_owner = False
        config.CourseDirectory = course.config.CourseDirectory
        directory = CourseDirectory(config=config, assignment_id=assignment.id)
        with contextlib.chdir(home), mock.patch(f"{exchange.__name__}.submit.get_username", lambda: user):
            step(coursedir=directory, authenticator=Authenticator(), config=config).start()

    build(assignment)
    nbgrader(exchange.ExchangeReleaseAssignment)
    for student, skill in SKILLS.items():
        nbgrader(exchange.ExchangeFetchAssignment, student)
        simulated.hand_in(student, skill, scratch / "homes" / student / assignment.id)
        nbgrader(exchange.ExchangeSubmit, student)
    nbgrader(exchange.ExchangeCollect)
    batch = grade_batch(assignment, course.students(assignment.id), confined=obstacle(course) is None)
    record(assignment, batch.results)
    found = settle(assignment, batch.results)
    for standing in found:
        write_feedback(assignment, standing)
    nbgrader(exchange.ExchangeReleaseFeedback)
    for student in SKILLS:
        nbgrader(exchange.ExchangeFetchFeedback, student)
    return found
