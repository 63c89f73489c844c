"""Imports real TETR.IO matches, compares every placement with known answers, and times it.

python benchmarks/tetrio_import.py FOLDER

The folder is the one that `tetrio.py` describes. For the timing, its rounds are joined into one
match of 2 MB, which the real command imports into an empty home.
"""

import argparse
import gzip
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import cycle, zip_longest
from pathlib import Path

from chagok.blocks.rotation import Spin
from chagok.core.events import EventReader, Locked
from chagok.core.slices import finish
from chagok.match.practice import start_match
from chagok.replay.format import read_replay
from chagok.replay.timeline import Timeline
from chagok.tetrio.importing import import_file

LARGE_BYTES, RUNS, PATIENCE = 2_000_000, 5, 60


def replayed(replay, seat):
    """Each lock of a seat, as an ordinary match gives it when the stored replay is played."""
    timeline = Timeline(read_replay(replay))
    assert not timeline.fault, timeline.fault
    match = start_match(timeline.match.setup)
    game, lines, attack = match.games[seat], 0, 0
    events = EventReader(game.events)
    for tick, number, given in timeline.inputs():
        match.advance(tick - match.tick)
        match.apply(number, given)
        for event in events.take():
            if isinstance(event, Locked):
                piece = event.placement.piece
                made = game.tally.lines - lines, game.attack - attack
                yield piece.shape.letter, sorted(piece.cells), game.elapsed, *made
                lines, attack = game.tally.lines, game.attack


def expected(answer):
    for each in answer["pieces"]:
        cells = sorted(map(tuple, each["cells"]))
        yield each["piece"], cells, each["frame"], each["lines"], each["attack"]


def spins_agree(player, entry):
    """With the file's own counts. The answers name spins that the room's rules did not have."""
    clears, found = entry["replay"]["results"]["stats"]["clears"], Counter()
    for placement in player.placements:
        found[placement.spin] += 1
    minis = sum(count for name, count in clears.items() if name.startswith("minitspin"))
    full = sum(count for name, count in clears.items() if name.startswith(("tspin", "realtspin")))
    return (found[Spin.MINI], found[Spin.FULL]) == (minis, full)


def compare(path, counts):
    data = gzip.decompress(path.read_bytes())
    rounds, entries = finish(import_file(data)), json.loads(data)["replay"]["rounds"]
    answers = path.with_name(path.name.replace(".ttrm", ".answers.jsonl"))
    for answer in map(json.loads, gzip.decompress(answers.read_bytes()).splitlines()):
        imported, seat = rounds[answer["round"] - 1], answer["seat"]
        player, where = imported.players[seat], f"{path.name}, round {imported.number}, seat {seat}"
        counts["rounds"] += 1
        counts["agree with their file's totals"] += player.agrees
        counts["with its spins"] += spins_agree(player, entries[imported.number - 1][seat])
        if not player.agrees:
            print(f"{where}: {player.found}, but the file has {player.recorded}")
        if answer["agrees"]:
            pairs = list(zip_longest(replayed(imported.replay, seat), expected(answer)))
            wrong = [(n, *pair) for n, pair in enumerate(pairs, 1) if pair[0] != pair[1]]
            counts["have answers"] += 1
            counts["match them in every piece"] += not wrong
            counts["pieces compared"] += len(pairs)
            if wrong:
                print("{}: piece {} is {}, not {}".format(where, *wrong[0]))


def large_match(paths):
    matches = [json.loads(gzip.decompress(path.read_bytes())) for path in paths]
    rounds = cycle([each for match in matches for each in match["replay"]["rounds"]])
    large = matches[0] | {"replay": {"rounds": []}}
    while len(data := json.dumps(large, separators=(",", ":")).encode()) < LARGE_BYTES:
        large["replay"]["rounds"].append(next(rounds))
    return data


def seconds_to_import(data):
    with tempfile.TemporaryDirectory() as home:
        path = Path(home, "large.ttrm")
        path.write_bytes(data)
        command = [sys.executable, "-m", "chagok", "import", path, "--json"]
        env, start = os.environ | {"CHAGOK_HOME": home}, time.perf_counter()
        subprocess.run(command, env=env, stdout=subprocess.DEVNULL, check=True, timeout=PATIENCE)
        return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    paths, counts = sorted(parser.parse_args().folder.glob("*.ttrm.gz")), Counter()
    if not paths:
        parser.error("the folder has no .ttrm.gz files")
    for path in paths:
        compare(path, counts)
    print(", ".join(f"{count} {name}" for name, count in counts.items()))
    data = large_match(paths)
    times = [seconds_to_import(data) for _ in range(RUNS)]
    size, median = len(data) / 1e6, statistics.median(times)
    print(f"{size:.2f} MB imports in {median:.2f} s (median of {RUNS}; slowest {max(times):.2f} s)")
    return 0 if counts["match them in every piece"] == counts["have answers"] else 1


if __name__ == "__main__":
    sys.exit(main())
