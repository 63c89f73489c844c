"""How well the ratings order players whose strength is known. docs/ranked.md has the result.

    .venv/bin/python benchmarks/ratings.py [--seed N] [--seeds N]

Players come to the queue at random, and are paired and rated by the server's own code. Only the
matches are made up: a round goes to either side with the chance that Elo's formula gives.
"""

import argparse
import random
import statistics
import sys
from collections import Counter

from chagok.net.ladders import RANKED_FIRST_TO
from chagok.net.pairing import Terms, Ticket, pair_up
from chagok.server.results.ratings import Skill, after_match

PLAYERS, MATCHES, TARGET = 1000, 20, 0.9
# The standard deviation of strength, in Elo points for one round. The target is for the middle one.
SPREADS = 100, 200, 300
ARRIVALS_A_SECOND = 2
TERMS = Terms("league", RANKED_FIRST_TO, "blocks")


def first_wins(rng, lead):
    """Whether somebody who is so many points stronger wins the match."""
    chance, rounds = 1 / (1 + 10 ** (-lead / 400)), Counter()
    while max(rounds.values(), default=0) < RANKED_FIRST_TO:
        rounds[rng.random() < chance] += 1
    return rounds[True] == RANKED_FIRST_TO


def season(rng, spread):
    """The rank correlation once everybody has played, and how long each match was waited for."""
    strengths = {player: rng.gauss(0, spread) for player in range(1, PLAYERS + 1)}
    skills = dict.fromkeys(strengths, Skill())
    played, gained, waits = Counter(), Counter(), []
    idle, queue, now = list(strengths), {}, 0
    while idle or len(queue) > 1:
        now += 1
        for _ in range(min(ARRIVALS_A_SECOND, len(idle))):
            queue[idle.pop(rng.randrange(len(idle)))] = now
        tickets = [
            Ticket(each, TERMS, skills[each].rating, now - came) for each, came in queue.items()
        ]
        for (one, other), _ in pair_up(tickets):
            one_wins = first_wins(rng, strengths[one] - strengths[other])
            winner, loser = (one, other) if one_wins else (other, one)
            after = after_match(skills[winner], skills[loser], gained[winner, loser])
            for player, opponent, skill in zip(
                (winner, loser), (loser, winner), after, strict=True
            ):
                gained[player, opponent] += skill.rating - skills[player].rating
                skills[player] = skill
                played[player] += 1
                waits.append(now - queue.pop(player))
                if played[player] < MATCHES:
                    idle.append(player)
    ratings = {player: skill.rating for player, skill in skills.items()}
    return statistics.correlation(places(strengths), places(ratings)), waits


def places(values):
    """Each player's place, in the order of the players. Equal values share the mean of theirs."""
    ordered = sorted(values.values())
    counts = Counter(ordered)
    return [ordered.index(value) + (counts[value] - 1) / 2 for value in values.values()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seeds", type=int, default=5)
    options = parser.parse_args()
    means = {}
    for spread in SPREADS:
        seeds = range(options.seed, options.seed + options.seeds)
        found, waits = zip(*(season(random.Random(seed), spread) for seed in seeds), strict=True)
        means[spread], wait = (
            statistics.fmean(found),
            statistics.fmean(map(statistics.fmean, waits)),
        )
        between = f"{min(found):.3f} to {max(found):.3f}"
        print(f"spread {spread}: {means[spread]:.3f} ({between}), mean wait {wait:.1f} s")
    is_met = means[SPREADS[1]] >= TARGET
    print(f"target {TARGET}: {'met' if is_met else 'MISSED'}")
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
