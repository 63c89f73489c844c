"""The Blocks bot's eyes, head and hands."""

from typing import cast

from chagok.blocks.game import BlocksGame
from chagok.blocks.paths import Paths
from chagok.blocks.placements import search_for
from chagok.blocks.rotation import Spin
from chagok.bots.beam import Choice
from chagok.bots.blocks.search import Search
from chagok.bots.blocks.situation import Move, Situation
from chagok.bots.blocks.weights import FIGHTING, RACING, Weights
from chagok.bots.levels import Level
from chagok.core.inputs import Button
from chagok.core.problem import N_
from chagok.core.slices import Sliced
from chagok.match.match import Match


class BlocksBot:
    unit, unit_name = FIGHTING.attack, N_("rows of attack")

    def __init__(self, fighting: Weights = FIGHTING, racing: Weights = RACING) -> None:
        self._fighting, self._racing = fighting, racing

    def see(self, match: Match, seat: int) -> Situation:
        game = cast(BlocksGame, match.games[seat])
        return Situation(
            game.rules,
            game.board,
            game.position().queue,
            game.held,
            game.can_hold,
            game.tally.combo,
            game.tally.back_to_back,
            game.garbage.waiting,
            game.deal.mode.race,
        )

    def rank(self, situation: Situation, level: Level) -> Sliced[list[Move]]:
        if level.novice:
            situation = situation._replace(can_hold=False, racing=True)
        return [
            choice.move for choice in (yield from self.weigh(situation, level.width, level.depth))
        ]

    def weigh(
        self, situation: Situation, width: int, depth: int, only: Move | None = None
    ) -> Sliced[list[Choice[Move]]]:
        # Waiting for a T or an I is a gamble without hold and a few previews.
        pieces = situation.rules.pieces
        bold = pieces.hold and pieces.previews >= 2 and not situation.racing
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
        elif game.can_hold and (entry := paths.entry(letter)):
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

    def last_move(self, game: BlocksGame) -> Move | None:
        return Move(game.placed.piece, game.placed.spin) if game.placed else None

    def beyond_judging(self, situation: Situation, move: Move) -> bool:
        """The search knows no half turns, which reach a few more places."""
        found = search_for(situation.rules, move.piece.shape.letter).placements(situation.board)
        return all(placement.cells != move.piece.cells for placement in found)

    def effects(self, situation: Situation, move: Move) -> list[tuple[str, int]]:
        rows = situation.after(move).board.rows
        holes = sum("".join(column).rstrip(".").count(".") for column in zip(*rows, strict=True))
        lines = len(situation.board.with_piece(move.piece).full_rows())
        return [(N_("Lines"), lines), (N_("Holes"), holes)]

    def cells(self, situation: Situation, move: Move) -> tuple[tuple[int, int, str], ...]:
        return tuple((x, y, move.piece.shape.letter) for x, y in move.piece.cells)
