"""Ranked matches for `scale.py`, played beforehand on a simulated network.

To play a game takes a client more time than to check it takes the server. So the crowd only sends
again what was recorded here, which the server cannot tell from live play.
"""

import random
from collections import defaultdict
from typing import NamedTuple

from crowd_player import PIECE_SECONDS, keys_for

from chagok.core.inputs import Button, ButtonInput
from chagok.net.encoding import MOVES_CODE
from chagok.net.ladders import RANKED_FIRST_TO, RANKED_RULES
from chagok.net.pairing import Terms

from helpers.simulated import World

SEEDS = range(1, 9)
ROUND_SECONDS = 8, 40  # after a time between these, a player stops steering and soon tops out


class Sent(NamedTuple):
    seconds: float  # from the start of the round
    attacks: int  # that must have arrived first, since this message may accept the last of them
    frame: bytes


def as_frame(message):
    """A client's WebSocket frame. Its mask is zero, which changes no byte."""
    size = len(message)
    length = bytes([0x80 | size]) if size < 126 else bytes([0x80 | 126]) + size.to_bytes(2)
    return b"\x82" + length + bytes(4) + message


class _Player:
    """Places three pieces a second, as the players of `crowd.py` do."""

    def __init__(self, world, name, rng, tracks):
        self._world, self._rng, self._tracks = world, rng, tracks
        self._person = world.join("", secret=name)
        self._person.path.tamper = self._record
        self._keys, self._key_seconds, self._round, self._gives_up_at = [], 0.1, -1, 0
        self._press_next_key()

    def _record(self, data):
        live = self._person.live
        if data[0] == MOVES_CODE:
            seconds = self._world.now - live.time_of(live._round_began)
            sent = Sent(max(0, seconds), live._attacks_accepted, as_frame(data))
            self._tracks[live.match.round, live.seat].append(sent)
        return data

    def _press_next_key(self):
        person, world = self._person, self._world
        person.client.advance(world.now)
        live, wait = person.live, 0.1
        if live and live.playing and person.game.falling:
            if live.match.round != self._round:
                self._round, self._keys = live.match.round, []
                self._gives_up_at = world.now + self._rng.uniform(*ROUND_SECONDS)
            if not self._keys:
                steers = world.now < self._gives_up_at
                keys = (
                    keys_for(person.game, live.seat) if steers else [ButtonInput(Button.HARD_DROP)]
                )
                self._keys, self._key_seconds = keys[::-1], PIECE_SECONDS / len(keys)
            person.press(self._keys.pop())
            wait = self._key_seconds
        world.at(world.now + wait, self._press_next_key)


def record(seed):
    """What each seat sent in each round of a match, by (round, seat), and its length in seconds."""
    world, tracks, rng = World(), defaultdict(list), random.Random(seed)
    world.random = lambda limit: seed
    world.arrange("A", "B", Terms(RANKED_RULES["blocks"], RANKED_FIRST_TO, "blocks"))
    for name in "AB":
        _Player(world, name, rng, tracks)
    assert world.run(900, lambda: world.finished)
    return tracks, world.now
