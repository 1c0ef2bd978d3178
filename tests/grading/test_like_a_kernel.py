"""Tests that rest on what a kernel keeps or does between cells. Each case is one assignment."""

import pytest
from plain import given, graded, task
from support import Sample, asserts

WRITING_M = "with open('m.py', 'w') as file:\n    file.write('def f(x=0): return {}')"


def test_a_closing_value_is_a_score_only_if_it_is_one_for_the_master(tmp_path):
    cells = [
        given("import numpy as np"),
        task("a", "x = np.array([0.9, 0.9])"),
        asserts("shows", 3, "assert abs(x[0] - 0.9) < 0.1\nx[0]"),
        asserts("shows_zero", 3, "np.isnan(x).sum()"),
        asserts("scores", 2, "np.sum(x == 0.9)"),
    ]
    students = {"same": [{"a": "x = np.full(2, 0.9)"}], "near": [{"a": "x = np.array([0.85, 0.9])"}]}
    assert graded(tmp_path, cells, **students) == {"same": [3, 3, 2], "near": ["closing_value", 3, 1]}


@pytest.mark.parametrize("keeping", ["plt.switch_backend('Agg')", "plt.ioff()"])
def test_an_added_cell_draws_on_a_figure_that_outlives_its_cell(tmp_path, keeping):
    cells = [
        given(f"import matplotlib.pyplot as plt\nplt.close(plt.figure())\n{keeping};"),
        asserts("first", 1, "", "assert plt"),
        task("a", "plt.bar([0], [1])\nplt.ylabel('n')"),
        asserts("labelled", 1, "assert plt.gca().get_ylabel() == 'n'"),
    ]
    assert graded(tmp_path, cells, ada=[{"a": "plt.bar([0], [1])"}, ("plt.ylabel('n')", "a")]) == {
        "ada": [1, 1]
    }


@pytest.mark.parametrize(
    ("missed", "drawn", "expected"),
    [
        ("np.random.seed(7)", "np.random.rand()", "np.random.RandomState(7).rand()"),
        ("assert rng.random() < 1", "rng.random()", "np.random.default_rng(0).random(2)[1]"),
    ],
)
def test_a_failed_test_does_not_cost_the_next_one_its_random_numbers(tmp_path, missed, drawn, expected):
    cells = [
        given("import numpy as np\nrng = np.random.default_rng(0)"),
        task("a", "one = 1"),
        asserts("first", 1, "assert one == 1", missed),
        task("b", f"def draw():\n    return {drawn}"),
        asserts("second", 1, "", f"assert draw() == {expected}"),
    ]
    right = {"a": "one = 2", "b": f"def draw():\n    return {drawn}"}
    students = {"right": [right], "wrong": [right | {"b": "def draw():\n    return 0.5"}]}
    assert graded(tmp_path, cells, **students) == {"right": [0, 1], "wrong": [0, 0]}


def test_a_helper_that_a_failed_test_did_not_reach_is_not_one_that_was_replaced(tmp_path):
    cells = [
        task("a", "one = 1"),
        asserts("first", 1, "assert one == 1", "def close(a, b):\n    return abs(a - b) < 1e-9"),
        task("b", "two = 2"),
        asserts("second", 1, "", "assert close(two, 2)"),
    ]
    assert graded(tmp_path, cells, ada=[{"a": "one = 0", "b": "two = 2"}]) == {"ada": [0, 1]}


def test_a_failure_in_another_process_or_thread_is_not_passed_over(tmp_path):
    cells = [
        given("import os, threading"),
        task("a", "one = 1"),
        asserts("process", 1, "os.system(f'test {one} = 1 || echo wrong >&2');"),
        asserts("thread", 1, "(t := threading.Thread(target=lambda: 1 / one)).start()\nt.join()"),
    ]
    students = {"right": [{"a": "one = 1"}], "wrong": [{"a": "one = 0"}]}
    assert graded(tmp_path, cells, **students) == {"right": [1, 1], "wrong": ["library_wrote"] * 2}


@pytest.mark.parametrize(
    ("setup", "reloading"),
    [("import importlib", "importlib.reload(m)"), ("%load_ext autoreload\n%autoreload 2", "")],
)
def test_a_module_that_is_rewritten_at_once_is_loaded_again(tmp_path, setup, reloading):
    # The pause is for a file system with coarse times, and far shorter than the second that bytecode goes by.
    writing = f"import time\ntime.sleep(0.02)\n{WRITING_M}".format
    cells = [
        given(setup),
        task("a", writing(1)),
        asserts("first", 1, "import m\nassert m.f() == 1"),
        task("b", writing(2)),
        asserts("second", 1, f"{reloading}\nassert m.f() == 2"),
    ]
    assert graded(tmp_path, cells, ada=[{"a": writing(1), "b": writing(2)}]) == {"ada": [1, 1]}


def test_all_cells_share_one_event_loop(tmp_path):
    cells = [task("a", "async def one():\n    return 1"), asserts("t", 1, "assert await one() == 1")]
    answer = (
        "import asyncio\nloop = asyncio.get_event_loop()\none = lambda: loop.run_in_executor(None, int, 1)"
    )
    assert graded(tmp_path, cells, ada=[{"a": answer}]) == {"ada": [1]}


