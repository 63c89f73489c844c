"""Which names could be taken for one another.

A name is boiled down to a *key*, in which case, width, accents, spaces and punctuation are gone and
each letter stands for all that look like it. "Mina", "M1NA." and "Мína" all give "rnlna".

One key is not always enough. The Greek Ν looks like N, but its small form ν looks like v. So a name
has one key for how it looks as written, and one for how it looks in small letters. Two names are
the same if they share a key.

Keys are stored, so a change to how they are made needs a migration that makes them again.
"""

import re
import unicodedata

from confusable_homoglyphs.confusables import confusables_data

from chagok.core.characters import without_invisible
from chagok.net.identity import GUEST_MARK
from chagok.net.older_text import older_text
from chagok.net.reasons import Refusal

# The first release takes names of 24 characters, and a room may yet add a number such as " (12)".
_MOST_BEFORE_MARK = 24 - len(GUEST_MARK) - len(" (12)")
_ROOM_MARKS = re.compile(r"(\s*\(\s*(\d+|guest)\s*\))+\W*$", re.IGNORECASE)
# The keys of "Player 12", "Bot 3b" and anything "(guest)". In a key, 1 is l and 0 is o.
_SERVERS_OWN_KEY = re.compile(r"(player|bot)[l2-9][lo2-9]*[b-h]?|.*guest")
_ACCENTS = re.compile(r"[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]")


def _look_alikes() -> dict[int, str]:
    """Unicode's table of confusable characters: each one, and the text that it looks like.

    The library lists every pair both ways round. The side that stands for its whole group is the
    one with more partners, or else the longer or the earlier one.
    """

    def rank(text: str) -> tuple[int, int, str]:
        return -len(confusables_data[text]), -len(text), text

    table = {}
    for text, partners in confusables_data.items():
        model = min([text, *(partner["c"] for partner in partners)], key=rank)
        character = text.strip("\u200e")  # which the library leaves round right-to-left letters
        if model != text and len(character) == 1:
            table[ord(character)] = unicodedata.normalize("NFD", model.strip("\u200e"))
    return table


_LOOK_ALIKES = _look_alikes()


def name_key(name: str) -> str:
    """The key for how a name looks as it is written. It is empty if the name has no letters."""
    # `older_text` leaves what the first release shows, which is the same on every Python.
    text = unicodedata.normalize("NFD", without_invisible(older_text(name)))
    for _ in range(3):  # one change can lead to the next, as from Ｍ to M, to m, and to rn
        text = unicodedata.normalize("NFKD", text.translate(_LOOK_ALIKES)).casefold()
    # I looks like l, and is the same letter as i.
    return _letters_of(_ACCENTS.sub("", text)).replace("i", "l")


def keys_of(name: str) -> set[str]:
    """All of a name's keys."""
    small = unicodedata.normalize("NFKC", _letters_of(older_text(name))).casefold()
    return {name_key(name), name_key(small)} - {""}


def _letters_of(text: str) -> str:
    """Only the letters, the marks that belong to them, and the digits."""
    return "".join(each for each in text if unicodedata.category(each)[0] in "LMN")


def keys_to_claim(name: str) -> set[str]:
    """The keys that this name would take. Raises a `Refusal` if nobody may claim it."""
    keys = keys_of(name)
    if not keys or not any(each.isalnum() for each in name):
        raise Refusal("name_unfit")
    if _without_marks(name) != _plain(name) or any(map(_SERVERS_OWN_KEY.fullmatch, keys)):
        raise Refusal("name_reserved", name)
    return keys


def keys_to_check(guest_name: str) -> set[str]:
    """A guest with this name could be taken for whoever has claimed one of these keys."""
    keys = keys_of(guest_name) | keys_of(_without_marks(guest_name))
    return {key for key in keys if not _SERVERS_OWN_KEY.fullmatch(key)}


def marked_as_guest(name: str) -> str:
    """The name with the guest's mark, and no blanks that would push the mark out of sight."""
    words = [without_invisible(word) for word in _ROOM_MARKS.sub("", name).split()]
    shown = " ".join(word for word in words if word)[:_MOST_BEFORE_MARK]
    return (shown.rstrip() + GUEST_MARK).lstrip()


def _plain(name: str) -> str:
    return unicodedata.normalize("NFKC", without_invisible(older_text(name)))


def _without_marks(name: str) -> str:
    """Without what a server adds to a name, as in "Mina (2)"."""
    return _ROOM_MARKS.sub("", _plain(name))
