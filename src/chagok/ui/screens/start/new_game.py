"""Choosing a mode."""

from functools import partial

from chagok.match.games import rules_label
from chagok.match.ranking import Score, table_of
from chagok.modes.mode import Mode
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.menus.cards import OPTIONS_KEYS, CardScreen, Choice, ChoiceRow, in_rows_of
from chagok.ui.scene.page import Card, CardShape, Hint, Part, Text, Tone
from chagok.ui.screens.start.game_choice import GameChoice
from chagok.ui.screens.start.pictures import mode_picture
from chagok.ui.views.figures import headline_of
from chagok.ui.views.words import rules_title


class NewGameScreen(CardScreen):
    keys = OPTIONS_KEYS
    needs_start = True

    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self._choice = GameChoice(app, game)
        self._bests: dict[str, Score | None] = {}  # by mode, under the options as they are
        self.at = self._choice.modes.index(self._choice.mode)

    def show(self) -> None:
        """The options may have changed, and with them the score tables."""
        choice = self._choice
        ranked = [mode for mode in choice.modes if mode.scored and not mode.task_parameter]
        tables = {mode.name: table_of(choice.setup(mode)) for mode in ranked}
        self.app.ask(
            lambda store: {name: store.best(table) for name, table in tables.items()},
            self._bests.update,
        )

    def title(self) -> str:
        return self.app.say(self._choice.game.title)

    def rows(self) -> list[ChoiceRow]:
        modes = self._choice.modes
        choices = [Choice(self._card(mode), partial(self._start, mode)) for mode in modes]
        return in_rows_of(2, CardShape.WIDE, choices)

    def _card(self, mode: Mode) -> Card:
        app, best = self.app, self._bests.get(mode.name)
        picture, hue = mode_picture(self._choice.game.name, mode.name)
        title = app.say(mode.title) if mode.task_parameter else mode.caption().render(app.translate)
        note = app.say("Best {best}", best=headline_of(best)) if best else ""
        return Card(title, picture, mode.description().render(app.translate), note, hue)

    def footing(self) -> tuple[Part, ...]:
        say, choice = self.app.say, self._choice
        rules = rules_title(rules_label(choice.rules), self.app.translate)
        options = say("Rules: {rules}. Level {level}.", rules=rules, level=choice.level)
        return (Text("" if self._mode.task_parameter else options, Tone.DIM),)

    @property
    def _mode(self) -> Mode:
        return self._choice.modes[self.at]

    def buttons(self) -> tuple[Hint, ...]:
        start = self.hint(self.app.say("start"), "select")
        if self._mode.task_parameter:  # a task brings its own rules and well
            return (start,)
        return self.hint(self.app.say("options"), "options"), start

    def act(self, action: str) -> None:
        if action != "options":
            super().act(action)
        elif not self._mode.task_parameter:
            self._choice.choose_mode(self._mode)
            self.app.open(routes.GameOptions(self._choice.game.name))

    def _start(self, mode: Mode) -> None:
        app = self.app
        self._choice.choose_mode(mode)
        app.change(app.settings.changed(game=self._choice.game.name))
        if mode.task_parameter:
            app.replace(routes.Puzzles(self._choice.game.name))
        else:
            app.replace(routes.Play(self._choice.setup(mode, app.random())))
