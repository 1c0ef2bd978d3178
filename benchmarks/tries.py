"""From Submit to the page's being ready to fetch, with `autograder watch` running.

By itself: `python benchmarks/tries.py --students 300 --seconds 60`.
"""

import argparse
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from course import copy_course, write_class
from nbgrader.auth import Authenticator
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange.default import ExchangeSubmit
from nbgrader.utils import notebook_hash
from timing import row, seconds, start
from traitlets.config import Config

ALONE = 5
PATIENCE = 600


def tries(scratch, name="spam_table", students=300, over=60):
    root = copy_course(scratch / "course")
    (exchange := scratch / "exchange").mkdir()
    with (root / "course.yaml").open("a") as settings:
        settings.write(f"\ntries: {{{name}: 3}}\n")
    with (root / "nbgrader_config.py").open("a") as config:
        config.write(f"c.Exchange.root = '{exchange}'\n")
    seconds("autograder", "build", name, cwd=root)
    seconds("nbgrader", "release_assignment", name, cwd=root)
    write_class(root, name, 1 + ALONE + students, into="../homes")
    homes = sorted((scratch / "homes").iterdir())
    for home in homes:
        notebooks = shutil.ignore_patterns("*.ipynb")
        shutil.copytree(root / "assignments" / name, home / name, ignore=notebooks, dirs_exist_ok=True)
    watch = start(("autograder", "watch"), root)
    try:
        # The first waits for the start, and is not timed.
        waits(homes[:1], name, exchange, 0)
        alone = [waits([home], name, exchange, 0)[0] for home in homes[1 : 1 + ALONE]]
        crowd = waits(homes[1 + ALONE :], name, exchange, over)
    finally:
        watch.terminate()
        watch.wait()
    for label, taken in (("alone", alone), (f"{students} in {over:g} s", crowd)):
        figures = statistics.median(taken), max(taken)
        row(f"{name}, a try, {label}: median, longest", *(f"{figure:.2f} s" for figure in figures))


def waits(homes, name, exchange, over):
    """The students submit at even intervals."""
    began, pending, taken = time.perf_counter(), {}, []
    queue = [(began + over * number / len(homes), home) for number, home in enumerate(homes)]
    while queue or pending:
        if time.perf_counter() > began + over + PATIENCE:
            raise SystemExit(f"{len(pending)} submissions got no page.")
        if queue and queue[0][0] <= time.perf_counter():
            pressed = time.perf_counter()
            pending[submit(queue.pop(0)[1], name, exchange)] = pressed
        for page in [page for page in pending if page.exists()]:
            taken.append(time.perf_counter() - pending.pop(page))
            if "This is try 1 of 3" not in page.read_text():
                raise SystemExit(f"{page} has no verdict.")
        time.sleep(0.02)
    return taken


def submit(home, name, exchange):
    """Returns where Fetch Feedback will look."""
    places = {"root": str(exchange), "cache": str(home / "cache"), "assignment_dir": str(home)}
    directory = CourseDirectory(course_id="naive_bayes", assignment_id=name, student_id=home.name)
    sent = ExchangeSubmit(directory, Authenticator(), config=Config({"Exchange": places}))
    sent.start()
    secret = Path(sent.inbound_path, sent.assignment_filename, "submission_secret.txt").read_text()
    return exchange / "naive_bayes/feedback" / f"{notebook_hash(secret=secret, notebook_id=name)}.html"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--assignment", default="spam_table")
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=60)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tries(Path(folder), arguments.assignment, arguments.students, arguments.seconds)
