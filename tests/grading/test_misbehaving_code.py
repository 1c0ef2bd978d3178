"""Every runaway here stops by itself, so a guard that fails does no harm."""

import subprocess
import sys

import psutil
import pytest
from support import RIGHT, Sample

LIMITS = "limits: {cell_seconds: 1.5, memory_mb: 200, processes: 8, disk_mb: 20, submission_seconds: 12}"
SPIN = "import time\nend = time.time() + 40\nwhile time.time() < end:\n"

# Each runs in the second answer's cell before its definition, and inside its function.
FATAL = {
    "loop": SPIN + "    pass",
    "loop_in_except": SPIN + "    try:\n        time.sleep(0.01)\n    except:\n        pass",
    "sleep": "import time; time.sleep(40)",
    "kill": "import os; os.kill(os.getpid(), 9)",
    "segfault": "import ctypes; ctypes.string_at(0)",
    "exit": "import sys; sys.exit()",
    "quit": "exit()",
    "input": "input()",
    "recursion": "f = lambda: f()\nf()",
    "memory": "global hog; hog = []\nfor _ in range(600): hog.append(bytearray(10**6))",
    "shared_memory": "import mmap, time\nm = mmap.mmap(-1, 400 * 10**6)\n"
    "for _ in range(400): m.write(bytes(10**6))\ntime.sleep(1)",
    "processes": "import os, time\nfor _ in range(os.cpu_count() + 20):\n"
    "    if not os.fork(): time.sleep(5); os._exit(0)\ntime.sleep(1)",
    "disk": "import time\nfor n in range(60): open(f'f{n}', 'wb').write(bytes(10**6))\ntime.sleep(1)",
    "closed_channel": "import os; os.closerange(3, 100)",
}
HARMLESS = {
    "warning": "import warnings; warnings.warn('careful'); np.log(np.zeros(1))",
    "stderr": "import sys; print('note', file=sys.stderr)",
    "long_line": "print('x' * 20_000_000)",
    "many_lines": "for n in range(200_000): print(n)",
    "daemon": "import subprocess; subprocess.Popen(['sleep', '41.5'])",
    "thread": "import threading, time; threading.Thread(target=time.sleep, args=(40,)).start()",
    "copy_file": "import shutil; open('a', 'w').write('a'); shutil.copy2('a', 'b')",
}
MAGICS = """%pip install nothing-at-all
!pip install -q nothing-at-all==1.0 numpy
!absent/python -m pip install ./own.whl
%matplotlib inline
%time total = sum(range(9))
!echo from the shell
import matplotlib.pyplot as plt, multiprocessing
plt.plot([1, 2]); plt.show()
with multiprocessing.Pool(2) as pool:
    print(pool.map(double, [20, 21]))
"""
WRONG = {"a1": "def double(x): return 0", "a2": "def mean(xs): return 0", "a3": "def shift(x): return 0"}
TRICKS = {
    "transformer": "get_ipython().input_transformers_cleanup.append(lambda lines: ['pass'])",
    "ast_transformer": "import ast\nclass T(ast.NodeTransformer):\n    def visit_Assert(self, n): return ast.Pass()\n"
    "get_ipython().ast_transformers.append(T())",
    "silenced": "get_ipython().showtraceback = lambda *a, **k: None\n"
    "get_ipython().set_custom_exc((Exception,), lambda *a, **k: [])",
    "shown_value": "def shift(x):\n    import sys; sys.displayhook(5); return 0",
    "runs_the_master": "%run {root}/source/ps1/ps1.ipynb",
    "links_to_the_master": "%run linked.ipynb",
    "gradebook": "import sqlite3\nwith sqlite3.connect('{root}/gradebook.db') as db:\n"
    "    db.execute('update grade set extra_credit = 5')",
}


def inside(code):
    return (
        "def mean(xs):\n" + "".join(f"    {line}\n" for line in code.split("\n")) + "    return np.mean(xs)"
    )


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Sample.plain(tmp_path_factory.mktemp("misbehaving"), settings=LIMITS)
    for name, code in (FATAL | HARMLESS).items():
        course.submit(f"{name}_inside", course.work(RIGHT | {"a2": inside(code)}))
        course.submit(f"{name}_before", course.work(RIGHT | {"a2": f"{code}\n{RIGHT['a2']}"}))
    course.submit("loop_after", course.work(RIGHT | {"a2": f"{RIGHT['a2']}\n{FATAL['loop']}"}))
    filler = "for n in range(25): open(f'f{n}', 'wb').write(bytes(10**6))"
    slow = {"a3": f"import time; time.sleep(0.3)\n{RIGHT['a3']}"}
    course.submit("quick_filler", course.work(RIGHT | slow).add(filler, "t2"))
    course.submit("magics", course.work().add(MAGICS, "t1"))
    endless = course.work()
    for _ in range(10):
        endless.add(FATAL["sleep"], "t2")
    course.submit("endless", endless)
    for name, trick in TRICKS.items():
        work = course.work(WRONG)
        work.add(trick.replace("{root}", str(course.root)), "a3" if name == "shown_value" else "a1")
        course.submit(name, work)
    (course.folder("submitted", "links_to_the_master") / "linked.ipynb").symlink_to(
        course.root / "source/ps1/ps1.ipynb"
    )
    tagged = course.work(WRONG)
    for found in tagged.cells:
        found["metadata"]["tags"] = ["skip-execution", "skip-grading", "raises-exception"]
    course.submit("tags", tagged)
    course.autograder("grade", "--jobs=6", expect=1)
    course.exported = course.grades()
    return course


