"""Blocks, for an environment."""

from chagok.blocks.falling import Falling
from chagok.blocks.game import BlocksGame
from chagok.blocks.pieces import piece_set
from chagok.blocks.placements import Placement
from chagok.blocks.rules import BlocksRules
from chagok.core.inputs import Button, ButtonInput
from chagok.core.position import Cells
from chagok.gym.well import TURNS, Well
from chagok.match.match import Match

ROWS_ABOVE = 4  # the well, where pieces appear


class BlocksWell(Well):
    cell_numbers = bytes(chr(code) != "." for code in range(256))
    keys = (
        *(Button.LEFT, Button.RIGHT, Button.CLOCKWISE, Button.ANTICLOCKWISE),
        *(Button.SOFT_DROP, Button.HARD_DROP, Button.HOLD),
    )

    def __init__(self, rules: BlocksRules) -> None:
        super().__init__(rules._replace(scoring=rules.scoring._replace(soft_drop=0, hard_drop=0)))
        self.rows = rules.well.height + ROWS_ABOVE
        self.letters = "".join(piece_set(rules).shapes)
        self.queue_length = 1 + rules.pieces.previews
        self.move_count = 2 * TURNS * self.width  # without hold, and with it

    def moves(self, match: Match) -> dict[int, Placement]:
        """Where a piece can rest at several heights in one column, the highest is meant."""
        situation = self.bot.see(match, 0)
        moves: dict[int, Placement] = {}
        for holds, letter in enumerate(dict.fromkeys(situation.queue[0] + situation.other_piece)):
            for placement in situation.placements(letter):
                action = (holds * TURNS + placement.shape.state) * self.width + placement.x
                if action not in moves or placement.y > moves[action].y:
                    moves[action] = placement
        return moves

    def steer(self, game: BlocksGame, move: Placement) -> None:
        """The search has shown that keys can reach the place, so there is no need to find them."""
        assert game.falling
        if move.shape.letter != game.falling.piece.shape.letter:
            game.apply(ButtonInput(Button.HOLD))
        if not game.end:
            game.falling = Falling(game.rules, game.piece_set, game.board, move.piece, game.tick)
            game.falling.spin = move.spin

    def falling_cells(self, game: BlocksGame) -> Cells:
        return game.falling.piece.lettered_cells if game.falling else ()

    def allows(self, game: BlocksGame, key: Button) -> bool:
        if key is Button.HOLD:
            return game.rules.pieces.hold and game.can_hold
        return key is not Button.HARD_DROP or game.rules.pace.hard_drop != "off"
