"""Makes the puzzles of one game from bots' games. docs/puzzles.md says how.

    .venv/bin/python scripts/make_puzzles.py blocks
    .venv/bin/python scripts/make_puzzles.py chains --games 3 --out /tmp/few.jsonl

The same arguments always give the same file. Players' progress is kept by a puzzle's number, so
once a file has been released, add to it with --add and a new --seed, and do not make it again.
"""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path

from puzzle_maker import blocks, chains
from puzzle_maker.collection import Collection

from chagok.learn.puzzle_file import read_puzzles, write_puzzle

COURSE = Path(__file__).resolve().parent.parent / "src" / "chagok" / "course" / "puzzles"
MAKERS = {"blocks": blocks, "chains": chains}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=list(MAKERS))
    parser.add_argument("--seed", type=int, default=1, help="of the first game; the rest count up")
    parser.add_argument("--games", type=int, help="how many games the bot plays")
    parser.add_argument("--out", type=Path, help="the file to write, if not the course's own")
    parser.add_argument("--add", action="store_true", help="keep the puzzles that the file has")
    options = parser.parse_args()
    maker, out = MAKERS[options.game], options.out or COURSE / f"{options.game}.jsonl"

    kept = read_puzzles(options.game, out.read_bytes()) if options.add else maker.first_puzzles()
    collection = Collection(kept, maker.WANTED)
    for seed in range(options.seed, options.seed + (options.games or maker.USUAL_GAMES)):
        maker.add_from_game(collection, seed)
        print(f"game {seed}: {len(collection.puzzles)} puzzles", file=sys.stderr)

    lines = [json.dumps(write_puzzle(each), separators=(",", ":")) for each in collection.puzzles]
    out.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")
    print("Kept:", dict(Counter(puzzle.theme for puzzle in collection.puzzles)))
    print("Thrown out:", dict(collection.thrown_out))


if __name__ == "__main__":
    main()
