"""Telling which student on the roster an LMS means. A doubtful match is no match."""

import re
from collections import defaultdict
from collections.abc import Iterable

from autograder.lms.roster import Person
from autograder.lms.tables import plain


class NoMatch(Exception):
    """The message says why, and what to do."""


class Directory:
    def __init__(self, people: Iterable[Person]) -> None:
        self._index: dict[tuple[str, str], dict[str, Person]] = defaultdict(dict)
        # Grading adds bare ids to the gradebook. They do not make a roster.
        self.is_roster = False
        for person in people:
            self.is_roster |= person != Person(person.id)
            entries = [
                ("lms", person.lms_user_id.casefold()),
                ("id", person.id.casefold()),
                ("email", person.email.casefold()),
                *(("name", spelling) for spelling in _spellings(person)),
            ]
            for entry in (entry for entry in entries if entry[1]):
                self._index[entry][person.id] = person

    def find(self, lms: str, key: str, name: str, email: str = "") -> str:
        """The student's id. Moodle's key belongs to one assignment, so no roster has it."""
        clues = [("lms", key.casefold())] * (lms != "Moodle")
        clues += [("id", key.casefold())] * (lms in ("Canvas", "Blackboard"))
        for clue in (*clues, ("email", email.casefold()), ("name", plain(name))):
            found = [p for p in self._index.get(clue, {}).values() if not _contradicts(p, lms, key, email)]
            if found and lms == "Canvas" and clue[0] == "id":
                # A student number can be someone else's Canvas id by chance.
                named = self._index.get(("name", plain(name)), {})
                found += [] if found[0].id in named else named.values()
            if len(found) > 1:
                how = "Give the grading worksheet" if lms == "Moodle" else "Add lms_user_id to the roster"
                raise NoMatch(f"could be any of {', '.join(p.id for p in found)}. {how}.")
            # A username that is not on the roster is someone else, whatever their name.
            if found and not (lms == "Blackboard" and clue[0] == "name"):
                return found[0].id
        if self.is_roster:
            raise NoMatch("not on the roster. Add them with `autograder roster`.")
        return key


def _spellings(person: Person) -> set[str]:
    first, last = person.first_name, person.last_name
    if not first:
        # A roster with one column for the name does not say where it divides.
        parts = re.split(r"\s+", last)
        return {plain("".join(parts[cut:] + parts[:cut])) for cut in range(len(parts))}
    return {plain(first + last), plain(last + first)}


def _contradicts(person: Person, lms: str, key: str, email: str) -> bool:
    other_number = lms == "Canvas" and person.lms_user_id not in ("", key)
    return other_number or bool(email and person.email and email.casefold() != person.email.casefold())
