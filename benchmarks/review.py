"""How long a review of two minutes takes, and whether better players get a higher accuracy.

python benchmarks/review.py [time] [levels] [--seeds N] [--engine]
"""

import argparse
import time
from collections import Counter
from functools import partial
from statistics import fmean

from chagok.bots.advisers import adviser_for
from chagok.bots.match_bots import MatchBots
from chagok.bots.trial import solo_trial, versus_trial
from chagok.core.ticks import MINUTE, SECOND
from chagok.hosts.engine_process import start_engine
from chagok.match.games import GAMES
from chagok.modes.lines import Sprint
from chagok.replay.format import read_replay
from chagok.replay.recording import Recording
from chagok.replay.timeline import Timeline
from chagok.review.review import Review

BLOCKS, CHAINS = GAMES["blocks"].default_rules, GAMES["chains"].default_rules
LEVELS = 1, 2, 4, 6, 8, 10
FIRST_SEED = 100  # the thresholds were chosen on lower ones
ROUNDS = 99  # so that a match lasts the whole two minutes


def two_minutes_of(setup):
    recording = Recording.begin(setup)
    bots = MatchBots(recording)
    while not recording.match.end and recording.match.tick < 2 * MINUTE:
        bots.work_or_skip()
    return Timeline(read_replay(recording.take()))


def reviewed(engine, timeline, seat=0):
    review = Review(timeline, seat, partial(adviser_for, engine))
    for ticks in review.work():
        if ticks:
            time.sleep(ticks / SECOND)
    return review


def timing(engine, seeds):
    """Level 8 plays about as fast as a good player, and level 10 faster."""
    games = {
        "Blocks alone": partial(solo_trial, BLOCKS),
        "Blocks, a long sprint": partial(solo_trial, BLOCKS, mode=Sprint(goal=1000)),
        "Chains alone": partial(solo_trial, CHAINS),
        "Blocks match": partial(match_of, BLOCKS),
        "Chains match": partial(match_of, CHAINS),
    }
    print("game, level of the players: moves, seconds of this process, seconds by the clock")
    for title, setup_for in games.items():
        for level in 8, 10:
            timeline = two_minutes_of(setup_for(level, seeds[0]))
            began, clock_began = time.process_time(), time.perf_counter()
            seats = range(len(timeline.match.games))
            moves = sum(len(reviewed(engine, timeline, seat).turns) for seat in seats)
            used, passed = time.process_time() - began, time.perf_counter() - clock_began
            print(f"{title}, {level}: {moves}, {used:.1f}, {passed:.1f}", flush=True)


def match_of(rules, level, seed):
    return versus_trial([rules, rules], [level, level], seed)._replace(first_to=ROUNDS)


def levels(engine, seeds):
    print("game, level: mean accuracy (lowest to highest), mistakes in 100 moves")
    for rules in BLOCKS, CHAINS:
        reasons = Counter()
        for level in LEVELS:
            games = [two_minutes_of(solo_trial(rules, level, seed)) for seed in seeds]
            reviews = [reviewed(engine, game) for game in games]
            figures = [review.accuracy for review in reviews]
            mistakes = [each for review in reviews for each in review.mistakes]
            share = 100 * len(mistakes) / sum(len(review.turns) for review in reviews)
            reasons.update(each.reason.kind.name if each.reason else "none" for each in mistakes)
            span = f"{min(figures):.0f} to {max(figures):.0f}"
            print(f"{rules.game}, {level}: {fmean(figures):.0f} ({span}), {share:.1f}", flush=True)
        print(f"{rules.game}, reasons: {dict(reasons.most_common())}")


def main():
    parts = {"time": timing, "levels": levels}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="time, levels; both unless told")
    parser.add_argument("--seeds", type=int, default=3, help="games for each level")
    parser.add_argument("--engine", action="store_true", help="review with level 11")
    options = parser.parse_args()
    for name in options.parts or parts:
        parts[name](
            start_engine if options.engine else None, range(FIRST_SEED, FIRST_SEED + options.seeds)
        )


if __name__ == "__main__":
    main()
