"""The host for a client that has no screen: `join --headless`, and a server's bots."""

import threading
from collections.abc import Callable
from time import perf_counter

from chagok.net.bot_client import BotClient


def run_bot(bot: BotClient, woken: threading.Event, done: Callable[[], bool]) -> None:
    """Run a bot until `done` is true, or until its client has ended and has no work left.

    The bot sleeps between steps, so its link must set `woken` when a message arrives.
    """
    while not done():
        woken.clear()
        due = bot.step(perf_counter())
        if due is None:
            return
        woken.wait(max(0.0, due - perf_counter()))
