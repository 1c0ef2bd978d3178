"""The files that lie beside a notebook while it runs."""

import filecmp
from functools import lru_cache
from pathlib import Path, PurePosixPath

from autograder.course.assignment import Assignment
from autograder.course.releases.giveaways import giveaways
from autograder.submission.files import Submission


def working_files(assignment: Assignment, submission: Submission, notebooks: list[str]) -> dict[str, Path]:
    """The student's files, then the master's over them."""
    left_out = set(submission.unshown) - set(notebooks)
    own = {name: path for name, path in submission.files.items() if name not in left_out}
    files = dict(own)
    for folder in {str(PurePosixPath(name).parent) for name in notebooks} - {"."}:
        # A notebook that was handed in inside a folder expects its neighbours beside it.
        inside = (name for name in own if name.startswith(f"{folder}/"))
        files = {name.removeprefix(f"{folder}/"): own[name] for name in inside} | files
    given = given_files(assignment)
    # A name cannot be both a file and a folder.
    for name in list(files):
        if any(name.startswith(f"{other}/") or other.startswith(f"{name}/") for other in given):
            del files[name]
    editable = assignment.editable_files
    return files | {name: path for name, path in given.items() if name not in files or name not in editable}


@lru_cache(maxsize=2)
def given_files(assignment: Assignment) -> dict[str, Path]:
    """The master's files, less a twin or backup that has appeared beside it since `build` looked."""
    release = assignment.course.path("release", assignment.id)
    unreleased = {
        name: path
        for name, path in assignment.files.items()
        if not (release / name).is_file() or not filecmp.cmp(path, release / name, shallow=False)
    }
    withheld = giveaways(assignment, unreleased)
    return {name: path for name, path in assignment.files.items() if name not in withheld}
