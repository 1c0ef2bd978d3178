"""What a question's checks do with its functions, seen by running them on the master."""

import ast
import contextlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from autograder.checks.bench import Bench
from autograder.checks.comparisons import Comparison, listening
from autograder.checks.outcome import Outcome
from autograder.checks.subject import Ask
from autograder.course import code
from autograder.course.assignment import Assignment
from autograder.course.questions import MasterQuestion, Role
from autograder.course.rubric import master_of
from autograder.diagnosis.calls import Call, Unwritable, numbers_in, take_apart
from autograder.diagnosis.oracle import PLAIN_TOLERANCES, Tolerances
from autograder.diagnosis.scripts import scripts_of
from autograder.diagnosis.visible import calls_of, is_compared, public_words
from autograder.sandbox.codec import decode
from autograder.sandbox.recording import Use

# Runs the question's hidden checks, one at a time, on a notebook and with a seed.
RunChecks = Callable[[Ask, int], Iterator[Outcome]]

_PUBLIC_SEED = 2_000_000_011
_MOST_CALLS_OF_A_CHECK = 6
_MOST_TESTS_REMEMBERED = 64


@dataclass(frozen=True)
class Sources:
    """What the course says of one question."""

    assignment: Assignment
    question: MasterQuestion
    master: Bench
    # None for a plain test.
    run_checks: RunChecks | None
    # The calls of its known mistakes.
    examples: Sequence[str]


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
    # Those of other plain tests of the same functions, which are never shown either.
    elsewhere: list[Call] = field(default_factory=list)
    samples: list[Sample] = field(default_factory=list)
    # Of a plain test alone. They are among the hidden calls too.
    scripts: list[Sample] = field(default_factory=list)
    # Those of the visible checks and the known mistakes.
    shown: list[Call] = field(default_factory=list)
    # By function: what is compared as it is, written "" for the whole result and like "[0]" for a part.
    compared: dict[str, set[str]] = field(default_factory=dict)
    tolerances: Counter[Tolerances] = field(default_factory=Counter)


def survey(sources: Sources, visible: Sequence[str]) -> Survey:
    master, found, spare = sources.master, Survey(), _arguments_of(visible, sources.question)

    def calls_since_last() -> list[Call]:
        return _calls_among(master.recorded(), spare)

    master.record(sorted(sources.question.functions))
    try:
        for call in [*visible, *sources.examples]:
            master.evaluate(call)
        found.shown = calls_since_last()
        if sources.run_checks:
            _survey_checks(sources, sources.run_checks, calls_since_last, found)
        else:
            _survey_plain_test(sources, spare, found)
    finally:
        master.change("")
    return found


def _survey_checks(
    sources: Sources, run_checks: RunChecks, calls_since_last: Callable[[], list[Call]], found: Survey
) -> None:
    ask, parts_of = sources.master.session.ask, dict[str, set[str]]()
    for _ in run_checks(ask, sources.assignment.course.settings.seed):
        found.hidden += calls_since_last()
    with listening() as comparisons:
        for outcome in run_checks(ask, _PUBLIC_SEED):
            tolerances = _note_compared(outcome, comparisons, found, parts_of)
            others = outcome.from_reference.keys() - sources.question.functions
            derived = set(_fractions_in([outcome.from_reference[name] for name in others]))
            for call in calls_since_last()[:_MOST_CALLS_OF_A_CHECK]:
                is_derived = bool(derived) and not derived.isdisjoint(
                    _fractions_in(list(call.tables.values()))
                )
                found.samples.append(Sample(call, tolerances, is_derived))
            comparisons.clear()
    for function, parts in parts_of.items():
        if parts and parts <= found.compared[function]:
            found.compared[function] = {""}


def _survey_plain_test(sources: Sources, spare: dict[str, str], found: Survey) -> None:
    question, words = sources.question, public_words(sources.assignment)
    test, functions = question.whole_test, frozenset(question.functions)
    uses = _uses_by(test, sources.master, functions)
    calls, scripts = _calls_among(uses, spare), list(scripts_of(uses, words, spare))
    for other in master_of(sources.assignment, question).questions:
        is_plain = other.cell.role is Role.TEST and not other.cell.has_hidden_checks
        if is_plain and other != question and other.test_reads & functions:
            uses = _uses_by(other.whole_test, sources.master, functions)
            found.elsewhere += [*_calls_among(uses, spare), *scripts_of(uses, words, spare)]
    found.hidden = calls + scripts
    found.samples, found.scripts = [Sample(call) for call in calls], [Sample(call) for call in scripts]
    found.tolerances[PLAIN_TOLERANCES] = 1
    tree = ast.Module(code.statements(test), [])
    for function in sources.question.functions:
        if any(is_compared(call, tree) for call in calls_of(tree, [function])):
            found.compared[function] = {""}


@lru_cache(_MOST_TESTS_REMEMBERED)
def _uses_by(test: str, master: Bench, functions: frozenset[str]) -> list[Use]:
    """`master` is recording `functions`. The tests of one answer each ask about all the others."""
    has_failed = master.evaluate(f"{test}\nNone").failed
    # It may need more than the bench has, such as a file of an earlier hidden test. That error was not expected.
    return [use for use in master.recorded() if not (has_failed and use.error)]


def _calls_among(uses: Sequence[Use], spare: dict[str, str]) -> list[Call]:
    """Those of functions, and not of a class or its methods."""
    calls = []
    for use in uses:
        is_of_a_class = use.made and use.gave_none
        if use.arguments and not (use.owner or use.objects or is_of_a_class):
            with contextlib.suppress(Unwritable):
                calls.append(take_apart(use.name, decode(use.arguments), spare))
    return calls


def _arguments_of(visible: Sequence[str], question: MasterQuestion) -> dict[str, str]:
    """The code that a visible check passes for each parameter, to use where a hidden one passes a function."""
    trees = [tree for tree in map(code.parse, visible) if tree]
    statements = (statement for cell in question.assessed for statement in code.statements(cell.solved))
    passed: dict[str, ast.expr] = {}
    for definition in (found for found in statements if isinstance(found, ast.FunctionDef)):
        for call in (call for tree in trees for call in calls_of(tree, [definition.name])):
            passed |= zip((parameter.arg for parameter in definition.args.args), call.args, strict=False)
            passed |= {keyword.arg or "": keyword.value for keyword in call.keywords}
    return {name: ast.unparse(value) for name, value in passed.items()}


def _note_compared(
    outcome: Outcome, comparisons: list[Comparison], found: Survey, parts_of: dict[str, set[str]]
) -> Tolerances | None:
    tolerances = None
    for function, results in outcome.from_student.items():
        compared = found.compared.setdefault(function, set())
        for parts in map(_parts, results):
            parts_of.setdefault(function, set()).update(parts.keys() - {""})
            for comparison in comparisons:
                if indices := [index for index, part in parts.items() if part is comparison.actual]:
                    compared.update(indices)
                    tolerances = comparison.rtol, comparison.atol
                    found.tolerances[tolerances] += 1
    return tolerances


def _parts(result: Any) -> dict[str, Any]:
    if isinstance(result, tuple):
        return {"": result} | {f"[{index}]": part for index, part in enumerate(result)}
    if isinstance(result, dict):
        return {"": result} | {f"[{key!r}]": part for key, part in result.items()}
    return {"": result}


def _fractions_in(value: Any) -> Iterator[float]:
    """Those with many digits, which two values share only if one came from the other."""
    return (number for number in numbers_in(value) if number != round(number, 6))
