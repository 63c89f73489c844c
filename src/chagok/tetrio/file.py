"""Reading a TETR.IO replay. It is JSON: a `.ttrm` has a list of rounds, each a list of players,
and a `.ttr` has one player's game. Nothing in it is trusted.
"""

import hashlib
import json
import re
from typing import Any, NamedTuple

from chagok.core.inputs import Button
from chagok.core.problem import Phrase, Problem, plain
from chagok.core.schema import PlayerName, WholeNumber, brief
from chagok.core.slices import Sliced
from chagok.core.text import decode, parse_json
from chagok.core.ticks import MINUTE
from chagok.match.setup import MAX_SEATS
from chagok.tetrio.options import Number, Options, check_rules_version, read_options, unsupported

FILE_VERSION = 1
MAX_FILE_BYTES = 16 * 2**20
MAX_ROUNDS = 200
MAX_ROUND_MINUTES = 60
MAX_FILE_MINUTES = 600  # of all the players together
MAX_ROWS = 1000  # in one attack
NAME_LENGTH = 24

_BUTTONS = {
    "moveLeft": Button.LEFT,
    "moveRight": Button.RIGHT,
    "softDrop": Button.SOFT_DROP,
    "hardDrop": Button.HARD_DROP,
    "rotateCW": Button.CLOCKWISE,
    "rotateCCW": Button.ANTICLOCKWISE,
    "rotate180": Button.HALF_TURN,
    "hold": Button.HOLD,
}
_COUNT = WholeNumber(0, 2**53)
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


class Totals(NamedTuple):
    pieces: int
    lines: int
    attack: int


class Player(NamedTuple):
    """One player in one round."""

    place: int  # in the round's list, from 0
    name: str
    options: Options
    events: list[Event]
    frames: int  # the last one
    totals: Totals
    ending: str  # TETR.IO's word, such as "topout"
    survived: bool


class ReplayFile(NamedTuple):
    identity: str  # the same for every copy of the file, however it was saved
    played: str  # UTC, as in 2026-01-31T18:05, or nothing if the file does not say
    rounds: list[list[Player]]


def read_file(data: bytes) -> Sliced[ReplayFile]:
    if len(data) > MAX_FILE_BYTES:
        raise Problem("larger than the limit of {limit} MB", limit=MAX_FILE_BYTES >> 20)
    if not data:
        raise Problem("empty")
    top = parse_json(decode(data, MAX_FILE_BYTES))
    if not isinstance(top, dict):
        raise Problem("not a TETR.IO replay")
    _check_version(top)
    rounds, frames = [], 0
    for number, entries in enumerate(_rounds_in(top), 1):
        players = []
        for place, entry in enumerate(entries):
            yield
            try:
                if not _sat_out(entry):
                    players.append(_read_player(place, entry))
                    frames += players[-1].frames
            except Problem as problem:
                where = Phrase("round {round}, seat {seat}", round=number, seat=place)
                raise problem.at(where) from None
        if frames > MAX_FILE_MINUTES * MINUTE:
            raise Problem("longer than the limit of {limit} minutes", limit=MAX_FILE_MINUTES)
        rounds.append(players)
    if not any(rounds):
        raise Problem("it holds no game")
    played = re.match(r"\d{4}-\d\d-\d\dT\d\d:\d\d", _text(top.get("ts")), re.ASCII)
    return ReplayFile(_identity(top), played[0] if played else "", rounds)


def _identity(top: dict[str, Any]) -> str:
    try:
        return hashlib.sha256(json.dumps(top, sort_keys=True).encode()).hexdigest()[:16]
    except RecursionError:
        raise Problem("nested too deeply") from None


def _check_version(top: dict[str, Any]) -> None:
    if "replay" not in top and "data" in top:
        # The old layout has no version of its own, but its games say which rules they had.
        check_rules_version(_old_rules_version(top["data"]))
        raise Problem("this old layout of TETR.IO's files is not supported")
    if not isinstance(top.get("replay"), dict):
        raise Problem("not a TETR.IO replay")
    if top.get("version", FILE_VERSION) != FILE_VERSION:
        raise Problem(
            "version {found} of TETR.IO's files is not supported, only version {known}",
            found=brief(top["version"]),
            known=FILE_VERSION,
        )


def _old_rules_version(data: Any) -> object:
    try:
        game = data[0]["replays"][0] if isinstance(data, list) else data
        first = next(event for event in game["events"] if event["type"] == "full")
        return first["data"]["options"]["version"]
    except (LookupError, TypeError, StopIteration):
        raise Problem("this old layout of TETR.IO's files is not supported") from None


