"""The clients of `crowd.py`. They are cheap enough for one core to run 500 of them.

Each player plays a real game on its own well, but does not play its opponent's well again.

`crowd.py` drives every client through the same four methods: `fileno` names its socket, `read` is
called when that has data, `step` does what is due and returns when to call it next, and `close`.
"""

import os
import socket
import subprocess
from collections import Counter
from typing import NamedTuple

from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from chagok.core.inputs import Button, ButtonInput, Stroke
from chagok.net.encoding import FROM_SERVER, decode, encode
from chagok.net.live_match import LiveMatch
from chagok.net.messages import (
    AddBot,
    Choose,
    Hello,
    IssuedAttack,
    Leave,
    Moves,
    Ping,
    Refused,
    RoomOptions,
    RoomView,
    Start,
    Welcome,
)

PIECE_SECONDS = 1 / 3.4  # so that it is still three a second with the breaks between rounds
TURNS = [[], [Button.CLOCKWISE], [Button.HALF_TURN], [Button.ANTICLOCKWISE]]
COLUMNS = 10


class Measurements:
    """What the clients have counted and timed."""

    def __init__(self):
        self.counts = Counter()
        self.delays = []  # seconds from a key at one player to its arrival at the other
        self._pressed_at = {}

    def sent(self, room, moves, pressed_at):
        self._pressed_at[room, moves.round, moves.seat, moves.tick, moves.offset] = pressed_at

    def arrived(self, room, moves, now):
        key = room, moves.round, moves.seat, moves.tick, moves.offset
        if key in self._pressed_at:
            self.delays.append(now - self._pressed_at.pop(key))

    def reset(self):
        self.counts.clear()
        self.delays.clear()


class WebSocketClient:
    """A WebSocket with no thread or task of its own. A subclass adds `receive` and `step`."""

    def __init__(self, port, hello, counts, address="127.0.0.1"):
        self.counts = counts
        self._socket = socket.create_connection(("127.0.0.1", port), source_address=(address, 0))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}/ws"))
        self._protocol.send_request(self._protocol.connect())
        self._flush()
        self._protocol.receive_data(self._socket.recv(4096))
        self._protocol.events_received()  # just the answer to the handshake
        assert self._protocol.state is State.OPEN
        self.send(hello)

    def fileno(self):
        return self._socket.fileno()

    def send(self, message):
        self._protocol.send_binary(encode(message))
        self._flush()
        self.counts["messages"] += 1
        self.counts["packets"] += 1

    def _flush(self):
        for data in self._protocol.data_to_send():
            self._socket.sendall(data)
            self.counts["up"] += len(data)

    def read(self, now):
        data = self._socket.recv(65536)
        assert data, "the server closed a connection"
        self.counts["down"] += len(data)
        self._protocol.receive_data(data)
        for frame in self._protocol.events_received():
            assert frame.opcode in (Opcode.TEXT, Opcode.BINARY), frame
            self.counts["packets"] += 1
            message = decode(bytes(frame.data), FROM_SERVER)
            assert type(message) is not Refused or not message.final, message
            if type(message) is Ping:
                self.send(Ping(message.stamp))
            else:
                self.receive(message, now)

    def close(self):
        self.send(Leave())
        self._socket.shutdown(socket.SHUT_WR)  # closing would reset it, and lose the Leave


class BotRoomHost(WebSocketClient):
    """Opens a room, and keeps two level-10 bots playing in it. Its traffic is not counted."""

    def __init__(self, port):
        super().__init__(port, Hello("create", watching=True), Counter())
        self._first_requests = [RoomOptions(10), AddBot(10, "modern"), AddBot(10, "tsu")]

    def receive(self, message, now):
        if type(message) is RoomView and not message.playing:
            for request in self._first_requests:
                self.send(request)
            self._first_requests = []
            me = next(i for i in message.faces + message.audience if i.member == message.host)
            if not me.choice.ready:
                self.send(Choose(watching=True, ready=True))

    def step(self, now):
        return now + 1


class Player(WebSocketClient):
    """Plays duel after duel. Players 0 and 1 share a room, then 2 and 3, and so on."""

    def __init__(self, port, number, measurements, address="127.0.0.1"):
        self._room = number // 2
        hello = Hello("join", f"CROWD{self._room}", True)
        super().__init__(port, hello, measurements.counts, address)
        self._measurements = measurements
        self._prefers_left = number % 2 == 1  # or the two would play the very same game
        self._member = 0
        self._live = None
        self._keys = []  # those left for this piece, last first
        self._next_key_at = self._key_seconds = 0
        self._pressed_at = None  # set only while a key is being pressed

    def receive(self, message, now):
        if type(message) is Moves:  # the opponent's, which is timed and not played
            self._measurements.arrived(self._room, message, now)
        elif type(message) is Welcome:
            self._member = message.member
        elif type(message) is RoomView:
            self._get_ready(message)
        elif type(message) is Start:
            self._live = LiveMatch(message, self._member, self._report)
        elif self._live:
            if type(message) is IssuedAttack:
                self.counts["attacks"] += 1
            self._live.advance(now)
            self._live.receive(message, now)

    def _get_ready(self, room):
        me = next(info for info in room.faces if info.member == self._member)
        if room.host == self._member and room.arranged.first_to != 10:
            self.send(RoomOptions(10))
        if not (room.playing or me.choice.ready):
            self.send(Choose(ready=True))

    def _report(self, moves):
        if self._pressed_at:
            self._measurements.sent(self._room, moves, self._pressed_at)
        self.send(moves)

    def step(self, now):
        live = self._live
        if not live or not live.playing:
            self._keys = []
            return now + 0.05
        live.advance(now)
        if now >= self._next_key_at:
            self._press_next_key(live, now)
        return min(self._next_key_at, live.deadline() or now + 0.05)

    def _press_next_key(self, live, now):
        game = live.match.games[live.seat]
        if not game.falling:
            self._next_key_at = now + 0.1
            return
        if not self._keys:
            self._keys = keys_for(game, self._prefers_left)[::-1]
            self._key_seconds = PIECE_SECONDS / len(self._keys)
            self.counts["pieces"] += 1
        self._pressed_at = now
        live.press(self._keys.pop(), now)
        self._pressed_at = None
        self._next_key_at = max(self._next_key_at, now - 0.05) + self._key_seconds


