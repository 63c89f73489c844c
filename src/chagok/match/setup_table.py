"""A set-up as a table of plain values: a replay's header, and the server's `start` message.

Older releases refuse a key that they do not know. So a rule is left out if the match's revision
lacks it, and `parameters` is left out if the mode has nothing to record.
"""

from typing import Any

from chagok.core import schema
from chagok.core.exchange import TABLE, Exchange, exchange_in, one_rate
from chagok.core.inputs import Handling
from chagok.core.position import MAX_QUEUE, Position
from chagok.core.problem import Problem
from chagok.core.rules import FIRST_REVISION, NEWEST_REVISION, as_in_revision, write_for_revision
from chagok.core.schema import Flag, ListOf, OneOf, PlayerName, ShortText, WholeNumber
from chagok.core.text import read_rows
from chagok.core.ticks import SECOND
from chagok.match.games import Rules, game_of, read_rules, write_rules
from chagok.match.setup import (
    ENGINE_LEVEL,
    FIRST_REVISION_SEATS,
    FIRST_TO,
    MAX_SEATS,
    SEED,
    STRENGTH,
    Seat,
    Setup,
    allowed_levels,
)
from chagok.modes.catalogue import RACE, TRIAL, VERSUS, modes_for
from chagok.modes.mode import Mode

