"""The devices that may use the player's name, and removing one."""

from functools import partial

from chagok.net.account_messages import AccountRequest, AccountView, DeviceInfo
from chagok.ui.account import Account
from chagok.ui.app import App
from chagok.ui.menus.confirm import ConfirmScreen
from chagok.ui.menus.menu import Entry
from chagok.ui.scene.page import Part
from chagok.ui.screens.account.base import AccountScreen
from chagok.ui.views.account import day, device_title, moment


class DevicesScreen(AccountScreen):
    def __init__(self, app: App, account: Account) -> None:
        super().__init__(app, account)
        account.ask(AccountRequest("show"), self._leave_if_guest)

    @property
    def _devices(self) -> tuple[DeviceInfo, ...]:
        return self.account.view.devices if self.account.view else ()

    def title(self) -> str:
        return self.app.say("Devices")

    def heading(self) -> tuple[Part, ...]:
        return (self.status(self.app.say("Each can use your name. Select one to remove it.")),)

    def entries(self) -> list[Entry]:
        entries = [self._entry(device) for device in self._devices]
        return entries or [Entry(self.app.say("Back"), self.app.pop)]

    def _entry(self, device: DeviceInfo) -> Entry:
        title = device_title(device, self.app.translate)
        seen = self.app.say("seen {day}", day=day(device.seen))
        return Entry(title, partial(self._confirm, device), seen, about=self._times(device))

    def _times(self, device: DeviceInfo) -> str:
        added, seen = moment(device.added), moment(device.seen)
        return self.app.say("Added {added}. Last seen {seen}.", added=added, seen=seen)

    def _confirm(self, device: DeviceInfo) -> None:
        app, say = self.app, self.app.say
        if len(self._devices) == 1:
            note = say("It is the last one. Only your recovery code could get the name back.")
        elif device.this:
            note = say("You will be a guest here, until you enter a code.")
        else:
            note = say("If somebody else has had it, make a new recovery code too.")
        request = AccountRequest("remove", device=device.id)
        yes = Entry(say("Remove it"), partial(self.account.ask, request, self._leave_if_guest))
        about = [device_title(device, app.translate), self._times(device)]
        app.push(ConfirmScreen(app, say("Remove this device?"), about, say("Keep it"), yes, note))

    def _leave_if_guest(self, view: AccountView) -> None:
        if not view.name and self.app.showing(self):
            self.app.pop()
