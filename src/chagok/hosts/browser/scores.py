"""A score as a record of its own, in JSON."""

import json

from chagok.core import schema
from chagok.core.problem import Problem
from chagok.core.text import parse_json
from chagok.match.ranking import Score, TableKey, mode_of
from chagok.progress.records import are_counts

VERSION = 1


def write_score(score: Score) -> bytes:
    record = {"version": VERSION, "ladder": score.table} | score._asdict()
    del record["table"]  # it is stored as "ladder", and players' records already have that key
    del record["replay"]  # it is in the record's own key
    return json.dumps(record).encode()


def read_score(data: bytes) -> Score:
    """Raises a Problem for a damaged record, or for one of a mode from a later release."""
    record = parse_json(data)
    if isinstance(record, dict):
        schema.take_version(record, VERSION)
    match record:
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
        } if are_counts(abs(merit), score, ticks, pieces, *splits, *statistics.values()):
            table = TableKey(game, mode, level, rules)
            if mode_of(table):
                return Score(
                    table,
                    label,
                    merit,
                    score,
                    ticks,
                    pieces,
                    end,
                    statistics,
                    tuple(splits),
                    played,
                )
    raise Problem("not a score")
