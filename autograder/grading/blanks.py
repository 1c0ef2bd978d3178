"""Whether a question was left blank, and what else in the submission could then be its answer. Pure."""

from collections.abc import Iterator

from autograder.common.notes import Note
from autograder.course import flow
from autograder.course.questions import MasterQuestion, Role
from autograder.grading.doubts import Doubt
from autograder.grading.trace import Attempt, Event
from autograder.submission.strays import coded_elsewhere, unassigned_value
from autograder.submission.work import Work


def is_blank(attempt: Attempt, work: Work) -> bool:
    """Nothing that the student wrote answers it: in its own cell, in a file or by its name."""
    assessed = attempt.question.assessed
    given = {statement.text for cell in assessed for statement in flow.statements_of(cell.released)}
    for cell in work.notebook.work_on(*assessed):
        if any(s.text not in given and not s.holds_no_work for s in flow.statements_of(cell.source)):
            return False
    if work.has_edited_files or attempt.uses.modules & work.own_modules:
        return False
    return not answering_events(attempt, work)


def fails_for_a_blank(attempt: Attempt, work: Work) -> bool:
    """A test may stand below a blank answer, and yet be about another."""
    is_about_another = attempt.uses.students and not attempt.question.asks & attempt.uses.names
    return not is_about_another and is_blank(attempt, work)


def answering_events(attempt: Attempt, work: Work) -> list[Event]:
    """The student's statements that give the check what the question asks for."""
    question, notebook, events = attempt.question, work.notebook, attempt.uses.students
    if not question.asks:
        return events
    earlier = work.master.questions[: work.master.questions.index(question)]
    if any(other.asks & question.asks and other.assessed != question.assessed for other in earlier):
        # What an earlier question left under the same name is no answer to this one.
        prompts = work.master.prompts_of(question)
        own_part = notebook.cells[notebook.place_of(prompts[0] if prompts else earlier[-1].cell) :]
        events = [event for event in events if attempt.is_answer(event) or event.cell in own_part]
    return [event for event in events if event.touches & question.asks]


def doubts_about_a_blank(question: MasterQuestion, work: Work) -> Iterator[Note[Doubt]]:
    notebook = work.notebook
    if question.answers and not any(notebook.copies[cell] for cell in (*question.answers, question.cell)):
        yield Note(Doubt.QUESTION_ABSENT)
    if line := unassigned_value(question, notebook):
        yield Note(Doubt.ANSWERED_ELSEWHERE, f"`{line}`")
    if cell := coded_elsewhere(question, notebook):
        yield Note(Doubt.ANSWERED_ELSEWHERE, f"`{flow.first_line(cell.source)}`")
    if name := work.file_that_defines(question.asks):
        yield Note(Doubt.ANSWERED_ELSEWHERE, name)
    # A document is usually a proof. Beside a notebook with no answer at all, it may hold them all.
    if work.documents and not notebook.work_on(*(c for c in work.master.cells if c.role is Role.ANSWER)):
        yield Note(Doubt.ANSWERED_ELSEWHERE, work.documents[0])


def doubts_about_an_unset_name(attempt: Attempt, work: Work) -> Iterator[Note[Doubt]]:
    """The answer's cell has work in it, but none that sets the name which the check reads."""
    question = attempt.question
    asked = question.asks & attempt.uses.names
    is_tried = any(asked & flow.names_bound_by(c.source) for c in work.notebook.work_on(*question.assessed))
    is_unset = asked and not is_tried and not answering_events(attempt, work)
    if is_unset and (line := unassigned_value(question, work.notebook)):
        yield Note(Doubt.ANSWERED_ELSEWHERE, f"`{line}`")
