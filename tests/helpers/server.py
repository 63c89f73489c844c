"""Real servers on loopback, and real clients of them."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from collections import Counter

import pytest
from websockets.sync.client import connect

from chagok.core.inputs import Button, ButtonInput
from chagok.hosts.websocket import WebSocketLink
from chagok.net.client import Client
from chagok.net.encoding import encode
from chagok.net.link import read_address
from chagok.net.messages import Hello
from chagok.net.queue_client import QueueClient
from chagok.net.run_client import RunClient

from helpers.terminal import CHAGOK, PATIENCE

# A server's children run at low priority, so beside another test they could get almost no time.
_WITH_EQUAL_PRIORITY = """
from chagok.server import priority
priority.lower_priority = lambda pid, niceness: None
from chagok.__main__ import main
raise SystemExit(main())
"""


def program(name):
    path = shutil.which(name, path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    return path or pytest.skip(f"no {name}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition, seconds=PATIENCE):
    give_up = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < give_up
        time.sleep(0.02)
    return found


def listening(port):
    with socket.socket() as probe:
        return not probe.connect_ex(("127.0.0.1", port))


class Server:
    def __init__(self, log, arguments, limits, equal_priority=False):
        self._log = log
        chagok = (sys.executable, "-c", _WITH_EQUAL_PRIORITY) if equal_priority else CHAGOK
        with log.open("w") as file:
            self.process = subprocess.Popen(
                [*chagok, "serve", "--port", "0", *map(str, arguments)]
                + [f"--limit={name}={value}" for name, value in limits.items()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=file,
                text=True,
            )
        self.url = self.process.stdout.readline().strip()
        assert self.url, self.log
        self.port = int(re.search(r"listening on \S+ port (\d+)", self.log)[1])

    @property
    def log(self):
        return self._log.read_text()

    @property
    def ssh_port(self):
        return re.search(r"SSH is on port (\d+)", self.log)[1]

    def get(self, path):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with direct.open(self.url + path, timeout=PATIENCE) as response:
                return response.status, response.read().decode()
        except urllib.error.HTTPError as error:
            return error.code, error.read().decode()

    def metric(self, name):
        lines = [line.rsplit(" ", 1) for line in self.get("metrics")[1].splitlines()]
        return Counter({key: float(value) for key, value in lines if key[0] != "#"})[
            f"chagok_{name}"
        ]

    def socket(self, **options):
        return connect(read_address(self.url).socket, proxy=None, **options)

    def close(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


def greet(socket, hello=None):
    """The reason for a refusal, or else the type of the first answer."""
    socket.send(encode(hello or Hello("list")))
    return answer(socket)


def answer(socket):
    while isinstance(data := socket.recv(PATIENCE), bytes):
        pass
    message = json.loads(data)
    return message.get("reason", message["type"])


class Crowd:
    """Clients with no screen, which are kept going whenever the test waits."""

    def __init__(self):
        self.clients = []

    def join(self, server, want="join", room="ROOM", **hello):
        hello = Hello(want, room, **{"make": want == "join"} | hello)
        address = read_address(getattr(server, "url", server))
        kind = {"ranked": QueueClient, "event": QueueClient, "boards": RunClient}.get(want, Client)
        client = kind(lambda url: WebSocketLink(url, bool), address, hello, time.monotonic())
        self.clients.append(client)
        self.until(
            lambda: client.room or (client.was_admitted and not client.member) or client.fault
        )
        return client

    def take_seat(self, queue, server=None):
        """Wait until a client in a queue is paired, and go to its room."""
        self.until(lambda: queue.paired)
        queue.close()
        fields = queue.room_hello()._asdict()
        return self.join(server or queue.address.site, **fields)

    def step(self):
        for client in self.clients:
            client.advance(time.monotonic())
            client.work()

    def until(self, condition, seconds=PATIENCE):
        return eventually(lambda: self.step() or condition(), seconds)

    def start(self, *clients):
        for client in clients:
            client.ask(client.me.choice._replace(ready=True))
        self.until(lambda: all(client.live and client.live.playing for client in clients))

    def duel(self, first, second, room="ROOM"):
        clients = self.join(first, room=room), self.join(second, room=room)
        self.start(*clients)
        return clients

    def finish(self, loser, *others):
        """The one gives up. All must have the same replay, in which the second has won."""
        self.until(lambda: loser.live.playing)
        loser.press(ButtonInput(Button.RETIRE))
        self.until(lambda: all(client.live.finished for client in (loser, *others)))
        assert {other.live.replay.data() for other in others} == {loser.live.replay.data()}
        assert loser.live.replay.match.winners == [others[0].live.seat]

    def close(self):
        for client in self.clients:
            client.close()


class Redis:
    def __init__(self, folder):
        self._folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.start()

    def start(self):
        self._process = subprocess.Popen(
            [
                program("redis-server"),
                "--bind",
                "127.0.0.1",
                "--port",
                str(self.port),
                "--save",
                "",
            ],
            cwd=self._folder,
            stdout=subprocess.DEVNULL,
        )
        eventually(lambda: listening(self.port))

    def kill(self):
        self._process.kill()
        self._process.wait()
