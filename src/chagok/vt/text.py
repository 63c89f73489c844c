"""Measures text in columns, fits it into a space, and draws it."""

import unicodedata
from functools import lru_cache
from itertools import pairwise

from chagok.core.problem import plain
from chagok.ui.scene.cutting import shortened
from chagok.ui.scene.page import Hint, Tone
from chagok.vt.colour import PLAIN, REVERSE, Look, Style, toned
from chagok.vt.surface import Glyph, Sprite, put

Span = tuple[str, Style]  # some text, all in one style
Line = tuple[Span, ...]
EMPTY: Line = ()

_IN_ASCII = {"←": "Left", "→": "Right", "↑": "Up", "↓": "Down", "한국어": "Korean"}
# The game's own symbols, apart from those of ambiguous width. Each takes one column.
_OWN_SYMBOLS = "↻↺∘◍◼✶☾♛❖▸◉✦✚▴✿✓✕⌂⚑◷⊞⊚☺✎✱⌕▪⇌"
_OWN_SYMBOLS += "".join(map(chr, range(0x2800, 0x2900)))  # Braille's dots, which draw charts
UPPER_HALF, LOWER_HALF = "▀▄"  # these draw small pictures, so they must have no space after them
# These change the characters beside them, and terminals differ on how wide the result is.
_JOINING = {"Mn", "Mc", "Me", "Cf"}  # Unicode's categories for accents and joiners
_SKIN_TONES = "\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"


def shown(text: str, look: Look) -> str:
    """Make text safe to send to this terminal. All text goes through here before it is measured.

    A symbol that may be one column wide or two gets a space after it, so there is room for either.
    """
    text = plain(text)
    if text.isascii():
        return text
    if not look.unicode:
        for fancy, simple in _IN_ASCII.items():
            text = text.replace(fancy, simple)
        return text.encode("ascii", "replace").decode()
    # Join accents to their letters, and drop any that are left, since they have no column.
    text = unicodedata.normalize("NFC", text)
    kept = [c for c in text if unicodedata.category(c) not in _JOINING and c not in _SKIN_TONES]
    return "".join(
        character + " " if _needs_two_columns(character) and after != " " else character
        for character, after in pairwise([*kept, ""])
    )


def _needs_two_columns(character: str) -> bool:
    # Letters such as é are ambiguous too, but spacing them out would break up words.
    return _ambiguous(character) and not (
        character.isalpha() or character in (UPPER_HALF, LOWER_HALF)
    )


def width(text: str) -> int:
    """Count the columns that text takes up. A Hangul syllable takes two."""
    if text.isascii():
        return len(text)
    return sum(map(_character_width, text))


@lru_cache(maxsize=4096)
def _character_width(character: str) -> int:
    # Loading wcwidth would make a launch half as long again, so the game's own text does without.
    if character.isascii() or character in _OWN_SYMBOLS or _ambiguous(character):
        return 1
    if "가" <= character <= "힣":
        return 2
    from wcwidth import wcwidth

    return max(1, wcwidth(character))  # `draw` gives every character a place of its own


def _ambiguous(character: str) -> bool:
    """Say whether terminals disagree about its width, as they do for the arrows."""
    return unicodedata.east_asian_width(character) == "A"


def line_width(line: Line) -> int:
    """Count the columns that a line takes up."""
    return sum([width(text) for text, _ in line])


def clip(text: str, columns: int) -> str:
    """Shorten text that does not fit, with two dots for what is left out."""
    if width(text) <= columns:
        return text
    for kept in range(min(len(text), columns - 2), 0, -1):
        if width(cut := shortened(text, kept, "..")) <= columns:
            return cut
    return ".."[:columns]


def pad(text: str, columns: int, align: str = "<") -> str:
    """Make text exactly so wide. `align` is "<" for left, "^" for centre or ">" for right."""
    text = clip(text, columns)
    spare = columns - width(text)
    before = {"<": 0, "^": spare // 2, ">": spare}[align]
    return " " * before + text + " " * (spare - before)


def wrap(text: str, columns: int) -> list[str]:
    """Break text into lines between its words, and within any word that is longer than a line."""
    lines = [""]
    for word in [part for whole in text.split(" ") for part in _in_parts(whole, columns)]:
        joined = f"{lines[-1]} {word}" if lines[-1] else word
        if width(joined) <= columns:
            lines[-1] = joined
        elif lines[-1]:
            lines.append(clip(word, columns))
        else:
            lines[-1] = clip(word, columns)
    if len(lines) > 1 and " " not in lines[-1] and lines[-2].count(" ") >= 2:
        # The last word would be alone, so the one before it comes down too.
        rest, _, word = lines[-2].rpartition(" ")
        if width(f"{word} {lines[-1]}") <= columns:
            lines[-2:] = rest, f"{word} {lines[-1]}"
    return lines


def _in_parts(word: str, columns: int) -> list[str]:
    if width(word) <= columns:
        return [word]
    parts = [""]
    for character in word:
        if parts[-1] and width(parts[-1] + character) > columns:
            parts.append("")
        parts[-1] += character
    return parts


@lru_cache(maxsize=256)
def draw(place: int, line: Line) -> Sprite:
    """Make a sprite of a line. The same line gives the same object, so it must not be changed."""
    sprite: Sprite = {}
    for text, style in line:
        if text.isascii():
            sprite.update(enumerate([_ascii_glyph(c, style) for c in text], place))
            place += len(text)
            continue
        characters = iter(text)
        for character in characters:
            if _needs_two_columns(character) and next(characters, None):  # that is its space
                glyph = Glyph(f"  \r{character}", style, 2)
            elif _ambiguous(character):
                glyph = Glyph(f"\r{character}", style)
            elif character.isascii() or character in _OWN_SYMBOLS or "가" <= character <= "힣":
                glyph = Glyph(character, style, width(character))
            else:  # such as an emoji, which may be newer than the terminal and take other columns
                glyph = Glyph(f"{' ' * width(character)}\r{character}", style, width(character))
            put(sprite, place, glyph)
            place += glyph.width
    return sprite


@lru_cache(maxsize=2048)
def _ascii_glyph(character: str, style: Style) -> Glyph:
    # A space has no ink, so it need not be sent just for that.
    bare = character == " " and style.paper == PLAIN.paper and style.effect != REVERSE
    return Glyph(character, PLAIN if bare else style)


def hint_line(hints: tuple[Hint, ...], look: Look, columns: int, gap: int = 3) -> Line:
    """Make a line of as many hints as fit."""
    line: Line = ()
    for hint in hints:
        space = " " * gap if line else ""
        longer = (
            *line,
            (f"{space}{shown(hint.keys, look).rstrip()} ", toned(look.depth, Tone.STRONG)),
            (shown(hint.label, look), toned(look.depth, Tone.DIM)),
        )
        if line_width(longer) <= columns:
            line = longer
    return line
