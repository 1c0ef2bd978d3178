"""Running a question's checks again, against keys that follow from the student's own earlier answers."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from autograder.checks.failures import Failed, Unanswered
from autograder.checks.outcome import Outcome
from autograder.checks.subject import Ask, Link, LocalNotebook, Subject
from autograder.checks.typed.entries import read_entries
from autograder.checks.typed.failures import TypedMismatch, WrongNumbers, credit_for
from autograder.checks.typed.steps import ChainStep
from autograder.common.answers import is_blank, read_numbers
from autograder.common.compare import show
from autograder.course.assignment import Assignment
from autograder.grading.chains.graph import Chains
from autograder.grading.chains.versions import StudentsAnswer, Version, Versions, WorkedOut, as_kind, work_out
from autograder.sandbox.codec import decode
from autograder.sandbox.watchdog import Lost

if TYPE_CHECKING:
    from autograder.checks.suite import Suite

# One notebook's answers so far, each as it was when its own question was marked. What is carried is
# what was charged for, whatever later cells do to the name.
Answered = dict[str, StudentsAnswer]


class Carrier:
    def __init__(
        self, assignment: Assignment, suite: "Suite", master_at: Callable[[str], dict[str, Any]]
    ) -> None:
        self._chains, self._suite, self._master_at = Chains(assignment, suite), suite, master_at
        self._seed = assignment.course.settings.seed
        self._worked_out: WorkedOut = {}
        self._check_once = cache(self._check_value)
        for step in self._chains.steps:
            self._check_names(step)
        self._chains.check_for_circles()
        # An experiment may be slow, so it waits until a student's function is wrong.
        for step in self._chains.steps:
            if not self._functions_of(step):
                self._check_once(step)

    def check_all(self) -> None:
        """Raises `UserError` unless each step gives the master's answer from the master's earlier ones."""
        for step in self._chains.leftovers:
            self._check_names(step)
        for step in self._chains.steps:
            self._check_once(step)

    def steadied(self, question: str, ask: Ask) -> Ask:
        """The `ask` for all runs of the question's checks. In a chain they run often, and must see one answer."""
        takes_part = self._chains.that_follow(question) or self._chains.sources_in(question)
        return _asking_once(ask) if takes_part else ask

    def carry(
        self, question: str, first: list[Outcome], ask: Ask, answered: Answered | None
    ) -> tuple[list[Outcome], list[str]]:
        """The outcomes, or better ones, and the earlier questions that this is owed to. Adds to `answered`."""
        answered = {} if answered is None else answered
        if not answered:
            self._worked_out.clear()
        asked = self._chains.sources_in(question)
        outcomes, causes, from_nonsense = first, list[str](), list[str]()
        is_wrong = any(outcome.error and not isinstance(outcome.error, Unanswered) for outcome in first)
        if is_wrong and self._chains.that_follow(question):
            own = answered | {name: self._students_answer(name, ask, first, first, []) for name in asked}
            outcomes, sources = self._best(question, ask, first, own)
            if from_nonsense := self._that_follow_from_nonsense(question, ask, outcomes, own):
                own |= {name: replace(own[name], follows_from_nonsense=True) for name in from_nonsense}
                outcomes, sources = self._best(question, ask, first, own)
            causes = self._chains.in_order(cause for name in sources for cause in own[name].causes)
        for name in asked:
            if name not in answered or is_blank(answered[name].value):
                own_answer = self._students_answer(name, ask, first, outcomes, causes)
                answered[name] = replace(own_answer, follows_from_nonsense=name in from_nonsense)
        return outcomes, [cause for cause in causes if cause != question]

    def _students_answer(
        self, name: str, ask: Ask, first: Sequence[Outcome], last: Sequence[Outcome], causes: list[str]
    ) -> StudentsAnswer:
        """`first` and `last` are its question's outcomes before and after follow-through."""
        question = self._chains.question_of[name]
        its_checks = [outcome for outcome in first if name in outcome.names]
        is_right = not any(outcome.error for outcome in its_checks)
        is_charged = any(outcome.error for outcome in last if name in outcome.names)
        if callable(self._master_at(question)[name]):
            # A function stays in the notebook, so its name stands for it until `_with_functions` fetches it.
            results = (result for outcome in its_checks for result in outcome.results)
            is_a_wrong_attempt = not is_right and len(set(map(show, results))) > 1
            value = name if is_a_wrong_attempt else None
        else:
            value = _fetch(name, ask)
        if is_right:
            return StudentsAnswer(value, is_right=True)
        return StudentsAnswer(value, False, (*causes, question) if is_charged else tuple(causes))

    def _that_follow_from_nonsense(
        self, question: str, ask: Ask, sound: list[Outcome], own: Answered
    ) -> list[str]:
        """Such an answer looks like a slip, and would let the nonsense earn marks one step later."""
        names = set(self._chains.sources_in(question)) & set(self._chains.that_follow(question))
        if not names or not any(outcome.error for outcome in sound):
            return []
        unsound, _ = self._best(question, ask, sound, own, with_nonsense=True)
        improved = [new for old, new in zip(sound, unsound, strict=True) if new is not old]
        return [name for name in names if any(name in outcome.names for outcome in improved)]

    def _best(
        self, question: str, ask: Ask, first: list[Outcome], own: Answered, with_nonsense: bool = False
    ) -> tuple[list[Outcome], set[str]]:
        """The best outcomes, and the fewest of the student's answers that they need."""
        master = self._master_at(question)
        versions = Versions(
            self._chains, master, self._with_functions(own, ask), with_nonsense, self._worked_out
        )
        carried = {name: versions.carried(name) for name in self._chains.that_follow(question)}

        def judged_with(sources: Collection[str]) -> list[Outcome]:
            best = first
            for name, found in carried.items():
                usable = [version for version in found if version.sources.issubset(sources)]
                for key in _keys(_fetch(name, ask), master[name], usable):
                    again = self._suite.run(question, ask, LocalNotebook(master | {name: key}), self._seed)
                    best = [_better(*pair) for pair in zip(best, again, strict=True)]
            return best

        sources = {name for found in carried.values() for version in found for name in version.sources}
        best = judged_with(sources)
        credit = list(map(_credit, best))
        if credit == list(map(_credit, first)):
            return first, set()
        # Drop each source that the credit can do without. Wrong answers go first, so that none is
        # named where a right one explains the credit as well.
        for name in sorted(sources, key=lambda name: (own[name].is_right, -len(own[name].causes), name)):
            if list(map(_credit, judged_with(sources - {name}))) == credit:
                sources.remove(name)
        return best, sources

    def _with_functions(self, own: Answered, ask: Ask) -> Answered:
        """With the student's wrong functions as they can be called now."""
        reachable = dict(own)
        for step in self._chains.steps:
            for name in self._functions_of(step):
                if name in own and own[name].value is not None:
                    self._check_once(step)
                    reachable[name] = StudentsAnswer(_fetch(name, ask), False, own[name].causes)
        return reachable

    def _functions_of(self, step: ChainStep) -> list[str]:
        master = self._master_at(self._chains.question_of[step.name])
        return [name for name in step.kinds if name in self._chains.sources and callable(master[name])]

    def _check_names(self, step: ChainStep) -> None:
        self._chains.check_names(step, self._master_at(self._chains.question_of.get(step.name, "")))

    def _check_value(self, step: ChainStep) -> None:
        question = self._chains.question_of[step.name]
        master = self._master_at(question)
        try:
            value = work_out(step, [as_kind(master[name], kind) for name, kind in step.kinds.items()])
        except Exception as error:
            self._chains.refuse(step, f"fails on the master's answers: {type(error).__name__}: {error}")
        reference = LocalNotebook(master | {step.name: value})
        outcomes = self._suite.run(question, LocalNotebook(master).ask, reference, self._seed)
        if not any(step.name in outcome.names for outcome in outcomes):
            self._chains.refuse(step, f"names `{step.name}`, which no check of '{question}' reads")
        if value is None or any(outcome.error for outcome in outcomes):
            gives = f"gives {show(value)} from the master's own earlier answers"
            self._chains.refuse(step, f"{gives}, but the master's `{step.name}` is {show(master[step.name])}")


