"""What the screens know of the player's account on one server, and how they ask for changes."""

from collections.abc import Callable

from chagok.core.problem import Problem
from chagok.net.account_client import AccountCall
from chagok.net.account_messages import AccountRequest, AccountView
from chagok.net.link import Address
from chagok.net.messages import Hello
from chagok.ui.app import App
from chagok.ui.views.account import unkept_key

Then = Callable[[AccountView], None]


def with_secret(app: App, address: Address, hello: Hello) -> Hello:
    """The hello, with the secret by which that server knows this device."""
    device = app.host.device
    return hello._replace(secret=device.secret_for(address.site)) if device else hello


class Account:
    """The lobby and the account screens share one. Whichever is on top calls `advance`."""

    def __init__(self, app: App, address: Address) -> None:
        self.address = address
        self.guest_name = app.settings.name  # what the player is called without an account
        self.view: AccountView | None = None  # the latest answer
        self.problem: Problem | None = None  # why the latest request failed
        self.asking: AccountRequest | None = None  # the request that is waiting for its answer
        self.failed: AccountRequest | None = None  # the one that `problem` is about
        self._app = app
        self._call: AccountCall | None = None
        self._then: Then | None = None

    @property
    def is_encrypted(self) -> bool:
        device = self._app.host.device
        return self.address.site.startswith("https:") or bool(device and device.is_encrypted)

    def ask(self, request: AccountRequest, then: Then | None = None) -> None:
        """Send a request, in place of any that is still waiting. `then` is given its answer."""
        self.cancel()
        self.asking, self._then = request, then
        self.problem = self.failed = None
        device = self._app.host.device
        if not device or request.action not in ("claim", "enter"):
            self._send(request)
            return
        # An account must not be given to a key that will be gone at the next start.
        self._app.ask(
            lambda _: device.keep_key(),
            lambda _: self._send(request),
            lambda problem: self._fail(request, unkept_key(problem)),
        )

    def _send(self, request: AccountRequest) -> None:
        app, device = self._app, self._app.host.device
        if request is not self.asking:  # it was cancelled while the key was being saved
            return
        assert app.host.connect and device
        hello = with_secret(app, self.address, Hello(name=self.guest_name))
        link = app.host.connect(self.address.socket)
        self._call = AccountCall(link, hello, request._replace(kind=device.kind), app.now)

    def _fail(self, request: AccountRequest, problem: Problem) -> None:
        if request is self.asking:
            self.asking, self.failed, self.problem = None, request, problem

    def cancel(self) -> None:
        """Stop waiting for an answer."""
        if self._call:
            self._call.close()
        self._call = self.asking = None

    def advance(self) -> None:
        call, request = self._call, self.asking
        if not call or not request:
            return
        call.advance(self._app.now)
        if call.fault:
            self._call = None
            self._fail(request, call.fault)
        elif call.answer is not None:
            self._call = self.asking = None
            self.view = call.answer._replace(code="", recovery="", data=None)  # for `then` alone
            if self._then:
                self._then(call.answer)

    def deadline(self) -> float | None:
        return self._call.deadline if self._call else None
