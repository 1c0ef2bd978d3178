"""The text classifier's reference, held to scikit-learn, and the loaders that students get with it."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.special import softmax
from sklearn.dummy import DummyClassifier
from sklearn.metrics import log_loss
from sklearn.naive_bayes import MultinomialNB

from autograder.common.errors import UserError
from autograder.practice.bank import Bank

ROOT = Path(__file__).parents[2]
ROWS = "".join(f'{label},"café {label}, no. {row}"\n' for row in range(20) for label in ("tea", "jam"))


@pytest.fixture(scope="module")
def reference(load_reference):
    return load_reference("text_classifier")


@pytest.fixture(scope="module")
def load():
    return runpy.run_path(ROOT / "source/text_classifier/corpora.py")["load"]


@pytest.fixture
def load_csv(load, tmp_path):
    def save_and_load(text, encoding="utf-8"):
        (tmp_path / "texts.csv").write_bytes(text.encode(encoding))
        return load(tmp_path / "texts.csv")

    return save_and_load


def listed(corpus):
    return [list(zip(*part, strict=True)) for part in corpus]


def test_matches_scikit_learn_on_docstrings(reference, load):
    train, _, test = load("docstrings")
    assert not set(train.texts) & set(test.texts)
    X, X_test, _ = reference.vectorize(train.texts, test.texts)
    classes, prior, theta = reference.fit_sparse(X, train.labels, 0.1)
    scores = reference.sparse_scores(X_test, prior, theta)
    library = MultinomialNB(alpha=0.1).fit(X, train.labels)
    assert_allclose(scores, library.predict_joint_log_proba(X_test))
    assert list(reference.predict(scores, classes)) == list(library.predict(X_test))
    baseline = DummyClassifier().fit(X, train.labels).score(X_test, test.labels)
    assert reference.majority_baseline(train.labels, test.labels) == pytest.approx(baseline)
    naive, _ = reference.duel(np.arange(len(train.labels)), train, test, 0.1)
    assert naive == pytest.approx(library.score(X_test, test.labels))
    assert naive > baseline


def test_log_loss_matches_scikit_learn(reference):
    scores, classes = np.random.default_rng(0).normal(-20, 2, (6, 3)), np.array(["a", "b", "c"])
    y = classes[[2, 0, 1, 1, 2, 2]]
    assert_allclose(reference.mean_log_loss(scores, classes, y), log_loss(y, softmax(scores, axis=1)))


def test_unsmoothed_model_vetoes_without_nan(reference):
    X, queries, _ = reference.vectorize(["plum jam", "mint tea"], ["plum", "plum tea", "unheard"])
    classes, prior, theta = reference.fit_sparse(X, np.array(["jam", "tea"]), 0)
    scores = reference.sparse_scores(queries, prior, theta)
    assert_allclose(np.exp(scores), [[0.25, 0], [0, 0], [0.5, 0.5]])
    assert list(reference.predict(scores, classes)) == ["jam"] * 3
    assert reference.mean_log_loss(scores, classes, np.array(["jam"] * 3)) == np.inf


@pytest.mark.parametrize("seed", range(3))
def test_bank_keys(reference, seed):
    paths = "source/text_classifier/practice.yaml", "solutions/text_classifier/quiz.yaml"
    drawn = {v.question.id: v.draw.values for path in paths for v in Bank(ROOT / path).variants(seed)}
    given = drawn["two_text_loss"]
    scores = np.log([[given[name], 1 - given[name]] for name in ("good", "bad")])
    assert_allclose(given["answer"], reference.mean_log_loss(scores, np.arange(2), np.zeros(2)))
    given = drawn["unknown_words"]
    sizes, plum = np.array([given["jam"], given["tea"]]), np.array([[given["ratio"]], [1]]) / 10
    scores = reference.sparse_scores(
        sparse.csr_array([[1, 0]]), sizes / sizes.sum(), np.hstack([plum, 1 - plum])
    )
    assert_allclose(given["answer"], softmax(scores)[0, 0])


def test_csv_is_split_by_label(load_csv):
    corpus = load_csv("label,text\n" + ROWS)
    assert [list(part.labels) for part in corpus] == [["jam"] * n + ["tea"] * n for n in (12, 3, 5)]
    assert len({text for part in corpus for text in part.texts}) == 40


def test_csv_from_a_spreadsheet_reads_like_a_clean_one(load_csv):
    saved = ("Label, Text\n" + ROWS + ",\n\n").replace("\n", "\r\n")
    assert listed(load_csv(saved, "utf-8-sig")) == listed(load_csv("label,text\n" + ROWS))


def test_csv_may_fix_its_own_split(load_csv):
    corpus = load_csv("split,label,text\ntest,a,four\ntrain,a,one\nval,b,three\ntrain,b,two\n")
    assert [list(part.texts) for part in corpus] == [["one", "two"], ["three"], ["four"]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "header"),
        ("label;text\na;one\n", "comma"),
        ("label,text\n", "no texts"),
        ("label,text\na,one, two\n", "line 2: expected 2 fields"),
        ('label,text\na,"one\nb,two\n', "quotation"),
        ("label,text\n,one\n", "label is empty"),
        ("label,text\na,one\n", "different labels"),
        ("label,text\n" + ROWS + "Tea,one\n", "'Tea' has 1"),
        ("split,label,text\ndev,a,one\n", "train, val or test"),
        ("split,label,text\ntrain,a,one\ntest,b,two\n", "split is 'val'"),
        ("split,label,text\ntrain,a,one\nval,a,two\ntest,b,three\n", "label 'b'"),
    ],
    ids=lambda value: value[-25:],
)
def test_bad_csv_names_the_cause(load_csv, text, cause):
    with pytest.raises(UserError, match=cause):
        load_csv(text)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_other_encodings_are_refused(load_csv, encoding):
    with pytest.raises(UserError, match="UTF-8"):
        load_csv("label,text\n" + ROWS, encoding)


def test_missing_and_oversized_files_are_refused(load, tmp_path):
    path = tmp_path / "large.csv"
    with pytest.raises(UserError, match="no file"):
        load(path)
    with path.open("wb") as file:
        file.truncate(20_000_001)
    with pytest.raises(UserError, match="20 MB"):
        load(path)


def test_newsgroups_are_labelled_by_name(load, monkeypatch):
    texts = [f"post {row}" for row in range(20)] + ["\n"]
    posts = SimpleNamespace(data=texts, target=np.arange(21) % 2, target_names=["sci.med", "sci.space"])
    monkeypatch.setattr("sklearn.datasets.fetch_20newsgroups", lambda **_: posts)
    label_of = dict(row for part in listed(load("newsgroups")) for row in part)
    assert label_of == {f"post {row}": posts.target_names[row % 2] for row in range(20)}
