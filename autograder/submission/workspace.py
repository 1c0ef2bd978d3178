"""The files that lie beside a notebook while it runs."""

import filecmp
from pathlib import Path, PurePosixPath

from autograder.course.assignment import Assignment
from autograder.submission.files import Submission


def working_files(assignment: Assignment, submission: Submission, notebooks: list[str]) -> dict[str, Path]:
    """The student's files, then the master's over them."""
    files = dict(submission.files)
    for folder in {str(PurePosixPath(name).parent) for name in notebooks} - {"."}:
        # A notebook that was handed in inside a folder expects its neighbours beside it.
        inside = (name for name in submission.files if name.startswith(f"{folder}/"))
        files = {name.removeprefix(f"{folder}/"): submission.files[name] for name in inside} | files
    private = [*(master.path for master in assignment.masters), assignment.solutions / "reference.py"]
    for name, path in list(files.items()):
        # `nbgrader collect` follows links, so one to a solution arrives as a copy of it.
        is_copy = any(other.exists() and filecmp.cmp(path, other, shallow=False) for other in private)
        clashes = any(
            name.startswith(f"{given}/") or given.startswith(f"{name}/") for given in assignment.files
        )
        if is_copy or clashes:
            del files[name]
    editable = assignment.editable_files
    return files | {
        name: path for name, path in assignment.files.items() if name not in files or name not in editable
    }
