"""The course audits itself."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Any

from autograder.authoring.leaks import leaks
from autograder.authoring.simulate import Answers, right_answers, write_notebooks
from autograder.authoring.statedkeys import stated_keys
from autograder.authoring.survivors import surviving_edits
from autograder.checks.benches import MasterBenches
from autograder.checks.subject import LocalNotebook
from autograder.common.errors import UserError
from autograder.common.notebooks import POINTS_IN_TITLE, graded_cells, nbgrader_fields
from autograder.course import code
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.course.mistakewords import words_problems
from autograder.course.releases.generated import stale_files
from autograder.course.releases.unmarked import hides_work
from autograder.course.rubric import rubric_problems
from autograder.course.variants import AnswerChange, Mistake, Variant, leftovers, load_alternatives
from autograder.grading.checker import Checker, evaluate, with_checker
from autograder.grading.grader import Grader
from autograder.grading.preload import obstacle, start_server
from autograder.grading.result import QuestionResult
from autograder.grading.trial import try_master
from autograder.grading.workers import each_in_a_new_process
from autograder.practice.audit import audit
from autograder.sandbox.client import ForkServer
from autograder.submission.files import scan

OTHER_SEEDS = 3


@dataclass
class Audit:
    problems: list[str]
    # Edits of the master that keep full marks.
    survivors: list[str] = field(default_factory=list)


def verify_all(course: Course, names: Sequence[str], tries_edits: bool) -> Iterator[tuple[str, Audit]]:
    """Each assignment's audit, in the order that they finish."""
    everything = [Assignment(course, name) for name in names]
    words = course.mistake_words.name
    if reported := list(words_problems(course)):
        yield words, Audit(reported)

    def audit_of(assignment: Assignment) -> Audit:
        try:
            return _audit(assignment, everything, tries_edits)
        except UserError as error:
            if str(error) not in reported:
                raise
            return Audit([f"Its mistakes take words from {words}. Mend that file first."])

    died = Audit(["The checker's process ended."])
    # Each assignment's checks need a process of their own.
    for assignment, found in each_in_a_new_process(audit_of, everything, died):
        yield assignment.id, found


def _audit(assignment: Assignment, everything: Sequence[Assignment], tries_edits: bool) -> Audit:
    problems = [*_static_problems(assignment), *leaks(assignment, everything)]
    found = Audit([*problems, *audit(assignment.source, assignment.solutions)])

    def with_the_checks(checker: Checker) -> None:
        with start_server(assignment, [], confined=obstacle(assignment.course) is None) as server:
            found.problems.extend(_graded_problems(checker, server))
            if tries_edits and not found.problems:
                with MasterBenches(assignment, server) as masters:
                    found.survivors += surviving_edits(checker, masters)

    try:
        with_checker(assignment, with_the_checks)
    except UserError as error:
        found.problems.append(str(error))
    return found


def _static_problems(assignment: Assignment) -> Iterator[str]:
    for path in stale_files(assignment):
        yield f"{path} is stale. Run `autograder build {assignment.id}`."
    yield from rubric_problems(assignment.whole)
    yield from leftovers(assignment)
    for master in assignment.whole.masters:
        for cell, title in graded_cells(master.release.cells):
            stated, points = POINTS_IN_TITLE.search(title), nbgrader_fields(cell)["points"]
            if stated and float(stated[1]) != points:
                yield f"{master.path}: the heading '{title}' is over a cell worth {points:g}. End it in (points)."
        for given in master.cells:
            if given.skipped and (names := code.defined_names(given.solved)):
                yield f"{master.path}: a skip-grading cell defines {min(names)}, which grading would lack."


def _graded_problems(checker: Checker, server: ForkServer) -> Iterator[str]:
    assignment = checker.assignment
    alternatives = load_alternatives(assignment)
    if assignment.checked:
        checker.carrier.check_all()
        yield from _stray_checks(checker)
        yield from stated_keys(checker)
    yield from _sandbox_problems(checker, server, alternatives)
    for mistake in checker.mistakes:
        if mistake.entry.question in assignment.checked:
            yield from _mistake_problems(checker, mistake)
    for question in assignment.checked:
        yield from _seed_problems(checker, question, None)
    variants: list[Variant[Any]] = [*checker.mistakes, *alternatives]
    for variant in variants:
        if variant.entry.question in assignment.checked:
            yield from _seed_problems(checker, variant.entry.question, variant)


def _stray_checks(checker: Checker) -> Iterator[str]:
    assignment = checker.assignment
    for name in checker.suite.checks:
        if name not in assignment.whole.checked:
            yield f"{assignment.solutions}: checks are marked '{name}', but no such cell calls check.hidden()."


