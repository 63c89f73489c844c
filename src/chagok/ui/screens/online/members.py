"""Everybody in a room, and what can be done about each: mute, handicap, make host or remove."""

from functools import partial

from chagok.match.setup import FULL_STRENGTH
from chagok.modes.catalogue import VERSUS
from chagok.net.client import Client
from chagok.net.messages import Handicap, HandOver, MemberInfo, Message, Mute, Remove
from chagok.ui import online_routes
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry, chooser, link, switch
from chagok.ui.scene.page import Part, Text, Tone
from chagok.ui.screens.online.in_room import InRoomScreen
from chagok.ui.screens.online.seat_cards import facts_about, name_of, standing_of, state_of

STRENGTHS = 10, 25, 50, 75, FULL_STRENGTH, 125, 150, 200, 300, 400


class MembersScreen(InRoomScreen):
    def __init__(self, app: App, client: Client) -> None:
        super().__init__(app, client)
        # A line stays when its member leaves, or Enter could land on somebody else.
        self._listed: dict[int, MemberInfo] = {}

    def title(self) -> str:
        return self.app.say("People in the room")

    def entries(self) -> list[Entry]:
        app, say, client = self.app, self.app.say, self.client
        self._listed |= {info.member: info for info in client.members}
        entries = [self._entry_for(info) for info in self._listed.values()]
        if not client.has_old_server:
            about = say("When it is off, you see nobody's chat in this room.")
            is_on = 0 not in client.chat.muted
            chat = switch(app, say("Chat"), is_on, lambda on: client.ask(Mute(0, not on)), about)
            entries.insert(0, chat)
        return entries

    def _entry_for(self, info: MemberInfo) -> Entry:
        app, client = self.app, self.client
        name = name_of(app, client, info)
        if not client.info_of(info.member):
            return Entry(name, value=app.say("has left"))
        route = online_routes.OneMember(client, info.member)
        is_muted = info.member in client.chat.muted and info.member != client.member
        state = app.say("muted") if is_muted else state_of(app, info)
        return link(app, name, route, facts_about(app, client, info))._replace(value=state)


class MemberScreen(InRoomScreen):
    def __init__(self, app: App, client: Client, member: int) -> None:
        super().__init__(app, client)
        self._member = member
        self._was_host = client.is_host

    @property
    def _info(self) -> MemberInfo:
        return self.client.info_of(self._member) or MemberInfo()

    def is_outdated(self) -> bool:
        has_left = not self.client.info_of(self._member)
        return super().is_outdated() or has_left or self.client.is_host != self._was_host

    def title(self) -> str:
        return name_of(self.app, self.client, self._info)

    def heading(self) -> tuple[Part, ...]:
        facts = facts_about(self.app, self.client, self._info)
        return Text(standing_of(self.app, self._info)), Text(facts, Tone.DIM)

    def entries(self) -> list[Entry]:
        """Back comes first, so that a double press on somebody's name does nothing to them."""
        app, say, client, info = self.app, self.app.say, self.client, self._info
        is_other, is_new_server = info.member != client.member, not client.has_old_server
        entries = [Entry(say("Back"), app.pop)]
        if is_other and is_new_server and not info.bot:
            entries.append(self._mute_entry())
        if not client.is_host:
            return entries
        is_versus = client.room and client.room.arranged.mode == VERSUS.name
        if is_new_server and is_versus and not info.choice.watching:
            entries.append(self._handicap_entry())
        if is_other and is_new_server and not (info.bot or info.program):
            about = say("They arrange the room from now on, and you do not.")
            entries.append(self._request(say("Make them the host"), HandOver(info.member), about))
        if is_other:
            about = "" if info.bot else say("They cannot come back into this room.")
            entries.append(self._request(say("Remove from the room"), Remove(info.member), about))
        return entries

    def _mute_entry(self) -> Entry:
        say, client = self.app.say, self.client
        return switch(
            self.app,
            say("Mute their chat"),
            self._member in client.chat.muted,
            lambda muted: client.ask(Mute(self._member, muted)),
            say("Hide their chat from you. They are not told."),
        )

    def _handicap_entry(self) -> Entry:
        say, strength = self.app.say, self._info.strength
        return chooser(
            say("Handicap"),
            sorted({*STRENGTHS, strength}),
            strength,
            lambda chosen: self.client.ask(Handicap(self._member, chosen)),
            say("How much of their attacks this player sends."),
            lambda each: say("none") if each == FULL_STRENGTH else f"{each}%",
        )

    def _request(self, label: str, request: Message, about: str) -> Entry:
        return Entry(label, partial(self._ask, request), about=about)

    def _ask(self, request: Message) -> None:
        self.client.ask(request)
        self.app.pop()
