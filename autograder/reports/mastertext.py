"""Work that holds words which are in the master and not in the release. It has no effect on any mark."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from autograder.course.assignment import Assignment, Master
from autograder.course.questions import MasterCell
from autograder.course.releases.markers import regions
from autograder.reports.wording import GivenText, Words, windows, without_maths, words_of
from autograder.submission.causes import Unreadable
from autograder.submission.files import is_notebook, scan
from autograder.submission.reading import read_cells

# So many words in a row. A whole comment tells more than part of a sentence, which may be a textbook's.
PROSE_WORDS, COMMENT_WORDS = 12, 6

_COMMENT = re.compile(r"#(.*)")


@dataclass(frozen=True)
class Passage:
    words: Words
    # The title of the question that it belongs to.
    question: str


@dataclass
class Quoted:
    """`example` is one of the passages, or a line that marks where a solution begins."""

    student: str
    questions: list[str]
    example: str


class MasterText:
    def __init__(self, assignment: Assignment, given: GivenText) -> None:
        self._assignment = assignment
        self._released = {cell.released for master in assignment.masters for cell in master.cells}
        markers = [region.begin for region in regions(assignment.course.config)]
        everything = "\n".join(self._released)
        self._markers = {words_of(marker): marker for marker in markers if marker not in everything}
        self._by_start: dict[Words, list[Passage]] = defaultdict(list)
        for master in assignment.masters:
            for cell, title in _with_titles(master):
                for words in _secrets(cell, given):
                    self._by_start[words[:COMMENT_WORDS]].append(Passage(words, title))

    def quoted_by(self, student: str) -> Quoted | None:
        """From the notebooks as they were handed in, since grading puts the locked cells back."""
        passages, markers = list[Passage](), list[str]()
        for source in self._sources(student):
            words = words_of(source)
            found = self._passages_in(words)
            if not found and "$" in source:
                found = self._passages_in(words_of(without_maths(source)))
            passages += found
            markers += self._markers_in(source, words)
        if not passages and not markers:
            return None
        questions = list(dict.fromkeys(passage.question for passage in passages))
        return Quoted(student, questions, " ".join(passages[0].words) if passages else markers[0])

    def _markers_in(self, source: str, words: Words) -> list[str]:
        """The lines that open a solution or a hidden test. Few cells even have their words."""
        if not any(set(marker) <= set(words) for marker in self._markers):
            return []
        lines = map(words_of, source.splitlines())
        return [self._markers[line] for line in lines if line in self._markers]

    def _passages_in(self, words: Words) -> list[Passage]:
        return [
            passage
            for start, window in enumerate(windows(words, COMMENT_WORDS))
            for passage in self._by_start.get(window, ())
            if words[start : start + len(passage.words)] == passage.words
        ]

    def _sources(self, student: str) -> Iterator[str]:
        for name, path in scan(self._assignment, student).files.items():
            if not is_notebook(name):
                continue
            try:
                cells = read_cells(path, self._assignment.course.limits)
            except Unreadable:
                continue
            yield from (cell.source for cell in cells if cell.source not in self._released)


def _with_titles(master: Master) -> Iterator[tuple[MasterCell, str]]:
    """Each cell, with the title of the question that it is part of or leads up to."""
    titles = {question.cell: question.title for question in master.questions}
    title = master.title
    for cell in reversed(master.cells):
        title = titles.get(cell, title)
        yield cell, title


def _secrets(cell: MasterCell, given: GivenText) -> Iterator[Words]:
    # An answer's regions are in `solved`. Hidden tests and mark schemes are in the cell itself.
    for text in {cell.solved, cell.cell["source"]} - {cell.released}:
        if not cell.is_code:
            for run in given.rest_of(without_maths(text)):
                yield from windows(run, PROSE_WORDS)
            continue
        for comment in _COMMENT.findall(text):
            for run in given.rest_of(comment):
                if len(run) >= COMMENT_WORDS:
                    yield from windows(run, min(len(run), PROSE_WORDS))
