"""`chagok join` with no screen: a bot plays, or a match is watched, and the result is printed."""

import contextlib
import os
import sys
import threading
import time
from collections.abc import Callable
from time import perf_counter
from typing import Any, TypeVar

from chagok.bots.engine.client import Engine
from chagok.bots.file_bot import FileBot
from chagok.cli.account import ask_server
from chagok.cli.common import Context, complain, print_json, print_text
from chagok.core.problem import MachineProblem, Problem, plain
from chagok.hosts.computer import ComputerDevice
from chagok.hosts.headless import run_bot
from chagok.hosts.websocket import WebSocketLink
from chagok.net.account_messages import AccountRequest
from chagok.net.bot_client import BotClient
from chagok.net.client import Client
from chagok.net.ladders import shown_rating
from chagok.net.link import Address
from chagok.net.live_match import LiveMatch
from chagok.net.messages import Hello
from chagok.net.queue_client import QueueClient, was_missed, will_pass
from chagok.net.reasons import Refusal
from chagok.replay.report import report
from chagok.storage.disk import DiskStore
from chagok.ui.views.account import unkept_key
from chagok.ui.views.words import forfeit_of, winners_of

C = TypeVar("C", bound=Client)
KEPT_SECONDS = 20.0  # to wait, after a ranked match, for the server to say that it is stored
RESTART_SECONDS = 120.0  # to keep trying, at a club night, while the server is away
RETRY_SECONDS = 1.0


