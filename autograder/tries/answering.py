"""Taking a submission out of the exchange, and putting the page that answers it in."""

from datetime import datetime
from pathlib import Path

from autograder.course.arrivals import last_changed, read_stamp, sent_as, stated_time
from autograder.course.assignment import Assignment
from autograder.course.intake import present_id
from autograder.gradebook.duedates import Dates
from autograder.grading.result import Result
from autograder.reports.feedback import replace_pages
from autograder.submission.files import Submission
from autograder.submission.timestamp import read_span
from autograder.tries.exchange import Arrival, Exchange, receipts_in
from autograder.tries.job import Job
from autograder.tries.ledger import Ledger, digest_of
from autograder.tries.log import Log
from autograder.tries.page import notice_pages, verdict_pages
from autograder.tries.rule import Reply, ReplyKind, reply_to
from autograder.tries.verdicts import as_try


class Answerer:
    def __init__(self, assignment: Assignment, exchange: Exchange, ledger: Ledger, log: Log) -> None:
        self._assignment, self._exchange, self._ledger, self._log = assignment, exchange, ledger, log
        self._limit = assignment.course.settings.tries[assignment.id]

    def take(self, arrival: Arrival, dates: Dates, scratch: Path) -> Job | None:
        """A copy that the student can no longer change. None if it was refused."""
        sender = self._exchange.sender(arrival)
        job = Job(arrival.folder.name, arrival.student, scratch, sent_as(arrival.folder, datetime.min))
        self._exchange.copy(arrival, job.submitted)
        job.arrived = last_changed(arrival.folder)
        if sender is None:
            refusal = Reply(ReplyKind.NOT_OWNER, self._limit, tries=[])
            self._deliver(job, notice_pages(self._assignment, refusal, job.submitted))
            self._log.attention(
                f"{self._about(job)}: left in the exchange, since another account sent it. "
                "If ids are not logins, set c.ExchangeCollect.check_owner = False."
            )
            return None
        claimed = stated_time(self._assignment.course, read_stamp(job.submitted))
        job.sent = job.sent._replace(claimed=claimed or job.sent.written)
        job.student = present_id(self._assignment.course, self._assignment.id, sender, job.sent)
        span = read_span(job.submitted, self._assignment.course)
        says_late = span is not None and dates.is_late(job.student, span.earliest)
        job.is_late = says_late or dates.is_late(job.student, job.arrived)
        if job.is_late and not says_late:
            self._log.note(f"{self._about(job)}: its timestamp is on time, but its files changed later.")
        return job

    def answer(self, job: Job, submission: Submission, result: Result) -> None:
        """The try is written down before its page goes out."""
        assignment = self._assignment
        if result.status == "grader_error":
            self._log.attention(f"{self._about(job)}: grader_error. {result.cause}")
        if not receipts_in(job.submitted) or job.has_page_in_course(assignment):
            self._log.note(f"{self._about(job)}: no page, as it has one already or its receipts are damaged.")
            return
        new = as_try(assignment, digest_of(job.name), submission, result, job.graded)
        reply = reply_to(new, result.status, job.is_late, self._ledger.tries_of(job.student), self._limit)
        if reply.shown:
            pages = verdict_pages(assignment, reply, reply.shown, result, job.graded)
            self._ledger.save(job.student, reply.tries)
        else:
            cause = result.cause if reply.kind is ReplyKind.UNREADABLE else ""
            pages = notice_pages(assignment, reply, job.submitted, cause)
        self._deliver(job, pages)
        kind = reply.kind.name.lower().replace("_", " ")
        self._log.note(f"{self._about(job)}: {kind}; {len(reply.tries)} of {self._limit} tries used.")

    def _deliver(self, job: Job, pages: dict[str, str]) -> None:
        if receipts := receipts_in(job.submitted):
            job.pages = {name: page.encode() for name, page in pages.items()} | receipts
            replace_pages(self._exchange.pages_folder(job.scratch), job.pages)
            self._exchange.deliver(job.scratch)

    def _about(self, job: Job) -> str:
        return f"{self._assignment.id}: {job.student}"
