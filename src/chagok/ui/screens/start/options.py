"""A game's options: the mode's goal, the rules, the level and the well."""

from chagok.core.game_type import RuleOption
from chagok.match.games import allowed_sizes
from chagok.modes.mode import Parameter
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry, MenuScreen, OptionsScreen, chooser, link
from chagok.ui.rule_choices import note_on, title_of
from chagok.ui.scene.page import Hint, Part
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
            *(self._parameter_entry(each) for each in choice.mode.parameters if each.choices),
            chooser(
                say("Rules"),
                list(choice.rule_sets),
                choice.rules_key,
                choice.choose_rule_set,
                note_on(self.app, choice.rules_key),
                lambda key: title_of(self.app, key),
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

    def entries(self) -> list[Entry]:
        app, route = self.app, routes.RuleFiles()
        about = app.say("Pieces, groups and modes from files that you write.")
        own = link(app, app.say("Your own rules..."), route, about)
        if bad := len([file for file in app.rule_files.values() if file.fault]):
            own = own._replace(value=app.say("errors: {count}", count=bad))
        return [*super().entries(), own]

    def hints(self, entry: Entry) -> tuple[Hint, ...]:
        return super().hints(entry) if entry.adjust else MenuScreen.hints(self, entry)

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
        return chooser(label, allowed_sizes(self._choice.rule_set, key), cells, choose, about)
