"""The shell against a real kernel, cell by cell."""

import concurrent.futures

import nbclient
import pytest
from support import Sample, asserts, cell, notebook

CELLS = {
    "streams": "import sys\nprint('out'); sys.stdout.flush()\nprint('err', file=sys.stderr)",
    "result": "x = {'a': [1, 2]}\nx",
    "last_result": "_",
    "semicolon": "1 + 1;",
    "error": "print('before')\n[][0]\nprint('after')",
    "syntax": "def broken(:",
    "rich": "from IPython.display import *\ndisplay(HTML('<b>a</b>'), Markdown('*b*'), Math('x^2'))",
    "table": "import pandas as pd\npd.Series([1, 2])",
    "plot": "import matplotlib.pyplot as plt\nplt.plot([1, 2]);",
    "two_plots": "for n in (1, 2):\n    plt.figure(figsize=(n, n)); plt.plot([0, n]); plt.show()",
    "clear": "print('gone')\nclear_output(wait=True)\nprint('kept')",
    "update": "handle = display('old', display_id=True)\nhandle.update('new')",
    "line_magic": "%precision 2\n3.14159",
    "capture": "%%capture kept\nprint('quiet')",
    "captured": "kept.stdout",
    "writefile": "%%writefile mine.py\nVALUE = 7",
    "own_module": "import mine\nmine.VALUE",
    "shell": "lines = !echo hello\nlines[0]",
    "bash": "%%bash\necho $((6 * 7))",
    "widget": "import ipywidgets\nipywidgets.IntSlider(3)",
    "await": "import asyncio\nawait asyncio.sleep(0, 'woke')",
    "source": "import inspect\ndef f():\n    return 1\ninspect.getsource(f)",
    "pickle": "import pickle\npickle.loads(pickle.dumps(f))(), __name__",
    "prompts": ">>> y = 4\n>>> y + 1",
    "indented": "  z = 1\n  z + 1",
}


def essence(outputs):
    kept = []
    for output in outputs:
        data = {kind: part for kind, part in output.get("data", {}).items() if "widget" not in kind}
        data = {kind: "picture" if kind == "image/png" else part for kind, part in data.items()}
        kept.append(
            (output["output_type"], output.get("name"), output.get("text"), output.get("ename"), data)
        )
    return kept


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    cells = [cell(source) for source in CELLS.values()]
    course = Sample.plain(
        tmp_path_factory.mktemp("shell"), [*cells, asserts("t", 1, "await asyncio.sleep(0)")]
    )
    course.submit("a", course.work({}))
    course.autograder("grade")
    assert course.scores() == {"a": 1}
    place = {"metadata": {"path": tmp_path_factory.mktemp("kernel")}}
    client = nbclient.NotebookClient(
        notebook(cells), allow_errors=True, coalesce_streams=True, resources=place
    )
    with concurrent.futures.ThreadPoolExecutor() as thread:
        real = thread.submit(client.execute).result()
    return dict(zip(CELLS, zip(course.graded_cells("a"), real.cells, strict=False), strict=True))


@pytest.mark.parametrize("name", CELLS)
def test_outputs_match_a_real_kernel(both, name):
    ours, real = both[name]
    assert essence(ours["outputs"]) == essence(real["outputs"])
