"""A room between its matches."""

from collections.abc import Callable
from functools import partial
from typing import Any

from chagok.core.problem import Problem
from chagok.match.games import RULE_SETS
from chagok.net.client import Client
from chagok.net.link import Address
from chagok.net.live_match import LiveMatch
from chagok.net.messages import CODE, Choose, Hello, MemberInfo, Rename, RoomView
from chagok.ui.app import App
from chagok.ui.input.keys import Key
from chagok.ui.input.pads import TOUCH
from chagok.ui.menus.menu import Entry, chooser, meaning, switch
from chagok.ui.scene.page import Part, Table, Text, Tone
from chagok.ui.screens.online.connected import ConnectedScreen, remember, sentence, usual_hello
from chagok.ui.screens.online.play import OnlinePlayScreen
from chagok.ui.screens.online.results import keep
from chagok.ui.screens.online.seats import AddBotScreen, RemoveScreen, team_entry
from chagok.ui.screens.settings.main import name_entry
from chagok.ui.screens.start.versus import first_to_entry, rules_entry
from chagok.ui.views.words import GAME_NAMES, TEAMS

CONFIRM_SECONDS = 3.0
ROOMY = 4  # with more players than this, the menu needs the lines that explain it


def enter_room(app: App, address: Address) -> None:
    """Follow a room's link. It makes the room if need be, so it works whoever comes first."""
    try:
        code = CODE.read(address.room, "room")
    except Problem as problem:
        app.notify(app.explain(problem), Tone.BAD)
    else:
        hello = usual_hello(app)._replace(want="join", room=code, make=True)
        app.push(RoomScreen(app, address, hello))


