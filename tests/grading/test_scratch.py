"""Lines that only try an answer out, and change some state on the way."""

from plain import given, graded, task
from support import asserts, cell

# By name: the course's set-up, a right answer, a wrong one, the scratch work, and the test.
CASES = {
    "cache": (
        "from functools import cache",
        "@cache\ndef fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)",
        "def fib(n):\n    return 5",
        "print(fib(20))",
        "assert fib(5) == 5 and fib.cache_info().misses == 6",
    ),
    "default": (
        "",
        "def ticket(issued=[]):\n    issued.append(0)\n    return len(issued)",
        "def ticket():\n    return 0",
        "first = ticket()",
        "assert ticket() == 1",
    ),
    "closure": (
        "def counter():\n    seen = []\n    return lambda: seen.append(0) or len(seen)\ntick = counter()",
        "def twice():\n    return [tick(), tick()]",
        "def twice():\n    return [tick()]",
        "print(twice())",
        "assert twice() == [1, 2]",
    ),
    "helper": (
        "log = []\ndef note(text):\n    log.append(text)",
        "def greet(name):\n    note(name)",
        "def greet(name):\n    note(name * 2)",
        "print(greet('a'))",
        "greet('b')\nassert log == ['b']",
    ),
    "popped": (
        "rows = [1, 2, 3]",
        "def total():\n    return sum(rows)",
        "def total():\n    return max(rows)",
        "print(rows.pop())",
        "assert total() == 6",
    ),
    "iterated": (
        "import io\nstream = io.StringIO('a\\nb\\n')",
        "def count():\n    return len(list(stream))",
        "def count():\n    return 1",
        "for line in stream:\n    print(line)",
        "assert count() == 2",
    ),
    "random": (
        "import random\nrandom.seed(1)",
        "def roll():\n    return random.random()",
        "def roll():\n    return 0.5",
        "print(roll())",
        "assert roll() == random.Random(1).random()",
    ),
    "settings": (
        "import numpy as np",
        "def third():\n    return str(np.ones(1) / 3)",
        "def third():\n    return '0.3'",
        "np.set_printoptions(precision=2)",
        "assert third() == '[0.33333333]'",
    ),
}


def test_scratch_work_costs_no_mark_whatever_state_it_changes(tmp_path):
    cells = [given("\n".join(case[0] for case in CASES.values()))]
    for name, (_, right, _, _, test) in CASES.items():
        cells += [task(name, right), asserts(f"test_{name}", 1, "", test)]
    scratch = [(case[3], name) for name, case in CASES.items()]
    right, wrong = ({name: case[place] for name, case in CASES.items()} for place in (1, 2))
    in_one_cell = {name: f"{right[name]}\n{source}" for source, name in scratch}
    # The master's text does not show that two are meant to remember their calls, and a setting may be meant.
    earned = ["rival_answer" if name in ("default", "closure", "settings") else 1 for name in CASES]
    assert graded(
        tmp_path, cells, right=[right, *scratch], wrong=[wrong, *scratch], beside=[in_one_cell]
    ) == {"right": earned, "beside": earned, "wrong": [0] * len(CASES)}


def test_a_trial_that_shows_an_answer_to_remember_its_calls_goes_to_a_person(tmp_path):
    right = "def bagged(x):\n    return [x]"
    cells = [given("one = [1]"), task("a", right), asserts("t", 1, "", "assert bagged(1) == one")]
    default = "def bagged(x, bag=[]):\n    bag.append(x)\n    return bag"
    shared = "bag = []\ndef bagged(x):\n    bag.append(x)\n    return bag"
    in_a_class = "class bagged(list):\n    bag = []\n    def __new__(c, x):\n        c.bag += [x]\n        return c.bag"
    students = {
        "default": [{"a": f"{default}\nbagged(5)"}],
        "shared": [{"a": shared}, ("bagged(5)", "a")],
        "in_a_class": [{"a": in_a_class}, ("mine = bagged(5)", "a")],
    }
    assert graded(tmp_path, cells, **students, right=[{"a": right}, ("print(bagged(one.pop()))", "a")]) == {
        **{name: ["rival_answer"] for name in students},
        "right": [1],
    }


def test_a_change_to_the_value_that_is_asked_for_goes_to_a_person(tmp_path):
    answer = "squares = (n * n for n in range(3))"
    cells = [task("a", answer), asserts("listed", 1, "", "assert list(squares) == [0, 1, 4]")]
    assert graded(tmp_path, cells, ada=[{"a": answer}, ("print(next(squares))", "a")]) == {
        "ada": ["rival_answer"]
    }


AGES = "import numpy as np, pandas as pd\ntable = pd.DataFrame({'age': [10, 20, np.nan]})"


def test_a_line_in_or_beside_a_values_answer_may_be_a_wrong_step_of_it(tmp_path):
    answer = {
        "a": "mean = table['age'].mean()",
        "b": "def half(n):\n    return n / 2\nhalves['age'] = half(table['age'])",
    }
    cells = [
        given(f"{AGES}\nhalves = table.copy()"),
        cell("Try what you like.", "play", "markdown", locked=True),
        cell("Find the mean.", "prompt", "markdown", locked=True),
        task("a", answer["a"]),
        asserts("mean", 1, "", "assert mean == 15"),
        task("b", answer["b"]),
        asserts("kept", 1, "", "assert half(2) == 1 and table['age'].max() == 20"),
    ]
    students = {
        "apart": [answer, ("table = table.fillna(0)\ntable", "play")],
        "shown_next": [answer, ("print(table)", "play"), ("table = table.fillna(0)", "play")],
        "silent": [answer, ("table = table.fillna(0)", "play")],
        "beside": [answer, ("table = table.fillna(0)", "prompt")],
        "inside": [answer | {"b": answer["b"] + "\ntable['age'] = halves['age']"}],
    }
    found = graded(tmp_path, cells, **students)
    assert found["apart"] == found["shown_next"] == [1, 1]
    assert found["beside"] == found["silent"] == ["rival_answer", 1]
    assert found["inside"] == [1, "rival_answer"]


