"""A room between its matches."""

from collections.abc import Callable
from functools import partial
from typing import Any

from chagok.core.problem import N_, Problem, sentence
from chagok.core.rules import NEWEST_REVISION
from chagok.match.games import DEFAULT_RULES, Rules, rule_sets_in
from chagok.net.client import Client
from chagok.net.link import Address
from chagok.net.live_match import LiveMatch
from chagok.net.messages import Choose, Hello, Rename, RoomView
from chagok.net.queue_client import was_missed, will_pass
from chagok.net.reasons import Refusal
from chagok.net.revisions import seats_in
from chagok.ui import online_routes
from chagok.ui.app import App
from chagok.ui.menus.entries import first_to_entry, name_entry
from chagok.ui.menus.menu import Entry, chooser, link, switch
from chagok.ui.scene.page import Part, Text, Tone
from chagok.ui.screens.online.chat import chat_entry
from chagok.ui.screens.online.connected import ConnectedScreen, lost_line, remember
from chagok.ui.screens.online.results import keep
from chagok.ui.screens.online.room_status import room_status
from chagok.ui.screens.online.seat_cards import FEW, players_in, seat_cards
from chagok.ui.screens.online.seats import game_entry, team_entry

CONFIRM_SECONDS = 3.0
DOUBLE_PRESS_SECONDS = 0.7  # a second press of Ready within this long does not undo the first
_DUEL_TITLES = {"quick": N_("Quick match"), "ranked": N_("Ranked"), "event": N_("Club night")}


