"""The notebook's widgets. The browser draws `view` and sends actions; marking and scheduling stay here."""

import secrets
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import Any
from weakref import WeakSet

import anywidget
import traitlets
from IPython.display import display, update_display

from autograder.common import handout
from autograder.common.errors import UserError
from autograder.common.markup import MATH_FONTS, to_html, to_inline_html
from autograder.practice.folders import DECK, PRACTICE
from autograder.practice.reviewlog import ReviewLog
from autograder.practice.sessions import CardSession, QuizSession, ShownQuestion, verdict

Action = dict[str, Any]
WidgetView = dict[str, Any]

# They all show one log, so what is done in any widget can change each of them.
_open_decks: WeakSet["CardsWidget"] = WeakSet()


def _static(*names: str) -> str:
    return "\n".join((Path(__file__).parent / "static" / name).read_text("utf-8") for name in names)


class PracticeWidget(anywidget.AnyWidget):
    _css = _static("practice.css").replace("MATH_FONTS", MATH_FONTS)
    view = traitlets.Dict().tag(sync=True)
    # The class of the plain HTML that the notebook saves, and that the browser draws the widget over.
    slot = traitlets.Unicode().tag(sync=True)
    command: str

    def __init__(self) -> None:
        # A turn lasts as long as one card or one state of a question is shown.
        self.turn = 0
        super().__init__(
            slot=f"ag-slot-{secrets.token_hex(8)}", view={**self.current_view(), "turn": self.turn}
        )
        self.on_msg(lambda _, action, buffers: self.receive(action))

    def act(self, action: Action) -> str:
        """Carry out an action, and give a sentence on it, if it needs one."""
        raise NotImplementedError

    def current_view(self) -> WidgetView:
        """What there is to show now."""
        raise NotImplementedError

    def still_html(self) -> str:
        """HTML that stands for the widget where there is no kernel."""
        raise NotImplementedError

    def show(self) -> None:
        # Colab learns from the metadata how to draw the widget.
        live, metadata = self._repr_mimebundle_() or ({}, {})
        display(live | self._still_output(), metadata=metadata, raw=True, display_id=self.slot)

    def receive(self, action: Action) -> None:
        if action["do"] == "settle":
            # A saved reference to a widget would reopen as "model not found".
            update_display(self._still_output(), raw=True, display_id=self.slot)
        elif action.get("turn", self.turn) != self.turn:
            self.view = self.view | {
                "problem": "That was meant for what was shown before, and was not saved."
            }
        else:
            self.perform(action)
            for deck in list(_open_decks):
                if deck is not self:
                    deck.perform({"do": "look"})
        # Until this receipt comes, the browser counts the action as not done.
        self.send(action)

    def perform(self, action: Action) -> None:
        try:
            note = self.act(action)
            view = self.current_view() | {"note": note}
        except UserError as error:
            view = self.view | {"note": "", "problem": str(error)}
        except OSError as error:
            view = self.view | {"note": "", "problem": f"Not saved: {error}"}
        self.view = view | {"turn": self.turn}

    def _still_output(self) -> dict[str, str]:
        # The maths is MathML already, so MathJax must not take "$5 or $10" for more.
        classes = f"{self.slot} tex2jax_ignore mathjax_ignore"
        content = self.still_html() + to_html(f"*{self!r}*")
        return {"text/html": f'<div class="{classes}">{content}</div>', "text/plain": repr(self)}

    def __repr__(self) -> str:
        return f"Run this cell in Jupyter to practise, or type `autograder {self.command}` in a terminal."


