"""A server's listed rooms, and the other ways into one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from chagok.core.problem import Problem, sentence
from chagok.net.link import MAX_ADDRESS, Address, OlderServer, read_address
from chagok.net.messages import CODE, NAMED_RULES, Hello, Listing
from chagok.ui import online_routes, record_routes, routes
from chagok.ui.account import Account
from chagok.ui.app import App, Route
from chagok.ui.input.keymap import MENU_KEYS
from chagok.ui.menus.entries import rules_entry
from chagok.ui.menus.menu import Entry
from chagok.ui.scene.page import Hint, Part, Text, Tone
from chagok.ui.screens.online.account_entries import name_and_account, refresh
from chagok.ui.screens.online.connected import ConnectedScreen, lost_line, remember, usual_hello


class LobbyScreen(ConnectedScreen):
    keys = MENU_KEYS.plus({"watch": "v tab"})

    def __init__(
        self, app: App, address: Address, hello: Hello | None = None, own: bool = False
    ) -> None:
        """`hello` has a name and a game in place of the usual ones."""
        super().__init__(app, address)
        self._hello = hello or usual_hello(app)
        self._own, self._name = own, app.settings.name
        self._rooms: tuple[Listing, ...] | None = None
        self._code = ""  # that has just been typed
        self._account = Account(app, address)

    def show(self) -> None:
        if self._name != self.app.settings.name:
            self._name = self.app.settings.name
            self._hello = self._hello._replace(name=self._name)
        refresh(self.app, self._account, self._hello.name)
        if code := self._code:
            self._code = ""
            self._enter(want="join", room=code, undecided=True)
        elif not self.client:
            self.connect(Hello("list"))

    def advance(self) -> None:
        app, client = self.app, self.client
        self._account.advance()
        if client and client.fault:
            self.give_up(client.fault, was_in=client.rooms is not None)
        elif client and client.rooms is not None and client.rooms is not self._rooms:
            if not (self._own or app.host.server):
                remember(app, server=self.address.site)
            self._list(client.rooms)

    def way_back(self) -> online_routes.Lobby:
        return online_routes.Lobby(self.address, self._hello, self._own)

    def _list(self, rooms: tuple[Listing, ...]) -> None:
        """The cursor stays on its room as others come and go."""
        first_row = len(self._ways_in())
        before = dict(enumerate([room.code for room in self._rooms or ()], first_row))
        self._rooms = rooms
        for row, room in enumerate(rooms, first_row):
            if room.code == before.get(self.cursor.at):
                self.cursor.at = row
                return

    def title(self) -> str:
        return self.app.say("Online")

    def heading(self) -> tuple[Part, ...]:
        say, site = self.app.say, self.address.site
        if self._rooms is None:
            return (Text(say("Connecting to {address}", address=site), Tone.DIM),)
        if self.client and (lost := lost_line(self.app, self.client)):
            return (lost,)
        listed = say("Listed rooms: {count}", count=len(self._rooms))
        return (Text(f"{site}   {listed}", Tone.DIM),)

    def entries(self) -> list[Entry]:
        return self._ways_in() + [self._room_entry(room) for room in self._rooms or ()]

    def _ways_in(self) -> list[Entry]:
        app, say, enter = self.app, self.app.say, self._enter
        return [
            Entry(
                say("Quick match"),
                partial(enter, want="quick"),
                about=say("Play whoever else is looking for a match."),
                icon="play",
            ),
            Entry(
                say("Ranked"),
                partial(self._open, online_routes.Ranked),
                about=say("Play for a rating, against somebody near yours."),
                icon="cup",
            ),
            Entry(
                say("Club nights"),
                partial(self._open, online_routes.Events),
                about=say("Many quick matches in a set time, with standings and a podium."),
                icon="calendar",
            ),
            Entry(
                say("Leaderboards"),
                partial(self._open, online_routes.Leaderboards),
                about=say("Play alone for a place among the server's best."),
                icon="flame",
            ),
            Entry(
                say("Standings and history"),
                self._open_records,
                about=say("Everybody's ratings, and your own matches to watch again."),
                icon="chart",
            ),
            Entry(
                say("Open a listed room"),
                partial(enter, want="create", listed=True),
                about=say("For up to 16, with teams and bots. Anyone can come in."),
                icon="online",
            ),
            Entry(
                say("Open a private room"),
                partial(enter, want="create"),
                about=say("Only those who have its code can come in."),
                icon="home",
            ),
            Entry(
                say("Enter a code..."),
                self._ask_for_code,
                about=say("Join a friend's room."),
                icon="keyboard",
            ),
            rules_entry(
                app, say("Your game"), self._hello.rules, self._choose_rules, NAMED_RULES
            )._replace(icon="puzzle"),
            *name_and_account(app, self._account),
        ]

    def _room_entry(self, room: Listing) -> Entry:
        say = self.app.say
        if room.rival:
            label = say("{first} against {second}", first=room.host, second=room.rival)
            state = ""
        else:
            label = f"{room.code}  {room.host}"
            doing = say("playing") if room.playing else say("waiting")
            state = f"{room.players}/{room.seats}  {doing}"
        if _has_a_seat(room):
            about = say("Take a seat, or only watch.")
            play = partial(self._enter, want="join", room=room.code)
            return Entry(label, play, state, None, about, (self._watch_hint(),), "online")
        about = say("Watch. You can take a seat later, if one is free.")
        if room.rival:
            about = say("Watch this match.")
        return Entry(label, partial(self._watch, room), state, about=about, icon="film")

    def _watch(self, room: Listing) -> None:
        self._enter(want="join", room=room.code, watching=True)

    def _watch_hint(self) -> Hint:
        return self.hint(self.app.say("watch"), "watch")

    def hints(self, entry: Entry) -> tuple[Hint, ...]:
        *first, way_out = super().hints(entry)
        return *first, *entry.buttons, way_out

    def act(self, action: str) -> None:
        row, rooms = self.cursor.at - len(self._ways_in()), self._rooms or ()
        if action != "watch":
            super().act(action)
        elif 0 <= row < len(rooms):
            self._watch(rooms[row])

    def _choose_rules(self, name: str) -> None:
        self._hello = self._hello._replace(rules=name)
        remember(self.app, rules=name)

    def _ask_for_code(self) -> None:
        app = self.app

        def take(text: str) -> None:
            self._code = CODE.read(
                read_address(text).room if "#" in text else text, app.say("Code")
            )
            if not self._code:
                raise Problem("Type a room's code, or press Esc.")

        about = app.say("Letter case and spaces do not matter.")
        app.open(routes.Typing(app.say("Enter a code"), about, MAX_ADDRESS, take))

    def _open(self, route: Callable[[Address, Hello], Route]) -> None:
        self.close()
        self.app.open(route(self.address, self._hello))

    def _open_records(self) -> None:
        """An older server has no pages either, so no link to them must be offered."""
        if isinstance(problem := self._account.problem, OlderServer):
            self.app.notify(sentence(self.app.explain(problem)), Tone.BAD)
        else:
            self._open(lambda address, _: record_routes.Records(address))

    def _enter(self, **changes: Any) -> None:
        self.close()
        self.app.open(online_routes.Room(self.address, self._hello._replace(**changes)))


def _has_a_seat(room: Listing) -> bool:
    return not room.playing and room.players < room.seats
