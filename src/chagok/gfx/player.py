"""Where the parts of one player's area go.

               o o O            the tray: nuisance that is waiting, in Chains
    [ Hold ]  +-------+  [ Next ]
              |       |  [      ]
      LEAD    | well  |  [      ]
     facts   ||       |   status
    callouts ||       |   (face)   the bar on the left is the meter: garbage that is waiting
              +-------+
              | name  |            the plate
    |-side-|             |-side-|

A *miniature* is a rival's well drawn small, with nothing at its sides.
"""

from collections.abc import Callable
from typing import NamedTuple

from chagok.gfx.blobs import cross, token
from chagok.gfx.cells import CellArt
from chagok.gfx.frame import Frame
from chagok.gfx.images import Box, Fade, Panel, Stamp, Target
from chagok.gfx.sides import Figures, Previews, portrait, status_tag
from chagok.gfx.style import BANNER_COLOURS, BLACK, CHOSEN, DANGER, GOLD, PROGRESS, THREAT
from chagok.gfx.text import Font
from chagok.gfx.viewport import Viewport
from chagok.ui.scene.game import FallingCells, MovingPiece, PlayerArea, Preview, Well
from chagok.ui.scene.page import Banner, Tone

# In units, which are about a cell of Blocks.
TALL = 23.0  # the height of the whole area
PLATE = 1.0
GAP = 0.55  # between the well and each side
RIM = 0.16
WIDEST_WELL = 30.0
TRAY = 0.7  # of a cell, in height
METER = 0.32  # in width
WIDEST_FIGURES = 10.0
STATUS = 1.6  # its height, in units of text
# In a page's units.
SMALLEST_PLATE = 17
SMALLEST_TEXT_UNIT, SMALLEST_TEXT_UNIT_TO_TOUCH = 22, 29