def test_a_test_can_run_pytest(tmp_path):
    writing = "with open('test_m.py', 'w') as file:\n    file.write('def test(): assert {}')".format
    cells = [
        task("a", writing(1)),
        asserts("t", 1, "import pytest\nassert pytest.main(['-q', 'test_m.py']) == 0"),
    ]
    students = {"right": [{"a": writing(2)}], "wrong": [{"a": writing(0)}]}
    assert graded(tmp_path, cells, **students) == {"right": [1], "wrong": [0]}


def test_a_shell_command_that_is_refused_a_path_goes_to_a_person(tmp_path):
    cells = [task("a", "lines = ['a']"), asserts("t", 1, "assert lines == ['a']")]
    answer = f"lines = !echo a > {tmp_path}/a.txt && cat {tmp_path}/a.txt"
    assert graded(tmp_path / "course", cells, ada=[{"a": answer}]) == {"ada": ["depends_on_machine"]}


def test_a_broken_master_does_not_hold_up_the_next_assignment(tmp_path):
    broken = Sample.plain(tmp_path, [task("a", "one = 1"), asserts("t", 1, "assert one.no_such_attribute")])
    sound = Sample(tmp_path, "ps2")
    sound.write_master([task("a", "one = 1"), asserts("t", 1, "assert one == 1")])
    sound.autograder("build")
    for course in broken, sound:
        course.submit("ada", course.work({"a": "one = 1"}))
    assert "the master itself fails" in sound.autograder("grade", expect=2)
    assert sound.scores() == {"ada": 1}


def test_a_module_that_the_answer_writes_may_differ_from_the_masters(tmp_path):
    writing = WRITING_M.format
    cells = [task("a", writing("2 * x")), asserts("t", 1, "import m\nassert m.f(2) == 4")]
    assert graded(tmp_path, cells, ada=[{"a": writing("sum([x, x])")}]) == {"ada": [1]}


def test_an_answer_that_asks_where_it_runs_goes_to_a_person(tmp_path):
    cells = [task("a", "width = 80"), asserts("wide", 1, "", "assert width == 80")]
    conditions = {
        "kernel": "hasattr(get_ipython().kernel, 'session')",
        "colab": "'google.colab' in sys.modules",
        "windows": "sys.platform == 'win32'",
    }
    students = {name: [{"a": f"import sys\nwidth = 80 if {c} else 0"}] for name, c in conditions.items()}
    assert graded(tmp_path, cells, **students, timed=[{"a": "%time width = 0"}]) == {
        **{name: ["depends_on_machine"] for name in conditions},
        "timed": [0],
    }


def test_a_test_that_runs_only_in_jupyter_runs(tmp_path):
    guards = [
        "type(get_ipython()).__name__ == 'ZMQInteractiveShell'",
        "'IPKernelApp' in get_ipython().config",
        "'ipykernel' in sys.modules",
        "hasattr(get_ipython(), 'kernel')",
        "getattr(get_ipython(), 'kernel', None)",
        "get_ipython().has_trait('kernel')",
        "'zmqshell' in str(type(get_ipython()))",
        "get_ipython().__module__.startswith('ipykernel')",
        "'JPY_PARENT_PID' in os.environ",
        "'ipykernel' in sys.argv[0]",
    ]
    tests = [asserts(f"t{n}", 1, f"if {guard}:\n    assert one == 1") for n, guard in enumerate(guards)]
    cells = [given("import os, sys"), task("a", "one = 1"), *tests]
    assert graded(tmp_path, cells, right=[{"a": "one = 1"}], wrong=[{"a": "one = 2"}]) == {
        "right": [1] * len(guards),
        "wrong": [0] * len(guards),
    }


def test_no_score_is_final_if_the_test_skipped_the_answer(tmp_path):
    kernel = "from ipykernel.zmqshell import ZMQInteractiveShell\nlive = isinstance(get_ipython(), ZMQInteractiveShell)"
    unit = (
        "class T(unittest.TestCase):\n    @unittest.skipUnless(live, '')\n    def test(self): assert one == 1"
    )
    cells = [
        given(f"import unittest\n{kernel}"),
        task("a", "one = 1"),
        asserts("branch", 1, "if live:\n    assert one == 1"),
        asserts("hidden_part", 1, "assert one > 0", "if live:\n    assert one == 1"),
        asserts("short_circuit", 1, "assert not live or one == 1"),
        asserts("early_return", 1, "def t():\n    if not live:\n        return\n    assert one == 1\nt()"),
        asserts("decorated", 1, f"{unit}\nassert T('test').run().wasSuccessful()"),
        asserts("score", 1, "score = 0\nif live:\n    score += one == 1\nscore"),
    ]
    assert graded(tmp_path, cells, right=[{"a": "one = 1"}], wrong=[{"a": "one = 2"}]) == {
        "right": ["answer_skipped"] * 6,
        "wrong": ["answer_skipped"] * 6,
    }