class SshPlayer:
    """The real ssh, in quick matches: three pieces a second at random, and always a rematch."""

    def __init__(self, port, number, counts):
        options = "-F /dev/null -tt -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null"
        self.process = subprocess.Popen(
            ["ssh", *options.split(), "-p", str(port), "guest@127.0.0.1"],
            env={"PATH": os.environ["PATH"], "TERM": "xterm-256color"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )
        self._counts = counts
        # The way to a quick match: a word that each menu shows, and the keys to press there.
        self._menus = {b"Chains": b"lll\r", b"Quick": b"\r"}
        self._playing = False
        self._keys = []  # those left for this piece, last first
        self._choice = number  # stands in for a random number

    def fileno(self):
        return self.process.stdout.fileno()

    def read(self, now):
        screen = os.read(self.fileno(), 65536)
        if word := next((word for word in self._menus if word in screen), None):
            self.process.stdin.write(self._menus.pop(word))
        if self._playing and b"Rematch" in screen:
            self._playing = False
            self.process.stdin.write(b"\r")
        if b"NEXT" in screen:
            self._playing = True

    def step(self, now):
        if self._playing:
            self._choice += 7
            if not self._keys:
                sideways = b"\x1b[C" if self._choice % 2 else b"\x1b[D"
                first = sideways if self._choice % 3 == 1 else b"x"
                self._keys = [b" ", sideways, sideways, first]
            self.process.stdin.write(self._keys.pop())
            self._counts["ssh keys"] += 1
        return now + 1 / 12

    def close(self):
        self.process.terminate()
        self.process.wait()


def keys_for(game, prefers_left):
    """The keys that put the falling piece in its place."""
    turn, shift = _best_place(game, prefers_left)
    way = Button.RIGHT if shift > 0 else Button.LEFT
    if abs(shift) > 2:  # a person would hold the key, which takes fewer messages still
        step = [ButtonInput(way)]
    else:  # as on a keyboard that reports releases
        step = [ButtonInput(way, Stroke.PRESS), ButtonInput(way, Stroke.RELEASE)]
    return [*map(ButtonInput, TURNS[turn]), *step * abs(shift), ButtonInput(Button.HARD_DROP)]


def _best_place(game, prefers_left):
    """The turn and the shift to a place that is low and leaves few holes under the piece."""
    rows, (entry, left, _) = game.board.rows, game.falling.piece
    columns = zip(*rows, strict=True) if rows else [()] * COLUMNS
    heights = [len("".join(column).rstrip(".")) for column in columns]
    best, least_cost = None, float("inf")
    for turn, shape, bottoms, tops in _outlines(game.piece_set.shapes[entry.letter]):
        width, space_under = len(bottoms), sum(bottoms)
        for x in range(COLUMNS + 1 - width):
            below = heights[x : x + width]
            y = max(map(int.__sub__, below, bottoms))  # quicker than a comprehension
            holes = y * width + space_under - sum(below)
            left_step = abs(heights[x - 1] - y - tops[0]) if x else 0
            right_step = abs(heights[x + width] - y - tops[-1]) if x + width < COLUMNS else 0
            tie_break = (x if prefers_left else -x) / 20
            cost = 12 * holes + 3 * y + shape.height + left_step + right_step + tie_break
            if cost < least_cost:
                least_cost = cost
                best = turn, x - (left - entry.box_x + shape.box_x)
    return best


class _Outline(NamedTuple):
    """One way up of a piece, and the height at which each of its columns begins and ends."""

    turn: int
    shape: object
    bottoms: tuple[int, ...]
    tops: tuple[int, ...]


_OUTLINES = {}  # by the piece's letter


def _outlines(shapes):
    letter = shapes[0].letter
    if letter not in _OUTLINES:
        distinct = {}
        for turn, shape in enumerate(shapes):
            columns = [[y for x, y in shape.cells if x == n] for n in range(shape.width)]
            bottoms = tuple(min(column) for column in columns)
            tops = tuple(max(column) + 1 for column in columns)
            distinct.setdefault((bottoms, tops), _Outline(turn, shape, bottoms, tops))
        _OUTLINES[letter] = list(distinct.values())
    return _OUTLINES[letter]
