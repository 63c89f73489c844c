"""An opponent's well at half a miniature's size, so that seven fit beside the player's."""

from chagok.ui.scene.game import MovingPiece, PlayerArea, Well
from chagok.vt.colour import Look
from chagok.vt.player import PlayerLayout
from chagok.vt.surface import Sprite

COLUMNS = 6


class Thumbnail(PlayerLayout):
    """It shows the stack's height and colours, and where the piece is."""

    def __init__(self, player: PlayerArea, look: Look, tallest: int) -> None:
        """It takes the room of the `tallest` well's, so that a row of them stands level."""
        self._across = -(-player.well.width // COLUMNS)  # cells to a column
        super().__init__(self._shrunk(player), look, 0, narrow=True)
        self._above = max(0, -(-tallest // 2) + 1 - self.rows)
        self.rows += self._above

    def place(self, x: int, y: int) -> None:
        super().place(x, y + self._above)

    def sprites(self, player: PlayerArea) -> list[Sprite]:
        return super().sprites(self._shrunk(player))

    def moving_piece(self, moving_piece: MovingPiece, sprite: Sprite) -> None:
        cells = tuple([(x // self._across, y // 2, letter) for x, y, letter in moving_piece.piece])
        super().moving_piece(MovingPiece(cells, ()), sprite)

    def overlay(self, player: PlayerArea) -> Sprite:
        return Sprite()  # a banner would cover its neighbours

    def _shrunk(self, player: PlayerArea) -> PlayerArea:
        well, step = player.well, self._across
        starts = range(0, well.width, step)
        rows = tuple(
            "".join(_chief([row[x : x + step] for row in well.rows[y : y + 2]]) for x in starts)
            for y in range(0, len(well.rows), 2)
        )
        small = Well(len(starts), -(-well.height // 2), 0, rows, frozenset(), *well[5:8])
        return player._replace(
            well=small,
            meter=player.meter and -(-player.meter // 2),
            tray=player.tray and player.tray[: small.width],
        )


def _chief(patch: list[str]) -> str:
    """The first letter in a patch of cells, unless it is mostly empty."""
    filled = "".join(patch).replace(".", "")
    return filled[0] if len(filled) >= len(patch[0]) else "."
