"""The lobby's entries for the player's name and account."""

from chagok.core.problem import sentence
from chagok.net.account_messages import AccountRequest
from chagok.ui import account_routes
from chagok.ui.account import Account
from chagok.ui.app import App
from chagok.ui.menus.entries import name_entry
from chagok.ui.menus.menu import Entry, link
from chagok.ui.views.account import BANNED


def refresh(app: App, account: Account, guest_name: str) -> None:
    """Ask the server who the player is. Call this whenever the lobby is shown."""
    account.guest_name = guest_name
    if app.host.device:
        account.ask(AccountRequest("show"))


def name_and_account(app: App, account: Account) -> list[Entry]:
    """A guest can change their name here. A claimed name is only shown."""
    name = name_entry(app, "name", app.say("Name"))
    name = name._replace(value=account.guest_name or "-", icon="person")
    if not app.host.device:
        return [name]
    say, view = app.say, account.view
    entry = link(app, say("Account"), account_routes.Overview(account), icon="person")
    if account.problem:
        return [name, entry._replace(value="-", about=sentence(app.explain(account.problem)))]
    if view and view.banned:
        return [name, entry._replace(value=say("banned"), about=say(BANNED))]
    if view and view.needs_invitation:
        about = say("This server is by invitation only. Enter yours here.")
        return [name, entry._replace(value=say("invitation needed"), about=about)]
    if view and view.name:
        about = say("You have claimed this name, so nobody else can use it here.")
        name = name._replace(pick=entry.pick, value=view.name, about=about)
        about = say("Add a device, take your data, or delete the account.")
        return [name, entry._replace(value=say("claimed"), about=about, icon="tick")]
    if view and view.name_taken:
        about = say("This name is claimed, so you are marked as a guest. Yours? See Account.")
        name = name._replace(about=about)
    about = say("Claim a name, or bring yours from another device. No password, no e-mail.")
    return [name, entry._replace(value=say("guest") if view else "", about=about)]
