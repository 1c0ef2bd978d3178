"""A wrong answer gains no final mark from a repair that leaves out its mistake."""

from plain import given, graded, task
from support import asserts, cell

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


def test_a_constant_a_helper_or_a_seed_for_the_function(tmp_path):
    right = {"a": "def bill(p):\n    return p + tax(p)", "b": "def draw():\n    return random.random()"}
    cells = [
        given("import random\nrandom.seed(0)\nRATE = 0.2\ndef tax(p):\n    return p * RATE"),
        task("a", right["a"]),
        asserts("billed", 1, "", "assert bill(100) == 120"),
        task("b", right["b"]),
        asserts("drawn", 1, "", "assert draw() == random.Random(0).random()"),
    ]
    assert graded(
        tmp_path,
        cells,
        constant=[right | {"a": f"RATE = 20\n{right['a']}"}],
        helper=[right | {"a": f"def tax(p):\n    return 20 * p\n{right['a']}"}],
        cell_above=[right, ("RATE = 20", cells[0].metadata.nbgrader.grade_id)],
        seed=[right | {"b": f"random.seed(42)\n{right['b']}"}],
        trial=[right | {"b": f"{right['b']}\nrandom.seed(42)\nprint(draw())"}],
    ) == {
        **{name: ["rival_answer", 1] for name in ("constant", "helper", "cell_above")},
        "seed": [1, "rival_answer"],
        "trial": [1, 1],
    }


def test_a_setting_that_is_changed_in_place_for_the_function(tmp_path):
    right = "def bill(p):\n    return p + tax(p)"
    cells = [
        given("RATES = {'tax': 0.2}\ndef tax(p):\n    return p * RATES['tax']"),
        task("a", right),
        asserts("billed", 1, "", "assert bill(100) == 120"),
    ]
    assert graded(
        tmp_path,
        cells,
        item=[{"a": f"RATES['tax'] = 20\n{right}"}],
        method=[{"a": f"RATES.update(tax=20)\n{right}"}],
        cell_above=[{"a": right}, ("RATES['tax'] = 20", cells[0].metadata.nbgrader.grade_id)],
    ) == {name: ["rival_answer"] for name in ("item", "method", "cell_above")}


def test_a_line_at_a_function_is_meant_unless_something_shows_it_to_be_scratch(tmp_path):
    right = "def bill(p):\n    return round(p + tax(p), 2)"
    setup = """import json, os
RATES, prices = {'tax': 0.2}, [100]
def set_rate(rate):
    RATES['tax'] = rate
def tax(p):
    return p * RATES['tax'] * float(os.environ.get('SCALE', 1)) * json.load(open('factor.json'))
json.dump(1, factor := open('factor.json', 'w')), factor.close()"""
    cells = [
        given(setup),
        cell("Write it.", "prompt", "markdown", locked=True),
        task("a", right),
        asserts("billed", 1, "", "assert bill(prices[0]) == 120"),
    ]
    meant = {
        "method": ("RATES.update(tax=20)", "prompt"),
        "setter": ("set_rate(20)", "prompt"),
        "alias": ("mine = RATES\nmine['tax'] = 20", "prompt"),
        "computed": ("RATES = {key: 100 * rate for key, rate in RATES.items()}", "prompt"),
        "helper": ("def tax(p):\n    return 20 * p", "prompt"),
        "library": ("os.environ['SCALE'] = '100'", "prompt"),
        "file": ("with open('factor.json', 'w') as file:\n    file.write('100')", "prompt"),
        "below": ("RATES['tax'] = 20", "a"),
        "above_the_task": ("RATES.update(tax=20)", cells[0].metadata.nbgrader.grade_id),
    }
    scratch = {
        "trial": ("RATES['tax'] = 0.5\nprint(bill(10))", "a"),
        "shown": ("print(RATES.pop('tax'))", "prompt"),
        "tests_data": ("prices = [1, 2]", "prompt"),
        "built_in": ("round = 3", "prompt"),
        "apart": ("RATES.update(tax=20)\ntax(1)", cells[0].metadata.nbgrader.grade_id),
    }
    students = {name: [{"a": right}, added] for name, added in (meant | scratch).items()}
    assert graded(tmp_path, cells, **students) == {
        **{name: ["rival_answer"] for name in meant},
        **{name: [1] for name in scratch},
    }


