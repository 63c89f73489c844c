"""Where the parts of one player's area go, and how they look.

               o o O            the tray: nuisance that is waiting, in Chains
    [ Hold ]  +-------+  [ Next ]
              |       |  [      ]
     facts    | well  |  [      ]
             ||       |
    callouts ||       |         the bar on the left is the meter: garbage that is waiting
              +-------+
              | name  |         the plate
    |-side-|             |-side-|

A *miniature* is a rival's well drawn small, with nothing at its sides.
"""

from collections.abc import Callable
from typing import NamedTuple

from chagok.gfx.blobs import cross, token
from chagok.gfx.cells import CellArt
from chagok.gfx.images import Box, Panel, Picture, Stamp, Target
from chagok.gfx.sides import Sides
from chagok.gfx.style import (
    BANNER_COLOURS,
    BLACK,
    CHOSEN,
    DANGER,
    TARGET,
    THREAT,
    WHITE,
    rim_colour,
    well_colour,
)
from chagok.gfx.text import Font
from chagok.gfx.viewport import Viewport
from chagok.ui.scene.game import FallingCells, MovingPiece, PlayerArea, Well
from chagok.ui.scene.page import Banner, Tone
from chagok.ui.scene.themes import mix

# In units, which are about a cell of Blocks.
TALL = 23.0  # the height of the whole area
PLATE = 1.0
GAP = 0.55  # between the well and each side
RIM = 0.16
WIDEST_WELL = 30.0
TRAY = 0.7  # of a cell, in height
SMALLEST_PLATE = 17  # in a page's units


class PlayerSpace(NamedTuple):
    area: Box
    unit: float  # in pixels
    side: float  # the units on each side of the well; a miniature has none


def cell_units(player: PlayerArea) -> float:
    """The size of one cell, in units."""
    well = player.well
    rows = well.height + well.above + (0 if player.tray is None else TRAY)
    return min((TALL - PLATE) / rows, WIDEST_WELL / well.width, 2.2)


def width_in_units(player: PlayerArea, side: float) -> float:
    return player.well.width * cell_units(player) + 2 * (GAP + side)


