"""Typing Hangul where the system's input method cannot be reached.

pygame-ce's own SDL for Linux turns IBus away, and has no other way to talk to it.
"""

import os
import re

# The keys of each, in Unicode's order.
_INITIALS = list("rRseEfaqQtTdwWczxvg")
_VOWELS = [*"koiOjpuPh", "hk", "ho", "hl", "y", "n", "nj", "np", "nl", "b", "m", "ml", "l"]
_FINALS = [*"-rR", "rt", "s", "sw", "sg", "e", "f", *(f"f{c}" for c in "raqtxvg"), "a", "q", "qt"]
_FINALS += "tTdwczxvg"
_ALONE = dict(zip(_INITIALS, "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ", strict=True))
_ALONE |= {keys: chr(ord("ㅏ") + number) for number, keys in enumerate(_VOWELS)}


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
