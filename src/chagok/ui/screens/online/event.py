"""One club night: its standings as they change, the wait for an opponent, and the podium."""

from functools import partial

from chagok.core.ticks import SECOND, clock
from chagok.match.games import RULE_SETS
from chagok.net.link import Address
from chagok.net.messages import Hello
from chagok.net.queue_client import will_pass
from chagok.net.queue_messages import EventRow, EventView
from chagok.net.reasons import Refusal
from chagok.ui import online_routes
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry
from chagok.ui.scene.page import Card, CardRow, Cards, CardShape, Part, Table, Text, Tone
from chagok.ui.scene.pictures import Hue, Icon
from chagok.ui.screens.online.events import rules_of, span
from chagok.ui.screens.online.queue import QueueScreen, ask_to_claim

RETRY_SECONDS = 2.0
ROWS_SHOWN, ROWS_UNDER_PODIUM = 8, 6
MATCHES_OFFERED = 3
_MEDAL_HUES = Hue.YELLOW, Hue.BLUE, Hue.ORANGE


class EventScreen(QueueScreen):
    """Once it has seen the event, it keeps trying through a restart of the server."""

    def __init__(self, app: App, address: Address, hello: Hello, looking: bool) -> None:
        super().__init__(app, address, hello._replace(want="event", room=address.event), looking)
        # These are kept while a new connection is on its way.
        self._view: EventView | None = None
        self._own: EventRow | None = None
        self._starts_at = self._ends_at = 0.0
        self._retry_at: float | None = None
        self._first_row = 0
        # A page that is reloaded in a match comes back here, and must go on to that match.
        self._was_reloaded = app.host.browser is not None

    def advance(self) -> None:
        app, queue = self.app, self.queue
        self._own = queue.own_row or self._own
        if queue.event and queue.event is not self._view:
            self._view, info = queue.event, queue.event.info
            self._starts_at = app.now + queue.seconds_until(info.starts_in)
            self._ends_at = app.now + queue.seconds_until(info.ends_in)
        if queue.own_row and not queue.own_row.room:
            self._was_reloaded = False
        if queue.paired:
            self.enter_room(queue.room_hello())
        elif queue.own_row and queue.own_row.room and self._was_reloaded:
            self._watch(queue.own_row.room)
        elif isinstance(queue.fault, Refusal) and queue.fault.reason == "claim_first":
            self.looking = False
            self.close()
            ask_to_claim(app, self.address, self.hello.name)
        elif queue.fault and not (self._view and will_pass(queue.fault)):
            self.give_up(queue.fault, was_in=self._view is not None)
        elif queue.fault and self._retry_at is None:
            self._retry_at = app.now + RETRY_SECONDS
        elif self._retry_at is not None and app.now >= self._retry_at:
            self.reconnect()

    def enter_room(self, hello: Hello) -> None:
        self._was_reloaded = False
        super().enter_room(hello)

    def reconnect(self) -> None:
        self._retry_at = None
        super().reconnect()

    def needs_the_player(self) -> bool:
        return super().needs_the_player() or bool(self.client and self.client.fault)

    def deadline(self) -> float | None:
        now = self.app.now
        if self._retry_at is not None:
            return self._retry_at
        if self.needs_the_player():
            return now
        return now + ((self._ends_at - now) % 1 or 1) + 0.001 if now < self._ends_at else None

    def way_back(self) -> online_routes.Event:
        return online_routes.Event(self.address, self.hello)

    @property
    def _is_over(self) -> bool:
        return self.app.now >= self._ends_at

    @property
    def _has_podium(self) -> bool:
        view = self._view
        return bool(
            view and self._is_over and not view.playing and view.rows and view.rows[0].points
        )

    def title(self) -> str:
        return self._view.info.title if self._view else self.app.say("Club night")

    def heading(self) -> tuple[Part, ...]:
        app, view = self.app, self._view
        if not view:
            return (Text(app.say("Connecting to {address}", address=self.address.site), Tone.DIM),)
        return (
            (self._status(view), self._podium(view)) if self._has_podium else (self._status(view),)
        )

    def _status(self, view: EventView) -> Text:
        app, say = self.app, self.app.say
        if self.queue.fault or self.queue.away_since is not None:
            return Text(say("Connection lost. Trying again..."), Tone.BAD)
        if app.now < self._starts_at:
            when = say("Starts in {time}", time=self._time_until(self._starts_at))
        elif not self._is_over:
            when = say("{time} left", time=self._time_until(self._ends_at))
        else:
            when = say("The last matches are being played") if view.playing else say("It is over")
        facts = [when, rules_of(app, view.info), say("Players: {count}", count=view.entrants)]
        if self.looking and self._starts_at <= app.now < self._ends_at:
            return Text("   ".join([say("Looking for an opponent..."), when]), Tone.ACCENT)
        return Text("   ".join(facts), Tone.DIM)

    def _time_until(self, moment: float) -> str:
        seconds = int(moment - self.app.now) + 1
        return span(self.app, seconds // 60) if seconds >= 7200 else clock(seconds * SECOND)

    def _podium(self, view: EventView) -> Cards:
        say = self.app.say
        cards = [
            Card(
                f"{row.place}. {row.name}",
                Icon("cup"),
                say("Points: {count}", count=row.points),
                hue=hue,
            )
            for row, hue in zip(view.rows, _MEDAL_HUES, strict=False)
            if row.points
        ]
        return Cards((CardRow(CardShape.TALL, tuple(cards)),))

    def beside(self) -> Part | None:
        say, view, own = self.app.say, self._view, self._own
        if not view or not view.rows:
            return None
        rows = list(view.rows[self._first_row :][: self._rows_shown])
        if own and all(row.place != own.place for row in rows):
            rows = sorted([*rows, own])
        lines = [
            (
                ("> " if own and row.place == own.place else "") + str(row.place),
                row.name,
                str(row.points),
                f"{row.won}/{row.played}",
            )
            for row in rows
        ]
        return Table(("", "", say("Points"), say("Won")), tuple(lines), "><>>")

    @property
    def _rows_shown(self) -> int:
        return ROWS_UNDER_PODIUM if self._has_podium else ROWS_SHOWN

    def entries(self) -> list[Entry]:
        app, say, view = self.app, self.app.say, self._view
        if not view:
            return [Entry(say("Cancel"), app.pop)]
        page = f"{self.address.site}events/{view.info.event}"
        entries = [
            self._first_entry(),
            Entry(say("Copy the link"), partial(app.copy, page), about=page),
        ]
        if len(view.rows) > self._rows_shown:
            entries.append(Entry(say("More places"), partial(self._turn_page, view)))
        if self.looking and not self._is_over and view.info.rules in RULE_SETS:
            entries.append(self.practice_entry(view.info.rules))
        return entries + self._matches(view)

    def _first_entry(self) -> Entry:
        say = self.app.say
        if self._is_over:
            return Entry(say("Back"), self.app.pop)
        if self.looking:
            return Entry(say("Take a break"), self.flip_looking, about=say("You keep your points."))
        about = say("One round a match. A win is worth 2 points, and a draw 1.")
        return Entry(say("Play on") if self._own else say("Join"), self.flip_looking, about=about)

    def _turn_page(self, view: EventView) -> None:
        following = self._first_row + self._rows_shown
        self._first_row = following if following < len(view.rows) else 0

    def _matches(self, view: EventView) -> list[Entry]:
        """Those of the players who are highest in the standings."""
        names: dict[str, list[str]] = {}
        for row in view.rows:
            if row.room:
                names.setdefault(row.room, []).append(row.name)
        say = self.app.say
        return [
            Entry(
                say("Watch {name}", name=players[0]),
                partial(self._watch, code),
                about=" - ".join(players),
            )
            for code, players in list(names.items())[:MATCHES_OFFERED]
        ]

    def _watch(self, code: str) -> None:
        """Somebody who picks their own match, as after a reload, gets their seat back."""
        is_own = bool(self._own and self._own.room == code)
        hello = self.hello._replace(want="join", room=code, make=False, watching=not is_own)
        self.enter_room(hello)