class PlayerLayout:
    def __init__(self, font: Font, player: PlayerArea, place: PlayerSpace, view: Viewport) -> None:
        """The well stands in the middle of the player's area."""
        well, theme = player.well, player.theme
        area, unit = place.area, place.unit
        self._font, self.unit, self.area = font, unit, area
        self._side = place.side
        self._miniature = not place.side
        size = max(2, int(cell_units(player) * unit))
        if theme.pixels and not well.round:
            size = min(size, theme.pixels * max(1, int(view.unit * (2 if view.touch else 1) + 0.5)))
            self.unit = unit = min(unit, 1.6 * size)
        self.art = CellArt(font, theme, player.palette, well.round, size)
        wide, tall = well.width * size, well.height * size
        self._plate = round(max(PLATE * unit, SMALLEST_PLATE * view.unit))
        spare = area.height - (tall + well.above * size + self._plate)
        if player.tray is not None:
            spare -= round(TRAY * size)
        self.floor = area.y + area.height - self._plate - max(0, spare) // 2
        self.well = Box(area.x + (area.width - wide) // 2, self.floor - tall, wide, tall)
        self._ceiling = well.height + well.above
        self._top = min(self.well.y, round(area.y + area.height / 2 - 9.5 * unit))
        if theme.pixels:
            self._top = self.well.y
        self._theme = theme
        self._well_colour = well_colour(theme)
        self._rim = max(2, round(RIM * unit))
        self._beside = Sides(font, player, unit, size, place.side, view.unit)
        self._drawn: dict[object, tuple[object, list[Stamp]]] = {}
        self._grid = self._grid_of(player)
        self._stack: list[Stamp] = []
        self._stack_for: Well | None = None

    def at(self, x: float, y: float) -> tuple[int, int]:
        """The top left of a cell."""
        size = self.art.size
        return self.well.x + round(x * size), self.floor - round((y + 1) * size)

    # What lies behind the cells

    def back(self, player: PlayerArea) -> Picture:
        """A part that has not changed gives the same stamps as last time."""
        well, cached = player.well, self._cached
        stamps = [
            *cached("frame", self._frame, well.danger, player.targeted, player.caption),
            *cached("incoming", self._incoming, player.tray, player.meter),
        ]
        if well.mark:
            stamps.append(Stamp(*self.at(*well.mark), cross(DANGER, self.art.size), 200))
        if not self._miniature:
            stamps += self._sides(player)
        return Picture(stamps, self._cell_targets(well))

    def _cached(
        self, name: object, make: Callable[..., list[Stamp]], *state: object
    ) -> list[Stamp]:
        """`make(*state)`, called again only when the state differs from last time's."""
        drawn_for, stamps = self._drawn.get(name, (None, []))
        if drawn_for != state:
            stamps = make(*state)
            self._drawn[name] = state, stamps
        return stamps

    def _frame(self, danger: bool, targeted: bool, caption: str) -> list[Stamp]:
        font, box, rim, plate = self._font, self.well, self._rim, self._plate
        if danger:
            colour = DANGER
        elif targeted:
            colour = TARGET
        else:
            colour = rim_colour(self._theme)
        caption = f"▶ {caption} ◀" if targeted and box.width > 7 * plate else caption
        name = font.words(
            caption, (0.7 if self._miniature else 0.62) * plate, Tone.STRONG, box.width
        )
        if sum(colour.to_bytes(3)) > 450:  # red, green and blue add up to a pale colour
            name = name._replace(colour=BLACK)
        left, wide, radius = box.x - rim, box.width + 2 * rim, 0 if self._theme.pixels else 2 * rim
        wall = Panel(rim, box.height, 0, colour)
        return [
            Stamp(left, box.y - rim, Panel(wide, 4 * rim, radius, colour)),
            Stamp(left, self.floor - radius, Panel(wide, plate + radius, radius, colour)),
            Stamp(left, box.y + rim, wall),
            Stamp(box.x + box.width, box.y + rim, wall),
            Stamp(box.x, box.y, Panel(box.width, box.height, 0, self._well_colour)),
            *self._grid,
            font.centred(name, box.x + box.width / 2, self.floor + plate / 2),
        ]

    def _grid_of(self, player: PlayerArea) -> list[Stamp]:
        theme, well, box, size = player.theme, player.well, self.well, self.art.size
        if theme.cells == "squares" and not well.round:
            edge = round(size / 10)
            hollow = Panel(size - 2 * edge, size - 2 * edge, 0, theme.grid or WHITE, edge=1)
            return [
                Stamp(box.x + x * size + edge, box.y + y * size + edge, hollow)
                for x in range(well.width)
                for y in range(well.height)
            ]
        if theme.grid is None or size < 8:
            return []
        ink, thick = mix(self._well_colour, 0x8E9BFF, 11), 1 + size // 60
        upright, level = Panel(thick, box.height, 0, ink), Panel(box.width, thick, 0, ink)
        return [
            *(Stamp(box.x + x * size, box.y, upright) for x in range(1, well.width)),
            *(Stamp(box.x, box.y + y * size, level) for y in range(1, well.height)),
        ]

    def _incoming(self, tray: tuple[int, ...] | None, meter: int | None) -> list[Stamp]:
        size = self.art.size
        if tray is not None:
            small = round(size * TRAY)
            corners = [self.at(x + 0.15, self._ceiling - 1) for x in range(len(tray))]
            return [
                Stamp(x, y - small, token(worth, small))
                for (x, y), worth in zip(corners, tray, strict=True)
            ]
        if not meter:
            return []
        wide, tall = max(3, round(0.3 * self.unit)), min(meter * size, self.well.height)
        bar = Panel(wide, tall, wide // 2, THREAT)
        return [Stamp(self.well.x - self._rim - wide - 1, self.floor - tall, bar)]

    def _cell_targets(self, well: Well) -> list[Target]:
        size = self.art.size
        cells = (
            [(x, y) for x in range(well.width) for y in range(well.height)] if well.cursor else []
        )
        return [Target(Box(*self.at(*cell), size, size), cell=cell) for cell in cells]

    def _sides(self, player: PlayerArea) -> list[Stamp]:
        sides, cached, unit = self._beside, self._cached, self.unit
        edge, y, stamps = self.well.x - (GAP + 0.1) * unit, float(self._top), list[Stamp]()
        if player.hold:
            stamps += cached("hold", sides.preview, player.hold, edge - self._side * unit, y)
            y += sides.preview_height(player.hold) + 0.5 * unit
        if player.queue:
            right = self.well.x + self.well.width + GAP * unit
            stamps += cached("next", sides.preview, player.queue, right, self._top)
        step = unit * min(1.95, 12.5 / max(1, len(player.facts)))
        for number, fact in enumerate(player.facts):
            stamps += cached(number, sides.fact, fact, edge, y, step)
            y += step
        return stamps + cached("calls", sides.callouts, player.callouts, edge, y)

    # The cells

    def stack(self, well: Well, sunk: int = 0) -> list[Stamp]:
        """The settled cells. As garbage pushes them up, `sunk` is the pixels they have to go."""
        if well != self._stack_for:
            stamps = self.art.stack(well, self.well.x, self.floor)
            for x, y, letter in well.outlines:
                stamps += self.art.outline(*self.at(x, y), letter)
            if well.cursor:
                stamps.append(self.art.ring(*self.at(*well.cursor), TARGET))
            self._stack, self._stack_for = stamps, well
        if not sunk:
            return self._stack
        # Whatever is still below the floor is cropped off.
        return [
            Stamp(x, y + sunk, image, alpha, room if room < self.art.size else 0)
            for x, y, image, alpha, _ in self._stack
            if (room := self.floor - y - sunk) > 0
        ]

    def moving_piece(self, moving_piece: MovingPiece, falling: FallingCells | None) -> list[Stamp]:
        art, stamps = self.art, []
        if not self._miniature:
            for x, y, letter in moving_piece.ghost:
                if y < self._ceiling:
                    stamps += art.ghost(*self.at(x, y), letter)
            stamps += [art.ring(*self.at(x, y)) for x, y, _ in moving_piece.popping]
        for x, height, letter in falling.cells if falling else moving_piece.cells:
            if height <= self._ceiling - 0.5:
                stamps += art.solid(*self.at(x, height), letter)
        return stamps

    def banner(self, banner: Banner) -> list[Stamp]:
        font, box, unit = self._font, self.well, self.unit
        middle = box.x + box.width / 2, box.y + box.height * 0.42
        if banner.text.isdecimal():
            count = font.words(banner.text, 5 * unit, Tone.STRONG)._replace(outlined=True)
            return [font.centred(count, *middle)]
        wide = max(box.width + unit, 0 if self._miniature else 9 * unit)
        words, tall = font.words(banner.text, 1.3 * unit, Tone.STRONG, wide - unit), 2.5 * unit
        patch = Panel(
            round(wide), round(tall), round(unit / 2), BANNER_COLOURS.get(banner.tone, CHOSEN), 240
        )
        corner = round(middle[0] - wide / 2), round(middle[1] - tall / 2)
        return [Stamp(*corner, patch), font.centred(words, *middle)]
