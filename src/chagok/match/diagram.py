"""A position as plain text: rows from the top, and `key: value` lines for the rest."""

from chagok.blocks.rules import GARBAGE
from chagok.core import schema
from chagok.core.game import Position
from chagok.core.problem import Problem
from chagok.core.text import read_rows
from chagok.match.games import GAMES, Rules

VERSION = 1
_KEYS = ("version", "queue", "hold")


def read_diagram(text: str, rules: Rules, most_rows: int) -> Position:
    """The rows are checked here. The queue and the hold are as they were typed."""
    lines = text.replace("/", "\n").splitlines()
    keys = _read_keys([line for line in lines if ":" in line])
    drawn = "\n".join(line for line in lines if ":" not in line).upper().replace("_", ".")
    if rules.game == "blocks":
        drawn = drawn.replace("#", GARBAGE).replace("G", GARBAGE)
    kind = GAMES[rules.game]
    try:
        rows = read_rows(drawn, kind.piece_letters + kind.filler, rules.size[0], most_rows)
    except Problem as problem:
        raise problem.at("board" if rules.game == "blocks" else "field") from None
    queue = "".join(keys.get("queue", "").replace(",", " ").split())
    return Position(rows, queue, hold=keys.get("hold", ""))


def write_diagram(position: Position, rules: Rules) -> str:
    keys = zip(_KEYS, (VERSION, spaced_queue(position.queue, rules), position.hold), strict=True)
    # An empty well gets one row, to show what to fill in.
    rows = position.rows or ("." * rules.size[0],)
    return "\n".join([*(f"{key}: {value}" for key, value in keys if value), *reversed(rows)])


def spaced_queue(queue: str, rules: Rules) -> str:
    if rules.game == "blocks":
        return queue
    return " ".join(queue[at : at + 2] for at in range(0, len(queue), 2))


def _read_keys(lines: list[str]) -> dict[str, str]:
    table: dict[str, str] = {}
    for line in lines:
        key, _, value = line.partition(":")
        if schema.word(key) in table:
            raise Problem("given twice").at(schema.word(key)[:40])
        table[schema.word(key)] = value.strip()
    # The version comes first: a newer one may have keys that we would call unknown.
    schema.take_version(table, VERSION)
    return schema.entries(table, _KEYS)
