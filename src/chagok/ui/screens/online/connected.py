"""What the screens that hold a connection have in common."""

from chagok.core.problem import Problem, sentence
from chagok.match.games import RULE_SETS
from chagok.net.client import Client
from chagok.net.link import Address
from chagok.net.messages import CODE, Hello
from chagok.ui import online_routes
from chagok.ui.account import with_secret
from chagok.ui.app import App, Route
from chagok.ui.menus.menu import Entry, MenuScreen
from chagok.ui.scene.page import Part, Text, Tone


def usual_hello(app: App) -> Hello:
    """With the player's name, and the game that they last played online."""
    rules = app.settings.online.rules
    return Hello(name=app.settings.name, rules=rules if rules in RULE_SETS else Hello().rules)


def remember(app: App, **choices: str) -> None:
    app.change(app.settings.changed(online=app.settings.online._replace(**choices)))


def enter_room(app: App, address: Address) -> None:
    """Follow a link to a club night or a room. A room is made if need be, whoever comes first."""
    try:
        code, event = CODE.read(address.room, "room"), CODE.read(address.event, "event")
    except Problem as problem:
        app.notify(app.explain(problem), Tone.BAD)
        return
    if event:
        app.open(online_routes.Event(address._replace(event=event), usual_hello(app)))
    else:
        hello = usual_hello(app)._replace(want="join", room=code, make=True, undecided=True)
        app.open(online_routes.Room(address, hello))


def lost_line(app: App, client: Client) -> Text | None:
    """What to show while the connection is lost."""
    if client.away_since is None:
        return None
    seconds = client.seconds_left
    return Text(app.say("Connection lost. Trying again: {seconds}", seconds=seconds), Tone.BAD)


class ConnectedScreen(MenuScreen):
    """Its client is the app's for as long as it is connected."""

    client_type = Client

    def __init__(self, app: App, address: Address) -> None:
        super().__init__(app)
        self.address = address
        self.client: Client | None = None

    def connect(self, hello: Hello) -> None:
        app = self.app
        assert app.host.connect
        hello = with_secret(app, self.address, hello)
        self.client = app.client = self.client_type(app.host.connect, self.address, hello, app.now)

    def close(self) -> None:
        if self.client:
            self.client.close()
            if self.app.client is self.client:
                self.app.client = None
            self.client = None

    def way_back(self) -> online_routes.Connected | None:
        """The screen that would connect again, after a disconnection."""
        raise NotImplementedError

    def give_up(self, fault: Problem, was_in: bool) -> None:
        """Whoever never got in is put back where they can try again."""
        app = self.app
        if len(app.screens) == 1:  # this is all that the command was for
            app.problem, app.failed = fault, True
        if was_in:
            app.replace(online_routes.Disconnected(fault, self.way_back()))
        else:
            app.pop()
            app.notify(sentence(app.explain(fault)), Tone.BAD)


class DisconnectedScreen(MenuScreen):
    def __init__(self, app: App, fault: Problem, way_back: Route | None) -> None:
        super().__init__(app)
        self._fault, self._way_back = fault, way_back

    def title(self) -> str:
        return self.app.say("Disconnected")

    def heading(self) -> tuple[Part, ...]:
        return (Text(sentence(self.app.explain(self._fault)), Tone.BAD),)

    def entries(self) -> list[Entry]:
        back = Entry(self.app.say("Back"), self.app.pop)
        if self._way_back is None:
            return [back]
        return [Entry(self.app.say("Connect again"), self._connect_again), back]

    def _connect_again(self) -> None:
        self.app.problem, self.app.failed = None, False
        self.app.replace(self._way_back)
