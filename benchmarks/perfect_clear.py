"""The perfect-clear solver's time on four-row problems, by the number of pieces.

Each board is the start of a real perfect clear, since a random one is far quicker to rule out. It
is then given other bags, with one piece to spare for hold. Times are CPU time.
"""

import argparse
import random
import time
from statistics import median, quantiles

from chagok.blocks.board import Board
from chagok.blocks.perfect_clear import find_perfect_clear
from chagok.blocks.queue import PieceQueue
from chagok.blocks.rulesets import MODERN
from chagok.core.slices import finish


def problem(seed, needed):
    chance = random.Random(seed)
    while True:
        board = Board(10, 40)
        first, queue = (PieceQueue(MODERN.pieces, chance.getrandbits(32)).peek(11) for _ in "12")
        if needed == 10:
            return board, queue
        solution = finish(find_perfect_clear(MODERN, board, first, "", 4)) or []
        for piece in solution[: 10 - needed]:
            board = board.with_piece(piece)
        if solution and not board.full_rows():
            return board, queue[: needed + 1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pieces", nargs="*", type=int, default=[4, 5, 6, 7, 10])
    parser.add_argument("--problems", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=1)
    options = parser.parse_args()
    for needed in options.pieces:
        times, solved = [], 0
        for seed in range(options.first_seed, options.first_seed + options.problems):
            board, queue = problem(seed, needed)
            began = time.process_time()
            solved += bool(finish(find_perfect_clear(MODERN, board, queue, "", 4)))
            times.append(1000 * (time.process_time() - began))
        print(
            f"{needed} pieces: {solved} of {len(times)} solvable; median {median(times):.0f} ms, "
            f"nine in ten under {quantiles(times, n=10)[-1]:.0f} ms, slowest {max(times):.0f} ms",
            flush=True,
        )


if __name__ == "__main__":
    main()
