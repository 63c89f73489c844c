"""Somebody's text, as a cell of a CSV file."""

import re

from chagok.core.problem import plain

_FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[-=+@＝＋－＠])')
# What a spreadsheet would turn into a number, a date or a truth value: 007, 1e5, Mar 3, true.
_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?"
)
_NOT_TEXT = re.compile(rf"(?=.*\d)([\d\W년월일]|\de|[ap]m|{_MONTH})+|true|false", re.IGNORECASE)


def never_a_formula(text: str) -> str:
    """A spreadsheet would run a cell that starts with =, +, - or @. An apostrophe stops that.

    Where the decimal mark is a comma, it also starts a new cell at each semicolon.
    """
    return _FORMULA_START.sub(r"\1'", plain(text))


def name_as_text(name: str) -> str:
    """The same, for a short name, which must not be taken for a number or a date either."""
    cell = never_a_formula(name)
    return "'" + cell if _NOT_TEXT.fullmatch(name) and not cell.startswith("'") else cell