_SEAT_FIELDS: dict[str, schema.Kind] = {
    "seed": SEED,
    "level": WholeNumber(0, 9999),  # checked again once the mode is known
    "name": PlayerName(24),
    "strength": STRENGTH,
    "team": WholeNumber(0, MAX_SEATS // 2),
    "bot": WholeNumber(0, ENGINE_LEVEL),
}
_SETUP_FIELDS: dict[str, schema.Kind] = {
    "countdown": WholeNumber(0, 10 * SECOND),
    "scored": Flag(),
    "first_to": FIRST_TO,
    "online": Flag(),
    "chosen_seed": Flag(),
}


def write_setup(setup: Setup) -> dict[str, Any]:
    mode = setup.mode
    table: dict[str, Any] = {
        "revision": setup.revision,
        "mode": mode.name,
        "seats": [_write_seat(seat, setup.revision) for seat in setup.seats],
        "countdown": setup.countdown,
        "scored": setup.scored,
        "first_to": setup.first_to,
        "exchange": _write_exchange(setup),
    }
    if setup.online:
        table["online"] = True
    if setup.chosen_seed:
        table["chosen_seed"] = True
    if mode.recorded_values:
        table["parameters"] = mode.recorded_values
    return table


def _write_exchange(setup: Setup) -> object:
    if setup.revision == FIRST_REVISION:
        return setup.exchange.to_rows
    return schema.write(setup.exchange)


def _write_seat(seat: Seat, revision: int) -> dict[str, Any]:
    return seat._asdict() | {
        "rules": write_rules(seat.rules, revision),
        "handling": write_for_revision(seat.handling, revision),
        "start": write_position(seat.start),
    }


def write_position(position: Position) -> dict[str, Any]:
    """Rows are written as people draw them, from the top down."""
    return position._asdict() | {"rows": position.rows[::-1]}


def read_setup(table: object) -> Setup:
    revision = _read_revision(table)
    found = schema.entries(table, (*Setup._fields, "parameters"))
    schema.require(found, ("mode", "seats"))
    fields = _read_plain(found, _SETUP_FIELDS)
    fewest = 2 if fields.get("online") else 1
    most = FIRST_REVISION_SEATS if revision == FIRST_REVISION else MAX_SEATS
    seats = ListOf(_SeatKind(revision), fewest, most).read(found["seats"], "seats")
    mode = _read_mode(found, seats, revision)
    if mode.task_parameter and "parameters" not in found:
        # A replay of format 1 has a puzzle's number in place of its level.
        mode = mode.read_values({mode.task_parameter: seats[0].level})
        seats = (seats[0]._replace(level=seats[0].rules.starting_levels[0]),)
    for number, seat in enumerate(seats):
        allowed_levels(seat.rules).read(seat.level, f"seats[{number}].level")
    mode.check_position(seats[0].start)
    return Setup(mode, seats, exchange=_read_exchange(found, revision), revision=revision, **fields)


def _read_exchange(found: dict[str, Any], revision: int) -> Exchange:
    if "exchange" not in found:
        return exchange_in(revision)
    if revision == FIRST_REVISION:
        read = one_rate(TABLE.read(found["exchange"], "exchange"))
    else:
        read = schema.read(found["exchange"], Exchange(), "exchange")
    # A table that went down would let a step of a chain send less than nothing.
    return Exchange(tuple(sorted(read.to_nuisance)), tuple(sorted(read.to_rows)), read.gathering)


def _read_revision(table: object) -> int:
    """This is read first, since a newer revision may have keys that we would call unknown."""
    if not isinstance(table, dict):
        return FIRST_REVISION  # and the table is refused next
    revision = int(WholeNumber(FIRST_REVISION, 2**31).read(table.get("revision"), "revision"))
    schema.check_version(revision, NEWEST_REVISION)
    return revision


def _read_mode(found: dict[str, Any], seats: tuple[Seat, ...], revision: int) -> Mode:
    modes: dict[str, Mode] = {VERSUS.name: VERSUS}
    if revision != FIRST_REVISION:
        modes[RACE.name] = RACE
    if len(seats) == 1:
        from chagok.modes.retry import RETRIES  # a launch does without

        game = seats[0].rules.game
        modes = modes_for(seats[0].rules) | {mode.name: mode for mode in (TRIAL, RETRIES[game])}
    if str(found["mode"]).startswith("tetrio") and not found.get("online"):
        modes = modes | _imported_modes(seats)
    mode = modes[OneOf(*modes).read(found["mode"], "mode")]
    return mode.read_values(found.get("parameters", {}), "parameters")


def _imported_modes(seats: tuple[Seat, ...]) -> dict[str, Mode]:
    from chagok.modes.imported import imported_modes  # a launch does without

    all_blocks = all(seat.rules.game == "blocks" for seat in seats)
    return imported_modes(len(seats)) if all_blocks else {}


class _SeatKind(schema.TableOf):
    def __init__(self, revision: int) -> None:
        super().__init__(Seat._fields, schema.Kind())
        self._revision = revision

    def read(self, value: object, key: str) -> Seat:
        found = schema.entries(value, Seat._fields, key)
        schema.require(found, ("rules", "seed", "level"), key)
        try:
            if not isinstance(found["rules"], dict):
                raise Problem("missing").at("rules")
            rules = read_rules(found["rules"], revision=self._revision)
            usual_handling = as_in_revision(Handling(), self._revision)
            return Seat(
                rules,
                handling=schema.read(found.get("handling", {}), usual_handling, "handling"),
                start=read_position(found.get("start", {}), rules),
                **_read_plain(found, _SEAT_FIELDS),
            )
        except Problem as problem:
            raise problem.at(key) from None


def read_position(table: object, rules: Rules) -> Position:
    """A position from its table, checked against the rules."""
    game, (width, height) = game_of(rules), rules.size
    found = schema.entries(table, Position._fields, "start")
    letters = game.piece_letters(rules)
    rows = read_rows(found.get("rows", ()), letters + game.filler, width, height + game.hidden_rows)
    queue = ShortText(MAX_QUEUE).read(found.get("queue", ""), "queue").upper()
    if stray := queue.strip(letters):
        raise OneOf(*letters).refuse(stray[0], "queue")
    goal = int(WholeNumber(0, 99).read(found.get("goal", 0), "goal"))
    hold = ShortText(1).read(found.get("hold", ""), "hold").upper()
    position = Position(rows, queue, goal, hold)
    game.check_position(position)
    if hold:
        OneOf(*letters).read(hold, "hold")
    return position


def checked_position(position: Position, rules: Rules) -> Position:
    """The position as a replay would give it back. Raises a Problem if a replay could not."""
    return read_position(write_position(position), rules)


def _read_plain(found: dict[str, Any], kinds: dict[str, schema.Kind]) -> dict[str, Any]:
    return {name: kind.read(found[name], name) for name, kind in kinds.items() if name in found}