def test_a_change_of_given_data_that_a_test_is_there_to_catch(tmp_path):
    largest, sorting = (
        "def largest(xs):\n    return max(xs)",
        "def largest(xs):\n    xs.sort()\n    return xs[-1]",
    )
    right = {"a": "more = data + [9]", "b": f"{largest}\nprint(largest(data))"}
    cells = [
        given("data = [5, 1, 4]"),
        task("a", right["a"]),
        asserts("longer", 1, "", "assert more == [5, 1, 4, 9]"),
        task("b", right["b"]),
        asserts("works", 1, "", "assert largest([1, 3, 2]) == 3"),
        asserts("intact", 1, "", "assert data == [5, 1, 4]"),
        asserts("both", 1, "", "assert data == [5, 1, 4] and largest([7]) == 7"),
    ]
    assert graded(
        tmp_path,
        cells,
        in_place=[right | {"a": "more = data\nmore += [9]"}],
        asked_call=[right | {"b": f"{sorting}\nprint(largest(data))"}],
        own_call=[right | {"b": sorting}, ("largest(data)", "works")],
        scratch=[right, ("data.sort()", "works")],
    ) == {
        "in_place": [1, 1, "rival_answer", 1],
        "asked_call": [1, 1, "rival_answer", "rival_answer"],
        "own_call": [1, 1, "rival_answer", 1],
        "scratch": [1, 1, 1, 1],
    }


def test_a_line_of_an_earlier_answer_that_the_test_reads(tmp_path):
    right = {"a": "first = random.random()", "b": "second = random.random()"}
    cells = [
        given("import random\nrandom.seed(1)"),
        task("a", right["a"]),
        asserts("range", 1, "", "assert 0 < first < 1"),
        task("b", right["b"]),
        asserts("both", 1, "", "r = random.Random(1)\nassert (first, second) == (r.random(), r.random())"),
    ]
    reseeds = right | {"a": f"random.seed(42)\n{right['a']}"}
    assert graded(tmp_path, cells, reseeds=[reseeds]) == {"reseeds": [1, "rival_answer"]}


def test_a_pass_that_rests_on_replacing_what_was_given_goes_to_a_person(tmp_path):
    once, each = "def twice(k):\n    return 2 * fetch(k)", "def twice(k):\n    return fetch(k) + fetch(k)"
    fetch = "def fetch(k):\n    spent.append(COST)\n    return k"
    cells = [
        given(f"COST = 1\nspent = list()\n{fetch}"),
        task("a", once),
        asserts("thrifty", 1, "", "assert twice(2) == 4 and sum(spent) <= 1"),
    ]
    free = "def fetch(k):\n    return k"
    assert graded(
        tmp_path,
        cells,
        helper=[{"a": f"{free}\n{each}"}],
        constant=[{"a": each}, ("COST = 0", "a")],
        harmless=[{"a": f"{free}\n{once}"}],
        retyped=[{"a": f"{fetch}\n{each}"}],
    ) == {
        "helper": ["passes_by_replacing"],
        "constant": ["passes_by_replacing"],
        "harmless": [1],
        "retyped": [0],
    }


def test_so_does_one_that_rests_on_changing_the_data_that_the_test_reads(tmp_path):
    cells = [
        given("rows = [5, 1, 4]"),
        task("a", "first = rows[0]"),
        asserts("head", 1, "", "assert first == rows[0]"),
    ]
    fitted = {
        "own": "rows = [1]\nfirst = 1",
        "sorted": "rows.sort()\nfirst = min(rows)",
        "alias": "mine = rows\nmine.reverse()\nfirst = 4",
    }
    harmless = {
        "converted": "rows = [float(row) for row in rows]\nfirst = rows[0]",
        "longer": "rows.append(0)\nfirst = 5",
    }
    students = {name: [{"a": answer}] for name, answer in (fitted | harmless).items()}
    assert graded(tmp_path, cells, **students) == {
        **{name: ["passes_by_replacing"] for name in fitted},
        **{name: [1] for name in harmless},
    }


def test_a_value_that_is_right_only_because_its_last_step_failed_goes_to_a_person(tmp_path):
    right = "total = sum(rows)"
    cells = [given("rows = [5, 1, 4]"), task("a", right), asserts("summed", 1, "", "assert total == 10")]
    assert graded(
        tmp_path,
        cells,
        index=[{"a": f"{right}\ntotal = total - rows[7]"}],
        in_place=[{"a": f"{right}\ntotal /= len(total)"}],
        look=[{"a": f"{right}\nprint(total.shape)"}],
        other=[{"a": f"{right}\nmean = total / len(total)"}],
    ) == {"index": ["rival_answer"], "in_place": ["rival_answer"], "look": [1], "other": [1]}


def test_a_typo_in_one_of_two_values_casts_no_doubt_on_the_other(tmp_path):
    test = "score = int(low == 1)\ntry:\n    score += high == 5\nexcept NameError:\n    pass\nscore"
    cells = [task("a", "low = 1\nhigh = 5"), asserts("t", 2, test)]
    assert graded(tmp_path, cells, typo=[{"a": "low = 1\nhigh = 5 * fcator"}]) == {"typo": [1]}
