"""What kind of thing the failed line of a hidden plain test checks, for an answer that got no other help. Pure.

The traceback only picks lines of the master's test. The sentences are fixed, but for names that the release has.
"""

import ast
import builtins
import re
from collections.abc import Sequence
from typing import TypeVar

from autograder.course import code, flow
from autograder.course.questions import MasterQuestion
from autograder.diagnosis.suspect import EDGE_CASES
from autograder.diagnosis.visible import file_names

_Node = TypeVar("_Node", bound=ast.AST)
_FRAME = re.compile(r'File "cell", line (\d{1,6}), in \S+\n\s*(.*)')
_BUILT_IN_ERRORS = {
    name for name, value in vars(builtins).items() if isinstance(value, type) and issubclass(value, Exception)
}
_RAISES = "expects {} from {}. Check each case in which the task asks for an error, and its kind and message."
_WRAPS = "calls a function that {} wraps. Does it run when it should, with every argument, and is its result returned?"
_READS = "reads {}. Open it, and hold its contents, their order and their format against the task."
_LOOKS_AT = "looks at {}. See what your answer leaves there, and hold that against the task."
_USES = "uses {}. Check the exact type that the task asks for, then the edge cases. " + EDGE_CASES
_MANNERS = {
    "how long it takes": {"time", "perf_counter", "process_time", "monotonic", "timeit"},
    "how it is written. Look for what the task requires or forbids": {
        "getsource",
        "__code__",
        "get_instructions",
    },
}


def what_was_checked(question: MasterQuestion, traceback: str, raised: set[str], public: set[str]) -> str:
    """Empty if the line is not known, or is in the release. `raised` has the kinds of error that the test met."""
    source = code.python_of(question.cell.cell["source"])
    test = ast.Module(code.statements(source), [])
    failed = [check for line in _failed_lines(source, traceback) if (check := _check_at(line, test))]
    if not failed or f"\n{code.text_of(failed[0], source)}\n" in f"\n{question.cell.released}\n":
        return ""

    def listed(names: set[str]) -> str:
        return " or ".join(f"`{name}`" for name in sorted(names) if set(re.findall(r"\w+", name)) <= public)

    solution = ast.Module([s for cell in question.assessed for s in code.statements(cell.solved)], [])
    used, asked, errors = _names(failed), question.functions, _error_classes(question)
    # An attribute that the solution does not make, as in `xs.mean()`, could be how the task is done.
    members = listed(_members_made_by(solution) & {node.attr for node in _all(ast.Attribute, failed)})
    if asked or used & question.variables:
        subject = members or listed((used & asked) - errors) or listed(asked - errors)
    else:
        subject = listed(file_names(test) & file_names(solution))
    if not subject:
        # The line may reach them through a given function.
        variables = _given_variables(question)
        given = listed(used & variables) or listed(question.test_reads & variables)
        return f"The hidden test that failed {_LOOKS_AT.format(given)}" if given else ""

    expected = [kind for check in failed for kind in _errors_expected(check)]
    wrapped = {f.name for f in _all(ast.FunctionDef, [test]) if _names(f.decorator_list) & asked}
    # In a decorator's test, a length may only count the calls.
    is_about_the_answer = bool(used & wrapped) or not wrapped
    if expected:
        words = _RAISES.format(listed(_names(expected) & errors) or "an error", subject)
    elif "AssertionError" in raised and (manner := _manner(failed, test)):
        words = f"is about {subject}, and checks {manner}."
    elif "AssertionError" in raised and is_about_the_answer and (aspect := _aspect(failed[-1])):
        words = f"is about {members or listed(used & asked) or subject}, and checks {aspect}."
    elif wrapped and not members:
        words = _WRAPS.format(subject)
    else:
        words = (_USES if asked else _READS).format(subject)
    return f"The hidden test that failed {words}"


def _failed_lines(source: str, traceback: str) -> list[int]:
    """The student's own cells have frames of the same form, so a line's text must be the test's too."""
    lines = dict(enumerate(source.split("\n"), start=1))
    frames = ((int(number), text) for number, text in _FRAME.findall(traceback))
    return [number for number, text in frames if lines.get(number, "").strip() == text]


