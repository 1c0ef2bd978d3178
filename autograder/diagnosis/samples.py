"""What a question's checks do with its functions, seen by running them on the master."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from autograder.checks.bench import Bench
from autograder.checks.comparisons import Comparison, listening
from autograder.checks.outcome import Outcome
from autograder.checks.subject import Ask
from autograder.common.compare import Tolerance
from autograder.course.assignment import Question
from autograder.diagnosis.calls import Call, Unwritable, take_apart

# Runs the question's hidden checks, one at a time, on a notebook and with a seed.
RunChecks = Callable[[Ask, int], Iterator[Outcome]]
Tolerances = tuple[Tolerance, Tolerance]

_PUBLIC_SEEDS = (2_000_000_011, 2_000_000_033)
_MOST_CALLS_OF_A_CHECK = 4


class Sample(NamedTuple):
    call: Call
    # Those with which its result was compared, if it was.
    tolerances: Tolerances | None = None
    # Some of its numbers came from another of the master's functions, so they hold only for each other.
    is_derived: bool = False


@dataclass
class Survey:
    # On the course's own seed. They are never shown.
    hidden: list[Call] = field(default_factory=list)
    samples: list[Sample] = field(default_factory=list)
    # By function: what is compared as it is, written "" for the whole result and like "[0]" for a part.
    compared: dict[str, set[str]] = field(default_factory=dict)
    tolerances: Counter[Tolerances] = field(default_factory=Counter)


def recorded_calls(master: Bench, spare: Mapping[str, str]) -> list[Call]:
    calls = []
    for function, arguments in master.recorded():
        with contextlib.suppress(Unwritable):
            calls.append(take_apart(function, arguments, spare))
    return calls


def survey_checks(
    question: Question, master: Bench, run_checks: RunChecks, seed: int, spare: Mapping[str, str]
) -> Survey:
    survey, parts_of = Survey(), dict[str, set[str]]()
    master.session.begin_question()
    for _ in run_checks(master.session.ask, seed):
        survey.hidden += recorded_calls(master, spare)
    for public_seed in _PUBLIC_SEEDS:
        with listening() as comparisons:
            for outcome in run_checks(master.session.ask, public_seed):
                tolerances = _note_compared(outcome, comparisons, survey, parts_of)
                from_others = [r for name, r in outcome.from_reference.items() if name not in question.asks]
                derived = set(_fractions_in(from_others))
                for call in recorded_calls(master, spare)[:_MOST_CALLS_OF_A_CHECK]:
                    is_derived = not derived.isdisjoint(_fractions_in(list(call.tables.values())))
                    survey.samples.append(Sample(call, tolerances, is_derived))
                comparisons.clear()
    for function, parts in parts_of.items():
        if "" in survey.compared[function] or (parts and parts <= survey.compared[function]):
            survey.compared[function] = {""}
    return survey


def _note_compared(
    outcome: Outcome, comparisons: list[Comparison], survey: Survey, parts_of: dict[str, set[str]]
) -> Tolerances | None:
    tolerances = None
    for function, results in outcome.from_student.items():
        compared = survey.compared.setdefault(function, set())
        for parts in map(_parts, results):
            parts_of.setdefault(function, set()).update(parts.keys() - {""})
            for comparison in comparisons:
                if found := [index for index, part in parts.items() if part is comparison.actual]:
                    compared.update(found)
                    tolerances = comparison.rtol, comparison.atol
                    survey.tolerances[tolerances] += 1
    return tolerances


def _parts(result: Any) -> dict[str, Any]:
    if isinstance(result, tuple):
        return {"": result} | {f"[{index}]": part for index, part in enumerate(result)}
    if isinstance(result, dict):
        return {"": result} | {f"[{key!r}]": part for key, part in result.items()}
    return {"": result}


def _fractions_in(value: Any) -> Iterator[float]:
    """Those with many digits, which two values share only if one came from the other."""
    if isinstance(value, np.ndarray):
        value = value.ravel().tolist()
    if isinstance(value, list | tuple):
        for part in value:
            yield from _fractions_in(part)
    elif isinstance(value, float) and value != round(value, 6):
        yield value
