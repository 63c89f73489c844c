"""The engine's strength: alone, against level 10, and beside two well-known bots.

    .venv/bin/python benchmarks/level_11.py PART... [--games N] [--cold-clear PATH] [--ama PATH]

The parts are chains-alone, ama, level-10-alone, chains-versus, blocks-alone, blocks-versus and
cold-clear. The games' clock stands still while a bot thinks, so both sides of a match keep level
10's pace. Each game is played on one core. Linux only.
"""

import argparse
import contextlib
import os
import re
import resource
import signal
import subprocess
import time
from functools import cache, partial
from multiprocessing import Pool
from pathlib import Path
from statistics import fmean, median

from tqdm import tqdm

from chagok.bots.game_bot import TOP_LEVEL
from chagok.bots.match_bots import MatchBots
from chagok.bots.player import BotPlayer
from chagok.bots.tbp.outside_bot import THINK_TICKS, OutsideBot
from chagok.bots.trial import solo_trial, versus_trial
from chagok.core.events import ChainStep, EventReader
from chagok.core.ticks import SECOND
from chagok.engine.games import thinker_for
from chagok.hosts.program import ChildProgram
from chagok.match.games import GAMES
from chagok.match.setup import ENGINE_LEVEL
from chagok.replay.recording import Recording

RULES = {name: kind.default_rules for name, kind in GAMES.items()}
GOAL, MOST_PAIRS = 100_000, 60
PATIENCE = 3  # seconds
MOST_PIECES = 1000  # after which a match counts as not won


@cache
def ready_thinker(game):
    thinker = thinker_for(game)
    thinker.lines(thinker.example(), thinker.glance)
    return thinker


class TimedEngine:
    """Stands in for the engine's process, so that its time on the processor can be read."""

    def __init__(self, game):
        self._thinker, self.seconds = ready_thinker(game), 0.0

    def rank(self, situation, ticks):
        began = time.process_time()
        moves = self._thinker.rank(situation)
        self.seconds += time.process_time() - began
        yield
        return moves


def chains_alone(level, seed):
    """Until its first chain of ten steps or more, which leaves too few pairs for a second."""
    recording, engine = Recording.begin(solo_trial(RULES["chains"], level, seed)), None
    if level == ENGINE_LEVEL:
        engine = TimedEngine("chains")
    game, began = recording.match.games[0], time.process_time()
    events, points, best = EventReader(game.events), 0, (0, 0)
    for _ in MatchBots(recording, engine=engine).play_out(MOST_PAIRS):
        for step in [event for event in events.take() if isinstance(event, ChainStep)]:
            points = step.points + (points if step.number > 1 else 0)
            best = max(best, (points, step.number))
        if best[1] >= 10 and game.in_hand:
            break
    return *best, game.pieces, time.process_time() - began


def children_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def ama_alone(path, seed):
    """It deals its own pairs, and says nothing of a chain's steps."""
    began = children_seconds()
    said = subprocess.run(
        [path, str(seed)], cwd=os.path.dirname(path), capture_output=True, text=True, timeout=600
    ).stdout
    points = int(re.search(r"score: (\d+)", said)[1])
    return points, None, said.count("ets:"), children_seconds() - began


def report_chains(title, results):
    points, steps, pairs, seconds = zip(*results, strict=True)
    reached = sum(each >= GOAL for each in points)
    tens = "" if None in steps else f"; ten steps in {sum(each >= 10 for each in steps)}"
    print(
        f"{title}: median {median(points):,.0f} points, least {min(points):,}; {GOAL:,} in "
        f"{reached} of {len(points)}{tens}; {min(pairs)} to {max(pairs)} pairs, median "
        f"{median(pairs):g}; {sum(seconds) / sum(pairs):.3f} CPU s a pair"
    )


def blocks_alone(seed):
    recording = Recording.begin(solo_trial(RULES["blocks"], ENGINE_LEVEL, seed))
    for _ in MatchBots(recording, engine=TimedEngine("blocks")).play_out(300):
        pass
    return recording.match.games[0].statistics() | {"pieces": recording.match.games[0].pieces}


