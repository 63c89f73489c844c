"""Which part of some text is left out when it does not fit. Every host cuts text this way."""

import re

LONGEST_NAME = 32  # characters, with any mark beside it. Longer text is taken for a sentence
SHORTEST_START = 3
# What tells equal names apart: "Jo 12", "Jo (2)", "Jo (guest)" or "Jo 2 (guest)".
_ADDED = re.compile(r"((\d+ )?\([^()]+\)|\d+)\W{0,2}$")  # the mark of a target may follow


def shortened(text: str, kept: int, dots: str) -> str:
    """The text with only so many of its characters, and `dots` in place of the rest.

    A sentence loses its end. A name loses its middle, since names that look alike mostly differ
    at the end: "Alexandria the Great (2)" becomes "Alexa..(2)".
    """
    if len(text) > LONGEST_NAME:
        return text[:kept] + dots
    ending = text[len(text) - (kept + 1) // 3 :]
    if added := _ADDED.search(text):
        number = "".join(filter(str.isdecimal, added[0]))
        if len(added[0]) + SHORTEST_START <= kept:
            ending = max(added[0], ending, key=len)
        elif 0 < len(number) <= kept:
            ending = number
    return text[: kept - len(ending)].rstrip() + dots + ending.lstrip()
