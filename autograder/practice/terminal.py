"""Questions and cards in a terminal."""

import io
import shutil
import sys

from autograder.practice.plaintext import to_text
from autograder.practice.sessions import CardSession, QuizSession, verdict

MAX_WIDTH = 100


def run_quiz(session: QuizSession) -> None:
    _allow_any_character()
    print("Type an answer, Enter to skip, or q to stop.")
    try:
        for position in range(len(session)):
            session.go(position)
            while _ask(session) and _command("Enter: next   v: another variant   q: stop > ") == "v":
                session.vary()
    except EOFError:
        pass
    print(f"\n{session.tally}.")


def run_cards(session: CardSession) -> None:
    _allow_any_character()
    if warning := session.warning():
        print(warning)
    rated_before = session.schedule.last_review
    try:
        while True:
            while queue := session.queue():
                _review(session, queue[0])
            print(f"\n{session.outlook()}")
            # The last card of a sitting can be rated by mistake too.
            if session.schedule.last_review == rated_before or _command("Enter: finish   u: undo > ") != "u":
                return
            print(session.undo())
    except EOFError:
        print("\nYour reviews are saved.")


def _review(session: CardSession, key: str) -> None:
    """Show a card and take its rating, or undo the rating before."""
    card = session.cards[key]
    print(f"\n── {key.partition('/')[0]}: {session.progress(key)} ──\n")
    _say(card.question)
    undo = "u: undo   " if session.schedule.last_review else ""
    if _command(f"Enter: show the answer   {undo}q: stop > ") == "u":
        print(session.undo())
        return
    _say(card.answer)
    menu = "   ".join(f"{n}: {name} ({wait})" for n, (name, wait) in enumerate(session.choices(key), 1))
    while (rating := _command(f"{menu} > ")) not in ("1", "2", "3", "4"):
        print("Type 1, 2, 3 or 4, or q to stop.")
    session.rate(key, int(rating))


def _allow_any_character() -> None:
    """A terminal without Greek letters gets their names."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="namereplace")


def _ask(session: QuizSession) -> bool:
    """Ask until the answer can be read. False if the question is skipped."""
    variant = session.variant
    print(f"\n── {session.assignment}: question {session.position + 1} of {len(session)} ──\n")
    _say(variant.statement_with_instruction)
    hint = "Letters" if variant.task.options and variant.task.control != "one" else "Answer"
    while answer := input(f"{hint} > ").strip().strip("\"'"):
        marking, note = session.answer(answer)
        if marking.readable:
            parts = [verdict(marking.credit), marking.feedback, variant.explanation_after(marking), note]
            _say("\n\n".join(parts))
            return True
        # Not before marking, since q may be a formula.
        _stop_on(answer)
        _say(marking.feedback)
    return False


def _command(menu: str) -> str:
    typed = input(menu).strip().lower()
    _stop_on(typed)
    return typed


def _stop_on(typed: str) -> None:
    """`q` ends the sitting as the end of input does."""
    if typed.lower() in ("q", "quit"):
        raise EOFError


def _say(markdown: str) -> None:
    print(to_text(markdown, min(shutil.get_terminal_size().columns, MAX_WIDTH)), end="\n\n")
