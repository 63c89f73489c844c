"""Reading the other wells: what is coming, when, and how much would finish them."""

from typing import NamedTuple

from chagok.bots.chains.situation import Rival
from chagok.chains.game import ChainsGame, Phase
from chagok.chains.popping import Step, resolve
from chagok.chains.rules import NUISANCE, ChainsRules, Well
from chagok.chains.triggers import longest_chain
from chagok.core.exchange import nuisance_for
from chagok.core.game import Game
from chagok.core.rules import nth
from chagok.match.games import game_of
from chagok.match.match import Match

CELLS_A_STEP = 3  # that a rival can add during each step of our chain
CELLS_A_LINK = 5  # that a good player spends on each step of theirs
ROWS_CANCELLED = 4  # by a player of another game, before ours rises
USUAL_FALL = 2  # rows, after a pop
LONGEST = 14


class ComingChain(NamedTuple):
    """What is left of a chain that is going off in another well."""

    nuisance: int = 0  # that it has yet to send
    ticks: int = 0  # until it is over


def chain_to_come(game: Game) -> ComingChain:
    if not isinstance(game, ChainsGame) or game.phase not in (Phase.SETTLING, Phase.POPPING):
        return ComingChain()
    steps, _ = _rest_of_chain(game)
    nuisance = sum(step.points for step in steps) // game.points_for_one - game.incoming
    return ComingChain(max(0, nuisance), len(steps) * ticks_a_step(game.rules))


def ticks_a_step(rules: ChainsRules) -> int:
    """How long a step of a chain usually takes."""
    pace = rules.pace
    fall = USUAL_FALL * pace.fall_after_pop or pace.fall[0]
    return pace.pop + fall + pace.landing


def _rest_of_chain(game: ChainsGame) -> tuple[list[Step], int]:
    """The steps that have yet to begin, and the field after them."""
    field = game.field
    if game.phase is Phase.POPPING and game.step:
        field = game.grid.collapsed(field, game.step.cleared)
    return resolve(game.grid, game.rules.scoring, field, game.step.number if game.step else 0)


def size_up(match: Match, seat: int, our_well: Well) -> Rival:
    """A field of Chains can be read closely. Of any other game, only the height is."""
    game = match.games[seat]
    if isinstance(game, ChainsGame):
        rival = _size_up_field(game)
        if game.rules.well != our_well:
            return rival
        in_hand = (game.falling.pair.colours,) if game.falling else ()
        return rival._replace(field=_rest_of_chain(game)[1], pairs=in_hand + game.queue.previews)
    rules, exchange = match.setup.seats[seat].rules, match.setup.exchange
    _, height = rules.size
    waiting = game_of(rules).attack_to_rows(game.incoming, exchange)
    rows = max(0, height + 2 - len(game.position().rows) - waiting)
    room = nuisance_for(rows, exchange.to_rows)
    answer = nuisance_for(rows + ROWS_CANCELLED, exchange.to_rows) - room
    return Rival(room, (answer,))


def _size_up_field(game: ChainsGame) -> Rival:
    grid, rules, heights = game.grid, game.rules, game.grid.heights(game.field)
    held = longest_chain(rules, game.field, 3)
    # What lies under nuisance counts only if it is in a chain that can still be set off.
    uncovered = 0
    for column in zip(*grid.rows(game.field), strict=True):
        _, _, above_nuisance = "".join(column).rstrip(".").rpartition(NUISANCE)
        uncovered += len(above_nuisance)
    material = max(uncovered, CELLS_A_LINK * held.length if held else 0)
    space = max(0, grid.width * grid.height - sum(heights))
    lengths = [
        (material + min(space, CELLS_A_STEP * steps)) // CELLS_A_LINK for steps in range(1, LONGEST)
    ]
    room = (grid.height - heights[rules.entry_column]) * grid.width - game.incoming
    answers = tuple(_sent_by_plain_chain(game, length) for length in lengths)
    return Rival(max(0, room), answers)


def _sent_by_plain_chain(game: ChainsGame, length: int) -> int:
    """A plain chain pops four cells at each step."""
    scoring = game.rules.scoring
    points = sum(4 * scoring.cell * nth(scoring.power, step) for step in range(length))
    return points // game.points_for_one
