"""Chains, for an environment."""

from chagok.bots.chains.situation import Move
from chagok.chains.field import LETTERS, grid_for
from chagok.chains.game import ChainsGame
from chagok.chains.paths import spots
from chagok.chains.rules import ChainsRules
from chagok.core.inputs import Button, ButtonInput
from chagok.core.position import Cells
from chagok.core.slices import finish
from chagok.gym.well import TURNS, Well
from chagok.match.match import Match


class ChainsWell(Well):
    letters = LETTERS
    cell_numbers = bytes(LETTERS.find(chr(code)) + 1 for code in range(256))
    keys = (
        *(Button.LEFT, Button.RIGHT, Button.CLOCKWISE, Button.ANTICLOCKWISE),
        *(Button.SOFT_DROP, Button.HARD_DROP),
    )

    def __init__(self, rules: ChainsRules) -> None:
        super().__init__(rules._replace(scoring=rules.scoring._replace(soft_drop=0)))
        self.rows = grid_for(rules.well).rows_kept
        self.queue_length = 2 * (1 + rules.pairs.previews)
        self.move_count = TURNS * self.width

    def moves(self, match: Match) -> dict[int, Move]:
        game = match.games[0]
        assert isinstance(game, ChainsGame)
        found = spots(game.rules, game.grid.heights(game.field), game.grid.rows_kept - 2)
        return {turn * self.width + x: Move(x, turn) for x, turn in found}

    def steer(self, game: ChainsGame, move: Move) -> None:
        for key in finish(self.bot.keys(game, move)) or ():
            game.apply(ButtonInput(key))

    def falling_cells(self, game: ChainsGame) -> Cells:
        return game.falling.pair.cells if game.falling else ()

    def allows(self, game: ChainsGame, key: Button) -> bool:
        return key is not Button.HARD_DROP or game.rules.pairs.hard_drop
