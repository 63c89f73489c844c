"""The routes to a server's screens. They are apart so that a launch need not load `net`."""

from collections.abc import Callable
from typing import NamedTuple

from chagok.core.problem import Problem
from chagok.match.games import Rules
from chagok.net.client import Client
from chagok.net.link import Address
from chagok.net.live_match import LiveMatch
from chagok.net.messages import Hello
from chagok.net.queue_client import QueueClient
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
    # For a match that the server has paired: this makes the screen beneath look for another.
    look_again: Callable[[], None] | None = None
    own_rules: Rules | None = None  # from a file, for the room to play by if we are its host


class Ranked(NamedTuple):
    address: Address
    hello: Hello  # with the game
    looking: bool = False  # for an opponent, from the start


class Events(NamedTuple):
    address: Address
    hello: Hello


class Leaderboards(NamedTuple):
    address: Address
    hello: Hello


class NewEvent(NamedTuple):
    client: QueueClient


class Event(NamedTuple):
    address: Address  # with the event's code
    hello: Hello
    looking: bool = False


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


Connected = Lobby | Room | Ranked | Events | Event | Leaderboards


class Disconnected(NamedTuple):
    fault: Problem
    way_back: Connected | None
