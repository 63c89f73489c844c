"""The Chains bot's eyes, head and hands."""

from typing import cast

from chagok.bots.beam import Choice
from chagok.bots.chains.opponents import chain_to_come, size_up
from chagok.bots.chains.search import Search
from chagok.bots.chains.situation import Move, Situation
from chagok.bots.chains.tactics import shot_to_take
from chagok.bots.chains.weights import BUILDING, Weights
from chagok.bots.levels import Level
from chagok.chains.field import grid_for
from chagok.chains.game import ChainsGame
from chagok.chains.pair import Pair
from chagok.chains.paths import paths
from chagok.chains.popping import resolve
from chagok.chains.triggers import longest_chain
from chagok.core.inputs import Button
from chagok.core.problem import N_
from chagok.core.slices import Sliced
from chagok.match.match import Match


class ChainsBot:
    unit, unit_name = BUILDING.chain, N_("steps of a chain")

    def __init__(self, building: Weights = BUILDING) -> None:
        self._weights = building

    def see(self, match: Match, seat: int) -> Situation:
        game = cast(ChainsGame, match.games[seat])
        assert game.falling
        others = [match.games[other] for other in match.router.opponents(seat)]
        coming = [chain_to_come(other) for other in others if isinstance(other, ChainsGame)]
        rivals = [size_up(other, match.setup.exchange) for other in others]
        urgent = game.tray.ready >= game.grid.width
        return Situation(
            game.rules,
            game.field,
            (game.falling.pair.colours, *game.queue.previews),
            game.gravity,
            game.tray.waiting + sum(nuisance for nuisance, _ in coming),
            0 if urgent else max(coming, default=(0, 0))[1],
            game.points_for_one,
            game.rules.nuisance.all_clear * game.tally.all_clear,
            max(rivals, key=lambda rival: rival.room + rival.answers[-1], default=None),
        )

    def rank(self, situation: Situation, level: Level) -> Sliced[list[Move]]:
        rows_lost = min(
            (level.think + 2 * level.key) // situation.gravity, situation.rules.well.height // 2
        )
        search = Search(situation, self._weights, rows_lost)
        choices = yield from search.choices(level.width, level.depth)
        cornered = not choices or choices[0].depth < min(level.depth, len(situation.pairs))
        shot = shot_to_take(situation, search.shots, level, cornered)
        moves = [choice.move for choice in choices]
        return list(dict.fromkeys([shot.move, *moves])) if shot else moves

    def weigh(
        self, situation: Situation, width: int, depth: int, only: Move | None = None
    ) -> Sliced[list[Choice[Move]]]:
        return Search(situation, self._weights, only=only).choices(width, depth)

    def keys(self, game: ChainsGame, move: Move) -> Sliced[list[Button] | None]:
        yield
        if not game.falling:
            return None
        pair = game.falling.pair
        wanted = _outcome(pair._replace(x=move.x, turn=move.turn))
        for (x, turn), keys in paths(game.rules.pairs, game.space(), pair):
            if _outcome(pair._replace(x=x, turn=turn)) == wanted:
                return keys
        return None

    def drop_key(self, game: ChainsGame) -> Button:
        return Button.HARD_DROP if game.rules.pairs.hard_drop else Button.SOFT_DROP

    def last_move(self, game: ChainsGame) -> Move | None:
        return Move(game.placed.pair.x, game.placed.pair.turn) if game.placed else None

    def beyond_judging(self, situation: Situation, move: Move) -> bool:
        """Setting off the best chain is the player's choice, and any pop may be an answer."""
        length, _ = self._played(situation, move)
        return length >= (1 if situation.incoming else max(2, _ready(situation, situation.field)))

    def effects(self, situation: Situation, move: Move) -> list[tuple[str, int]]:
        length, field = self._played(situation, move)
        return [(N_("Set off"), length), (N_("Ready"), _ready(situation, field))]

    def _played(self, situation: Situation, move: Move) -> tuple[int, int]:
        """The length of the chain that a move sets off, and the field after it."""
        grid = grid_for(situation.rules.well)
        field = grid.dropped(situation.field, self.cells(situation, move))[0]
        steps, field = resolve(grid, situation.rules.scoring, field)
        return len(steps), field

    def cells(self, situation: Situation, move: Move) -> tuple[tuple[int, int, str], ...]:
        grid = grid_for(situation.rules.well)
        pair = Pair(situation.pairs[0], move.x, grid.rows_kept, move.turn)
        return tuple(
            (c.x, c.bottom, c.letter) for c in grid.dropped(situation.field, pair.cells)[1]
        )


def _ready(situation: Situation, field: int) -> int:
    """The longest chain that one pair could set off."""
    held = longest_chain(situation.rules, field, 2)
    return held[0] if held else 0


def _outcome(pair: Pair) -> list[tuple[int, str]]:
    """The same for spots that differ only in which of two like cells is the pivot."""
    return [(x, colour) for x, _, colour in sorted(pair.cells)]
