"""What every export is made from."""

from dataclasses import dataclass, field
from pathlib import Path

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.gradebook.rule import Mark, Standing
from autograder.lms.roster import Person


@dataclass
class Grades:
    """A format adds to `left_out` whatever it had to leave out, for the command to report."""

    course: Course
    standings: dict[Assignment, list[Standing]]
    people: dict[str, Person]
    worksheet: Path | None = None
    column: str | None = None
    left_out: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def person(self, student: str) -> Person:
        return self.people.get(student) or Person(student)

    def only_assignment(self, why: str) -> Assignment:
        if len(self.standings) != 1:
            raise UserError(f"{why}. Name one of: {', '.join(each.id for each in self.standings)}.")
        return next(iter(self.standings))

    def final_score(self, standing: Standing) -> float | None:
        """For a file with no room for a status, where any number would be taken as final."""
        if standing.status not in ("graded", "missing", "excused"):
            cause = standing.cause.strip().rpartition("\n")[2]
            self.left_out.append(f"{standing.assignment}: {standing.student}: {standing.status}. {cause}")
        return standing.score if standing.status == "graded" else None


def explanation(mark: Mark) -> str:
    """What the feedback page says of a question, as plain text."""
    mistakes = [f"{mistake.title or mistake.name}\n{mistake.advice}" for mistake in mark.result.mistakes]
    findings = [f"{finding.check} {finding.problem}" for finding in mark.result.findings]
    return "\n".join(line.strip() for line in (*mistakes, *findings, *mark.comments))