class HeadlessPlayer:
    """At level 0 it only watches. Each `play_` method returns the exit status."""

    def __init__(
        self,
        context: Context,
        address: Address,
        hello: Hello,
        level: int,
        as_json: bool,
        engine: Engine | None = None,
        file_bot: FileBot | None = None,
        shows_news: bool = False,
    ) -> None:
        self._context, self._address, self._level, self._as_json = context, address, level, as_json
        self._engine, self._file_bot = engine, file_bot
        self._shows_news, self._last_news = shows_news, ""
        # A bot has a secret of its own, so that it can never play under its owner's account.
        key_file = context.folders.device_key_file
        self._device = ComputerDevice(key_file, bot=hello.name if level else None)
        secret = self._device.secret_for(address.site)
        self._hello = hello._replace(secret=secret, program=bool(level))

    def play_in_room(self) -> int:
        client = self._play(self._hello)
        for refusal in client.refusals:
            if isinstance(refusal, Refusal) and refusal.reason == "all_guests":
                complain(refusal, self._context.say)
        self._print(client)
        return 0

    def play_ranked(self) -> int:
        self._claim_name()
        while True:
            queue = self._wait_in_queue(self._hello._replace(want="ranked"))
            if not queue.paired:
                raise _failure(queue.fault)
            client = self._play(queue.room_hello(), until_kept=True)
            if self._result_of(client) or not (client.fault and was_missed(client.fault)):
                self._print(client, ranked=True)
                return 0

    def play_event(self) -> int:
        """Play until the club night is over, and print each match as it ends."""
        self._claim_name()
        hello = self._hello._replace(want="event", room=self._address.event)
        reached_at = None
        while True:
            queue = self._wait_in_queue(hello)
            # A server that is stopping may take many minutes to finish its matches.
            if queue.event or (reached_at is not None and _is_stopping(queue)):
                reached_at = perf_counter()
            if queue.paired:
                client = self._play(queue.room_hello())
                reached_at = perf_counter()
                if self._result_of(client):
                    self._print(client)
                if self._forfeit:  # it would only hand everybody else a win
                    return 1
            elif _is_over(queue):
                return 0
            elif reached_at is None or perf_counter() > reached_at + RESTART_SECONDS:
                raise _failure(queue.fault)
            elif queue.fault and will_pass(queue.fault):
                time.sleep(RETRY_SECONDS)
            else:
                raise _failure(queue.fault)

    def _claim_name(self) -> None:
        """To claim it again does no harm, so a bot does this every time."""
        try:
            self._device.keep_key()
        except Problem as problem:
            raise unkept_key(problem) from None
        ask_server(self._address, self._device, AccountRequest("claim", name=self._hello.name))

    # Clients

    def _run(self, kind: type[C], hello: Hello, is_done: Callable[[C], bool]) -> C:
        """Run a new client until it is done or has failed. Then it leaves, keeping any fault."""
        woken = threading.Event()
        client = kind(
            lambda url: WebSocketLink(url, woken.set), self._address, hello, perf_counter()
        )
        chooser = self._file_bot.think if self._file_bot else None
        bot = BotClient(client, self._level, self._engine, chooser)

        def is_finished() -> bool:
            if self._shows_news:
                self._show_news(client)
            return is_done(client)

        try:
            run_bot(bot, woken, is_finished)
        finally:
            client.close()
        return client

    def _show_news(self, client: Client) -> None:
        """A wait or a match can take many minutes, and in silence it looks as if we have hung."""
        say = self._context.say
        if client.seated and client.room:
            link = Address(self._address.site, client.room.code).link
            news = say("The bot is playing. Watch it at {link}").format(link=link)
        elif client.live or (client.room and client.room.kind in ("ranked", "event")):
            return
        elif client.was_admitted:
            news = say("Waiting for a match to start. Ctrl-C stops the bot.")
        else:
            return
        if news != self._last_news:
            self._last_news = news
            with contextlib.suppress(OSError):
                print(plain(news), file=sys.stderr)

    def _wait_in_queue(self, hello: Hello) -> QueueClient:
        return self._run(QueueClient, hello, lambda queue: bool(queue.paired) or _is_over(queue))

    def _play(self, hello: Hello, until_kept: bool = False) -> Client:
        ended_at: list[float] = []

        def is_done(client: Client) -> bool:
            live = self._result_of(client)
            if not live or not until_kept or live.on_server:
                return live is not None
            ended_at.append(perf_counter())
            return ended_at[-1] > ended_at[0] + KEPT_SECONDS

        return self._run(Client, hello, is_done)

    def _result_of(self, client: Client) -> LiveMatch | None:
        live = client.live
        is_ours = live and (live.seat is not None or not self._level)
        return live if live and live.finished and is_ours else None

    # The result

    @property
    def _forfeit(self) -> Problem | None:
        """Why our bot's file gave up. The server is told only that it retired."""
        return self._file_bot.fault if self._file_bot else None

    def _print(self, client: Client, ranked: bool = False) -> None:
        live, say = self._result_of(client), self._context.say
        if not live:
            raise _failure(client.fault)
        match, replay = live.replay.match, self._keep(live)
        names = [seat.name for seat in match.setup.seats]
        rating = self._rating_after(live) if ranked else {}
        if self._forfeit:
            complain(forfeit_of(self._hello.name, self._forfeit), say)
        if self._as_json:
            winner = names[match.winners[0]] if match.winners else None
            first = {"room": client.room.code if client.room else "", "winner": winner}
            if self._forfeit:
                first["forfeit"] = self._forfeit.phrase.render(say)
            print_json(first | report(match) | {"replay": replay} | rating, None)
            return
        for seat, cause in live.forfeits.items():
            print_text(forfeit_of(names[seat], cause).phrase.render(say))
        print_text(winners_of([names[seat] for seat in match.winners or ()], say))
        if rating.get("rating") is not None:
            shown = f"{shown_rating(rating['rating'], rating['played'])} ({rating['change']:+})"
            print_text(say("Rating: {rating}").format(rating=shown))
            print_text(f"{self._address.site}matches/{rating['match']}")

    def _rating_after(self, live: LiveMatch) -> dict[str, Any]:
        for change in live.on_server.ratings if live.on_server else ():
            if live.on_server and change.seat == live.seat:
                return {
                    "match": live.on_server.id,
                    "rating": change.after,
                    "change": change.after - change.before,
                    "played": change.played,
                }
        unstored = Problem("the server has not stored the match yet, so the rating is not known")
        complain(unstored, self._context.say)
        return dict.fromkeys(("match", "rating", "change", "played"))

    def _keep(self, live: LiveMatch) -> str | None:
        """The replay's path, unless it could not be kept."""
        folders, game_id = self._context.folders, os.urandom(4).hex()
        store = DiskStore(folders)
        try:
            store.append(game_id, live.start.setup, live.replay.data())
            name, _ = store.finish(game_id, None)
            return os.path.join(folders.replays, name)
        except Problem as problem:
            complain(problem, self._context.say)
            return None


def _is_over(queue: QueueClient) -> bool:
    """By the server's word, since it may pair us up to the last moment."""
    return bool(queue.event and not queue.event.info.ends_in)


def _is_stopping(queue: QueueClient) -> bool:
    return isinstance(queue.fault, Refusal) and queue.fault.reason == "stopping"


def _failure(fault: Problem | None) -> MachineProblem:
    return MachineProblem("{reason}", reason=fault.phrase if fault else "")