class QuizWidget(PracticeWidget):
    _esm = _static("link.js", "frame.js", "quiz.js")
    command = "quiz"

    def __init__(self, session: QuizSession) -> None:
        self.session = session
        super().__init__()

    def act(self, action: Action) -> str:
        match action["do"]:
            case "go":
                if "draft" in action:
                    self.session.keep_draft(action["draft"])
                self.session.go(action["to"])
            case "vary":
                self.session.vary()
            case "answer":
                self.session.answer(action["answer"])
            case "restart":
                self.session.restart()
        self.turn += 1
        return ""

    def current_view(self) -> WidgetView:
        session = self.session
        view = {
            "position": session.position,
            "count": len(session),
            "tally": session.tally if session.credits else "",
        }
        if session.finished:
            credits = [session.credits.get(position) for position in range(len(session))]
            return {**view, "verdicts": ["○ Skipped." if c is None else verdict(c) for c in credits]}
        variant = session.variant
        return {
            **view,
            "prompt": to_html(variant.prompt),
            "instruction": to_inline_html(variant.task.instruction),
            "control": variant.task.control,
            "rows": [to_html(row) for row in variant.task.rows],
            "options": [to_html(option) for option in variant.task.options],
            "varies": bool(variant.question.parameters),
            "answer": session.shown.answer,
            **_outcome(session.shown),
        }

    def still_html(self) -> str:
        if self.session.finished:
            return to_html("**Practice questions**")
        heading = f"**Practice question {self.session.position + 1} of {len(self.session)}**"
        return to_html(heading) + to_html(self.session.variant.statement)


def _outcome(shown: ShownQuestion) -> WidgetView:
    marking, variant = shown.marking, shown.variant
    if marking is None:
        return {}
    if not marking.readable:
        return {"hint": to_html(marking.feedback)}
    result = {
        "right": marking.credit == 1,
        "verdict": verdict(marking.credit),
        "html": to_html(marking.feedback) + to_html(variant.explanation_after(marking)),
        "note": shown.note,
    }
    return {"result": result}


class CardsWidget(PracticeWidget):
    _esm = _static("link.js", "frame.js", "exam.js", "cards.js")
    command = "cards"

    def __init__(self, session: CardSession) -> None:
        self.session = session
        self.card: str | None = None
        self._draw_card()
        super().__init__()
        _open_decks.add(self)

    def act(self, action: Action) -> str:
        note, shown = "", self.card
        match action["do"]:
            case "rate" if shown:
                self.session.rate(shown, action["rating"])
            case "undo":
                note = self.session.undo()
            case "exam":
                note = self._set_exam(action["date"])
                if shown:
                    return note  # The card stays, since a rating of it may be on its way.
        self._draw_card()
        if self.card != shown or action["do"] in ("rate", "undo"):
            self.turn += 1
        return note

    def current_view(self) -> WidgetView:
        session, key = self.session, self.card
        view = {
            "exam": str(session.exam or ""),
            "problem": session.warning(),
            "undoable": session.schedule.last_review is not None,
        }
        if key is None:
            return {**view, "outlook": session.outlook()}
        card = session.cards[key]
        return {
            **view,
            "card": key,
            "left": session.progress(key),
            "question": to_html(card.question),
            "answer": to_html(card.answer),
            "cloze": bool(card.cloze),
            "choices": session.choices(key),
        }

    def still_html(self) -> str:
        # The notebook is handed in, so it holds nothing of the student's reviews.
        return to_html(f"**Flashcards:** {len(self.session.cards)} in this deck.")

    def _draw_card(self) -> None:
        self.card = next(iter(self.session.queue()), None)

    def _set_exam(self, text: str) -> str:
        try:
            day = date.fromisoformat(text) if text else None
        except ValueError:
            raise UserError(f"{text} is no date, so it was not saved.") from None
        if day != self.session.exam:
            self.session.set_exam(day)
        return f"Saved: intervals are kept short until the exam on {day}." if day else "No exam date is set."


def show_quiz(ids: Sequence[str]) -> None:
    _show(PRACTICE, lambda path: QuizWidget(QuizSession([path], ReviewLog(), secrets.randbits(32), ids=ids)))


def show_cards() -> None:
    _show(DECK, lambda path: CardsWidget(CardSession([path], ReviewLog())))


def _show(name: str, build: Callable[[Path], PracticeWidget]) -> None:
    """A fault gives a sentence, since a traceback would stop "Run All" before the last cells."""
    path = (handout.release or Path()) / name
    if not path.is_file():
        print(f"There is no {name} in this folder. It comes with the notebook: put the two side by side.")
        return
    try:
        build(path.absolute()).show()
    except (UserError, OSError) as error:
        print(error)
