"""Plays every placement of some real TETR.IO matches under `league`, and lists what differs.

python benchmarks/tetrio.py FOLDER

The folder has pairs of files: `NAME.ttrm.gz`, a match, and `NAME.answers.jsonl.gz`, with a line for
each player in each round. A line has `round`, `seat`, `agrees` and `pieces`. Each piece has its
`piece`, `cells`, `frame`, `spin` and `lines`, the `attack` that it made in that match, and its
`league_attack` and `league_b2b`.

Each piece is put in place by pressing keys in a real game. The match file is needed only for the
garbage that rose between the pieces.
"""

import argparse
import gzip
import json
import sys
from collections import Counter, deque
from dataclasses import dataclass
from pathlib import Path

from chagok.blocks.game import BlocksGame
from chagok.blocks.paths import Paths
from chagok.blocks.placements import search_for
from chagok.blocks.rotation import Spin
from chagok.blocks.rulesets import LEAGUE
from chagok.core.game import GameSetup
from chagok.core.inputs import Button, ButtonInput, Edit
from chagok.core.slices import finish
from chagok.modes.catalogue import TRIAL

SPINS = {"none": Spin.NONE, "mini": Spin.MINI, "normal": Spin.FULL, "full": Spin.FULL}
TRAVEL_FRAMES, MOST_ROWS, PERFECT_CLEAR = 20, 8, 10


def is_hard_drop(event):
    return event["type"] == "keydown" and event["data"]["key"] == "hardDrop"


@dataclass
class Rows:
    number: int
    count: int
    rises_at: float = float("inf")


class TheirGarbage:
    """The garbage of one player in one round, as TETR.IO brought it."""

    def __init__(self, replay):
        self._events = deque(replay["events"])
        self._drops = {event["frame"] for event in self._events if is_hard_drop(event)}
        self._random = replay["options"]["seed"] % (2**31 - 1)
        self._waiting, self._sent = [], []
        self._hole = None

    def holes_after(self, piece, perfect):
        # A piece that locks by itself does so as the frame before its own ends.
        frame = piece["frame"] if piece["frame"] in self._drops else piece["frame"] - 1
        self._read_until(frame)
        if piece["lines"]:
            bonus = PERFECT_CLEAR if perfect else 0  # which is an attack of its own
            self._attack(piece["attack"] - bonus)
            self._attack(bonus)
            return []
        holes = []
        while self._waiting and self._waiting[0].rises_at <= frame:
            if len(holes) == MOST_ROWS:
                break
            if self._hole is None:
                self._hole = self._column()
            else:
                self._column()  # a roll for a change of hole, which never comes within one attack
            holes.append(self._hole)
            self._take_one()
        return holes

    def _read_until(self, frame):
        while self._events and self._events[0]["frame"] <= frame:
            event = self._events.popleft()
            if event["frame"] == frame and is_hard_drop(event):
                return
            if event["type"] != "ige":
                continue
            kind, attack = event["data"]["type"], event["data"]["data"]
            if kind == "interaction" and attack["type"] == "garbage":
                self._receive(attack)
            elif kind == "interaction_confirm":
                for rows in self._waiting:
                    if rows.number == attack["iid"]:
                        rows.rises_at = event["frame"] + TRAVEL_FRAMES

    def _receive(self, attack):
        """Attacks that crossed on the network cancel each other."""
        count = attack["amt"]
        for ours in self._sent:
            if ours.number > attack["ackiid"]:
                both = min(count, ours.count)
                count, ours.count = count - both, ours.count - both
        if count:
            self._waiting.append(Rows(attack["iid"], count))

    def _attack(self, count):
        while count and self._waiting:
            count -= 1
            self._take_one()
        if count:
            self._sent.append(Rows(len(self._sent) + 1, count))

    def _take_one(self):
        self._waiting[0].count -= 1
        if not self._waiting[0].count:
            del self._waiting[0]
            self._column()  # a roll for a change of hole, which always comes between attacks
            self._hole = self._column()

    def _column(self):
        self._random = self._random * 16807 % (2**31 - 1)
        return (self._random - 1) * 10 // (2**31 - 2)


def place(game, piece):
    """Press the keys that make this placement with this spin. Gives what went wrong, if any."""
    if not game.falling:
        return "the game ended"
    cells, spin = tuple(sorted(map(tuple, piece["cells"]))), SPINS[piece["spin"]]
    search = search_for(LEAGUE, piece["piece"], half_turns=True)
    found = [each for each in search.placements(game.board, game.clutch) if each.cells == cells]
    if not found or found[0].spin < spin:
        return "the search lacks it"
    start = game.falling.piece, game.falling.spin
    path = finish(Paths(LEAGUE, game.board).find(start, (found[0].piece, spin)))
    if not path:
        return "no keys give that spin"
    attack, lines = game.attack, game.tally.lines
    for key in *path.keys, Button.HARD_DROP:
        game.apply(ButtonInput(key))
    ours = game.tally.lines - lines, game.attack - attack, game.tally.streaks.back_to_back
    theirs = piece["lines"], piece["league_attack"], piece["league_b2b"]
    return f"lines, attack and back to back are {ours}, not {theirs}" if ours != theirs else None


def check_round(pieces, garbage, counts):
    game = BlocksGame(LEAGUE, GameSetup(TRIAL))
    game.set_floating(True)
    board = game.board
    for number, piece in enumerate(pieces, 1):
        game.end = None  # the piece that our own bag brought is not the one that was played
        game.edit(Edit(board.rows, piece["piece"]))
        entry = game.piece_set.entries[piece["piece"]]
        counts["clutches"] += game.clutch and not board.fits(*entry)
        if fault := place(game, piece):
            return f"piece {number}: {fault}: {piece}\n{board}"
        counts["placements"] += 1
        counts["spins"] += piece["spin"] != "none"
        counts["attacks"] += piece["league_attack"] > 0
        board = game.board.raised(garbage.holes_after(piece, perfect=not game.board.rows))
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    counts = Counter({"rounds that agree": 0, "rounds that differ": 0})
    for path in sorted(parser.parse_args().folder.glob("*.ttrm.gz")):
        rounds = json.loads(gzip.decompress(path.read_bytes()))["replay"]["rounds"]
        answers = path.with_name(path.name.replace(".ttrm", ".answers.jsonl"))
        for answer in map(json.loads, gzip.decompress(answers.read_bytes()).splitlines()):
            if answer["agrees"]:
                garbage = TheirGarbage(rounds[answer["round"] - 1][answer["seat"]]["replay"])
                fault = check_round(answer["pieces"], garbage, counts)
                counts["rounds that differ" if fault else "rounds that agree"] += 1
                if fault:
                    print(f"{path.name}, round {answer['round']}, seat {answer['seat']}, {fault}")
    print(", ".join(f"{count} {name}" for name, count in counts.items()))
    return 1 if counts["rounds that differ"] or not counts["rounds that agree"] else 0


if __name__ == "__main__":
    sys.exit(main())
