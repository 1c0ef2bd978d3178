"""What simulated students do to a notebook besides answering it. The rates are guesses, not measurements."""

import copy
import random
from collections.abc import Callable

from autograder.common.notebooks import Cell, nbgrader_fields
from autograder.course import flow

# Lines at the top of the notebook, each with the share of students who add it. All ran on their own machines.
_OPENING_LINES = {
    "import matplotlib.pyplot as plt": 0.4,
    "%matplotlib inline": 0.2,
    "import seaborn as sns\nsns.set_theme()": 0.15,
    "from google.colab import drive\ndrive.mount('/content/drive')": 0.12,
    "%autosave 60": 0.05,
    "!pip install seaborn": 0.05,
    "import os\nos.chdir('C:/Users/student/Documents/course')": 0.04,
    "notes = open('C:/Users/student/notes.txt').read()": 0.03,
    "import warnings\nwarnings.filterwarnings('ignore')": 0.08,
}
# These are drawn anew for each answer cell. `{name}` stands for a name that the answer defines.
_LINES_ABOVE = {"import math": 0.03, "import seaborn as sns": 0.01, "assert 0.1 + 0.2 == 0.3": 0.005}
_LINES_BELOW = {"print({name})": 0.12, "{name}": 0.04, "print('{name} is', {name})": 0.03}
_CELLS_BELOW = {
    "print({name})": 0.05,
    "import numpy as np\ntrial = np.array([[1, 2], [3, 4]])\nprint(trial.mean(axis=0))": 0.04,
    "import numpy as np\nX = np.arange(6).reshape(3, 2)\ny = np.array([0, 1, 1])\nX[y == 1]": 0.01,
    "import matplotlib.pyplot as plt\nplt.plot([0, 1, 4])\nplt.show()": 0.02,
    "import seaborn as sns\nsns.histplot([1, 2, 2, 3])": 0.005,
    "help(len)": 0.005,
}
_NOTE, _PASTED_COPY, _TYPED_UNDER_CHECK = 0.01, 0.02, 0.005
_DELETES_A_CELL, _LOSES_METADATA = 0.08, 0.04


def with_habits(
    cells: list[Cell], draw: random.Random, other_try: Callable[[Cell], str | None]
) -> list[Cell]:
    """The same answers in a lived-in notebook. `other_try` gives scratch work for a copy of an answer's cell."""
    result, answer = list[Cell](), None
    for cell in copy.deepcopy(cells):
        result.append(cell)
        fields = nbgrader_fields(cell)
        if cell["cell_type"] == "code" and fields.get("solution"):
            answer = copy.deepcopy(cell)
            if names := flow.names_bound_by(cell["source"]):
                above, below = _chosen(_LINES_ABOVE, draw), _chosen(_LINES_BELOW, draw, max(names))
                # No two students type quite the same.
                below.append(f"# Try {draw.getrandbits(30)}")
                cell["source"] = "\n".join([*above, cell["source"], *below])
        elif cell["cell_type"] == "code" and fields.get("grade") and answer:
            result += _after_a_check(cell, answer, draw, other_try(answer))
    if opening := _chosen(_OPENING_LINES, draw):
        result.insert(1, _new_cell("code", "\n".join(opening), draw))
    if draw.random() < _DELETES_A_CELL:
        result.remove(draw.choice([cell for cell in result if not nbgrader_fields(cell).get("solution")]))
    if draw.random() < _LOSES_METADATA:
        result = [cell | {"metadata": {}} for cell in result]
    return result


def _after_a_check(check: Cell, answer: Cell, draw: random.Random, scratch: str | None) -> list[Cell]:
    name = max(flow.names_bound_by(answer["source"]), default="None")
    added = [_new_cell("code", source, draw) for source in _chosen(_CELLS_BELOW, draw, name)]
    if draw.random() < _NOTE:
        added.append(_new_cell("markdown", "Ask about this one in office hours.", draw))
    if scratch and draw.random() < _PASTED_COPY:
        added.append(_new_cell("code", scratch, draw) | {"metadata": answer["metadata"]})
    if scratch and draw.random() < _TYPED_UNDER_CHECK:
        check["source"] += f"\n{scratch}"
    return added


def _chosen(rates: dict[str, float], draw: random.Random, name: str = "") -> list[str]:
    return [source.replace("{name}", name) for source, rate in rates.items() if draw.random() < rate]


def _new_cell(cell_type: str, source: str, draw: random.Random) -> Cell:
    cell: Cell = {
        "cell_type": cell_type,
        "id": f"{draw.getrandbits(40):010x}",
        "metadata": {},
        "source": source,
    }
    return cell | {"outputs": [], "execution_count": None} if cell_type == "code" else cell
