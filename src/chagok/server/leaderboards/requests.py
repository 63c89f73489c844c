"""Answering a client that looks at leaderboards, and plays for them."""

import asyncio
import base64
import contextlib
import hashlib
import re
import secrets
import time
from functools import partial
from typing import Any

from sqlalchemy import Connection

from chagok.net.connection import Receiver, Sender
from chagok.net.encoding import encode, encode_refusal
from chagok.net.identity import Identity
from chagok.net.messages import Hello, Message
from chagok.net.reasons import Refusal
from chagok.net.run_messages import (
    MAX_BOARD_ROWS,
    MAX_RUN_BYTES,
    BoardRow,
    BoardsOpen,
    BoardView,
    EndRun,
    RunPart,
    RunReceipt,
    RunResult,
    RunTicket,
    SendRun,
    ShowBoard,
    StartRun,
)
from chagok.progress.boards import ALL_TIME, BOARDS
from chagok.server.checker import Checker, CheckerFailed
from chagok.server.database.threads import Database, DatabaseDown
from chagok.server.leaderboards import queries
from chagok.server.leaderboards.checks import Checked, check_run
from chagok.server.leaderboards.queries import DAY, day_at, month_at
from chagok.server.leaderboards.tickets import TICKET_DAYS, Receipt, Signer, Ticket
from chagok.server.matchmaking.waiters import Waiter, Waiters
from chagok.server.tasks import Tasks

