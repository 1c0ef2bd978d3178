"""Entering the marks that came back in the gradebook."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from nbgrader import api
from sqlalchemy.orm import Session

from autograder.course.assignment import Assignment
from autograder.course.origins import load_former_ids
from autograder.course.questions import MasterQuestion
from autograder.course.rubric import rubric_of
from autograder.gradebook.database import open_gradebook
from autograder.gradebook.rows import Rows, save_marked, update
from autograder.gradebook.rule import Standing
from autograder.gradebook.standing import settle
from autograder.gradebook.teams import note_page_mark
from autograder.gradebook.ticks import Given, rescaled
from autograder.marking.answers import Answer, StoredMark, answers_of, code_of, left_to_do, read_rows
from autograder.marking.marksfile import MarksFile, Sent
from autograder.marking.merging import MergeResult, merge, was_read


@dataclass
class Receipt:
    """`notes` say what was replaced. `concerns` need a person."""

    counts: Counter[MergeResult] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    concerns: list[str] = field(default_factory=list)
    not_entered: int = 0
    left_to_do: str = ""

    @property
    def summary(self) -> str:
        counts = self.counts
        not_entered = f", {self.not_entered} not entered" if self.not_entered else ""
        return (
            f"{counts[MergeResult.ENTERED]} entered, {counts[MergeResult.CORRECTED]} corrected, "
            f"{counts[MergeResult.KNOWN]} known already{not_entered}; {self.left_to_do}"
        )


def enter_marks(assignment: Assignment, files: Sequence[MarksFile], overrule: bool) -> Receipt:
    """All in one transaction. Needs the course's lock."""
    standings, receipt = settle(assignment), Receipt()
    with open_gradebook(assignment.course) as session:
        rows = read_rows(session, assignment)
        answers = answers_of(assignment, standings, rows)
        before = [answer.entered for answer in answers]
        merger = _Merger(assignment, rows, standings, answers, overrule, receipt)
        # Oldest first, so that the order in which the files are named does not matter.
        sent = sorted(((file, mark) for file in files for mark in file.marks), key=lambda pair: pair[1].at)
        for file, mark in sent:
            merger.take(file, mark)
        for answer, old in zip(answers, before, strict=True):
            if answer.entered != old:
                _save(session, rows, answer, old)
    receipt.concerns = [*merger.concerns(), *disputes(answers)]
    receipt.not_entered = merger.refused + receipt.counts[MergeResult.DISPUTED]
    # Late penalties follow from the marks.
    standings = settle(assignment)
    with open_gradebook(assignment.course) as session:
        answers = answers_of(assignment, standings, read_rows(session, assignment))
    waiting = sum(answer.is_waiting for answer in answers)
    receipt.left_to_do = left_to_do(standings, waiting, f"{waiting} still to mark")
    return receipt


def disputes(answers: Sequence[Answer]) -> Iterator[str]:
    for answer in answers:
        for rival in answer.entered.rivals:
            points = answer.question.points
            has_same_score = (
                rescaled(rival.now.score, rival.now.rubric.max_score, points) == answer.entered.score
            )
            differs = " with other items or another comment" if has_same_score else ""
            yield (
                f"{answer.student}: {answer.question.id} has two marks. {answer.entered} stands; "
                f"{rival.now.stated(points)} from {rival.marker}{differs} is not entered."
            )
    if any(answer.entered.rivals for answer in answers):
        yield "Choose between two marks on the pages that `mark` writes, or read the better file with --replace."


