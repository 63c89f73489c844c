"""A position as plain text: rows from the top, and `key: value` lines for the rest.

queue: TIO
hold: S
XX........
X...XXXXXX
"""

from chagok.core import schema
from chagok.core.position import Position
from chagok.core.problem import Problem
from chagok.core.text import read_rows
from chagok.match.games import Rules, game_of

VERSION = 1
_KEYS = ("version", "queue", "hold")


def read_diagram(text: str, rules: Rules, most_rows: int) -> Position:
    """The rows are checked here. The queue and the hold are as they were typed."""
    game, (width, _) = game_of(rules), rules.size
    lines = game.as_diagram(text, width).replace("/", "\n").splitlines()
    keys = _read_keys([line for line in lines if ":" in line])
    drawn = "\n".join(line for line in lines if ":" not in line).upper().replace("_", ".")
    letters = game.piece_letters(rules)
    for alias in game.filler_aliases:
        if alias not in letters:
            drawn = drawn.replace(alias, game.filler)
    try:
        rows = read_rows(drawn, letters + game.filler, width, most_rows)
    except Problem as problem:
        raise problem.at(game.well_word) from None
    queue = "".join(keys.get("queue", "").replace(",", " ").split())
    return Position(rows, queue, hold=keys.get("hold", ""))


def write_diagram(position: Position, rules: Rules) -> str:
    values = VERSION, spaced_queue(position.queue, rules), position.hold
    keys = [f"{key}: {value}" for key, value in zip(_KEYS, values, strict=True) if value]
    return "\n".join([*keys, *rows_from_the_top(position, rules)])


def rows_from_the_top(position: Position, rules: Rules) -> list[str]:
    """An empty well gets one row, to show what to fill in."""
    width, _ = rules.size
    return list(reversed(position.rows)) or ["." * width]


def spaced_queue(queue: str, rules: Rules) -> str:
    """Where a piece has several letters, a space goes between pieces."""
    size = game_of(rules).letters_a_piece
    if size == 1:
        return queue
    return " ".join(queue[at : at + size] for at in range(0, len(queue), size))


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
