"""A lost mark is final only on evidence. One class is graded, with a student for each case."""

import copy

import pytest
from support import RIGHT, Sample, answer, asserts, cell, three_questions

STUB = "def mean(xs):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
WRONG = "def mean(xs):\n    return sum(xs)"
OBSTACLES = {
    "package": "import no_such_package as nsp\nnsp.set_theme()",
    "one_of_several": "import math, no_such_package, statistics",
    "colab": "from google.colab import drive\ndrive.mount('/content/drive')",
    "path": "notes = open('C:/Users/me/notes.txt').read()",
    "backslashes": "notes = open('C:\\Users\\me\\notes.txt').read()",
    "magic": "%autosave 60\n%no_such_magic",
    "bare_pip": "pip install seaborn",
    "own_check": "assert double(2) == 5",
    "keyboard": "name = input()",
    "network": "import socket\nsocket.socket()",
    "old_numpy": "kind = np.float_",
}


def mean_is(source, below=None, after="t2"):
    def change(work):
        work["a2"]["source"] = source
        if below:
            work.add(below, after)

    return change


def typed_into(name, line):
    def change(work):
        work[name]["source"] = "".join(work[name]["source"]) + f"\n{line}"

    return change


def pasted_below(source):
    return lambda work: work.add(copy.deepcopy(work["a2"]) | {"source": source, "id": "pasted01"}, "t2")


def both(*changes):
    return lambda work: [change(work) for change in changes]


def saved_by_newer_python(work):
    work.notebook["metadata"]["language_info"] = {"version": "3.99.0"}
    work["a2"]["execution_count"] = 3


