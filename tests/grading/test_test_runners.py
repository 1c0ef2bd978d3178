"""Plain tests that run through unittest or doctest, which hide errors and take up every test that they find."""

import pytest
from plain import given, graded, task
from support import asserts

HALF = '''def half(x):
    """
    >>> half(3)
    1.5
    """
    return {}'''.format
RUNNERS = {
    "unittest": """class Half(unittest.TestCase):
    def test_odd(self):
        self.assertEqual(half(3), 1.5)
assert unittest.main(argv=[""], exit=False, testRunner=QUIET).result.wasSuccessful()""",
    "doctest": "assert doctest.testmod().failed == 0 and half",
    "by_a_helper": "assert gives(half, 3, 1.5)",
    "by_a_module": "import checker\nassert checker.gives(half, 3, 1.5)",
    "by_try": "try:\n    score = int(half(3) == 1.5)\nexcept Exception:\n    score = 0\nscore",
}
GIVES = """def gives(function, argument, result):
    try:
        return function(argument) == result
    except Exception:
        return False"""
SETUP = f"import doctest, io, unittest, xml\nQUIET = unittest.TextTestRunner(io.StringIO())\n{GIVES}"
OWN_TESTS = '''class Mine(unittest.TestCase):
    """
    >>> half(1)
    7
    """
    def test_mine(self):
        self.assertEqual(half(1), 7)'''


@pytest.mark.parametrize("runner", RUNNERS)
def test_an_error_that_the_runner_hides_is_treated_like_any_other(tmp_path, runner):
    (source := tmp_path / "source/ps1").mkdir(parents=True)
    (source / "checker.py").write_text(GIVES)
    cells = [given(SETUP), task("a", HALF("x / 2")), asserts("t", 1, RUNNERS[runner])]
    right, wrong = {"a": HALF("x / 2")}, {"a": HALF("x // 2")}
    reading = {"a": HALF("x / int(open('two.txt').read())")}
    guarded = "try:\n    n = input()\n    def half(x): return x / 2\nexcept Exception:\n    pass"
    assert graded(
        tmp_path,
        cells,
        helper_below=[{"a": HALF("div(x, 2)")}, ("def div(a, b):\n    return a / b", "t")],
        import_below=[{"a": HALF("operator.truediv(x, 2)")}, ("import operator", "t")],
        wrong_helper_below=[{"a": HALF("div(x, 2)")}, ("def div(a, b):\n    return a // b", "t")],
        submodule_below=[{"a": HALF("xml.dom and x / 2")}, ("import xml.dom", "t")],
        file_below=[reading, ("open('two.txt', 'w').write('2')", "t")],
        no_file=[reading],
        own_error=[{"a": HALF("fail()") + "\nclass Odd(Exception): pass\ndef fail(): raise Odd"}],
        typo=[{"a": HALF("y / 2")}],
        keyboard=[{"a": guarded}],
        own_tests=[right, (OWN_TESTS, "a")],
        wrong_with_own_tests=[wrong, (OWN_TESTS, "a")],
    ) == {
        **{
            name: [1]
            for name in ("helper_below", "import_below", "submodule_below", "file_below", "own_tests")
        },
        "no_file": ["obstacle_in_check"],
        **{name: [0] for name in ("wrong_helper_below", "typo", "own_error", "wrong_with_own_tests")},
        "keyboard": ["depends_on_machine"],
    }


def test_an_error_that_the_runner_expects_is_no_obstacle(tmp_path):
    right = "def size(name):\n    return len(open(name).read()) if name else 0"
    test = RUNNERS["unittest"].replace(
        "self.assertEqual(half(3), 1.5)",
        "self.assertRaises(OSError, size, 'absent')\n        assert size('') == 0",
    )
    cells = [given(SETUP), task("a", right), asserts("t", 1, test)]
    assert graded(tmp_path, cells, wrong=[{"a": right.replace("else 0", "else 1")}]) == {"wrong": [0]}