def _rounds_in(top: dict[str, Any]) -> list[list[Any]]:
    replay = top["replay"]
    if "rounds" not in replay:
        users = top.get("users")
        user = users[0] if isinstance(users, list) and users else None
        name = user.get("username") if isinstance(user, dict) else None
        return [[{"username": name, "replay": replay}]]
    rounds = _list(replay["rounds"], "rounds")
    if len(rounds) > MAX_ROUNDS:
        raise Problem("has {found} rounds; the most is {most}", found=len(rounds), most=MAX_ROUNDS)
    for entries in rounds:
        if (count := len(_list(entries, "rounds"))) > MAX_SEATS:
            raise Problem("has {found} players; the most is {most}", found=count, most=MAX_SEATS)
    return rounds


def _sat_out(entry: object) -> bool:
    """Somebody who has left a match may still be listed in its later rounds."""
    if not isinstance(entry, dict) or entry.get("active") is not False:
        return False
    return not (isinstance(entry.get("replay"), dict) and entry["replay"].get("events"))


def _read_player(place: int, entry: object) -> Player:
    player = _table(entry, "player")
    replay = _table(player.get("replay"), "replay")
    options = _table(replay.get("options"), "options")
    checked_options = read_options(options)
    results = _table(replay.get("results"), "results")
    events, frames = _read_events(_list(replay.get("events"), "events"))
    ending = _text(results.get("gameoverreason"))
    return Player(
        place,
        _read_name(player.get("username") or options.get("username")),
        checked_options,
        events,
        frames,
        _read_totals(_table(results.get("stats"), "stats")),
        ending,
        survived=player.get("alive", ending == "winner") is True,
    )


def _read_name(value: object) -> str:
    """An odd name is no reason to refuse a match, so it is made safe and short."""
    name: str = PlayerName(NAME_LENGTH).read(plain(_text(value).strip()[:NAME_LENGTH]), "username")
    return name


def _read_totals(stats: dict[str, Any]) -> Totals:
    garbage = _table(stats.get("garbage", {"attack": 0}), "garbage")
    return Totals(_count(stats, "piecesplaced"), _count(stats, "lines"), _count(garbage, "attack"))


def _read_events(listed: list[Any]) -> tuple[list[Event], int]:
    """Those that matter to the game, and its last frame."""
    events: list[Event] = []
    frame, has_ended = 0, False
    for number, item in enumerate(listed):
        try:
            before, frame = frame, _count(_table(item, "event"), "frame")
            if has_ended and frame != before:  # keys of the last frame may be listed after its end
                return events, before
            if frame < before:
                raise Problem("its times are out of order")
            if frame > MAX_ROUND_MINUTES * MINUTE:
                raise Problem("longer than the limit of {limit} minutes", limit=MAX_ROUND_MINUTES)
            kind = item.get("type")
            has_ended = has_ended or kind == "end"
            if event := _read_event(frame, kind, item.get("data")):
                events.append(event)
        except Problem as problem:
            raise problem.at(f"events[{number}]") from None
    return events, frame


def _read_event(frame: int, kind: object, data: object) -> Event | None:
    if kind == "ige":  # a message from the server
        return _read_message(frame, _table(data, "data"))
    if kind not in ("keydown", "keyup"):
        return None
    key = _table(data, "data")
    name = _text(key.get("key"))
    if name in ("undo", "redo"):
        raise Problem("a game with {name} in it is not supported", name=name)
    if name not in _BUTTONS:  # such as the keys that leave the game
        return None
    subframe = _SUBFRAME.read(key.get("subframe", 0), "subframe")
    return Key(frame, subframe, _BUTTONS[name], kind == "keydown", key.get("hoisted") is True)


def _read_message(frame: int, message: dict[str, Any]) -> Event | None:
    kind = message.get("type")
    if kind == "custom":  # a room's host can change the well, the queue or the rules in mid-game
        raise Problem("a game with {name} in it is not supported", name="ige custom")
    if kind not in ("target", "interaction", "interaction_confirm"):
        return None
    data = _table(message.get("data"), "data")
    if kind == "target":
        targets = _list(data.get("targets"), "targets")[:MAX_SEATS]
        return Targets(frame, tuple(int(_COUNT.read(each, "targets")) for each in targets))
    if data.get("type") != "garbage":
        return None
    if data.get("size", 1) != 1:
        raise unsupported("garbageholesize", data["size"], 1)
    return Incoming(
        frame,
        confirmed=kind == "interaction_confirm",
        sender=_count(data, "gameid"),
        number=_count(data, "iid"),
        rows=int(WholeNumber(0, MAX_ROWS).read(data.get("amt"), "amt")),
        seen=_count(data, "ackiid") if "ackiid" in data else 0,
    )


def _count(table: dict[str, Any], key: str) -> int:
    if key not in table:
        raise Problem("missing").at(key)
    return int(_COUNT.read(table[key], key))


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""


def _table(value: object, key: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Problem("missing, or not a table").at(key)
    return value


def _list(value: object, key: str) -> list[Any]:
    if not isinstance(value, list):
        raise Problem("missing, or not a list").at(key)
    return value
