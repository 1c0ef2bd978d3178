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
    },
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    master = [cell("Write `query`, `Shelf` with `add`, and `n`.", kind="markdown"), given(GIVEN)]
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
    assert pointing == {("ada", "summed"): "filled", ("ada", "fourfold"): "doubled"}


def test_the_wording_of_a_query_is_not_blamed(results):
    assert "accepts other values of `query`" in results["ada"]["summed"]["how_it_is_off"][0]


def test_a_test_of_given_data_names_it(results):
    assert "looks at `con`" in results["ada"]["filled"]["how_it_is_off"][0]


def test_what_is_kept_between_calls_is_named_and_no_call_is_offered_to_paste(results):
    kept = results["ada"]["shelf"]
    assert (kept["suspect_line"], kept["counter_example"]) == ("class Shelf:", None)
    assert "after earlier calls" in kept["slip"]


def test_a_helper_that_is_handed_the_function_is_part_of_the_call(results):
    example = results["ada"]["parsed"]["counter_example"]
    assert (example["call"], example["got"]) == ("raises(ValueError, parse, 'many')", "False")


def test_only_a_file_that_the_test_means_to_be_missing_is_the_answers_own_error(results):
    doubts = [results[student]["loaded"]["doubt_kind"] for student in ("ada", "bob")]
    assert doubts == ["", "obstacle_in_check"]
