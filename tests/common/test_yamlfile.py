import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.common.errors import UserError
from autograder.common.yamlfile import YamlFile


def load(folder, text):
    (folder / "f.yaml").write_bytes(text.encode())
    return YamlFile(folder / "f.yaml").data


def test_scalars_stay_as_typed(tmp_path):
    assert load(tmp_path, "\ufeffa: [no, 4:1, 010, 1e-9, '\\theta']\r\n") == {
        "a": ["no", "4:1", "010", "1e-9", "\\theta"]
    }


def test_a_key_may_be_left_blank(tmp_path):
    assert load(tmp_path, "\ufeffé: {'à' : , b: 1, c: }\nd:\n") == {"é": {"b": "1"}}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a: 1\na: 2", ":2: the key 'a' is given twice"),
        ('a: 1\nb: "\\theta"', ":2: a backslash"),
        ("a: &x [1]\nb: *x", ":1: aliases"),
        ("a: " + "[" * 30 + "]" * 30, "nested more than"),
        ("```yaml\na: 1\n```", ":1: this line is a Markdown fence"),
        ("a:\n  ada:1 day\n  bo: 2 days", ":2: 'ada:' needs a space"),
        ("a:\n  bo: 2 days\n  ada:1 day\nb: 1", ":3: 'ada:' needs a space"),
        ("a: b: c", ":1: mapping values"),
        ("a: 1\noverrides: {ps1: {ada: 7,5}}", ":2: '5' is not a 'key: value'"),
        ("overrides: {ps1: {ada:5}}", "'ada:5' is not a"),
        ("overrides: {ps1: {ada 5, bo: 3}}", "'ada 5' is not a"),
        ("skip: {ps1: first,\n  second}", ":2: 'second' is not a"),
        ("option: {text: Yes, always}", "'always' is not a"),
    ],
)
def test_traps_are_refused_by_line(tmp_path, text, words):
    with pytest.raises(UserError, match=words):
        load(tmp_path, text)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.text("ab:-[]{},'\"\\&*!|#? \n\t"))
def test_any_text_is_data_or_a_user_error(tmp_path_factory, text):
    with contextlib.suppress(UserError):
        assert isinstance(load(tmp_path_factory.getbasetemp(), text), str | list | dict)
