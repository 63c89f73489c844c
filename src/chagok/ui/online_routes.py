"""The routes to a server's screens. They are apart so that a launch need not load `net`."""

from typing import NamedTuple

from chagok.core.problem import Problem
from chagok.net.client import Client
from chagok.net.link import Address
from chagok.net.live_match import LiveMatch
from chagok.net.messages import Hello
from chagok.ui.host import OwnServer


class Hosting(NamedTuple):
    server: OwnServer


class Lobby(NamedTuple):
    address: Address
    hello: Hello | None = None  # with a name and a game in place of the usual ones
    own: bool = False  # the player is hosting it


class Room(NamedTuple):
    address: Address
    hello: Hello


class AddBot(NamedTuple):
    client: Client


class RoomSettings(NamedTuple):
    client: Client


class Members(NamedTuple):
    client: Client


class OneMember(NamedTuple):
    client: Client
    member: int


class Chat(NamedTuple):
    client: Client


class OnlinePlay(NamedTuple):
    client: Client
    live: LiveMatch


class OnlineResults(NamedTuple):
    client: Client
    live: LiveMatch


class Disconnected(NamedTuple):
    fault: Problem
    way_back: Lobby | Room | None
