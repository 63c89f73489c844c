"""Fields as the puyoai project writes them: a string of digits, or rows in quotation marks.

447765          "Y     "
                "RRR@.."
"""

import re

_QUOTED = re.compile(r'"([^"\n]*)"')
_DIGITS_ONLY = re.compile(r"[0-9\s]+")
_TO_LETTERS = str.maketrans(" 01@45678", "..OORBYGP")


def as_rows(text: str, width: int) -> str:
    """The same field in our own letters, a row on each line. Other text is left as it is."""
    strings = text.split() if _DIGITS_ONLY.fullmatch(text) else _QUOTED.findall(text)
    if not strings or "/" in "".join(strings) or "queue" in text.lower():
        return text
    if len(strings) == 1:  # the cells end at the bottom right, so the top row may be short
        strings = ["." * (-len(strings[0]) % width) + strings[0]]
    rows = [string[at : at + width] for string in strings for at in range(0, len(string), width)]
    return "\n".join(rows).translate(_TO_LETTERS)
