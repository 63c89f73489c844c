"""Chooses how large each player is drawn, and which of them stand one above another."""

from collections.abc import Iterator
from typing import NamedTuple

from chagok.ui.scene.game import PlayerArea
from chagok.vt.colour import Look
from chagok.vt.player import LINE_AND_A_HALF, MINIATURE, PlayerLayout
from chagok.vt.surface import TooSmall
from chagok.vt.tiles import largest_scale

PLAYER_GAP, SCORE_COLUMNS = 2, 13
MOST_IN_PILES_OF_TWO = 7
USUAL_WELL, USUAL_PIECE = 10, 4  # cells wide
ROWS_TO_A_LINE = 2, 3, 4, 5  # in a thumbnail
Pile = list[PlayerLayout]  # players drawn one above another


class Size(NamedTuple):
    square: int  # the scale of square cells
    round: float  # and of round ones, chosen so that both games' wells are of like height
    narrow: bool = False


SIZES = (Size(3, 5), Size(2, 3), Size(1, 2), Size(1, LINE_AND_A_HALF), Size(1, 1))


class Seating(NamedTuple):
    piles: list[Pile]
    gap: int  # between them
    score_columns: int = 0  # after the first pile, for a scoreboard
    has_score_line: bool = False  # or else it may have the top line, between two wells

    @property
    def widths(self) -> list[int]:
        return [max(player.columns for player in pile) for pile in self.piles]

    @property
    def height(self) -> int:
        return max(sum(player.rows for player in pile) for pile in self.piles)

    def across(self, widths: list[int]) -> int:
        return sum(widths) + self.gap * (len(widths) - 1) + self.score_columns


def largest_seating(
    players: tuple[PlayerArea, ...], look: Look, columns: int, rows: int, squeezed: bool
) -> Seating:
    """Raises TooSmall if none fits. If it is `squeezed` by a dialog, more ways are tried."""
    for seating in _seatings(players, look, rows, squeezed):
        wide = seating.across(seating.widths)
        if wide <= columns and seating.height <= rows:
            return seating
    raise TooSmall(wide, seating.height)


def _seatings(
    players: tuple[PlayerArea, ...], look: Look, rows: int, squeezed: bool
) -> Iterator[Seating]:
    """Offer ways to arrange the players, the best first."""
    first, *others = players
    narrowness = (False, True) if others or squeezed else (False,)
    # Working a size out takes time at launch, so those that are plainly too tall are passed over.
    possible = [size for size in SIZES[:-1] if _scale(first, size) * first.well.height < rows]
    sizes = [
        size._replace(narrow=narrow) for size in (*possible, SIZES[-1]) for narrow in narrowness
    ]

    def full(player: PlayerArea, size: Size, lead: bool = True) -> Pile:
        return [PlayerLayout(player, look, _scale(player, size), size.narrow, lead)]

    for size in sizes:
        if first.rounds:
            piles = [full(player, size, lead=False) for player in players]
            yield Seating(piles, PLAYER_GAP, score_columns=SCORE_COLUMNS)
            if len(piles) == 2:
                yield Seating(piles, PLAYER_GAP, has_score_line=True)
                continue
        yield Seating([full(player, size) for player in players], PLAYER_GAP)
    if len(others) < (1 if squeezed or any(map(_may_shrink, others)) else 2):
        return
    # With many players, all but the first may be miniatures.
    small = [PlayerLayout(player, look, MINIATURE, narrow=True) for player in others]
    for size in sizes:
        for piles in _pilings(small, rows, lowest=1):
            yield Seating([full(first, size), *piles], gap=0)
    # Failing that they are thumbnails, which are made lower until enough fit in a pile.
    from chagok.vt.thumbnail import Thumbnail

    tallest = max(player.well.height for player in others)
    for down in ROWS_TO_A_LINE if len(others) > MOST_IN_PILES_OF_TWO else ROWS_TO_A_LINE[:1]:
        tiny: Pile = [Thumbnail(player, look, tallest, down) for player in others]
        for size in sizes:
            for piles in _pilings(tiny, rows, lowest=2):
                yield Seating([full(first, size), *piles], gap=0)


def _may_shrink(rival: PlayerArea) -> bool:
    """Two unusually wide areas do not fit in 80 columns. One at this keyboard must stay whole."""
    has_long_pieces = bool(rival.queue and rival.queue.window.width > USUAL_PIECE)
    return (has_long_pieces or rival.well.width > USUAL_WELL) and not rival.keys


def _pilings(players: Pile, rows: int, lowest: int) -> Iterator[list[Pile]]:
    """Offer piles of `lowest` players, and for a crowd, ever higher ones while they fit."""
    highest = rows // max(player.rows for player in players)
    if len(players) <= MOST_IN_PILES_OF_TWO:
        highest = lowest
    for count in range(lowest, max(lowest, highest) + 1):
        yield [players[at : at + count] for at in range(0, len(players), count)]


def _scale(player: PlayerArea, size: Size) -> float:
    return size.round if player.well.round else min(size.square, largest_scale(player.theme))
