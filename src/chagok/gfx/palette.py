"""The editor's palette: a cell of each colour, and an eraser."""

from math import ceil

from chagok.gfx.blobs import cross
from chagok.gfx.cells import CellArt
from chagok.gfx.images import Box, Panel, Picture, Stamp, Target, Words
from chagok.gfx.style import BLACK, CARD, WHITE
from chagok.gfx.text import Font
from chagok.ui.scene.game import Brush, PlayerArea


def palette_rows(count: int, width: int, size: int) -> int:
    """The rows that so many brushes need, if each is to be about this size."""
    return ceil(count / max(1, int(width / (0.85 * size))))


def palette_picture(
    font: Font, player: PlayerArea, brushes: tuple[Brush, ...], box: Box, size: int
) -> Picture:
    """`size` is the height of a row."""
    across = ceil(len(brushes) / max(1, box.height // size))
    wide, picture = min(size, box.width // across), Picture([], [])
    cell, left = round(0.68 * wide), box.x + (box.width - across * wide) // 2
    art = CellArt(font, player.theme, player.palette, player.well.round, cell)
    for number, brush in enumerate(brushes):
        x, y = left + number % across * wide, box.y + number // across * size
        card = Panel(wide - 2, size - 2, wide // 5, CARD)
        corner = x + (wide - cell) // 2, y + (size - cell) // 2
        picture.stamps.append(Stamp(x + 1, y + 1, card))
        picture.stamps.extend(_sample(font, art, brush.letter, *corner))
        if brush.chosen:
            ring = card._replace(colour=WHITE, edge=max(2, wide // 14))
            picture.stamps.append(Stamp(x + 1, y + 1, ring))
        picture.targets.append(Target(Box(x, y, wide, size), brush.action))
    return picture


def _sample(font: Font, art: CellArt, letter: str, x: int, y: int) -> list[Stamp]:
    """A square has its letter too, since some themes give every piece one colour."""
    if letter == ".":
        return [Stamp(x, y, cross(WHITE, art.size))]
    stamps = art.solid(x, y, letter)
    if len(stamps) == 1 and not art.round:
        name = Words(letter, max(6, art.size * 6 // 10), WHITE if art.is_hollow else BLACK)
        stamps.append(font.centred(name, x + art.size / 2, y + art.size / 2))
    return stamps
