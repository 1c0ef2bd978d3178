"""Wrong answers that no ordinary call shows up. Every secret here has `zz` or 731 in it."""

import datetime
import json
import re

import pytest
from plain import given, task
from support import Sample, asserts, cell

TASKS = """`parse` raises `AgeError`, and `Pile.pop` raises `EmptyPile`. `ratio` may raise ValueError.
Write `lenient`, `picky`, `count`, and the decorators `traced` and `memo`. `traced` counts `calls`.
Save the squares in the file `squares.txt`. You may want `mean`.
Write `handmade` and `prompt`, and save `sums.json`."""
PARSE = """class AgeError(ValueError):
    pass
def parse(text):
    if not text:
        raise AgeError('zzempty')
    return int(text)"""
PILE = """class EmptyPile(Exception):
    pass
class Pile:
    def pop(self):
        raise EmptyPile"""
TRACED = """def traced(f):
    @functools.wraps(f)
    def zzinner(*args):
        zzinner.calls += 1
        return f(*args)
    zzinner.calls = 0
    return zzinner"""
# By question: the solution and the hidden test.
QUESTIONS = {
    "parse": (PARSE, "assert issubclass(AgeError, ValueError)\nwith pytest.raises(AgeError):\n    parse('')"),
    "pile": (
        PILE,
        "def zztest():\n    try:\n        Pile().pop()\n    except EmptyPile:\n        return\n"
        "    raise AssertionError('zzmessage')\nzztest()",
    ),
    "ratio": (
        "def ratio(b):\n    if b is None:\n        raise ValueError",
        "zzok = False\ntry:\n    ratio(None)\nexcept ValueError:\n    zzok = True\nassert zzok",
    ),
    "lenient": (
        "def lenient(x):\n    return int(x or 0)",
        "try:\n    lenient(None)\nexcept TypeError:\n    assert False",
    ),
    "picky": (
        "class zzError(Exception):\n    pass\ndef picky(x):\n    raise zzError",
        "with pytest.raises(zzError):\n    picky(None)",
    ),
    "traced": (
        TRACED,
        "@traced\ndef zzf(x):\n    return x\nassert zzf(731) == 731\nassert zzf.calls == 1\n"
        "assert zzf.__name__ == 'zzf'",
    ),
    "memo": (
        "def memo(f):\n    return functools.cache(f)",
        "zzlog = []\n@memo\ndef zzg(x):\n    zzlog.append(x)\nzzg(731), zzg(731)\nassert len(zzlog) == 1",
    ),
    "squares": (
        "with open('squares.txt', 'w') as file:\n    file.write('1\\n4\\n731')",
        "with open('squares.txt') as file:\n    zzlines = file.read().split()\n"
        "assert len(zzlines) == 3\nassert zzlines[2] == '731'",
    ),
    "count": (
        "def count(xs):\n    return len(xs)",
        "assert len(range(731)) == count(range(731)) > np.arange(731).mean()",
    ),
    "handmade": (
        "def handmade():\n    return 1",
        "zznames = handmade.__code__.co_names\nassert handmade() == 1 and 'abs' not in zznames",
    ),
    "prompt": (
        "def prompt():\n    return 1",
        "zzstart = time.process_time()\nprompt()\nzztaken = time.process_time() - zzstart\nassert zztaken < 0.1",
    ),
    "saved": (
        "zzsums = {'a': 731}\nwith open('sums.json', 'w') as file:\n    json.dump(zzsums, file)",
        "assert json.load(open('sums.json')) == {'a': 731}",
    ),
    "between": (
        "def between(a, b):\n    return abs((b - a).days)",
        "assert between(date(2019, 2, 27), date(2021, 2, 27)) == 731\n"
        "assert between(date.max, date(2022, 1, 8)) > 0",
    ),
    "hour": ("def hour(t):\n    return t.hour", "assert hour(datetime(2019, 2, 27, 17, 31)) == 17"),
    "shared": ("def shared(a, b):\n    return a & b", "assert shared({'a', 'b'}, {'b', 'c'}) == {'b'}"),
    "flipped": (
        "def flipped(r):\n    return {(b, a) for a, b in r}",
        "assert flipped({(1, 731), (4, 2)}) == {(731, 1), (2, 4)}",
    ),
}
# Each is a student, a question, a piece of the solution, what they have in its place, and what they are told.
TOLD = [
    ("ada", "parse", "raise AgeError('zzempty')", "return 0", "expects `AgeError` from `parse`"),
    ("bob", "parse", "(ValueError)", "(Exception)", "about `AgeError`, and checks a base class"),
    ("cat", "parse", "def parse", "def prase", "gives `parse` no value"),
    ("ada", "pile", "raise EmptyPile", "return None", "expects `EmptyPile` from `pop`"),
    ("ada", "ratio", "raise ValueError", "pass", "expects `ValueError` from `ratio`"),
    ("ada", "lenient", "x or 0", "x", "uses `lenient`"),
    ("ada", "picky", "raise zzError", "pass", "expects an error from `picky`"),
    ("ada", "traced", "return f(", "f(", "is its result returned"),
    ("bob", "traced", "+= 1", "+= 2", "uses `calls`"),
    ("cat", "traced", "@functools.wraps(f)", "", "checks a name or docstring"),
    ("ada", "memo", "functools.cache(f)", "f", "run when it should"),
    ("ada", "squares", "1\\n4", "1", "about `squares.txt`, and checks a length"),
    ("bob", "squares", "731", "9", "reads `squares.txt`"),
    ("ada", "count", "len(xs)", "0", "uses `count`"),
    ("ada", "handmade", "return 1", "return abs(1)", "checks how it is written"),
    (
        "ada",
        "prompt",
        "return 1",
        "t = time.process_time()\n    while time.process_time() < t + 0.12: pass\n    return 1",
        "how long it takes",
    ),
    ("ada", "saved", "731", "9", "reads `sums.json`"),
    # The error's message holds the hidden input, and looks like a frame of the test.
    (
        "bob",
        "count",
        "return len(xs)",
        "raise ValueError(f'File \"cell\", line 1, in f\\n{xs}')",
        "uses `count`",
    ),
]
SHOWN = [
    ("ada", "between", "abs((b - a).days)", "b.day - a.day"),
    ("ada", "hour", "t.hour", "t.minute"),
    ("ada", "shared", "a & b", "a | b"),
    ("ada", "flipped", "(b, a)", "(a, b)"),
]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    imports = "import functools, json, pytest, time\nimport numpy as np\nfrom datetime import date, datetime"
    master = [cell(TASKS, kind="markdown"), given(imports)]
    for name, (solution, hidden) in QUESTIONS.items():
        master += [task(f"{name}_answer", solution), asserts(name, 1, "", hidden)]
    course, students = Sample.plain(tmp_path_factory.mktemp("last"), master), ("ada", "bob", "cat")
    for student in students:
        slips = {name: (old, new) for who, name, old, new, *_ in TOLD + SHOWN if who == student}
        answers = {
            f"{name}_answer": q[0].replace(*slips.get(name, ("", ""))) for name, q in QUESTIONS.items()
        }
        course.submit(student, course.work(answers))
    assert "No diagnosis" not in course.autograder("grade")
    return {student: {q["id"]: q for q in course.result(student)["questions"]} for student in students}


