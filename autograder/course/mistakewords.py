"""A mistake's words, written once for the course. An entry of any mistakes.yaml takes them with `words: ID`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from autograder.common.errors import UserError
from autograder.common.spelling import nearest
from autograder.common.yamlfile import Model
from autograder.course.course import Course
from autograder.practice.prosefile import ProseFile


class MistakeWords(Model):
    title: str
    advice: str
    example: str = ""
    cards: list[str] = []


def fill_in_words(mistakes: ProseFile, course: Course) -> None:
    """Replace `words` in each entry of the file's data by the keys that it stands for. Its own keys win."""
    entries = _entries_with_words(mistakes)
    if not entries:
        # So a fault in the course's words stops no assignment that does without them.
        return
    known = _load_words(course.mistake_words)
    for index, entry in entries.items():
        words_id = entry.pop("words")
        if words_id not in known:
            raise mistakes.error((index, "words"), _unknown(words_id, known, course))
        if "title" in entry and "advice" in entry:
            cause = f"both title and advice of the words '{words_id}' are replaced. Remove one, or `words`."
            raise mistakes.error((index, "words"), cause)
        shared = known[words_id].model_dump()
        if "call" in entry:
            # The call is this entry's counter-example.
            del shared["example"]
        mistakes.data[index] = {"name": words_id, **shared, **entry}


def words_taken_by(mistakes: Path, course: Course) -> list[str]:
    """As texts that differ whenever the words do. Scores stand while a file is faulty, so a fault is one too."""
    if not course.mistake_words.exists():
        return []
    try:
        ids = _ids_in(mistakes)
        known = _load_words(course.mistake_words) if ids else {}
    except UserError:
        return ["unreadable"]
    return [words.model_dump_json() for words_id, words in sorted(known.items()) if words_id in ids]


def words_problems(course: Course) -> Iterator[str]:
    """A fault in the course's words, or else the words that no mistake takes."""
    if not course.mistake_words.exists():
        return
    try:
        file = ProseFile(course.mistake_words)
        unused = set(file.parse(dict[str, MistakeWords]))
    except UserError as error:
        yield str(error)
        return
    try:
        for mistakes in course.mistake_words.parent.glob("*/mistakes.yaml"):
            unused -= _ids_in(mistakes)
    except UserError:
        # That file may take any of them. Its own assignment's audit reports it.
        return
    for words_id in sorted(unused):
        yield str(file.error((words_id,), f"no mistake has `words: {words_id}`. Use them, or delete them."))


def _load_words(path: Path) -> dict[str, MistakeWords]:
    return ProseFile(path).parse(dict[str, MistakeWords]) if path.exists() else {}


def _ids_in(mistakes: Path) -> set[str]:
    if not mistakes.exists():
        return set()
    return {entry["words"] for entry in _entries_with_words(ProseFile(mistakes)).values()}


def _entries_with_words(mistakes: ProseFile) -> dict[int, dict[str, Any]]:
    """By their place in the file. A file or an entry of another shape is refused when it is parsed."""
    found = {}
    for index, entry in enumerate(mistakes.data):
        if isinstance(entry, dict) and "words" in entry:
            if not isinstance(entry["words"], str):
                raise mistakes.error((index, "words"), "words: give one id.")
            found[index] = entry
    return found


def _unknown(words_id: str, known: dict[str, MistakeWords], course: Course) -> str:
    if not course.mistake_words.exists():
        return f"the words '{words_id}' belong in {course.mistake_words}, which is missing."
    meant = nearest(words_id, known)
    guess = f" Did you mean '{meant}'?" if meant else ""
    return f"{course.mistake_words} has no words '{words_id}'.{guess}"
