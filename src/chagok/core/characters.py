"""Which characters may be in somebody's own text, such as a name.

`str.isprintable` cannot decide that. It refuses whatever its own Python's Unicode lacks, so a file
that one machine wrote might not open on another. It also refuses the joiner inside many emoji, and
inside Persian and Indian words. These lists are fixed instead.
"""

import re

# No version of Python calls any of these printable, so no release has ever stored one.
_UNSAFE = re.compile(
    "["
    r"\x00-\x1f\x7f-\x9f"  # controls, with which every terminal escape starts
    r"\u2028\u2029"  # the line and paragraph separators
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f"  # these change the direction of what follows
    r"\ud800-\udfff"  # surrogates, which cannot be written as UTF-8
    r"\ufdd0-\ufdef\ufff9-\ufffb\ufffe\uffff"  # for a program's own use, and never for text
    "]"
)
# Characters that show nothing by themselves.
_INVISIBLE = re.compile(
    "["
    r" \xa0\u1680\u2000-\u200a\u202f\u205f\u3000"  # spaces
    r"\u115f\u1160\u3164\uffa0\u2800"  # Hangul's fillers, and Braille with no dots
    r"\xad\u180e\u200b-\u200d\u2060-\u2065\ufeff\ufff0-\ufff8"  # joiners and breaks of no width
    r"\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"  # the same for shorthand and for music
    r"\u034f\u17b4\u17b5\u180b-\u180d\u180f\ufe00-\ufe0f"  # these alter the character before
    r"\U000e0000-\U000e0fff"  # and so do these
    "]"
)


def replace_unsafe(text: str, stand_in: str) -> str:
    """The text with `stand_in` for each character that could act on a terminal or a layout."""
    return _UNSAFE.sub(stand_in, text)


def without_invisible(text: str) -> str:
    return _INVISIBLE.sub("", text)