class RoomScreen(ConnectedScreen):
    def __init__(self, app: App, address: Address, hello: Hello) -> None:
        super().__init__(app, address)
        self._hello, self._name = hello, app.settings.name
        self._shown: LiveMatch | None = None
        self._greeted = False
        self._leaving_until = 0.0
        self._labels: list[str] = []

    def show(self) -> None:
        if not self.client:
            self.connect(self._hello)
        elif self._name != self.app.settings.name:
            self._name = self.app.settings.name
            self.client.ask(Rename(self._name))

    def advance(self) -> None:
        client = self.client
        assert client
        while client.refusals:
            self.app.notify(sentence(self.app.explain(client.refusals.pop())), Tone.BAD)
        if client.live and client.live is self._shown and client.live.finished:
            keep(self.app, client.live)  # for a spectator who did not stay to the end
        if client.room and not self._greeted:
            self._greeted = True
            if client.me.choice.watching and not self._hello.watching:
                self.app.notify(self.app.say("Every seat is taken, so you are a spectator."))
        if client.fault:
            self.give_up(client.fault, was_in=bool(client.room))
        elif client.live and client.live is not self._shown:
            self._shown = client.live
            self._watch(client, client.live)

    def deadline(self) -> float | None:
        client = self.client
        news = client and (client.fault or (client.live and client.live is not self._shown))
        return self.app.now if news else None

    def _watch(self, client: Client, live: LiveMatch) -> None:
        self.cursor.at = 0
        self.app.notice = None
        self.app.push(OnlinePlayScreen(self.app, client, live))

    def key(self, key: Key) -> None:
        """Esc is also how the screens above this one are left, so one too many must not count."""
        app, room = self.app, self.client and self.client.room
        crowded = room and (len(room.faces) > 1 or room.spectators)
        if meaning(key) == "back" and crowded and app.now > self._leaving_until:
            self._leaving_until = app.now + CONFIRM_SECONDS
            by_touch = app.say("Tap Back again to leave the room.") * (app.pad == TOUCH)
            app.notify(by_touch or app.say("Press Esc again to leave the room."))
        else:
            app.notice = None if meaning(key) else app.notice
            super().key(key)

    def title(self) -> str:
        room, say = self.client and self.client.room, self.app.say
        if not room or room.searching:
            return say("Quick match") if self._hello.want == "quick" else say("Online")
        return say("Room {code}", code=room.code)

    def heading(self) -> tuple[Part, ...]:
        client, say = self.client, self.app.say
        if not client or not client.room:
            return (Text(say("Connecting to {address}", address=self.address.site), Tone.DIM),)
        if client.room.searching:
            return (Text(say("Looking for an opponent...")),)
        head = say("* you"), say("Game"), say("Team"), say("Wins"), say("Ping"), ""
        rows = [self._row(client, client.room, face) for face in _players(client.room)]
        table = [Table(head, tuple(rows), "<<<>><")] * bool(rows)
        return *table, self._status(client, client.room)

    def _row(self, client: Client, room: RoomView, face: MemberInfo) -> tuple[str, ...]:
        say, choice = self.app.say, face.choice
        state = ", ".join(
            [say("host")] * (face.member == room.host) + [say("ready")] * choice.ready
        )
        return (
            face.name + " *" * (face.member == client.member),
            f"{say(GAME_NAMES[RULE_SETS[choice.rules].game])}, {choice.rules}",
            TEAMS[choice.team],
            str(face.wins),
            "" if face.bot or face.away else client.ping_of(face.member),
            say("away") if face.away and not face.bot else state,
        )

    def _status(self, client: Client, room: RoomView) -> Text:
        say, players = self.app.say, _players(room)
        if client.away_since is not None:
            lost = say("Connection lost. Trying again: {seconds}", seconds=client.seconds_left)
            return Text(lost, Tone.BAD)
        if room.playing:
            news = say("A match is on.")
        elif len(players) < 2:
            news = say("Waiting for players.")
        elif len({face.choice.team or -face.member for face in players}) < 2:
            news = say("Everyone is on one team.")
        elif len(late := [face for face in players if face.away or not face.choice.ready]) == 1:
            news = say("Waiting for {name}.", name=late[0].name)
        else:
            news = say("It starts when everyone is ready.")
        facts = [
            say("first to {count}", count=room.arranged.first_to),
            say("listed") if room.arranged.listed else say("private"),
            *[say("{count} watching", count=room.spectators)] * bool(room.spectators),
        ]
        return Text(f"{news}  ({', '.join(facts)})", Tone.DIM)

    def entries(self) -> list[Entry]:
        client, app = self.client, self.app
        if not client or not client.room or client.room.searching:
            entries = [Entry(app.say("Cancel"), app.pop)]
        else:
            link = self.address._replace(room=client.room.code).link
            entries = [
                *self._own_entries(client, client.room),
                Entry(
                    app.say("Copy the room's link"), partial(app.copy_and_tell, link), about=link
                ),
                *self._hosts_entries(client, client.room),
                *[self._name_entry(client)] * (not client.me.choice.ready),
                Entry(app.say("Leave the room"), app.pop),
            ]
            if len(client.room.faces) > ROOMY:
                entries = [entry._replace(about="") for entry in entries]
        self._keep_the_cursor([entry.label for entry in entries])
        return entries

    def _keep_the_cursor(self, labels: list[str]) -> None:
        """Entries come and go as others act, and Enter must not land on a different one."""
        before, self._labels, at = self._labels, labels, self.cursor.at
        if before != labels and at:
            self.cursor.at = (
                labels.index(before[at]) if set(before[at : at + 1]) & set(labels) else 0
            )

    def _own_entries(self, client: Client, room: RoomView) -> list[Entry]:
        app, say, mine = self.app, self.app.say, client.me.choice

        def choose(name: str) -> Callable[[Any], None]:
            return lambda value: self._choose(client, mine._replace(**{name: value}))

        roles = {False: say("player"), True: say("spectator")}
        about = say("Spectators see every well, and keep the replay too.")
        role = chooser(
            say("Role"), list(roles), mine.watching, choose("watching"), about, roles.__getitem__
        )
        about = say("The match starts when every player is ready.")
        state = say("yes") if mine.ready else say("not yet")
        first = Entry(say("Ready"), partial(choose("ready"), not mine.ready), state, about=about)
        if room.playing and client.live:
            first = Entry(say("Watch the match"), partial(self._watch, client, client.live))
        if mine.watching:
            return [first] * (room.playing or room.host == client.member) + [role]
        game = rules_entry(app, say("Your game"), mine.rules, choose("rules"))
        return [first, game, team_entry(app, mine.team, choose("team")), role]

    def _name_entry(self, client: Client) -> Entry:
        """Not for one who is ready, since the match could start while they type."""
        return name_entry(self.app, "name", self.app.say("Name"))._replace(value=client.me.name)

    def _choose(self, client: Client, choice: Choose) -> None:
        if choice.rules != client.me.choice.rules:
            remember(self.app, rules=choice.rules)
        client.ask(choice)

    def _hosts_entries(self, client: Client, room: RoomView) -> list[Entry]:
        app, say, arranged = self.app, self.app.say, room.arranged
        if room.host != client.member or room.playing:
            return []
        others = any(face.member != client.member for face in room.faces)
        return [
            first_to_entry(
                app, arranged.first_to, lambda n: client.ask(arranged._replace(first_to=n))
            ),
            switch(
                app,
                say("Listed"),
                arranged.listed,
                lambda listed: client.ask(arranged._replace(listed=listed)),
                say("A listed room is shown to everyone on the server."),
            ),
            Entry(say("Add a bot..."), lambda: app.push(AddBotScreen(app, client))),
            *[Entry(say("Remove..."), lambda: app.push(RemoveScreen(app, client)))] * others,
        ]


def _players(room: RoomView) -> list[MemberInfo]:
    return [face for face in room.faces if not face.choice.watching]
