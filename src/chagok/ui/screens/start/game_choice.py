"""What the player has chosen for one game: a mode, rules and a level. The settings keep it all."""

from typing import Any

from chagok.core.game_type import RuleOption
from chagok.match.games import GAMES, Rules, allowed_sizes
from chagok.match.setup import Seat, Setup, solo_setup
from chagok.modes.catalogue import modes_for, read_mode
from chagok.modes.mode import Mode
from chagok.modes.own import OwnMode
from chagok.ui.app import App
from chagok.ui.rule_choices import rule_choices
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
        return self._mode_for(self._last.mode) or next(iter(modes_for(self.rule_set).values()))

    def _mode_for(self, word: str) -> Mode | None:
        mode = read_mode(self.game.name, word)
        return modes_for(self.rule_set).get(mode.name) if isinstance(mode, OwnMode) else mode

    @property
    def modes(self) -> list[Mode]:
        """Each with the goal that was last chosen for it."""
        changed = [self._mode_for(word) for word in self._last.goals.split()]
        chosen = {mode.name: mode for mode in (*changed, self.mode) if mode}
        return list((modes_for(self.rule_set) | chosen).values())

    def choose_mode(self, mode: Mode) -> None:
        others = [each for each in self.modes if each.changed_values and each.name != mode.name]
        self.remember(mode=mode.as_word(), goals=" ".join(each.as_word() for each in others))

    # The rules

    @property
    def rule_sets(self) -> dict[str, Rules]:
        """This game's, by key. The first is the default."""
        choices = rule_choices(self._app).items()
        return {key: rules for key, rules in choices if rules.game == self.game.name}

    @property
    def rules_key(self) -> str:
        known = self.rule_sets
        return self._last.rules if self._last.rules in known else next(iter(known))

    @property
    def uses_a_file(self) -> bool:
        """This is known before the files have been read."""
        return self._last.rules not in ("", *self.game.rule_sets)

    @property
    def rule_set(self) -> Rules:
        return self.rule_sets[self.rules_key]

    def choose_rule_set(self, key: str) -> None:
        """It brings its own well and levels."""
        level = self.rule_sets[key].starting_levels[0]
        self.remember(rules=key, level=level, width=0, height=0, options="")

    @property
    def rules(self) -> Rules:
        """The rule set, with the player's changes."""
        rules = self.rule_set
        size = dict(zip(("width", "height"), rules.size, strict=True))
        for key in size:
            if getattr(self._last, key) in allowed_sizes(rules, key):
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
