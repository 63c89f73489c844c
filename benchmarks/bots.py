"""The bots' strength, their levels against each other, and Blocks against Chains.

python benchmarks/bots.py [solo] [beginner] [exchange] [blocks-ladder] [chains-ladder]
"""

import argparse
import time
from functools import partial
from multiprocessing import Pool
from statistics import fmean, median

from chagok.bots.game_bot import TOP_LEVEL
from chagok.bots.match_bots import MatchBots
from chagok.bots.player import BotPlayer
from chagok.bots.trial import outcome, solo_trial, versus_trial
from chagok.chains.pair import Pair
from chagok.chains.paths import spots
from chagok.core.game import End
from chagok.core.slices import finish
from chagok.match.games import GAMES
from chagok.modes.lines import Dig
from chagok.replay.recording import Recording

RULES = {name: kind.default_rules for name, kind in GAMES.items()}


def play(setup, pieces=None):
    recording, began = Recording.begin(setup), time.process_time()
    finish(MatchBots(recording).play_out(pieces))
    game = recording.match.games[0]
    extras = {"seconds": time.process_time() - began, "finished": game.end is End.GOAL}
    return outcome(recording.match) | game.statistics() | extras


def solo(pool, seeds):
    def report(title, results, figures):
        pace = max(result["seconds"] / result["pieces"] for result in results)
        out = sum(result["topped_out"] for result in results)
        print(f"{title}: {figures}; {out} topped out; at most {pace:.3f} s a piece", flush=True)

    results = pool.starmap(
        play, [(solo_trial(RULES["blocks"], TOP_LEVEL, s), 500) for s in seeds[:5]], 1
    )
    attack = [round(result["attack"] / result["pieces"], 2) for result in results]
    kinds = {k: sum(r.get(k, 0) for r in results) for k in ("spin", "quad", "perfect_clear")}
    report(
        "Blocks, 5 x 500", results, f"attack a piece {attack}, mean {fmean(attack):.2f}, {kinds}"
    )

    results = pool.map(
        play, [solo_trial(RULES["blocks"], TOP_LEVEL, s, Dig()) for s in seeds[:5]], 1
    )
    report("Dig, 5 x 100", results, f"pieces {[r['finished'] and r['pieces'] for r in results]}")


def plain_blocks(situation):
    """Low, with few holes. It never holds, looks ahead or plans an attack."""
    from chagok.blocks.pieces import Piece
    from chagok.blocks.placements import search_for
    from chagok.bots.blocks.situation import Move

    def cost(piece):
        rows = situation.board.with_piece(piece).cleared().rows
        holes = sum("".join(column).rstrip(".").count(".") for column in zip(*rows, strict=True))
        return 3 * holes + 2 * piece.y + piece.shape.height

    found = search_for(situation.rules, situation.queue[0]).placements(situation.board)
    pieces = [Piece(*placement[:3]) for placement in found]
    dropped = [
        p for p in pieces if situation.board.landing(p.shape, p.x, situation.board.ceiling) == p.y
    ]
    yield
    return [Move(piece) for piece in sorted(dropped, key=cost)]


def plain_chains(situation):
    """Like beside like, and low. It pops when it can, and plans no chain."""
    from chagok.bots.chains.situation import Move
    from chagok.chains.analysis import GRID

    def worth(spot):
        field = GRID.dropped(situation.field, Pair(situation.pairs[0], spot[0], 12, spot[1]).cells)[
            0
        ]
        tall = sum(height * height for height in GRID.heights(field))
        return 10 * GRID.links(field)[0] + 30 * bool(GRID.popping(field)) - tall // 2

    yield
    found = spots(situation.rules, GRID.heights(situation.field), 11)
    return [Move(*spot) for spot in sorted(found, key=worth, reverse=True)]


def beginner_wins(game, seed):
    """The stand-in for a beginner has level 1's own pace."""
    recording = Recording.begin(versus_trial([RULES[game]] * 2, [1, 1], seed))
    player = BotPlayer(recording.match, 0, plain_blocks if game == "blocks" else plain_chains)
    finish(MatchBots(recording, players=[player]).play_out())
    return recording.match.winners == [0]


def beginner(pool, seeds):
    for game in GAMES:
        wins = sum(pool.starmap(beginner_wins, [(game, seed) for seed in seeds[:40]]))
        print(f"{game}: a plain stacker beats level 1 in {wins} of 40", flush=True)


def duels(pool, games, levels, seeds):
    """The wins of the first of the two, and the median seconds. They change seats every game."""
    rules = [RULES[game] for game in games]
    setups = [
        versus_trial(rules[:: 1 - seed % 2 * 2], levels[:: 1 - seed % 2 * 2], seed)
        for seed in seeds
    ]
    results = pool.map(play, setups, 1)
    wins = sum(r["topped_out"] if r["seed"] % 2 else r["won"] for r in results)
    return wins, median(result["ticks"] for result in results) / 60


def ladder(pool, seeds, game):
    for level in range(3, TOP_LEVEL + 1):
        won, _ = duels(pool, [game] * 2, [level, level - 2], seeds[:40])
        print(f"{game}: level {level} beats {level - 2} in {won} of 40", flush=True)


def exchange(pool, seeds):
    for level in range(1, TOP_LEVEL + 1):
        count = 200 if level <= 3 else 100 if level <= 9 else 60  # the high levels are slow
        won, seconds = duels(pool, list(GAMES), [level] * 2, seeds[:count])
        print(f"level {level}: Blocks wins {won} of {count}; median {seconds:.0f} s", flush=True)


def main():
    parts = {part.__name__: part for part in (solo, beginner, exchange)}
    parts |= {f"{game}-ladder": partial(ladder, game=game) for game in GAMES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--first-seed", type=int, default=1)
    options = parser.parse_args()
    with Pool() as pool:
        for name in options.parts:
            parts[name](pool, range(options.first_seed, options.first_seed + 200))


if __name__ == "__main__":
    main()
