"""The events of one player's game in a TETR.IO file: their keys, and the attacks that came."""

from typing import Any, NamedTuple

from chagok.core.inputs import Button
from chagok.core.problem import Problem
from chagok.core.schema import WholeNumber
from chagok.core.ticks import MINUTE
from chagok.match.setup import MAX_SEATS
from chagok.tetrio.options import Number, unsupported
from chagok.tetrio.values import COUNT, read_count, read_list, read_table, read_word

MAX_ROUND_MINUTES = 60
MAX_ROWS = 1000  # in one attack

_BUTTONS = {
    "moveleft": Button.LEFT,
    "moveright": Button.RIGHT,
    "softdrop": Button.SOFT_DROP,
    "harddrop": Button.HARD_DROP,
    "rotatecw": Button.CLOCKWISE,
    "rotateccw": Button.ANTICLOCKWISE,
    "rotate180": Button.HALF_TURN,
    "hold": Button.HOLD,
}
_SUBFRAME = Number(0, 1)


class Key(NamedTuple):
    frame: int
    subframe: float  # how far into the frame, from 0 to 1
    button: Button
    down: bool
    charged: bool = False  # it has been down since the countdown


class Incoming(NamedTuple):
    """An attack is told of twice: when it arrives, and when the server confirms it."""

    frame: int
    confirmed: bool
    sender: int  # their `gameid`
    number: int  # among the sender's attacks
    rows: int
    seen: int  # the number of this player's latest attack that the sender knew of


class Targets(NamedTuple):
    frame: int
    players: tuple[int, ...]


Event = Key | Incoming | Targets


def read_events(listed: list[Any]) -> tuple[list[Event], int]:
    """Those that matter to the game, and its last frame."""
    events: list[Event] = []
    frame, has_ended = 0, False
    for number, item in enumerate(listed):
        try:
            before, frame = frame, read_count(read_table(item, "event"), "frame")
            if has_ended and frame != before:  # keys of the last frame may be listed after its end
                return events, before
            if frame < before:
                raise Problem("its times are out of order")
            if frame > MAX_ROUND_MINUTES * MINUTE:
                raise Problem("longer than the limit of {limit} minutes", limit=MAX_ROUND_MINUTES)
            kind = read_word(item.get("type"))
            has_ended = has_ended or kind == "end"
            if event := _read_event(frame, kind, item.get("data")):
                events.append(event)
        except Problem as problem:
            raise problem.at(f"events[{number}]") from None
    return events, frame


def _read_event(frame: int, kind: str, data: object) -> Event | None:
    if kind == "ige":  # a message from the server
        return _read_message(frame, read_table(data, "data"))
    if kind not in ("keydown", "keyup"):
        return None
    key = read_table(data, "data")
    name = read_word(key.get("key"))
    if name in ("undo", "redo"):
        raise Problem("a game with {name} in it is not supported", name=name)
    if name not in _BUTTONS:  # such as the keys that leave the game
        return None
    subframe = _SUBFRAME.read(key.get("subframe", 0), "subframe")
    return Key(frame, subframe, _BUTTONS[name], kind == "keydown", key.get("hoisted") is True)


def _read_message(frame: int, message: dict[str, Any]) -> Event | None:
    kind = read_word(message.get("type"))
    if kind == "custom":  # a room's host can change the well, the queue or the rules in mid-game
        raise Problem("a game with {name} in it is not supported", name="ige custom")
    if kind not in ("target", "interaction", "interaction_confirm"):
        return None
    data = read_table(message.get("data"), "data")
    if kind == "target":
        targets = read_list(data.get("targets"), "targets")[:MAX_SEATS]
        return Targets(frame, tuple(int(COUNT.read(each, "targets")) for each in targets))
    if read_word(data.get("type")) != "garbage":
        return None
    if data.get("size", 1) != 1:
        raise unsupported("garbageholesize", data["size"], 1)
    return Incoming(
        frame,
        confirmed=kind == "interaction_confirm",
        sender=read_count(data, "gameid"),
        number=read_count(data, "iid"),
        rows=int(WholeNumber(0, MAX_ROWS).read(data.get("amt"), "amt")),
        seen=read_count(data, "ackiid") if "ackiid" in data else 0,
    )
