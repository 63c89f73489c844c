"""The games by which `tune.py` compares sets of weights. Each gives a higher figure for better."""

import random
from collections.abc import Callable
from typing import Any, NamedTuple

from chagok.blocks.board import Board
from chagok.blocks.garbage import Garbage, attacks_for
from chagok.blocks.queue import PieceQueue
from chagok.blocks.rulesets import MODERN
from chagok.blocks.scoring import Clear, follow_streaks
from chagok.bots.blocks.bot import BlocksBot
from chagok.bots.blocks.situation import Situation
from chagok.bots.blocks.weights import FIGHTING, RACING
from chagok.bots.chains.bot import ChainsBot
from chagok.bots.chains.search import ReadyChain
from chagok.bots.chains.situation import Situation as ChainsSituation
from chagok.bots.chains.tactics import chain_to_set_off
from chagok.bots.chains.weights import BUILDING_LONG
from chagok.bots.game_bot import TOP_LEVEL, GameBot
from chagok.bots.match_bots import MatchBots
from chagok.bots.player import BotPlayer
from chagok.bots.trial import solo_trial
from chagok.chains.analysis import GRID
from chagok.chains.pair import Pair
from chagok.chains.popping import resolve
from chagok.chains.queue import PairQueue
from chagok.chains.rules import TSU
from chagok.core.game import End
from chagok.core.inputs import Attack
from chagok.engine.blocks import weights as engine_blocks
from chagok.engine.blocks.thinker import BlocksThinker
from chagok.engine.chains.field import scoring_record
from chagok.engine.chains.search import MOVES, Search, moves_on
from chagok.engine.chains.tactics import plan_for
from chagok.engine.chains.weights import SEARCHING
from chagok.engine.compiled import record
from chagok.engine.thinker import Effort
from chagok.match.setup import Setup
from chagok.modes.lines import Dig
from chagok.replay.recording import Recording

LEVEL = ChainsBot().level(TOP_LEVEL)
SCORING = scoring_record(TSU.scoring)
PLAN = plan_for(ChainsSituation(TSU, 0, ("RG",), gravity=TSU.pace.versus_gravity), LEVEL)


def seated(setup: Setup, bot: GameBot) -> tuple[Recording, MatchBots]:
    recording = Recording.begin(setup)
    return recording, MatchBots(recording, players=[BotPlayer(recording.match, 0, bot=bot)])


def fighting(weights: Any, seed: int) -> float:
    """Attack over 150 pieces, with up to half a row of garbage a piece. Topping out costs 30."""
    recording, bots = seated(solo_trial(MODERN, 7, seed), BlocksBot(fighting=weights))
    game, luck, seen = recording.match.games[0], random.Random(seed), 0
    for _ in bots.play_out(150):
        if game.pieces > seen:
            seen = game.pieces
            if luck.random() < seed % 3 / 10:
                recording.apply(0, Attack(luck.randint(1, 4)))
    return game.statistics()["attack"] - 30 * (game.end is not End.RETIRED)


def racing(weights: Any, seed: int) -> float:
    """Garbage lines dug with 120 pieces."""
    recording, bots = seated(solo_trial(MODERN, 7, seed, Dig()), BlocksBot(racing=weights))
    for _ in bots.play_out(120):
        pass
    return len(recording.match.games[0].splits)


def pairs_of(seed: int, count: int) -> list[str]:
    queue = PairQueue(TSU.pairs, seed)
    return [queue.deal() for _ in range(count)]


