"""A game's options: the mode's goal, the rules, the level and the well."""

from chagok.core import schema
from chagok.core.game_type import RuleOption
from chagok.modes.mode import Parameter
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry, OptionsScreen, chooser
from chagok.ui.scene.page import Part
from chagok.ui.screens.start.game_choice import GameChoice
from chagok.ui.screens.start.pictures import mode_picture


class GameOptionsScreen(OptionsScreen):
    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self._choice = GameChoice(app, game)

    def title(self) -> str:
        return self.app.say("Options: {name}", name=self.app.say(self._choice.mode.title))

    def beside(self) -> Part:
        """The mode's picture, in a well of the size that is chosen."""
        picture, _ = mode_picture(self._choice.game.name, self._choice.mode.name)
        width, height = self._choice.rules.size
        rows = tuple(row[:width].ljust(width, ".") for row in picture.rows[:height])
        return picture._replace(width=width, height=height, rows=rows, outlines=())

    def options(self) -> list[Entry]:
        say, choice = self.app.say, self._choice
        width, height = choice.rules.size
        return [
            *map(self._parameter_entry, choice.mode.parameters),
            chooser(
                say("Rules"),
                list(choice.game.rule_sets),
                choice.rule_set.name,
                choice.choose_rule_set,
                say(choice.game.rule_notes[choice.rule_set.name]),
                lambda name: say(choice.game.rule_titles[name]),
            ),
            chooser(
                say("Level"),
                choice.rule_set.starting_levels,
                choice.level,
                lambda level: choice.remember(level=level),
                say("How fast the pieces fall at the start."),
            ),
            *map(self._option_entry, choice.game.options),
            self._size_entry("width", say("Width"), width),
            self._size_entry("height", say("Height"), height),
        ]

    def _parameter_entry(self, parameter: Parameter) -> Entry:
        mode = self._choice.mode
        value = mode.values[parameter.name]

        def choose(chosen: int) -> None:
            self._choice.choose_mode(mode.with_values(**{parameter.name: chosen}))

        choices = sorted({*parameter.choices, value})  # a settings file may hold any value
        about = mode.description().render(self.app.translate)
        label = self.app.say(parameter.title)
        return chooser(label, choices, value, choose, about, "{:,}".format)

    def _option_entry(self, option: RuleOption) -> Entry:
        def choose(value: int) -> None:
            self._choice.choose_option(option, value)

        say, rules = self.app.say, self._choice.rules
        value = option.value_in(rules)
        return chooser(say(option.title), option.choices(rules), value, choose, say(option.about))

    def _size_entry(self, key: str, label: str, cells: int) -> Entry:
        def choose(chosen: int) -> None:
            self._choice.remember(**{key: chosen})

        about = self.app.say("Scores in a well of another size are ranked apart.")
        return chooser(label, schema.span_of(self._choice.rule_set.well, key), cells, choose, about)
