"""Everything that is settled before a match starts. A replay's header is one of these."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from chagok.core import schema
from chagok.core.game import PRACTICE, TRIAL, VERSUS, Mode, Position
from chagok.core.inputs import Handling
from chagok.core.prng import MAX_SEED
from chagok.core.problem import Problem
from chagok.core.schema import Flag, ListOf, OneOf, ShortText, WholeNumber
from chagok.core.text import read_rows
from chagok.core.ticks import SECOND
from chagok.match.games import GAMES, Rules, read_rules, without_hard_drop, write_rules

# Raise this when the same inputs would play out differently, and keep the old way playing.
RULES_REVISION = 1
MAX_SEATS = 8
MAX_QUEUE = 1000  # letters
COUNTDOWN, VERSUS_COUNTDOWN = 2 * SECOND, 3 * SECOND
# The nuisance that 1, 2... rows are worth. With these, bots of one level are evenly matched.
EXCHANGE = (1, 2, 4, 5, 6, 8, 9, 10)
_UNLISTED_MODES = {mode.name: mode for mode in (VERSUS, TRIAL)}


class Seat(NamedTuple):
    """One player and their well."""

    rules: Rules
    seed: int
    level: int
    handling: Handling = Handling()
    start: Position = Position()
    name: str = ""
    strength: int = 100  # per cent of their attacks that this player sends
    team: int = 0  # 0 for none
    bot: int = 0  # its level; 0 for a person


class Setup(NamedTuple):
    mode: str
    seats: tuple[Seat, ...]
    countdown: int = 0
    scored: bool = True
    first_to: int = 1
    exchange: tuple[int, ...] = EXCHANGE
    online: bool = False  # attacks come as events, from a server

    def mode_for(self, seat: Seat) -> Mode:
        return _UNLISTED_MODES.get(self.mode) or GAMES[seat.rules.game].modes[self.mode]

    @property
    def people(self) -> list[int]:
        """The seats that no bot has."""
        return [number for number, seat in enumerate(self.seats) if not seat.bot]

    def with_bots(self, levels: Sequence[int]) -> "Setup":
        """A level for each seat, or 0 for a person. What a bot plays is never scored."""
        seats = (seat._replace(bot=level) for seat, level in zip(self.seats, levels, strict=True))
        return self._replace(seats=tuple(seats), scored=self.scored and not any(levels))

    def reseeded(self, seed: int) -> "Setup":
        return self._replace(seats=tuple(seat._replace(seed=seed) for seat in self.seats))


def solo_setup(mode: str, seat: Seat) -> Setup:
    if mode == PRACTICE.name:
        return Setup(mode, (seat,), scored=False)
    return Setup(mode, (seat,), COUNTDOWN)


def versus_setup(
    rules: Sequence[Rules], seed: int, strengths: Sequence[int], hard_drop: bool = True
) -> Setup:
    """One seed for all, so that players of the same game get the same pieces."""
    played = [each if hard_drop else without_hard_drop(each) for each in rules]
    seats = [
        Seat(each, seed, each.starting_levels[0], strength=strength)
        for each, strength in zip(played, strengths, strict=True)
    ]
    return Setup(VERSUS.name, tuple(seats))


def puzzle_setup(number: int) -> Setup:
    """A puzzle's number stands where a level would."""
    from chagok.chains.puzzles import PUZZLES

    seat = Seat(GAMES["chains"].default_rules, 0, number, start=PUZZLES[number - 1].start)
    return Setup("puzzle", (seat,))


SEED, STRENGTH, FIRST_TO = WholeNumber(0, MAX_SEED), WholeNumber(10, 400), WholeNumber(1, 99)
BOT_LEVEL = WholeNumber(1, 10)
NAME = ShortText(16)  # that a player may choose
USUAL_BOT, MOST_BOTS = 3, 3
_SEAT_FIELDS = {
    "seed": SEED,
    "name": ShortText(24),
    "strength": STRENGTH,
    "team": WholeNumber(0, MAX_SEATS),
    "bot": WholeNumber(0, BOT_LEVEL.high),
}
_SETUP_FIELDS = {
    "countdown": WholeNumber(0, 10 * SECOND),
    "scored": Flag(),
    "first_to": FIRST_TO,
    "online": Flag(),
    "exchange": ListOf(WholeNumber(1, 1000), 1, 40),
}


