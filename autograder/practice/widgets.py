"""The notebook's widgets. The browser draws `view` and sends actions; marking and scheduling stay here."""

import secrets
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.display import display

from autograder.common.errors import UserError
from autograder.common.markup import MATH_FONTS, to_html, to_inline_html
from autograder.practice.folders import DECK, PRACTICE
from autograder.practice.reviewlog import ReviewLog
from autograder.practice.sessions import CardSession, QuizSession, verdict

Action = dict[str, Any]


def _static(*names: str) -> str:
    return "\n".join((Path(__file__).parent / "static" / name).read_text("utf-8") for name in names)


class PracticeWidget(anywidget.AnyWidget):
    _css = _static("practice.css").replace("MATH_FONTS", MATH_FONTS)
    view = traitlets.Dict().tag(sync=True)
    command: str

    def __init__(self) -> None:
        super().__init__(view={**self.act({"do": "look"}), "turn": 0})
        self.on_msg(lambda _, action, buffers: self.receive(action))

    def act(self, action: Action) -> dict[str, Any]:
        """Carry out an action, and give the view that results."""
        raise NotImplementedError

    def receive(self, action: Action) -> None:
        # The second of a double click was aimed at a view that is gone.
        if action["turn"] != self.view["turn"]:
            return
        try:
            view = self.act(action)
        except (UserError, OSError) as error:
            view = {**self.view, "problem": str(error)}
        self.view = {**view, "turn": action["turn"] + 1}

    def __repr__(self) -> str:
        return f"Run this cell in Jupyter to practise, or type `autograder {self.command}` in a terminal."


class QuizWidget(PracticeWidget):
    _esm = _static("frame.js", "quiz.js")
    command = "quiz"

    def __init__(self, session: QuizSession) -> None:
        self.session = session
        super().__init__()

    def act(self, action: Action) -> dict[str, Any]:
        outcome = {}
        match action["do"]:
            case "move":
                self.session.go(self.session.position + action["by"])
            case "vary":
                self.session.vary()
            case "answer":
                outcome = self._outcome(action["answer"])
        session, variant = self.session, self.session.variant
        return {
            "title": f"Question {session.position + 1} of {len(session)}",
            "tally": session.tally if session.credits else "",
            "prompt": to_html(variant.prompt),
            "instruction": to_inline_html(variant.task.instruction),
            "control": variant.task.control,
            "rows": [to_html(row) for row in variant.task.rows],
            "options": [to_html(option) for option in variant.task.options],
            "varies": bool(variant.question.parameters),
            **outcome,
        }

    def _outcome(self, answer: str) -> dict[str, Any]:
        marking, note = self.session.answer(answer)
        if not marking.readable:
            return {"answer": answer, "hint": to_html(marking.feedback)}
        variant, right = self.session.variant, marking.credit == 1
        explanation = variant.explanation if right else variant.worked_answer
        result = {
            "right": right,
            "verdict": verdict(marking),
            "html": to_html(marking.feedback) + to_html(explanation),
            "note": note,
        }
        return {"answer": answer, "result": result}


class CardsWidget(PracticeWidget):
    _esm = _static("frame.js", "cards.js")
    command = "cards"

    def __init__(self, session: CardSession) -> None:
        self.session = session
        super().__init__()

    def act(self, action: Action) -> dict[str, Any]:
        session = self.session
        match action["do"]:
            case "rate":
                session.rate(self.view["card"], action["rating"])
            case "exam":
                session.set_exam(date.fromisoformat(action["date"]) if action["date"] else None)
        queue = session.queue()
        view = {"exam": str(session.exam or ""), "problem": session.warning()}
        if not queue:
            return {**view, "outlook": session.outlook()}
        key, card = queue[0], session.cards[queue[0]]
        return {
            **view,
            "card": key,
            "left": f"{len(queue)} to go" + ", from a missed question" * session.schedule.was_missed(key),
            "question": to_html(card.question),
            "answer": to_html(card.answer),
            "cloze": bool(card.cloze),
            "choices": session.choices(key),
        }


def show_quiz(ids: Sequence[str]) -> None:
    _show(PRACTICE, lambda path: QuizWidget(QuizSession([path], ReviewLog(), secrets.randbits(32), ids=ids)))


def show_cards() -> None:
    _show(DECK, lambda path: CardsWidget(CardSession([path], ReviewLog())))


def _show(name: str, build: Callable[[Path], PracticeWidget]) -> None:
    """A fault gives a sentence, since a traceback would stop "Run All" before the last cells."""
    if not Path(name).is_file():
        print(f"There is no {name} in this folder. It comes with the notebook: put the two side by side.")
        return
    try:
        display(build(Path(name).absolute()))
    except (UserError, OSError) as error:
        print(error)
