"""Typing Hangul where the system's input method cannot be reached.

pygame-ce's own SDL for Linux turns IBus away, and has no other way to talk to it. So this does the
work of an input method, for the usual Korean keyboard layout, which is called two-set.

Each key is a consonant or a vowel. A syllable is an initial consonant, a vowel, and perhaps a final
consonant. Whether a consonant is final depends on what comes next:

    keys      letters          text
    ckr       ㅊ ㅏ ㄱ          착
    ckrhr     ㅊ ㅏ ㄱ ㅗ ㄱ    차곡
"""

import os
import re

from chagok.vt.hangul import FIRST, KEYS, LAST, VOWEL

_NONE = "-"  # stands for a part that a syllable does not have
# The keys that type each letter, in Unicode's order. The first of the finals is _NONE.
_INITIALS = [KEYS.get(letter, _NONE) for letter in FIRST]
_VOWELS = [KEYS.get(letter, _NONE) for letter in VOWEL]
_FINALS = [KEYS.get(letter, _NONE) for letter in LAST]
_ALONE = {KEYS[letter]: letter for letter in FIRST + VOWEL}  # for a letter that is in no syllable
_SHIFTED = "QWERTOP"  # only these keys give another letter with Shift


def _any_of(choices: list[str]) -> str:
    """A pattern that tries the longest first, so that a letter of two keys is not split."""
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
        initial, vowel, final = found.groups(_NONE)
        if vowel == _NONE:
            return _ALONE[found[0]]
        # Unicode has every syllable, sorted by initial, then vowel, then final.
        number = _INITIALS.index(initial) * len(_VOWELS) + _VOWELS.index(vowel)
        return chr(ord("가") + number * len(_FINALS) + _FINALS.index(final))

    keys = "".join(key if key in _SHIFTED else key.lower() for key in keys)
    return _SYLLABLE.sub(syllable, keys)
