"""Text as runs of words, which survive spacing, comment signs and a new line width."""

import re
from collections.abc import Iterable, Iterator

Words = tuple[str, ...]

# Fewer words in a row than this recur by chance.
_SHORTEST_QUOTE = 5
_MATHS = re.compile(r"\$\$.*?\$\$|\$.*?\$", re.DOTALL)


def words_of(text: str) -> Words:
    return tuple(re.findall(r"\w+", text.casefold()))


def without_maths(text: str) -> str:
    """Two right derivations may well have the same formulas."""
    return _MATHS.sub(" ", text)


def windows(words: Words, size: int) -> Iterator[Words]:
    """Every run of `size` words."""
    return zip(*(words[start:] for start in range(size)), strict=False)


class GivenText:
    """All that students were given to read: tasks, stubs, hints and the files beside them."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._lines: set[Words] = set()
        self._quotes: set[Words] = set()
        for text in texts:
            self._lines.update(map(words_of, text.splitlines()))
            for spelling in {text, without_maths(text)}:
                self._quotes.update(windows(words_of(spelling), _SHORTEST_QUOTE))

    def rest_of(self, text: str) -> list[Words]:
        """The runs of words that are left once all that it quotes is taken out."""
        lines = [line for line in map(words_of, text.splitlines()) if line not in self._lines]
        words = tuple(word for line in lines for word in line)
        quoted: set[int] = set()
        for start, window in enumerate(windows(words, _SHORTEST_QUOTE)):
            if window in self._quotes:
                quoted.update(range(start, start + _SHORTEST_QUOTE))
        runs: list[list[str]] = [[]]
        for place, word in enumerate(words):
            if place in quoted:
                runs.append([])
            else:
                runs[-1].append(word)
        return [tuple(run) for run in runs if run]
