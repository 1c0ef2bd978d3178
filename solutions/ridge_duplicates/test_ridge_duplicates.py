import numpy as np
import pytest

from autograder.checks import Real, TypedFormula, assert_form, assert_matches, assert_pure, follows

# Any converged optimiser is this near.
CONVERGED = {"rtol": 0, "atol": 1e-3}
# A strength at which no slip in the penalty shows in the fit.
NEGLIGIBLE = 1e-6


@follows("effective_strength")
def factor_of_the_square(smallest_penalty: TypedFormula):
    at_1, at_3 = smallest_penalty(s=[1, 3], c=5, **{"lambda": 2})
    return smallest_penalty.at(s=1) if np.isclose(at_3, 9 * at_1) else None


def model_and_table(rng, lam, n=9, d=4):
    w = rng.uniform(0.3, 0.8, d) * rng.choice([-1, 1], d)
    y = (rng.permutation(n) % 3 == 0).astype(int)
    return w, rng.uniform(0.4, 0.9), rng.uniform(-1.5, 1.5, (n, d)), y, lam


@pytest.mark.question("objective")
class TestObjective:
    @pytest.mark.weight(1)
    def test_loss_alone(self, student, reference, rng):
        """The loss alone, on a table of booleans."""
        w, b, X, y, lam = model_and_table(rng, 0)
        arguments = w, b, X > 0, y, lam
        assert_matches(student.objective(*arguments), reference.objective(*arguments))

    @pytest.mark.weight(1)
    def test_penalty_alone(self, student, reference, rng):
        """The penalty alone: how much the objective rises when the strength is raised from 0."""
        *model, lam = model_and_table(rng, rng.uniform(1.2, 1.9))
        without, with_penalty = student.objective(*model, 0), student.objective(*model, lam)
        assert_form(without, 0.0)
        penalty = reference.objective(*model, lam) - reference.objective(*model, 0)
        assert_matches(np.subtract(with_penalty, without), penalty)

    @pytest.mark.weight(0.25)
    def test_with_penalty(self, student, reference, rng):
        """Loss and penalty together, with a negative intercept."""
        w, b, *table = model_and_table(rng, rng.uniform(1.2, 1.9))
        arguments = w, -b, *table
        assert_matches(student.objective(*arguments), reference.objective(*arguments))

    @pytest.mark.weight(0.5)
    def test_huge_log_odds(self, student, reference, rng):
        """Log-odds in the thousands, on rows that the model gets right and rows that it gets wrong."""
        X = np.array([[2500], [800], [9000], [-2500], [-2500]]) + rng.integers(0, 20, (5, 1))
        arguments = rng.uniform(0.95, 1.05, 1), rng.uniform(0.4, 0.9), X, np.array([1, 0, 0, 1, 0]), 0
        assert_matches(student.objective(*arguments), reference.objective(*arguments))

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """Many rows and then a single one; the inputs stay as they were, and no call affects the next."""
        first, second = model_and_table(rng, 0.7), model_and_table(rng, 2.5, n=1, d=3)
        assert_pure(student.objective, reference.objective, first, second)


def alarms(rng, least_counts=(12, 4, 9, 26)):
    """A 0/1 column and unequal classes. No cell is empty, so even a weak penalty gives a tame fit."""
    counts = least_counts + rng.integers(0, 4, 4)
    order = rng.permutation(counts.sum())
    return np.repeat([1, 0, 1, 0], counts)[order], np.repeat([1, 1, 0, 0], counts)[order]


def measurements(rng):
    """Overlapping classes of unequal size, in which class 1 has the smaller values."""
    x = np.concatenate([np.linspace(-1, 2.5, 15), np.linspace(-2, 1, 28)]) + rng.uniform(-0.2, 0.2, 43)
    order = rng.permutation(43)
    return x[order], np.repeat([0, 1], [15, 28])[order]


def in_large_units(rng):
    """Mirrored classes, so that the intercept is 0 and any method that scales its steps is soon done."""
    x = np.repeat([-20.0, -10, -5, 7, 14, 18], [3, 5, 7, 12, 13, 10])
    order = rng.permutation(100)
    return np.r_[x, -x][order], np.repeat([0, 1], 50)[order]


def fitted(notebook, x, y, c, lam):
    """A notebook's (w, b), as an array and a number."""
    result = notebook.fit_copies(x, y, c, lam)
    assert_form(result, (np.zeros(c), 0.0))
    return np.asarray(result[0], dtype=float), np.asarray(result[1], dtype=float).item()


def residuals(w, b, x, y):
    return np.exp(-np.logaddexp(0, -b - w.sum() * x)) - y


