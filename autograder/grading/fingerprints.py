"""Which work, and which version of the assignment, a result belongs to."""

import hashlib
import os

from autograder.course.assignment import Assignment
from autograder.submission.files import Submission


def fingerprint(assignment: Assignment, submission: Submission) -> str:
    digest = hashlib.sha256(assignment.fingerprint.encode())
    for name, content in submission.digests.items():
        digest.update(os.fsencode(name) + content)
    digest.update(ascii((submission.links, str(submission.problem or ""))).encode())
    return digest.hexdigest()
