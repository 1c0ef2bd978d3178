"""Practise questions in the terminal, check the banks, or export them."""

import secrets
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from autograder.common.errors import UserError
from autograder.practice import exports
from autograder.practice.arguments import action_and_ids, add_common
from autograder.practice.folders import DECK, GRADED, PRACTICE, assignment_of, find

if TYPE_CHECKING:
    from autograder.practice.bank import QuizVariant


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [export | check] [ID ...] [options]"
    add_common(parser, "quiz", "export or check")
    parser.add_argument("--graded", action="store_true", help="take the graded questions, not the practice")
    parser.add_argument("--seed", type=int, help="which variants (default: random, or 0 for an export)")


def run(arguments: Namespace) -> int:
    action, ids = action_and_ids(arguments, ("export", "check"))
    if action == "check":
        return _check(arguments.course, ids)
    paths = find(GRADED if arguments.graded else PRACTICE, arguments.course, ids)
    if action == "export":
        from autograder.practice.bank import Bank

        if arguments.graded:
            _keep_from_students(arguments.output or Path("quiz"), paths[0])
        quizzes = {assignment_of(path): Bank(path).variants(arguments.seed or 0) for path in paths}
        if arguments.graded:
            quizzes = {assignment_of(path): _fitted(path, quizzes[assignment_of(path)]) for path in paths}
            quizzes = {name: variants for name, variants in quizzes.items() if variants}
        exports.write("quiz", arguments.format, quizzes, arguments.output)
        return 0
    from autograder.practice.reviewlog import ReviewLog
    from autograder.practice.sessions import QuizSession
    from autograder.practice.terminal import run_quiz

    seed = secrets.randbits(32) if arguments.seed is None else arguments.seed
    run_quiz(QuizSession(paths, ReviewLog(), seed))
    return 0


def _fitted(quiz: Path, variants: list["QuizVariant"]) -> list["QuizVariant"]:
    """With the `skip` and `points` of the course whose solutions/ holds the quiz."""
    from autograder.course.fitting.fit import Fit
    from autograder.course.settings import load_settings
    from autograder.practice.graded import GradedQuestion

    if quiz.parent.parent.name != "solutions":
        return variants
    settings, name = load_settings(quiz.parents[2]), assignment_of(quiz)
    fit = Fit(name, settings.skip.get(name, []), settings.points.get(name, {}))
    return [graded.variant for graded in fit.quiz([GradedQuestion(variant) for variant in variants])]


def _keep_from_students(output: Path, quiz: Path) -> None:
    """Every format of a graded quiz holds its key. The output may lie in another course than the quiz."""
    from autograder.course.course import Course

    target = output.resolve()
    roots = [folder for folder in target.parents if (folder / "nbgrader_config.py").is_file()]
    roots += [folder.parent for folder in quiz.parents if folder.name == "solutions"]
    for root in dict.fromkeys(roots):
        for folder in Course(root).for_students:
            if target.is_relative_to(folder):
                raise UserError(f"{output} would be released to students. Give an --output outside {folder}.")


def _check(course: Path, ids: list[str]) -> int:
    from autograder.practice.audit import audit

    patterns = (f"source/*/{PRACTICE}", f"source/*/{DECK}", f"solutions/*/{GRADED}")
    known = sorted({assignment_of(path) for pattern in patterns for path in course.glob(pattern)})
    if not known or not set(ids) <= set(known):
        raise UserError(
            f"Run this in a course. Assignments with a bank or deck: {', '.join(known) or 'none'}."
        )
    problems = [
        p for name in ids or known for p in audit(course / "source" / name, course / "solutions" / name)
    ]
    print("\n".join(problems) or f"No problems in {', '.join(ids or known)}.")
    return 1 if problems else 0
