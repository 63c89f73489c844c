"""Showing a recovery code, which the server will never send again."""

from functools import partial

from chagok.ui.account import Account
from chagok.ui.app import REST_SECONDS, App
from chagok.ui.menus.confirm import ConfirmScreen
from chagok.ui.menus.menu import Entry
from chagok.ui.scene.page import Banner, Part, Text, Tone
from chagok.ui.screens.account.base import AccountScreen


class RecoveryCodeScreen(AccountScreen):
    """No press that was meant for the screen before can close this one."""

    def __init__(self, app: App, account: Account, code: str, replaces_used: bool) -> None:
        super().__init__(app, account)
        self._code = code
        self._replaces_used = replaces_used
        self._shown_at = app.now

    def title(self) -> str:
        return self.app.say("Recovery code")

    def heading(self) -> tuple[Part, ...]:
        say, view = self.app.say, self.account.view
        who = say("You are {name}.", name=view.name if view else "")
        if self._replaces_used:
            purpose = say("Your old recovery code is used up. This is the new one.")
        else:
            purpose = say("It gets your name back if you lose every device.")
        return (
            Text(who),
            Banner(self._code, Tone.GOOD),
            Text(purpose),
            Text(say("Keep it somewhere safe. It is shown only this once."), Tone.STRONG),
        )

    def entries(self) -> list[Entry]:
        app, say = self.app, self.app.say
        return [
            Entry(say("Copy the code"), partial(app.copy, self._code)),
            Entry(say("I have kept it"), app.pop),
        ]

    def act(self, action: str) -> None:
        app, say = self.app, self.app.say
        if action == "select" and app.now < self._shown_at + REST_SECONDS:
            return
        if action != "back":
            super().act(action)
            return
        about = [say("It will not be shown again.")]
        leave = Entry(say("I have kept it"), app.pop)
        question = say("Have you kept the code?")
        app.push(ConfirmScreen(app, question, about, say("Show it again"), leave))
