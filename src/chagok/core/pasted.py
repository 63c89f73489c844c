"""Links as people really paste them."""

import re
from urllib.parse import unquote

from chagok.core.problem import Problem

_UNSEEN = re.compile("[\xad\u200b-\u200f\u2060\ufeff]+")
# The next part of a URL, or whatever a chat, a web page or a table has put round it.
_END = re.compile("[&#\"'`<>)\\],;|‘’“”]")


def unwrapped(text: str, gap: str = "") -> str:
    """The text without %-escapes, and with `gap` in place of the spaces that mail and chat add."""
    joined = gap.join(_UNSEEN.sub("", text).split())
    return gap.join(unquote(joined).split())


def data_at(text: str, start: int) -> str:
    """The data that starts here in an unwrapped link."""
    end = _END.search(text, start)
    return text[start : end.start() if end else None].rstrip()


def check_letters(data: str, letters: str) -> None:
    """Raise a Problem if the data has any character but these."""
    if stray := data.strip(letters):
        raise Problem("has the character {letter}, which does not belong", letter=stray[0])


def find_only(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    """Find where the one link in a text starts. Two are refused, since either might be meant."""
    found = pattern.search(text)
    if found and pattern.search(text, found.end()):
        raise Problem("holds more than one fumen or link; give one at a time")
    return found
