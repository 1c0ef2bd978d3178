"""What the visible checks say of ordinary slips, in one real kernel that is told each cell's id."""

import itertools

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel
from nbgrader.utils import compute_checksum
from support import cell, notebook

SETUP = "import numpy as np\nfrom autograder.student import check, figure"


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    manager, client = start_new_kernel(cwd=str(tmp_path_factory.mktemp("kernel")))
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture
def run(kernel):
    """Runs a cell as JupyterLab does, and returns what it showed. Giving an id again edits that cell."""
    fresh_ids = (f"cell-{number}" for number in itertools.count())

    def run_cell(source, cell_id=None):
        content = {"code": source, "silent": False, "store_history": True, "stop_on_error": False}
        request = kernel.session.msg(
            "execute_request", content, metadata={"cellId": cell_id or next(fresh_ids)}
        )
        kernel.shell_channel.send(request)
        shown = ""
        while True:
            message = kernel.get_iopub_msg(timeout=90)
            output = message["content"]
            if message["parent_header"].get("msg_id") != request["header"]["msg_id"]:
                continue
            if output.get("execution_state") == "idle":
                return shown
            shown += "STDERR " * (output.get("name") == "stderr") + output.get("text", "")
            shown += output.get("data", {}).get("text/latex", "") + output.get("ename", "")

    run_cell("%reset -f\nimport autograder.student.runs\nautograder.student.runs._runs.clear()")
    run_cell(SETUP)
    return run_cell


NUMBER, PAIR = 'check.number("rate")', 'check.number("rate", (2,))'
FORMULA, CHOICE = 'check.formula("rate", ["c", "r"])', 'check.choice("rate", "abc")'
CALL = 'check.call("scores(2)", 4)'
FORGETS = "def scores(x):\n    x * x"
STUB = 'def scores(x):\n    """Squares."""\n{}    # YOUR CODE HERE\n{}    raise NotImplementedError()'
MISSING = "`scores` returned None. Is a `return` missing?"

# The versions of one cell in the order that they ran, the check, its mark, and words that it must say.
SLIPS = [
    (["rate = ..."], NUMBER, "○", "not answered yet"),
    ([], CALL, "○", "scores is not defined"),
    (['rate = "10⁴"'], NUMBER, "✓", "read as 10000."),
    (["rate = 2.71"], 'check.number("rate", whole=True)', "✗", "should be a whole number"),
    (["rate = 0.3 / 0.1"], 'check.number("rate", whole=True)', "✓", "read as 3."),
    (["rate = 0,8"], NUMBER, "✗", "decimals take a point"),
    (["rate = [0,8313, 0,9733]"], PAIR, "✗", "If 0,8313 is meant as one number"),
    (["rate = [0,05, 0,9]"], PAIR, "✗", "Write decimals with a point"),
    (["rate = 10^4"], NUMBER, "✗", "^ is no power in Python"),
    (["rate = 0.5⁴"], NUMBER, "✗", 'rate = "0.5⁴"'),
    (['rate = "r/2*c"'], FORMULA, "✓", "formula (r/2)*c."),
    (['rate = "r/2*c"'], FORMULA, "✓", r"\frac{r}{2} \cdot c"),
    (['rate = "3.14159*r"'], FORMULA, "✓", r"\pi \cdot r"),
    (['rate = "0.333*r"'], FORMULA, "✓", "0.333 is taken exactly"),
    (['rate = "3 + ln(1,5)/(2*c)"'], FORMULA, "✗", "comma"),
    (['rate = "r*ln(1-2)"'], FORMULA, "✗", "ln(1 - 2) has no value"),
    (["rate = ...", "rate = c*r  # in quotes"], FORMULA, "✗", 'A formula goes in quotes: rate = "c*r"'),
    (["rate = “c*r”"], FORMULA, "✗", 'straight quotes: rate = "c*r"'),
    (["rate = b"], CHOICE, "✗", 'Letters go in quotes: rate = "b"'),
    (['rate = "ab"'], CHOICE, "✗", "give 1 of the letters"),
    (["rate = ...\nRate = 0.5"], NUMBER, "✗", "Rate is set. Is that rate misspelt?"),
    (["rate = 0.4", "rat = 0.5"], NUMBER, "✗", "rat is set"),
    (["def score(x):\n    return x * x"], CALL, "✗", "Is that scores misspelt?"),
    (["rate = ...\nrate2 = 0.5"], NUMBER + '\ncheck.number("rate2")', "○", "not answered yet"),
    (["rate = 0.4", "rate = (0.4"], NUMBER, "✗", "SyntaxError"),
    (["rate = 0.4", "rate = 1 / 0"], NUMBER, "✗", "ZeroDivisionError"),
    (["rate = 0.4", "# rate = 0.4"], NUMBER, "✗", "no longer there"),
    (["rate = 0.4", "rate = (0.4", "rate = 0.4"], NUMBER, "✓", "0.4"),
    (["rate = 0.4\nprint(typo)"], NUMBER, "✓", "0.4"),
    (["rate = (0.4", "%%time\nrate = 0.4"], NUMBER, "✓", "0.4"),
    (["def scores(x):\n    return x * x", "de scores(x):\n    return x"], CALL, "✗", "SyntaxError"),
    (["def scores(x):\n    return x"], CALL, "✗", "scores(2)\n    returned: 2\n    expected: 4"),
    (["def scores(x):\n    return x / 0"], CALL, "✗", "at: return x / 0"),
    ([STUB.format("", "")], CALL, "○", "not written yet"),
    ([STUB.format("", "    y = x * x\n")], CALL, "✗", "Delete that line"),
    ([STUB.format("    y = x * x\n", "")], CALL, "○", "stops at the line `raise NotImplementedError()`"),
    ([FORGETS], CALL, "✗", "Is a `return` missing?"),
    ([FORGETS], 'check.call("np.diff(scores(2))", [1])', "✗", MISSING),
    ([FORGETS], 'check.call("[len(part) for part in scores(2)]", [1])', "✗", MISSING),
    ([FORGETS], 'check.call("sum(map(scores, [1, 2]))", 5)', "✗", MISSING),
    ([FORGETS], 'check.that("np.shape(scores(2)) == (7,)", "Seven words.")', "✗", MISSING),
    ([FORGETS + "\ndef best(x):\n    return scores(x) + 1"], 'check.call("best(2)", 5)', "✗", MISSING),
    (["class M:\n    def scores(self):\n        pass"], 'check.call("M().scores()[0]", 5)', "✗", MISSING),
    (["def scores(x):\n    if x < 0:\n        return 0"], 'check.call("abs(scores(2))", 4)', "✗", MISSING),
    ([FORGETS], "figure(lambda f: np.sum(f(2) + 1))(scores)", "✗", MISSING),
    ([FORGETS], "figure(lambda fs: [fs[0](2)] and None)([scores])", "✗", MISSING),
]