class PlayerSpace(NamedTuple):
    area: Box
    unit: float  # in pixels
    side: float  # the units on each side of the well; a miniature has none
    has_plate: bool = True  # if not, the area's last unit of height is left empty
    has_lead: bool = True  # if not, a scoreboard has the clock
    sides_start: int = 0  # the y below any button in the top corner
    left_end: int | None = None  # the y of any button or scoreboard that stands on that side
    right_end: int | None = None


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
        self.miniature = not place.side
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
        # What is left over only by rounding is ignored, so that neighbours stand level.
        lift = spare // 2 if spare > max(unit, well.height + well.above) else 0
        self.floor = area.y + area.height - self._plate - lift
        self.well = Box(area.x + (area.width - wide) // 2, self.floor - tall, wide, tall)
        self._ceiling = well.height + well.above
        self._top = min(self.well.y, round(area.y + area.height / 2 - 9.5 * unit))
        self._top = max(self._top, place.sides_start)
        if theme.pixels:
            self._top = self.well.y
        self._rim = max(2, round(RIM * unit))
        plate = self._plate if place.has_plate else self._rim
        self._frame = Frame(font, player, self.well, self._rim, plate, self.miniature)
        self._has_lead = place.has_lead
        self._right_end = place.right_end or self.floor + plate
        left_end = place.left_end or self.floor + plate
        smallest = SMALLEST_TEXT_UNIT_TO_TOUCH if view.touch else SMALLEST_TEXT_UNIT
        self._text_unit = max(unit, smallest * view.unit, 1.7 * font.smallest)
        above_status = self._right_end - self._top - 0.4 * unit - STATUS * self._text_unit
        self._previews = Previews(font, player, unit, size, place.side, above_status)
        self._left_edge = round(self.well.x - (GAP + 0.1) * unit)
        room = round(min(self._left_edge - area.x, WIDEST_FIGURES * self._text_unit))
        column = Box(self._left_edge - room, self._top, room, left_end - self._top)
        self._figures = Figures(font, column, self._text_unit)
        self._drawn: dict[object, tuple[object, list[Stamp]]] = {}
        self._stack: list[Stamp] = []
        self._stack_for: Well | None = None

    def at(self, x: float, y: float) -> tuple[int, int]:
        """The top left of a cell."""
        size = self.art.size
        return self.well.x + round(x * size), self.floor - round((y + 1) * size)

    # Behind the cells, and around them

    def frame(self, player: PlayerArea, dip: int) -> list[Stamp]:
        """A part that has not changed gives the same stamps as last time, here and below."""
        well = player.well
        state = well.danger, player.targeted, player.caption, well.mark, dip
        return self._cached(("frame", dip), self._empty_well, *state)

    def _empty_well(
        self, danger: bool, targeted: bool, caption: str, mark: tuple[int, int] | None, dip: int
    ) -> list[Stamp]:
        stamps = self._frame.stamps(danger, targeted, caption, dip)
        return (
            [*stamps, Stamp(*self.at(*mark), cross(DANGER, self.art.size), 200)] if mark else stamps
        )

    def around(self, player: PlayerArea) -> list[Stamp]:
        """All that stands outside the walls."""
        incoming = self._cached("incoming", self._incoming, player.tray, player.meter)
        if player.progress is not None:
            incoming = self._cached("progress", self._progress, player.progress)
        if self.miniature:
            return incoming
        return incoming + self._left_side(player) + self._right_side(player)

    def _cached(
        self, name: object, make: Callable[..., list[Stamp]], *state: object
    ) -> list[Stamp]:
        """`make(*state)`, called again only when the state differs from last time's."""
        drawn_for, stamps = self._drawn.get(name, (None, []))
        if drawn_for != state:
            stamps = make(*state)
            self._drawn[name] = state, stamps
        return stamps

    def _incoming(self, tray: tuple[int, ...] | None, meter: int | None) -> list[Stamp]:
        size = self.art.size
        if tray is not None:
            small = round(size * TRAY)
            corners = [self.at(x + 0.15, self._ceiling - 1) for x in range(len(tray))]
            return [
                Stamp(x, y - small, token(worth, small))
                for (x, y), worth in zip(corners, tray, strict=True)
            ]
        if meter is None:
            return []
        wide, tall = max(3, round(METER * self.unit)), min(meter * size, self.well.height)
        x = self.well.x - self._rim - wide
        track = Stamp(x, self.well.y, Panel(wide, self.well.height, 0, BLACK, 120))
        bar = Stamp(x, self.floor - tall, Fade(wide, tall, (GOLD, THREAT)))
        return [track, bar] if meter else [track]

    def _progress(self, per_cent: int) -> list[Stamp]:
        """A race has no garbage, so the meter shows how near the goal is."""
        wide, tall = max(3, round(METER * self.unit)), self.well.height * per_cent // 100
        x = self.well.x - self._rim - wide
        track = Stamp(x, self.well.y, Panel(wide, self.well.height, 0, BLACK, 120))
        bar = Stamp(x, self.floor - tall, Panel(wide, tall, 0, PROGRESS))
        return [track, bar] if tall else [track]

    def meter_top(self, player: PlayerArea) -> tuple[int, int]:
        """Where an attack on this player is seen to arrive."""
        if player.tray is not None:
            return self.at(player.well.width / 2, self._ceiling - 1 + TRAY / 2)
        tall = min((player.meter or 0) * self.art.size, self.well.height)
        return self.well.x - self._rim - round(METER * self.unit / 2), self.floor - tall

    def cell_targets(self, well: Well) -> list[Target]:
        size = self.art.size
        cells = (
            [(x, y) for x in range(well.width) for y in range(well.height)] if well.cursor else []
        )
        return [Target(Box(*self.at(*cell), size, size), cell=cell) for cell in cells]

    def _preview(self, name: str, preview: Preview, x: float) -> list[Stamp]:
        cached, previews, empty = (
            self._cached,
            self._previews,
            preview._replace(pieces=(), faded=False, bag_starts=()),
        )
        card = cached((name, "card"), previews.card, empty, x, self._top)
        return card + cached(name, previews.pieces, preview, x, self._top)

    def _left_side(self, player: PlayerArea) -> list[Stamp]:
        figures, cached, y, stamps = self._figures, self._cached, float(self._top), list[Stamp]()
        if player.hold:
            stamps += self._preview("hold", player.hold, self._left_edge - self._side * self.unit)
            y += self._previews.height(player.hold) + 0.6 * self.unit
        if player.lead and self._has_lead:
            stamps += cached("lead", figures.lead, player.lead, y)
            y += figures.lead_height
        says_much = player.well.round or not player.lead  # a chain's score, or a practice hint
        step = figures.step(len(player.facts), y, callout_lines=3 if says_much else 1)
        for number, fact in enumerate(player.facts):
            if fact.value != "-" and figures.has_room(y, step):  # "-" is a combo not yet begun
                stamps += cached(number, figures.fact, fact, y, step)
                y += step
        return stamps + cached("calls", figures.callouts, player.callouts, y)

    def _right_side(self, player: PlayerArea) -> list[Stamp]:
        x, y, stamps = self.well.x + self.well.width + GAP * self.unit, float(self._top), []
        if player.queue:
            stamps += self._preview("next", player.queue, x)
            y += self._previews.height(player.queue) + 0.4 * self.unit
        box = Box(round(x), round(y), round(self._side * self.unit), round(self._right_end - y))
        if player.status:
            stamps += self._cached(
                "status", status_tag, self._font, player.status, box, self._text_unit
            )
            taken = round(STATUS * self._text_unit)
            box = box._replace(y=box.y + taken, height=box.height - taken)
        if player.face:
            stamps += self._cached("face", portrait, player.face, box)
        return stamps

    # The cells

    def stack(self, well: Well, sunk: int = 0) -> list[Stamp]:
        """The settled cells. As garbage pushes them up, `sunk` is the pixels they have to go."""
        if well != self._stack_for:
            # A flashing cell's wide eyes would show round its number, which is lit in their place.
            cells = well._replace(flash=frozenset()) if well.numbers else well
            stamps = self.art.stack(cells, self.well.x, self.floor)
            for x, y, letter in well.later_outlines:
                stamps += self.art.later_outline(*self.at(x, y), letter)
            for x, y, letter in well.outlines:
                stamps += self.art.outline(*self.at(x, y), letter)
            for x, y, number in well.numbers:
                stamps += self.art.number(*self.at(x, y), number, lit=(x, y) in well.flash)
            if well.cursor:
                stamps += self.art.cursor(*self.at(*well.cursor))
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
        if not self.miniature:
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
        wide = max(box.width + unit, 0 if self.miniature else 9 * unit)
        words, tall = font.words(banner.text, 1.3 * unit, Tone.STRONG, wide - unit), 2.5 * unit
        if self.miniature and words.text != banner.text:
            return []  # a part of a word would say nothing
        patch = Panel(
            round(wide), round(tall), round(unit / 2), BANNER_COLOURS.get(banner.tone, CHOSEN), 240
        )
        corner = round(middle[0] - wide / 2), round(middle[1] - tall / 2)
        return [Stamp(*corner, patch), font.centred(words, *middle)]
