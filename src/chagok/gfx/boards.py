"""A well that is only looked at, on a page."""

from chagok.gfx.cells import CellArt
from chagok.gfx.images import Picture
from chagok.gfx.sections import Section, plate
from chagok.gfx.style import rim_colour, well_colour
from chagok.gfx.text import Font
from chagok.ui.scene.game import Well
from chagok.ui.scene.pictures import Board

MARGIN = 0.2  # of a cell, on each side


def board_section(
    font: Font, board: Board, width: float, height: float, rim: bool = True
) -> Section:
    """As large as will fit, without its caption."""
    size = max(
        2, int(min(width / (board.width + 2 * MARGIN), height / (board.height + 2 * MARGIN)))
    )
    margin = max(2, round(MARGIN * size))
    wide, tall = board.width * size + 2 * margin, board.height * size + 2 * margin
    stamps = [plate(wide, tall, 2 * margin, well_colour(board.theme))]
    if rim:
        stamps.append(plate(wide, tall, 2 * margin, rim_colour(board.theme), edge=margin / 2))
    art = CellArt(font, board.theme, 0, board.round, size)
    left, floor = stamps[0].x + margin, tall - margin
    stamps += art.stack(
        Well(board.width, board.height, 0, board.rows, round=board.round), left, floor
    )
    for x, y, letter in board.outlines:
        stamps += art.outline(left + x * size, floor - (y + 1) * size, letter)
    for x, y in board.marks:
        stamps += art.mark(left + x * size, floor - (y + 1) * size)
    return Section(Picture(stamps, []), wide, tall)
