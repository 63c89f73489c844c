"""A game's well as a small board, for a page."""

from chagok.ui.scene.game import BURST
from chagok.ui.scene.pictures import Board
from chagok.ui.views.view import View


def board_of(view: View, with_piece: bool = False) -> Board:
    player, piece = view.player_area("", hidden=False), view.moving_piece()
    well = player.well
    rows = [list(row.replace(BURST, ".")) for row in well.rows[: well.height]]
    rows += [["."] * well.width for _ in range(well.height - len(rows))]
    for x, y, letter in piece.cells if piece and with_piece else ():
        if y < well.height:
            rows[y][x] = letter
    return Board(well.width, well.height, tuple(map("".join, rows)), well.round, player.theme)
