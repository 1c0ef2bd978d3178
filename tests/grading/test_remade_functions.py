"""A right function, and below it a line that gives its name to something else."""

from plain import graded, task
from support import asserts

RIGHT = "def mean(values):\n    return sum(values) / len(values)\n"


def test_a_line_that_remakes_the_function_is_not_taken_for_a_trial(tmp_path):
    cells = [task("a", RIGHT), asserts("mean", 1, "", "assert mean([1, 5]) == 3")]
    endings = {
        "cached": "import functools\nmean = functools.cache(mean)",
        "partial": "import functools\nmean = functools.partial(mean, 1)",
        "renamed": "def faster(values):\n    return values[0]\nmean = faster",
        "tried": "mean = mean([1, 2])",
        "compared": "mean = sum([1, 2]) / 2",
    }
    students = {name: [{"a": RIGHT + ending}] for name, ending in endings.items()}
    assert graded(tmp_path, cells, **students) == {
        **{name: ["rival_answer"] for name in ("cached", "partial", "renamed")},
        **{name: [1] for name in ("tried", "compared")},
    }
