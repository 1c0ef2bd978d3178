"""The public cases of one question. They are the same for every student, and none holds a hidden input."""

import ast
import builtins
import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from autograder.checks.bench import Bench
from autograder.common.compare import as_array
from autograder.course import code, flow
from autograder.course.assignment import Assignment, Question
from autograder.diagnosis.calls import GENERATOR, Call
from autograder.diagnosis.conditions import Conditions
from autograder.diagnosis.disguise import Secrets, disguised
from autograder.diagnosis.samples import RunChecks, Sample, Survey, Tolerances, recorded_calls, survey_checks
from autograder.diagnosis.simplify import rounded
from autograder.diagnosis.visible import (
    VisibleCall,
    calls_of,
    is_compared,
    public_names,
    visible_calls,
    wrapping,
)
from autograder.sandbox.codec import decode, encode
from autograder.sandbox.probes import ANY_RESULT, Case

# A plain test does not tell us its tolerance, so only a plain difference counts.
_PLAIN_TOLERANCES = (1e-2, 1e-3)
_MOST_SAMPLES = 40
_MOST_NUMBERS = 10_000
_MOST_CHECKED_FOR_CHANGE = 8


class View(NamedTuple):
    """The text around a call, such as "sorted(" and ")", within which all right answers agree."""

    before: str = ""
    after: str = ""
    # Where there is no such text, it can only be asked to run.
    only_runs: bool = False


@dataclass(frozen=True)
class Drawn:
    """A case that was made from a sample, and can be made simpler."""

    case: Case
    sample: Sample
    view: View


@dataclass(frozen=True)
class Sources:
    """What the course says of one question."""

    assignment: Assignment
    question: Question
    master: Bench
    # None for a plain test.
    run_checks: RunChecks | None
    # The calls of its known mistakes, and the code of its other right answers.
    examples: Sequence[str]
    alternatives: Sequence[str]


