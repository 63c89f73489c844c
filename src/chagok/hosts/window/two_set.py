"""Typing Hangul where the system's input method cannot be reached.

pygame-ce's own SDL for Linux turns IBus away, and has no other way to talk to it.
"""

import os
import re

from chagok.vt.hangul import FIRST, KEYS, LAST, VOWEL

_INITIALS, _VOWELS, _FINALS = ([KEYS.get(c, "-") for c in part] for part in (FIRST, VOWEL, LAST))
_ALONE = {KEYS[letter]: letter for letter in FIRST + VOWEL}


def _any_of(choices: list[str]) -> str:
    return "|".join(sorted(choices, key=len, reverse=True))


# A consonant that a vowel follows starts the next syllable, and does not end this one.
_SYLLABLE = re.compile(
    f"({_any_of(_INITIALS)})({_any_of(_VOWELS)})(?:({_any_of(_FINALS[1:])})(?!{_any_of(_VOWELS)}))?"
    f"|{_any_of(list(_ALONE))}"
)


def needed(video_driver: str) -> bool:
    return video_driver == "x11" and "@im=ibus" in os.environ.get("XMODIFIERS", "")


def compose(keys: str) -> str:
    """What these letters spell on the two-set layout."""

    def syllable(found: re.Match[str]) -> str:
        initial, vowel, final = found.groups("-")
        if vowel == "-":
            return _ALONE[found[0]]
        number = _INITIALS.index(initial) * len(_VOWELS) + _VOWELS.index(vowel)
        return chr(ord("가") + number * len(_FINALS) + _FINALS.index(final))

    return _SYLLABLE.sub(syllable, "".join(c if c in "QWERTOP" else c.lower() for c in keys))
