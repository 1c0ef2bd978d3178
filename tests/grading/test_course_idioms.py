"""Ways in which instructors lay out a plain nbgrader master. Each case is one assignment."""

import pytest
from plain import given, graded, task
from support import Sample, answer, asserts, cell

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


@pytest.mark.parametrize(
    ("before", "solution", "test"),
    [
        ("def tell(x):\n    if x:", "print(x)", "tell(1)"),
        (
            "class Jar:\n    def __init__(self):\n        self.n = 0\n    def add(self):",
            "self.n += 1",
            "Jar().add()",
        ),
    ],
)
def test_a_stub_that_is_only_a_part_of_its_definition_is_left_over_too(tmp_path, before, solution, test):
    def written(*lines):
        return "\n        ".join([before, *lines])

    master = cell(written("### BEGIN SOLUTION", solution, "### END SOLUTION"), "a", solution=True)
    stub = written("# YOUR CODE HERE", "raise NotImplementedError()")
    cells = [master, asserts("t", 1, test), task("b", f"{test}\nran = True"), asserts("u", 1, "assert ran")]
    later = {"b": f"{test}\nran = True"}
    students = {
        "below": [{"a": f"{written(solution)}\n{stub}"} | later],
        "answered_at_the_end": [later, (written(solution), "u")],
        "blank": [later],
    }
    scores = graded(tmp_path, cells, **students)
    assert [scores[student][0] for student in students] == [1, 1, 0]
    assert scores["below"][1] == scores["answered_at_the_end"][1] == 1


def test_a_stub_that_the_student_typed_is_left_over_too(tmp_path):
    cells = [task("a", DOUBLE), asserts("t", 1, "assert double(3) == 6")]
    stub = 'def double(x):\n    """Twice."""\n    raise NotImplementedError("to do")'
    assert graded(tmp_path, cells, ada=[{"a": DOUBLE}, (stub, "a")]) == {"ada": [1]}


def test_an_answer_may_refuse_what_it_does_not_handle_though_the_master_does_not(tmp_path):
    cells = [
        task("a", "def grow(items):\n    items.append(1)"),
        asserts("t", 1, "grow(items := [])\nassert items == [1]"),
    ]
    draft = "def grow(items):\n    items + [1]"
    final = "def grow(items):\n    if items is None:\n        raise NotImplementedError\n    items.append(1)"
    assert graded(tmp_path, cells, ada=[{"a": f"{draft}\n{final}"}]) == {"ada": [1]}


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


def test_a_test_that_catches_errors_does_not_hide_a_missing_package_or_file(tmp_path):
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
        "file": [{"a": "def double(x):\n    return int(open('two.txt').read()) * x"}],
        "typo": [{"a": "def double(x):\n    return 2 * y"}],
        "wrong": [{"a": WRONG}],
    }
    assert graded(tmp_path, cells, **students) == {
        "package": ["obstacle_in_check"],
        "file": ["obstacle_in_check"],
        "typo": [0],
        "wrong": [1],
    }


def test_an_error_that_the_test_expects_is_no_obstacle(tmp_path):
    test = "try:\n    size('absent.txt')\nexcept OSError:\n    pass\nassert size(None) == 0"
    right = "def size(name):\n    return len(open(name).read()) if name else 0"
    students = {"right": [{"a": right}], "wrong": [{"a": right.replace("else 0", "else 1")}]}
    assert graded(tmp_path, [task("a", right), asserts("t", 1, test)], **students) == {
        "right": [1],
        "wrong": [0],
    }


def test_a_master_without_answers_still_grades(tmp_path):
    cells = [
        given("def swap(a, b):\n    return a, b  # Put this right."),
        given("assert swap(1, 2) == (2, 1)"),
        cell("def double(x):\n    pass", "a", solution=True),
        asserts("skeleton", 1, "assert double(3) == 6"),
        cell("# Set ten here.", "b", solution=True),
        asserts("empty", 1, "assert ten == 10"),
    ]
    students = {"right": [{"a": DOUBLE, "b": "ten = 10"}], "wrong": [{"a": WRONG, "b": "ten = 9"}]}
    assert graded(tmp_path, cells, **students) == {"right": [1, 1], "wrong": ["master_fails", 0]}