@pytest.mark.question("fit_copies", forbid=["sklearn.linear_model"])
class TestFitCopies:
    @pytest.mark.weight(1)
    def test_loss_alone(self, student, reference, rng):
        """A single column, under a penalty too weak to matter."""
        arguments = *alarms(rng), 1, NEGLIGIBLE
        assert_matches(student.fit_copies(*arguments), reference.fit_copies(*arguments), **CONVERGED)

    @pytest.mark.weight(0.5)
    def test_total_weight(self, student, reference, rng):
        """The total weight of several columns, under a penalty too weak to matter."""
        arguments = *alarms(rng), 3, NEGLIGIBLE
        totals = [fitted(notebook, *arguments)[0].sum() for notebook in (student, reference)]
        assert_matches(*totals, atol=3 * CONVERGED["atol"])

    # In the next two, a fit that is off by the tolerance in every parameter has a slope within `atol`.
    @pytest.mark.weight(1)
    def test_best_intercept(self, student, rng):
        """Given your weights, your intercept is the best one: the slope of J along it is 0."""
        x, y = alarms(rng)
        w, b = fitted(student, x, y, 2, rng.uniform(3.2, 4.8))
        assert_matches(residuals(w, b, x, y).sum(), 0.0, atol=0.05)

    @pytest.mark.weight(1)
    def test_best_weights(self, student, rng):
        """Given your intercept, your weights are the best ones: the slope of J along each is 0."""
        (x, y), lam = alarms(rng, (22, 3, 2, 24)), rng.uniform(0.8, 1.2)
        w, b = fitted(student, x, y, 2, lam)
        assert_matches(x @ residuals(w, b, x, y) + 2 * lam * w, np.zeros(2), atol=0.05)

    @pytest.mark.weight(0.5)
    def test_one_column(self, student, reference, rng):
        """A single column, with classes of unequal size."""
        arguments = *alarms(rng), 1, rng.uniform(1.2, 1.9)
        assert_matches(student.fit_copies(*arguments), reference.fit_copies(*arguments), **CONVERGED)

    @pytest.mark.weight(0.5)
    def test_several_columns(self, student, reference, rng):
        """Several columns of booleans: every weight, and the intercept."""
        x, y = alarms(rng)
        arguments = x.astype(bool), y, 5, rng.uniform(3.2, 4.8)
        assert_matches(student.fit_copies(*arguments), reference.fit_copies(*arguments), **CONVERGED)

    @pytest.mark.weight(0.5)
    def test_measurements(self, student, reference, rng):
        """A column of real numbers that speaks for class 0, whether its values are small or large."""
        for arguments in (*measurements(rng), 3, rng.uniform(3.2, 4.8)), (*in_large_units(rng), 1, 1.5):
            assert_matches(student.fit_copies(*arguments), reference.fit_copies(*arguments), **CONVERGED)

    @pytest.mark.weight(0.5)
    def test_weak_penalty(self, student, reference, rng):
        """Many columns under a weak penalty, where the fit must really converge."""
        # All the parameters move one way, so a stopping rule that forgets the absolute value stops early.
        x, y = alarms(rng, (24, 12, 3, 7))
        for labels in (y, 1 - y):
            arguments = x, labels, 8, rng.uniform(0.1, 0.2)
            assert_matches(student.fit_copies(*arguments), reference.fit_copies(*arguments), **CONVERGED)

    @pytest.mark.weight(0.25)
    def test_every_parameter_settles(self, student, reference, rng):
        """The fit runs to its end, for a column that separates the classes and for one that says nothing."""
        # By symmetry the intercept never moves for the former, nor the weights for the latter.
        y = rng.permutation(np.arange(8) % 2)
        separating = [(2 * y - 1, y, 2, 0.04), (6 * y - 3, y, 2, 0.025)]
        uninformative = np.tile([-1, 1], 5), np.repeat([1, 0], [2, 8]), 2, 0.5
        for arguments in *separating, uninformative:
            assert_matches(student.fit_copies(*arguments), reference.fit_copies(*arguments), **CONVERGED)

    @pytest.mark.weight(0.25)
    def test_pure(self, student, reference, rng):
        """The inputs stay as they were, and one fit does not affect the next."""
        first, second = (*measurements(rng), 2, 2.5), (*alarms(rng), 4, 6)
        assert_pure(student.fit_copies, reference.fit_copies, first, second, **CONVERGED)


@follows("total_weight_trend")
def weight_against_strength(effective_strength: TypedFormula):
    few, many = effective_strength(c=[2, 20], **{"lambda": 1})
    if not (few > 0 and many > 0) or np.isclose(few, many):
        return None
    return "b" if many < few else "c"


@follows("limit_total")
def rest_of_the_log_odds(limit_intercept: Real):
    return np.log(75 / 45) - limit_intercept
