"""Choosing a server."""

from chagok.core.problem import Problem
from chagok.net.link import MAX_ADDRESS, Address, read_address
from chagok.ui import online_routes, routes
from chagok.ui.app import App, Screen
from chagok.ui.menus.menu import Entry, MenuScreen
from chagok.ui.scene.page import Tone
from chagok.ui.screens.online.connected import enter_room
from chagok.ui.screens.online.lobby import LobbyScreen


def servers_screen(app: App) -> Screen:
    """A host that reaches only one server goes straight to its lobby."""
    return LobbyScreen(app, Address(app.host.server)) if app.host.server else ServersScreen(app)


class ServersScreen(MenuScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._typed: Address | None = None

    def title(self) -> str:
        return self.app.say("Online")

    def show(self) -> None:
        if address := self._typed:
            self._typed = None
            self._visit(address)

    def entries(self) -> list[Entry]:
        say, last = self.app.say, self.app.settings.online.server
        again = Entry(say("Back to the last server"), self._return, about=last, icon="again")
        join = Entry(
            say("Join a server..."),
            self._ask_for_address,
            about=say("By its address, or by a room's link."),
            icon="online",
        )
        host = Entry(
            say("Host for friends..."),
            self._host,
            about=say("Run a server on this computer, for as long as you stay."),
            icon="home",
        )
        entries = [again, join] if last else [join]
        return [*entries, host] if self.app.host.own_server else entries

    def _ask_for_address(self) -> None:
        app = self.app

        def take(text: str) -> None:
            self._typed = read_address(text)

        about = app.say("Such as 192.168.0.5 or https://example.org, or paste a room's link.")
        app.open(routes.Typing(app.say("Join a server"), about, MAX_ADDRESS, take))

    def _return(self) -> None:
        try:
            self._visit(read_address(self.app.settings.online.server))
        except Problem as problem:
            self.app.complain(problem.at("online.server"))

    def _visit(self, address: Address) -> None:
        if address.room:
            enter_room(self.app, address)
        else:
            self.app.open(online_routes.Lobby(address))

    def _host(self) -> None:
        app = self.app
        assert app.host.own_server
        try:
            app.open(online_routes.Hosting(app.host.own_server()))
        except Problem as problem:
            app.notify(app.explain(problem), Tone.BAD)