class RoomScreen(ConnectedScreen):
    def __init__(
        self,
        app: App,
        address: Address,
        hello: Hello,
        look_again: Callable[[], None] | None,
        own_rules: Rules | None,
    ) -> None:
        super().__init__(app, address)
        self._look_again, self._own_rules = look_again, own_rules
        self._hello, self._name = hello, app.settings.name
        self._shown: LiveMatch | None = None
        self._greeted = False
        self._revision = NEWEST_REVISION
        self._leaving_until = 0.0
        self._ready_until = 0.0
        self._was_host = True  # so that only becoming the host later is news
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
        if client.live and client.live is self._shown and client.live.finished:
            keep(self.app, client.live)  # for a spectator who did not stay to the end
        if client.room and not self._greeted:
            self._greeted = True
            self._greet(client, client.room)
            self._bring_own_rules(client)
        if client.room:
            if client.is_host and not self._was_host:
                self.app.notify(self.app.say("You are now the room's host."))
            self._was_host = client.is_host
        if client.revision < self._revision:
            self.app.notify(self.app.say("Older rules apply: not everyone's Chagok is up to date."))
        self._revision = client.revision
        if client.wants_another:
            self._next_opponent()
        elif client.fault and self._goes_back_to_queue(client.fault):
            self.app.notify(sentence(self.app.explain(client.fault)), Tone.BAD)
            self._next_opponent()
        elif client.fault:
            self.give_up(client.fault, was_in=bool(client.room))
        elif client.live and client.live is not self._shown:
            self._shown = client.live
            self._watch(client, client.live)

    def _goes_back_to_queue(self, fault: Problem) -> bool:
        if not self._look_again or self._hello.watching:
            return False
        return will_pass(fault) if self.address.event else was_missed(fault)

    def _next_opponent(self) -> None:
        app, client = self.app, self.client
        assert client
        if self._look_again:
            self._look_again()
            app.pop()
            return
        room, hello = client.room or RoomView(), client.fresh_hello("quick")
        if room.kind == "ranked":
            app.replace(online_routes.Ranked(self.address, hello, looking=True))
        elif room.kind == "event":
            app.replace(online_routes.Event(self.address._replace(event=room.event), hello, True))
        else:
            app.replace(online_routes.Room(self.address, hello))

    def _greet(self, client: Client, room: RoomView) -> None:
        """Say why somebody who did not ask to watch is a spectator."""
        if self._hello.watching or not client.me.choice.watching or room.is_duel:
            return
        if len(players_in(room)) >= seats_in(client.revision, room.arranged):
            self.app.notify(self.app.say("Every seat is taken, so you are a spectator."))
        elif room.playing:
            self.app.notify(self.app.say("You are watching. You can take a seat after this match."))

    def _bring_own_rules(self, client: Client) -> None:
        """If they are refused, the player stays: they may have come back to a seat in a match."""
        if not self._own_rules:
            return
        try:
            client.bring_rules(self._own_rules)
        except Problem as problem:
            self.app.complain(problem.at("--rules"))

    def way_back(self) -> online_routes.Connected | None:
        client = self.client
        assert client and client.room
        reason = client.fault.reason if isinstance(client.fault, Refusal) else ""
        if reason in ("removed", "newer_rules") or client.room.kind == "event":
            return None
        if client.room.is_duel and client.me.choice.watching:  # they never asked for a match
            return None
        if client.room.kind == "ranked":
            return None if self._look_again else online_routes.Ranked(self.address, self._hello)
        if client.room.kind == "quick" and reason != "replaced":
            return online_routes.Room(self.address, client.fresh_hello("quick"))
        # The room may have to be opened afresh, as it must after the server has restarted.
        own_rules = self._own_rules if client.room.arranged.own == self._own_rules else None
        hello = client.fresh_hello("join", client.room.code)
        return online_routes.Room(self.address, hello, own_rules=own_rules)

    def deadline(self) -> float | None:
        client = self.client
        if not client:
            return None
        has_new_match = client.live and client.live is not self._shown
        return self.app.now if client.fault or client.wants_another or has_new_match else None

    def _watch(self, client: Client, live: LiveMatch) -> None:
        self.cursor.at = 0
        if live.seat is not None:
            self.app.notice = None
        self.app.open(online_routes.OnlinePlay(client, live))

    def act(self, action: str) -> None:
        """Esc is also how the screens above this one are left, so one too many must not count."""
        app, room = self.app, self.client and self.client.room
        has_company = room and len(players_in(room)) + room.spectators > 1 and not self._look_again
        if action == "back" and room and has_company and app.now > self._leaving_until:
            self._leaving_until = app.now + CONFIRM_SECONDS
            if app.by_touch:
                app.notify(app.say("Tap Back again to leave room {code}.", code=room.code))
            else:
                key = self.hint("", "back").keys
                app.notify(
                    app.say("Press {key} again to leave room {code}.", key=key, code=room.code)
                )
        else:
            app.notice = None
            super().act(action)

    def title(self) -> str:
        room, say = self.client and self.client.room, self.app.say
        if not room:
            return say("Quick match") if self._hello.want == "quick" else say("Online")
        if room.searching or room.is_duel:
            return say(_DUEL_TITLES.get(room.kind, _DUEL_TITLES["quick"]))
        return say("Room {code}", code=room.code)

    def heading(self) -> tuple[Part, ...]:
        client, say = self.client, self.app.say
        if not client or not client.room:
            return (Text(say("Connecting to {address}", address=self.address.site), Tone.DIM),)
        if client.room.searching:
            return (lost_line(self.app, client) or Text(say("Looking for an opponent...")),)
        status = lost_line(self.app, client) or room_status(self.app, client, client.room)
        return (status,) if self.beside() else (seat_cards(self.app, client, client.room), status)

    def beside(self) -> Part | None:
        client = self.client
        if not client or not client.room or client.room.searching:
            return None
        few = len(players_in(client.room)) <= FEW
        return seat_cards(self.app, client, client.room) if few else None

    def entries(self) -> list[Entry]:
        client = self.client
        if not client or not client.room or client.room.searching:
            entries = [Entry(self.app.say("Cancel"), self.app.pop)]
        else:
            entries = self._room_entries(client, client.room)
        self._keep_the_cursor([entry.label for entry in entries])
        return entries

    def _room_entries(self, client: Client, room: RoomView) -> list[Entry]:
        app, say = self.app, self.app.say
        address = Address(self.address.site, room.code).link
        entries = self._own_entries(client, room)
        if not client.has_old_server:
            entries.append(chat_entry(app, client))
        entries.append(
            Entry(say("Copy the room's link"), partial(app.copy, address), about=address)
        )
        if client.live and client.live.on_server:
            page = f"{self.address.site}matches/{client.live.on_server.id}"
            entries.append(
                Entry(say("Copy the last match's link"), partial(app.copy, page), about=page)
            )
        entries += self._hosts_entries(client, room)
        about = say("Mute somebody. The host can also set handicaps, or remove people.")
        entries.append(link(app, say("People..."), online_routes.Members(client), about))
        if not (client.me.choice.ready or client.me.claimed):  # or a match could start as they type
            entries.append(name_entry(app, "name", say("Name"))._replace(value=client.me.name))
        entries.append(Entry(say("Leave the room"), app.pop))
        if len(players_in(room)) > FEW:  # the seats need the lines that explain the menu
            return [entry._replace(about="") for entry in entries]
        return entries

    def _keep_the_cursor(self, labels: list[str]) -> None:
        """Entries come and go as others act, and Enter must not land on a different one."""
        before, self._labels, at = self._labels, labels, self.cursor.at
        if before != labels and at:
            still_there = at < len(before) and before[at] in labels
            self.cursor.at = labels.index(before[at]) if still_there else 0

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
        first = Entry(say("Ready"), partial(self._flip_ready, client), state, about=about)
        if room.playing and client.live:
            first = Entry(say("Watch the match"), partial(self._watch, client, client.live))
        if room.is_duel:
            return self._quick_entries(client, room, first)
        if mine.watching:
            only_bots = client.is_host and all(each.bot for each in players_in(room))
            has_a_say = client.is_host if client.has_old_server else only_bots
            return [first, role] if room.playing or has_a_say else [role]
        game = game_entry(app, client, say("Your game"), mine.rules, choose("rules"))
        return [first, game, team_entry(app, mine.team, choose("team")), role]

    def _quick_entries(self, client: Client, room: RoomView, first: Entry) -> list[Entry]:
        app, say, mine = self.app, self.app.say, client.me.choice
        if mine.watching:
            return [first] if room.playing else []
        another = Entry(say("Next opponent"), self._next_opponent)
        if room.kind != "quick":  # there is one match, which starts by itself
            return [another] if client.live and client.live.match.end else []
        if len(players_in(room)) < 2:
            return [another]

        def choose(name: str) -> None:
            self._choose(client, mine._replace(rules=name))

        return [first, game_entry(app, client, say("Your game"), mine.rules, choose), another]

    def _flip_ready(self, client: Client) -> None:
        mine = client.me.choice
        if not mine.ready:
            self._choose(client, mine._replace(ready=True))
            self._ready_until = self.app.now + DOUBLE_PRESS_SECONDS
        elif self.app.now >= self._ready_until:
            self._choose(client, mine._replace(ready=False))

    def _choose(self, client: Client, choice: Choose) -> None:
        if choice.rules != client.me.choice.rules:
            remember(self.app, rules=choice.rules)
        if choice.rules not in rule_sets_in(client.revision):  # a spectator's may be any
            choice = choice._replace(rules=DEFAULT_RULES)
        client.ask(choice)

    def _hosts_entries(self, client: Client, room: RoomView) -> list[Entry]:
        app, say, arranged = self.app, self.app.say, room.arranged
        if not client.is_host or room.playing:
            return []
        entries = [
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
            link(app, say("Add a bot..."), online_routes.AddBot(client)),
        ]
        if not client.has_old_server:
            about = say("Hold a race, fix the game or its rules, or close the room.")
            entries.append(
                link(app, say("Room options..."), online_routes.RoomSettings(client), about)
            )
        return entries
