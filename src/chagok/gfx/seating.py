"""How the players of a game share an area.

On a wide screen they stand in a row. On a narrow one the first player's well (1) is kept as large
as it can be, and the rivals (r) are miniatures, wherever there is room. A match's
scoreboard (s) follows the first well in a row, and is otherwise a strip above them all.

    in a row           beside          one rival      along the top
    +---+ +---+        +---+ r r       +---+ next     r r r r
    | 1 |s| 2 |        | 1 | r r       | 1 |          +---+
    +---+ +---+        +---+           +---+ r        | 1 |
                                                      +---+
"""

from math import ceil
from typing import NamedTuple

from chagok.gfx.images import Box
from chagok.gfx.player import PLATE, TALL, PlayerSpace, cell_units, width_in_units
from chagok.gfx.sides import NARROW_SIDE, SIDE, preview_units
from chagok.ui.scene.game import PlayerArea

# In a player's units.
BETWEEN = 0.4
CORNER_WIDTH = 5.0  # the width of a lone rival under the queue
NARROWEST_BESIDE = 7.0  # the least width that is worth putting rivals in
STRIP = 0.2  # of the height, for rivals along the top
SCORE_STRIP = 0.06  # of the height
PEEPING = 1.15  # rows over the top of a well that a phone keeps on screen
CRAMPED = 1.35  # width over height, under which the first well comes before the rest


class Seating(NamedTuple):
    places: list[PlayerSpace]
    scoreboard: Box | None = None


def seat(players: tuple[PlayerArea, ...], area: Box, corner: int, plate: float) -> Seating:
    """Give each player a place.

    `corner` is the width to leave free at the top right, and `plate` is the least height for the
    plate that holds a name. Both are in pixels.
    """
    shared = any(player.keys for player in players)  # two players are equals
    if len(players) == 1:
        return Seating([_alone(players[0], area)])
    if shared or area.width >= CRAMPED * area.height:
        places, scoreboard = _in_a_row(players, area)
    elif players[0].rounds:
        tall = round(SCORE_STRIP * area.height)
        scoreboard = Box(area.x + corner, area.y, area.width - 2 * corner, tall)
        below = area._replace(y=area.y + tall, height=area.height - tall)
        places = _with_miniatures(players, below, corner, plate)
    else:
        places, scoreboard = _with_miniatures(players, area, corner, plate), None
    return Seating([place._replace(has_lead=not scoreboard) for place in places], scoreboard)


def alone_on_a_phone(player: PlayerArea, area: Box, beside: Box | None) -> PlayerSpace:
    """The well has no plate, and the rows above it may leave the screen.

    `beside` is a button that stands at one side of the well, with room for its like at the other.
    """
    cut = max(0.0, player.well.above - PEEPING) * cell_units(player)
    unit = min(area.height / (TALL - PLATE - cut), area.width / width_in_units(player, NARROW_SIDE))
    if beside:
        unit = min(unit, (area.width - 2 * beside.width) / (width_in_units(player, 0) - 0.7))
    spare = area.height - (TALL - PLATE - cut) * unit
    top = area.y + spare / 2 - cut * unit
    side = min(SIDE, (area.width / unit - width_in_units(player, 0)) / 2)
    box = _rounded_box(area.x, top, area.width, TALL * unit)
    return PlayerSpace(box, unit, side, has_plate=False, sides_end=beside.y if beside else None)


def _with_miniatures(
    players: tuple[PlayerArea, ...], area: Box, corner: int, plate: float
) -> list[PlayerSpace]:
    own, *rivals = players
    unit = area.height / TALL
    wide = round(width_in_units(own, NARROW_SIDE) * unit)
    if area.width >= wide + NARROWEST_BESIDE * unit:
        beside = area._replace(x=area.x + wide, width=area.width - wide)
        return [_alone(own, area._replace(width=wide)), *_in_a_grid(rivals, beside, plate)]
    if len(rivals) == 1:
        return _with_one_rival(own, rivals, area, plate)
    strip = area._replace(width=area.width - corner, height=round(STRIP * area.height))
    below = area._replace(y=area.y + strip.height, height=area.height - strip.height)
    return [_alone(own, below), *_in_a_grid(rivals, strip, plate)]


