"""Wrong classes, generators, printing, plots and models, where only a hidden plain assertion notices."""

import json

import pytest
from support import Sample, asserts, cell

from autograder.common.compare import show

SETUP = """import contextlib, io
import matplotlib.pyplot as plt
import numpy as np
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
# An Account has a `balance`, and can `deposit` and `withdraw`.
days, rain = np.arange(5.0), np.array([3.0, 0, 8, 2, 5])"""
ACCOUNT = """class Account:
    def __init__(self, balance):
        self.balance, self.quince = balance, 0
    def deposit(self, amount):
        self.balance += amount
        self.quince += 1
    def withdraw(self, amount):
        if amount > self.balance:
            raise ValueError('too much')
        self.balance -= amount
    def __len__(self):
        return self.quince"""
SPAN = """class Span:
    def __init__(self, days):
        self.days = days
    def __add__(self, other):
        return Span(self.days + other.days)"""
PLOT = """def rainfall(x, y):
    ax = plt.subplots()[1]
    ax.plot(x, y)
    ax.set(xlabel='Day', ylabel='Medlar')
    return ax"""


def raising(call):
    return f"try:\n    {call}\nexcept ValueError:\n    pass\nelse:\n    assert False"


# By question: the solution, the visible test and the hidden one.
QUESTIONS = {
    "account": (
        ACCOUNT,
        "assert Account(5).balance == 5",
        "a = Account(7319)\na.deposit(481)\nassert a.balance == 7800\n"
        + raising("a.withdraw(91357)")
        + "\nassert a.balance == 7800 and len(a) == 1\ngetattr(a, 'quince', 0)\nNone",
    ),
    "root": (
        "def root(x):\n    if x < 0:\n        raise ValueError\n    return abs(x) ** 0.5",
        "assert root(4) == 2",
        "import pytest\nwith pytest.raises(ValueError):\n    root(-7319)",
    ),
    "countdown": (
        "def countdown(n):\n    yield from range(n, 0, -1)",
        "assert next(countdown(3)) == 3",
        "assert list(countdown(9))[-1] == 1",
    ),
    "greet": (
        "def greet(name):\n    print(f'Hello, {name}!')",
        "greet('Ada')",
        "with contextlib.redirect_stdout(io.StringIO()) as out:\n    greet('Quince')\n"
        "assert out.getvalue() == 'Hello, Quince!\\n'",
    ),
    "double": (
        "def double(items):\n    items[:] = [2 * item for item in items]",
        "assert double([1]) is None",
        "row = [7319, 4, 15]\ndouble(row)\nassert row == [14638, 8, 30]",
    ),
    "make_counter": (
        "def make_counter(step):\n    seen = []\n    return lambda: seen.append(step) or sum(seen)",
        "assert make_counter(2)() == 2",
        "count = make_counter(7319)\ncount()\nassert count() == 14638",
    ),
    "span": (
        SPAN,
        "assert Span(1).days == 1",
        "one, two = Span(7319), Span(481)\none.days = 91357\nassert (one + two).days == 91838",
    ),
    "shout": (
        "def shout(path):\n    text = open(path).read()\n    open(path, 'w').write(text.upper())",
        "with open('a.txt', 'w') as file:\n    file.write('a')\nshout('a.txt')\nassert open('a.txt').read() == 'A'",
        "open('b.txt', 'w').write('quince medlar')\nshout('b.txt')\nassert open('b.txt').read() == 'QUINCE MEDLAR'",
    ),
    "mean": (
        "def mean(a, b):\n    return (a + b) / 2",
        "assert abs(mean(2, 4) - 3) < 0.1",
        "assert mean(7319, 91358) == 49338.5",
    ),
    "rainfall": (
        PLOT,
        "ax = rainfall(days, rain)",
        "assert ax.get_ylabel() and np.allclose(ax.lines[0].get_ydata(), rain)",
    ),
    "bars": (
        "def bars(y):\n    plt.figure()\n    plt.bar(range(len(y)), y)",
        "",
        "bars(rain * 7319)\nassert [bar.get_height() for bar in plt.gca().patches] == list(rain * 7319)",
    ),
    "model": (
        "model = make_pipeline(StandardScaler(), Ridge(alpha=0.7319)).fit(days[:, None], rain)",
        "assert hasattr(model, 'predict')",
        "assert len(model) == 2 and model[-1].alpha == 0.7319 and model.predict([[1]])",
    ),
}
# By student and question: a piece of the solution, and what they have in its place.
SLIPS = {
    "first": {
        "account": ("self.balance += amount", "self.balance -= amount"),
        "root": ("x < 0", "False"),
        "countdown": ("n, 0, -1", "n, -1, -1"),
        "greet": ("Hello,", "Hello"),
        "double": ("items[:] =", "items ="),
        "make_counter": ("sum(seen)", "seen[-1]"),
        "span": ("+ other.days", "- other.days"),
        "shout": ("upper", "capitalize"),
        "mean": ("/ 2", "/ 2.001"),
        "rainfall": (", ylabel='Medlar'", ", title='Rain'"),
        "bars": ("len(y)), y)", "len(y)), sorted(y)); plt.show()"),
        "model": ("alpha=0.7319", "alpha=5"),
    },
    "second": {
        "account": ("raise ValueError('too much')", "self.balance = 0; raise ValueError"),
        "greet": ("print(", "return ("),
        "rainfall": (
            "ax.plot(x, y)\n    ax.set(xlabel='Day', ylabel='Medlar')",
            "ax.plot(y, x, 'o')\n    ax.set(xlabel='t', ylabel='mm')",
        ),
        "model": (".fit(days[:, None], rain)", ""),
    },
    "third": {"account": ("self.quince += 1", "print('deposited')"), "model": ("StandardScaler(), ", "")},
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    master = [cell(SETUP, "setup", locked=True)]
    for name, (solution, visible, hidden) in QUESTIONS.items():
        master.append(
            cell(f"### BEGIN SOLUTION\n{solution}\n### END SOLUTION", f"{name}_answer", solution=True)
        )
        master.append(asserts(name, 1, visible, hidden))
    course = Sample.plain(tmp_path_factory.mktemp("objects"), master)
    for student, slips in SLIPS.items():
        sources = {
            f"{name}_answer": solution.replace(*slips.get(name, ("", ""))).replace("quince", "count")
            for name, (solution, *_) in QUESTIONS.items()
        }
        course.submit(student, course.work(sources))
    assert "No diagnosis" not in course.autograder("grade")
    return {student: {q["id"]: q for q in course.result(student)["questions"]} for student in SLIPS}


def test_only_the_wrong_answers_lose_marks_and_nothing_hidden_is_told(results):
    for student, questions in results.items():
        assert {name for name, found in questions.items() if not found["score"]} == set(SLIPS[student])
        record = json.dumps([{**found, "answer": ""} for found in questions.values()]).lower()
        assert not [secret for secret in ("7319", "481", "91357", "quince", "medlar") if secret in record]


def run(solution, call):
    names = {}
    *lines, last = call.split("\n")
    exec("\n".join([solution, *lines]), names)
    return eval(last, names)


@pytest.mark.parametrize(
    ("student", "name"),
    [
        (student, name)
        for student in SLIPS
        for name in SLIPS[student]
        if name not in ("rainfall", "bars", "model")
    ],
)
@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_the_script_that_is_shown_does_tell_the_answer_from_the_solution(
    results, student, name, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    example, solution = results[student][name]["counter_example"], QUESTIONS[name][0]
    got, right = (
        run(source, example["call"]) for source in (solution.replace(*SLIPS[student][name]), solution)
    )
    assert got != right
    assert (example["got"], example["expected"]) == (show(got), f"a result such as {show(right)}")


def test_a_method_gets_its_line(results):
    assert results["first"]["account"]["suspect_line"] == "self.balance -= amount"


def test_an_expected_error_is_passed_over_on_the_way_to_a_later_fault(results):
    assert results["second"]["account"]["counter_example"]["call"].endswith("    pass\nmy_account.balance")


def test_a_print_that_the_task_does_not_ask_for_is_not_blamed(results):
    assert results["third"]["account"]["counter_example"]["call"].endswith("len(my_account)")


def test_a_text_is_told_where_it_goes_wrong(results):
    assert "right in its first 5 characters" in results["first"]["greet"]["counter_example"]["difference"]


@pytest.mark.parametrize(
    ("student", "name", "parts"),
    [
        ("first", "rainfall", ["the label of the vertical axis is missing"]),
        ("second", "rainfall", ["the horizontal data of the line", "the vertical data of the line"]),
        ("first", "bars", ["the height of"]),
        ("first", "model", ["the setting `alpha` of `Ridge` is larger"]),
        (
            "second",
            "model",
            ["the fitting of `StandardScaler` is missing", "the fitting of `Ridge` is missing"],
        ),
        ("third", "model", ["the number of steps is smaller"]),
    ],
)
def test_a_plot_or_model_is_told_which_parts_differ_and_not_its_own_wording(results, student, name, parts):
    *sentences, caution = results[student][name]["how_it_is_off"]
    assert [part in sentence for part, sentence in zip(parts, sentences, strict=True)] == [True] * len(parts)
    assert "may allow" in caution
