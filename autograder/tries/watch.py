"""The loop of `autograder watch`. It starts afresh whenever the course changes."""

import contextlib
import os
import time
from collections.abc import Sequence
from dataclasses import dataclass
from multiprocessing.connection import wait
from pathlib import Path

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.gradebook.seeds import require_same_seed
from autograder.tries.desk import Desk
from autograder.tries.log import Log

# An exchange is often on a file server, which sends no notice of a change, so it is polled.
_POLL_SECONDS = 0.2
_PAUSE_SECONDS = 10

# Files, with the time and size of each.
Snapshot = set[tuple[Path, int, int]]


@dataclass
class Watch:
    folder: Path | None
    names: Sequence[str]
    jobs: int
    confined: bool
    once: bool
    log: Log

    def run(self) -> None:
        """A mistake in the course ends it at the start. Later on, it waits for the mistake to be mended."""
        course, is_first = Course(self.folder), True
        while True:
            snapshot = _snapshot_of(course)
            try:
                if not is_first:
                    course = Course(self.folder)
                if self._serve(course, is_first) and self.once:
                    return
            except (UserError, OSError) as error:
                if is_first or self.once:
                    raise
                self.log.attention(f"Paused until this is mended: {error}", status=2)
                _wait_for_change(course, snapshot)
            is_first = False

    def _serve(self, course: Course, is_first: bool) -> bool:
        """Returns whether all was answered, which it may not be if the course changed."""
        snapshot = _snapshot_of(course)
        with contextlib.ExitStack() as servers, contextlib.ExitStack() as open_desks:
            desks = []
            for name in self._assignments(course):
                try:
                    require_same_seed(course, [name])
                    desk = Desk(Assignment(course, name), self.jobs, self.confined, self.log, servers)
                    desks.append(open_desks.enter_context(contextlib.closing(desk)))
                    if not self.once:
                        desk.warm_up()
                        self.log.note(f"{name}: watching, with {course.settings.tries[name]} tries each.")
                except UserError as error:
                    if is_first:
                        raise
                    self.log.attention(f"{name} is paused until this is mended: {error}", status=2)
            return self._answer_until_changed(course, desks, snapshot)

    def _answer_until_changed(self, course: Course, desks: list[Desk], snapshot: Snapshot) -> bool:
        inbound = _inbound(course)
        # The course is checked before any result is taken, so that none comes from a half-changed course.
        while _snapshot_of(course) == snapshot:
            for desk in desks:
                desk.step(inbound)
            if self._can_end(desks):
                for desk in desks:
                    desk.file(wait=self.once)
                return True
            wait([pipe for desk in desks for pipe in desk.pipes], _POLL_SECONDS)
            if not self.once:
                inbound = _inbound(course)
        return False

    def _can_end(self, desks: list[Desk]) -> bool:
        """After a failure of the grader, its processes are replaced at the first quiet moment."""
        is_due = self.once or any(desk.has_failed_to_grade for desk in desks)
        return is_due and not any(desk.is_busy for desk in desks)

    def _assignments(self, course: Course) -> list[str]:
        tries = course.settings.tries
        wanted = course.select(self.names) if self.names else [n for n in tries if n in course.select()]
        if not wanted or not set(wanted) <= set(tries):
            name = next(name for name in wanted or course.select() if name not in tries)
            raise UserError(
                f"course.yaml gives no tries for {name}. Add a line such as `tries: {{{name}: 3}}`."
            )
        return wanted


def _inbound(course: Course) -> set[str]:
    if not course.exchange.is_dir():
        raise UserError(f"{course.exchange}, which is Exchange.root: no such folder.")
    # The first release makes this folder.
    inbound = course.inbound
    return {path.name for path in inbound.iterdir()} if inbound.exists() else set()


def _snapshot_of(course: Course) -> Snapshot:
    """Of the files that grading rests on."""
    paths = [course.root / "course.yaml", course.root / "nbgrader_config.py", course.mistake_words]
    for name in course.settings.tries:
        for place in (course.path("source", name), course.solutions(name)):
            for top, folders, files in os.walk(place):
                folders[:] = [folder for folder in folders if not folder.startswith((".", "__pycache__"))]
                paths += [Path(top, file) for file in files if not file.startswith(".")]
    snapshot = set()
    for path in paths:
        with contextlib.suppress(FileNotFoundError):
            status = path.stat()
            snapshot.add((path, status.st_mtime_ns, status.st_size))
    return snapshot


def _wait_for_change(course: Course, snapshot: Snapshot) -> None:
    """Or for a while, since the cause may lie elsewhere, as with an exchange that was not mounted."""
    end = time.monotonic() + _PAUSE_SECONDS
    while _snapshot_of(course) == snapshot and time.monotonic() < end:
        time.sleep(_POLL_SECONDS)
