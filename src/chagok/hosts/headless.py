"""The loop for a client that has no screen."""

import threading
from collections.abc import Callable
from time import monotonic

from chagok.net.bot_client import BotClient


def run_bot(bot: BotClient, woken: threading.Event, done: Callable[[], bool] = bool) -> None:
    """Until `done`, or until the connection has ended and there is no more to do."""
    while not done():
        woken.clear()
        due = bot.step(monotonic())
        if due is None:
            return
        woken.wait(max(0.0, due - monotonic()))
