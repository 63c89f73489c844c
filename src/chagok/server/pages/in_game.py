"""Answering the game's own screens, with the same data as the pages have."""

import asyncio
from typing import Any

from sqlalchemy import Connection, select

from chagok.core.problem import Problem
from chagok.net import record_messages as messages
from chagok.net.connection import Receiver, Sender, refuse
from chagok.net.encoding import decode
from chagok.net.identity import Identity
from chagok.net.ladders import ladder_of
from chagok.net.limits import MAX_MESSAGE, SILENCE
from chagok.net.messages import Hello
from chagok.net.reasons import Refusal, as_refusal
from chagok.net.record_messages import RecordsRequest, encode_record, replay_pieces
from chagok.server.accounts.queries import Caller
from chagok.server.database.tables import bans, players
from chagok.server.pages.export import all_data
from chagok.server.pages.leaderboards import replay_of_run
from chagok.server.pages.matches import replay_of
from chagok.server.pages.paging import MATCHES_SIZE, Data, Paging
from chagok.server.pages.players import graph_points, player_page, require_named
from chagok.server.pages.reader import Reader
from chagok.server.pages.standings import standing_of, standings
from chagok.server.tasks import Tasks

# The client closes the connection once it has the answer, which may be long. Or else we do.
TAKING_SECONDS = 60


class RecordRequests:
    def __init__(self, reader: Reader, tasks: Tasks) -> None:
        self._reader = reader
        self._tasks = tasks

    async def admit(self, sender: Sender, hello: Hello, who: Identity) -> Receiver:
        """Take a client who is about to ask for one thing."""
        asker = _Asker()
        asker.task = self._tasks.start(self._serve(sender, asker, who))
        return asker

    async def export(self, caller: Caller) -> dict[str, Any]:
        return await self._reader.ask(caller.address, all_data, caller, is_long=True)

    async def _serve(self, sender: Sender, asker: "_Asker", who: Identity) -> None:
        try:
            request = await asker.request()
            for message in await self._reader.ask(who.address, answer, request, who.player):
                sender.send(message)
        except Problem as problem:
            refuse(sender, as_refusal(problem))
            return
        await asyncio.sleep(TAKING_SECONDS)
        sender.close()


class _Asker:
    """The `Receiver` for such a client. Any message after its first is ignored."""

    def __init__(self) -> None:
        self.task: asyncio.Task[None] | None = None
        self._first: asyncio.Queue[bytes] = asyncio.Queue(maxsize=1)

    def receive(self, data: bytes, now: float) -> None:
        if self._first.empty():
            self._first.put_nowait(data)

    def connection_lost(self, now: float) -> None:
        if self.task:
            self.task.cancel()

    async def request(self) -> RecordsRequest:
        try:
            data = await asyncio.wait_for(self._first.get(), SILENCE)
        except TimeoutError:
            raise Refusal("no_hello", round(SILENCE)) from None
        if len(data) > MAX_MESSAGE:
            raise Refusal("too_large", MAX_MESSAGE)
        request = decode(data, messages.REQUESTS)
        if not isinstance(request, RecordsRequest):
            raise Problem("not expected here").at("type")
        return request


# In the reader's child


def answer(db: Connection, request: RecordsRequest, player: int) -> list[bytes]:
    """The messages to send. `player` is the account that is asking, or 0."""
    if request.what == "replay":
        return replay_pieces(replay_of(db, request.id))
    if request.what == "run":
        return replay_pieces(replay_of_run(db, request.id))
    if request.what == "standings":
        return [encode_record(_standings(db, request, player))]
    return [encode_record(_history(db, request, player))]


def _standings(db: Connection, request: RecordsRequest, player: int) -> messages.Standings:
    data = standings(db, request.game, request.bots, Paging(request.page, messages.STANDINGS_ROWS))
    is_banned = db.scalar(select(bans.c.player).where(bans.c.player == player)) is not None
    own = standing_of(db, player, ladder_of(request.game, request.bots), is_banned)
    rows = tuple(map(_line, data["players"]))
    own_line = _line(own) if own else messages.Line()
    return messages.Standings(request.page, data["pages"], data["total"], rows, own_line)


def _line(line: Data) -> messages.Line:
    return messages.Line(
        line["place"] or 0, line["name"], line["rating"], line["played"], line["won"]
    )


def _history(db: Connection, request: RecordsRequest, player: int) -> messages.History:
    name = request.name or db.scalar(select(players.c.name).where(players.c.id == player))
    if not name:
        raise Refusal("claim_first")
    data = player_page(db, require_named(db, name), Paging(request.page, MATCHES_SIZE))
    ladders = [
        messages.Ladder(each["game"], each["bots"], _line(each), tuple(graph_points(each)))
        for each in data["ratings"]
    ]
    played = tuple(map(_played, data["matches"]))
    return messages.History(
        data["name"], request.page, data["pages"], data["total"], tuple(ladders), played
    )


def _played(match: Data) -> messages.Played:
    own = match["players"][match["seat"]]
    others = [each for each in match["players"] if each is not own]
    result = "won" if own["won"] else "lost" if any(each["won"] for each in others) else "drawn"
    return messages.Played(
        id=match["id"],
        ended=match["ended"],
        kind=match["kind"],
        mode=match["mode"],
        game=own["game"] or "",
        seat=match["seat"],
        players=len(match["players"]),
        rival=others[0]["name"] or "",
        rival_bot=others[0]["bot"],
        result=result,
        rounds=own["rounds"],
        rival_rounds=max(each["rounds"] for each in others),
        change=(own["rating_after"] or 0) - (own["rating_before"] or 0),
        has_replay=match["replay"] is not None,
    )
