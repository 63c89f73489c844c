"""Choosing a mode."""

from functools import partial

from chagok.match.games import rules_label
from chagok.match.ranking import Score, table_of
from chagok.modes.mode import Mode
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.menus.cards import OPTIONS_KEYS, CardScreen, Choice, ChoiceRow, in_rows_of
from chagok.ui.rule_choices import read_rule_files, title_of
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
        self._seen: object = None
        self._follow_the_choice()

    def _follow_the_choice(self) -> None:
        """A rule file's own mode comes and goes at the top of the list."""
        choice = self._choice
        now = choice.mode.name, len(choice.modes)
        if now != self._seen:
            self._seen, self.at = now, choice.modes.index(choice.mode)

    def show(self) -> None:
        self._follow_the_choice()
        read_rule_files(self.app, self._read_bests)

    def _read_bests(self) -> None:
        """The options may have changed, and with them the score tables."""
        self._follow_the_choice()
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
        if choice.rules_key in self.app.rule_files:
            rules = title_of(self.app, choice.rules_key)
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