class PublicCases:
    def __init__(self, sources: Sources) -> None:
        self._sources, self._question, self._master = sources, sources.question, sources.master
        self._public = public_names(sources.assignment, sources.question)
        self._visible_calls = list(visible_calls(sources.question))
        self._values: dict[str, dict[str, Any]] = {}

    @cached_property
    def visible(self) -> list[Case]:
        return [case for call in self._visible_calls if (case := self._visible_case(call))]

    @cached_property
    def examples(self) -> list[Case]:
        """From the calls of the known mistakes. The shortest comes first."""
        cases = []
        for call in sorted(dict.fromkeys(self._sources.examples), key=len):
            for function in self._question.asks:
                views, around = self._views(function), wrapping(call, function)
                if around == ("", "") or (around and View() in views):
                    cases += [self._vetted(call, view, self._usual_tolerances) for view in views]
        return [case for case in cases if case]

    @cached_property
    def drawn(self) -> list[Drawn]:
        """Like the hidden checks' calls, on other inputs. The shortest comes first."""
        samples: dict[str, Sample] = {}
        for sample in (sample for sample in self._survey.samples if sample.call.size <= _MOST_NUMBERS):
            if len(samples) < _MOST_SAMPLES and (call := self._made_public(sample)):
                samples.setdefault(call.text, sample._replace(call=call))
        found = [
            self.draw(samples[text], view)
            for text in sorted(samples, key=len)
            for view in self._views(samples[text].call.function)
        ]
        return [drawn for drawn in found if drawn]

    @cached_property
    def unchanged(self) -> list[Case]:
        """Each looks at one argument after a call."""
        calls = [case.call for case in self.visible if not case.claim]
        calls += [drawn.case.call for drawn in self.drawn[:_MOST_CHECKED_FOR_CHANGE]]
        probes = (probe for call in calls for probe in _after_the_call(call, self._question.asks))
        cases = []
        for probe, argument in probes:
            case, before = self._vetted(probe, View(), (0, 0)), self._master.evaluate(argument)
            if case and isinstance(case.expected, list | dict | np.ndarray) and case.is_met_by(before.value):
                cases.append(case)
        return cases

    @cached_property
    def repeatable(self) -> list[Case]:
        """For a function that is handed its source of randomness."""
        calls = [drawn.sample.call.text for drawn in self.drawn if GENERATOR in drawn.case.call]
        claim = "Equal generators give equal results, since the generator is the only source of randomness."
        cases = [
            Case(f"len({{str({call}) for _ in range(9)}}) == 1", True, claim=claim) for call in calls[:3]
        ]
        return [case for case in cases if self._master.first_failing([case]) is None]

    def draw(self, sample: Sample, view: View) -> Drawn | None:
        """None unless the master and every other right answer make the same of it, and it holds no secret."""
        call = sample.call
        if self._secrets.are_in(call):
            return None
        case = self._vetted(call.text, view, sample.tolerances or self._usual_tolerances, is_generated=True)
        return Drawn(case, sample, view) if case else None

    def is_on_a_knife_edge(self, drawn: Drawn) -> bool:
        """Rounding can make a tie, which the task may not say how to break."""
        call, case = drawn.sample.call, drawn.case
        nudged = {
            name: table * (1 - 1e-11 * np.random.default_rng(0).random(table.shape))
            for name, table in call.tables.items()
            if table.dtype.kind == "f"
        }
        text = (
            drawn.view.before
            + call.having({n: np.asarray(t) for n, t in nudged.items()}).text
            + drawn.view.after
        )
        return bool(nudged) and not case.is_met_by(self._master.evaluate(text, case.given).value)

    def conditions(self, function: str) -> Conditions:
        return self._conditions[function]

    def _visible_case(self, call: VisibleCall) -> Case | None:
        given = self._given(call.call)
        if call.claim:
            case = Case(call.call, True, given=given, claim=call.claim)
        elif not call.expected:
            return self._vetted(call.call, View(), _PLAIN_TOLERANCES)
        else:
            stated = f"({call.expected}, {call.rtol}, {call.atol})"
            values = self._master.evaluate(stated)
            if values.failed or not self._reads_only_public(stated) or not _is_data(values.value):
                return None
            case = Case(call.call, values.value[0], values.value[1], values.value[2], given)
        names_read = flow.names_read_by(call.call)
        is_about_the_answer = not names_read.isdisjoint(self._question.asks)
        return case if is_about_the_answer and self._master.first_failing([case]) is None else None

    def _vetted(
        self, call: str, view: View, tolerances: Tolerances, is_generated: bool = False
    ) -> Case | None:
        call = view.before + call + view.after
        if not self._reads_only_public(call):
            return None
        given = self._given(call)
        right = self._master.evaluate(call, given)
        if (
            right.failed
            or not _is_data(right.value)
            or (is_generated and (right.warned or _has_nan(right.value)))
        ):
            return None
        case = Case(call, right.value, *tolerances, given, ANY_RESULT if view.only_runs else "")
        # Again, and on other random numbers: a result that comes by chance is no key.
        again = call.replace(GENERATOR, GENERATOR.replace("(0)", "(1)"))
        others = [(again, ""), *((call, patch) for patch in self._sources.alternatives)]
        results = (self._master.evaluate(text, given, patch) for text, patch in others)
        return case if all(not other.failed and case.is_met_by(other.value) for other in results) else None

    def _reads_only_public(self, call: str) -> bool:
        """The master's value of anything else could be a key."""
        others = flow.names_read_by(call) - self._public - self._question.asks
        return all(hasattr(builtins, name) for name in others)

    def _given(self, call: str) -> dict[str, Any]:
        """The course's data, since the student's cells may have changed theirs."""
        for name in (flow.names_read_by(call) & self._public) - self._values.keys():
            found = self._master.evaluate(name)
            self._values[name] = {name: found.value} if not found.failed and _is_data(found.value) else {}
        return {
            n: value for name in flow.names_read_by(call) for n, value in self._values.get(name, {}).items()
        }

    def _views(self, function: str) -> list[View]:
        compared = self._survey.compared.get(function, set())
        if "" in compared:
            return [View()]
        stated = (wrapping(call.call, function) for call in self._visible_calls if call.expected)
        around = list(dict.fromkeys(found for found in stated if found))
        wrapped = [View(*found) for found in around if found != ("", "")]
        if around and not wrapped:
            return [View()]
        return [*(View(after=part) for part in sorted(compared)), *wrapped, View(only_runs=True)]

    def _made_public(self, sample: Sample) -> Call | None:
        if sample.is_derived:
            return sample.call.having({name: rounded(table, 7) for name, table in sample.call.tables.items()})
        return disguised(sample.call, self._secrets, self.conditions(sample.call.function))

    @cached_property
    def _usual_tolerances(self) -> Tolerances:
        stated = [(case.rtol, case.atol) for case in self.visible if not case.claim]
        return next(
            iter([*(found for found, _ in self._survey.tolerances.most_common(1)), *stated]), (None, None)
        )

    @cached_property
    def _secrets(self) -> Secrets:
        cells = (cell.released for master in self._sources.assignment.masters for cell in master.cells)
        return Secrets(self._survey.hidden, "\n".join(cells))

    @cached_property
    def _conditions(self) -> dict[str, Conditions]:
        calls = [*self._survey.hidden, *(sample.call for sample in self._survey.samples), *self._shown_calls]
        return {name: Conditions([c for c in calls if c.function == name]) for name in self._question.asks}

    @cached_property
    def _shown_calls(self) -> list[Call]:
        with self._recording():
            for call in [*(call.call for call in self._visible_calls), *self._sources.examples]:
                self._master.evaluate(call)
            return recorded_calls(self._master, self._spare)

    @cached_property
    def _survey(self) -> Survey:
        sources = self._sources
        with self._recording():
            if sources.run_checks:
                seed = sources.assignment.course.settings.seed
                return survey_checks(self._question, self._master, sources.run_checks, seed, self._spare)
            return self._survey_plain_test()

    def _survey_plain_test(self) -> Survey:
        test = code.without_magics(self._question.cell.solved)
        self._master.evaluate(f"{test}\nNone")
        calls, tree = recorded_calls(self._master, self._spare), ast.Module(code.statements(test), [])
        survey = Survey(calls, [Sample(call) for call in calls])
        survey.tolerances[_PLAIN_TOLERANCES] = 1
        for function in self._question.asks:
            if any(is_compared(call, tree) for call in calls_of(tree, [function])):
                survey.compared[function] = {""}
        return survey

    @cached_property
    def _spare(self) -> dict[str, str]:
        """The code that a visible check passes for each parameter, to use where a hidden one passes a function."""
        trees = (code.parse(call.call) for call in self._visible_calls)
        calls = [call for tree in trees if tree for call in calls_of(tree, self._question.asks)]
        definitions = (s for cell in self._question.assessed for s in code.statements(cell.solved))
        spare: dict[str, str] = {}
        for definition in (found for found in definitions if isinstance(found, ast.FunctionDef)):
            for call in (call for call in calls if ast.unparse(call.func) == definition.name):
                passed = dict(
                    zip((parameter.arg for parameter in definition.args.args), call.args, strict=False)
                )
                passed |= {keyword.arg or "": keyword.value for keyword in call.keywords}
                spare |= {name: ast.unparse(value) for name, value in passed.items()}
        return spare

    @contextlib.contextmanager
    def _recording(self) -> Iterator[None]:
        self._master.record(sorted(self._question.asks))
        try:
            yield
        finally:
            self._master.change("")


def _after_the_call(call: str, functions: set[str]) -> Iterator[tuple[str, str]]:
    """For each argument: code that makes the call and then gives that argument, and the argument's own code."""
    tree = code.parse(call)
    for made in calls_of(tree, functions)[:1] if tree else []:
        for argument in [*made.args, *(keyword.value for keyword in made.keywords)]:
            if not isinstance(argument, ast.Constant):
                text = ast.unparse(argument)
                yield f"argument = {text}\n{ast.unparse(made).replace(text, 'argument', 1)}\nargument", text


def _is_data(value: Any) -> bool:
    objects: list[Any] = []
    decode(encode(value), objects.append)
    return not objects


def _has_nan(value: Any) -> bool:
    if isinstance(value, tuple | dict):
        return any(map(_has_nan, value.values() if isinstance(value, dict) else value))
    try:
        return bool(np.isnan(as_array(value)).any())
    except (TypeError, ValueError):
        return False
