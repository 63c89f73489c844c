"""Tune one set of a bot's weights, and print it to paste into its weights.py.

    python scripts/tune.py fighting|racing|building [--rounds N]

Each round plays pairs of games on one seed, with the weights nudged one way and the opposite way,
and steps toward the nudges that won. The search is narrow, for speed. The seeds start at a
million, far from those that benchmarks/bots.py reports.
"""

import argparse
import random
from collections.abc import Callable
from multiprocessing import Pool
from statistics import fmean, pstdev
from typing import Any

from chagok.blocks.rulesets import MODERN
from chagok.bots.blocks.bot import BlocksBot
from chagok.bots.blocks.weights import FIGHTING, RACING
from chagok.bots.chains.bot import ChainsBot
from chagok.bots.chains.weights import BUILDING
from chagok.bots.game_bot import GameBot
from chagok.bots.match_bots import MatchBots
from chagok.bots.player import BotPlayer
from chagok.bots.trial import solo_trial
from chagok.chains.rules import TSU
from chagok.core.game import End
from chagok.core.inputs import Attack
from chagok.match.setup import Setup
from chagok.modes.lines import Dig
from chagok.replay.recording import Recording

FIRST_SEED = 1_000_000
PAIRS_A_ROUND, CHECK_GAMES = 32, 80
NUDGE, STEP = 0.35, 0.6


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


def building(weights: Any, seed: int) -> float:
    """The length of the first big chain, less a little for each pair that it took."""
    recording, bots = seated(solo_trial(TSU, 8, seed), ChainsBot(weights))
    game = recording.match.games[0]
    for _ in bots.play_out(50):
        if game.in_hand and game.statistics()["max_chain"] > 6:
            break
    return game.statistics()["max_chain"] - game.pieces / 4


TRIALS: dict[str, tuple[Any, Callable[[Any, int], float]]] = {
    "fighting": (FIGHTING, fighting),
    "racing": (RACING, racing),
    "building": (BUILDING, building),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", choices=TRIALS)
    parser.add_argument("--rounds", type=int, default=16)
    options = parser.parse_args()
    start, trial = TRIALS[options.weights]
    luck, seed = random.Random(0), FIRST_SEED + CHECK_GAMES
    # A weight of 0 is one that its set does not use, and stays so.
    scales = [NUDGE * (abs(weight) + 20) * bool(weight) for weight in start]
    centre = [float(weight) for weight in start]

    def nudged(nudge: list[float], sign: float) -> Any:
        moved = zip(centre, nudge, scales, strict=True)
        return type(start)(*(round(at + sign * by * scale) for at, by, scale in moved))

    with Pool() as pool:
        for number in range(options.rounds):
            nudges = [[luck.choice((-1.0, 1.0)) for _ in start] for _ in range(PAIRS_A_ROUND)]
            games = [
                (nudged(nudge, sign), seed + n)
                for n, nudge in enumerate(nudges)
                for sign in (1, -1)
            ]
            seed += PAIRS_A_ROUND
            results = pool.starmap(trial, games, 1)
            leads = [a - b for a, b in zip(results[::2], results[1::2], strict=True)]
            pace = STEP / (pstdev(leads) or 1)
            for at, scale in enumerate(scales):
                slope = fmean(lead * nudge[at] for lead, nudge in zip(leads, nudges, strict=True))
                centre[at] += pace * slope * scale
            print(f"round {number + 1}: {fmean(results):.2f}", flush=True)
        tuned = type(start)(*map(round, centre))
        for name, weights in ("before", start), ("after", tuned):
            games = [(weights, FIRST_SEED + n) for n in range(CHECK_GAMES)]
            results = pool.starmap(trial, games, 1)
            print(f"{name}: {fmean(results):.2f} ± {pstdev(results) / CHECK_GAMES**0.5:.2f}")
    print(tuned)


if __name__ == "__main__":
    main()
