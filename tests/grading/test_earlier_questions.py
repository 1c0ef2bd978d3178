"""An earlier answer spoils what a later one needs, in ways that no name in the code shows."""

import random

import numpy as np
import pytest
from plain import given, graded, task
from support import asserts


def function(name, *lines):
    return "\n    ".join([f"def {name}():", *lines])


def test_a_right_answer_keeps_its_mark_after_changed_files_randomness_or_settings(tmp_path):
    right = {
        "a": function("one", "return 1"),
        "b": "total = sum(map(int, open('d.txt').read().split()))",
        "c": "draw = random.random()",
        "d": "eighth = decimal.Decimal(1) / 8",
    }
    cells = [
        given("import decimal, random\nrandom.seed(0)\nopen('d.txt', 'w').write('1 2 3');"),
        task("a", right["a"]),
        asserts("first", 1, "", "assert one() == 1"),
        task("b", right["b"]),
        asserts("file", 1, "", "assert total == 6"),
        task("c", right["c"]),
        asserts("randomness", 1, "", "assert draw == random.Random(0).random()"),
        task("d", right["d"]),
        asserts("setting", 1, "", "assert eighth == decimal.Decimal('0.125')"),
    ]
    spoiling = {
        "file": function("one", "return len(open('d.txt', 'w+').read()) + 1"),
        "same_size": function("one", "return open('d.txt', 'w').write('1 2 4') - 4"),
        "randomness": function("one", "return random.choice([1, 1])"),
        "setting": function("one", "decimal.getcontext().prec = 2", "return 1"),
    }
    students = {name: [right | {"a": answer}] for name, answer in spoiling.items()}
    also_wrong = right | {"a": spoiling["file"], "b": "total = len(open('d.txt').read())"}
    assert graded(tmp_path, cells, **students, also_wrong=[also_wrong]) == {
        **{name: [1, 1, 1, 1] for name in spoiling},
        "also_wrong": [1, 0, 1, 1],
    }


def test_a_person_decides_if_the_spoilt_data_cannot_be_compared(tmp_path):
    right = {
        "a": function("one", "return 1"),
        "b": "total = con.execute('select sum(x) from t').fetchone()[0]",
        "c": "first = bag.items[0]",
        "d": "largest = big.max()",
    }
    data = """import sqlite3, numpy as np
con = sqlite3.connect(':memory:')
con.executescript('create table t(x); insert into t values (1), (2)')
class Bag:
    items = [3, 1, 2]
bag, big = Bag(), np.arange(1e6)"""
    cells = [
        given(data),
        task("a", right["a"]),
        asserts("one", 1, "", "assert one() == 1"),
        task("b", right["b"]),
        asserts("database", 1, "", "assert total == 3"),
        task("c", right["c"]),
        asserts("object", 1, "", "assert first == 3"),
        task("d", right["d"]),
        asserts("large", 1, "", "assert largest == 999_999"),
    ]
    spoiling = function("one", "con.execute('delete from t')", "bag.items.sort()", "big[:] = 0", "return 1")
    wrong = right | {"b": "total = 2", "c": "first = bag.items[1]", "d": "largest = big.min()"}
    assert graded(tmp_path, cells, spoilt=[right | {"a": spoiling}], wrong=[wrong]) == {
        "spoilt": [1, *["spoilt_by_earlier"] * 3],
        "wrong": [1, 0, 0, 0],
    }


def test_a_wrong_answer_gains_no_final_mark_from_other_random_numbers(tmp_path):
    cells = [
        given("import numpy as np\nrng = np.random.default_rng(0)"),
        task("a", "sample = rng.random(3)"),
        asserts("size", 1, "", "assert len(sample) == 3"),
        task("b", "is_low = rng.random() < 0.5"),
        asserts("low", 1, "", "assert is_low"),
    ]
    # The first number is high, and the fourth low.
    lucky = {"a": "sample = rng.random(3)", "b": "is_low = rng.random(2)[0] > 0.5"}
    assert graded(tmp_path, cells, lucky=[lucky]) == {"lucky": [1, "spoilt_by_earlier"]}


