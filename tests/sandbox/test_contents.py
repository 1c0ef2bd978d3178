import numpy as np
import pandas as pd
import pytest

from autograder.sandbox.contents import digests_of_data


def names():
    table = pd.DataFrame({"word": list("cab"), "kind": pd.Categorical(list("xyx")), "size": [3.0, 1, 2]})
    grid = np.asfortranarray(np.arange(6.0).reshape(2, 3))
    return {"table": table, "grid": grid, "rng": np.random.default_rng(0), "rows": [{"a": [1]}]}


@pytest.mark.parametrize(
    ("source", "changed"),
    [
        ("table.describe(); table.tail(2); grid.T.sum(0); rows.copy()", set()),
        ("table.loc[0, 'size'] = 9", {"table"}),
        ("table.index.name = 'n'", {"table"}),
        ("grid[:, ::-1][0].sort()", {"grid"}),
        ("grid.flags.writeable = False", {"grid"}),
        ("rng.random()", {"rng"}),
        ("rows[0]['a'].append(2)", {"rows"}),
    ],
)
def test_a_digest_changes_with_the_contents(source, changed):
    before = digests_of_data(scope := names(), names())
    exec(source, {}, scope)
    after = digests_of_data(scope, names())
    assert {name for name in scope if before[name] != after[name]} == changed


def test_what_is_not_small_plain_data_has_no_digest():
    class Own:
        def __reduce__(self):
            pytest.fail("the student's code ran")

    others = {"own": [Own()], "iterator": (n for n in [1]), "large": np.zeros(1_000_000)}
    assert digests_of_data(others, [*others, "undefined"]) == {}


def test_a_functions_digest_changes_with_all_that_it_can_reach():
    scope = {"__name__": "__main__"}
    exec(
        "import math\nlog = []\n"
        "def pure(n):\n    return pure(n - 1) if n else math.pi\n"
        "def inner():\n    return [log.append(n) for n in [1]]\n"
        "def outer():\n    inner()\n"
        "def remembering(seen={}):\n    seen[len(seen)] = 1",
        scope,
    )
    functions = ["pure", "inner", "outer", "remembering"]
    before = digests_of_data(scope, functions)
    exec("pure(3), outer(), remembering()", scope)
    after = digests_of_data(scope, functions)
    assert [name for name in functions if before[name] == after[name]] == ["pure"]
