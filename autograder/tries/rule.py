"""Which submissions use a try, and what the student is told of that. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

import msgspec

from autograder.grading.result import QuestionResult, Status


class Try(msgspec.Struct):
    """`submission`, `work` and `edition` are digests: of its name, of its answers, and of the assignment then."""

    submission: str
    work: str
    edition: str
    # Only what the student may see.
    questions: list[QuestionResult]

    @property
    def points(self) -> float:
        """Those that a try can show."""
        return sum(question.max_score for question in self.questions if not question.by_hand)


class ReplyKind(Enum):
    COUNTED = "This is try {number} of {limit}."
    UNCHANGED = "Your code and typed answers are those of try {number}, so this used no try."
    NONE_LEFT = "Your work was received. It gets no verdict now, since your tries are used up."
    LATE = "Your work was received. It gets no verdict now, since it came after your deadline."
    UNREADABLE = "Your submission could not be read, and used no try. Put that right, and submit again."
    GRADER_FAILED = (
        "The grader failed, through no fault of yours. Your work is kept and used no try. Submit it again."
    )
    NOT_OWNER = "This was sent from an account with another name, and was not graded. Ask your instructor."


@dataclass(frozen=True)
class Reply:
    """`tries` are all that the student has used by now. `number` counts from 1, and is 0 with no verdict."""

    kind: ReplyKind
    limit: int
    tries: Sequence[Try]
    number: int = 0

    @property
    def shown(self) -> Try | None:
        return self.tries[self.number - 1] if self.number else None

    @property
    def sentences(self) -> list[str]:
        first = self.kind.value.format(number=self.number, limit=self.limit)
        if self.kind is ReplyKind.NOT_OWNER:
            return [first]
        if self.kind is ReplyKind.LATE:
            return [first, "The course's rules for late work decide what it earns."]
        left = max(self.limit - len(self.tries), 0)
        tries = "1 try" if left == 1 else f"{left or 'no'} tries"
        return [
            f"{first} You have {tries} left.",
            "You can submit again until your deadline, with or without a try. The last submission counts.",
        ]


def reply_to(new: Try, status: Status, is_late: bool, earlier: Sequence[Try], limit: int) -> Reply:
    if status == "grader_error":
        return Reply(ReplyKind.GRADER_FAILED, limit, earlier)
    if status == "unreadable":
        return Reply(ReplyKind.UNREADABLE, limit, earlier)
    if is_late:
        return Reply(ReplyKind.LATE, limit, earlier)
    for index, old in enumerate(earlier):
        if old.work == new.work:
            # The old verdicts are repeated, or code that answers at random would have tries without end.
            # Only a change to the course, such as a corrected check, earns new ones.
            tries = list(earlier)
            if old.edition != new.edition:
                tries[index] = msgspec.structs.replace(new, submission=old.submission)
            kind = ReplyKind.COUNTED if old.submission == new.submission else ReplyKind.UNCHANGED
            return Reply(kind, limit, tries, index + 1)
    if len(earlier) >= limit:
        return Reply(ReplyKind.NONE_LEFT, limit, earlier)
    return Reply(ReplyKind.COUNTED, limit, [*earlier, new], len(earlier) + 1)
