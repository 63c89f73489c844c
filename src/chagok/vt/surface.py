"""What the terminal is showing, and the fewest bytes that change it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from chagok.vt.colour import PLAIN, Style, restyle

ROW = 4096  # a place on screen is y * ROW + x


class Glyph(NamedTuple):
    """Text that fills `width` columns. The columns after its first hold empty tails.

    Some characters are one column wide in one terminal and two in another. A glyph with
    any of those has a carriage return in its text, which here means "back to my start".
    """

    text: str
    style: Style
    width: int = 1


Sprite = dict[int, Glyph]
BLANK = Glyph(" ", PLAIN)


class Surface:
    def __init__(self, columns: int, rows: int) -> None:
        self.shown: Sprite = {}
        self._columns = columns
        self._style = PLAIN
        self._to_row = [f"\x1b[{y + 1};" for y in range(rows)]
        self._to_column = [f"{x + 1}H" for x in range(columns)]

    def show(self, frame: Sprite, places: Iterable[int]) -> str:
        """Make these places look as they do in a frame."""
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
        """Draw these, in the order given. This is on the path from a key to the screen."""
        out, shown, current, cursor = "", self.shown, self._style, -1
        for place, glyph in glyphs.items():
            if shown.get(place) is glyph:
                continue
            shown[place] = glyph
            text, wanted, width = glyph
            if not width:
                continue
            if place != cursor:
                lost = cursor < 0 or cursor % ROW >= self._columns
                out += (not lost and _step(place - cursor)) or self._to_row[
                    place // ROW
                ] + self._to_column[place % ROW]
            if wanted is not current:
                out += restyle(current, wanted)
                current = wanted
            cursor = place + width
            if "\r" in text:
                text, cursor = (
                    text.replace("\r", self._to_row[place // ROW] + self._to_column[place % ROW]),
                    -1,
                )
            out += text
        self._style = current
        return out


def put(sprite: Sprite, place: int, glyph: Glyph) -> None:
    sprite[place] = glyph
    for column in range(1, glyph.width):
        sprite[place + column] = Glyph("", glyph.style, 0)


def over(frame: Sprite, sprite: Sprite) -> Sprite:
    """A sprite to lay on a frame, with blanks for the rest of any wide glyph that it cuts."""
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
    """A relative move, if it is shorter than a jump."""
    down, right = divmod(distance + ROW // 2, ROW)
    right -= ROW // 2
    vertical = _counted(down, "B", "A")
    move = vertical + ("\b" * -right if -4 < right < 0 else _counted(right, "C", "D"))
    return move if len(move) < 7 else ""


def _counted(count: int, forward: str, back: str) -> str:
    if not count:
        return ""
    return f"\x1b[{abs(count) if abs(count) > 1 else ''}{forward if count > 0 else back}"
