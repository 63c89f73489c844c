"""Reading the other wells: what is coming, when, and how much would finish them."""

from chagok.blocks.game import BlocksGame
from chagok.bots.chains.situation import Rival
from chagok.chains.game import ChainsGame, Phase
from chagok.chains.popping import resolve
from chagok.chains.rules import NUISANCE
from chagok.chains.triggers import longest_chain
from chagok.core.game import Game
from chagok.core.tables import nth
from chagok.match.attacks import nuisance_for

CELLS_A_STEP = 3  # that a rival can add during each step of our chain
CELLS_A_LINK = 5  # that a good player spends on each step of theirs
ROWS_CANCELLED = 4  # by a Blocks player, before ours rises
LONGEST = 14


def chain_to_come(game: ChainsGame) -> tuple[int, int]:
    """The nuisance that a chain has yet to send, and the ticks until it is over."""
    if game.phase not in (Phase.SETTLING, Phase.POPPING):
        return 0, 0
    done = game.step.number if game.step else 0
    field, pace = game.field, game.rules.pace
    if game.phase is Phase.POPPING and game.step:
        field = game.grid.collapsed(field, game.step.cleared)
    steps, _ = resolve(game.grid, game.rules.scoring, field, done)
    nuisance = sum(step.points for step in steps) // game.points_for_one - game.tray.waiting
    return max(0, nuisance), len(steps) * (pace.pop + pace.landing + pace.fall[0])


def size_up(game: Game, exchange: tuple[int, ...]) -> Rival:
    if isinstance(game, BlocksGame):
        rows = max(0, game.rules.well.height + 2 - len(game.board.rows) - game.garbage.waiting)
        room = nuisance_for(rows, exchange)
        return Rival(room, (nuisance_for(rows + ROWS_CANCELLED, exchange) - room,), True)
    assert isinstance(game, ChainsGame)
    grid, rules, heights = game.grid, game.rules, game.grid.heights(game.field)
    held = longest_chain(rules, game.field, 3)
    # What lies under nuisance counts only if it is in a chain that can still be set off.
    columns = ("".join(column) for column in zip(*grid.rows(game.field), strict=True))
    uncovered = sum(len(column.rstrip(".").rpartition(NUISANCE)[2]) for column in columns)
    material = max(uncovered, CELLS_A_LINK * held[0] if held else 0)
    space = max(0, grid.width * grid.height - sum(heights))
    lengths = [
        (material + min(space, CELLS_A_STEP * steps)) // CELLS_A_LINK for steps in range(1, LONGEST)
    ]
    room = (grid.height - heights[rules.entry_column]) * grid.width - game.tray.waiting
    return Rival(max(0, room), tuple(_plain_chain(game, length) for length in lengths), False)


def _plain_chain(game: ChainsGame, length: int) -> int:
    scoring = game.rules.scoring
    points = sum(4 * scoring.cell * nth(scoring.power, step) for step in range(length))
    return points // game.points_for_one
