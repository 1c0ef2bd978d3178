"""What else in a submission could be the answer to a question whose own cell is blank."""

import ast
import re
from pathlib import PurePosixPath

from rapidfuzz.fuzz import ratio

from autograder.course import code, flow
from autograder.course.assignment import Assignment, Question
from autograder.submission.files import RECEIPTS, Submission
from autograder.submission.restored import Placed, Restored

# Nobody writes an answer to be read in these.
_NOT_DOCUMENTS = {
    ".py",
    ".pyc",
    ".csv",
    ".tsv",
    ".json",
    ".npy",
    ".npz",
    ".pkl",
    ".pickle",
    ".joblib",
    ".log",
}
_SIMILAR_NAME = 80
_LEAST_EXPLANATION = 80


def documents(assignment: Assignment, submission: Submission, notebooks: list[str]) -> list[str]:
    """The student's own files that a person could read an answer in. `notebooks` are this assignment's."""
    released = {PurePosixPath(name).name for name in (*assignment.files, *RECEIPTS)}
    paths = (PurePosixPath(name) for name in submission.files if name not in notebooks)
    return [
        str(path)
        for path in paths
        if path.name not in released
        and path.suffix.lower() not in _NOT_DOCUMENTS
        and not any(part.startswith(".") for part in path.parts)
        # nbgrader fetches earlier feedback into the student's folder.
        and (path.parts[0], path.suffix) != ("feedback", ".html")
    ]


def written_elsewhere(question: Question, notebook: Restored) -> list[Placed]:
    """Prose of the student's own anywhere, and anything of theirs between the questions on either side."""
    near = _neighbourhood(question, notebook)
    found = []
    for cell in (cell for cell in notebook.cells if cell.is_work):
        if cell.master is None:
            is_wordy = not cell.is_code or _explains(cell)
            if is_wordy or cell in near or (question.cell.is_code and flow.names_bound_by(cell.source)):
                found.append(cell)
        elif cell.is_code and cell in near and _explains(cell):
            found.append(cell)
    return found


def coded_elsewhere(question: Question, notebook: Restored) -> Placed | None:
    """A cell that holds the answer under another name, as bare arithmetic, or as text."""
    near = _neighbourhood(question, notebook)
    for cell in notebook.cells:
        if not cell.is_work or (cell.master and cell.master.is_answer):
            continue
        if not cell.is_code or cell.set_aside:
            if question.asks & flow.names_bound_by(cell.source) or _is_beside(cell, question, notebook):
                return cell
        elif cell in near and _resembles_answer(cell, question):
            return cell
    return None


def _resembles_answer(cell: Placed, question: Question) -> bool:
    statements = [statement for statement in flow.statements_of(cell.source) if not statement.is_placeholder]
    names = {name for statement in statements for name in statement.binds} - question.asks
    if any(ratio(name.lower(), asked.lower()) >= _SIMILAR_NAME for name in names for asked in question.asks):
        return True
    if question.asks_for_code:
        return any(statement.is_definition for statement in statements)
    return any(map(_is_bare_value, code.statements(cell.source)))


def _is_bare_value(statement: ast.stmt) -> bool:
    """Such as `8 / 12` or `print(8 / 12)`."""
    match statement:
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[value])):
            is_a_label = (
                isinstance(value, ast.Constant) and isinstance(value.value, str) and len(value.value) > 1
            )
            return not is_a_label and _is_bare_value(ast.Expr(value))
        case ast.Expr(value=value):
            return not any(isinstance(node, ast.Name) for node in ast.walk(value))
    return False


def _is_beside(cell: Placed, question: Question, notebook: Restored) -> bool:
    first = notebook.place_of(question.assessed[0]) if question.assessed else notebook.place_of(question.cell)
    return cell in notebook.cells[max(first - 1, 0) : notebook.place_of(question.cell)]


def _neighbourhood(question: Question, notebook: Restored) -> list[Placed]:
    """From the last question's answer up to and including the next one's."""
    own = {*question.assessed, question.cell}
    first, last = min(map(notebook.place_of, own)), notebook.place_of(question.cell)
    others = [
        n for n, c in enumerate(notebook.cells) if c.master and c.master.is_answer and c.master not in own
    ]
    start = max((n for n in others if n < first), default=0)
    end = min((n for n in others if n > last), default=len(notebook.cells))
    return notebook.cells[start : end + 1]


def _explains(cell: Placed) -> bool:
    """Whether the student wrote enough in comments and strings to be an argument."""
    given = cell.master.released if cell.master else ""
    comments = re.findall(r"#(.*)", cell.source)
    texts = [s.text for s in flow.statements_of(cell.source) if not (s.reads or s.binds or s.is_placeholder)]
    return sum(len(text) for text in (*comments, *texts) if text not in given) >= _LEAST_EXPLANATION
