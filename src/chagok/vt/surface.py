"""Remembers what the terminal is showing, and writes the fewest bytes that change it.

A *place* is a position on the screen as one number, `y * ROW + x`, so moving is just adding.
A *sprite* is a dictionary from places to the glyphs that go there.

When a piece moves one column, most of its cells land on cells that it covered already:

    shown       . . T T T . .
    wanted      . T T T . . .
    sent          T     .         each after a cursor move, and a colour if that differs
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from chagok.vt.colour import PLAIN, Style, restyle

ROW = 4096  # wider than any screen
_UNKNOWN = -1  # the cursor's place, when we cannot be sure of it


class Glyph(NamedTuple):
    """Text in one style that fills `width` columns.

    The columns after its first hold *tails*, which are glyphs with no text and no width.

    Some characters are one column wide in one terminal and two in another, so after sending one
    we cannot know where the cursor is. A glyph with any of those has a carriage return in its
    text, which here means "jump back to my first column". It can so blank its two columns, jump
    back, and draw the character over them. The glyph after it starts with a jump too.
    """

    text: str
    style: Style
    width: int = 1


Sprite = dict[int, Glyph]
BLANK = Glyph(" ", PLAIN)


class TooSmall(Exception):
    """The screen cannot hold a scene. `needed` has the columns and rows that would."""

    def __init__(self, columns: int, rows: int) -> None:
        self.needed = columns, rows


class Surface:
    """A screen of a fixed size, which starts blank. Its methods give the text to send."""

    def __init__(self, columns: int, rows: int) -> None:
        self.shown: Sprite = {}
        self._columns = columns
        self._style = PLAIN
        # The two halves of the sequence that jumps to a place.
        self._to_row = [f"\x1b[{y + 1};" for y in range(rows)]
        self._to_column = [f"{x + 1}H" for x in range(columns)]

    def show(self, frame: Sprite, places: Iterable[int]) -> str:
        """Make these places look as they do in a frame. Any that are off the screen are ignored."""
        changes, shown = Sprite(), self.shown
        for place in sorted(places):
            glyph = frame.get(place, BLANK)
            if (
                glyph != shown.get(place, BLANK)
                and place % ROW < self._columns
                and 0 <= place // ROW < len(self._to_row)
            ):
                changes[place] = glyph
        return self.update(changes)

    def update(self, glyphs: Sprite) -> str:
        """Draw these glyphs, in the order given.

        This is on the path from a key to the screen, where every call of a function counts, so
        it is all one loop. Tiles are made once and shared, so `is` can spot an unchanged glyph.
        """
        out, shown, style, cursor = "", self.shown, self._style, _UNKNOWN
        for place, glyph in glyphs.items():
            if shown.get(place) is glyph:
                continue
            shown[place] = glyph
            text, wanted, width = glyph  # faster than asking for each field by name
            if not width:
                continue
            if place != cursor:
                # Terminals differ on where the cursor is after the last column.
                known = cursor >= 0 and cursor % ROW < self._columns
                if known and (step := _step(place - cursor)):
                    out += step
                else:
                    out += self._to_row[place // ROW] + self._to_column[place % ROW]
            if wanted is not style:
                out += restyle(style, wanted)
                style = wanted
            if "\r" in text:
                jump = self._to_row[place // ROW] + self._to_column[place % ROW]
                out += text.replace("\r", jump)
                cursor = _UNKNOWN
            else:
                out += text
                cursor = place + width
        self._style = style
        return out


def put(sprite: Sprite, place: int, glyph: Glyph) -> None:
    """Add a glyph to a sprite, with its tails."""
    sprite[place] = glyph
    for column in range(1, glyph.width):
        sprite[place + column] = Glyph("", glyph.style, 0)


def over(frame: Sprite, sprite: Sprite) -> Sprite:
    """Give a sprite to lay on a frame, with blanks for the rest of any wide glyph that it cuts."""
    patches = {}
    for place in sprite:
        if place in frame:
            start = place
            while not frame[start].width:
                start -= 1
            for covered in range(start, start + frame[start].width):
                patches[covered] = Glyph(" ", frame[start].style)
    return patches | sprite


@lru_cache(maxsize=4096)
def _step(distance: int) -> str:
    """Give the sequence that moves the cursor this far, or "" if a jump would be as short."""
    down, right = divmod(distance + ROW // 2, ROW)
    right -= ROW // 2
    vertical = _cursor_move(down, "B", "A")
    # Up to three backspaces are shorter than a sequence.
    horizontal = "\b" * -right if -4 < right < 0 else _cursor_move(right, "C", "D")
    move = vertical + horizontal
    return move if len(move) < 8 else ""


def _cursor_move(count: int, forward: str, back: str) -> str:
    if not count:
        return ""
    letter = forward if count > 0 else back
    return f"\x1b[{letter}" if abs(count) == 1 else f"\x1b[{abs(count)}{letter}"