def level_kind(rules: Rules) -> WholeNumber:
    return WholeNumber(rules.starting_levels[0], rules.starting_levels[-1])


def write_setup(setup: Setup) -> dict[str, Any]:
    seats = [
        seat._asdict()
        | {
            "rules": write_rules(seat.rules),
            "handling": schema.write(seat.handling),
            "start": seat.start._asdict() | {"rows": seat.start.rows[::-1]},
        }
        for seat in setup.seats
    ]
    table = {"revision": RULES_REVISION} | setup._asdict() | {"seats": seats}
    return {key: value for key, value in table.items() if value or key != "online"}


def read_setup(table: object) -> Setup:
    # The revision comes first: a newer one may have keys that we would call unknown.
    if isinstance(table, dict):
        revision = WholeNumber(1, 2**31).read(table.get("revision"), "revision")
        schema.check_version(int(revision), RULES_REVISION)
    found = schema.entries(table, ("revision", *Setup._fields))
    schema.require(found, ("mode", "seats"))
    seats = ListOf(_SeatKind(), 1, MAX_SEATS).read(found["seats"], "seats")
    modes = (*GAMES[seats[0].rules.game].modes, TRIAL.name) if len(seats) == 1 else (VERSUS.name,)
    mode = OneOf(*modes).read(found["mode"], "mode")
    if mode == "puzzle" and not seats[0].start.queue:
        raise Problem("missing").at("start.queue")
    setup = Setup(mode, seats)._replace(**_read_plain(found, _SETUP_FIELDS))
    if setup.online and len(seats) == 1:
        raise ListOf(_SeatKind(), 2, MAX_SEATS).refuse(found["seats"], "seats")
    return setup._replace(exchange=tuple(sorted(setup.exchange)))


class _SeatKind(schema.TableOf):
    def __init__(self) -> None:
        super().__init__(Seat._fields, schema.Kind())

    def read(self, value: object, key: str) -> Seat:
        found = schema.entries(value, Seat._fields, key)
        schema.require(found, ("rules", "seed", "level"), key)
        try:
            if not isinstance(found["rules"], dict):
                raise Problem("missing").at("rules")
            rules = read_rules(found["rules"])
            start = read_position(found.get("start", {}), rules)
            levels = WholeNumber(1, 9999) if start.goal else level_kind(rules)
            return Seat(
                rules,
                level=int(levels.read(found["level"], "level")),
                handling=schema.read(found.get("handling", {}), Handling(), "handling"),
                start=start,
                **_read_plain(found, _SEAT_FIELDS),
            )
        except Problem as problem:
            raise problem.at(key) from None


def read_position(table: object, rules: Rules) -> Position:
    kind, (width, height) = GAMES[rules.game], rules.size
    found = schema.entries(table, Position._fields, "start")
    letters = kind.piece_letters
    rows = read_rows(found.get("rows", ()), letters + kind.filler, width, height + kind.hidden_rows)
    queue = ShortText(MAX_QUEUE).read(found.get("queue", ""), "queue").upper()
    if queue.strip(letters):
        raise OneOf(*letters).refuse(queue.strip(letters)[0], "queue")
    if rules.game == "chains" and len(queue) % 2:
        raise Problem("ends with half a pair").at("queue")
    if rules.game == "blocks" and any("." not in row for row in rows):
        raise Problem("has a full row, which would have cleared")
    goal = WholeNumber(0, 99 if rules.game == "chains" else 0).read(found.get("goal", 0), "goal")
    hold = ShortText(1).read(found.get("hold", ""), "hold").upper()
    if hold and rules.game == "chains":
        raise Problem("this is for Blocks").at("hold")
    return Position(rows, queue, int(goal), hold and OneOf(*letters).read(hold, "hold"))


def checked_position(position: Position, rules: Rules) -> Position:
    return read_position(position._asdict() | {"rows": position.rows[::-1]}, rules)


def _read_plain(found: dict[str, Any], kinds: dict[str, schema.Kind]) -> dict[str, Any]:
    return {name: kind.read(found[name], name) for name, kind in kinds.items() if name in found}
