"""Who the player is on a server, and all that they can do about it."""

import json
from functools import partial

from chagok.core.problem import Problem
from chagok.match.setup import NAME
from chagok.net.account_messages import TYPED_CODE, AccountRequest, AccountView
from chagok.net.reasons import Refusal
from chagok.ui import account_routes, routes
from chagok.ui.account import Account, Then
from chagok.ui.app import App
from chagok.ui.menus.confirm import ConfirmScreen
from chagok.ui.menus.menu import Entry, link
from chagok.ui.scene.page import Part, Text, Tone
from chagok.ui.screens.account.base import AccountScreen
from chagok.ui.views.account import BANNED

_GIVE_A_RECOVERY_CODE = "claim", "enter", "recovery"


class OverviewScreen(AccountScreen):
    def __init__(self, app: App, account: Account) -> None:
        super().__init__(app, account)
        # What was last typed, so that a slip can be mended.
        self._name, self._code = account.guest_name, ""
        self._invitation = ""
        self._may_have_missed_code = False
        self._was_claimed = False
        self._refresh()

    def _refresh(self) -> None:
        self.account.ask(AccountRequest("show"))

    def close(self) -> None:
        self.account.cancel()

    def advance(self) -> None:
        super().advance()
        account = self.account
        if self._is_claimed != self._was_claimed:  # the menu is now another one
            self._was_claimed, self.cursor.at = self._is_claimed, 0
        if self._is_unsure and account.failed and account.failed.action in _GIVE_A_RECOVERY_CODE:
            self._may_have_missed_code = True

    @property
    def _is_claimed(self) -> bool:
        return bool(self.account.view and self.account.view.name)

    @property
    def _is_unsure(self) -> bool:
        """Whether the account may not be as it was last seen, or has not been seen at all."""
        account = self.account
        if isinstance(account.problem, Refusal):
            reasons = "no_database", "no_account", "has_account", "invite_only"
            return not account.view or account.problem.reason in reasons
        return not account.view or account.problem is not None

    # What it shows

    def title(self) -> str:
        return self.app.say("Account")

    def heading(self) -> tuple[Part, ...]:
        say, view, site = self.app.say, self.account.view, self.account.address.site
        if not view:
            return Text(site, Tone.DIM), self.status("")
        if not view.name:
            who = Text(say("You are a guest here."), Tone.STRONG)
            if view.needs_invitation:
                who = Text(say("This server is by invitation only."), Tone.STRONG)
            return who, self.status(site), *self.warning()
        who = Text(say("You are {name}.", name=view.name), Tone.GOOD)
        if view.banned:
            who = Text(say(BANNED), Tone.BAD)
        missed = say("An answer was lost. If you saw no recovery code, make a new one.")
        return who, self.status(missed if self._may_have_missed_code else site), *self.warning()

    def entries(self) -> list[Entry]:
        app, say, account = self.app, self.app.say, self.account
        if self._is_unsure:
            entries = [Entry(say("Try again"), self._refresh, icon="again")]
        elif self._is_claimed:
            entries = self._owners_entries()
        else:
            entries = self._guests_entries()
        if account.asking and account.asking.action != "show":  # or a second press would ask again
            entries = [entry._replace(pick=lambda: None) for entry in entries]
        if isinstance(account.problem, Refusal) and account.problem.reason == "no_ssh_key":
            about = say("To have an account, make a key with ssh-keygen and connect again.")
            return [Entry(say("Back"), app.pop, about=about)]
        return entries

    def _guests_entries(self) -> list[Entry]:
        app, say, view = self.app, self.app.say, self.account.view
        claim = Entry(
            say("Claim a name..."),
            lambda: app.open(self._name_route()),
            about=say("Nobody else can then use it here. No password, no e-mail."),
            icon="person",
        )
        if view and view.needs_invitation:
            about = say("Type the code that the server's owner gave you, and then claim a name.")
            label = say("Use an invitation...")
            claim = claim._replace(label=label, pick=self._ask_for_invitation, about=about)
        return [
            claim,
            Entry(
                say("Enter a device code..."),
                self._ask_for_code,
                about=say("Bring your name here, with another device's code or a recovery code."),
                icon="keyboard",
            ),
        ]

    def _owners_entries(self) -> list[Entry]:
        app, say, account = self.app, self.app.say, self.account
        assert account.view
        about = say("Get a short code, to be yourself on another computer, a phone or SSH.")
        add = link(app, say("Add a device"), account_routes.AddDevice(account), about, "online")
        about = say("See which can use your name, and remove any.")
        devices = link(app, say("Devices"), account_routes.Devices(account), about, "search")
        return [
            add,
            devices._replace(value=str(len(account.view.devices))),
            Entry(
                say("New recovery code..."),
                self._confirm_new_recovery_code,
                about=say("It gets your name back if you lose every device."),
                icon="again",
            ),
            Entry(
                say("Take your data"),
                partial(account.ask, AccountRequest("export"), self._take_data),
                about=say("Your account, ratings, matches, club nights and scores, as JSON."),
                icon="book",
            ),
            Entry(
                say("Delete the account..."),
                self._confirm_deletion,
                about=say("The server forgets you, and anyone may claim the name."),
                icon="power",
            ),
        ]

    # Getting an account

    def _ask_for_invitation(self) -> None:
        say = self.app.say

        def take(typed: str) -> routes.Typing:
            self._invitation = " ".join(typed.split())
            if not self._invitation:
                raise Problem("Type a code, or press Esc.")
            return self._name_route()

        title, about = say("Use an invitation"), say("Letter case and spaces do not matter.")
        self.app.open(routes.Typing(title, about, TYPED_CODE.most, take, self._invitation))

    def _name_route(self) -> routes.Typing:
        say = self.app.say

        def claim(typed: str) -> None:
            self._name = NAME.read(typed.replace("\n", " "), say("Name"))
            if not self._name:
                raise Problem("Type a name, or press Esc.")
            request = AccountRequest("claim", name=self._name, code=self._invitation)
            self.account.ask(request, self._show_recovery_code)

        about = say("Names that differ only in case, punctuation or look-alike letters are one.")
        return routes.Typing(say("Claim a name"), about, NAME.most, claim, self._name)

    def _ask_for_code(self) -> None:
        say = self.app.say

        def enter(typed: str) -> None:
            self._code = " ".join(typed.split())
            if not self._code:
                raise Problem("Type a code, or press Esc.")
            self.account.ask(AccountRequest("enter", code=self._code), self._joined)

        about = say("Get one with Add a device, on another device. A recovery code works too.")
        title = say("Enter a device code")
        self.app.open(routes.Typing(title, about, TYPED_CODE.most, enter, self._code))

    def _joined(self, view: AccountView) -> None:
        self._code = ""
        self._show_recovery_code(view, replaces_used=True)

    def _show_recovery_code(self, view: AccountView, replaces_used: bool = False) -> None:
        self._may_have_missed_code = False
        if view.recovery:
            self.app.open(account_routes.RecoveryCode(self.account, view.recovery, replaces_used))

    # Looking after one

    def _confirm_new_recovery_code(self) -> None:
        say = self.app.say
        yes = self._entry_for(
            say("Make a new one"), AccountRequest("recovery"), self._show_recovery_code
        )
        about = [say("The old code will stop working.")]
        question = say("Replace the recovery code?")
        self.app.push(ConfirmScreen(self.app, question, about, say("Keep it"), yes))

    def _confirm_deletion(self) -> None:
        app, say, view = self.app, self.app.say, self.account.view
        assert view
        yes = self._entry_for(
            say("Delete it"),
            AccountRequest("delete", name=view.name),
            lambda _: app.notify(say("The account is deleted.")),
        )
        about = [view.name, say("This cannot be undone, and anyone may then claim the name.")]
        note = say("Your matches stay, with your name in their replays. So do this device's games.")
        app.push(ConfirmScreen(app, say("Delete the account?"), about, say("Keep it"), yes, note))

    def _entry_for(self, label: str, request: AccountRequest, then: Then) -> Entry:
        return Entry(label, partial(self.account.ask, request, then))

    def _take_data(self, view: AccountView) -> None:
        app = self.app
        text = json.dumps(view.data, indent=2)  # in ASCII, so nothing in it can act on a terminal
        if not app.host.files:
            app.copy(text)
            return
        app.ask(
            lambda store: store.keep_account_data(text),
            lambda path: app.notify(app.say("Saved: {path}", path=path), Tone.GOOD),
        )
