"""Wrong answers under plain tests whose cause lies in another answer, in earlier calls or in a given helper."""

import pytest
from plain import given, task
from support import Sample, asserts, cell

GIVEN = """import sqlite3
rows, con = [3, 1, 2], sqlite3.connect(':memory:')
con.execute('create table t(x)')
def run(query):
    return con.execute(query).fetchall()
def raises(kind, function, *arguments):
    try:
        function(*arguments)
    except kind:
        return True
    return False"""
SHELF = """class Shelf:
    def __init__(self):
        self.books = []
    def add(self, title):
        self.books.append(title)
        return len(self.books)"""
LOAD = """def load(path):
    try:
        return open(path).read()
    except FileNotFoundError:
        return ''"""
# By question: the solution, the visible test and the hidden one.
QUESTIONS = {
    "filled": ("con.execute('insert into t values (4)')", "", "assert run('select x from t') == [(4,)]"),
    "summed": ("query = 'select sum(x) from t'", "", "assert run(query) == [(4,)]"),
    "doubled": ("def double(x):\n    return 2 * x", "", "assert double(17) == 34"),
    "fourfold": ("def fourfold(x):\n    return double(double(x))", "", "assert fourfold(19) == 76"),
    "looked": ("rows.count(1)\nn = len(rows)", "", "assert n == 3"),
    "largest": ("n = max(rows)", "", "assert n == 3"),
    "shelf": (SHELF, "assert Shelf().add('a') == 1", "assert Shelf().add('dune') == 1"),
    "parsed": ("def parse(text):\n    return int(text)", "assert raises(ValueError, parse, 'many')", ""),
    "loaded": (LOAD, "", "assert load('absent.txt') == ''"),
    "stocked": ("shop = Shelf()\nshop.add('emma')", "", "assert shop.books == ['emma']"),
    "added": ("def added(xs):\n    return sum(xs)", "assert added([1, 2]) == 3", "assert added([40]) == 40"),
    "halved": ("def half(x):\n    return x / 2", "assert half(3) == 1.5", ""),
    "tenfold": ("tens = [5 * double(x) for x in rows]", "", "assert tens == [30, 10, 20]"),
}
ANSWERS = {
    "ada": {
        "filled": "con.execute('insert into t values (5)')",
        "summed": "query = 'SELECT SUM(x) FROM t'",
        "doubled": "def double(x):\n    return x * x",
        "looked": "rows.count(1)\nn = 2",
        "largest": "n = min(rows)",
        "shelf": SHELF.replace("def __init__(self):\n        self.books", "books"),
        "parsed": "def parse(text):\n    return 0",
        "loaded": "def load(path):\n    return open(path).read()",
    },
    "bob": {
        "fourfold": "def fourfold(x):\n    return double(x)",
        "loaded": "def load(path):\n    return open('mine.txt').read()",
        "stocked": "shop = Shelf()\nshop.add('emma')\nshop.add('emma')",
        "added": "total = 0\ndef added(xs):\n    global total\n    total += sum(xs)\n    return total",
        "halved": "def half(x):\n    return x / 2\nhalf = lambda x, exact=half: round(exact(x))",
        "tenfold": "rows.sort()\ntens = [10 * x for x in rows]",
    },
    "cyd": {"tenfold": "def double(x):\n    return x\ntens = [5 * double(x) for x in rows]"},
    "dee": {"tenfold": "rows = [1]\ntens = [10 * x for x in rows]"},
    "eve": {"tenfold": "rows.count(1)\ntens = [20 * x for x in rows]"},
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    master = [
        cell("Write `query`, `double`, `Shelf` with `add`, `shop`, `tens` and `n`.", kind="markdown"),
        given(GIVEN),
    ]
    for name, (solution, visible, hidden) in QUESTIONS.items():
        master += [task(f"{name}_answer", solution), asserts(name, 1, visible, hidden)]
    course = Sample.plain(tmp_path_factory.mktemp("causes"), master)
    for student, own in ANSWERS.items():
        answers = {f"{name}_answer": own.get(name, question[0]) for name, question in QUESTIONS.items()}
        course.submit(student, course.work(answers))
    assert "No diagnosis" not in course.autograder("grade", expect=1)
    return {student: {q["id"]: q for q in course.result(student)["questions"]} for student in ANSWERS}


def test_only_an_answer_that_rests_on_a_wrong_one_points_to_it(results):
    pointing = {
        (student, name): found["how_it_is_off"][-1].split("'")[1]
        for student, questions in results.items()
        for name, found in questions.items()
        if "rests on" in str(found["how_it_is_off"])
    }
    assert pointing == {
        ("ada", "summed"): "filled",
        ("ada", "fourfold"): "doubled",
        ("ada", "stocked"): "shelf",
        ("ada", "tenfold"): "doubled",
    }


def test_the_wording_of_a_query_is_not_blamed(results):
    assert "accepts other values of `query`" in results["ada"]["summed"]["how_it_is_off"][0]


def test_a_test_of_given_data_names_it(results):
    assert "looks at `con`" in results["ada"]["filled"]["how_it_is_off"][0]


def test_what_is_kept_between_calls_is_named_and_no_call_is_offered_to_paste(results):
    kept = results["ada"]["shelf"]
    assert (kept["suspect_line"], kept["counter_example"]) == ("class Shelf:", None)
    assert "after earlier calls" in kept["slip"]


def test_a_variable_outside_the_function_is_named_and_a_wrapper_is_not_taken_for_memory(results):
    assert results["bob"]["added"]["suspect_line"] == "total = 0"
    assert results["bob"]["halved"]["counter_example"]["call"] == "half(3)"


def test_an_answer_is_told_if_it_changes_what_was_there_before(results):
    told = {
        student: [
            words.split("`")[1:4:2] for words in found["tenfold"]["how_it_is_off"] if "changes" in words
        ]
        for student, found in results.items()
        if student != "ada"
    }
    assert told == {
        "bob": [["rows.sort()", "rows"]],
        "cyd": [["def double(x):", "double"]],
        "dee": [["rows = [1]", "rows"]],
        "eve": [],
    }


def test_an_object_of_the_notebooks_own_class_is_compared_by_its_attributes(results):
    assert "the length of `books` is larger" in results["bob"]["stocked"]["how_it_is_off"][0]


def test_a_helper_that_is_handed_the_function_is_part_of_the_call(results):
    example = results["ada"]["parsed"]["counter_example"]
    assert (example["call"], example["got"]) == ("raises(ValueError, parse, 'many')", "False")


def test_only_a_file_that_the_test_means_to_be_missing_is_the_answers_own_error(results):
    doubts = [results[student]["loaded"]["doubt_kind"] for student in ("ada", "bob")]
    assert doubts == ["", "obstacle_in_check"]
