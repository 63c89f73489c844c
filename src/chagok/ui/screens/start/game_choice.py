"""What the player has chosen for one game: a mode, rules and a level. The settings keep it all."""

from typing import Any

from chagok.core import schema
from chagok.core.game_type import RuleOption
from chagok.match.games import GAMES, Rules
from chagok.match.setup import Seat, Setup, solo_setup
from chagok.modes.catalogue import MODES, default_mode, read_mode
from chagok.modes.mode import Mode
from chagok.ui.app import App
from chagok.ui.stored.settings import LastGame


class GameChoice:
    """A settings file may hold anything, so whatever is not allowed falls back to a default."""

    def __init__(self, app: App, game: str) -> None:
        self._app, self.game = app, GAMES[game]

    @property
    def _last(self) -> LastGame:
        last: LastGame = getattr(self._app.settings, self.game.name)
        return last

    def remember(self, **values: Any) -> None:
        last = self._last._replace(**values)
        self._app.change(self._app.settings.changed(**{self.game.name: last}))

    # The mode

    @property
    def mode(self) -> Mode:
        return read_mode(self.game.name, self._last.mode) or default_mode(self.game.name)

    @property
    def modes(self) -> list[Mode]:
        """Each with the goal that was last chosen for it."""
        changed = [read_mode(self.game.name, word) for word in self._last.goals.split()]
        chosen = {mode.name: mode for mode in (*changed, self.mode) if mode}
        return list((MODES[self.game.name] | chosen).values())

    def choose_mode(self, mode: Mode) -> None:
        others = [each for each in self.modes if each.changed_values and each.name != mode.name]
        self.remember(mode=mode.as_word(), goals=" ".join(each.as_word() for each in others))

    # The rules

    @property
    def rule_set(self) -> Rules:
        rules: Rules = self.game.rule_sets.get(self._last.rules, self.game.default_rules)
        return rules

    def choose_rule_set(self, name: str) -> None:
        """It brings its own well and levels."""
        level = self.game.rule_sets[name].starting_levels[0]
        self.remember(rules=name, level=level, width=0, height=0, options="")

    @property
    def rules(self) -> Rules:
        """The rule set, with the player's changes."""
        rules = self.rule_set
        size = dict(zip(("width", "height"), rules.size, strict=True))
        for key in size:
            if getattr(self._last, key) in schema.span_of(rules.well, key):
                size[key] = getattr(self._last, key)
        rules = rules.resized(**size)
        for option in self.game.options:
            for value in option.choices(rules):
                if f"{option.name}={value}" in self._last.options.split():
                    rules = option.set_in(rules, value)
        return rules

    def choose_option(self, option: RuleOption, value: int) -> None:
        rules = option.set_in(self.rules, value)
        self.remember(options=" ".join(f"{o.name}={o.value_in(rules)}" for o in self.game.options))

    @property
    def level(self) -> int:
        levels = self.rule_set.starting_levels
        return self._last.level if self._last.level in levels else levels[0]

    def setup(self, mode: Mode, seed: int = 0) -> Setup:
        return solo_setup(mode, Seat(self.rules, seed, self.level))
