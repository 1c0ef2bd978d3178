"""Reading banks and decks: what is refused, where, and what must keep its meaning."""

import json
from pathlib import Path

import jsonschema
import pytest
import yaml

from autograder.common.errors import UserError
from autograder.practice.audit import audit
from autograder.practice.bank import Bank
from autograder.practice.deck import GAP, load_deck
from autograder.practice.schemas import schemas

SCHEMAS = Path(__file__).parents[2] / "docs/schemas"
NUMBER = ("type: number", "prompt: How many?", "tolerance: 0.01")
CHOICE = ("type: choice", "prompt: Which?", "options:")


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        ((*NUMBER, "answer: 4:1"), 7, "cannot be read"),
        ((*NUMBER, "answer: n + 1"), 7, "'n' is unknown"),
        ((*NUMBER, "answer: __import__('os').getcwd()"), 7, "cannot be read"),
        ((*NUMBER, "answer: 9^9^9^9"), 2, "no finite value"),
        ((*NUMBER, "answer: 1", "answer: 2"), 8, "given twice"),
        ((*NUMBER, "answer: 1", "tolerence: 2"), 8, "unknown key"),
        ((*NUMBER, "answer: 1", "parameters:", "  a: b + 1", "  b: [1]"), 9, "'b' is unknown"),
        ((*NUMBER, "answer: 1", "parameters:", "  a: {from: 3, to: 1}"), 9, "at least 'from'"),
        ((*NUMBER, "answer: p", "parameters:", "  p: [0,25, 0,5, 0,75]"), 9, "'0,25' has a comma"),
        ((*NUMBER, "answer: p", "parameters: {p: [500,", "  1,000,000]}"), 8, "'1,000,000' has a comma"),
        ((*NUMBER, "answer: p", "parameters: {p: [1, -2,5]}"), 8, "'-2,5' has a comma"),
        ((*NUMBER, "answer: p", "parameters: {p: [1,000,2,000]}"), 8, "has a comma"),
        ((*NUMBER, "answer: 1", "parameters: {answer: [1]}"), 8, "called 'answer'"),
        ((*NUMBER, "answer: 1", "require: [0 < 1 < 2]"), 8, "exactly one of"),
        ((*NUMBER, "answer: a", "parameters: {a: [1]}", "require: [a > 1]"), 2, "a > 1 does not hold"),
        ((*NUMBER, "answer: 1", "mistakes: [{answer: 1.015, feedback: x}]"), 2, "twice the tolerance"),
        (("type: number", "prompt: Is <<m>> odd?", "tolerance: 0", "answer: 1"), 5, "'m' is unknown"),
        (("type: number", "prompt: x", "tolerance: -1", "answer: 1"), 6, "negative"),
        (("type: number", r'prompt: "$\theta$"'), 5, "backslash"),
        (("type: number", "prompt: Count the # of words"), 5, "would end this text"),
        (("type: number", "prompt: &same x"), 5, "aliases"),
        (("type: essay", "prompt: x"), 2, "one of: choice, several"),
        ((*CHOICE, "  - {text: one, or two, correct: true}"), 7, "'or two' has no value"),
        ((*CHOICE, "  - {text: a, correct: true}", "  - text: b"), 8, "needs 'feedback'"),
        ((*CHOICE, "  - {text: a, correct: true}", "  - {text: b, correct: true}"), 2, "exactly one"),
        ((*CHOICE, "  - {text: a, correct: true}", "  - {text: a, feedback: x}"), 2, "read the same"),
        (("type: formula", "prompt: x", "variables: {x: [-1, 1]}", "answer: ln(x)"), 2, "undefined"),
    ],
)
def test_an_error_has_file_line_and_cause(one_question, lines, line, cause):
    path = one_question(*lines)
    with pytest.raises(UserError) as caught:
        Bank(path).variants(0)
    assert str(caught.value).startswith(f"{path}:{line}: ")
    assert cause in str(caught.value)


def test_scalars_stay_as_typed(one_question):
    typed = ["no", "4:1", "010", "1e-9", "null", "0.50"]
    path = one_question("type: ordering", "prompt: Sort.  # a comment", f"steps: [{', '.join(typed)}]")
    (variant,) = Bank(path).variants(0)
    assert [variant.task.options[place] for place in variant.task.right] == typed
    assert variant.prompt == "Sort."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_bank_saved_on_windows_reads_the_same(manual, bank, tmp_path, encoding):
    path = tmp_path / "practice.yaml"
    path.write_text((manual / "practice.yaml").read_text("utf-8"), encoding, newline="\r\n")
    assert Bank(path).variants(3) == bank.variants(3)


