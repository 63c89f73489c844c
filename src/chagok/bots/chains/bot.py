"""The Chains bot: it reads the field, chooses a move and finds its keys."""

from typing import cast

from chagok.bots.beam import Choice
from chagok.bots.chains.opponents import chain_to_come, size_up
from chagok.bots.chains.search import Search
from chagok.bots.chains.situation import Move, Situation
from chagok.bots.chains.tactics import chain_to_set_off
from chagok.bots.chains.weights import BUILDING, BUILDING_LONG
from chagok.bots.game_bot import Data, GameBot, Level, Offer
from chagok.chains import analysis
from chagok.chains.field import grid_for
from chagok.chains.game import ChainsGame
from chagok.chains.pair import Pair
from chagok.chains.paths import paths, spots
from chagok.chains.popping import resolve
from chagok.chains.triggers import longest_chain
from chagok.core.inputs import Button
from chagok.core.position import Cells
from chagok.core.slices import Sliced
from chagok.match.match import Match
from chagok.modes.catalogue import RACE

LONG_CHAIN = 12  # steps


class ChainsBot(GameBot):
    levels = (
        Level(80, 20, 1, 1, 80, goal=1, novice=True),
        Level(70, 18, 1, 1, 55, goal=2, novice=True),
        Level(58, 16, 2, 2, 25, goal=3),
        Level(46, 13, 2, 2, 12, goal=4),
        Level(36, 10, 3, 2, 6, goal=5),
        Level(28, 8, 4, 2, 3, goal=6),
        Level(20, 6, 3, 3, 0, goal=7),
        Level(13, 4, 6, 3, 0, goal=9),
        Level(7, 2, 12, 3, 0, goal=11),
        Level(6, 1, 40, 3, 0, goal=12),
    )
    # Blocks attacks too often for the longest chains to be built, and an 8-chain buries it anyway.
    # These match the Blocks bot's levels one for one.
    levels_against_other_games = (
        Level(71, 18, 1, 1, 50, goal=2, novice=True),
        Level(62, 17, 2, 2, 27, goal=3),
        Level(56, 15, 2, 2, 13, goal=4),
        Level(44, 12, 2, 2, 8, goal=5),
        Level(37, 10, 2, 2, 5, goal=5),
        Level(28, 8, 4, 2, 3, goal=6),
        Level(26, 7, 3, 3, 1, goal=6),
        Level(22, 6, 3, 3, 0, goal=7),
        Level(19, 6, 4, 3, 0, goal=7),
        Level(11, 3, 6, 3, 0, goal=8),
    )
    usual_pieces = 50
    unit = BUILDING.chain

    def see(self, match: Match, seat: int) -> Situation:
        game = cast(ChainsGame, match.games[seat])
        assert game.falling
        others = match.router.opponents(seat)
        coming = [chain_to_come(match.games[other]) for other in others]
        rivals = [size_up(match, other, game.rules.well) for other in others]
        mode = match.setup.mode
        waits = [chain.ticks for chain in coming]
        if game.tray.gauge:
            waits.append(game.tray.gauge_ready_at - game.tick)
        urgent = game.tray.ready(game.tick) >= game.grid.width  # a whole row falls after this pair
        return Situation(
            game.rules,
            game.field,
            pairs=(game.falling.pair.colours, *game.queue.previews),
            gravity=game.gravity,
            incoming=game.incoming + sum(chain.nuisance for chain in coming),
            falls_in=0 if urgent else max([0, *waits]),
            points_for_one=game.points_for_one,
            bonus=game.rules.nuisance.all_clear if game.tally.all_clear else 0,
            rival=max(rivals, key=lambda rival: rival.room + rival.answers[-1], default=None),
            # A race is for points, and long chains score the most.
            racing=not mode.attacks_matter and not mode.first_to_goal_wins,
            points_to_win=RACE.goal(game) - game.score if mode == RACE else 0,
        )

    def ticks_to_spare(self, game: ChainsGame) -> int:
        assert game.falling
        return (game.falling.pair.y - max(game.grid.heights(game.field)) - 1) * game.gravity

    def rank(self, situation: Situation, level: Level) -> Sliced[list[Move]]:
        weights = BUILDING_LONG if level.goal >= LONG_CHAIN else BUILDING
        search = Search(situation, weights, situation.rows_lost(level.think, level.key))
        choices = yield from search.choices(level.width, level.depth)
        cornered = not choices or choices[0].depth < min(level.depth, len(situation.pairs))
        chain = chain_to_set_off(situation, search.chains, level, cornered)
        moves = [choice.move for choice in choices]
        return list(dict.fromkeys([chain.move, *moves])) if chain else moves

    def weigh(
        self, situation: Situation, width: int, depth: int, only: Move | None = None
    ) -> Sliced[list[Choice[Move]]]:
        return Search(situation, BUILDING, only=only).choices(width, depth)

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

    def move_of(self, placement: Pair) -> Move:
        return Move(placement.x, placement.turn)

    def beyond_judging(self, situation: Situation, move: Move) -> bool:
        """Setting off the best chain is the player's choice, and any pop may be an answer."""
        length = self._steps_set_off(situation, move)
        return length >= (1 if situation.incoming else max(2, _ready(situation)))

    def _steps_set_off(self, situation: Situation, move: Move) -> int:
        grid = grid_for(situation.rules.well)
        field, _ = grid.dropped(situation.field, self.cells(situation, move))
        steps, _ = resolve(grid, situation.rules.scoring, field)
        return len(steps)

    def cells(self, situation: Situation, move: Move) -> Cells:
        grid = grid_for(situation.rules.well)
        pair = Pair(situation.pairs[0], move.x, grid.rows_kept, move.turn)
        _, fallen = grid.dropped(situation.field, pair.cells)
        return tuple((cell.x, cell.bottom, cell.letter) for cell in fallen)

    def describe(self, situation: Situation) -> Data:
        rows = grid_for(situation.rules.well).rows(situation.field)
        return {
            "field": list(reversed(rows)),
            "pairs": list(situation.pairs),
            "incoming": situation.incoming,
        }

    def offers(self, situation: Situation) -> list[Offer]:
        grid, offers = grid_for(situation.rules.well), []
        for x, turn in spots(situation.rules, grid.heights(situation.field), grid.rows_kept - 2):
            pair = Pair(situation.pairs[0], x, grid.height, turn)
            field, _ = grid.dropped(situation.field, pair.cells)
            outcome = analysis.chain(field, situation.rules)
            offers.append(Offer(Move(x, turn), {"x": x, "turn": turn} | outcome))
        return offers


def _ready(situation: Situation) -> int:
    """The longest chain that one pair could set off."""
    held = longest_chain(situation.rules, situation.field, 2)
    return held.length if held else 0


def _outcome(pair: Pair) -> list[tuple[int, str]]:
    """The same for spots that differ only in which of two like cells is the pivot."""
    return [(x, colour) for x, _, colour in sorted(pair.cells)]
