"""What else in a submission could be the answer to a question whose own cell is blank."""

import ast
import re
from pathlib import PurePosixPath

from rapidfuzz.fuzz import ratio

from autograder.course import code, flow
from autograder.course.assignment import Assignment
from autograder.course.folders import RECEIPTS
from autograder.course.questions import MasterQuestion
from autograder.submission.files import Submission
from autograder.submission.restored import Restored, RestoredCell

# Nobody writes an answer to be read in these.
_NOT_DOCUMENTS = re.compile(r"\.(pyc?|[ct]sv|json|np[yz]|pkl|pickle|joblib|log)", re.IGNORECASE)
_MADE_BY_WINDOWS = ("Thumbs.db", "desktop.ini")
# How IPython shows a picture, a document or typeset text.
_DISPLAYS = {"Image", "SVG", "IFrame", "Markdown", "Latex", "Math", "HTML", "imshow"}
_SIMILAR_NAME = 80
_LEAST_EXPLANATION = 80


def documents(assignment: Assignment, submission: Submission, notebooks: list[str]) -> list[str]:
    """The student's own files that a person could read an answer in. `notebooks` are this assignment's."""
    released = {PurePosixPath(name).name for name in (*assignment.files, *RECEIPTS, *_MADE_BY_WINDOWS)}
    paths = (PurePosixPath(name) for name in submission.files if name not in notebooks)
    return [
        str(path)
        for path in paths
        if path.name not in released
        and not _NOT_DOCUMENTS.fullmatch(path.suffix)
        and not any(part.startswith(".") for part in path.parts)
        # nbgrader fetches earlier feedback into the student's folder.
        and (path.parts[0], path.suffix) != ("feedback", ".html")
    ]


def written_elsewhere(question: MasterQuestion, notebook: Restored) -> list[RestoredCell]:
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


def unassigned_value(question: MasterQuestion, notebook: Restored) -> str | None:
    """A line of the answer's cell, or of its check, that states a value without giving it the name asked for."""
    if question.asks_for_code:
        return None
    typed_into_check = [cell for cell in notebook.cells if cell.came_from is question.cell]
    for cell in (*notebook.work_on(*question.assessed), *typed_into_check):
        origin = cell.master or question.cell
        if question.asks & flow.names_bound_by(cell.source) or _has_similar_name(cell, question):
            return None  # That is the answer, or the answer with a typo.
        for statement in code.statements(cell.source):
            text = code.text_of(statement, cell.source)
            if text in origin.released or isinstance(statement, ast.Assert | ast.FunctionDef):
                continue
            if any(map(_could_be_an_answer, ast.walk(statement))):
                return flow.first_line(text)
        for comment in re.findall(r"#.*", cell.source):
            if comment not in origin.released and re.search(r"\d|\b[a-h]\W*$", comment):
                return flow.first_line(comment)
    return None


def coded_elsewhere(question: MasterQuestion, notebook: Restored) -> RestoredCell | None:
    """A cell that holds the answer under another name, as bare arithmetic, or as text."""
    near = _neighbourhood(question, notebook)
    answers = (cell.master for cell in notebook.cells if cell.master and cell.master.is_answer)
    asked_elsewhere = {name for answer in answers for name in answer.defines} - question.asks
    for cell in notebook.cells:
        if not cell.is_work or (cell.master and cell.master.is_answer):
            continue
        if not cell.is_code or cell.set_aside:
            if question.asks & flow.names_bound_by(cell.source) or _is_beside(cell, question, notebook):
                return cell
        elif cell in near and _resembles_answer(cell, question, asked_elsewhere):
            return cell
    return None


def _resembles_answer(cell: RestoredCell, question: MasterQuestion, asked_elsewhere: set[str]) -> bool:
    if asked_elsewhere & flow.names_bound_by(cell.source):
        return False  # It is a try at another question.
    if _has_similar_name(cell, question):
        return True
    if question.asks_for_code:
        return any(s.is_definition and not s.is_placeholder for s in flow.statements_of(cell.source))
    return any(map(_is_bare_value, code.statements(cell.source)))


def _has_similar_name(cell: RestoredCell, question: MasterQuestion) -> bool:
    names = flow.names_bound_by(cell.source) - question.asks
    return any(
        ratio(name.lower(), asked.lower()) >= _SIMILAR_NAME for name in names for asked in question.asks
    )


def _could_be_an_answer(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, int | float | str)


def _is_bare_value(statement: ast.stmt) -> bool:
    """Such as `8 / 12` or `print(8 / 12)`."""
    match statement:
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[ast.Constant(value=str(text))])):
            # Anything longer than a choice's letter is a label.
            return len(text) <= 1
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[value])):
            return _is_bare_value(ast.Expr(value))
        case ast.Expr(value=value):
            nodes = list(ast.walk(value))
            has_names = any(isinstance(node, ast.Name) for node in nodes)
            return not has_names and any(map(_could_be_an_answer, nodes))
    return False


def _is_beside(cell: RestoredCell, question: MasterQuestion, notebook: Restored) -> bool:
    first = notebook.place_of(question.assessed[0]) if question.assessed else notebook.place_of(question.cell)
    return cell in notebook.cells[max(first - 1, 0) : notebook.place_of(question.cell)]


def _neighbourhood(question: MasterQuestion, notebook: Restored) -> list[RestoredCell]:
    """From the last question's answer up to and including the next one's."""
    own = {*question.assessed, question.cell}
    first, last = min(map(notebook.place_of, own)), notebook.place_of(question.cell)
    masters = enumerate(cell.master for cell in notebook.cells)
    others = [place for place, master in masters if master and master.is_answer and master not in own]
    start = max((place for place in others if place < first), default=0)
    end = min((place for place in others if place > last), default=len(notebook.cells))
    return notebook.cells[start : end + 1]


def _explains(cell: RestoredCell) -> bool:
    """Whether it shows a picture, or the student wrote enough in comments and strings to be an argument."""
    given = cell.master.released if cell.master else ""
    if any(name.rpartition(".")[2] in _DISPLAYS for s in flow.statements_of(cell.source) for name in s.calls):
        return True
    nodes = (node for statement in code.statements(cell.source) for node in ast.walk(statement))
    strings = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    texts = (*re.findall(r"#(.*)", cell.source), *(text for text in strings if " " in text))
    return sum(len(text) for text in texts if text not in given) >= _LEAST_EXPLANATION
