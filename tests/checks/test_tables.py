"""Checks of functions that take and return pandas's tables: directly, and in a graded course."""

import numpy as np
import pandas as pd
import pytest
from support import Sample, answer, asserts, cell

from autograder.checks import Failed, assert_by_class, assert_matches, assert_pure
from autograder.checks.subject import Link, LocalNotebook, Subject
from autograder.common.compare import difference, show

SERIES = pd.Series([1 / 3, 2.0], ["a", "b"])
FRAME = pd.DataFrame({"x": [1 / 3, np.nan], "n": [1, 2], "word": ["u", None]}, ["a", "b"])


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        (SERIES.astype("float32").rename("mean").rename_axis("key"), SERIES),
        (SERIES.set_axis(pd.CategoricalIndex(["a", "b"])), SERIES),
        (FRAME.convert_dtypes(), FRAME),
        (FRAME, FRAME.convert_dtypes()),
        (SERIES.set_axis([0.1 + 0.2, 1]), SERIES.set_axis([0.3, 1])),
        (SERIES.to_numpy(), SERIES.reset_index(drop=True)),
        (SERIES, np.array([1 / 3, 2])),
        (SERIES, (1 / 3, 2)),
        (SERIES.index, {"b", "a"}),
        (SERIES.to_frame(), [[1 / 3], [2]]),
    ],
)
def test_alike(actual, expected):
    assert difference(actual, expected) is None


@pytest.mark.parametrize(
    ("actual", "expected", "words"),
    [
        (SERIES.set_axis(["a", "c"]), SERIES, "other row labels"),
        (SERIES[::-1], SERIES, "rows in another order"),
        (SERIES.to_numpy(), SERIES, "not a Series"),
        (SERIES.to_frame(), SERIES, "not a Series"),
        (SERIES.astype(str), SERIES, "holds text"),
        (FRAME.rename(columns=str.upper), FRAME, "other column labels"),
        (FRAME[["n", "x", "word"]], FRAME, "columns in another order"),
        (FRAME.T, FRAME, "wrong way round"),
        (FRAME.assign(word="u"), FRAME, "wrong in a column"),
        (FRAME.fillna({"x": 0}), FRAME, "wrong in a column"),
        ([SERIES, SERIES.set_axis([0, 1])], [SERIES, SERIES], "part 2, which has other row labels"),
        (
            pd.Series(pd.to_datetime(["2024-01-02"])),
            pd.Series(pd.to_datetime(["2024-01-01"])),
            "other values",
        ),
        (np.ma.array([1, 2], mask=[0, 1]), np.ma.array([1, 2], mask=[1, 0]), "masks other entries"),
    ],
)
def test_different(actual, expected, words):
    assert words in difference(actual, expected)


def test_a_table_is_marked_by_part():
    assert_matches(FRAME.assign(n=0), FRAME, part="x")
    assert_matches(SERIES, (1 / 3, 9), part=0)
    assert_by_class((SERIES.index[::-1], SERIES[::-1]), (["a", "b"], SERIES), 1)
    for result in FRAME.assign(n=0), FRAME.drop(columns="n"), FRAME.to_numpy():
        with pytest.raises(Failed):
            assert_matches(result, FRAME, part="n")


def test_a_table_is_shown_with_its_labels():
    assert show(SERIES) == "Series([0.333333, 2], index=['a', 'b'])"
    assert show(FRAME[["n"]]) == "DataFrame([[1], [2]], index=['a', 'b'], columns=['n'])"


@pytest.mark.parametrize(
    "change",
    [
        "t.loc['a', 'x'] = 5",
        "t['more'] = 1",
        "t.index = ['b', 'a']",
        "t.index.name = 'key'",
        "t.rename(columns=str.upper, inplace=True)",
        "t['word'] = t['word'].astype('category')",
    ],
)
def test_a_changed_table_is_noticed(change):
    names = {"right": lambda t: t.groupby("n").size().sum(), "changes": lambda t: exec(change) or 2}
    notebook = Subject(Link(LocalNotebook(names).ask))
    assert_pure(notebook.right, notebook.right, [FRAME], [FRAME])
    with pytest.raises(Failed, match="changed an argument"):
        assert_pure(notebook.changes, notebook.right, [FRAME], [FRAME])


CHECKS = '''
import pandas as pd
import pytest

from autograder.checks import assert_matches, assert_pure


def sales(rng):
    days = pd.date_range("2024-03-29", periods=6, tz="Europe/Paris")
    return pd.DataFrame({"shop": pd.Categorical(list("bacabc")), "price": rng.uniform(1, 9, 6)}, days)


@pytest.mark.question("means")
def test_means(student, reference, rng):
    """The mean of each shop."""
    table = sales(rng)
    assert_matches(student.means(table), reference.means(table))


@pytest.mark.question("means")
def test_pure(student, reference, rng):
    """The table stays as it was."""
    assert_pure(student.means, reference.means, [sales(rng)], [sales(rng)])


@pytest.mark.question("tally")
def test_tally(student, reference):
    """The counts, and the lengths."""
    assert_matches(student.tally(["a", "bb", "a"]), reference.tally(["a", "bb", "a"]))
'''
MEANS = "t.groupby('shop', observed=True)['price'].mean()"
TALLY = "{w: words.count(w) for w in words}, np.array([len(w) for w in words])"
STUDENTS = {
    "right": (f"return {MEANS}", "Counter(words), pd.Series(words, words).str.len()", [2, 1]),
    "float32": (
        f"t = t.astype({{'price': 'float32'}}); return {MEANS}",
        "defaultdict(lambda: 0, Counter(words)), deque(map(len, words))",
        [2, 1],
    ),
    "relabels": (f"return {MEANS}.reset_index(drop=True)", "Counter(set(words)), [1, 2, 1]", [0, 0]),
    "mutates": (f"t['seen'] = True; return {MEANS}", "Counter(words), map(len, words)", [1, 0]),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("tables")
    (root / "solutions/ps1").mkdir(parents=True)
    (root / "solutions/ps1/test_ps1.py").write_text(CHECKS)
    imports = (
        "import numpy as np, pandas as pd\nfrom collections import *\nfrom autograder.student import check"
    )
    visible = [
        "check.call(\"means(pd.DataFrame({'shop': ['b', 'a'], 'price': [0.1, 2]}))\", pd.Series({'a': 2, 'b': 0.1}))",
        "check.call(\"tally(['a', 'bb', 'a'])\", ({'a': 2, 'bb': 1}, [1, 2, 1]))",
    ]
    cells = [
        cell(imports, "setup", locked=True),
        answer("means_answer", "def means(t):", f"return {MEANS}"),
        asserts("means", 2, visible[0], "check.hidden()"),
        answer("tally_answer", "def tally(words):", f"return {TALLY}"),
        asserts("tally", 1, visible[1], "check.hidden()"),
        # With no hidden checks, a visible check gives the mark.
        asserts("visible_means", 1, visible[0]),
        asserts("visible_tally", 1, visible[1]),
    ]
    course = Sample.plain(root, cells)
    for student, (means, tally, _) in STUDENTS.items():
        answers = {
            "means_answer": f"def means(t):\n    {means}",
            "tally_answer": f"def tally(words):\n    return {tally}",
        }
        course.submit(student, course.work(answers))
    course.autograder("grade")
    return course


@pytest.mark.parametrize("student", STUDENTS)
def test_hidden_and_visible_checks_agree_in_the_sandbox(course, student):
    hidden = STUDENTS[student][2]
    visible = [min(score, 1) for score in hidden]
    assert [question["score"] for question in course.result(student)["questions"]] == hidden + visible