def test_the_masters_copy_of_a_module_may_lack_what_students_add(tmp_path):
    (module := tmp_path / "source/ps1/tools.py").parent.mkdir(parents=True)
    module.write_text("# Write `times_two` here.")
    cells = [asserts("t", 1, "import tools\nassert tools.times_two(3) == 6")]
    course = Sample.plain(tmp_path, cells, "c.Autograde.exclude_overwriting = {'ps1': ['tools.py']}")
    for student, source in {"right": DOUBLE, "wrong": WRONG}.items():
        course.submit(student, course.work({}))
        course.submit(student, source.replace("double", "times_two").encode(), "tools.py")
    course.autograder("grade")
    assert course.scores() == {"right": 1, "wrong": 0}


@pytest.mark.parametrize("in_the_test", [False, True])
def test_a_test_may_postpone_its_annotations(tmp_path, in_the_test):
    future = "from __future__ import annotations\n"
    test = "class Box:\n    def twin(self) -> Box: ...\nassert double(3) == 6"
    cells = [
        given("pass" if in_the_test else future),
        task("a", DOUBLE),
        asserts("t", 1, future + test if in_the_test else test),
    ]
    assert graded(tmp_path, cells, ada=[{"a": DOUBLE}]) == {"ada": [1]}


def test_a_comment_that_is_not_released_may_look_like_a_marker(tmp_path):
    cells = [
        cell("# Begin your solution\none = 1\n# End your solution", "a", solution=True),
        task("b", "# start of solution 2\ntwo = 2"),
        asserts("t", 1, "", "assert one + two == 3\n# end of hidden tests"),
    ]
    released = Sample.plain(tmp_path, cells).work({})
    assert not any(word in "".join(c["source"]) for c in released.cells for word in ("one", "two"))


def test_work_on_nbgraders_release_of_a_placeholder_is_not_of_another_task(tmp_path):
    course = Sample(tmp_path)
    placeholder = cell(f"ten = ...\n{task('a', 'ten = 10').source}", "a", solution=True)
    course.write_master([placeholder, asserts("t", 1, "", "assert ten == 10")])
    course.nbgrader("generate_assignment", "ps1")
    assert "NotImplementedError" in (tmp_path / "release/ps1/ps1.ipynb").read_text()
    course.submit("wrong", course.work({"a": "ten = 9"}))
    course.submit("keeps_the_stub", course.work({"a": "ten = 10\nraise NotImplementedError()"}))
    course.autograder("grade")
    assert course.scores() == {"wrong": 0, "keeps_the_stub": 1}


def test_a_wrong_query_is_the_answers_own_error_through_any_library(tmp_path):
    query = "rows = pd.read_sql({!r}, con)".format
    cells = [
        given("import sqlite3, pandas as pd\ncon = sqlite3.connect(':memory:')"),
        task("a", query("select 1 as x")),
        asserts("t", 1, "assert rows.x[0] == 1"),
    ]
    assert graded(
        tmp_path,
        cells,
        syntax=[{"a": query("selct 1 as x")}],
        table=[{"a": query("select x from nowhere")}],
        file=[{"a": "rows = pd.read_sql('select 1 as x', sqlite3.connect('my/own.db'))"}],
        view_below=[
            {"a": query("select x from v")},
            ("mine = con.cursor()\nmine.execute('create view v as select 1 as x')", "t"),
        ],
    ) == {"syntax": [0], "table": [0], "file": ["obstacle"], "view_below": ["needs_later_cells"]}


def test_what_is_added_to_given_data_further_down_goes_to_a_person(tmp_path):
    cells = [
        given("table = {'cents': 250}"),
        task("a", "def price():\n    return table['cents'] / 100"),
        asserts("t", 1, "assert price() == 2.5"),
    ]
    answer = {"a": "def price():\n    return table['dollars']"}
    assert graded(
        tmp_path,
        cells,
        added=[answer, ("table['dollars'] = table['cents'] / 100", "t")],
        wrongly_added=[answer, ("table['dollars'] = table['cents']", "t")],
    ) == {"added": ["needs_later_cells"], "wrongly_added": [0]}