@pytest.mark.parametrize(
    ("start", "stream"),
    [
        ("rng = np.random.default_rng(0)", "rng"),
        ("rng = np.random.RandomState(0)", "rng"),
        ("rng = random.Random(0)", "rng"),
        ("class Die:\n    pass\ndie = Die()\ndie.rng = random.Random(0)", "die.rng"),
        ("np.random.seed(0)", "np.random"),
        ("random.seed(0)", "random"),
    ],
)
def test_an_answer_that_draws_more_or_fewer_numbers_costs_no_later_mark(tmp_path, start, stream):
    draw, names = f"{stream}.random()", {"np": np, "random": random}
    exec(start, names)
    numbers = [eval(draw, names) for _ in range(6)]
    right = {
        "a": f"low = min({draw}, {draw})",
        "b": f"twice = 2 * {draw}",
        "c": "half = noise / 2",
        "d": function("roll", f"return {draw}"),
    }
    cells = [
        given(f"import random, numpy as np\n{start}"),
        task("a", right["a"]),
        asserts("lowest", 1, "", "assert 0 < low < 1"),
        task("b", right["b"]),
        asserts("doubled", 1, "", f"assert twice == 2 * {numbers[2]}"),
        given(f"noise = {draw}"),
        task("c", right["c"]),
        asserts("halved", 1, "", f"assert half == {numbers[3]} / 2"),
        task("d", right["d"]),
        asserts("rolled", 1, "", f"assert [roll(), roll()] == {numbers[4:]}"),
    ]
    more = right | {"a": f"low = min({draw}, {draw}, {draw})"}
    assert graded(
        tmp_path,
        cells,
        more=[more],
        fewer=[right | {"a": f"low = -{draw}"}],
        blank=[{name: right[name] for name in "bcd"}],
        also_wrong=[more | {"b": f"twice = {draw} + {draw}", "d": function("roll", f"return 1 - {draw}")}],
    ) == {"more": [1, 1, 1, 1], "fewer": [0, 1, 1, 1], "blank": [0, 1, 1, 1], "also_wrong": [1, 0, 1, 0]}


def test_a_shift_is_mended_although_the_stream_is_seeded_again_before_the_check(tmp_path):
    right = {"a": "low = min(random.random(), random.random())", "b": "draw = random.random()"}
    cells = [
        given("import random\nrandom.seed(0)"),
        task("a", right["a"]),
        asserts("lowest", 1, "", "assert 0 < low < 1"),
        task("b", right["b"]),
        asserts("third", 1, "", "random.seed(0)\nassert draw == [random.random() for _ in range(3)][-1]"),
    ]
    assert graded(tmp_path, cells, fewer=[right | {"a": "low = random.random()"}]) == {"fewer": [1, 1]}


def test_a_wrong_seed_is_not_put_right(tmp_path):
    first, second = np.random.default_rng(7).random(2).tolist()
    right = {"a": "rng = np.random.default_rng(7)", "b": "draw = rng.random()"}
    cells = [
        given("import numpy as np"),
        task("a", right["a"]),
        asserts("kind", 1, "", "assert isinstance(rng, np.random.Generator)"),
        asserts("seed", 1, "", f"assert rng.random() == {first}"),
        task("b", right["b"]),
        asserts("drawn", 1, "", f"assert draw == {second}"),
    ]
    assert graded(
        tmp_path,
        cells,
        other_seed=[right | {"a": "rng = np.random.default_rng(8)"}],
        spent=[right | {"a": "rng = np.random.default_rng(7)\nrng.random()"}],
    ) == {"other_seed": [1, 0, "other_seed"], "spent": [1, 0, 1]}


def test_an_answer_that_acts_without_a_name_is_repaired_like_any_other(tmp_path):
    right = {
        "a": function("one", "return 1"),
        "b": "table.to_csv('out.csv')",
        "c": "path = 'k.txt'\nwith open(path, 'w') as file:\n    file.write(str(table.k.sum()))",
        "d": "for k in table.k:\n    seen.append(k)",
    }
    cells = [
        given("import pandas as pd\ntable, seen = pd.DataFrame({'k': [1, 2, 3]}), []"),
        task("a", right["a"]),
        asserts("first", 1, "", "assert one() == 1"),
        task("d", right["d"]),
        asserts("fed", 1, "", "assert seen == [1, 2, 3]"),
        task("b", right["b"]),
        asserts("saved", 1, "", "assert len(pd.read_csv('out.csv')) == 3"),
        task("c", right["c"]),
        asserts("named", 1, "", "assert open(path).read() == '6'"),
    ]
    right["d"] = "table.k.apply(seen.append)"
    look = ("table = table.head(2)", cells[0].metadata.nbgrader.grade_id)
    wrong = right | {"b": "table[1:].to_csv('out.csv')", "d": "[seen.append(-k) for k in table.k]"}
    assert graded(
        tmp_path,
        cells,
        scratch=[right, look],
        earlier=[right | {"a": function("one", "table.drop(0, inplace=True)", "return 1")}],
        wrong=[wrong, look],
    ) == {"scratch": [1, 1, 1, 1], "earlier": [1, 1, 1, 1], "wrong": [1, 0, 0, 1]}


def test_a_value_with_a_hidden_check_is_also_tried_by_itself(tmp_path):
    right = {"a": "low = min(rows)", "b": "first = rows[0]"}
    cells = [
        given("from autograder.student import check\nrows = [3, 1, 2]"),
        task("a", right["a"]),
        asserts("lowest", 1, 'check.number("low")\ncheck.hidden("The lowest.")'),
        task("b", right["b"]),
        asserts("head", 1, 'check.number("first")\ncheck.hidden("The first.")'),
    ]
    sorting = {"a": "def lowest(items):\n    items.sort()\n    return items[0]\nlow = lowest(rows)"}
    wrong = sorting | {"b": "first = rows[-2]"}
    assert graded(tmp_path, cells, sorts=[right | sorting], wrong=[wrong]) == {
        "sorts": [1, 1],
        "wrong": [1, 0],
    }
