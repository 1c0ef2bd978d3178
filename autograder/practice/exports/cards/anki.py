"""An Anki package. Importing it again after an edit updates the notes and keeps their history."""

import hashlib
import io
import re
from collections.abc import Mapping, Sequence

import genanki

from autograder.practice.deck import Card
from autograder.practice.exports import Export
from autograder.practice.exports.shared import tex_html

SUFFIX = ".apkg"

_CSS = (
    ".card { font: 20px/1.5 sans-serif; text-align: center; } .cloze { font-weight: bold; color: #2a7ae2; }"
)
# Anki updates no note whose type has changed, so these ids and fields must stay as they are.
_BASIC = genanki.Model(
    1_730_412_001,
    "Autograder basic",
    fields=[{"name": "Front"}, {"name": "Back"}],
    templates=[{"name": "Card", "qfmt": "{{Front}}", "afmt": '{{FrontSide}}<hr id="answer">{{Back}}'}],
    css=_CSS,
)
_CLOZE = genanki.Model(
    1_730_412_002,
    "Autograder cloze",
    fields=[{"name": "Text"}, {"name": "Note"}],
    templates=[{"name": "Cloze", "qfmt": "{{cloze:Text}}", "afmt": "{{cloze:Text}}{{Note}}"}],
    css=_CSS,
    model_type=genanki.Model.CLOZE,
)
# Private-use characters carry a blank's two ends through Markdown.
_OPEN, _CLOSE = "\ue000", "\ue001"


def export(decks: Mapping[str, Sequence[Card]]) -> Export:
    package = []
    for assignment, cards in decks.items():
        # The same id for every export, and never 0 or 1, which is the default deck.
        deck_id = int.from_bytes(hashlib.sha256(assignment.encode()).digest()[:5]) + 2
        deck = genanki.Deck(deck_id, f"Autograder::{assignment}")
        for position, card in enumerate(cards):
            model = _CLOZE if card.cloze else _BASIC
            fields = _cloze(card) if card.cloze else [card.question, card.answer]
            guid = genanki.guid_for("autograder", assignment, card.id, model.name)
            tags = ["_".join(assignment.split())]
            deck.add_note(genanki.Note(model, list(map(_field, fields)), tags=tags, guid=guid, due=position))
        package.append(deck)
    data = io.BytesIO()
    genanki.Package(package).write_to_file(data)
    note = "Anki keeps its own schedule: your reviews, missed questions and exam date are not exported."
    return Export({"": data.getvalue()}, [note])


def _cloze(card: Card) -> list[str]:
    pieces = [_OPEN + piece + _CLOSE if index % 2 else piece for index, piece in enumerate(card.pieces)]
    return ["".join(pieces), card.note]


def _field(markdown: str) -> str:
    # To Anki, :: starts a blank's hint and }} ends the blank.
    html = re.sub(rf"}}(?=[}}{_CLOSE}])", "&#125;", tex_html(markdown).replace("::", "&#58;&#58;"))
    return html.replace(_OPEN, "{{c1::").replace(_CLOSE, "}}")
