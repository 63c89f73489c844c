"""Which games compete with each other, and which of two is better."""

from typing import Any, NamedTuple

from chagok.core import schema
from chagok.core.game import End, elapsed
from chagok.match.games import GAMES, Rules, rules_label
from chagok.match.match import Match
from chagok.match.setup import Setup


class TableKey(NamedTuple):
    """Only games that agree in all of these are ranked together."""

    game: str
    mode: str
    level: int
    rules: str  # the resolved rules, as `rules_key` gives them


class Score(NamedTuple):
    ladder: TableKey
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
    def race(self) -> bool:
        return GAMES[self.ladder.game].modes[self.ladder.mode].race

    @property
    def puzzle(self) -> bool:
        return GAMES[self.ladder.game].modes[self.ladder.mode].puzzle


class Standing(NamedTuple):
    """Where a game came on its ladder, and the best before it."""

    rank: int
    games: int
    best: Score | None


def table_of(setup: Setup) -> TableKey:
    seat = setup.seats[0]
    return TableKey(seat.rules.game, setup.mode, seat.level, rules_key(seat.rules))


def rules_key(rules: Rules) -> str:
    """How the rules differ from the game's default set, names and looks aside.

    Only differences count, so that a rule added in a later release moves nobody's scores.
    """
    import json

    default = GAMES[rules.game].default_rules
    played = rules._replace(name=default.name, theme=default.theme)
    changes = _changes(schema.write(played), schema.write(default))
    return json.dumps(changes, sort_keys=True, separators=(",", ":"))


def _changes(table: dict[str, Any], default: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _changes(value, default[key]) if isinstance(value, dict) else value
        for key, value in table.items()
        if value != default[key]
    }


def score_of(match: Match) -> Score | None:
    """A finished game's entry in the score table. A race counts only if it was completed."""
    setup, game = match.setup, match.games[0]
    race = game.deal.mode.race
    if not setup.scored or match.versus or not match.end or game.deal.mode.practice:
        return None
    if race and match.end is not End.GOAL:
        return None
    return Score(
        table_of(setup),
        rules_label(setup.seats[0].rules),
        -elapsed(game) if race else game.score,
        game.score,
        elapsed(game),
        game.pieces,
        match.end.value,
        game.statistics(),
        game.splits,
    )
