"""Problems with an assignment's banks and deck that reading them does not show."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from textwrap import shorten

from autograder.common.errors import UserError
from autograder.common.markup import is_typeset, tex_to_mathml, to_tokens
from autograder.common.yamlfile import Location
from autograder.practice.bank import Bank
from autograder.practice.calls import call_problems
from autograder.practice.deck import read_deck
from autograder.practice.folders import DECK, GRADED, PRACTICE
from autograder.practice.prosefile import ProseFile, texts

SEEDS = 20

# A sum such as $5, $1,000 or $0.99, which no letter or operator follows.
_MONEY = re.compile(r"\$(?:[1-9][\d,]*(?:\.\d\d)?|0\.\d\d)(?![\w({^]|\.\d|\s*[-+*/=<>]\s*[^\s$])")


def audit(source_dir: Path, solutions_dir: Path) -> list[str]:
    """Each problem as 'file:line: cause'. A file that is absent has none."""
    problems: list[UserError] = []
    # None if the deck cannot be read, so that links to it are not reported too.
    card_ids: set[str] | None = set()
    if (path := source_dir / DECK).is_file():
        try:
            file = ProseFile(path)
            cards = read_deck(file)
            problems += file.doubts
            card_ids = {card.id for card in cards}
            for index, card in enumerate(cards):
                problems += _tex_problems(file, ("cards", index), f"{card.question}\n\n{card.answer}")
        except UserError as error:
            problems.append(error)
            card_ids = None
    banks: dict[str, Bank] = {}
    for path in (source_dir / PRACTICE, solutions_dir / GRADED):
        if path.is_file():
            try:
                banks[path.name] = Bank(path)
            except UserError as error:
                problems.append(error)
    for bank in banks.values():
        problems += bank.file.doubts
        for index in range(len(bank.questions)):
            problems += _question_problems(bank, index, card_ids)
    for notebook in sorted(source_dir.glob("*.ipynb")):
        problems += call_problems(notebook, banks.get(PRACTICE))
    if len(banks) == 2:
        problems += _repeats(banks[PRACTICE], banks[GRADED])
    return list(dict.fromkeys(map(str, problems)))


def _question_problems(bank: Bank, index: int, card_ids: Collection[str] | None) -> Iterator[UserError]:
    question, at = bank.questions[index], ("questions", index)
    for position, card in enumerate(question.cards):
        if card_ids is not None and card not in card_ids:
            yield bank.file.error((*at, "cards", position), f"cards.yaml has no card '{card}'.")
    try:
        variants = [bank.variant(index, seed) for seed in range(SEEDS if question.parameters else 1)]
    except UserError as error:
        yield error
        return
    for place, text in texts(bank.file.data["questions"][index], at):
        yield from _tex_problems(bank.file, place, variants[0].draw.fill(text))
    # Variants that read the same must have the same key.
    tasks = {variant.statement: variant.task for variant in variants}
    if any(tasks[variant.statement].mark(variant.task.key).credit < 1 for variant in variants):
        yield bank.file.error(at, f"{question.id}: the key depends on a parameter that is not shown.")


def _tex_problems(file: ProseFile, at: Location, text: str) -> Iterator[UserError]:
    if "$" not in text and "\\" not in text:
        return
    # An escaped dollar is meant as one, and would look like any other once parsed.
    for block in to_tokens(re.sub(r"(?<!\\)\\\$", "¤", text)):
        for token in block.children or [block]:
            tex = token.content.strip()
            if "math" in token.type:
                if not is_typeset(tex_to_mathml(tex, token.type != "math_inline")):
                    yield file.error(at, f"this TeX cannot be read: {tex}")
                elif re.search(r"(?<!\\)%", tex):
                    yield file.error(at, f"% starts a comment in TeX. Write \\% in: {tex}")
            elif token.type == "text" and (command := re.search(r"\\[A-Za-z]{2,}", tex)):
                cause = f"{command[0]} is outside maths. Put $ round it, with no space just inside."
                yield file.error(at, cause)
            elif token.type == "text" and "$" in _MONEY.sub("", tex):
                cause = "a $ is not closed, or has a space just inside it. Write \\$ for a dollar sign"
                yield file.error(at, f"{cause}: {shorten(tex, 80, placeholder='...')}")


def _repeats(practice: Bank, graded: Bank) -> Iterator[UserError]:
    public = {_wording(practice, index): question.id for index, question in enumerate(practice.questions)}
    for index, question in enumerate(graded.questions):
        if twin := public.get(_wording(graded, index)):
            cause = f"{question.id} repeats the practice question '{twin}', whose key students have."
            yield graded.file.error(("questions", index), cause)


def _wording(bank: Bank, index: int) -> frozenset[str]:
    """What a question shows, apart from case, spacing and order."""
    shown = ("prompt", "text", "left", "right", "steps")
    return frozenset(
        " ".join(text.casefold().split())
        for place, text in texts(bank.file.data["questions"][index])
        if place[0] in shown or place[-1] in shown
    )