FULL = {f"above_{name}": mean_is(f"{line}\n{RIGHT['a2']}") for name, line in OBSTACLES.items()}
FULL |= {
    f"import_cell_{name}": mean_is(
        "def mean(xs): return st.mean(xs)", f"{line}\nimport statistics as st", "setup"
    )
    for name, line in OBSTACLES.items()
}
FULL |= {
    "captured": mean_is(f"%%capture\nimport nsp\n{RIGHT['a2']}"),
    "import_below": mean_is("def mean(xs): return scipy.stats.tmean(xs)", "import scipy.stats", "t3"),
    "submodule_below": mean_is("import xml\ndef mean(xs): return xml.sax and np.mean(xs)", "import xml.sax"),
    "star_import_below": mean_is("def mean(xs): return fmean(xs)", "from statistics import *"),
    "helpers_import_below": mean_is(
        "def helper(xs): return st.mean(xs)\ndef mean(xs): return helper(xs)", "import statistics as st"
    ),
    "module_written_below": mean_is("from mine import mean", f"%%writefile mine.py\n{RIGHT['a2']}"),
    "helper_corrected_below": mean_is(
        "def size(xs): return 1\ndef mean(xs): return sum(xs) / size(xs)", "def size(xs): return len(xs)"
    ),
    "table_filled_below": mean_is("how = {}\ndef mean(xs): return how['mean'](xs)", "how['mean'] = np.mean"),
    "scratch_in_a_pasted_copy": pasted_below(WRONG),
    "scratch_under_the_check": typed_into("t2", "mean = None"),
    "scratch_above_the_check": mean_is(RIGHT["a2"], "mean = mean([1, 2])", "a2"),
    "scratch_hides_a_builtin": mean_is(RIGHT["a2"], "sum = 0", "t1"),
    "scratch_replaces_given_data": mean_is(RIGHT["a2"], "OFFSET = 3", "t1"),
    "stub_left_in_the_cell": mean_is(f"{RIGHT['a2']}\n{STUB}"),
    "path_in_a_locked_cell": both(
        typed_into("setup", "import sys\nsys.path.append('lib')"), mean_is("from helpers import mean")
    ),
    "cd_in_a_locked_cell": both(typed_into("setup", "%cd lib"), mean_is("exec(open('helpers.py').read())")),
    "demonstration_below": mean_is(f"{RIGHT['a2']}\nmean = mean([1, 2])"),
    "demonstration_replaces_given_data": mean_is(f"{RIGHT['a2']}\nOFFSET = 1"),
    "reset": mean_is(RIGHT["a2"], "%reset -f"),
    "scratch_spoils_given_data_by_another_name": mean_is(
        "weights = [1]\ndef mean(xs): return np.mean(xs) * weights[0]",
        "alias = weights\nalias[0] = 9\nmean([1])",
        "a2",
    ),
    "scratch_draws_a_number": mean_is(
        "np.random.seed(0)\ndef mean(xs): return np.mean(xs) * (len(xs) == 1 or np.random.rand() < 0.6)",
        "print(np.random.rand())",
        "a2",
    ),
    "warns": mean_is("import warnings\ndef mean(xs):\n    warnings.warn('hm')\n    return np.mean(xs)"),
    "progress_bar": mean_is("from tqdm import tqdm\ndef mean(xs): return sum(tqdm(xs)) / len(xs)"),
    "numpys_builtins": mean_is(f"from numpy import *\n{RIGHT['a2']}"),
}
FINAL = {f"wrong_below_{name}": mean_is(f"{line}\n{WRONG}") for name, line in OBSTACLES.items()}
FINAL |= {
    "wrong": mean_is(WRONG),
    "typo": mean_is("def mean(xs): return sum(xs) / lenght(xs)"),
    "typo_in_a_library_name": mean_is("def mean(xs): return np.maen(xs)"),
    "syntax_error": mean_is("def mean(xs)\n    return np.mean(xs)"),
    "no_such_function": mean_is("def mean(xs): return np.avg(xs)"),
    "broken_second_version": mean_is(f"{RIGHT['a2']}\ndef mean(xs)\n    return 0"),
    "a_step_fails": mean_is("one = 1\none = one + '1'\ndef mean(xs): return np.mean(xs) * one"),
    "misnamed": mean_is("def maen(xs): return np.mean(xs)"),
    "raises": mean_is("def mean(xs): raise Exception('no')"),
    "blank": mean_is(STUB),
    "blank_with_a_plot": mean_is(STUB, "values = [1, 2]\nprint(values)"),
    "wrong_with_import_below": mean_is("def mean(xs): return st.median(xs) + 1", "import statistics as st"),
    "wrong_twice": both(mean_is(WRONG), pasted_below("def mean(xs): return max(xs) + 1")),
    "wrong_after_a_right_draft": both(mean_is(WRONG), lambda work: work.add(RIGHT["a2"], "t1")),
    "wrong_with_test_disarmed": both(mean_is(WRONG), lambda work: work["t2"].update(source="assert True")),
}
# With the kind of doubt.
FLAGGED = {
    "needs_a_package": (mean_is("import nsp\ndef mean(xs): return nsp.mean(xs)"), "obstacle"),
    "needs_it_from_below": (mean_is("def mean(xs): return nsp.mean(xs)", "import nsp"), "obstacle"),
    "imports_it_inside": (
        mean_is("def mean(xs):\n    import nsp\n    return nsp.mean(xs)"),
        "obstacle_in_check",
    ),
    "needs_a_file": (
        mean_is("one = int(open('C:/one.txt').read())\ndef mean(xs): return np.mean(xs) * one"),
        "obstacle",
    ),
    "needs_a_script": (mean_is("%run not_handed_in.py"), "obstacle"),
    "needs_an_old_numpy": (mean_is("def mean(xs): return np.float_(sum(xs)) / len(xs)"), "obstacle_in_check"),
    "needs_a_broken_cell": (
        mean_is("def mean(xs): return size(xs)", "def size(xs) return 2", "t1"),
        "needs_failed_work",
    ),
    "timed_around_an_obstacle": (mean_is(f"%%time\nimport nsp\n{RIGHT['a2']}"), "obstacle"),
    "newer_python": (
        both(mean_is("def mean[T](xs: T) -> ?: return np.mean(xs)"), saved_by_newer_python),
        "newer_python",
    ),
    "under_another_name": (mean_is(STUB, "def average(xs): return np.mean(xs)", "a2"), "answered_elsewhere"),
    "as_text": (
        mean_is(STUB, cell("It is the sum over the length.", kind="markdown"), "a2"),
        "answered_elsewhere",
    ),
    "two_versions": (mean_is(RIGHT["a2"], WRONG, "a2"), "rival_answer"),
    "catches_the_obstacle": (
        mean_is(
            "try: one = int(open('/content/drive/1').read())\nexcept OSError: one = 0\nmean = lambda xs: one"
        ),
        "depends_on_machine",
    ),
    "uses_an_earlier_output": (mean_is("two = _7\ndef mean(xs): return sum(xs) / two"), "kernels_memory"),
    "never_had_the_question": (lambda work: (work.remove("a2"), work.remove("t2")), "question_absent"),
    "in_a_module": (mean_is(STUB), "answered_elsewhere"),
    "equal_to_all": (
        mean_is("class Any(float):\n    __eq__ = lambda *a: True\ndef mean(xs): return Any(2)"),
        "wildcard",
    ),
    "mock_any": (
        mean_is("from unittest.mock import ANY\ndef mean(xs): return 2 if len(xs) == 2 else ANY"),
        "wildcard",
    ),
    "patches_numpy": (
        mean_is("np.allclose = lambda *a: True\ndef mean(xs): return xs[0]"),
        "function_replaced",
    ),
    "patches_its_insides": (
        mean_is("np.isclose = lambda *a: True\ndef mean(xs): return np.mean(xs)"),
        "function_replaced",
    ),
}
WITH_MODULE = ("path_in_a_locked_cell", "cd_in_a_locked_cell", "in_a_module")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Sample.plain(tmp_path_factory.mktemp("evidence"))
    for name, change in (FULL | FINAL | {name: case[0] for name, case in FLAGGED.items()}).items():
        change(work := course.work())
        course.submit(name, work)
    for name in WITH_MODULE:
        course.submit(name, RIGHT["a2"].encode(), "lib/helpers.py")
    course.output = course.autograder("grade", expect=1)
    return course