def _sandbox_problems(
    checker: Checker, server: ForkServer, alternatives: list[Variant[AnswerChange]]
) -> Iterator[str]:
    """Whole notebooks, graded as a student's would be."""
    assignment, right = checker.assignment, right_answers(checker.assignment)
    grader, where = Grader(checker, server, try_master(checker, server)), assignment.source
    nothing_hidden = {q.id for q in assignment.questions if q.answers and not any(map(hides_work, q.answers))}

    def grade(label: str, answers: Answers) -> list[QuestionResult]:
        with tempfile.TemporaryDirectory() as folder:
            write_notebooks(assignment, answers, Path(folder))
            result = grader.grade(scan(assignment, "trial", Path(folder)), None)
        if not result.has_score:
            raise UserError(f"{where}: {label} could not be graded: {result.cause}")
        return [question for question in result.questions if not question.by_hand]

    def losses(label: str, answers: Answers) -> Iterator[str]:
        for question in grade(label, right | answers):
            if not answers and question.score == question.max_score > 0 and question.id in nothing_hidden:
                yield f"{where}: the code that students are given passes '{question.id}'. Mark its solution."
            if question.score != question.max_score:
                why = " ".join(f"{finding.check} {finding.problem}" for finding in question.findings[:2])
                yield f"{where}: {label} loses marks on '{question.id}': {why.strip()}"

    yield from losses("the master", {})
    for question in grade("a blank", {}):
        if question.score:
            yield f"{where}: a blank earns {question.score:g} on '{question.id}'. Tighten it."
    for together in _one_for_each_question(alternatives):
        answers = {cell: source for other in together for cell, source in other.answers.items()}
        if any(losses("the alternatives", answers)):
            for other in together:
                yield from losses(f"the alternative '{other.entry.name}'", other.answers)
    for mistake in checker.mistakes:
        if mistake.entry.question in assignment.checked:
            # `_mistake_problems` tries it, without a notebook.
            continue
        label = f"the mistake '{mistake.entry.name}'"
        for question in grade(label, right | mistake.answers):
            if question.id == mistake.entry.question and question.score == question.max_score:
                yield f"{where}: {label} loses no marks on '{question.id}'. Add a test."


def _one_for_each_question(alternatives: list[Variant[AnswerChange]]) -> list[list[Variant[AnswerChange]]]:
    """One notebook can try several. Only if it loses marks is each tried alone."""
    by_question = defaultdict(list)
    for other in alternatives:
        by_question[other.entry.question].append(other)
    return [[other for other in turn if other] for turn in zip_longest(*by_question.values())]


def _mistake_problems(checker: Checker, mistake: Variant[Mistake]) -> Iterator[str]:
    entry, assignment = mistake.entry, checker.assignment
    where = f"{assignment.solutions / 'mistakes.yaml'}: '{entry.name}' on '{entry.question}'"
    result = QuestionResult(entry.question, "", "", max_score=1)
    checker.mark(result, LocalNotebook(checker.names_of(mistake, entry.question)).ask, ())
    named = [found.name for found in result.mistakes]
    if result.score == 1:
        yield f"{where} loses no marks. Add a check that exposes it."
    elif named != [entry.name]:
        yield f"{where} is named as {named or 'nothing'}. Add a check that tells them apart."
    if entry.call:
        wrong, right = (
            evaluate(entry.call, checker.names_of(variant, entry.question)) for variant in (mistake, None)
        )
        if wrong == right or right.startswith("raises "):
            yield f"{where}: its `call` is no counter-example: it gives {wrong}, and the reference {right}."
    if unknown := set(entry.cards) - set(assignment.cards):
        yield f"{where} names the card '{min(unknown)}', which cards.yaml lacks."


def _seed_problems(checker: Checker, question: str, variant: Variant[Any] | None) -> Iterator[str]:
    """No check's verdict on a variant, or with None on the master, may depend on the seed."""
    if not any(check.is_seeded for check in checker.suite.checks[question]):
        return
    reference = checker.reference(question)
    notebook = LocalNotebook(checker.names_of(variant, question)) if variant else reference
    seeds = range(checker.seed, checker.seed + 1 + OTHER_SEEDS)
    runs = [checker.suite.run(question, notebook.ask, reference, seed) for seed in seeds]
    for outcomes in zip(*runs, strict=True):
        if len({outcome.error is None for outcome in outcomes}) > 1:
            who = f"'{variant.entry.name}'" if variant else "the master"
            yield (
                f"{checker.assignment.solutions}: the verdict of {outcomes[0].check.item.name} of '{question}' "
                f"on {who} changes with the seed. Build the property into the data, not chance."
            )
