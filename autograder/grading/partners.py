"""A group's work is run once, so that even code that draws at random gives its members one score."""

from collections.abc import Sequence

import msgspec

from autograder.course.assignment import Assignment
from autograder.course.folders import RECEIPTS
from autograder.course.groups import group_of_each
from autograder.course.inert import own_name
from autograder.grading import autograded
from autograder.grading.fingerprints import edition, fingerprint
from autograder.grading.pool import GradingJob
from autograder.grading.result import Result
from autograder.submission.files import RESULT_FILE, Submission

_, _SECRET = RECEIPTS


def once_for_each_group(
    assignment: Assignment, to_grade: Sequence[GradingJob]
) -> tuple[list[GradingJob], dict[str, list[Submission]]]:
    """The jobs to run, and for each one's student, the partners who have the very same work."""
    groups = group_of_each(assignment.course, assignment.id)
    alike: dict[object, list[GradingJob]] = {}
    for submission, folder in to_grade:
        owner = groups.get(submission.student, submission.student)
        alike.setdefault((owner, _contents(submission)), []).append((submission, folder))
    partners = {first[0].student: [other for other, _ in others] for first, *others in alike.values()}
    return [first for first, *_ in alike.values()], partners


def copy_result(assignment: Assignment, result: Result, partner: Submission) -> Result:
    """Writes the partner's folder in `autograded/` as if their work had been run too."""
    copied = msgspec.structs.replace(
        result,
        student=partner.student,
        fingerprint=fingerprint(assignment, partner),
        edition=edition(assignment, partner),
    )
    source, target = (
        assignment.course.path("autograded", assignment.id, r.student) for r in (result, copied)
    )
    notebooks = {path.stem: msgspec.Raw(path.read_bytes()) for path in source.glob("*.ipynb")}
    paths = (path for path in source.rglob("*") if path.is_file())
    files = {"/".join(map(own_name, path.relative_to(source).parts)): path for path in paths}
    del files[RESULT_FILE]
    files |= {name: path for name, path in partner.files.items() if name in RECEIPTS}
    autograded.write(target, copied, notebooks, files)
    return copied


def _contents(submission: Submission) -> str:
    """All that grading depends on. Each member has a secret of their own."""
    files = [(name, name == _SECRET or digest) for name, digest in submission.digests.items()]
    left_out = submission.links, submission.copies, submission.unshown, str(submission.problem)
    return ascii((files, left_out))