def test_templates(one_question):
    prompt = r"$\frac{<<p>>}{<<10^7>>}$ <<1/3>> <<p:.2f>> $<<p:.0%>>$ <<p/10^5>> <<-p/1000:.1f>> d << n"
    path = one_question(
        "type: number", f"prompt: {prompt}", "tolerance: 0", "answer: 1", "parameters: {p: [0.3]}"
    )
    expected = r"$\frac{0.3}{10000000}$ 0.333333 0.30 $30\%$ 0.000003 0.0 d << n"
    assert Bank(path).variant(0, 0).prompt == expected


def test_a_range_gives_each_of_its_decimal_steps_that_is_fair(one_question):
    parameters = "parameters: {p: {from: 0.1, to: 0.7, step: 0.1}}"
    bank = Bank(one_question(*NUMBER, parameters, "answer: p", "mistakes: [{answer: 1 - p, feedback: x}]"))
    assert {bank.variant(0, seed).draw.values["p"] for seed in range(80)} == {0.1, 0.2, 0.3, 0.4, 0.6, 0.7}


def test_the_order_shown_owes_nothing_to_the_order_written(one_question):
    options = ["  - {text: a, correct: true}", *(f"  - {{text: {text}, feedback: x}}" for text in "bcd")]
    forwards = Bank(one_question(*CHOICE, *options))
    backwards = Bank(one_question(*CHOICE, *options[::-1]))
    assert all(forwards.variant(0, s).statement == backwards.variant(0, s).statement for s in range(20))
    assert {forwards.variant(0, seed).task.key for seed in range(20)} == set("abcd")


def test_cloze_blanks_leave_tex_and_code_alone(write):
    cloze = r"With `x[[0]]`, $E[E[X]]$ is [[$\frac{a}{b_{[1]}}$]] for [[all [0, 1]]]."
    (card,) = load_deck(write(f"cards:\n  - id: c\n    cloze: {cloze}", "cards.yaml"))
    assert card.question == f"With `x[[0]]`, $E[E[X]]$ is {GAP} for {GAP}."
    assert card.answer == r"With `x[[0]]`, $E[E[X]]$ is **$\frac{a}{b_{[1]}}$** for **all [0, 1]**."


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        ("{id: c, front: x}", "'front' and 'back'"),
        ("{id: c, front: x, back: y, cloze: 'a [[b]]'}", "'front' and 'back'"),
        ("{id: c, cloze: nothing hidden}", "needs"),
        ("{id: c, cloze: '[[a]] is $x + [[y]]$'}", "whole formula"),
        ("{id: c, cloze: '[[a]] and [[b'}", "not closed"),
        ("{id: first, front: x, back: y}", "used twice"),
    ],
)
def test_a_faulty_card(write, card, cause):
    with pytest.raises(UserError, match=f"cards.yaml:3: .*{cause}"):
        load_deck(write(f"cards:\n  - {{id: first, front: x, back: y}}\n  - {card}", "cards.yaml"))


def test_the_manual_and_absent_files_pass_the_audit(manual, tmp_path):
    assert audit(manual, tmp_path) == audit(tmp_path, tmp_path) == []


@pytest.mark.parametrize(
    ("prompt", "more", "problem"),
    [
        ("x", "cards: [gone]", "8: cards.yaml has no card 'gone'"),
        (r"$\frac{1}{2$", "", "5: this TeX cannot be read"),
        ("$5%$ of them", "", "5: % starts a comment"),
        (r"Take $ \alpha $.", "", r"5: \alpha is outside maths"),
        ("x", "parameters: {e: [1, 2]}", "2: q: the key depends on a parameter that is not shown"),
    ],
)
def test_the_audit_finds(one_question, tmp_path, prompt, more, problem):
    one_question("type: number", f"prompt: {prompt}", "tolerance: 0.1", "answer: e", more)
    (found,) = audit(tmp_path, tmp_path)
    assert f"practice.yaml:{problem}" in found


def test_the_audit_finds_a_graded_question_in_practice(one_question, tmp_path):
    one_question("type: ordering", "prompt: Sort  these.", "steps: [a, b, c]")
    one_question("type: ordering", "prompt: Sort these.", "steps: [x, y, z]", name="quiz.yaml")
    assert audit(tmp_path, tmp_path) == []
    one_question("type: ordering", "prompt: sort these.", "steps: [a, b, c]", name="quiz.yaml")
    (found,) = audit(tmp_path, tmp_path)
    assert "quiz.yaml:2: q repeats the practice question" in found


def test_the_published_schemas_are_current():
    # As values, since pydantic's releases write a bound as 0 or as 0.0.
    for name, text in schemas().items():
        published = json.loads((SCHEMAS / name).read_text("utf-8"))
        assert published == json.loads(text), "Run `python -m autograder.practice.schemas docs/schemas`."


