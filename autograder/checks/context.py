"""What one run of a check works on."""

import zlib
from dataclasses import dataclass

import numpy as np

from autograder.checks.subject import Link, Subject


@dataclass(frozen=True)
class Context:
    student: Link
    reference: Link
    seed: int

    def fixtures(self, check_id: str) -> dict[str, object]:
        rng = np.random.default_rng(_seed(self.seed, check_id.partition("::")[2]))
        return {"student": Subject(self.student), "reference": Subject(self.reference), "rng": rng}


def _seed(course_seed: int, check: str) -> list[int]:
    return [course_seed, zlib.crc32(check.encode())]