def _alone(player: PlayerArea, area: Box) -> PlayerSpace:
    """The sides narrow before the well shrinks."""
    unit = min(area.height / TALL, area.width / width_in_units(player, NARROW_SIDE))
    side = min(SIDE, (area.width / unit - width_in_units(player, 0)) / 2)
    tall = round(TALL * unit)
    return PlayerSpace(area._replace(y=area.y + (area.height - tall) // 2, height=tall), unit, side)


def _with_one_rival(
    own: PlayerArea, rivals: list[PlayerArea], area: Box, plate: float
) -> list[PlayerSpace]:
    units = width_in_units(own, NARROW_SIDE)
    whole = units + CORNER_WIDTH - NARROW_SIDE
    unit = min(area.height / TALL, area.width / whole)
    x, y = area.x + (area.width - whole * unit) / 2, area.y + (area.height - TALL * unit) / 2
    queue = 2.2 + (preview_units(own.queue, NARROW_SIDE) if own.queue else 0)
    under_queue = _rounded_box(
        x=x + (whole - CORNER_WIDTH) * unit,
        y=y + queue * unit,
        width=CORNER_WIDTH * unit,
        height=(TALL - queue) * unit,
    )
    (rival,) = _in_a_grid(rivals, under_queue, plate)
    box = _rounded_box(x, y, units * unit, TALL * unit)
    level = rival.area._replace(y=box.y + box.height - rival.area.height)
    return [PlayerSpace(box, unit, NARROW_SIDE), rival._replace(area=level)]


def _in_a_grid(players: list[PlayerArea], area: Box, plate: float) -> list[PlayerSpace]:
    """Miniatures, in as many columns as makes them largest."""
    count, units = len(players), max(width_in_units(player, 0) for player in players)

    def unit_with(columns: int) -> float:
        tall = area.height / ceil(count / columns)
        return min(area.width / columns / units, tall / TALL, (tall - plate) / (TALL - PLATE))

    columns = max(range(1, count + 1), key=unit_with)
    unit = max(1.0, unit_with(columns))
    wide = min(area.width / columns, (units + 4) * unit)
    tall = (TALL - PLATE) * unit + max(plate, PLATE * unit)
    x = area.x + (area.width - columns * wide) / 2
    y = area.y + (area.height - ceil(count / columns) * tall) / 2
    corners = [(x + n % columns * wide, y + n // columns * tall) for n in range(count)]
    return [PlayerSpace(_rounded_box(left, top, wide, tall), unit, side=0) for left, top in corners]


def _in_a_row(players: tuple[PlayerArea, ...], area: Box) -> Seating:
    """Of three wells or more, all but the first are smaller; from five, in two rows."""
    count = len(players)
    per_column = 2 if count > 4 else 1
    if count <= 2:
        rival_scale = 1.0
    elif per_column == 1:
        rival_scale = 0.8
    else:
        rival_scale = 0.48
    columns, scales = [players[:1]], [1.0]
    for first in range(1, count, per_column):
        columns.append(players[first : first + per_column])
        scales.append(rival_scale)
    has_scoreboard = players[0].rounds is not None
    wells = [
        scale * max(width_in_units(each, 0) for each in column) + BETWEEN
        for column, scale in zip(columns, scales, strict=True)
    ]
    # The sides narrow before the wells shrink. A scoreboard is as wide as a side.
    sides = 2 * scales.count(1) + (1 if has_scoreboard else 0)
    side = max(NARROW_SIDE, min(SIDE, (area.width * TALL / area.height - sum(wells)) / sides))
    unit = min(area.height / TALL, area.width / (sum(wells) + sides * side))
    x = area.x + (area.width - unit * (sum(wells) + sides * side)) / 2
    bottom, places, scoreboard = area.y + (area.height + TALL * unit) / 2, [], None
    for column, scale, well in zip(columns, scales, wells, strict=True):
        own_side = side if scale == 1 else 0
        wide, tall = (well + 2 * own_side) * unit, TALL * unit * scale
        for row in range(len(column)):
            y = bottom - tall - (len(column) - 1 - row) * (tall + unit / 2)
            places.append(PlayerSpace(_rounded_box(x, y, wide, tall), unit * scale, own_side))
        x += wide
        if has_scoreboard and not scoreboard:
            scoreboard = _rounded_box(x, bottom - tall, side * unit, tall)
            x += side * unit
    return Seating(places, scoreboard)


def _rounded_box(x: float, y: float, width: float, height: float) -> Box:
    return Box(round(x), round(y), round(width), round(height))
