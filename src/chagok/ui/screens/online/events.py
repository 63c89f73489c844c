"""A server's club nights, and opening a new one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from chagok.match.games import RULE_SETS
from chagok.net.link import Address
from chagok.net.messages import NAMED_RULES, Hello
from chagok.net.queue_client import QueueClient
from chagok.net.queue_messages import EVENT_TITLE, EventInfo, OpenEvent
from chagok.ui import online_routes, routes
from chagok.ui.app import App
from chagok.ui.menus.entries import game_and_rules, rules_entry
from chagok.ui.menus.menu import Entry, chooser, link
from chagok.ui.scene.page import Part, Text, Tone
from chagok.ui.screens.online.connected import lost_line
from chagok.ui.screens.online.in_room import InRoomScreen
from chagok.ui.screens.online.queue import QueueScreen

LENGTHS = 5, 10, 15, 20, 30, 45, 60, 90, 120, 180, 240  # minutes
DELAYS = 0, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440, 2880, 10080


def span(app: App, minutes: int) -> str:
    """A length of time, roughly."""
    if minutes >= 2 * 24 * 60:
        return app.say("{count} days", count=round(minutes / (24 * 60)))
    if minutes >= 120:
        return app.say("{count} hours", count=round(minutes / 60))
    return app.say("{count} min", count=minutes)


def rules_of(app: App, info: EventInfo) -> str:
    return game_and_rules(app, info.rules) if info.rules in RULE_SETS else info.rules


class EventsScreen(QueueScreen):
    def __init__(self, app: App, address: Address, hello: Hello) -> None:
        super().__init__(app, address, hello._replace(want="event", room=""), looking=False)
        self._listed: dict[str, EventInfo] = {}  # in the order in which they were first shown

    def advance(self) -> None:
        queue = self.queue
        self._listed |= {info.event: info for info in queue.events or ()}
        if queue.opened:
            self._enter(queue.opened)
        elif queue.fault:
            self.give_up(queue.fault, was_in=queue.events is not None)

    def needs_the_player(self) -> bool:
        return bool(self.client and self.queue.opened)

    def deadline(self) -> float | None:
        return self.app.now if self.needs_the_player() else None

    def way_back(self) -> online_routes.Events:
        return online_routes.Events(self.address, self.hello)

    def title(self) -> str:
        return self.app.say("Club nights")

    def heading(self) -> tuple[Part, ...]:
        about = self.app.say("Play as many matches as you can in a set time. Come and go freely.")
        return (lost_line(self.app, self.queue) or Text(about, Tone.DIM),)

    def entries(self) -> list[Entry]:
        app = self.app
        about = app.say("It is listed here, and has a link to share.")
        new = link(app, app.say("Open a club night..."), online_routes.NewEvent(self.queue), about)
        return [new._replace(icon="calendar"), *map(self._entry_for, self._listed.values())]

    def _entry_for(self, info: EventInfo) -> Entry:
        app, say, left = self.app, self.app.say, self.queue.seconds_until
        if left(info.starts_in):
            when, icon = (
                say("in {time}", time=span(app, left(info.starts_in) // 60 + 1)),
                "calendar",
            )
        elif left(info.ends_in):
            when, icon = say("on now"), "play"
        else:
            when, icon = say("over"), "cup"
        about = ", ".join(part for part in (rules_of(app, info), info.owner) if part)
        return Entry(info.title, partial(self._enter, info.event), when, about=about, icon=icon)

    def _enter(self, event: str) -> None:
        self.close()
        self.app.open(online_routes.Event(self.address._replace(event=event), self.hello))


class NewEventScreen(InRoomScreen):
    def __init__(self, app: App, client: QueueClient) -> None:
        super().__init__(app, client)
        self._queue = client
        self._request = OpenEvent(title=app.say("Club night"))

    def title(self) -> str:
        return self.app.say("Open a club night")

    def entries(self) -> list[Entry]:
        app, say, request = self.app, self.app.say, self._request
        typing = routes.Typing(say("Title"), "", EVENT_TITLE.most, self._name, request.title)
        return [
            link(app, say("Title"), typing)._replace(value=request.title),
            rules_entry(app, say("Game"), request.rules, self._setter("rules"), NAMED_RULES),
            chooser(
                say("Length"),
                LENGTHS,
                request.minutes,
                self._setter("minutes"),
                say("A match that has begun by the end still counts."),
                partial(span, app),
            ),
            chooser(
                say("Starts"),
                DELAYS,
                request.starts_in,
                self._setter("starts_in"),
                say("People can join before it starts, and at any time while it is on."),
                lambda delay: say("in {time}", time=span(app, delay)) if delay else say("now"),
            ),
            Entry(say("Open it"), partial(self._queue.open_event, request)),
        ]

    def _name(self, typed: str) -> None:
        self._setter("title")(EVENT_TITLE.read(typed.replace("\n", " "), self.app.say("Title")))

    def _setter(self, field: str) -> Callable[[Any], None]:
        def change(value: Any) -> None:
            self._request = self._request._replace(**{field: value})

        return change
