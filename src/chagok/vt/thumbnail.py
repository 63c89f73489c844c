"""An opponent's well at half a miniature's size, so that seven fit beside the player's."""

from math import ceil

from chagok.ui.scene.game import MovingPiece, PlayerArea, Well
from chagok.vt.colour import Look
from chagok.vt.player import MINIATURE, PlayerLayout
from chagok.vt.surface import Sprite

COLUMNS = 6


class Thumbnail(PlayerLayout):
    """A well that shows only the stack's height and colours, and where the piece is."""

    def __init__(self, player: PlayerArea, look: Look, tallest: int) -> None:
        """It takes as much room as the `tallest` well would, so that a row of them is level."""
        self._across = ceil(player.well.width / COLUMNS)  # cells to a column
        super().__init__(self._shrunk(player), look, MINIATURE, narrow=True)
        self._above = max(0, ceil(tallest / 2) + 1 - self.rows)
        self.rows += self._above

    def place(self, x: int, y: int) -> None:
        super().place(x, y + self._above)

    def sprites(self, player: PlayerArea) -> list[Sprite]:
        return super().sprites(self._shrunk(player))

    def draw_piece(self, moving_piece: MovingPiece, sprite: Sprite) -> None:
        cells = tuple([(x // self._across, y // 2, letter) for x, y, letter in moving_piece.cells])
        super().draw_piece(MovingPiece(cells, ()), sprite)

    def overlay(self, player: PlayerArea) -> Sprite:
        return Sprite()  # a banner would cover its neighbours

    def _shrunk(self, player: PlayerArea) -> PlayerArea:
        well, step = player.well, self._across
        starts = range(0, well.width, step)
        rows = tuple(
            "".join(
                _one_letter([row[x : x + step] for row in well.rows[y : y + 2]]) for x in starts
            )
            for y in range(0, len(well.rows), 2)
        )
        small = Well(
            width=len(starts),
            height=ceil(well.height / 2),
            above=0,
            rows=rows,
            faded=well.faded,
            danger=well.danger,
            round=well.round,
        )
        return player._replace(
            well=small,
            meter=player.meter and ceil(player.meter / 2),
            tray=player.tray and player.tray[: small.width],
        )


def _one_letter(patch: list[str]) -> str:
    """Stand for a patch of cells by its first letter, or by "." if it is mostly empty."""
    filled = "".join(patch).replace(".", "")
    return filled[0] if len(filled) >= len(patch[0]) else "."
