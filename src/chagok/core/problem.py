"""Errors that a player can read.

They are translated only when they are shown, so code that raises one need not know the
player's language.
"""

from collections.abc import Callable

Translate = Callable[[str], str]  # from an English message to the player's language


def N_(message: str) -> str:
    """Mark a message for the catalogue; it is translated where it is shown."""
    return message


class Phrase:
    """A message and its values. A value may be another phrase."""

    def __init__(self, message: str, /, **values: object) -> None:
        self.message = message
        self.values = values

    def render(self, translate: Translate) -> str:
        values = {
            name: value.render(translate) if isinstance(value, Phrase) else plain(str(value))
            for name, value in self.values.items()
        }
        return translate(self.message).format_map(values)


class Problem(ValueError):
    """Bad input. Its text names the place, then the cause."""

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message)
        self.phrase = Phrase(message, **values)

    def at(self, place: object) -> "Problem":
        """Put a file, a key or a line in front."""
        self.phrase = Phrase(N_("{place}: {cause}"), place=place, cause=self.phrase)
        return self

    def __str__(self) -> str:
        return self.phrase.render(str)


class MachineProblem(Problem):
    """The input was fine, but the machine failed: its disk is full, say, or it has no terminal."""


def plain(text: str) -> str:
    """Somebody's text, with nothing left in it that a terminal would obey."""
    if text.isprintable():  # what any Python calls printable is safe, and this is quick to ask
        return text
    from chagok.core.characters import replace_unsafe

    return replace_unsafe(text, "?")


def is_plain(text: str) -> bool:
    """Whether this may be kept as somebody's text. The answer is the same on every Python."""
    return plain(text) == text


def sentence(text: str) -> str:
    """A reason by itself. One that starts with an address keeps its case."""
    first_word, _, _ = text.partition(" ")
    if first_word.isalpha():
        text = text[:1].upper() + text[1:]
    return text.rstrip(".") + "."
