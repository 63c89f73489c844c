"""Time botris-interface's search. `engine.py` runs this in the peer's own environment."""

import json
import sys
import time

from botris.engine.models import Piece
from botris.engine.move_generator import generate_moves


def seconds(case: dict) -> float:
    board = [[None if cell == "." else "G" for cell in row] for row in reversed(case["board"])]
    start = time.perf_counter()
    generate_moves(board, Piece.from_str(case["piece"]), None, 20, 10)
    return time.perf_counter() - start


if __name__ == "__main__":
    print(json.dumps([min(seconds(case) for _ in range(3)) for case in json.load(sys.stdin)]))
