"""Choosing a server."""

from chagok.core.problem import Problem
from chagok.net.link import MAX_ADDRESS, Address, read_address
from chagok.ui import online_routes, routes
from chagok.ui.app import App, Screen
from chagok.ui.menus.cards import CardScreen, Choice, ChoiceRow, in_rows_of
from chagok.ui.scene.page import Card, CardShape, Part, Text, Tone
from chagok.ui.scene.pictures import Hue, Icon
from chagok.ui.screens.online.connected import enter_room
from chagok.ui.screens.online.lobby import LobbyScreen


def servers_screen(app: App) -> Screen:
    """A host that reaches only one server goes straight to its lobby."""
    return LobbyScreen(app, Address(app.host.server)) if app.host.server else ServersScreen(app)


class ServersScreen(CardScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._typed: Address | None = None

    def title(self) -> str:
        return self.app.say("Online")

    def show(self) -> None:
        if address := self._typed:
            self._typed = None
            self._visit(address)

    def heading(self) -> tuple[Part, ...]:
        return (Text(self.app.say("Up to 16 players in a room, each in either game."), Tone.DIM),)

    def rows(self) -> list[ChoiceRow]:
        say, choices = self.app.say, []
        if last := self.app.settings.online.server:
            again = Card(say("Back to the last server"), Icon("again"), last, hue=Hue.GREEN)
            choices.append(Choice(again, self._return))
        about = say("By its address, or by a room's link.")
        join = Card(say("Join a server..."), Icon("online"), about, hue=Hue.TEAL)
        choices.append(Choice(join, self._ask_for_address))
        if self.app.host.own_server:
            about = say("Run a server on this computer, for as long as you stay.")
            host = Card(say("Host for friends..."), Icon("home"), about, hue=Hue.PURPLE)
            choices.append(Choice(host, self._host))
        return in_rows_of(1, CardShape.LARGE, choices)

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
        if address.room or address.event:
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
