"""Ways in which instructors lay out a plain nbgrader master. Each case is one assignment."""

from plain import given, graded, task
from support import answer, asserts, cell

DOUBLE = "def double(x):\n    return 2 * x"
WRONG = "def double(x):\n    return x"
NEEDS_A_PACKAGE = "import no_such_package\ndef double(x):\n    return no_such_package.double(x)"


def test_an_answer_that_raises_not_implemented_on_purpose_is_no_stub(tmp_path):
    concrete = "class Pet:\n    legs = 4"
    abstract = f"{concrete}\n    def sound(self):\n        raise NotImplementedError"
    partial = "def feed(pet):\n    if pet.legs:\n        raise NotImplementedError"
    cells = [
        given("import pytest"),
        task("a", abstract),
        asserts("abstract", 1, "with pytest.raises(NotImplementedError):\n    Pet().sound()"),
        cell(f"def feed(pet):\n    pass\n{task('b', partial).source}", "b", solution=True),
        asserts("partial", 1, "with pytest.raises(NotImplementedError):\n    feed(Pet())"),
    ]
    students = {
        "redefines": [{"a": f"{concrete}\n{abstract}", "b": f"def feed(pet):\n    pass\n{partial}"}],
        "wrong": [{"a": abstract, "b": "def feed(pet):\n    print(pet)"}],
    }
    assert graded(tmp_path, cells, **students) == {"redefines": [1, 1], "wrong": [1, 0]}


def test_a_half_written_class_is_not_a_blank(tmp_path):
    stub = "    def empty(self):\n        raise NotImplementedError()"
    cells = [
        answer("a", "class Jar:", "def __init__(self):\n        self.beans = 3"),
        asserts("filled", 1, "assert Jar().beans == 3"),
    ]
    half = f"class Jar:\n    def __init__(self):\n        self.beans = len(open('beans.txt').read())\n{stub}"
    assert graded(tmp_path, cells, ada=[{"a": half}]) == {"ada": ["obstacle_in_check"]}


def test_a_blank_above_a_test_does_not_settle_the_earlier_answer_that_it_tests(tmp_path):
    cells = [
        task("a", DOUBLE),
        asserts("visible", 1, "assert callable(double)"),
        task("b", "ten = 10"),
        asserts("of_a", 1, "", "assert double(3) == 6"),
        asserts("of_b", 1, "", "assert ten == 10"),
    ]
    students = {"package": [{"a": NEEDS_A_PACKAGE}], "wrong": [{"a": WRONG}], "blank": [{}]}
    assert graded(tmp_path, cells, **students) == {
        "package": [1, "obstacle", 0],
        "wrong": [1, 0, 0],
        "blank": [0, 0, 0],
    }


def test_a_test_that_looks_the_answer_up_by_its_name_rests_on_it(tmp_path):
    cells = [
        given("def expect(name, argument, value):\n    assert globals()[name](argument) == value"),
        task("a", DOUBLE),
        asserts("looked_up", 1, "expect('double', 3, 6)"),
    ]
    students = {"package": [{"a": NEEDS_A_PACKAGE}], "wrong": [{"a": WRONG}], "right": [{"a": DOUBLE}]}
    assert graded(tmp_path, cells, **students) == {"package": ["obstacle"], "wrong": [0], "right": [1]}


def test_a_test_that_catches_errors_does_not_hide_a_missing_package(tmp_path):
    cells = [
        given(
            "import contextlib\n"
            "def extras():\n    with contextlib.suppress(ImportError):\n        import no_such_extra"
        ),
        task("a", DOUBLE),
        asserts(
            "credit",
            2,
            "extras()\ntry:\n    score = 1 + (double(3) == 6)\nexcept Exception:\n    score = 0\nscore",
        ),
    ]
    students = {
        "package": [
            {"a": "def double(x):\n    import no_such_package\n    return no_such_package.double(x)"}
        ],
        "wrong": [{"a": WRONG}],
    }
    assert graded(tmp_path, cells, **students) == {"package": ["obstacle_in_check"], "wrong": [1]}
