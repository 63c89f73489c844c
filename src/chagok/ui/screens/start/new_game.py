"""Choosing a mode, the rules, a level and a well."""

from functools import partial

from chagok.core import schema
from chagok.core.game_type import RuleOption
from chagok.match.games import GAMES, Rules
from chagok.match.setup import Seat, solo_setup
from chagok.modes.catalogue import MODES, default_mode, read_mode
from chagok.modes.mode import Parameter
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry, MenuScreen, chooser
from chagok.ui.scene.page import Hint
from chagok.ui.stored.settings import LastGame


class NewGameScreen(MenuScreen):
    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self._game = GAMES[game]
        last: LastGame = getattr(app.settings, game)
        self._mode = read_mode(game, last.mode) or default_mode(game)
        self._modes = dict(MODES[game])  # each with the parameters that were last chosen for it
        self._choose_rules(last.rules)
        if last.level in self._rules().starting_levels:
            self._level = last.level

    def title(self) -> str:
        return self.app.say(self._game.title)

    def entries(self) -> list[Entry]:
        entries = [self._mode_entry()]
        if not self._mode.task_parameter:  # a task brings its own rules and well
            entries += [
                *map(self._parameter_entry, self._mode.parameters),
                *self._rules_and_level_entries(),
                *map(self._option_entry, self._game.options),
                self._size_entry("width", self.app.say("Width")),
                self._size_entry("height", self.app.say("Height")),
            ]
        # Enter starts the game from any line.
        return [entry._replace(pick=self._start) for entry in entries]

    def hints(self, entry: Entry) -> tuple[Hint, ...]:
        return self.hints_to_start()

    # The mode

    def _mode_entry(self) -> Entry:
        say = self.app.say

        def choose(name: str) -> None:
            self._modes[self._mode.name] = self._mode
            self._mode = self._modes[name]

        def show(name: str) -> str:
            return say(self._modes[name].title)

        about = self._mode.description().render(self.app.translate)
        return chooser(say("Mode"), list(self._modes), self._mode.name, choose, about, show)

    def _parameter_entry(self, parameter: Parameter) -> Entry:
        value = self._mode.values[parameter.name]

        def choose(chosen: int) -> None:
            self._mode = self._mode.with_values(**{parameter.name: chosen})

        choices = sorted({*parameter.choices, value})  # a settings file may hold any value
        about = self._mode.description().render(self.app.translate)
        label = self.app.say(parameter.title)
        return chooser(label, choices, value, choose, about, "{:,}".format)

    # The rules

    def _choose_rules(self, name: str) -> None:
        self._rule_set: Rules = self._game.rule_sets.get(name, self._game.default_rules)
        self._level = self._rule_set.starting_levels[0]
        self._size = dict(zip(("width", "height"), self._rule_set.size, strict=True))
        self._options = {option: option.value_in(self._rule_set) for option in self._game.options}

    def _rules(self) -> Rules:
        """The rule set, with the player's changes."""
        rules = self._rule_set.resized(**self._size)
        for option, value in self._options.items():
            rules = option.set_in(rules, value)
        return rules

    def _rules_and_level_entries(self) -> list[Entry]:
        say, game, rules = self.app.say, self._game, self._rule_set
        note = say(game.rule_notes[rules.name])
        set_level = partial(setattr, self, "_level")
        speed = say("How fast the pieces fall at the start.")
        return [
            chooser(say("Rules"), list(game.rule_sets), rules.name, self._choose_rules, note),
            chooser(say("Level"), rules.starting_levels, self._level, set_level, speed),
        ]

    def _option_entry(self, option: RuleOption) -> Entry:
        def choose(value: int) -> None:
            self._options[option] = value

        say, choices = self.app.say, option.choices(self._rule_set)
        return chooser(say(option.title), choices, self._options[option], choose, say(option.about))

    def _size_entry(self, key: str, label: str) -> Entry:
        def choose(cells: int) -> None:
            self._size[key] = cells

        about = self.app.say("Scores in a well of another size are ranked apart.")
        choices = schema.span_of(self._rule_set.well, key)
        return chooser(label, choices, self._size[key], choose, about)

    def _start(self) -> None:
        app = self.app
        choice = LastGame(self._mode.as_word(), self._rule_set.name, self._level)
        app.change(app.settings.changed(**{self._game.name: choice}))
        if self._mode.task_parameter:
            app.replace(routes.Puzzles())
        else:
            seat = Seat(self._rules(), app.random(), self._level)
            app.replace(routes.Play(solo_setup(self._mode, seat)))