class PausedProgram(ChildProgram):
    """It runs only while it is asked to think, so its time is the same however busy the machine."""

    def run(self, running):
        os.killpg(self._process.pid, signal.SIGCONT if running else signal.SIGSTOP)

    def seconds_used(self):
        threads = Path(f"/proc/{self._process.pid}/task").glob("*/schedstat")
        return sum(int(path.read_text().split()[0]) for path in threads) / 1e9


def in_no_game_time(program, outside):
    """An outside bot thinks for its usual time on the processor, while the game stands still."""

    def choose(situation):
        program.run(True)
        thinking = outside.think(situation)
        try:
            while True:
                ticks, began = next(thinking) or 0, program.seconds_used()
                # It may have nothing left to think about.
                give_up = time.monotonic() + (PATIENCE if ticks == THINK_TICKS else ticks / SECOND)
                while (
                    program.seconds_used() < began + ticks / SECOND and time.monotonic() < give_up
                ):
                    time.sleep(0.005)
        except StopIteration as done:
            program.run(False)
            yield
            return done.value

    return choose


def duel(game, command, seed):
    """The engine changes seats with every seed."""
    ours, engine = seed % 2, TimedEngine(game)
    levels = [ENGINE_LEVEL if seat == ours else TOP_LEVEL for seat in (0, 1)]
    recording = Recording.begin(versus_trial([RULES[game]] * 2, levels, seed))
    match, players = recording.match, []
    with contextlib.ExitStack() as cleanup:
        if command:
            program = PausedProgram(command)
            outside = cleanup.enter_context(contextlib.closing(OutsideBot(program)))
            players.append(BotPlayer(match, 1 - ours, in_no_game_time(program, outside)))
        bots = MatchBots(recording, players=players, engine=engine)
        for _ in bots.play_out(MOST_PIECES):
            pass
    # Cold Clear 2 suggests nothing when every move would lose.
    assert all("no move" in str(cause) for _, cause in bots.forfeits()), bots.forfeits()
    wells = match.games[ours], match.games[1 - ours]
    figures = [(well.pieces, well.statistics()["attack"]) for well in wells]
    return match.winners == [ours], *figures, engine.seconds


def report_duels(title, results):
    won, ours, theirs, seconds = zip(*results, strict=True)
    (pieces, attack), (their_pieces, their_attack) = (
        map(sum, zip(*side, strict=True)) for side in (ours, theirs)
    )
    print(
        f"{title}: won {sum(won)} of {len(won)}; {pieces:,} pieces to {their_pieces:,}; attack a "
        f"piece {attack / pieces:.2f} to {their_attack / their_pieces:.2f}; "
        f"{sum(seconds) / pieces:.3f} CPU s a piece"
    )


def report_blocks(title, results):
    attack = [round(result["attack"] / result["pieces"], 2) for result in results]
    perfect = sum(result.get("perfect_clear", 0) for result in results)
    print(f"{title}: attack a piece {attack}, mean {fmean(attack):.2f}; {perfect} perfect clears")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+")
    parser.add_argument("--games", type=int)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--processes", type=int)
    parser.add_argument("--cold-clear", metavar="PATH")
    parser.add_argument("--ama", metavar="PATH", help="its program `puyop`, beside config.json")
    options = parser.parse_args()
    parts = {
        "chains-alone": (partial(chains_alone, ENGINE_LEVEL), 50, report_chains),
        "ama": (partial(ama_alone, options.ama), 12, report_chains),
        "level-10-alone": (partial(chains_alone, TOP_LEVEL), 60, report_chains),
        "chains-versus": (partial(duel, "chains", None), 40, report_duels),
        "blocks-alone": (blocks_alone, 5, report_blocks),
        "blocks-versus": (partial(duel, "blocks", None), 60, report_duels),
        "cold-clear": (partial(duel, "blocks", options.cold_clear), 60, report_duels),
    }
    for name, path in ("ama", options.ama), ("cold-clear", options.cold_clear):
        if name in options.parts and not path:
            parser.error(f"{name} needs --{name}")
    for game in GAMES:
        ready_thinker(game)
    with Pool(options.processes) as pool:
        for name in options.parts:
            play, games, report = parts[name]
            seeds = range(options.first_seed, options.first_seed + (options.games or games))
            report(name, list(tqdm(pool.imap(play, seeds), name, len(seeds), leave=False)))


if __name__ == "__main__":
    main()
