"""How the players of a game share an area.

On a wide screen they stand in a row. On a narrow one the first player's well (1) is kept as large
as it can be, and the rivals (r) are miniatures, wherever there is room. A match's scoreboard (s)
stands under the first player's queue in a row, and is otherwise a strip above the rivals.

    in a row             beside          under the queue     along the top
    +---+ next +---+     +---+ sss       ssssssssss          sssssss
    | 1 |      | 2 |     | 1 | r r       +---+ next          r r r r
    +---+ ssss +---+     +---+ r r       | 1 |               +---+
                                         +---+ r r           | 1 |
"""

from math import ceil
from typing import NamedTuple

from chagok.gfx.images import Box
from chagok.gfx.player import PLATE, TALL, PlayerSpace, cell_units, width_in_units
from chagok.gfx.sides import NARROW_SIDE, SIDE, preview_units
from chagok.ui.scene.game import PlayerArea

# In a player's units.
BETWEEN = 0.4
CORNER_WIDTH = 5.0  # the width for rivals under the queue
NARROWEST_BESIDE = 7.0  # the least width that is worth putting rivals in
SCORE_STRIP = 1.4
SCORE_CARD, LOWEST_SCORE_CARD, WIDEST_SCORE_CARD = 5.2, 3.0, 8.4
MOST_UNDER_THE_QUEUE = 4
PEEPING = 1.15  # rows over the top of a well that a phone keeps on screen

STRIP = 0.2  # of the height, for rivals along the top
# Width over height, under which the first well comes before the rest: with one rival, or more.
CRAMPED, CRAMPED_BY_A_CROWD = 1.35, 1.65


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
    cramped = CRAMPED if len(players) == 2 else CRAMPED_BY_A_CROWD
    if shared or area.width >= cramped * area.height:
        places, scoreboard = _in_a_row(players, area)
    else:
        places, scoreboard = _with_miniatures(players, area, corner, plate)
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
    end = beside.y if beside else None
    return PlayerSpace(box, unit, side, has_plate=False, left_end=end, right_end=end)


def _with_miniatures(
    players: tuple[PlayerArea, ...], area: Box, corner: int, plate: float
) -> Seating:
    own, *rivals = players
    unit = area.height / TALL
    wide = round(width_in_units(own, NARROW_SIDE + BETWEEN) * unit)
    tall = round(min(SCORE_STRIP * unit, area.width / 13)) if own.rounds else 0
    below = area._replace(y=area.y + tall, height=area.height - tall)
    if area.width >= min(wide + NARROWEST_BESIDE * unit, 0.9 * area.height):
        wide = min(wide, round(area.width - NARROWEST_BESIDE * unit))
        beside = below._replace(x=area.x + wide, width=area.width - wide)
        places = [_alone(own, area._replace(width=wide)), *_in_a_grid(rivals, beside, plate)]
        scoreboard = Box(beside.x, area.y, beside.width - corner, tall)
    else:
        if len(rivals) <= MOST_UNDER_THE_QUEUE:
            places = _under_the_queue(own, rivals, below, plate)
        else:
            places = _along_the_top(own, rivals, below, corner, plate)
        scoreboard = Box(area.x + corner, area.y, area.width - 2 * corner, tall)
    return Seating(places, scoreboard if own.rounds else None)


def _along_the_top(
    own: PlayerArea, rivals: list[PlayerArea], area: Box, corner: int, plate: float
) -> list[PlayerSpace]:
    strip = area._replace(width=area.width - corner, height=round(STRIP * area.height))
    places = _in_a_grid(rivals, strip, plate)
    # A crowd's wells are narrow, and so are low. The first well gets the height that they leave.
    used = places[-1].area.y + places[-1].area.height - places[0].area.y
    strip = strip._replace(height=min(strip.height, used + round(plate)))
    below = area._replace(y=area.y + strip.height, height=area.height - strip.height)
    return [_alone(own, below), *_in_a_grid(rivals, strip, plate)]