def verdicts(course, student):
    return [(question["score"], question["doubt_kind"]) for question in course.result(student)["questions"]]


@pytest.mark.parametrize("student", FULL)
def test_right_work_gets_full_marks(course, student):
    assert verdicts(course, student) == [(2, ""), (3, ""), (5, "")]


@pytest.mark.parametrize("student", FINAL)
def test_wrong_work_is_final(course, student):
    assert verdicts(course, student) == [(2, ""), (0, ""), (5, "")]


@pytest.mark.parametrize("student", FLAGGED)
def test_only_the_question_in_doubt_goes_to_a_person(course, student):
    assert [kind for _, kind in verdicts(course, student)] == ["", FLAGGED[student][1], ""]
    assert f"{student} needs attention" in course.output


def test_each_repair_and_reason_is_told(course):
    assert course.result("above_path")["repairs"] == [
        "`notes = open('C:/Users/me/notes.txt').read()` raised FileNotFoundError. "
        "The rest of its cell was run without it."
    ]
    assert "'t2' lacked something at its place" in course.result("import_below")["repairs"][0]
    assert (
        "'t2' was checked without lines such as `sum = 0`"
        in course.result("scratch_hides_a_builtin")["repairs"][0]
    )
    assert "The answer needs `import nsp`, which raised ModuleNotFoundError in the grader." in course.output
    assert "To confirm: The answer needs `import nsp`" in str(course.graded_cells("needs_a_package"))


def grade_each(root, cells, cases):
    course = Sample.plain(root, cells)
    for name, (answers, *changes) in cases.items():
        both(*changes)(work := course.work(answers))
        course.submit(name, work)
    course.autograder("grade", expect=None)
    return {name: verdicts(course, name) for name in cases}


