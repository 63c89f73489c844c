"""What is printed on the keys of the player's keyboard.

In a window or a browser, a key is named by its place on a US keyboard, so that the controls keep
their shape. A French keyboard has A printed on the key that we call "q", so its hints must say A.
A terminal needs none of this, because it sends what is printed.
"""

from collections.abc import Mapping

_END_OF_LATIN = 0x250  # Unicode has other alphabets from here on


def labels_for(typed: Mapping[str, str]) -> dict[str, str]:
    """Give `App.key_labels`, from the character that each key types. Some keys may be unknown."""
    known = {name: text for name, text in typed.items() if _is_label(name, text)}
    labels = {name: character.lower()[0] for name, character in known.items()}
    # If "q" has A on it, then "a" cannot. Most layouts swap letters in pairs, so guess Q.
    for name, label in list(labels.items()):
        if label.isascii() and label.isalpha() and name.isalpha():
            labels.setdefault(label, name)
    return {name: label for name, label in labels.items() if label != name}


def _is_label(name: str, text: str) -> bool:
    # A digit is printed on its key even where it needs Shift, as in France.
    if len(name) != 1 or name.isdigit():
        return False
    # A Russian or a Korean keyboard has the US letters printed on it too.
    return len(text) == 1 and "!" <= text < chr(_END_OF_LATIN) and text.isprintable()
