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
