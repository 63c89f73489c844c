"""The speed of the placement search, of chains and of replays, and the size of replays.

python benchmarks/engine.py [--botris PEER_ENV/bin/python]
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
from random import Random

from chagok import api
from chagok.blocks.board import Board
from chagok.blocks.placements import search_for
from chagok.blocks.rulesets import MODERN
from chagok.chains.analysis import GRID, read_field
from chagok.chains.popping import resolve
from chagok.chains.rules import TSU
from chagok.core.ticks import MINUTE, SECOND
from chagok.match.setup import Seat, Setup
from chagok.modes.endless import Zen
from chagok.replay.format import read_replay
from chagok.replay.recording import Recording
from chagok.replay.timeline import Timeline

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "tests"))
from helpers import vectors  # noqa: E402
from helpers.flood import columns_of, flood_fill  # noqa: E402
from helpers.games import play_seat, tidy_move  # noqa: E402


def seconds(work: Callable[[], object], tries: int = 3) -> float:
    times = []
    for _ in range(tries):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def placements(botris: str | None) -> None:
    cases = vectors("placements")

    def search(case: dict) -> object:
        return search_for(MODERN, case["piece"]).placements(Board(10, 40, case["board"][::-1]))

    ours = statistics.median(seconds(partial(search, case)) for case in cases)
    print(f"placement search: {ours * 1e6:.0f} us, median of {len(cases)} boards")
    if botris:
        command = [botris, str(HERE / "placements_peer.py")]
        answer = subprocess.check_output(command, input=json.dumps(cases), text=True, timeout=300)
        theirs = statistics.median(json.loads(answer))
        print(f"botris-interface: {theirs * 1e6:.0f} us, {theirs / ours:.0f} times as long")


def chains() -> None:
    drawn = [case["field"] for case in vectors("chains")]
    boards, columns = list(map(read_field, drawn)), list(map(columns_of, drawn))
    ours, plain = [], []
    for _ in range(15):  # in turn, so that a noisy moment is shared
        ours.append(seconds(lambda: [resolve(GRID, TSU.scoring, board) for board in boards], 1))
        plain.append(seconds(lambda: [flood_fill(each) for each in columns], 1))
    fast, slow = (min(times) / len(drawn) * 1e6 for times in (ours, plain))
    print(f"a chain: {fast:.1f} us; by flood fill {slow:.0f} us, {slow / fast:.1f} times as long")


def fast_game(minutes: int) -> bytes:
    """Three pieces a second, each key pressed and released, saved every five seconds."""
    recording, data = Recording.begin(Setup(Zen(), (Seat(MODERN, 1, 1),))), b""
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

    replay = read_replay(fast_game(60))
    opening = seconds(partial(Timeline, replay), 1)
    timeline, random = Timeline(replay), Random(1)
    seeks = [
        seconds(partial(timeline.seek, random.randrange(timeline.length)), 1) for _ in range(300)
    ]
    steps = []
    for direction in [1, -1] * 25:
        timeline.seek(random.randrange(timeline.length))
        steps.append(seconds(partial(timeline.step, direction), 1))
    print(
        f"hour-long replay: opens in {opening:.1f} s; "
        f"slowest seek {max(seeks) * 1000:.1f} ms, slowest step {max(steps) * 1000:.1f} ms"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--botris", help="a Python that has botris-interface")
    options = parser.parse_args()
    chains()
    placements(options.botris)
    replays()