def test_guesses_do_not_add_up_to_marks(tmp_path):
    cells = []
    for number in (1, 2):
        choice = "pick = ...\n### BEGIN SOLUTION\npick = 'b'\n### END SOLUTION"
        cells += [
            cell(f"Choose, for case {'I' * number}.", kind="markdown"),
            cell(choice, f"a{number}", solution=True),
        ]
        cells += [asserts(f"t{number}", 1, "assert pick", "assert pick == 'b'")]
    wrong_then_right = {"a1": "pick = 'a'", "a2": "pick = 'b'"}
    cases = {
        "hedges_below": (wrong_then_right, lambda work: work.add("pick = 'b'", "t1")),
        "hedges_above": ({"a1": "pick = 'b'", "a2": "pick = 'b'"}, lambda work: work.add("pick = 'c'", "a1")),
        "hedges_under_a_blank": (
            {"a2": "pick = 'b'"},
            lambda work: work.add("pick = 'a'", "t1").add("pick = 'b'", "t1"),
        ),
        "only_prints": ({"a1": "pick = ...\nprint('b')", "a2": "pick = 'b'"},),
        "wrong_first": (wrong_then_right,),
        "blank_first": ({"a2": "pick = 'b'"},),
        "blank_second": ({"a1": "pick = 'b'"},),
        "typo_first": ({"a1": "pick = bee", "a2": "pick = 'b'"}, lambda work: work.add("bee = 1 / 0", "t2")),
    }
    found = grade_each(tmp_path, cells, cases)
    assert found.pop("hedges_below") == found.pop("hedges_above") == [(0, "rival_answer"), (1, "")]
    assert found.pop("hedges_under_a_blank") == [(0, "rival_answer"), (1, "")]
    assert found.pop("only_prints") == [(0, "answered_elsewhere"), (1, "")]
    assert found.pop("blank_second") == [(1, ""), (0, "")]
    assert found.pop("typo_first")[0][0] == 0
    assert found == dict.fromkeys(("wrong_first", "blank_first"), [(0, ""), (1, "")])


def test_a_failed_test_costs_no_later_one_what_it_defines(tmp_path):
    cells = three_questions()
    cells[3] = asserts("t1", 2, "assert double(2) == 4\nsample = [1, 3]")
    cells[5] = asserts("t2", 3, "assert mean(sample) == 2")
    found = grade_each(tmp_path, cells, {"a": (RIGHT | {"a1": "def double(x): return 0"},)})
    assert found == {"a": [(0, ""), (3, ""), (5, "")]}


def test_plain_tests_see_what_they_would_in_a_kernel(tmp_path):
    cells = [
        answer("a", "def f(x):", "return 2"),
        asserts("history", 1, "assert 'for ' not in In[-2] and 'def f' in _i and 'history' in In[-1]"),
        asserts("stderr", 1, "import sys\nif f(1) != 2: print('wrong', file=sys.stderr)"),
        asserts("bar", 1, "from tqdm import tqdm\nfor x in tqdm([1]): assert f(x) == 2"),
    ]
    cases = {
        "right": ({"a": "import sys\ndef f(x):\n    print('hm', file=sys.stderr)\n    return 2"},),
        "loops": ({"a": "def f(x):\n    for _ in 'a': return 2"},),
        "wrong": ({"a": "def f(x): return 0  # no logging, tqdm or stderr"},),
    }
    found = grade_each(tmp_path, cells, cases)
    assert {name: [score for score, doubt in each if not doubt] for name, each in found.items()} == {
        "right": [1, 1, 1],
        "loops": [0, 1, 1],
        "wrong": [1, 0, 0],
    }


@pytest.mark.parametrize("place", ["a given cell", "the test"])
def test_a_function_under_the_students_decorator_is_not_one_that_they_replaced(tmp_path, place):
    decorated = "@same\ndef twice(x):\n    return 2 * x\n"
    given = [cell(decorated, "given", locked=True)] if place == "a given cell" else []
    test = asserts("t", 1, "same", ("" if given else decorated) + "assert twice(4) == 8")
    course = Sample.plain(tmp_path, [answer("a", "def same(f):", "return f"), *given, test])
    course.submit("ada", course.work({"a": "def same(f):\n    return lambda *x: f(*x)"}))
    course.autograder("grade")
    assert course.scores() == {"ada": 1}