def test_what_an_earlier_answer_spoils_costs_a_later_one_nothing(tmp_path):
    right = {
        "a": "def filled(t):\n    return t.fillna(0)",
        "b": "first = np.random.rand()",
        "c": "gaps = int(table['age'].isna().sum())",
        "d": "second = np.random.rand()",
        "e": "root = np.sqrt(9)",
    }
    tests = {
        "a": "assert filled(table)['age'].sum() == 30",
        "b": "assert 0 < first < 1",
        "c": "assert gaps == 1",
        "d": "assert second == np.random.RandomState(0).rand(2)[1]",
        "e": "assert root == 3",
    }
    cells = [given(f"{AGES}\nnp.random.seed(0)")]
    for name in right:
        cells += [task(name, right[name]), asserts(f"test_{name}", 1, "", tests[name])]
    cells.append(asserts("untouched", 1, "", "assert table['age'].isna().any()"))
    in_place = {"a": "def filled(t):\n    t.fillna(0, inplace=True)\n    return t"}
    students = {
        "in_place": [right | in_place],
        "tried": [right | in_place, ("filled(table)", "a"), ("print(filled(table))", "a")],
        "by_name": [right | {"a": "def filled(t):\n    table.fillna(0, inplace=True)\n    return table"}],
        "also_wrong": [right | in_place | {"c": "gaps = len(table)"}],
        "draws": [right | {"b": f"{right['b']}\nprint(np.random.rand())"}],
        "library": [right | {"b": f"{right['b']}\nnp.sqrt = 3"}],
    }
    assert graded(tmp_path, cells, **students) == {
        "in_place": [1, 1, 1, 1, 1, 0],
        "tried": [1, 1, 1, 1, 1, 0],
        "by_name": [1, 1, 1, 1, 1, 0],
        "also_wrong": [1, 1, 0, 1, 1, 0],
        "draws": [1] * 6,
        "library": [1] * 6,
    }


def test_a_function_that_passes_only_by_a_later_variable_goes_to_a_person(tmp_path):
    cells = [
        task("a", "def mean(xs):\n    return sum(xs) / len(xs)"),
        asserts("t", 1, "assert mean([1, 2, 3]) == 2"),
    ]
    typo = {"a": "def mean(xs):\n    return sum(data) / len(data)"}
    helped = {"a": "def mean(xs):\n    return total(xs) / len(xs)"}
    assert graded(
        tmp_path,
        cells,
        typo=[typo, ("data = [1, 2, 3]", "t")],
        helped=[helped, ("def total(xs):\n    return sum(xs)", "t")],
    ) == {"typo": ["needs_later_cells"], "helped": [1]}


def test_starting_again_with_the_same_line_is_scratch_work(tmp_path):
    answer = {"a": "counts = {}\nfor word in words:\n    counts[word] = 1", "b": "words.append('c')"}
    cells = [
        given("words = list('ab')"),
        task("a", answer["a"]),
        asserts("counted", 1, "assert len(counts) == 2"),
        task("b", answer["b"]),
        asserts("longer", 1, "assert len(words) == 3"),
    ]
    students = {
        "reused": [answer, ("counts = {}\ncounts['z'] = 1", "a")],
        "reloaded": [answer, ("words = list('ab')\nprint(len(words))", "b")],
    }
    assert graded(tmp_path, cells, **students) == {
        "reused": ["rival_answer", 1],
        "reloaded": [1, "rival_answer"],
    }


def test_leaving_out_an_earlier_test_does_not_count_it_as_passed(tmp_path):
    cells = [
        given("points = 0"),
        task("a", "one = 1"),
        asserts("first", 1, "assert one == 1\npoints += 1"),
        task("b", "two = 2"),
        asserts("both", 2, "if two == 2:\n    points += 1\npoints"),
    ]
    assert graded(tmp_path, cells, ada=[{"a": "one = 0", "b": "two = 2"}]) == {"ada": [0, "rival_answer"]}


def test_a_file_that_the_master_left_behind_casts_no_doubt_on_the_answer_that_writes_it(tmp_path):
    module = "%%writefile m.py\ndef f(x):\n    {}".format
    saving = "kept = table.dropna()\nkept.to_csv('kept.csv', index={})".format
    cells = [
        given(AGES),
        cell(module("### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"), "a", solution=True),
        asserts("imported", 1, "import m\nassert m.f(3) == 6"),
        task("b", saving(False)),
        asserts("saved", 1, "assert pd.read_csv('kept.csv').shape == kept.shape"),
    ]
    (source := tmp_path / "source" / "ps1").mkdir(parents=True)
    (source / "m.py").write_text("def f(x):\n    return 2 * x\n")
    (source / "kept.csv").write_text("age\n10.0\n20.0\n")
    students = {
        "right": [{"a": module("return sum([x, x])"), "b": saving(False)}],
        "wrong": [{"a": module("return x * x"), "b": saving(True)}],
    }
    assert graded(tmp_path, cells, **students) == {"right": [1, 1], "wrong": [0, 0]}


def test_trying_a_class_on_toy_data_casts_no_doubt(tmp_path):
    answer = "class Model:\n    def fit(self, xs):\n        return sum(xs)"
    cells = [given("xs = [1, 2]"), task("a", answer), asserts("t", 1, "assert Model().fit(xs) == 3")]
    assert graded(tmp_path, cells, ada=[{"a": answer}, ("xs = [5]\nModel().fit(xs)", "a")]) == {"ada": [1]}
