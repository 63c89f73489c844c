"""Reading a TETR.IO replay. It is JSON: a `.ttrm` has a list of rounds, each a list of players,
and a `.ttr` has one player's game. Nothing in it is trusted.
"""

import hashlib
import json
import re
from typing import Any, NamedTuple

from chagok.core.problem import Phrase, Problem, plain
from chagok.core.schema import PlayerName, brief
from chagok.core.slices import Sliced
from chagok.core.text import decode, parse_json
from chagok.core.ticks import MINUTE
from chagok.match.setup import MAX_SEATS
from chagok.tetrio.events import Event, read_events
from chagok.tetrio.options import Options, check_rules_version, read_options
from chagok.tetrio.values import read_count, read_list, read_table, read_text, read_word

FILE_VERSION = 1
MAX_FILE_BYTES = 16 * 2**20
MAX_ROUNDS = 200
MAX_FILE_MINUTES = 600  # of all the players together
NAME_LENGTH = 24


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
    played = re.match(r"\d{4}-\d\d-\d\dT\d\d:\d\d", read_text(top.get("ts")), re.ASCII)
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
    rounds = read_list(replay["rounds"], "rounds")
    if len(rounds) > MAX_ROUNDS:
        raise Problem("has {found} rounds; the most is {most}", found=len(rounds), most=MAX_ROUNDS)
    for entries in rounds:
        if (count := len(read_list(entries, "rounds"))) > MAX_SEATS:
            raise Problem("has {found} players; the most is {most}", found=count, most=MAX_SEATS)
    return rounds


def _sat_out(entry: object) -> bool:
    """Somebody who has left a match may still be listed in its later rounds."""
    if not isinstance(entry, dict) or entry.get("active") is not False:
        return False
    return not (isinstance(entry.get("replay"), dict) and entry["replay"].get("events"))


def _read_player(place: int, entry: object) -> Player:
    player = read_table(entry, "player")
    replay = read_table(player.get("replay"), "replay")
    options = read_table(replay.get("options"), "options")
    checked_options = read_options(options)
    results = read_table(replay.get("results"), "results")
    events, frames = read_events(read_list(replay.get("events"), "events"))
    ending = read_word(results.get("gameoverreason"))
    return Player(
        place,
        _read_name(player.get("username") or options.get("username")),
        checked_options,
        events,
        frames,
        _read_totals(read_table(results.get("stats"), "stats")),
        ending,
        survived=player.get("alive", ending == "winner") is True,
    )


def _read_name(value: object) -> str:
    """An odd name is no reason to refuse a match, so it is made safe and short."""
    name: str = PlayerName(NAME_LENGTH).read(
        plain(read_text(value).strip()[:NAME_LENGTH]), "username"
    )
    return name


def _read_totals(stats: dict[str, Any]) -> Totals:
    garbage = read_table(stats.get("garbage", {"attack": 0}), "garbage")
    return Totals(
        read_count(stats, "piecesplaced"), read_count(stats, "lines"), read_count(garbage, "attack")
    )
