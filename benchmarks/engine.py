"""The speed of the placement search and of replay checks, and the size of replays.

python benchmarks/engine.py --boards placements.jsonl --botris PEER_ENV/bin/python
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from chagok import api
from chagok.blocks.board import Board
from chagok.blocks.placements import search_for
from chagok.blocks.rulesets import MODERN
from chagok.core.ticks import MINUTE, SECOND
from chagok.match.setup import Seat, Setup
from chagok.replay.recording import Recording

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "tests"))
from helpers.games import play_seat, tidy_move  # noqa: E402


def seconds(work: Callable[[], object], tries: int = 3) -> float:
    times = []
    for _ in range(tries):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def placements(boards: Path, botris: str | None) -> None:
    cases = [json.loads(line) for line in boards.read_text().splitlines()]

    def search(case: dict) -> object:
        return search_for(MODERN, case["piece"]).placements(Board(10, 40, case["board"][::-1]))

    ours = statistics.median(seconds(partial(search, case)) for case in cases)
    print(f"placement search: {ours * 1e6:.0f} us, median of {len(cases)} boards")
    if botris:
        command = [botris, str(HERE / "placements_peer.py")]
        answer = subprocess.check_output(command, input=json.dumps(cases), text=True, timeout=300)
        theirs = statistics.median(json.loads(answer))
        print(f"botris-interface: {theirs * 1e6:.0f} us, {theirs / ours:.0f} times as long")


def fast_game(minutes: int) -> bytes:
    """Three pieces a second, each key pressed and released, saved every five seconds."""
    recording, data = Recording.begin(Setup("zen", (Seat(MODERN, 1, 1),))), b""
    match = recording.match
    while match.tick < minutes * MINUTE:
        for _ in range(15):
            due = match.tick + SECOND // 3
            play_seat(
                recording, " ".join(f"+{key} 1 -{key} 1" for key in tidy_move(match.games[0]))
            )
            recording.advance(max(0, due - match.tick))
        data += recording.take()
    return data


def replays() -> None:
    data = fast_game(10)
    speed = 10 * 60 / seconds(partial(api.check_replay, data))
    print(f"ten-minute replay: {len(data) / 1000:.1f} kB, checked at {speed:.0f} times real time")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=Path, help="JSON lines with `board` and `piece`")
    parser.add_argument("--botris", help="a Python that has botris-interface")
    options = parser.parse_args()
    if options.boards:
        placements(options.boards, options.botris)
    replays()
