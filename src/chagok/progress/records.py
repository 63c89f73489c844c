"""The history's records as bytes. Each is a JSON object with a version."""

import json
from typing import Any, NamedTuple

from chagok.core import schema
from chagok.core.problem import Problem
from chagok.core.text import parse_json
from chagok.progress.attempt import Attempt
from chagok.progress.daily import is_day
from chagok.progress.totals import Totals

VERSION = 1
DAYS_VERSION = 2  # which added the last two totals, those of reviews
_FIRST_TOTALS = Totals._fields.index("reviewed")  # how many version 1 has
MAX_COUNT = 2**256  # more than any score, and still small enough to divide as a float

Days = dict[str, dict[str, Totals]]  # by day, and then by game


class Feats(NamedTuple):
    """What the player has achieved. Both are by game."""

    beaten: dict[str, frozenset[int]]  # the levels of bots
    dailies: dict[str, frozenset[str]]  # the days whose challenge is done


def are_counts(*values: Any) -> bool:
    """Whether all are whole numbers from 0 up. A bool is not one, though it is an `int`."""
    # With no loop of our own, since the profile checks tens of thousands as it opens.
    return set(map(type, values)) == {int} and min(values) >= 0 and max(values) < MAX_COUNT


def write_record(fields: dict[str, Any], version: int = VERSION) -> bytes:
    return json.dumps({"version": version} | fields, separators=(",", ":")).encode()


def read_record(data: bytes, newest: int = VERSION) -> dict[str, Any]:
    record = parse_json(data)
    if not isinstance(record, dict):
        raise damaged_record()
    schema.take_version(record, newest)
    return record


def damaged_record() -> Problem:
    return Problem("this record is damaged")


def write_attempt(attempt: Attempt) -> bytes:
    """A field that has its default is left out."""
    defaults = Attempt._field_defaults
    fields = attempt._asdict().items()
    return write_record({name: value for name, value in fields if value != defaults.get(name)})


def read_attempt(data: bytes) -> Attempt:
    fields: dict[str, Any] = Attempt._field_defaults | {"bots_beaten": []} | read_record(data)
    levels = fields["bots_beaten"]
    if fields.keys() != set(Attempt._fields) or not isinstance(levels, list):
        raise damaged_record()
    for name, kind in Attempt.__annotations__.items():
        if name != "bots_beaten" and type(fields[name]) is not kind:
            raise damaged_record()
    numbers = [value for value in fields.values() if type(value) is int]
    attempt = Attempt(**fields)._replace(bots_beaten=tuple(levels))
    if not are_counts(*numbers, *levels) or not is_day(attempt.day):
        raise damaged_record()
    return attempt


def write_days(days: Days) -> bytes:
    """A month with no review keeps the first version, so that an older release can read it."""
    if any(totals.reviewed for games in days.values() for totals in games.values()):
        return write_record({"days": days}, DAYS_VERSION)
    shorter = {
        day: {game: totals[:_FIRST_TOTALS] for game, totals in games.items()}
        for day, games in days.items()
    }
    return write_record({"days": shorter})


def read_days(data: bytes) -> Days:
    stored = read_record(data, DAYS_VERSION).get("days")
    if not isinstance(stored, dict):
        raise damaged_record()
    days: Days = {}
    for day, games in stored.items():
        if not is_day(day) or not isinstance(games, dict):
            raise damaged_record()
        days[day] = {game: _read_totals(numbers) for game, numbers in games.items()}
    return days


def _read_totals(numbers: object) -> Totals:
    lengths = _FIRST_TOTALS, len(Totals._fields)
    if isinstance(numbers, list) and len(numbers) in lengths and are_counts(*numbers):
        return Totals(*numbers)
    raise damaged_record()


def write_feats(feats: Feats) -> bytes:
    return write_record(
        {
            "beaten": {game: sorted(levels) for game, levels in feats.beaten.items()},
            "dailies": {game: sorted(days) for game, days in feats.dailies.items()},
        }
    )


def read_feats(data: bytes) -> Feats:
    record = read_record(data)
    feats = Feats(_read_sets(record.get("beaten"), int), _read_sets(record.get("dailies"), str))
    if not all(is_day(day) for days in feats.dailies.values() for day in days):
        raise damaged_record()
    return feats


def _read_sets(by_game: object, kind: type) -> dict[str, frozenset[Any]]:
    if not isinstance(by_game, dict):
        raise damaged_record()
    for members in by_game.values():
        if not isinstance(members, list) or any(type(each) is not kind for each in members):
            raise damaged_record()
    return {game: frozenset(members) for game, members in by_game.items()}
