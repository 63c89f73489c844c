"""A bot in a room's seat. The server checks its game as it does anyone's."""

import threading
from time import monotonic

from chagok.hosts.headless import run_bot
from chagok.hosts.worker.pipe import Pipe
from chagok.net.bot_client import BotClient
from chagok.net.client import Client
from chagok.net.link import Address
from chagok.net.messages import Hello


def play(level: int, room: str, token: str) -> None:
    woken, ended = threading.Event(), threading.Event()
    pipe = Pipe(lambda *_: ended.set(), woken.set)
    client = Client(pipe.connect, Address(""), Hello("resume", room, token=token), monotonic())
    run_bot(BotClient(client, level), woken, ended.is_set)