def _check_at(line: int, test: ast.Module) -> ast.stmt | None:
    """The statement that expects an error there, or else the innermost that does more than fail."""
    innermost_first = sorted(_all(ast.stmt, [test]), key=lambda statement: -statement.lineno)
    around = [s for s in innermost_first if s.lineno <= line <= (s.end_lineno or 0)]
    may_expect = list(around)
    if any(_only_fails(statement) for statement in around):
        # As in `assert was_raised`, straight after the `try`.
        tries = (statement for statement in innermost_first if isinstance(statement, ast.Try))
        may_expect += [statement for statement in tries if statement.end_lineno in (line - 1, line - 2)]
    candidates = [*filter(_errors_expected, may_expect), *sorted(around, key=_only_fails)]
    return candidates[0] if candidates else None


def _errors_expected(statement: ast.stmt) -> Sequence[ast.AST]:
    """The code that names them, in `except` or in a call such as `pytest.raises`."""
    match statement:
        case ast.Try(handlers=handlers):
            return [handler.type or ast.Pass() for handler in handlers if not _only_fails(handler.body[-1])]
        case ast.With(items=items):
            calls = _all(ast.Call, items)
        case ast.Expr() | ast.Assert() | ast.Assign():
            calls = _all(ast.Call, [statement])
        case _:
            calls = []
    return [call.args[0] for call in calls if call.args and "raises" in ast.unparse(call.func).lower()]


def _only_fails(statement: ast.stmt) -> bool:
    """It reports what other lines found out."""
    match statement:
        case ast.Raise() | ast.Expr(ast.Call(ast.Name("fail") | ast.Attribute(attr="fail"))):
            return True
        case ast.Assert(ast.Name() | ast.Constant() | ast.Compare(ast.Name(), _, [ast.Constant(True)])):
            return True
    return False


def _manner(failed: Sequence[ast.stmt], test: ast.Module) -> str:
    """If what the check reads comes from a clock or from the answer's code, the answer's results may be right."""
    behind: list[ast.AST] = list(failed)
    for assignment in sorted(_all(ast.Assign, [test]), key=lambda statement: -statement.lineno):
        if assignment.lineno < failed[-1].lineno and _names(assignment.targets) & _names(behind):
            behind.append(assignment.value)
    called = {ast.unparse(call.func).rpartition(".")[2] for call in _all(ast.Call, behind)}
    looked_at = called | {node.attr for node in _all(ast.Attribute, behind)}
    return next((words for words, signs in _MANNERS.items() if signs & looked_at), "")


def _aspect(node: ast.AST) -> str:
    match node:
        case ast.Assert(inner) | ast.If(inner) | ast.Expr(inner) | ast.UnaryOp(ast.Not(), inner):
            return _aspect(inner)
        case ast.Call(ast.Name("isinstance" | "type") | ast.Attribute(attr="assertIsInstance")):
            return "a type"
        case ast.Call(ast.Name("issubclass")):
            return "a base class"
        case ast.Attribute(attr="__name__" | "__doc__"):
            return "a name or docstring"
        # Only beside a literal. In `len(xs) == f(xs)`, the length is the solution.
        case ast.Compare(left, _, [right]) | ast.Call(args=[left, right, *_]) if _is_a_size(left):
            first = right.elts[0] if isinstance(right, ast.Tuple) and right.elts else right
            return "a length or shape" if isinstance(first, ast.Constant) else ""
        case ast.Compare(left):
            return _aspect(left)
    return ""


def _is_a_size(node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Name("len")) | ast.Attribute(attr="shape"):
            return True
    return False


def _error_classes(question: MasterQuestion) -> set[str]:
    names = set(_BUILT_IN_ERRORS)
    for cell in question.above:
        for definition in _all(ast.ClassDef, code.statements(cell.solved)):
            if _names(definition.bases) & names:
                names.add(definition.name)
    return names


def _given_variables(question: MasterQuestion) -> set[str]:
    given = (
        s for cell in question.above if cell.solved == cell.released for s in flow.statements_of(cell.solved)
    )
    return {name for statement in given if statement.sets_a_variable for name in statement.binds}


def _members_made_by(solution: ast.Module) -> set[str]:
    assigned = {node.attr for node in _all(ast.Attribute, [solution]) if isinstance(node.ctx, ast.Store)}
    return assigned | {function.name for function in _all(ast.FunctionDef, [solution])}


def _names(trees: Sequence[ast.AST]) -> set[str]:
    return {node.id for node in _all(ast.Name, trees)}


def _all(kind: type[_Node], trees: Sequence[ast.AST]) -> list[_Node]:
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, kind)]