def _credit(outcome: Outcome) -> float:
    return credit_for(outcome.error)


def _better(old: Outcome, new: Outcome) -> Outcome:
    if _credit(new) <= _credit(old):
        return old
    if isinstance(old.error, TypedMismatch) and isinstance(new.error, TypedMismatch):
        before, left = old.error.answer, new.error.answer
        if isinstance(before, WrongNumbers) and isinstance(left, WrongNumbers):
            # What is still wrong is described against the master's key, which alone is "the right value".
            new.error.answer = replace(before, wrong=left.wrong)
    return new


def _keys(answer: Any, key: Any, versions: Sequence[Version]) -> list[Any]:
    """Each formula or choice is a key. Numbers make one, with the entries that are nearest to the answer's."""
    texts = list(dict.fromkeys(version.value for version in versions if isinstance(version.value, str)))
    if texts or not versions:
        return texts
    nearest = read_numbers(key)
    if (entries := read_entries(answer, nearest.shape)) is None:
        return []
    typed = entries.numbers
    for version in versions:
        option = np.clip(typed, version.value - version.slack, version.value + version.slack)
        with np.errstate(invalid="ignore"):
            is_nearer = np.abs(option - typed) < np.nan_to_num(np.abs(nearest - typed), nan=np.inf)
        nearest = np.where(is_nearer, option, nearest)
    return [nearest.tolist()]


def _fetch(name: str, ask: Ask) -> Any:
    """None for a name that has no value."""
    try:
        return getattr(Subject(Link(ask)), name)
    except (Failed, Lost):
        return None


def _asking_once(ask: Ask) -> Ask:
    """A name keeps its first value, so that further runs are no further guesses."""
    replies: dict[bytes, bytes] = {}

    def steady(request: bytes) -> bytes:
        if request in replies:
            return replies[request]
        reply = ask(request)
        if decode(request, lambda ref: ref)[0] == "get":
            replies[request] = reply
        return reply

    return steady
