"""A bot in a room's seat. The server checks its game as it checks anybody's."""

import threading
from time import perf_counter

from chagok.hosts.headless import run_bot
from chagok.hosts.worker.pipe import ServerPipe
from chagok.net.bot_client import BotClient
from chagok.net.client import Client
from chagok.net.link import Address
from chagok.net.messages import Hello


def play_in_room(level: int, room: str, token: str) -> None:
    """Take the place that the room has made for this token, and play until it is taken away."""
    woken, must_quit = threading.Event(), threading.Event()
    # Apart from its link's packets, a bot is only ever sent QUIT.
    pipe = ServerPipe(on_packet=lambda packet: must_quit.set(), wake=woken.set)
    client = Client(pipe.connect, Address(""), Hello("resume", room, token=token), perf_counter())
    run_bot(BotClient(client, level), woken, must_quit.is_set)