def chain_fired(weights: Any, seed: int) -> tuple[int, int]:
    """The steps of level 10's first long chain, and the pairs that it took.

    The engine's compiled search stands in for level 10's own, since it is far quicker.
    """
    pairs, judged_by, field = pairs_of(seed, 62), record(**weights._asdict()), 0
    for played in range(58):
        situation = ChainsSituation(TSU, field, tuple(pairs[played : played + LEVEL.depth]))
        search = Search(field, PLAN, LEVEL.width, situation.pairs)
        for _ in situation.pairs:
            search.advance(SCORING, judged_by)
        nodes, found = search.beam.nodes, search.found[["points", "steps", "wait"]].tolist()
        chains = [
            ReadyChain(*each, move) for each, move in zip(found, MOVES, strict=True) if any(each)
        ]
        if chain := chain_to_set_off(situation, chains, LEVEL, cornered=not len(nodes)):
            if chain.length > 6:
                return chain.length, played + chain.wait
            move = chain.move
        elif len(nodes):
            (move,) = moves_on(int(nodes["path"][0]), 1)
        else:
            break
        field, _ = GRID.dropped(field, Pair(pairs[played], move.x, GRID.height, move.turn).cells)
        _, field = resolve(GRID, TSU.scoring, field)
    return 0, played


def building(weights: Any, seed: int) -> float:
    """The steps of the chain, with more for reaching ten, and a little less for each pair."""
    steps, pairs = chain_fired(weights, seed)
    return steps + 3 * (steps >= 10) - pairs / 10


def searching(weights: Any, seed: int) -> float:
    """Thousands of points in the best chain that a narrow search finds in 42 pairs."""
    search, judged_by = Search(0, PLAN, 24, pairs_of(seed, 42)), record(**weights._asdict())
    for _ in range(42):
        search.advance(SCORING, judged_by)
    return int(search.found["points"].max()) / 1000


class Duellist:
    """A well of Blocks with no keys and no clock, which is far quicker than a whole game."""

    def __init__(self, thinker: BlocksThinker, effort: Effort, seed: int) -> None:
        self.thinker, self.effort, self.attack, self.losses = thinker, effort, 0, 0
        self.queue = PieceQueue(MODERN.pieces, seed)
        self.garbage = Garbage(MODERN.attacks, 10, seed)
        self.now = Situation(MODERN, Board(10, 40), "")

    def play(self, rival: "Duellist") -> None:
        queue = self.now.queue
        while len(queue) < 6:
            queue += self.queue.deal()
        now = self.now._replace(
            queue=queue,
            incoming=self.garbage.waiting,
            rivals_room=20 - len(rival.now.board.rows) - rival.garbage.waiting,
        )
        lines = self.thinker.lines(now, self.effort)
        if not lines:
            self.losses += 1
            self.garbage.cancel(self.garbage.waiting, 0)
            self.now = Situation(MODERN, Board(10, 40), queue)
            return
        move = lines[0].moves[0]
        self.now = now.after(move)
        cleared = len(now.board.with_piece(move.piece).full_rows())
        clear = Clear(cleared, move.spin, not self.now.board.bits)
        clear, _ = follow_streaks(MODERN.scoring, clear, now.streaks)
        for rows in attacks_for(MODERN.attacks, clear):
            self.attack += rows
            rival.garbage.accept(Attack(self.garbage.cancel(rows, 100)), 0)
        if not cleared:
            self.now = self.now._replace(board=self.now.board.raised(self.garbage.rising(100)))


def duelling(weights: Any, seed: int) -> float:
    """Against today's weights for 150 pieces each: the lead in attack, and 10 for a knock-out."""
    ours = Duellist(BlocksThinker(weights=weights), Effort(24, 0, 0), seed)
    theirs = Duellist(BlocksThinker(), Effort(14, 0, 0), -seed)
    for _ in range(150):
        ours.play(theirs)
        theirs.play(ours)
    return ours.attack - theirs.attack + 10 * (theirs.losses - ours.losses)


class Trial(NamedTuple):
    start: Any
    play: Callable[[Any, int], float]
    games: int  # for each set of weights in a round
    fixed: tuple[str, ...] = ()  # one weight sets the scale for the others


TRIALS = {
    "fighting": Trial(FIGHTING, fighting, 4, ("attack",)),
    "racing": Trial(RACING, racing, 4, tuple(n for n, w in RACING._asdict().items() if not w)),
    "building": Trial(BUILDING_LONG, building, 24, ("chain", "nuisance", "most_needed")),
    "searching": Trial(SEARCHING, searching, 40, ("chain", "nuisance", "most_needed")),
    "duelling": Trial(engine_blocks.FIGHTING, duelling, 4, ("attack", "perfect", "slot_triple")),
}
