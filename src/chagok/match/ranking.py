"""Which games compete with each other, and which of two is better."""

from typing import Any, NamedTuple

from chagok.core import schema
from chagok.core.text import parse_json
from chagok.match.games import Rules, game_of
from chagok.match.match import Match
from chagok.match.setup import Setup
from chagok.modes.catalogue import read_mode
from chagok.modes.mode import Mode


class TableKey(NamedTuple):
    """Names one score table. Only games that agree in all of these are ranked together.

    Stores keep these four values as they are.
    """

    game: str
    mode: str  # with its parameters, as `Mode.table_name` gives it
    level: int  # or, in a mode such as the puzzles, the number of the task
    rules: str  # as `rules_key` gives them

    @property
    def rule_changes(self) -> dict[str, Any]:
        return {part: keys for part, keys in self._parsed_rules().items() if part != "seed"}

    @property
    def seed(self) -> int | None:
        """The seed of all its games, in a table for a seed that the player chose."""
        seed = self._parsed_rules().get("seed")
        return seed if isinstance(seed, int) else None

    def _parsed_rules(self) -> dict[str, Any]:
        found = parse_json(self.rules)
        return found if isinstance(found, dict) else {}


class Score(NamedTuple):
    """One line of a score table."""

    table: TableKey
    label: str  # the rules' name
    merit: int  # higher is better, in every mode
    score: int
    ticks: int
    pieces: int
    end: str
    statistics: dict[str, int]
    splits: tuple[int, ...]
    played: str = ""  # the store fills in when, in local time, and the name of the replay
    replay: str = ""

    @property
    def mode(self) -> Mode:
        mode = mode_of(self.table)
        assert mode, "a store gives only the scores of modes that this release has"
        return mode


class Standing(NamedTuple):
    """Where a game came in its table, and the best before it."""

    rank: int
    games: int
    best: Score | None


def table_of(setup: Setup) -> TableKey:
    seat, mode = setup.seats[0], setup.mode
    rules = rules_key(seat.rules, setup.revision, seat.seed if setup.chosen_seed else None)
    return TableKey(seat.rules.game, mode.table_name(), mode.stored_level(seat.level), rules)


def mode_of(table: TableKey) -> Mode | None:
    """None for a table from a later release, whose game or mode this one lacks."""
    mode = read_mode(table.game, table.mode)
    return mode.with_stored_level(table.level) if mode else None


def rules_key(rules: Rules, revision: int, seed: int | None = None) -> str:
    """How the rules differ from the game's default set, names and looks aside.

    Only differences count, so that a rule added in a later release moves nobody's scores. For the
    same reason, a built-in set that has been corrected still has the key that it first had.

    A seed that the player chose counts as a change too, since they may know every piece in advance.
    """
    import json

    game = game_of(rules)
    default = game.rule_set_in(revision, game.default_rules.name)
    assert default
    played = game.uncorrected(rules, rules.name, revision)
    played = game.without_looks(played)._replace(name=default.name, theme=default.theme)
    changes = _changes(schema.write(played), schema.write(default))
    if seed is not None:
        changes["seed"] = seed
    return json.dumps(changes, sort_keys=True, separators=(",", ":"))


def _changes(table: dict[str, Any], default: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _changes(value, default.get(key, {})) if isinstance(value, dict) else value
        for key, value in table.items()
        if value != default.get(key)
    }


def score_of(match: Match) -> Score | None:
    """A finished game's line in its score table, if its mode ranks it."""
    setup, game = match.setup, match.games[0]
    if not (match.end and setup.scored and setup.mode.scored):
        return None
    merit = setup.mode.merit(game)
    if merit is None:
        return None
    return Score(
        table_of(setup),
        setup.rules_label,
        merit,
        game.score,
        game.elapsed,
        game.pieces,
        match.end.value,
        match.statistics(0),
        game.splits,
    )
