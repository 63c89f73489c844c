"""An opponent's well at half a miniature's size, so that seven fit beside the player's."""

from chagok.ui.scene import Mover, Station, Well
from chagok.vt.colour import Look
from chagok.vt.station import StationLayout
from chagok.vt.surface import Sprite

COLUMNS = 6


class Thumbnail(StationLayout):
    """It shows the stack's height and colours, and where the piece is."""

    def __init__(self, station: Station, look: Look, tallest: int) -> None:
        """It takes the room of the `tallest` well's, so that a row of them stands level."""
        self._across = -(-station.well.width // COLUMNS)  # cells to a column
        super().__init__(self._shrunk(station), look, 0, narrow=True)
        self._above = max(0, -(-tallest // 2) + 1 - self.rows)
        self.rows += self._above

    def place(self, x: int, y: int) -> None:
        super().place(x, y + self._above)

    def sprites(self, station: Station) -> list[Sprite]:
        return super().sprites(self._shrunk(station))

    def mover(self, mover: Mover, sprite: Sprite) -> None:
        cells = tuple([(x // self._across, y // 2, letter) for x, y, letter in mover.piece])
        super().mover(Mover(cells, ()), sprite)

    def overlay(self, station: Station) -> Sprite:
        return Sprite()  # a banner would cover its neighbours

    def _shrunk(self, station: Station) -> Station:
        well, step = station.well, self._across
        starts = range(0, well.width, step)
        rows = tuple(
            "".join(_chief([row[x : x + step] for row in well.rows[y : y + 2]]) for x in starts)
            for y in range(0, len(well.rows), 2)
        )
        small = Well(len(starts), -(-well.height // 2), 0, rows, frozenset(), *well[5:8])
        return station._replace(
            well=small,
            meter=station.meter and -(-station.meter // 2),
            tray=station.tray and station.tray[: small.width],
        )


def _chief(patch: list[str]) -> str:
    """The first letter in a patch of cells, unless it is mostly empty."""
    filled = "".join(patch).replace(".", "")
    return filled[0] if len(filled) >= len(patch[0]) else "."