CHECK_SECONDS = 60
MOST_BEING_CHECKED = 50
SHOW_SECONDS = 0.2  # the least time between two looks at a board, by one client
_PASSING_REASONS = "no_database", "checking"
_MOST_LETTERS = 4 * (MAX_RUN_BYTES // 3 + 1)


class _Runner(Waiter):
    def __init__(self, sender: Sender, hello: Hello, who: Identity) -> None:
        super().__init__(sender, hello, who)
        self.may_be_claimed = False  # they came while the database was down
        self.wanted: ShowBoard | None = None  # the board that they have yet to be shown
        self.is_looking = False
        self.upload = ""
        self.is_sending = False

    def send(self, message: Message) -> None:
        self.connection.send(encode(message))


class Leaderboards:
    def __init__(self, database: Database, waiters: Waiters, tasks: Tasks) -> None:
        self._database = database
        self._waiters = waiters
        self._tasks = tasks
        self._checker = Checker()  # not the matches' own, so that no upload can delay a rating
        self._being_checked = 0
        self._signer: Signer | None = None

    async def load_key(self) -> None:
        """Call this every few seconds, since a restored database has another key."""
        with contextlib.suppress(DatabaseDown):
            key = await self._database.read(queries.key_in)
            self._signer = Signer(key or await self._database.write(queries.make_key))

    async def close(self) -> None:
        await self._checker.close()

    async def admit(self, sender: Sender, hello: Hello, who: Identity) -> Receiver:
        """A client is let in even while the database is down, to say that its run has ended."""
        if not self._signer:
            raise DatabaseDown
        runner = _Runner(sender, hello, who)
        runner.may_be_claimed = not who.player and not self._database.up
        runner.connection.on_request = partial(self._take_request, runner)
        self._waiters.add(runner)
        runner.send(BoardsOpen())
        return runner.connection

    def _take_request(self, runner: _Runner, request: Message) -> None:
        assert self._signer
        if (
            runner.may_be_claimed
            and self._database.up
            and isinstance(request, ShowBoard | StartRun)
        ):
            raise Refusal("retry")  # so that they come again, and are recognised
        if isinstance(request, ShowBoard):
            runner.wanted = request
            if not runner.is_looking:
                runner.is_looking = True
                self._tasks.start(self._show_boards(runner))
        elif isinstance(request, StartRun):
            _start_run(runner, request, self._signer)
        elif isinstance(request, EndRun):
            _end_run(runner, request, self._signer)
        elif isinstance(request, RunPart):
            runner.upload = runner.upload[: request.offset] + request.text
            if len(runner.upload) > _MOST_LETTERS:
                raise Refusal("too_large", MAX_RUN_BYTES)
        elif isinstance(request, SendRun) and not runner.is_sending:
            runner.is_sending = True
            self._tasks.start(self._answer_run(runner, request, self._signer, runner.upload))
            runner.upload = ""

    async def _show_boards(self, runner: _Runner) -> None:
        """Of several requests that come quickly, only the last is answered."""
        while request := runner.wanted:
            runner.wanted = None
            try:
                query = partial(_view, request=request, player=runner.player)
                runner.send(await self._database.read(query))
            except Refusal as refusal:
                runner.connection.send(encode_refusal(refusal, final=False))
            await asyncio.sleep(SHOW_SECONDS)
        runner.is_looking = False

    async def _answer_run(
        self, runner: _Runner, request: SendRun, signer: Signer, text: str
    ) -> None:
        try:
            result = await self._count_run(request, signer, text)
        except Refusal as refusal:
            result = _refused(request.ticket, refusal)
        runner.is_sending = False
        runner.send(result)

    async def _count_run(self, request: SendRun, signer: Signer, text: str) -> RunResult:
        ticket, receipt = signer.read_ticket(request.ticket), signer.read_receipt(request.receipt)
        if receipt.run != ticket.run or time.time() > ticket.began_at + TICKET_DAYS * DAY:
            raise Refusal("run_unknown")
        try:
            data = base64.b64decode(text)
        except ValueError:
            data = b""
        if hashlib.sha256(data).hexdigest() != receipt.digest:
            raise Refusal("run_other")
        if not self._database.up:
            raise DatabaseDown
        checked = await self._check(data, ticket, receipt.ended_at - ticket.began_at)
        await self._database.write(
            partial(queries.store_run, ticket=ticket, checked=checked, data=data)
        )
        return RunResult(request.ticket)._replace(
            **await self._database.read(partial(_places, ticket=ticket))
        )

    async def _check(self, data: bytes, ticket: Ticket, seconds: float) -> Checked:
        if self._being_checked >= MOST_BEING_CHECKED:
            raise Refusal("checking")
        self._being_checked += 1
        try:
            outcome = await self._checker.run(CHECK_SECONDS, check_run, data, ticket, seconds)
        except CheckerFailed:
            raise Refusal("checking") from None
        finally:
            self._being_checked -= 1
        if not isinstance(outcome, Checked):
            raise Refusal(*outcome)
        return outcome


def _start_run(runner: _Runner, request: StartRun, signer: Signer) -> None:
    board, now = BOARDS[request.board], time.time()
    day = request.day if board.is_daily else day_at(now)
    if not runner.player:
        reason = "no_database" if runner.may_be_claimed else "claim_first"
    elif day not in _days_on_earth(now):
        reason = "run_day"
    else:
        seed = board.setup(secrets.randbits(32), day).seats[0].seed
        ticket = Ticket(secrets.token_hex(8), runner.player, board.name, day, seed, round(now, 3))
        runner.send(RunTicket(board.name, day, seed, signer.write(ticket)))
        return
    runner.connection.send(encode_refusal(Refusal(reason), final=False))


def _days_on_earth(now: float) -> set[str]:
    """Every date that it is somewhere."""
    return {day_at(now + hours * 3600) for hours in (-12, 0, 14)}


def _end_run(runner: _Runner, request: EndRun, signer: Signer) -> None:
    try:
        ticket = signer.read_ticket(request.ticket)
        if not re.fullmatch("[0-9a-f]{64}", request.digest):
            raise Refusal("run_other")
    except Refusal as refusal:
        runner.send(_refused(request.ticket, refusal))
    else:
        receipt = Receipt(ticket.run, request.digest, round(time.time(), 3))
        runner.send(RunReceipt(request.ticket, signer.write(receipt)))


def _refused(ticket: str, refusal: Refusal) -> RunResult:
    again = refusal.reason in _PASSING_REASONS
    return RunResult(ticket, refusal.reason, refusal.value, str(refusal), again)


def _view(db: Connection, request: ShowBoard, player: int) -> BoardView:
    periods = {"all": ALL_TIME, "month": month_at(time.time()), "day": request.day}
    board, period = request.board, periods[request.period]
    entries = queries.top_of(db, board, period, MAX_BOARD_ROWS)
    if player and all(entry.player != player for entry in entries):
        own = queries.entry_of(db, player, board, period)
        entries += [own] if own else []
    rows = [BoardRow(e.place, e.name, e.score, e.ticks, e.player == player) for e in entries]
    return BoardView(request, tuple(rows))


def _places(db: Connection, ticket: Ticket) -> dict[str, Any]:
    all_time, month, *_ = BOARDS[ticket.board].periods(ticket.day)
    entries = {
        "all_time": queries.entry_of(db, ticket.player, ticket.board, all_time),
        "month": queries.entry_of(db, ticket.player, ticket.board, month),
    }
    return {name: entry.place for name, entry in entries.items() if entry}