def _alone(player: PlayerArea, area: Box) -> PlayerSpace:
    """The sides narrow before the well shrinks."""
    unit = min(area.height / TALL, area.width / width_in_units(player, NARROW_SIDE))
    side = min(SIDE, (area.width / unit - width_in_units(player, 0)) / 2)
    tall = round(TALL * unit)
    return PlayerSpace(area._replace(y=area.y + (area.height - tall) // 2, height=tall), unit, side)


def _under_the_queue(
    own: PlayerArea, rivals: list[PlayerArea], area: Box, plate: float
) -> list[PlayerSpace]:
    units = width_in_units(own, NARROW_SIDE)
    whole = units + CORNER_WIDTH - NARROW_SIDE
    unit = min(area.height / TALL, area.width / whole)
    x, y = area.x + (area.width - whole * unit) / 2, area.y + (area.height - TALL * unit) / 2
    queue = _queue_end(own, NARROW_SIDE)
    under_queue = _rounded_box(
        x=x + (whole - CORNER_WIDTH) * unit,
        y=y + queue * unit,
        width=CORNER_WIDTH * unit,
        height=(TALL - queue) * unit,
    )
    places = _in_a_grid(rivals, under_queue, plate)
    box, last = _rounded_box(x, y, units * unit, TALL * unit), places[-1].area
    down = box.y + box.height - last.y - last.height  # so that they stand on the same floor
    lowered = [each._replace(area=each.area._replace(y=each.area.y + down)) for each in places]
    return [PlayerSpace(box, unit, NARROW_SIDE, right_end=lowered[0].area.y), *lowered]


def _queue_end(player: PlayerArea, side: float) -> float:
    """Units from the top of a player's area."""
    return 2.2 + (preview_units(player.queue, side) if player.queue else 0)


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
    """Of three wells or more, all but the first are smaller; from five, in two or three rows."""
    count = len(players)
    if count <= 2:
        per_column, rival_scale = 1, 1.0
    elif count <= 4:
        per_column, rival_scale = 1, 0.8
    elif count <= 11:
        per_column, rival_scale = 2, 0.48
    else:
        per_column, rival_scale = 3, 0.315
    columns, scales = [players[:1]], [1.0]
    for first in range(1, count, per_column):
        columns.append(players[first : first + per_column])
        scales.append(rival_scale)
    wells = [
        scale * max(width_in_units(each, 0) for each in column) + BETWEEN
        for column, scale in zip(columns, scales, strict=True)
    ]
    # The sides narrow before the wells shrink.
    sides = 2 * scales.count(1)
    side = max(NARROW_SIDE, min(SIDE, (area.width * TALL / area.height - sum(wells)) / sides))
    unit = min(area.height / TALL, area.width / (sum(wells) + sides * side))
    x = area.x + (area.width - unit * (sum(wells) + sides * side)) / 2
    bottom, places = area.y + (area.height + TALL * unit) / 2, []
    for column, scale, well in zip(columns, scales, wells, strict=True):
        own_side = side if scale == 1 else 0
        wide, tall = (well + 2 * own_side) * unit, TALL * unit * scale
        for row in range(len(column)):
            y = bottom - tall - (len(column) - 1 - row) * (tall + unit / 2)
            places.append(PlayerSpace(_rounded_box(x, y, wide, tall), unit * scale, own_side))
        x += wide
    return _with_a_score_card(players[0], places) if players[0].rounds else Seating(places)


def _with_a_score_card(own: PlayerArea, places: list[PlayerSpace]) -> Seating:
    """It takes the foot of the first player's right side, and of the side that faces that."""
    first, second, *others = places
    unit, area = first.unit, first.area
    wide = min((first.side + 0.875 * second.side), WIDEST_SCORE_CARD) * unit
    under_queue = max(LOWEST_SCORE_CARD, TALL - _queue_end(own, first.side) - 0.3)
    tall = min(SCORE_CARD * unit, under_queue * unit, 1.1 * wide)
    middle = area.x + area.width + (second.side - first.side) * unit / 2
    card = _rounded_box(middle - wide / 2, area.y + area.height - tall, wide, tall)
    return Seating(
        [first._replace(right_end=card.y), second._replace(left_end=card.y), *others], card
    )


def _rounded_box(x: float, y: float, width: float, height: float) -> Box:
    return Box(round(x), round(y), round(width), round(height))
