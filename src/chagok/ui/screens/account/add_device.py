"""Showing a device code, until it is used or has expired."""

from functools import partial
from math import ceil

from chagok.net.account_messages import AccountRequest, AccountView
from chagok.ui.account import Account
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry
from chagok.ui.scene.page import Banner, Part, Text, Tone
from chagok.ui.screens.account.base import AccountScreen
from chagok.ui.views.account import device_title

WAIT_AGAIN_SECONDS = 3.0  # the least time from one "wait" request to the next


class AddDeviceScreen(AccountScreen):
    """The code stays good after this closes, since the other device may be this same machine."""

    def __init__(self, app: App, account: Account) -> None:
        super().__init__(app, account)
        self._code = ""
        self._expires_at = self._wait_again_at = 0.0
        self._earlier_devices: set[int] = set()
        self._ask_for_code()

    def _ask_for_code(self) -> None:
        if not self.account.asking or self.account.asking.action != "link":
            self._code = ""
            self.account.ask(AccountRequest("link"), self._take_code)

    def _take_code(self, view: AccountView) -> None:
        self._code = view.code
        self._expires_at = self.app.now + view.code_seconds
        self._earlier_devices = {device.id for device in view.devices}

    def advance(self) -> None:
        super().advance()
        account, now = self.account, self.app.now
        if self._code and now >= self._expires_at:
            self._code = ""
        if self._code and not account.asking and now >= self._wait_again_at:
            self._wait_again_at = now + WAIT_AGAIN_SECONDS
            account.ask(AccountRequest("wait"), self._waited)

    def _waited(self, view: AccountView) -> None:
        app = self.app
        added = [device for device in view.devices if device.id not in self._earlier_devices]
        if added or not view.name:
            self._code = ""
            app.pop()
        elif not view.code_seconds:
            self._code = ""
        if added:
            device = device_title(added[-1], app.translate)
            app.notify(app.say("Added: {device}", device=device), Tone.GOOD)

    def deadline(self) -> float | None:
        if not self._code:
            return super().deadline()
        return self._expires_at - (self._seconds_left - 1) + 0.001  # for the countdown

    def close(self) -> None:
        self.account.cancel()

    @property
    def _seconds_left(self) -> int:
        return ceil(self._expires_at - self.app.now)

    def title(self) -> str:
        return self.app.say("Add a device")

    def heading(self) -> tuple[Part, ...]:
        say = self.app.say
        if not self._code:
            return (self.status(say("The code no longer works.")),)
        minutes, seconds = divmod(self._seconds_left, 60)
        return (
            Banner(self._code, Tone.GOOD),
            Text(say("Enter it on the other device, under Online, Account.")),
            self.status(say("It works once, for another {time}.", time=f"{minutes}:{seconds:02}")),
            *self.warning(),
        )

    def entries(self) -> list[Entry]:
        app, say = self.app, self.app.say
        if self._code:
            return [Entry(say("Copy the code"), partial(app.copy, self._code))]
        return [Entry(say("Get a new code"), self._ask_for_code)]
