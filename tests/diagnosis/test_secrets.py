"""What only the master or a hidden test holds stays out of feedback. Every secret here starts with `zz`."""

import re
import zlib

import pytest
from support import CONFIGURED, Sample, answer, asserts, cell

from autograder.common.compare import difference

SETUP = """import contextlib, io, pytest, unittest, zlib
case = unittest.TestCase()
ages = [23, 45, 31, 62, 18, 77, 54]
def said(function, value):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        function(value)
    return out.getvalue()
def check_hash(value, wanted):
    assert zlib.crc32(value.encode()) == wanted"""
BRACKETS = "(([{<>}]))((!?"
# By question: its first line, the solution, a wrong one, the visible test and the hidden one.
WITHHELD = {
    "printed": ("()", "'zzkey'", "''", "print('Yours:', printed())", "assert printed() == 'zzkey'"),
    "typed": ("()", "'zzkey'", "''", "case.assertIsInstance(typed(), str)", "assert typed() == 'zzkey'"),
    "hashed": ("()", "'zzkey'", "''", "check_hash(hashed(), HASH)", ""),
    "near": ("(xs)", "sum(xs) / 7", "40", "assert abs(near(ages) - 44) < 1", "assert near(ages) > 44.2"),
    "constant": ("(n)", "'zzkey'", "''", "", "assert constant(5) == 'zzkey'"),
    "spoken": ("(n)", "print('zzkey')", "print()", "", "assert said(spoken, 50) == 'zzkey\\n'"),
    "chosen": ("(n)", "['zzlow', 'zzhigh'][n > 50]", "''", "", "assert chosen(10) > chosen(90)"),
    "total": ("(xs)", "sum(xs) / 10", "max(xs)", "", "assert total([400, 2, 40]) == 44.2 > total([20, 5])"),
    "motto": ("(n)", "lambda: 'zzkey'", "lambda: ''", "", "assert motto(50)() == 'zzkey'"),
    "signs": ("(s, n)", "len(s) < n", "True", "", f"assert not signs('{BRACKETS}', 7)"),
    "named": ("(**k)", "sum(k.values())", "0", "", "assert named(zzname=30) == 30\nassert named(zz=40)"),
}
HELPED = {
    "mirrored": ("(s)", "s == s[::-1]", "len(s) == 2", "", "assert mirrored('zzazz')"),
    "common": ("(a, b)", "a & b", "a | b", "", "assert common({1, 20, 731}, {20, 731, 4}) == {20, 731}"),
    "size": ("(z)", "abs(z)", "z.real", "", "assert size(30 + 40j) == 50"),
    "third": ("(x)", "x / 3", "x / 2", "assert third(1) == pytest.approx(0.333, abs=0.01)", ""),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    master, wrong = [cell(f"{SETUP}\nHASH = {zlib.crc32(b'zzkey')}", "setup", locked=True)], {}
    for name, (parameters, solution, slip, visible, hidden) in (WITHHELD | HELPED).items():
        head = f"def {name}{parameters}:"
        master += [answer(f"{name}_answer", head, f"return {solution}"), asserts(name, 1, visible, hidden)]
        wrong[f"{name}_answer"] = f"{head}\n    return {slip}"
    course = Sample.plain(tmp_path_factory.mktemp("secrets"), master)
    course.submit("ada", course.work(wrong))
    assert "No diagnosis" not in course.autograder("grade")
    return course


def test_no_key_or_hidden_input_is_in_a_failing_call(course):
    assert course.scores() == {"ada": 0}
    examples = str([question["counter_example"] for question in course.result("ada")["questions"]])
    assert not [secret for secret in ("zz", "44.2", BRACKETS) if secret in examples]


def test_words_sets_and_complex_numbers_are_disguised(course):
    examples = {question["id"]: question["counter_example"] for question in course.result("ada")["questions"]}
    assert examples["mirrored"]["call"] == "mirrored('ttott')"
    assert examples["common"]["call"].startswith("common(set([")
    assert examples["size"]["call"].startswith("size(complex(")
    assert examples["third"]["expected"] == "0.333"


def test_a_difference_quotes_no_key():
    assert "zz" not in difference({"zzword": 1}, {"zzword": 2})


def test_a_hidden_region_outside_a_test_runs_as_under_nbgrader_and_is_not_shown(tmp_path):
    def hiding(source, lines):
        return f"{source}\n### BEGIN HIDDEN TESTS\n{lines}\n### END HIDDEN TESTS"

    stub = answer("a", "def f():", "return 'zzkey'")
    stub.source = hiding(stub.source, "assert f() == 'zzkey', 'zzmessage'")
    course = Sample(tmp_path)
    course.write_master(
        [
            cell(hiding("print('Ready')", "key = 'zzkey'\nprint(key)"), "setup", locked=True),
            stub,
            asserts("t", 1, "", "assert f() == key"),
        ]
    )
    (tmp_path / "nbgrader_config.py").write_text(f"{CONFIGURED}c.ClearHiddenTests.enforce_metadata = False")
    course.autograder("build")
    course.submit("blank", course.work({}).add("%whos", after="setup"))
    course.submit("right", course.work({"a": "def f():\n    return 'z' + 'zkey'"}).add("%whos", after="a"))
    course.autograder("grade")
    course.autograder("feedback")
    assert course.scores() == {"blank": 0, "right": 1}
    for student in ("blank", "right"):
        assert "Ready\\n" in str(course.graded_cells(student))
        assert not re.search("zzkey|zzmessage", course.page(student))
