"""Why a person should look at an automatic score."""

from enum import Enum

from autograder.common.notes import Note
from autograder.grading.result import QuestionResult
from autograder.submission.locate import NotebookDoubt


class Doubt(Enum):
    # Something kept the answer from running as the student ran it.
    OBSTACLE = "The answer needs `{subject}`, which {detail} in the grader."
    OBSTACLE_IN_CHECK = (
        "The check met {detail}, which may come from the grader's surroundings and not from the answer."
    )
    NEEDS_FAILED_WORK = "The answer could not run, since it needs `{subject}`, which {detail}."
    DEPENDS_ON_MACHINE = "`{subject}` may have gone another way on the student's machine."
    WORKED_FOR_STUDENT = "`{subject}` {detail} in the grader, but ran when the student saved the notebook."
    TEST_NEEDS_SOLUTION = "The test uses '{subject}', which only the master's own answer defines."
    COURSES_CELL = "The course's cell '{subject}' {detail} in the grader."
    DEFINED_ELSEWHERE = (
        "The answer uses '{subject}', which the student defined where the grader could not use it."
    )
    NEWER_PYTHON = "`{subject}` ran under the student's Python, which may be newer than the grader's."
    FILE_LEFT_OUT = "The answer may need {subject}, which was left out as a copy of a private file."
    NEEDS_LATER_CELLS = "The answer would earn more if the cells further down had run first."
    SPOILT_BY_EARLIER = (
        "The answer earns more without the earlier questions, which may have changed what it uses."
    )
    OTHER_SEED = (
        "The answer earns more with the master's random numbers, but the student seeds them in another way."
    )
    KERNELS_MEMORY = (
        "The answer uses '{subject}', which the student's kernel had and the notebook does not define."
    )
    OUT_OF_ORDER = "The cells were out of order, and were run in the master's."
    OUT_OF_TIME = "The notebook used up its time before this question was checked."

    # It may not be the answer, or the question, that the student meant.
    ANSWERED_ELSEWHERE = "No answer was given where it is asked for, but {subject} could be one."
    RIVAL_ANSWER = "The score depends on whether `{subject}` is meant as part of the answer."
    MANY_ANSWERS = "The notebook holds too many versions of this answer to try them all."
    QUESTION_ABSENT = (
        "The notebook does not have this question. It may have been added after the student fetched it."
    )
    GIVEN_DIFFERS = "{subject} that the student worked from differs from the course's."
    OTHER_QUIZ = (
        "The notebook has another version of this question: it was edited, or the seed or quiz changed."
    )
    MASTER_FAILS = "The master's own answer fails this test, so failing it shows nothing. {detail}"

    # A plain test passed, but perhaps not honestly.
    ANSWER_SKIPPED = "The test skipped the lines that check the answer. It may do so only in the grader."
    WILDCARD = "The test passed on a value that is equal to everything."
    FUNCTION_REPLACED = (
        "The test passed, but the notebook has replaced `{subject}`, which the test relies on."
    )
    PASSES_BY_REPLACING = "The test passes only because `{subject}` changes what a locked cell gives."
    ALREADY_LOADED = (
        "The test passed, but it looks in `sys.modules`, where the grader itself may have put `{subject}`."
    )
    CLOSING_VALUE = (
        "The test raised no error, and ends in a number that may be no score. In the master, "
        "put `;` after that line, or `float(...)` round a score."
    )
    LIBRARY_WROTE = (
        "The test passed, but a library, thread or program that it runs wrote to stderr, "
        "which nbgrader counts as failing."
    )


def cast_doubt(result: QuestionResult, doubt: Note[Doubt] | Note[NotebookDoubt]) -> None:
    """The first reason is the one that is kept."""
    if not result.doubt:
        result.doubt, result.doubt_kind = str(doubt).strip(), doubt.code
