"""Exports, read back as their targets read them."""

import io
import time
import zipfile
from xml.etree import ElementTree

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest

from autograder.practice.bank import Bank
from autograder.practice.deck import load_deck
from autograder.practice.exports.cards import anki
from autograder.practice.exports.quiz import canvas, html, moodle
from autograder.practice.exports.shared import tex_html
from autograder.practice.prosefile import texts

DECK = r"""
cards:
  - id: basic
    front: Is $a < b$ in <script>?
    back: WORDING
  - id: braces
    cloze: The rate is [[$\frac{h}{n_{k}}$]], in [[std::set{x}]] too.
    note: A note.
"""


def moodle_questions(variants):
    export = moodle.export({"coins": list(variants)})
    category, *questions = ElementTree.fromstring(export.files[""])
    assert category.findtext("category/text") == "$course$/top/coins"
    return questions, export.notes


def canvas_items(variants):
    export = canvas.export({"coins": list(variants)})
    package = zipfile.ZipFile(io.BytesIO(export.files[""]))
    file = ElementTree.fromstring(package.read("imsmanifest.xml")).find(".//{*}resource/{*}file")
    root = ElementTree.fromstring(package.read(file.get("href")))
    for node in root.iter():
        node.tag = node.tag.partition("}")[2]
    return root.findall(".//item"), export.notes


def qti_score(item, responses):
    """What an item's response processing gives, by the rules of QTI 1.2."""

    def holds(test):
        given = responses.get(test.get("respident"), [])
        return {
            "other": lambda: True,
            "and": lambda: all(map(holds, test)),
            "or": lambda: any(map(holds, test)),
            "not": lambda: not holds(test[0]),
            "varequal": lambda: test.text in given,
            "vargte": lambda: float(given[0]) >= float(test.text),
            "varlte": lambda: float(given[0]) <= float(test.text),
        }[test.tag]()

    met = [rule for rule in item.iter("respcondition") if holds(rule.find("conditionvar")[0])]
    return sum(float(rule.findtext("setvar", "0")) for rule in met)


def labels(response, *starts):
    found = {
        label.findtext(".//mattext").removeprefix("<p>"): label for label in response.iter("response_label")
    }
    return [label.get("ident") for text, label in found.items() if text.startswith(starts)]


def test_moodle_marks_as_the_bank_does(variants):
    (choice, several, number, formula, matching, ordering), notes = moodle_questions(variants.values())
    for question, task in ((choice, variants["choice"].task), (several, variants["several"].task)):
        fractions = dict(zip("abc", (float(a.get("fraction")) for a in question.iter("answer")), strict=True))
        for answer in ("a", "b", "c", "ab", "bc", "abc")[: 3 if question is choice else 6]:
            assert max(0, sum(fractions[letter] for letter in answer)) == 100 * task.mark(answer).credit
    right, wrong = number.iter("answer")
    assert (float(right.findtext("text")), right.findtext("tolerance")) == (pytest.approx(5.5 / 26), "0.001")
    assert (right.get("fraction"), wrong.get("fraction")) == ("100", "0")
    pairs = [(sub.findtext("text"), sub.findtext("answer/text")) for sub in matching.iter("subquestion")]
    assert pairs[1:] == [(r"<p>\(\alpha \to \infty\)</p>", "One half"), ("", "Zero")]
    steps = [answer.findtext("text") for answer in ordering.iter("answer")]
    assert steps == [tex_html(step) for step in variants["ordering"].question.steps]
    assert formula.get("type") == "essay" and "ln(p / (1 - p))" in formula.findtext("graderinfo/text")
    assert any("mark by hand: coins/log_odds" in note for note in notes)


def test_canvas_marks_as_the_bank_does(variants):
    (choice, several, number, _, matching, ordering), notes = canvas_items(variants.values())
    assert qti_score(choice, {"response1": labels(choice, r"It moves towards \(\tfrac12")}) == 100
    assert qti_score(choice, {"response1": labels(choice, "It stays")}) == 0
    assert qti_score(several, {"response1": labels(several, "It is above", "It is defined")}) == 100
    assert qti_score(several, {"response1": labels(several, "It is")}) == 0
    assert [qti_score(number, {"response1": [x]}) for x in ("0.2105", "0.2106", "0.2125", "0.2126")] == [
        0,
        100,
        100,
        0,
    ]
    first, second = matching.iter("response_lid")
    assert (
        qti_score(
            matching,
            {first.get("ident"): labels(first, "The share"), second.get("ident"): labels(second, "Zero")},
        )
        == 50
    )
    steps = [tex_html(step) for step in variants["ordering"].question.steps]
    places = {
        row.get("ident"): labels(row, f"Step {steps.index(row.findtext('material/mattext')) + 1}")
        for row in ordering.iter("response_lid")
    }
    assert qti_score(ordering, places) == 100
    assert any("Ordering becomes matching" in note for note in notes)


@pytest.mark.parametrize("read", [moodle_questions, canvas_items])
def test_no_prompt_feedback_or_explanation_is_dropped(variants, read):
    for variant, node in zip(variants.values(), read(variants.values())[0], strict=True):
        for place, text in texts(variant.question.model_dump(exclude={"parameters"})):
            if place[-1] in ("prompt", "feedback", "explanation"):
                assert tex_html(variant.draw.fill(text)) in "".join(node.itertext())


def test_canvas_warns_of_a_tolerance_finer_than_it_keeps(one_question):
    path = one_question("type: number", "prompt: x", "answer: 1/70000", "tolerance: 1%")
    assert any("four decimals" in note for note in canvas_items(Bank(path).variants(0))[1])


def test_the_paper_has_no_key(variants):
    files, notes = html.export({"<coins>": list(variants.values())})
    assert any("left out: <coins>/stays_inside, <coins>/limits" in note for note in notes)
    paper, key = files[""].decode(), files["-key"].decode()
    assert paper.count("<section>") == key.count("<section>") == 6
    assert "<math" in paper
    for secret in ("0.2115", "ln(p / (1 - p))", "outnumber", "Those are the odds"):
        assert secret in key and secret not in paper


def test_anki_imports_a_deck_and_keeps_its_history_through_an_edit(write, tmp_path, monkeypatch):
    collection = Collection(str(tmp_path / "collection.anki2"))

    def import_deck(wording, seconds_ago):
        deck = load_deck(write(DECK.replace("WORDING", wording), "cards.yaml"))
        then = time.time() - seconds_ago
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda: then)
            (tmp_path / "deck.apkg").write_bytes(anki.export({"coins": deck}).files[""])
        collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(tmp_path / "deck.apkg")))
        return [collection.get_card(card) for card in sorted(collection.find_cards("deck:Autograder::coins"))]

    try:
        basic, cloze = import_deck("First", seconds_ago=60)
        assert r"Is \(a &lt; b\) in &lt;script&gt;?" in basic.question()
        assert cloze.question().count("[...]") == 2 and "[...]</span> too." in cloze.question()
        assert r"\(\frac{h}{n_{k} }\)</span>" in cloze.answer() and "A note." in cloze.answer()
        basic.start_timer()
        collection.sched.answerCard(basic, 4)
        interval = collection.get_card(basic.id).ivl

        edited, _ = import_deck("Second", seconds_ago=0)
        assert "Second" in edited.answer()
        assert (edited.id, edited.reps, edited.ivl) == (basic.id, 1, interval) and interval > 0
    finally:
        collection.close()
