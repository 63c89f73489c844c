"""Asking a server for one of its records, and waiting for the answer."""

import base64
import binascii

from chagok.core.problem import MachineProblem, Problem
from chagok.net.encoding import decode, encode
from chagok.net.limits import SILENCE
from chagok.net.link import Link
from chagok.net.messages import Hello, Message, Refused, is_unknown_want, problem_in
from chagok.net.record_messages import (
    ANSWERS,
    History,
    RecordsRequest,
    ReplayPiece,
    Standings,
    encode_record,
)
from chagok.replay.format import MAX_REPLAY_BYTES

_EXPECTED = {"standings": Standings, "history": History}


class RecordsCall:
    """One request, on a link of its own. Call `advance` until there is an `answer` or a `fault`."""

    def __init__(self, link: Link, hello: Hello, request: RecordsRequest, now: float) -> None:
        self.answer: Standings | History | bytes | None = None  # the bytes are a replay's
        self.fault: Problem | None = None
        self.deadline = now + SILENCE
        self._link = link
        self._expected = _EXPECTED.get(request.what, ReplayPiece)
        self._replay = bytearray()
        link.send(encode(hello._replace(want="records")))
        link.send(encode_record(request))

    @property
    def done(self) -> bool:
        return self.answer is not None or self.fault is not None

    def advance(self, now: float) -> None:
        """Read what has arrived, or give up if it is time to."""
        if self.done:
            return
        fault = self._link.fault  # read before the messages, or the last of them could be missed
        try:
            for data in self._link.take():
                if not self.done:
                    self._receive(decode(data, ANSWERS), now)
        except Problem as problem:
            self.fault = MachineProblem("the server made no sense: {cause}", cause=problem.phrase)
        if not self.done and (fault or now >= self.deadline):
            self.fault = fault or MachineProblem("the server does not answer")
        if self.done:
            self.close()

    def close(self) -> None:
        self._link.close()

    def _receive(self, message: Message, now: float) -> None:
        if is_unknown_want(message):
            self.fault = MachineProblem("this server keeps no records; it runs an older Chagok")
        elif isinstance(message, Refused):
            self.fault = problem_in(message)
        elif type(message) is not self._expected:
            return
        elif isinstance(message, ReplayPiece):
            self.deadline = now + SILENCE
            self._add(message)
        elif isinstance(message, Standings | History):
            self.answer = message

    def _add(self, piece: ReplayPiece) -> None:
        if piece.size > MAX_REPLAY_BYTES:
            raise Problem("larger than the limit of {limit} kB", limit=MAX_REPLAY_BYTES // 1024)
        try:
            data = base64.b64decode(piece.data, validate=True)
        except (binascii.Error, ValueError):
            data = b""
        if not data:
            raise Problem("missing").at("data")
        self._replay += data
        if len(self._replay) >= piece.size:
            self.answer = bytes(self._replay)