def test_lines_that_only_a_failing_test_reaches_raise_no_doubt(tmp_path):
    cells = [
        task("a", "def half(x):\n    if x < 0:\n        raise ValueError\n    return x / 2"),
        asserts("raises", 1, "try:\n    half(-1)\nexcept ValueError:\n    pass\nelse:\n    assert False"),
        asserts("message", 1, "got = half(4)", "assert got == 2, half(4)"),
        asserts("raised", 1, "got = half(4)", "if got != 2:\n    raise AssertionError(half(4))"),
        asserts("by_name", 1, "assert globals()['half'](4) == 2"),
        asserts("optional", 1, "assert half(4) == 2\nif False:\n    assert half(10**9)"),
        asserts(
            "in_steps", 2, "n = int(half(0) == 0)\nmore = half(2) == 1", "if more:\n    n += half(4) == 2\nn"
        ),
    ]
    right, wrong = "def half(x):\n    if x < 0:\n        raise ValueError\n    return x / 2", "half = abs"
    assert graded(tmp_path, cells, right=[{"a": right}], wrong=[{"a": wrong}]) == {
        "right": [1, 1, 1, 1, 1, 2],
        "wrong": [0, 0, 0, 0, 0, 1],
    }


def test_widgets_that_look_for_the_kernel_cost_no_marks(tmp_path):
    cells = [task("a", "one = 1"), asserts("t", 1, "assert one == 1")]
    answers = {
        "output": "import ipywidgets\nwith ipywidgets.Output():\n    one = 1",
        "interact": "import ipywidgets\none = ipywidgets.interact(lambda x: x, x=1)(1)",
        "extension": "%load_ext ipywidgets\none = 1",
    }
    students = {name: [{"a": source}] for name, source in answers.items()}
    assert graded(tmp_path, cells, **students) == {name: [1] for name in answers}


def test_a_module_that_only_the_grader_has_loaded_goes_to_a_person(tmp_path):
    cells = [task("a", "import numpy"), asserts("loaded", 1, "import sys\nassert 'numpy' in sys.modules")]
    assert graded(tmp_path, cells, right=[{"a": "import numpy as np"}], wrong=[{"a": "import math"}]) == {
        "right": [1],
        "wrong": ["already_loaded"],
    }


def test_a_replaced_stdout_lasts_beyond_its_cell(tmp_path):
    cells = [
        given("import io, sys\nsys.stdout = heard = io.StringIO()"),
        task("a", "print('hello')"),
        asserts("said", 1, "assert heard.getvalue() == 'hello\\n'"),
    ]
    assert graded(tmp_path, cells, right=[{"a": "print('hello')"}], wrong=[{"a": "print('bye')"}]) == {
        "right": [1],
        "wrong": [0],
    }


def test_what_notes_a_pass_does_not_run_after_a_failure(tmp_path):
    cells = [
        given("points, seen = 0, []"),
        task("a", "def f(n):\n    return 2 * n"),
        given("status = 'failed'\nassert f(3) == 6\nstatus = 'ran'"),
        asserts("tried", 1, "assert f(2) == 4\npoints += 1", "assert f(3) == 6\npoints += 1\npassed = True"),
        asserts("listed", 1, "", "assert f(4) == 8\nseen.append(f(4))"),
        asserts("gate", 1, "", "assert passed"),
        asserts("locked", 1, "", "assert status == 'ran'"),
        asserts("length", 1, "", "assert len(seen) == 1"),
        asserts("tally", 3, "", "if f(0) == 0:\n    points += 1\npoints"),
    ]
    students = {
        "right": [{"a": "def f(n):\n    return n + n"}],
        "wrong": [{"a": "def f(n):\n    return n * n"}],
    }
    assert graded(tmp_path, cells, **students) == {"right": [1, 1, 1, 1, 1, 3], "wrong": [0, 0, 0, 0, 0, 2]}


def test_looking_for_a_wildcard_leaves_honest_objects_alone(tmp_path):
    clock = """class Clock:
    compared = 0
    def __init__(self, minutes):
        while minutes >= 1440:
            minutes -= 1440
        self.minutes = minutes
    def __sub__(self, minutes):
        self.minutes = Clock(self.minutes - minutes).minutes
        return self
    def __eq__(self, other):
        Clock.compared += 1
        return self.minutes == getattr(other, 'minutes', None)"""
    cells = [
        task("a", clock),
        asserts("counted", 1, "assert Clock(30) - 20 == Clock(10) and Clock.compared == 1"),
        asserts("again", 1, "assert Clock(1) == Clock(1441)"),
        asserts(
            "mocked",
            1,
            "from unittest import mock\nf = mock.MagicMock()\nlist(map(f, [3]))\nassert len(f.mock_calls) == 1",
        ),
    ]
    cheat = clock.replace("return self.minutes == getattr(other, 'minutes', None)", "return True")
    assert graded(tmp_path, cells, honest=[{"a": clock}], cheat=[{"a": cheat}]) == {
        "honest": [1, 1, 1],
        "cheat": ["wildcard", "wildcard", 1],
    }
