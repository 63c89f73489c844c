"""A score as a record of its own, in JSON."""

import json

from chagok.core import schema
from chagok.core.problem import Problem
from chagok.core.text import parse_json
from chagok.match.games import GAMES
from chagok.match.ranking import Score, TableKey

VERSION = 1


def write_score(score: Score) -> bytes:
    table = {"version": VERSION} | score._asdict()
    del table["replay"]  # which is in the record's key
    return json.dumps(table).encode()


def read_score(data: bytes) -> Score:
    table = parse_json(data)
    if isinstance(table, dict):
        schema.take_version(table, VERSION)
    match table:
        case {
            "ladder": [str(game), str(mode), int(level), str(rules)],
            "label": str(label),
            "merit": int(merit),
            "score": int(score),
            "ticks": int(ticks),
            "pieces": int(pieces),
            "end": str(end),
            "statistics": dict(statistics),
            "splits": list(splits),
            "played": str(played),
        } if _known(game, mode) and _counts(
            abs(merit), score, ticks, pieces, *splits, *statistics.values()
        ):
            ladder, figures = TableKey(game, mode, level, rules), (merit, score, ticks, pieces)
            return Score(ladder, label, *figures, end, statistics, tuple(splits), played)
    raise Problem("not a score")


def _known(game: str, mode: str) -> bool:
    """A later release may have added modes."""
    return game in GAMES and mode in GAMES[game].modes


def _counts(*values: object) -> bool:
    return all(type(value) is int and 0 <= value < 2**256 for value in values)