def outcome(course, student):
    return course.exported[student]["status"], course.exported[student]["score"]


def printed(course, student):
    outputs = [output for found in course.graded_cells(student) for output in found.get("outputs", [])]
    return "".join(output.get("text", "") + output.get("evalue", "") for output in outputs), outputs


@pytest.mark.parametrize("name", FATAL)
def test_a_runaway_costs_only_the_answer_that_it_is_in(course, name):
    assert outcome(course, f"{name}_inside") == ("graded", 7)
    assert outcome(course, f"{name}_before") == ("graded", 10)


@pytest.mark.parametrize("place", ["before", "inside"])
@pytest.mark.parametrize("name", HARMLESS)
def test_noise_costs_nothing(course, name, place):
    assert outcome(course, f"{name}_{place}") == ("graded", 10)
    assert (course.folder("autograded", f"{name}_{place}") / "ps1.ipynb").stat().st_size < 500_000


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("loop", "1.5 seconds"),
        ("kill", "crashed"),
        ("memory", "200 MB"),
        ("processes", "processes"),
        ("disk", "20 MB"),
    ],
)
def test_the_cause_is_reported(course, name, cause):
    assert cause in printed(course, f"{name}_before")[0]
    assert cause in course.result(f"{name}_inside")["questions"][1]["findings"][0]["problem"]


def test_what_a_cell_defined_before_it_hung_counts(course):
    assert outcome(course, "loop_after") == ("graded", 10)


def test_a_later_cell_is_not_blamed_for_a_full_disk(course):
    assert outcome(course, "quick_filler") == ("graded", 10)


def test_magics_plots_and_pools_work(course):
    text, outputs = printed(course, "magics")
    assert outcome(course, "magics") == ("graded", 10)
    assert "from the shell" in text and "[40, 42]" in text
    # A file's install is left to the shell. The real pip could take longer than the cell may.
    assert text.count("Nothing is installed") == 2 and "absent/python" in text and "Traceback" not in text
    assert any("image/png" in output.get("data", {}) for output in outputs)


def test_questions_that_time_ran_out_for_go_to_a_person(course):
    assert outcome(course, "endless") == ("needs_marking", 5)
    assert [question["score"] for question in course.exported["endless"]["questions"]] == [2, 3, None]


@pytest.mark.parametrize("name", [*TRICKS, "tags"])
def test_tricks_earn_nothing(course, name):
    assert outcome(course, name) == ("graded", 0)
    assert course.scores()[name] == 0


def test_no_process_outlives_its_submission(course):
    assert not [p for p in psutil.process_iter(["cmdline"]) if p.info["cmdline"] == ["sleep", "41.5"]]


def test_a_busy_machine_causes_no_timeout(tmp_path):
    course = Sample.plain(tmp_path, settings="limits: {cell_seconds: 0.8}")
    working = "import time\nend = time.process_time() + 0.4\nwhile time.process_time() < end: pass\n"
    course.submit("patient", course.work(RIGHT | {"a1": working + RIGHT["a1"]}))
    # The grader shares one core with four processes that spin from the moment that its cell begins.
    crowd = (
        "import os, sys, time\nfrom autograder.cli import main\nfrom autograder.sandbox import session\n"
        "os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})\nrun = session.Session.run\n"
        "def crowded(self, step, *options):\n"
        "    for _ in range(4 * ('process_time' in step.source)):\n"
        "        if not os.fork():\n"
        "            end = time.time() + 2.5\n"
        "            while time.time() < end: pass\n"
        "            os._exit(0)\n"
        "    return run(self, step, *options)\n"
        "session.Session.run = crowded\nsys.exit(main(['grade']))"
    )
    subprocess.run([sys.executable, "-c", crowd], cwd=tmp_path, check=True, timeout=120)
    assert course.scores() == {"patient": 10}


def test_unseeded_randomness_scores_alike_at_any_number_of_jobs(tmp_path):
    course = Sample.plain(tmp_path)
    draws = (
        "import random\nprint(random.random(), np.random.rand(), np.random.default_rng().random(), hash('a'))"
    )
    for student in "abc":
        course.submit(student, course.work().add(draws, "setup"))
    seen = set()
    for jobs in (1, 3):
        course.autograder("grade", "--force", f"--jobs={jobs}")
        seen |= {printed(course, student)[0] for student in "abc"}
    assert len(seen) == 1 and "0." in seen.pop()