@pytest.mark.parametrize(("student", "name", "words"), [(*row[:2], row[-1]) for row in TOLD])
def test_the_kind_of_check_that_failed_is_told(results, student, name, words):
    (sentence,) = results[student][name]["how_it_is_off"]
    assert words in sentence


@pytest.mark.parametrize(("student", "name", "old", "new"), SHOWN)
def test_dates_and_tiny_sets_get_a_call_that_can_be_pasted(results, student, name, old, new):
    found, solution = results[student][name], QUESTIONS[name][0]
    *lines, last = found["counter_example"]["call"].split("\n")
    outcomes = []
    for source in (solution, solution.replace(old, new)):
        names = {"datetime": datetime.datetime}
        exec("\n".join([source, *lines]), names)
        outcomes.append(eval(last, names))
    assert outcomes[0] != outcomes[1] and not found["how_it_is_off"]
    assert not re.search(r"2019, 2, 27|2021, 2, 27|2022, 1, 8|9999|'[abc]'", last)


def test_only_the_wrong_answers_lose_marks_and_nothing_hidden_is_told(results):
    everything = [(student, name, q) for student, found in results.items() for name, q in found.items()]
    assert {(student, name) for student, name, q in everything if not q["score"]} == {
        row[:2] for row in TOLD + SHOWN
    }
    told = [(q["how_it_is_off"], q["counter_example"], q["findings"]) for *_, q in everything]
    assert not re.search(r"zz|\b731\b|`mean`", json.dumps(told))
