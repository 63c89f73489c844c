"""Draws a figure three lines tall, for the one that leads and for a match's score."""

from functools import lru_cache
from itertools import zip_longest

from chagok.vt.colour import Style
from chagok.vt.pictures import figure_pixels
from chagok.vt.surface import ROW, Glyph, Sprite

LINES = 3
# By which of its four quarters are filled: 1 and 2 are the top ones, and 4 and 8 the bottom ones.
_QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


def large_figure(at: int, columns: int, figure: str, ink: Style, centred: bool = False) -> Sprite:
    """It ends at the last column, unless it is centred. It is empty if the figure cannot fit."""
    lines = _lines(figure, columns)
    spare = columns - len(lines[0]) if lines else 0
    return {
        at + y * ROW + x: _glyph(character, ink)
        for y, line in enumerate(lines)
        for x, character in enumerate(line, spare // 2 if centred else spare)
        if character != " "
    }


def _lines(figure: str, columns: int) -> list[str]:
    """A pixel is one column wide, or half of one if the figure is too long for that."""
    pixels = [[colour is not None for colour in row] for row in figure_pixels(figure, 0)]
    if not pixels or len(pixels[0]) > 2 * columns:
        return []
    if len(pixels[0]) <= columns:
        pixels = [[lit for lit in row for _ in range(2)] for row in pixels]
    pixels.insert(0, [False] * len(pixels[0]))  # five rows and this one make three lines
    lines = []
    for top, bottom in zip(pixels[::2], pixels[1::2], strict=True):
        quarters = zip_longest(top[::2], top[1::2], bottom[::2], bottom[1::2], fillvalue=False)
        lines.append("".join(_QUARTERS[a + 2 * b + 4 * c + 8 * d] for a, b, c, d in quarters))
    return lines


@lru_cache(maxsize=128)
def _glyph(character: str, ink: Style) -> Glyph:
    return Glyph(f"\r{character}", ink)  # terminals differ on how wide some of these are
