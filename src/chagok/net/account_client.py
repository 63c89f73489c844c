"""Asking a server one thing about an account, and waiting for its answer."""

from chagok.core.problem import MachineProblem, Problem
from chagok.net.account_messages import (
    ANSWERS,
    MAX_WAIT_SECONDS,
    AccountRequest,
    AccountView,
    encode_account,
)
from chagok.net.encoding import decode, encode
from chagok.net.limits import SILENCE
from chagok.net.link import Link, OlderServer
from chagok.net.messages import Hello, Refused, is_unknown_want, problem_in


class AccountCall:
    """One request, on a link of its own. Call `advance` until there is an `answer` or a `fault`."""

    def __init__(self, link: Link, hello: Hello, request: AccountRequest, now: float) -> None:
        self.answer: AccountView | None = None
        self.fault: Problem | None = None
        self.deadline = now + SILENCE + (MAX_WAIT_SECONDS if request.action == "wait" else 0)
        self._link = link
        link.send(encode(hello._replace(want="account")))
        link.send(encode_account(request))

    @property
    def done(self) -> bool:
        """Whether there is nothing more to wait for."""
        return self.answer is not None or self.fault is not None

    def advance(self, now: float) -> None:
        """Read what has arrived, or give up if it is time to."""
        if self.done:
            return
        fault = self._link.fault  # read before the messages, or the last of them could be missed
        for data in self._link.take():
            if not self.done:
                self._receive(data)
        if not self.done and (fault or now >= self.deadline):
            self.fault = fault or MachineProblem("the server does not answer")
        if self.done:
            self.close()

    def close(self) -> None:
        """Stop waiting. The server may carry the request out all the same."""
        self._link.close()

    def _receive(self, data: bytes) -> None:
        try:
            message = decode(data, ANSWERS)
        except Problem as problem:
            self.fault = MachineProblem("the server made no sense: {cause}", cause=problem.phrase)
            return
        if isinstance(message, AccountView):
            self.answer = message
        elif isinstance(message, Refused):
            if is_unknown_want(message):
                self.fault = OlderServer()
            else:
                self.fault = problem_in(message)
