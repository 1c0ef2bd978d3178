"""How the typed answers follow from each other. The master declares their checks."""

import numpy as np

from autograder.checks import Probability, TypedFormula, follows

COUNTS = {"h": (1, 9), "n_k": (10, 30)}
SIZES = dict.fromkeys(["n0", "n1", "n2"], (1, 50))


@follows("multiplier")
def multiplier_from_the_constraint(stationary_prior: TypedFormula):
    at_1, at_2 = stationary_prior(n0=7, **{"lambda": np.array([1, 2])})
    if not np.isclose(at_1, 2 * at_2):
        return None  # The sum below solves the constraint only for something over lambda.
    return " + ".join(str(stationary_prior.at(n0=size, **{"lambda": 1})) for size in SIZES)


@follows("prior_mle")
def prior_at_the_multiplier(stationary_prior: TypedFormula, multiplier: TypedFormula):
    return stationary_prior.at(**{"lambda": multiplier})


def on_and_off(rate_term):
    """A and B, as formulas, if the term is A ln(theta) + B ln(1 - theta). Otherwise None."""
    total = f"{rate_term.at(theta=0.5)} / ln(0.5)"
    excess = f"({rate_term.at(theta=0.75)} - {rate_term.at(theta=0.25)}) / ln(3)"
    on, off = TypedFormula(f"({total} + {excess}) / 2"), TypedFormula(f"({total} - {excess}) / 2")
    rebuilt = on(h=3, n_k=11) * np.log(0.1) + off(h=3, n_k=11) * np.log(0.9)
    return (on, off) if np.isclose(rebuilt, rate_term(h=3, n_k=11, theta=0.1)) else None


@follows("rate_mle")
def peak_of_the_term(rate_term: TypedFormula):
    if counts := on_and_off(rate_term):
        return f"1 / (1 + {counts[1]} / {counts[0]})"
    return None


@follows("curvature")
def second_derivative(rate_term: TypedFormula):
    if counts := on_and_off(rate_term):
        return f"-{counts[0]} / theta^2 - {counts[1]} / (1 - theta)^2"
    return None


@follows("mle_value")
def estimate_for_three_of_ten(rate_mle: TypedFormula) -> Probability:
    return rate_mle(h=3, n_k=10)


@follows("curvature_value")
def curvature_at_the_estimate(curvature: TypedFormula, mle_value: Probability):
    return curvature(h=3, n_k=10, theta=mle_value)


@follows("map_formula")
def mode_of_the_posterior(posterior_a: TypedFormula, posterior_b: TypedFormula):
    return f"({posterior_a} - 1) / ({posterior_a} + {posterior_b} - 2)"


def posterior_mean(posterior_a, posterior_b):
    return TypedFormula(f"{posterior_a} / ({posterior_a} + {posterior_b})")


@follows("modes")
def three_modes(map_formula: TypedFormula) -> Probability:
    return map_formula(h=3, n_k=10, a=[1, 2, 2], b=[1, 2, 5])


@follows("means")
def two_means(posterior_a: TypedFormula, posterior_b: TypedFormula) -> Probability:
    return posterior_mean(posterior_a, posterior_b)(h=3, n_k=10, a=[1, 2], b=[1, 2])


def prior_that_smooths(estimate):
    """The `a` at which an estimate is add-alpha smoothing, if that is alpha plus a whole number."""
    alpha = np.array([2.5, 4.25])
    for shift in range(-2, 4):
        if np.allclose(
            estimate(h=3, n_k=11, a=alpha + shift, b=alpha + shift), (3 + alpha) / (11 + 2 * alpha)
        ):
            return f"alpha + {shift}"
    return None


@follows("a_for_mode")
def prior_for_the_mode(map_formula: TypedFormula):
    return prior_that_smooths(map_formula)


@follows("a_for_mean")
def prior_for_the_mean(posterior_a: TypedFormula, posterior_b: TypedFormula):
    return prior_that_smooths(posterior_mean(posterior_a, posterior_b))


@follows("data_weight")
def width_of_the_range(rate_range: Probability) -> Probability:
    return rate_range[1] - rate_range[0]
