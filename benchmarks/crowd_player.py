"""Players cheap enough for one core to run 500. Each plays a real game on its own well."""

import base64
import socket

from chagok.core.inputs import Button, ButtonInput, Stroke
from chagok.net import messages
from chagok.net.encoding import FROM_SERVER, decode, encode
from chagok.net.live_match import LiveMatch
from chagok.net.messages import AddBot, Choose, Hello, Leave, Moves, Ping, RoomOptions

PIECE_SECONDS = 1 / 3.4  # so that it is still three a second with the breaks between rounds
TURNS = [[], [Button.CLOCKWISE], [Button.HALF_TURN], [Button.ANTICLOCKWISE]]
_UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: crowd\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: " + base64.b64encode(bytes(16)) + b"\r\n\r\n"
)
_profiles = {}


class Socket:
    """Only as much of a WebSocket as the benchmark needs."""

    def __init__(self, port, hello, log):
        self.log, self._buffer = log, b""
        self._socket = socket.create_connection(("127.0.0.1", port))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.sendall(_UPGRADE)
        assert b" 101 " in self._socket.recv(4096)
        self.send(hello)

    def fileno(self):
        return self._socket.fileno()

    def send(self, message):
        data = encode(message)
        size = bytes([128 + len(data)]) if len(data) < 126 else b"\xfe" + len(data).to_bytes(2)
        self._socket.sendall(frame := b"\x82" + size + bytes(4) + data)
        self.log["up"] += len(frame)
        self.log["messages"] += 1
        self.log["packets"] += 1

    def read(self, now):
        data = self._socket.recv(65536)
        assert data, "the server closed a connection"
        self.log["down"] += len(data)
        data, at = self._buffer + data, 0
        while len(data) >= at + 2:
            size, start = data[at + 1], at + 2
            if size == 126:
                size, start = int.from_bytes(data[start : start + 2]), start + 2
            if len(data) < start + size:
                break
            at = start + size
            self.log["packets"] += 1
            message = decode(data[start:at], FROM_SERVER)
            assert type(message) is not messages.Refused or not message.final, message
            self.send(Ping(message.stamp)) if type(message) is Ping else self.hear(message, now)
        self._buffer = data[at:]

    def close(self):
        self.send(Leave())
        self._socket.shutdown(socket.SHUT_WR)  # to close it now would reset it, and lose that


class Usher(Socket):
    """Keeps two level-10 bots playing."""

    def __init__(self, port, number, log):
        super().__init__(port, Hello("create", watching=True), type(log)())
        self._wishes = [RoomOptions(10), AddBot(10, "modern"), AddBot(10, "tsu")]

    def hear(self, message, now):
        if type(message) is messages.RoomView and not message.playing:
            ready = [Choose(watching=True, ready=True)] * (not message.faces[-1].choice.ready)
            for wish in self._wishes + ready:
                self.send(wish)
            self._wishes = []

    def step(self, now):
        return now + 1


class Player(Socket):
    """Left and right are pressed and released, as on a keyboard that reports both."""

    def __init__(self, port, number, sent, delays, log):
        super().__init__(port, Hello("join", f"CROWD{number // 2}", True), log)
        self._room, self._sent, self._delays = number // 2, sent, delays
        self._live, self._keys = None, []
        self._member = self._key_at = self._gap = self._pressed_at = 0
        self._skew = number % 2  # or the two would mirror each other

    def hear(self, message, now):
        kind = type(message)
        if kind is Moves:  # the opponent's, which is timed and not played
            if pressed := self._sent.pop((self._room, *message[:4]), None):
                self._delays.append(now - pressed)
        elif kind is messages.Welcome:
            self._member = message.member
        elif kind is messages.RoomView:
            mine = next(face for face in message.faces if face.member == self._member)
            if message.host == self._member and message.arranged.first_to != 10:
                self.send(RoomOptions(10))
            if not (message.playing or mine.choice.ready):
                self.send(Choose(ready=True))
        elif kind is messages.Start:
            self._live = LiveMatch(message, self._member, self._report)
        elif self._live:
            self.log["attacks"] += kind is messages.IssuedAttack
            self._live.advance(now)
            self._live.receive(message, now)

    def _report(self, moves):
        if self._pressed_at:
            self._sent[self._room, *moves[:4]] = self._pressed_at
        self.send(moves)

    def step(self, now):
        live = self._live
        if not live or not live.playing:
            self._keys = []
            return now + 0.05
        live.advance(now)
        if now >= self._key_at:
            self._press(live, now)
        return min(self._key_at, live.deadline() or now + 0.05)

    def _press(self, live, now):
        game = live.match.games[live.seat]
        if not game.falling:
            self._key_at = now + 0.1
            return
        if not self._keys:
            self._keys = keys_for(game, self._skew)[::-1]
            self._gap = PIECE_SECONDS / len(self._keys)
            self.log["pieces"] += 1
        self._pressed_at = now
        live.press(self._keys.pop(), now)
        self._pressed_at, self._key_at = 0, max(self._key_at, now - 0.05) + self._gap


def keys_for(game, skew):
    """The lowest place that leaves the fewest holes, judged from the stack's outline."""
    rows, (entry, left, _) = game.board.rows, game.falling.piece
    columns = zip(*rows, strict=True) if rows else [()] * 10
    heights = [len("".join(column).rstrip(".")) for column in columns]
    best = None
    for turn, shape, floor, top in _outlines(game.piece_set.shapes[entry.letter]):
        wide, under = len(floor), sum(floor)
        for x in range(11 - wide):
            below = heights[x : x + wide]
            y = max(map(int.__sub__, below, floor))
            sides = (abs(heights[x - 1] - y - top[0]) if x else 0) + (
                abs(heights[x + wide] - y - top[-1]) if x + wide < 10 else 0
            )
            holes = y * wide + under - sum(below)
            cost = 12 * holes + 3 * y + shape.height + sides + (x if skew else -x) / 20
            if best is None or cost < best[0]:
                best = cost, turn, x - (left - entry.box_x + shape.box_x)
    _, turn, shift = best
    way = Button.RIGHT if shift > 0 else Button.LEFT
    taps = [ButtonInput(way, Stroke.PRESS), ButtonInput(way, Stroke.RELEASE)] * abs(shift)
    if abs(shift) > 2:  # a person would hold the key, which takes fewer messages still
        taps = [ButtonInput(way)] * abs(shift)
    return [*map(ButtonInput, TURNS[turn]), *taps, ButtonInput(Button.HARD_DROP)]


def _outlines(shapes):
    if shapes[0].letter not in _profiles:
        found = {}
        for turn, shape in enumerate(shapes):
            columns = [[y for x, y in shape.cells if x == n] for n in range(shape.width)]
            outline = tuple(map(min, columns)), tuple(max(column) + 1 for column in columns)
            found.setdefault(outline, (turn, shape, *outline))
        _profiles[shapes[0].letter] = list(found.values())
    return _profiles[shapes[0].letter]
