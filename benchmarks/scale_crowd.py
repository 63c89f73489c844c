"""The clients of `scale.py`: players who queue for a ranked match, play it, and queue again."""

import json
import select
import socket
import time
from collections import Counter, deque
from heapq import heappop, heappush
from urllib.parse import urlsplit

from scale_recordings import as_frame

from chagok.net.encoding import MOVES_CODE, PING_CODE, encode
from chagok.net.ladders import RANKED_FIRST_TO
from chagok.net.messages import Hello, Leave, Ping
from chagok.replay.numbers import read_number

RESULT_SECONDS = 3  # for which a player looks at the result
_CLOSE_FRAME = 0x88
_HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: crowd\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


class Crowd:
    """Runs every player on one thread, and keeps their figures."""

    def __init__(self, recordings):
        self.recordings = recordings  # by seed
        self.counts, self.delays = Counter(), []
        self.poll, self.by_fileno, self.seats = select.epoll(), {}, {}
        self._due = []

    def wake(self, player, when):
        player.due = when
        heappush(self._due, (when, player.number, player))

    def run(self, seconds):
        due, end = self._due, time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            wait = max(0, min(due[0][0] if due else end, end) - now)
            for fileno, _ in self.poll.poll(wait):
                if player := self.by_fileno.get(fileno):
                    player.read()
            now = time.monotonic()
            while due and due[0][0] <= now:
                when, _, player = heappop(due)
                if when == player.due:
                    player.step(now)


class Player:
    """Each has an account, and an address of its own on loopback."""

    def __init__(self, crowd, number, port):
        self.number, self.due = number, 0
        self._crowd, self._usual_port = crowd, port
        self._address = f"127.1.{number // 250}.{1 + number % 250}"
        self._socket, self._room = None, ""
        self._join_queue()

    def _join_queue(self):
        self._track, self._is_over = None, False
        self._connect(self._usual_port, Hello("ranked", rules="league"))

    def _connect(self, port, hello):
        crowd = self._crowd
        if self._socket:
            del crowd.by_fileno[self._socket.fileno()]
            self._socket.close()
        self._socket = socket.create_connection(("127.0.0.1", port), None, (self._address, 0))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.send(_HANDSHAKE)
        self._hello, self._is_open, self._rest = hello._replace(secret=str(self.number)), False, b""
        crowd.by_fileno[self._socket.fileno()] = self
        crowd.poll.register(self._socket, select.EPOLLIN)

    def _send(self, message):
        self._socket.send(as_frame(encode(message)))

    # Reading

    def read(self):
        sock = self._socket
        try:
            data = self._rest + sock.recv(65536, socket.MSG_DONTWAIT)
        except BlockingIOError:
            return
        if not self._is_open:
            assert data.startswith(b"HTTP/1.1 101"), data
            self._is_open = True
            self._send(self._hello)
            return
        assert data, "the server closed a connection"
        self._crowd.counts["down"] += len(data) - len(self._rest)
        at = 0
        while len(data) >= at + 2 and sock is self._socket:
            if data[at] == _CLOSE_FRAME:
                self._crowd.counts["refused: lost"] += 1
                self._join_queue()
                return
            size, start = data[at + 1], at + 2
            if size == 126:
                size, start = int.from_bytes(data[start : start + 2]), start + 2
            if len(data) < start + size:
                break
            at = start + size
            if data[start] != MOVES_CODE:
                self._receive(data[start:at])
            elif self._rivals_times:
                self._crowd.delays.append(time.monotonic() - self._rivals_times.popleft())
        if sock is self._socket:
            self._rest = data[at:]

    def _receive(self, data):
        if data[0] == PING_CODE:
            self._send(Ping(read_number(iter(data[1:]))))
            return
        message, crowd = json.loads(data), self._crowd
        kind = message["type"]
        crowd.counts[kind] += 1
        if kind == "paired":
            self._room = message["room"]
            self._connect(self._usual_port, Hello("join", self._room, movable=True))
        elif kind == "elsewhere":
            self._connect(urlsplit(message["socket"]).port, self._hello._replace(movable=False))
        elif kind == "welcome":
            self._member = message["member"]
        elif kind == "start":
            self._seat, self._wins = message["members"].index(self._member), Counter()
            self._tracks = crowd.recordings[message["setup"]["seats"][0]["seed"]]
        elif kind == "go":
            self._begin_round(message["round"])
        elif kind == "attack":
            self._attacks += 1
            if self.due is None:  # the next message was waiting for this
                self._began_at = time.monotonic() - self._track[self._next].seconds
                crowd.wake(self, time.monotonic())
        elif kind == "verdict":
            self._end_round(message["winners"])
        elif kind == "refused" and message["final"]:
            crowd.counts[f"refused: {message['reason']}"] += 1
            self._join_queue()

    def _begin_round(self, number):
        self._track, self._next, self._attacks = self._tracks[number, self._seat], 0, 0
        self._began_at = time.monotonic()
        # When each seat's messages were due to be sent. They arrive at the other in that order.
        times = self._crowd.seats.setdefault((self._room, number), (deque(), deque()))
        self._own_times, self._rivals_times = times[self._seat], times[1 - self._seat]
        self._crowd.wake(self, self._began_at)

    def _end_round(self, winners):
        self._track, self.due = None, 0
        self._wins.update(winners)
        if max(self._wins.values(), default=0) == RANKED_FIRST_TO:
            self._is_over = True
            self._crowd.wake(self, time.monotonic() + RESULT_SECONDS)

    # Sending

    def step(self, now):
        if self._is_over:
            self._send(Leave())
            self._join_queue()
            return
        track, crowd = self._track, self._crowd
        if not track:
            return
        sent = track[self._next]
        if sent.attacks > self._attacks:
            self.due = None
            return
        self._own_times.append(self.due)  # so that the crowd's own lateness counts as delay
        crowd.counts["up"] += self._socket.send(sent.frame)
        self._next += 1
        if self._next < len(track):
            crowd.wake(self, self._began_at + track[self._next].seconds)