@pytest.mark.parametrize(("schema", "file"), [("bank.json", "practice.yaml"), ("deck.json", "cards.yaml")])
def test_an_editor_accepts_the_manual_and_flags_a_misspelt_key(manual, schema, file):
    editor = jsonschema.Draft202012Validator(json.loads((SCHEMAS / schema).read_text("utf-8")))
    text = (manual / file).read_text("utf-8")
    editor.validate(yaml.safe_load(text))
    assert not editor.is_valid(yaml.safe_load(text.replace("feedback:", "fedback:").replace("note:", "nb:")))


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        (("type: number", " prompt: x"), 5, "indentation"),
        (("type: number", "  prompt: x"), 5, "indentation"),
        (("prompt: 'x'", "  type: number"), 5, "indentation"),
        ((*CHOICE, "  - text: a", "   correct: true"), 8, "indentation"),
        ((*CHOICE, "  - text: a", " - text: b"), 8, "indentation"),
        ((*CHOICE, "  - text: a", "    - text: b"), 8, "indentation"),
        (("prompt: |", "    One", "  two"), 6, "indent"),
        (("prompt: One", "two", "type: number"), 5, "not indented enough"),
        (("type: number", "\tprompt: x"), 5, "with a tab"),
        (("prompt: Note: this", "type: number"), 4, "single quotes"),
        (("prompt: `x` is", "type: number"), 4, "single quotes"),
        (("prompt: 'It's'", "type: number"), 4, "single quotes"),
        (("prompt: 'Open", "type: number"), 4, "Is its ' closed?"),
        (("cards: [a, b", "type: number"), 4, "Is its [ closed?"),
    ],
)
def test_indentation_and_quotes_are_told_apart(one_question, lines, line, cause):
    path = one_question(*lines)
    with pytest.raises(UserError) as caught:
        Bank(path)
    place, _, message = str(caught.value).partition(": ")
    assert place == f"{path}:{line}" and cause in message
    assert ("indent" in message) != ("quotes" in message)


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        (("prompt: Find $p(x) here.",), "a $ is not closed"),
        (("prompt: Find $2x + 1.",), "a $ is not closed"),
        (("prompt: Is $1 - p more than $p$?",), "a $ is not closed"),
        (("prompt: It tends to $0.5.",), "a $ is not closed"),
        (("prompt: Find $ x $ here.",), "a $ is not closed"),
        (("prompt: Find $$x$ here.",), "a $ is not closed"),
        (("prompt: Rule #2 says what?",), "would end this text"),
        (("prompt: Which is rule  #2?",), "would end this text"),
        (("prompt: Count the\t# of words",), "would end this text"),
        (("prompt: Count the", "  # of words"), "would end this text"),
        (("prompt: x", "steps:", "  - a", "    - b", "  - c", "  - d"), "indented too far"),
        ((r"prompt: Win $5, $1,000 or $0.99, \$x, `$y`, $\$z$ and $5-$10.",), None),
        (("prompt: Sort.  # a comment", "       # that goes on"), None),
        (("prompt: Sort C#.", "# points: 2", "points: 1 # one"), None),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_audit_finds_text_that_is_not_shown_as_meant(one_question, tmp_path, lines, problem, encoding):
    steps = [] if "steps:" in lines else ["steps: [a, b, c]"]
    path = one_question("type: ordering", *lines, *steps)
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    found = audit(tmp_path, tmp_path)
    assert [problem in message for message in found] == ([True] if problem else [])


@pytest.mark.parametrize(("back", "problem"), [("Rule #2", "would end"), ("It is $x.", "not closed")])
def test_the_audit_finds_the_same_in_a_deck(write, tmp_path, back, problem):
    write(f"cards:\n  - id: c\n    front: Which?\n    back: {back}", "cards.yaml")
    (found,) = audit(tmp_path, tmp_path)
    assert problem in found


def test_a_pasted_non_breaking_space_is_named(write):
    with pytest.raises(UserError, match="non-breaking space"):
        Bank(write("questions:\n  - id:\xa0q\n    type: number"))


@pytest.mark.parametrize("typed", ["[1,2,3]", "[0,10]", "[0.5,1.5, 2]", "[1,2,3, 4]", "[1, 2] # not 1,5, 2"])
def test_commas_that_can_only_divide_numbers(one_question, typed):
    (question,) = Bank(one_question(*NUMBER, "answer: p", f"parameters:\n      p: {typed}")).questions
    assert question.parameters["p"] == yaml.safe_load(typed)
