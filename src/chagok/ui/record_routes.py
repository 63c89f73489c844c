"""The routes to a server's standings, histories and replays."""

from typing import NamedTuple

from chagok.net.link import Address
from chagok.net.record_messages import RecordsRequest


class Records(NamedTuple):
    address: Address


class Standings(NamedTuple):
    address: Address


class History(NamedTuple):
    address: Address
    name: str = ""  # or else the player's own
    game: str = ""  # whose graph comes first


class ServerReplay(NamedTuple):
    address: Address
    request: RecordsRequest
    review: bool = False
    seat: int | None = None  # to review
