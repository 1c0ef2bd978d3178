"""Telling which student on the roster an LMS means. A doubtful match is no match."""

import re
from collections import defaultdict
from collections.abc import Iterable

from autograder.course.origins import Clues
from autograder.lms.roster import Person
from autograder.lms.tables import plain


class NoMatch(Exception):
    """The message says why, and what to do."""


class Directory:
    def __init__(self, people: Iterable[Person]) -> None:
        self.people = {person.id: person for person in people}
        self._index: dict[tuple[str, str], dict[str, Person]] = defaultdict(dict)
        # Grading adds bare ids to the gradebook. They do not make a roster.
        self.is_roster = not all(person.is_bare for person in self.people.values())
        for person in self.people.values():
            entries = [
                ("lms", person.lms_user_id.casefold()),
                ("id", person.id.casefold()),
                ("email", person.email.casefold()),
                *(("name", spelling) for spelling in spellings(person)),
            ]
            for kind, text in entries:
                if text:
                    self._index[kind, text][person.id] = person

    def find(self, lms: str, key: str, clues: Clues) -> str:
        """The student's id. Without a roster, or while marking is anonymous, it is made from the LMS's."""
        if student := self.match(lms, key, clues):
            return student
        # A bare number is someone who was imported before the roster came, and who is not on it.
        if not self.is_roster or (lms == "Canvas" and key in self.people and self.people[key].is_bare):
            return key or clues.logins[0]
        if clues.anonymous:
            return anonymous_id(key)
        raise NoMatch("not on the roster. Add them with `autograder roster`.")

    def match(self, lms: str, key: str, clues: Clues) -> str | None:
        """Someone whom the gradebook knows. Moodle's key belongs to one assignment, so no roster has it."""
        for kind, text in _best_first(lms, key, clues):
            found = list(self._index.get((kind, text.casefold()), {}).values())
            if kind == "id" and text in self.people:
                found = [self.people[text]]
            if kind == "id" and text.isdigit():
                found = self._by_number(found, lms, clues)
            found = [person for person in found if not self._contradicts(person, kind, lms, key, clues)]
            if len(found) > 1:
                how = "Give the grading worksheet" if lms == "Moodle" else "Add lms_user_id to the roster"
                raise NoMatch(f"could be any of {', '.join(person.id for person in found)}. {how}.")
            if found:
                return found[0].id
        return None

    def _by_number(self, found: list[Person], lms: str, clues: Clues) -> list[Person]:
        """A student number can be someone else's Canvas id by chance, and a bare one is only an LMS's."""
        found = [person for person in found if not person.is_bare or lms == "Blackboard"]
        named = self._index.get(("name", plain(clues.name)), {})
        if found and lms == "Canvas" and found[0].id not in named:
            return [*found, *named.values()]
        return found

    def _contradicts(self, person: Person, kind: str, lms: str, key: str, clues: Clues) -> bool:
        if lms == "Canvas" and key and person.lms_user_id not in ("", key):
            return True
        has_that_name = self.is_called(person.id, clues.name)
        if lms == "Brightspace" and kind == "lms" and person.name and not has_that_name:
            # A group's folder has the group's number.
            return not any(plain(word) in plain(clues.name) for word in person.name.split() if len(word) > 2)
        # People have several emails, so an id and a name together outweigh one that differs.
        is_confirmed = kind == "email" or (kind == "id" and has_that_name)
        if is_confirmed or not clues.emails or not person.email:
            return False
        return person.email.casefold() not in [text.casefold() for text in (*clues.emails, *clues.logins)]

    def is_called(self, student: str, name: str) -> bool:
        return student in self._index.get(("name", plain(name)), {})

    def has_name(self, name: str) -> bool:
        return ("name", plain(name)) in self._index

    def has_lms_id(self, key: str) -> bool:
        return ("lms", key.casefold()) in self._index


def anonymous_id(key: str) -> str:
    """A bare number could be a student's own id."""
    return key if key.startswith("anon_") else f"anon_{key}"


def is_stand_in(student: str, key: str, clues: Clues) -> bool:
    """Whether the id was made from the LMS's, for want of a match."""
    if key:
        return student in (key, anonymous_id(key))
    return student in clues.logins[:1]


def spellings(person: Person) -> set[str]:
    first, last = person.first_name, person.last_name
    if not first:
        # A roster with one column for the name does not say where it divides.
        parts = re.split(r"\s+", last)
        return {plain("".join(parts[cut:] + parts[:cut])) for cut in range(len(parts))} - {""}
    return {plain(first + last), plain(last + first)}


def _best_first(lms: str, key: str, clues: Clues) -> list[tuple[str, str]]:
    order = []
    if lms != "Moodle" and not clues.anonymous:
        order.append(("lms", key))
    if lms in ("Canvas", "Blackboard") and not clues.anonymous:
        order.append(("id", key))
    order += [("email", email) for email in clues.emails]
    order += [(kind, login) for login in clues.logins for kind in ("id", "email")]
    # A username that is not on the roster is someone else, whatever their name.
    if lms != "Blackboard" and not clues.anonymous:
        order.append(("name", plain(clues.name)))
    return order