class _Merger:
    """Merges the marks that came back into each answer's `entered`, in memory, and notes what it cannot."""

    def __init__(
        self,
        assignment: Assignment,
        rows: Rows,
        standings: Sequence[Standing],
        answers: Sequence[Answer],
        overrule: bool,
        receipt: Receipt,
    ) -> None:
        self._overrule, self._receipt = overrule, receipt
        self._places = _places(assignment, rows, [standing.student for standing in standings])
        self._statuses = {standing.student: standing.status for standing in standings}
        self._answers = {(answer.student, answer.question.cell): answer for answer in answers}
        self._rubrics = {question.cell: rubric_of(assignment, question) for question in assignment.questions}
        self._strangers, self._left_out = Counter[str](), set[str]()
        self._unfinished: list[tuple[str, int, Answer]] = []
        self._entered: dict[str, Answer] = {}

    @property
    def refused(self) -> int:
        return len(self._left_out) + self._strangers.total()

    def take(self, file: MarksFile, sent: Sent) -> None:
        if sent.code not in self._places:
            self._strangers[file.marker] += 1
            return
        student, question = self._places[sent.code]
        answer, ticks = self._answers.get((student, question.cell)), file.ticks(sent)
        refusal = f"{student}: {question.id}: {ticks.score:g} from {file.marker} is not entered:"
        if answer is None:
            cure = "Run `autograder grade`, and read the file again."
            self._left_out.add(f"{refusal} the work is {self._statuses[student]}. {cure}")
        elif not sent.done:
            self._unfinished.append((file.marker, sent.at, answer))
        elif sent.work == answer.work(file.written_points(sent)):
            self._merge(answer, self._given(answer, file, sent), sent.knew)
        elif was_read(answer.entered, file.marker, sent.at):
            self._receipt.counts[MergeResult.KNOWN] += 1
        else:
            self._left_out.add(f"{refusal} the work, or its automatic score, has changed since.")

    def concerns(self) -> Iterator[str]:
        yield from sorted(self._left_out)
        for marker, count in self._strangers.items():
            yield (
                f"{count} of {marker}'s marks are for work or questions that this course does not have. "
                "If a notebook was renamed, run `autograder grade`, and read the file again."
            )
        for answer in self._entered.values():
            if answer.entered.is_outdated:
                cause = "the master's points or items have changed. Run `autograder mark`."
                yield f"{answer.student}: {answer.question.id}: {answer.entered} needs a second look: {cause}"
        for marker, at, answer in self._unfinished:
            entered = answer.entered
            if entered.marker == marker and not answer.is_waiting and not was_read(entered, marker, at):
                yield f"{answer.student}: {answer.question.id}: {marker} cleared their mark. {entered} stands."

    def _given(self, answer: Answer, file: MarksFile, sent: Sent) -> Given:
        question, result, ticks = answer.question, answer.mark.result, file.ticks(sent)
        comment, digests = sent.comment.strip(), (result.answer, result.files)
        given = Given(file.marker, sent.at, ticks, comment, digests, ticks, False, file.written_points(sent))
        return given.under(self._rubrics[question.cell], question.written_points)

    def _merge(self, answer: Answer, given: Given, knew: str) -> None:
        old = answer.entered
        outcome, answer.entered = merge(old, given, knew, self._overrule)
        replaced, automatic = str(old), answer.mark.result.score
        was_automatic = outcome is MergeResult.ENTERED and old.score is None and not answer.mark.pending
        if was_automatic and automatic is not None and not math.isclose(automatic, given.now.score):
            outcome, replaced = MergeResult.CORRECTED, f"the automatic {automatic:g}"
        self._receipt.counts[outcome] += 1
        if outcome in (MergeResult.ENTERED, MergeResult.CORRECTED):
            self._entered[answer.code] = answer
        if outcome is MergeResult.CORRECTED:
            self._receipt.notes.append(
                f"{answer.student}: {answer.question.id}: {answer.entered} replaces {replaced}."
            )


def _places(
    assignment: Assignment, rows: Rows, students: Sequence[str]
) -> dict[str, tuple[str, MasterQuestion]]:
    """By code. A student's id may have changed since the page was made."""
    former, present = load_former_ids(assignment.course), {student: student for student in students}
    ids = {
        old: new
        for name in ("", assignment.id)
        for old, new in former.get(name, {}).items()
        if new in present
    }
    # A page that was made from another gradebook, as in CI, may know a notebook only by its present name.
    named = [(question.notebook, question) for question in assignment.questions]
    named += [(rows.first_name(question.notebook), question) for question in assignment.questions]
    return {
        code_of(assignment, notebook, question, called): (student, question)
        for called, student in (ids | present).items()
        for notebook, question in named
    }


def _save(session: Session, rows: Rows, answer: Answer, old: StoredMark) -> None:
    student, question, new = answer.student, answer.question, answer.entered
    save_marked(session, rows, student, question, new.marked)
    if new.given is None or new.given == old.given:
        return
    grade = rows.grade(student, question)
    change = {"manual_score": new.score, "needs_manual_grade": new.given.needs_second_look}
    update(session, api.Grade, [{"row": grade.id, **change}])
    written = {"manual_score": new.score, "extra_credit": grade.extra_credit}
    note_page_mark(session, grade.id, new.given, written)
    if comment := rows.comment_row(student, question):
        words = {"manual_comment": new.comment or None}
        update(session, api.Comment, [{"row": comment.id, **words}])
        note_page_mark(session, comment.id, new.given, words)
