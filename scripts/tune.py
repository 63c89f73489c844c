"""Tune one set of a bot's weights, and print it to paste into its weights.py.

    python scripts/tune.py fighting|racing|building|searching|duelling [--rounds N]

It uses CMA-ES. Each round tries several sets of weights around a centre, all on the same seeds, and
moves the centre toward those that did best. It also learns which weights to change together. The
seeds start at a million, far from those that the benchmarks report. `trials.py` has the games.
"""

import argparse
from multiprocessing import Pool
from statistics import fmean, stdev
from typing import Any

import numpy as np
from cmaes import CMA
from trials import TRIALS

FIRST_SEED = 1_000_000
SETS_A_ROUND = 16
CHECK_ROUNDS = 12  # the games of so many rounds compare the result with the start, on fresh seeds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", choices=TRIALS)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--spread", type=float, default=0.35, help="as a share of each weight")
    parser.add_argument("--processes", type=int)
    options = parser.parse_args()
    start, play, games, fixed = TRIALS[options.weights]
    free = {name: weight for name, weight in start._asdict().items() if name not in fixed}

    def weights_at(point: Any) -> Any:
        moved = zip(free.items(), point, strict=True)
        return start._replace(**{n: round(w + by * (abs(w) + 20)) for (n, w), by in moved})

    play(start, FIRST_SEED)  # so that the engine is compiled once, and not by every process
    optimiser = CMA(np.zeros(len(free)), options.spread, population_size=SETS_A_ROUND, seed=0)
    seeds = range(FIRST_SEED, 2 * FIRST_SEED)
    with Pool(options.processes) as pool:

        def results(weights: Any, seeds: range) -> list[float]:
            return pool.starmap(play, [(weights, seed) for seed in seeds])

        for number in range(options.rounds):
            points = [optimiser.ask() for _ in range(SETS_A_ROUND)]
            means = [fmean(results(weights_at(point), seeds[:games])) for point in points]
            optimiser.tell([(point, -mean) for point, mean in zip(points, means, strict=True)])
            seeds = seeds[games:]
            print(f"round {number + 1}: {fmean(means):.2f}", flush=True)
        tuned = weights_at(optimiser.mean)
        print(tuned, flush=True)
        for name, weights in ("before", start), ("after", tuned):
            found = results(weights, seeds[: CHECK_ROUNDS * games])
            print(f"{name}: {fmean(found):.2f} ± {stdev(found) / len(found) ** 0.5:.2f}")


if __name__ == "__main__":
    main()
