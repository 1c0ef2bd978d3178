import numpy as np
import pytest

from autograder.checks import assert_matches, assert_pure


def lopsided_tosses(rng):
    return rng.permutation([1] * rng.integers(12, 20) + [0] * rng.integers(3, 9))


@pytest.mark.question("smoothed_rate")
class TestSmoothedRate:
    @pytest.mark.weight(1)
    def test_any_pseudo_count(self, student, reference, rng):
        """Any tosses, with a pseudo-count that is not a whole number."""
        tosses, alpha = lopsided_tosses(rng), rng.uniform(1.2, 1.9)
        assert_matches(student.smoothed_rate(tosses, alpha), reference.smoothed_rate(tosses, alpha))

    @pytest.mark.weight(0.5)
    def test_no_tosses(self, student, reference):
        """No tosses at all. Tosses with no heads, or with no tails."""
        for tosses in np.array([], dtype=int), np.zeros(7, dtype=int), np.ones(9, dtype=int):
            assert_matches(student.smoothed_rate(tosses, 1), reference.smoothed_rate(tosses, 1))

    @pytest.mark.weight(0.5)
    def test_pure(self, student, reference, rng):
        """The tosses stay as they were, and one call does not affect the next."""
        first, second = (lopsided_tosses(rng), 1), (lopsided_tosses(rng), 1)
        assert_pure(student.smoothed_rate, reference.smoothed_rate, first, second)
