"""The public cases of one question. They are the same for every student, and none holds a hidden input."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from autograder.common.compare import show
from autograder.common.digits import significant_digits
from autograder.common.values.standins import is_table
from autograder.course import code, flow
from autograder.course.rubric import master_of
from autograder.diagnosis.calls import GENERATOR, numbers_in
from autograder.diagnosis.conditions import Conditions
from autograder.diagnosis.disguise import Secrets
from autograder.diagnosis.nearby import calls_near, numbers_stated
from autograder.diagnosis.oracle import PLAIN_TOLERANCES, Oracle, Outlined, Tolerances, View
from autograder.diagnosis.samples import SHORT_TABLE, public_samples
from autograder.diagnosis.scripts import expects_an_error
from autograder.diagnosis.survey import Sample, Sources, Survey, survey
from autograder.diagnosis.visible import bare_calls, calls_of, public_names, visible_calls, wrapping
from autograder.sandbox.case import ANY_RESULT, LIKE_THE_MASTERS, Case

_MOST_CHECKED_FOR_SIDE_EFFECTS = 8
_MOST_OUTLINED = 3
# Enough to tell a toss of a coin from a fixed result.
_REPEATS = 10
_MOST_STARTS, _MOST_NEARBY = 5, 60
_MOST_KEYS_OF_A_PLAIN_TEST = 20
# A smaller gap would not show in the digits that are printed.
_TIGHT = (2e-5, 1e-9)
# A number with fewer turns up everywhere.
_DIGITS_OF_A_KEY = 3
# Many calls have these by chance, so they tell nothing of a hidden one.
_COMMONPLACE_RESULTS = set(map(show, [None, True, False, "", [], {}, *range(-1, 10)]))


@dataclass(frozen=True)
class Drawn:
    """A case that was made from a sample, and can be made simpler. Other right answers may not agree on it."""

    case: Case
    sample: Sample
    view: View


class PublicCases:
    """Each kind is made when it is first needed."""

    def __init__(self, sources: Sources, alternatives: Sequence[str], typed_keys: Sequence[float]) -> None:
        self._keys = [key for key in typed_keys if significant_digits(key) >= _DIGITS_OF_A_KEY]
        self._sources, self.functions = sources, sources.question.functions
        self.master, self.is_plain = sources.master, sources.run_checks is None
        public = public_names(sources.assignment, sources.question)
        self.oracle = Oracle(sources.master, self.functions, public, alternatives)
        self._visible_calls = list(visible_calls(sources.question))
        self._bare_calls = list(bare_calls(sources.question))
        self._expected = cache(self._find_expected)

    @cached_property
    def names_read(self) -> set[str]:
        """Those of the notebook that a case may use."""
        calls = [*(call.call for call in self._visible_calls), *self._bare_calls, *self._sources.examples]
        return {name for call in calls for name in flow.names_read_by(call)}

    @cached_property
    def visible(self) -> list[Case]:
        return [case for call in self._visible_calls if (case := self.oracle.visible_case(call))]

    @cached_property
    def examples(self) -> list[Case]:
        """From the calls of the known mistakes. The shortest comes first."""
        cases = []
        for call in sorted(dict.fromkeys(self._sources.examples), key=len):
            for function in sorted(self.functions):
                views, around = self._views(function), wrapping(call, function)
                if around == ("", "") or (around and View() in views):
                    cases += [self.oracle.case(call, view, self._usual_tolerances) for view in views]
        safe = [case for case in cases if case and not self._gives_a_key(case)]
        return [case for case in safe if self.oracle.is_agreed(case, by_others=False)]

    @cached_property
    def drawn(self) -> list[Drawn]:
        """Like the hidden checks' calls, on other inputs. The shortest comes first."""
        found = (self.draw(s, view) for s in self._samples for view in self._views(s.call.function))
        return [drawn for drawn in found if drawn]

    @cached_property
    def loose(self) -> list[Drawn]:
        """The same calls, held against the master's whole result, since a plain test may look at any part."""
        if not self.is_plain:
            return []
        view, samples = View(claim=LIKE_THE_MASTERS), self._samples + self._public(self._survey.scripts)
        found = (drawn for sample in samples if (drawn := self.draw(sample, view)))
        # Where the master returns or prints nothing, it is no fault to do so.
        return [drawn for drawn in found if not _is_nothing(drawn.case.expected)]

    @cached_property
    def exacting(self) -> list[Drawn]:
        """The same once more, for a gap so small that it is the fault only if there is no other."""
        largest = max(map(abs, numbers_in([drawn.case.expected for drawn in self.loose])), default=0)
        # Results that are all tiny, such as energies in joules, are no round-off.
        tolerances = (PLAIN_TOLERANCES[0], 0) if 0 < largest < _TIGHT[1] else _TIGHT
        found = (
            self.draw(drawn.sample._replace(tolerances=tolerances), drawn.view)
            for drawn in self.loose
            if GENERATOR not in drawn.case.call
        )
        return [drawn for drawn in found if drawn]

    @cached_property
    def nearby(self) -> list[Drawn]:
        """One step from a public call, and fit to show."""
        return [drawn for drawn in self._nearby if not self._secrets.are_in(drawn.sample.call)]

    @cached_property
    def edges(self) -> list[Case]:
        """Those of that kind that a hidden test happens to share, such as `f(0)`. They are run, but never shown."""
        shared = (drawn.case for drawn in self._nearby if self._secrets.are_in(drawn.sample.call))
        return list(filter(self.oracle.is_agreed, shared))

    @cached_property
    def constants(self) -> set[str]:
        """Calls with no argument and always one result. That is a key, so it is compared as a variable is."""
        calls = {
            call.text for call in self._survey.hidden if self.is_plain and call.text == f"{call.function}()"
        }
        cases = (self.oracle.case(call, View(), PLAIN_TOLERANCES) for call in sorted(calls))
        return {
            case.call
            for case in cases
            if case and case.expected is not None and self.master.first_failing([case] * _REPEATS) is None
        }

    @cached_property
    def outlines(self) -> list[tuple[str, Outlined]]:
        """By function, calls that give a plot or a model."""
        if not self.is_plain:
            return []
        calls = [*self._bare_calls, *(sample.call.text for sample in self._samples)]
        # One that takes no argument holds no secret.
        calls += [call.text for call in self._survey.hidden if call.text == f"{call.function}()"]
        found = []
        for function in sorted(self.functions):
            own = [call for call in dict.fromkeys(calls) if function in flow.names_read_by(call)]
            found += [
                (f"{function}(...)", each) for each in map(self.oracle.outlined, own[:_MOST_OUTLINED]) if each
            ]
        return found

    @cached_property
    def unchanged(self) -> list[Case]:
        """Each looks at one argument after a call."""
        calls = [case.call for case in self.visible if not case.claim]
        calls += [drawn.case.call for drawn in self.drawn[:_MOST_CHECKED_FOR_SIDE_EFFECTS]]
        cases = []
        for probe, argument in (found for call in calls for found in _after_the_call(call, self.functions)):
            before = self.oracle.case(argument, View(), (0, 0))
            if before and (
                isinstance(before.expected, list | dict | np.ndarray) or is_table(before.expected)
            ):
                after = self.oracle.case(probe, View(), (0, 0))
                cases += [after] if after and before.is_met_by(after.expected) else []
        return cases

    @cached_property
    def repeatable(self) -> list[Case]:
        """For a function that is handed its source of randomness."""
        calls = list(
            dict.fromkeys(drawn.sample.call.text for drawn in self.drawn if GENERATOR in drawn.case.call)
        )
        claim = "Equal generators give equal results, since the generator is the only source of randomness."
        cases = [
            Case(f"len({{str({call}) for _ in range(9)}}) == 1", True, claim=claim) for call in calls[:3]
        ]
        return list(filter(self.oracle.meets, cases))

    def draw(self, sample: Sample, view: View) -> Drawn | None:
        return None if self._secrets.are_in(sample.call) else self._with_its_result(sample, view)

    def _with_its_result(self, sample: Sample, view: View) -> Drawn | None:
        case = self.oracle.case(sample.call, view, sample.tolerances or self._usual_tolerances)
        if case and show(case.expected) in self._expected(sample.call.function, view) | self._values_asked:
            return None
        if case and view.claim == LIKE_THE_MASTERS and GENERATOR in case.call:
            case = self.oracle.with_room_for_chance(case)
        return Drawn(case, sample, view) if case else None

    @cached_property
    def conditions(self) -> dict[str, Conditions]:
        calls = [*self._survey.hidden, *(sample.call for sample in self._survey.samples), *self._survey.shown]
        return {
            name: Conditions([call for call in calls if call.function == name]) for name in self.functions
        }

    def _gives_a_key(self, case: Case) -> bool:
        """A mistake's call was written for after the deadline, but a try shows it before."""
        return any(
            np.isclose(number, self._keys, rtol=1e-3, atol=0).any() for number in numbers_in(case.expected)
        )

    def _find_expected(self, function: str, view: View) -> set[str]:
        """The results that the checks ask for, if they are few. They are keys, which another call may have too."""
        results = set()
        for call in self._survey.hidden:
            if call.function != function or expects_an_error(call):
                continue
            case = self.oracle.case(call, view, (None, None))
            if case and show(case.expected) not in _COMMONPLACE_RESULTS:
                results.add(show(case.expected))
            if len(results) > (_MOST_KEYS_OF_A_PLAIN_TEST if self.is_plain else 1):
                return set()
        if len(results) == 1:
            # The release may name it, but as one of several options.
            return results
        return {result for result in results if result.strip("'") not in self._released}

    @cached_property
    def _values_asked(self) -> set[str]:
        """Those of the variables that the same question asks for, which its functions may work out."""
        question = self._sources.question
        values = map(self.master.evaluate, question.variables | question.asks - self.functions)
        return {show(found.value) for found in values if not found.failed} - _COMMONPLACE_RESULTS

    def _views(self, function: str) -> list[View]:
        compared = self._survey.compared.get(function, set())
        if "" in compared:
            return [View()]
        checked = (call for call in self._visible_calls if call.expected and not call.is_plain)
        stated = (wrapping(call.call, function) for call in checked)
        around = list(dict.fromkeys(found for found in stated if found))
        wrapped = [View(*found) for found in around if found != ("", "")]
        if around and not wrapped:
            return [View()]
        return [*(View(after=part) for part in sorted(compared)), *wrapped, View(claim=ANY_RESULT)]

    @cached_property
    def _samples(self) -> list[Sample]:
        return self._public(self._survey.samples)

    @cached_property
    def _nearby(self) -> list[Drawn]:
        """Made from public calls alone, so the student's process still sees nothing of the hidden ones."""
        if not self.is_plain:
            return []
        # An argument that comes from an answer was recorded with the master's value.
        is_public = all(self.oracle.reads_only_public(visible.call) for visible in self._visible_calls)
        starts = [*(self._survey.shown if is_public else []), *(sample.call for sample in self._samples)]
        starts = list({call.text: call for call in starts if call.size <= SHORT_TABLE}.values())
        found, stated = dict[str, Drawn | None](), self._numbers_stated()
        for start in starts[:_MOST_STARTS]:
            conditions, is_compared = self.conditions[start.function], View() in self._views(start.function)
            view = View() if is_compared else View(claim=LIKE_THE_MASTERS)
            for call in filter(conditions.are_met_by, calls_near(start, conditions, stated)):
                if call.text not in found and len(found) < _MOST_NEARBY:
                    found[call.text] = self._with_its_result(Sample(call), view)
        return [d for d in found.values() if d and not (d.view.claim and _is_nothing(d.case.expected))]

    def _numbers_stated(self) -> list[float]:
        question = self._sources.question
        prompts = master_of(self._sources.assignment, question).prompts_of(question)
        task = "\n".join(cell.released for cell in [*prompts, *question.assessed, question.cell])
        passed = [table for call in self._survey.hidden for table in call.tables.values() if not table.ndim]
        return numbers_stated(task, max(numbers_in(passed), default=0))

    def _public(self, hidden: Sequence[Sample]) -> list[Sample]:
        return public_samples(hidden, self._secrets, self.conditions, with_variants=self.is_plain)

    @cached_property
    def _usual_tolerances(self) -> Tolerances:
        if commonest := self._survey.tolerances.most_common(1):
            return commonest[0][0]
        return next(((case.rtol, case.atol) for case in self.visible if not case.claim), (None, None))

    @cached_property
    def _released(self) -> str:
        masters = self._sources.assignment.masters
        return "\n".join(cell.released for master in masters for cell in master.cells)

    @cached_property
    def _secrets(self) -> Secrets:
        return Secrets(self._survey.hidden + self._survey.elsewhere, self._released)

    @cached_property
    def _survey(self) -> Survey:
        return survey(self._sources, [call.call for call in self._visible_calls])


def _is_nothing(result: object) -> bool:
    return result is None or (isinstance(result, str) and not result)


def _after_the_call(call: str, functions: set[str]) -> Iterator[tuple[str, str]]:
    """For each argument: code that makes the call and then gives that argument, and the argument's own code."""
    tree = code.parse(call)
    for made in calls_of(tree, functions)[:1] if tree else []:
        for argument in [*made.args, *(keyword.value for keyword in made.keywords)]:
            if not isinstance(argument, ast.Constant):
                text = ast.unparse(argument)
                yield f"argument = {text}\n{ast.unparse(made).replace(text, 'argument', 1)}\nargument", text
