"""Asking a real server about an account, and a desk whose server only has answers ready."""

import json
import time

from chagok.core.problem import MachineProblem
from chagok.hosts.websocket import WebSocketLink
from chagok.net.account_client import AccountCall
from chagok.net.account_messages import AccountRequest, AccountView, DeviceInfo, encode_account
from chagok.net.encoding import encode_refusal
from chagok.net.link import QueuedLink, read_address
from chagok.net.messages import Hello
from chagok.net.reasons import Refusal

from helpers.server import eventually

DEVICE_CODE, RECOVERY_CODE = "WMW-2QX-9FD", "WMWM-QW9M-WHMW-W8MN-MWQW"
MINA = AccountView(
    "Mina",
    tuple(
        DeviceInfo(
            number, kind, "2027-01-31T18:05:00Z", f"2027-02-0{number}T09:30:00Z", number == 1
        )
        for number, kind in enumerate(["computer", "browser", "ssh"], 1)
    ),
)
GUEST = {"show": AccountView(), "claim": MINA._replace(recovery=RECOVERY_CODE)}
UNINVITED = GUEST | {"show": AccountView(needs_invitation=True)}
OWNER = {"show": MINA, "link": MINA._replace(code=DEVICE_CODE, code_seconds=600)}


def begin(server, secret, action="show", **more):
    link = WebSocketLink(read_address(server.url).socket, bool)
    return AccountCall(link, Hello(secret=secret), AccountRequest(action, **more), time.monotonic())


def outcome(call):
    """The answer, or else the reason for the refusal."""
    eventually(lambda: call.advance(time.monotonic()) or call.done)
    return call.answer or getattr(call.fault, "reason", call.fault)


def ask(server, secret, action="show", **more):
    return outcome(begin(server, secret, action, **more))


def with_answers(desk, answers):
    """Answer each action with a view, a `Refusal`, a broken link for None, or else never."""
    others, desk.asked = desk.app.host.connect, []
    connect = lambda url: _AnsweringLink(lambda: others(url), answers, desk.asked)  # noqa: E731
    desk.app.host = desk.app.host._replace(connect=connect, device=desk.device)
    return desk


class _AnsweringLink:
    """Any link that is not about an account goes to the desk's usual network."""

    def __init__(self, connect, answers, asked):
        self._connect, self._answers, self._asked = connect, answers, asked
        self._usual, self._own = None, QueuedLink(bool)

    @property
    def fault(self):
        return (self._usual or self._own).fault

    def take(self):
        return (self._usual or self._own).take()

    def close(self):
        if self._usual:
            self._usual.close()

    def send(self, data):
        message = {} if self._usual else json.loads(data)
        if message.get("type") == "account":
            self._answer(message["action"])
        elif message.get("want") != "account":
            self._usual = self._usual or self._connect()
            self._usual.send(data)

    def _answer(self, action):
        self._asked.append(action)
        answer = self._answers.get(action, "never")
        if answer is None:
            self._own.fail(MachineProblem("the server closed the connection"))
        elif isinstance(answer, Refusal):
            self._own.put(encode_refusal(answer))
        elif isinstance(answer, AccountView):
            self._own.put(encode_account(answer))