@pytest.mark.parametrize(("versions", "check", "mark", "words"), SLIPS)
def test_a_slip_is_named(run, versions, check, mark, words):
    for source in versions:
        run(source, "answer")
    said = run(check)
    assert said.startswith(mark) and words in said, said


def test_a_procedure_needs_no_return(run):
    run("def note(x):\n    print\ndef scores(x):\n    note(x)\n    return x")
    said = run(CALL)
    assert said.startswith("✗") and "`return`" not in said
    assert run("def draw(f):\n    f(1)\nfigure(draw)(note)") == ""


FIGURES = """
from autograder.student import figure, progress

@figure
def table(f):
    for x in progress(range(500), "Working"):
        f(x)
    print(*range(30), "The end.", sep="\\n")
"""


@pytest.mark.parametrize("function", ["talks", "Model().predict"])
def test_a_print_in_an_answer_does_not_flood_a_figure(run, function):
    run(f"course = {{}}\nexec({FIGURES!r}, course)")
    run("def talks(x):\n    print('trying', x)\nclass Model:\n    def predict(self, x):\n        talks(x)")
    said = run(f"course['table']({function})")
    assert said.count("trying") == 10 and said.count("The rest is not shown.") == 1
    assert "500/500" in said and said.endswith("29\nThe end.\n")
    assert run("for x in range(20):\n    talks(x)").count("trying") == 20


def test_nothing_of_a_right_function_goes_to_stderr(run):
    run("import logging, sys\nlog = logging.getLogger('mine')\nlog.addHandler(logging.StreamHandler())")
    run("def scores(x):\n    np.log(0), log.error('logged'), print('said', file=sys.stderr)\n    return 4")
    said = run(CALL)
    assert all(words in said for words in ("divide by zero", "logged", "said", "✓")) and "STDERR" not in said
    assert run("log.error('logged')") == "STDERR logged\n"


def test_the_summary_lists_what_is_not_ready_to_hand_in(run, tmp_path):
    typed = cell("rate = 0.4", "rate_answer", solution=True)
    plot = cell("size = 3\n# Draw here.", "plot", solution=True, grade=True, points=2)
    plot.metadata.nbgrader["checksum"] = compute_checksum(plot)
    book = notebook([typed, cell(NUMBER, "rate", grade=True, points=1), plot])

    def summary():
        nbformat.write(book, tmp_path / "work.ipynb")
        return run(f"check.summary({str(tmp_path / 'work.ipynb')!r})")

    run(typed.source, typed.id)
    run(plot.source, plot.id)
    assert summary().startswith("○ plot: not answered yet, or not saved\n1 of 2")
    plot.source = "size = 3\nraise ValueError('no data')"
    run(plot.source, plot.id)
    assert summary().startswith("✗ plot: its cell stops with ValueError: no data\n1 of 2")
    plot.source = "print(3)"
    run(plot.source, plot.id)
    assert summary().startswith("2 of 2")
    typed.source = "rate = (0.4"
    assert summary().startswith("✗ rate: its cell is not saved as it last ran")
    run(typed.source, typed.id)
    assert summary().startswith("✗ rate: its check does not pass\n1 of 2")
    (tmp_path / "work.ipynb").write_text("")
    assert "Save it again" in run(f"check.summary({str(tmp_path / 'work.ipynb')!r})")
