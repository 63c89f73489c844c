"""Tables that are nearly right."""

import copy
import unicodedata

from hypothesis import strategies as st

values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 6)
    | st.integers()
    | st.floats()
    | st.text(max_size=6)
    | st.sampled_from(["centre", "all", "off", "####", "#.#/./#.#", "\x1b[2J", "²"]),
    lambda inner: (
        st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=5,
)


@st.composite
def mutated(draw, table):
    """A copy with a few values replaced or removed, at any depth."""
    table = copy.deepcopy(table)
    for _ in range(draw(st.integers(1, 2))):
        place = table
        while True:
            key = draw(
                st.sampled_from(list(place) if isinstance(place, dict) else range(len(place)))
            )
            if not (isinstance(place[key], dict | list) and place[key] and draw(st.integers(0, 9))):
                break
            place = place[key]
        if isinstance(place, dict) and not draw(st.integers(0, 9)):
            del place[key]
        else:
            place[key] = draw(st.integers(0, 6) | values)
    return table


def is_harmless(text):
    """Whether it can do nothing to a terminal. Characters that are new to this Python are fine."""
    breaks_lines = any(unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") for c in text)
    turns_text = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    return not breaks_lines and turns_text.isdisjoint(map(unicodedata.bidirectional, text))
