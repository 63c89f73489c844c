"""An opponent's well at a fraction of a miniature's size, so that a crowd fits on the screen."""

from math import ceil

from chagok.ui.scene.game import MovingPiece, PlayerArea, Well
from chagok.vt.colour import Look
from chagok.vt.player import MINIATURE, PlayerLayout
from chagok.vt.surface import Sprite

COLUMNS = 6


class Thumbnail(PlayerLayout):
    """A well that shows only the stack's height and colours, and where the piece is."""

    def __init__(self, player: PlayerArea, look: Look, tallest: int, down: int) -> None:
        """Each of its lines stands for `down` rows.

        It takes as much room as the `tallest` well would, so that a row of them is level.
        """
        self._down = down
        self._across = ceil(player.well.width / COLUMNS)  # cells to a column
        super().__init__(self._shrunk(player), look, MINIATURE, narrow=True)
        self._above = max(0, ceil(tallest / down) + 1 - self.rows)
        self.rows += self._above

    def place(self, x: int, y: int) -> None:
        super().place(x, y + self._above)

    def sprites(self, player: PlayerArea) -> list[Sprite]:
        return super().sprites(self._shrunk(player))

    def draw_piece(self, moving_piece: MovingPiece, sprite: Sprite) -> None:
        across, down = self._across, self._down
        cells = tuple([(x // across, y // down, letter) for x, y, letter in moving_piece.cells])
        super().draw_piece(MovingPiece(cells, ()), sprite)

    def overlay(self, player: PlayerArea) -> Sprite:
        return Sprite()  # a banner would cover its neighbours

    def _shrunk(self, player: PlayerArea) -> PlayerArea:
        well, step, down = player.well, self._across, self._down
        starts = range(0, well.width, step)
        rows = tuple(
            "".join(
                _one_letter([row[x : x + step] for row in well.rows[y : y + down]]) for x in starts
            )
            for y in range(0, len(well.rows), down)
        )
        small = Well(
            width=len(starts),
            height=ceil(well.height / down),
            above=0,
            rows=rows,
            faded=well.faded,
            danger=well.danger and not well.faded,  # so that those still playing stand out
            round=well.round,
        )
        return player._replace(
            well=small,
            meter=player.meter and ceil(player.meter / down),
            tray=player.tray and player.tray[: small.width],
        )


def _one_letter(patch: list[str]) -> str:
    """Stand for a patch of cells by its first letter, or by "." if it is mostly empty."""
    filled = "".join(patch).replace(".", "")
    return filled[0] if 2 * len(filled) >= len(patch[0]) * max(2, len(patch)) else "."
