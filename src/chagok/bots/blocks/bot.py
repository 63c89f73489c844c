"""The Blocks bot: it reads the board, chooses a move and finds its keys."""

from typing import cast

from chagok.blocks.game import BlocksGame, Placed
from chagok.blocks.paths import Paths
from chagok.blocks.rotation import Spin
from chagok.bots.beam import Choice
from chagok.bots.blocks.search import Search
from chagok.bots.blocks.situation import NO_RIVAL, Move, Situation
from chagok.bots.blocks.weights import FIGHTING, RACING, Weights
from chagok.bots.game_bot import Data, GameBot, Level, Offer
from chagok.core.inputs import Button
from chagok.core.position import Cells
from chagok.core.slices import Sliced
from chagok.match.match import Match


class BlocksBot(GameBot):
    levels = (
        Level(90, 20, 1, 1, 30, novice=True),
        Level(68, 16, 1, 1, 10, novice=True),
        Level(50, 12, 1, 1, 8),
        Level(41, 10, 2, 2, 6),
        Level(34, 8, 2, 2, 3),
        Level(28, 7, 3, 3, 2),
        Level(25, 6, 3, 3, 1),
        Level(22, 6, 4, 4, 0),
        Level(21, 5, 6, 5, 0),
        Level(13, 4, 16, 6, 0),
    )
    usual_pieces = 500
    unit = FIGHTING.attack

    def __init__(self, fighting: Weights = FIGHTING, racing: Weights = RACING) -> None:
        self._fighting, self._racing = fighting, racing

    def see(self, match: Match, seat: int) -> Situation:
        game = cast(BlocksGame, match.games[seat])
        in_bags = game.rules.pieces.order == "bag" and not game.setup.start.queue
        return Situation(
            game.rules,
            game.board,
            game.position().queue,
            game.held,
            game.can_hold,
            game.tally.streaks,
            game.incoming,
            racing=not match.setup.mode.attacks_matter,
            bag=game.queue.left_in_bag if in_bags else "",
            rivals_room=_rivals_room(match, seat),
        )

    def ticks_to_spare(self, game: BlocksGame) -> int:
        assert game.falling
        return (game.falling.piece.y - len(game.board.rows) - 1) * game.ticks_a_row

    def rank(self, situation: Situation, level: Level) -> Sliced[list[Move]]:
        if level.novice:
            situation = situation._replace(can_hold=False, racing=True)
        choices = yield from self.weigh(situation, level.width, level.depth)
        return [choice.move for choice in choices]

    def weigh(
        self, situation: Situation, width: int, depth: int, only: Move | None = None
    ) -> Sliced[list[Choice[Move]]]:
        # Waiting for a T or an I is a gamble without hold and a few previews, and a rule file's
        # own pieces may have neither of the two.
        pieces = situation.rules.pieces
        bold = pieces.hold and pieces.previews >= 2 and not (situation.racing or pieces.own)
        weights = self._fighting if bold else self._racing
        return Search(situation, weights, only).choices(width, depth)

    def keys(self, game: BlocksGame, move: Move) -> Sliced[list[Button] | None]:
        falling = game.falling
        if not falling:
            return None
        paths = Paths(game.rules, game.board, game.instant_gravity)
        letter = move.piece.shape.letter
        if letter == falling.piece.shape.letter:
            start, keys = (falling.piece, falling.spin), []
        elif game.can_hold and (entry := paths.entry(letter, game.clutch)):
            start, keys = (entry, Spin.NONE), [Button.HOLD]
        else:
            return None
        path = yield from paths.find(start, move)
        return keys + path.keys if path else None

    def drop_key(self, game: BlocksGame) -> Button | None:
        if game.rules.pace.hard_drop == "lock" or game.floating:
            return Button.HARD_DROP
        if game.falling and not game.falling.grounded:
            return Button.FLOOR
        return Button.SOFT_DROP if game.rules.pace.soft_drop else None

    def move_of(self, placement: Placed) -> Move:
        return Move(placement.piece, placement.spin)

    def beyond_judging(self, situation: Situation, move: Move) -> bool:
        """The search knows no half turns, which reach a few more places."""
        found = situation.placements(move.piece.shape.letter)
        return all(placement.cells != move.piece.cells for placement in found)

    def cells(self, situation: Situation, move: Move) -> Cells:
        return move.piece.lettered_cells

    def describe(self, situation: Situation) -> Data:
        return {
            "board": list(reversed(situation.board.rows)),
            "queue": list(situation.queue),
            "hold": situation.hold or None,
            "incoming": situation.incoming,
        }

    def offers(self, situation: Situation) -> list[Offer]:
        offers = []
        for letter in dict.fromkeys(situation.queue[0] + situation.other_piece):
            for placement in situation.placements(letter):
                placed = situation.board.with_piece(placement.piece)
                data = {
                    "piece": letter,
                    "cells": [list(cell) for cell in placement.cells],
                    "spin": placement.spin.name.lower(),
                    "lines": len(placed.full_rows()),
                    "after": list(reversed(placed.cleared().rows)),
                }
                offers.append(Offer(Move(placement.piece, placement.spin), data))
        return offers


def _rivals_room(match: Match, seat: int) -> int:
    """Only a well of Blocks is read."""
    for target in match.router.targets(seat):
        if isinstance(rival := match.games[target], BlocksGame):
            return rival.rules.well.height - len(rival.board.rows) - rival.incoming
    return NO_RIVAL
