"""What a cell under "Group" means. Taking a remark for a group would give a student another's grade."""

import re
import unicodedata
from collections.abc import Mapping

from autograder.lms.tables import plain

# As `plain` spells it. It must be the whole cell, since "No Free Lunch" is a group.
_ALONE = re.compile(
    r"n[av]|nan|none|null|alone|solo|individual|unassigned|tbd"
    r"|no|(no|not|without)(yet|in|any|a)*(assigned|groups?|team|pair|paired|partner|yet)+"
)
# A spreadsheet's error in any language, such as #REF! or #BEZUG!, or a word for "as above".
_NOT_A_NAME = re.compile(r"#.*[!?]|Err:\d+|(?i:ditto|same|(same )?as above)")


def spelling_key(name: str) -> str:
    """The same for `Team B` and `teamB`, and for `1`, `01` and `1.0`, but not for `1.1` and `11`."""
    name = re.sub(r"^(\d+)[.,]0+$", r"\1", name.casefold())
    name = re.sub(r"(?<=[^\W\d])[ _#-]+(?=\w)|(?<=\d)[ _-]+(?=[^\W\d])", "", name)
    return re.sub(r"(?<![\d.,])0+(?=\d)", "", name)


def means_alone(name: str) -> bool:
    is_dash = all(unicodedata.category(sign) == "Pd" or sign in "?./_ \N{MINUS SIGN}" for sign in name)
    return is_dash or bool(_ALONE.fullmatch(plain(name)))


def doubt_about(sizes: Mapping[str, int]) -> str:
    """Empty if each of these names, which come with their number of members, is clearly a group's."""
    numbered = {name for name in sizes if re.search(r"\d", name)}
    shared = [name for name, size in sizes.items() if size > 1]
    for name in sizes:
        has_emoji = any(unicodedata.category(sign) == "So" for sign in name)
        if _NOT_A_NAME.fullmatch(name) or not (plain(name) or has_emoji):
            return f"'{name}' is not the name of a group."
        if name in shared and spelling_key(name) == "0":
            return f"'{name}' could be a group, or mean none."
        if name in shared and name not in numbered and len(numbered) > len(set(shared) - numbered):
            return f"most groups have a number, so '{name}' could be a remark. If it is a group, number it."
    return ""
