"""The numbers of tasks, in headings and in references such as "task 4" or "tasks 2 to 5"."""

import itertools
import re
from collections.abc import Collection, Iterator

_NOUN = "[Tt]ask|[Qq]uestion|[Ee]xercise|[Pp]roblem"
_NUMBER = r"\d{1,3}(?!\w|\.\d)"
_THROUGH = r"\s*[-–]\s*|\s+(?:to|through)\s+"
_ITEM = re.compile(rf"({_NUMBER})(?:(?:{_THROUGH})({_NUMBER}))?")
_LIST = rf"{_NUMBER}(?:(?:{_THROUGH}|,?\s+(?:and|or)\s+|,\s*){_NUMBER})*"
# "Task 3 of `smoothing`" is another notebook's.
_REFERENCE = re.compile(
    rf"\b(?P<noun>{_NOUN})(?>s\s+{_LIST}|\s+{_NUMBER})(?!\s+(?:of|in)\s+(?:the\s+)?`\w+`)"
)
_TO_A_SKIPPED_TASK = re.compile(rf"\b[Aa] skipped (?:{_NOUN})")
_HINT = re.compile(r"<details\b.*?</details>\n*", re.DOTALL)
_HINT_NUMBER = re.compile(r"(?<=<summary>Hint )\d+")
_IN_HEADING = re.compile(r"\A(#+ +)(\d+)(?=[.:)]?(?:\s|$))")


def references(text: str) -> Iterator[range]:
    """Each task or run of tasks that the text refers to."""
    for reference in _REFERENCE.finditer(text):
        yield from _runs(reference[0])


def renumbered(text: str, skipped: Collection[int]) -> str:
    """With its references as they are once the tasks with these numbers have gone."""
    return _REFERENCE.sub(lambda reference: _rewritten(reference, skipped), text)


def without_hints(text: str) -> str:
    return _HINT.sub("", text)


def with_usable_hints(text: str, skipped: Collection[int]) -> str:
    """Less the hints that send the reader to a skipped task."""

    def if_usable(hint: re.Match[str]) -> str:
        return "" if any(set(run) <= set(skipped) for run in references(hint[0])) else hint[0]

    if (usable := _HINT.sub(if_usable, text)) == text:
        return text
    numbers = itertools.count(1)
    return _HINT_NUMBER.sub(lambda _: str(next(numbers)), usable)


def with_new_number(heading: str, skipped: Collection[int]) -> str:
    return _IN_HEADING.sub(lambda found: f"{found[1]}{_moved(int(found[2]), skipped)}", heading)


def without_numbers(text: str) -> str:
    """The same for every numbering of the tasks."""
    text = _TO_A_SKIPPED_TASK.sub("", _REFERENCE.sub("", _HINT_NUMBER.sub("", text)))
    return "\n".join(_IN_HEADING.sub(r"\1", line) for line in text.split("\n"))


def _runs(reference: str) -> list[range]:
    return [range(int(first), int(last or first) + 1) for first, last in _ITEM.findall(reference)]


def _moved(number: int, skipped: Collection[int]) -> int:
    return number - sum(gone < number for gone in skipped)


def _rewritten(reference: re.Match[str], skipped: Collection[int]) -> str:
    noun, old = reference["noun"], [number for run in _runs(reference[0]) for number in run]
    if not set(old) & set(skipped):
        return re.sub(r"\d+", lambda number: str(_moved(int(number[0]), skipped)), reference[0])
    new = [_moved(number, skipped) for number in old if number not in skipped]
    if not new:
        return f"{'A' if noun.istitle() else 'a'} skipped {noun.lower()}"
    if len(new) == 1:
        return f"{noun} {new[0]}"
    if len(new) > 2 and new == list(range(new[0], new[-1] + 1)):
        return f"{noun}s {new[0]} to {new[-1]}"
    joint = "or" if "or" in reference[0].split() else "and"
    return f"{noun}s {', '.join(map(str, new[:-1]))} {joint} {new[-1]}"
