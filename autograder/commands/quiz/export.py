"""Write one variant of the questions for an LMS, or for paper."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from autograder.commands import add_assignments, keep_export_from_students, output_file
from autograder.practice import exports
from autograder.practice.folders import GRADED, PRACTICE, assignment_of, find

if TYPE_CHECKING:
    from autograder.practice.bank import QuizVariant


def add_arguments(parser: ArgumentParser) -> None:
    add_assignments(parser)
    parser.add_argument("--format", required=True, choices=exports.formats("quiz"), help="what to export to")
    parser.add_argument("--output", type=output_file, metavar="FILE", help="where to export to")
    parser.add_argument("--graded", action="store_true", help="take the graded questions, not the practice")
    parser.add_argument("--seed", type=int, default=0, help="which variants (default: 0)")


def run(arguments: Namespace) -> int:
    from autograder.practice.bank import Bank

    paths = find(GRADED if arguments.graded else PRACTICE, arguments.course, arguments.assignments)
    keep_export_from_students(arguments.output, paths[0], is_graded=arguments.graded)
    quizzes = {}
    for path in paths:
        variants = Bank(path).variants(arguments.seed)
        if arguments.graded:
            variants = _fitted(path, variants)
        if variants:
            quizzes[assignment_of(path)] = variants
    exports.write("quiz", arguments.format, quizzes, arguments.output)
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
