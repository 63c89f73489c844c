"""A client that looks at leaderboards, starts runs, and sends each one until it has an answer."""

import base64
import hashlib
from collections.abc import Callable
from typing import Annotated, NamedTuple

from chagok.core.problem import Problem
from chagok.core.schema import ShortText
from chagok.net.client import Client
from chagok.net.limits import RateLimit
from chagok.net.link import MAX_ADDRESS, Address, Connect, OlderServer
from chagok.net.messages import Hello, Message, Refused, is_unknown_want, problem_in
from chagok.net.queue_client import will_pass
from chagok.net.run_messages import (
    MAX_RUN_BYTES,
    PART_LETTERS,
    TOKEN,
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

AGAIN_SECONDS = 5.0  # before a run is sent again, when the server could not take it
PARTS_A_SECOND, PARTS_AT_ONCE = 2, 6  # which is within the server's limit on bytes


class Run(NamedTuple):
    """A run that has been played, and that the server has not yet answered for."""

    site: Annotated[str, ShortText(MAX_ADDRESS + 50)] = ""
    ticket: Annotated[str, TOKEN] = ""
    receipt: Annotated[str, TOKEN] = ""  # once the server has heard of its end
    digest: Annotated[str, ShortText(64)] = ""
    replay: Annotated[str, ShortText(2 * MAX_RUN_BYTES)] = ""  # in Base64


class RunClient(Client):
    """Once it has been let in, it reconnects for as long as it takes."""

    def __init__(self, connect: Connect, address: Address, hello: Hello, now: float) -> None:
        self.board: BoardView | None = None
        self.ticket: RunTicket | None = None  # until a screen takes it
        self.declined: Problem | None = None  # why a `show` or a `start` has no answer
        self.unsent: list[Run] = []
        self.results: dict[str, RunResult] = {}  # by ticket
        # Called with a run that is new or has changed, and with whether it must still be kept.
        self.on_run: Callable[[Run, bool], None] = lambda run, is_unsent: None
        self._is_open = False
        self._shown: ShowBoard | None = None
        self._show_at: float | None = None  # when to ask again for a board that was refused
        self._letters_sent: int | None = None  # of the first unsent run, or None if it has all gone
        self._send_at = now
        self._part_limit = RateLimit(PARTS_A_SECOND, PARTS_AT_ONCE, now)
        super().__init__(connect, address, hello, now)

    @property
    def was_admitted(self) -> bool:
        return self._is_open

    @property
    def is_connected(self) -> bool:
        return self._is_open and self.away_since is None and not self.fault

    @property
    def seconds_left(self) -> int:
        return 1

    # For the screens

    def show(self, request: ShowBoard) -> None:
        self._shown, self.declined, self._show_at = request, None, None
        self._ask(request)

    def start(self, request: StartRun) -> None:
        self.declined = None
        self._ask(request)

    def end(self, ticket: str, replay: bytes) -> None:
        """A run is over. Raises a `Problem` if it is too long to send."""
        if len(replay) > MAX_RUN_BYTES:
            raise Problem("larger than the limit of {limit} kB", limit=MAX_RUN_BYTES // 1024)
        digest, text = hashlib.sha256(replay).hexdigest(), base64.b64encode(replay).decode()
        run = Run(self.address.site, ticket, "", digest, text)
        self.on_run(run, True)
        self.add(run)

    def add(self, run: Run) -> None:
        """Send this run, as soon as that can be done."""
        if not self.unsent:
            self._letters_sent = 0
        self.unsent.append(run)
        if not run.receipt:
            self._ask(EndRun(run.ticket, run.digest))

    def _ask(self, request: Message) -> None:
        if self.is_connected:
            self._send(request)

    # Sending

    def advance(self, now: float) -> None:
        super().advance(now)
        if self._shown and self._show_at is not None and now >= self._show_at:
            self._show_at = None
            self._ask(self._shown)
        while self._has_part_to_send and now >= self._send_at:
            if self._part_limit.allow(now):
                self._send_part(self.unsent[0], self._letters_sent or 0)
            else:
                self._send_at = now + 1 / PARTS_A_SECOND

    def deadline(self) -> float | None:
        due = super().deadline()
        if due is not None and self._show_at is not None:
            due = min(due, self._show_at)
        return min(due, self._send_at) if due is not None and self._has_part_to_send else due

    @property
    def _has_part_to_send(self) -> bool:
        is_ready = bool(self.unsent and self.unsent[0].receipt) and self._letters_sent is not None
        return is_ready and self.is_connected

    def _send_part(self, run: Run, offset: int) -> None:
        self._send(RunPart(offset, run.replay[offset : offset + PART_LETTERS]))
        self._letters_sent = offset + PART_LETTERS
        if self._letters_sent >= len(run.replay):
            self._send(SendRun(run.ticket, run.receipt))
            self._letters_sent = None

    # Messages from the server

    def _receive(self, message: Message) -> None:
        if type(message) is BoardsOpen:
            self._begin_again()
        elif type(message) is BoardView:
            self.board = message
            if self.declined and will_pass(self.declined):
                self.declined = None
        elif type(message) is RunTicket:
            self.ticket = message
        elif type(message) is RunReceipt:
            self._take_receipt(message)
        elif type(message) is RunResult:
            self._take_result(message)
        elif is_unknown_want(message):
            self._end(OlderServer())
        elif type(message) is Refused and not message.final and message.reason != "idle_soon":
            self._take_refusal(problem_in(message))
        elif type(message) is Refused and message.final and self._will_return(message):
            self._lose_link(problem_in(message))
        else:
            super()._receive(message)

    def _take_refusal(self, problem: Problem) -> None:
        self.declined = problem
        if self._shown and will_pass(problem):
            self._show_at = self._now + AGAIN_SECONDS

    def _will_return(self, refused: Refused) -> bool:
        return self._is_open and will_pass(problem_in(refused))

    def _begin_again(self) -> None:
        """A new connection knows nothing of what was sent on the last."""
        self._is_open, self.away_since, self._letters_sent = True, None, 0
        for run in self.unsent:
            if not run.receipt:
                self._ask(EndRun(run.ticket, run.digest))
        if self._shown:
            self.show(self._shown)

    def _take_receipt(self, receipt: RunReceipt) -> None:
        for at, run in enumerate(self.unsent):
            if run.ticket == receipt.ticket and not run.receipt:
                self.unsent[at] = run._replace(receipt=receipt.receipt)
                self.on_run(self.unsent[at], True)

    def _take_result(self, result: RunResult) -> None:
        run = next((run for run in self.unsent if run.ticket == result.ticket), None)
        if not run:
            return
        self.results[run.ticket] = result
        if run is self.unsent[0]:
            self._letters_sent = 0
        if result.again:
            self._send_at = self._now + AGAIN_SECONDS
            return
        self.unsent.remove(run)
        self.on_run(run, False)
        if self._shown and not result.reason:
            self.show(self._shown)


def refusal_in(result: RunResult) -> Problem:
    return problem_in(Refused(result.reason, result.value, result.text))
