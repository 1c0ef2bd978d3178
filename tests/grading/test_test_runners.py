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
    "by_try": "try:\n    score = int(half(3) == 1.5)\nexcept Exception:\n    score = 0\nscore",
}
SETUP = "import doctest, io, unittest\nQUIET = unittest.TextTestRunner(io.StringIO())"
OWN_TESTS = '''class Mine(unittest.TestCase):
    """
    >>> half(1)
    7
    """
    def test_mine(self):
        self.assertEqual(half(1), 7)'''


@pytest.mark.parametrize("runner", RUNNERS)
def test_an_error_that_the_runner_hides_is_treated_like_any_other(tmp_path, runner):
    cells = [given(SETUP), task("a", HALF("x / 2")), asserts("t", 1, RUNNERS[runner])]
    right, wrong = {"a": HALF("x / 2")}, {"a": HALF("x // 2")}
    guarded = "try:\n    n = input()\n    def half(x): return x / 2\nexcept Exception:\n    pass"
    assert graded(
        tmp_path,
        cells,
        helper_below=[{"a": HALF("div(x, 2)")}, ("def div(a, b):\n    return a / b", "t")],
        import_below=[{"a": HALF("operator.truediv(x, 2)")}, ("import operator", "t")],
        wrong_helper_below=[{"a": HALF("div(x, 2)")}, ("def div(a, b):\n    return a // b", "t")],
        typo=[{"a": HALF("y / 2")}],
        keyboard=[{"a": guarded}],
        own_tests=[right, (OWN_TESTS, "a")],
        wrong_with_own_tests=[wrong, (OWN_TESTS, "a")],
    ) == {
        **{name: [1] for name in ("helper_below", "import_below", "own_tests")},
        **{name: [0] for name in ("wrong_helper_below", "typo", "wrong_with_own_tests")},
        "keyboard": ["depends_on_machine"],
    }
