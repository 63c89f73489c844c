"""Running a server for friends."""

from functools import partial

from chagok.core.problem import Problem
from chagok.net.link import Address
from chagok.ui import online_routes
from chagok.ui.app import App
from chagok.ui.host import OwnServer
from chagok.ui.menus.menu import Entry, MenuScreen
from chagok.ui.scene.page import Part, Text, Tone


class HostingScreen(MenuScreen):
    """The server runs while this is on the stack, beneath its lobby."""

    def __init__(self, app: App, server: OwnServer) -> None:
        super().__init__(app)
        self._server = server
        self._address: Address | None = None
        self._starting = self._shared = False

    def title(self) -> str:
        return self.app.say("Host for friends")

    def heading(self) -> tuple[Part, ...]:
        say = self.app.say
        if self._address:
            where = say("Friends join at") if self._shared else say("It is running at")
            return Text(where), Text(self._address.site, Tone.GOOD)
        if self._starting:
            return (Text(say("Starting the server..."), Tone.DIM),)
        return (Text(say("Listen on the local network? Anyone on it will be able to join.")),)

    def entries(self) -> list[Entry]:
        app, say = self.app, self.app.say
        if self._address:
            return [
                Entry(say("Go to the rooms"), self._enter),
                Entry(say("Copy the address"), partial(app.copy, self._address.site)),
                Entry(say("Stop hosting"), app.pop, about=say("This ends everybody's matches.")),
            ]
        cancel = Entry(say("Cancel"), app.pop)
        if self._starting:
            return [cancel]
        return [
            Entry(say("Yes, on the local network"), partial(self._start, True)),
            Entry(say("No, on this computer only"), partial(self._start, False)),
            cancel,
        ]

    def _start(self, local_network: bool) -> None:
        self._starting, self._shared, self.cursor.at = True, local_network, 0
        self.app.ask(lambda _: self._server.start(local_network), self._started, self._failed)

    def _started(self, address: Address) -> None:
        self._address = address

    def _failed(self, problem: Problem) -> None:
        self._starting = False
        self.app.complain(problem)

    def _enter(self) -> None:
        assert self._address
        self.app.open(online_routes.Lobby(self._address, own=True))

    def close(self) -> None:
        self.app.ask(lambda _: self._server.stop())
