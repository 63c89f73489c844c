"""Choosing a mode, the rules, a level and a well."""

from functools import partial

from chagok.chains.rules import ChainsRules
from chagok.core import schema
from chagok.match.games import GAMES
from chagok.match.setup import Seat, solo_setup
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry, MenuScreen, chooser
from chagok.ui.scene.page import Hint
from chagok.ui.screens.play.play import PlayScreen
from chagok.ui.screens.start.puzzles import PuzzlesScreen
from chagok.ui.stored.settings import Choice
from chagok.ui.views.words import GAME_NAMES, MODE_NAMES, MODE_NOTES, RULES_NOTES


class NewGameScreen(MenuScreen):
    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self._game = game
        self._kind = kind = GAMES[game]
        last: Choice = getattr(app.settings, game)
        self._mode = last.mode if last.mode in kind.modes else next(iter(kind.modes))
        self._choose_rules(last.rules)
        if last.level in self._rules.starting_levels:
            self._level = last.level

    def title(self) -> str:
        return self.app.say(GAME_NAMES[self._game])

    def entries(self) -> list[Entry]:
        say, rules, (width, height) = self.app.say, self._rules, self._rules.size
        apart = say("Scores in a well of another size are ranked apart.")
        options = [
            chooser(
                say("Mode"),
                list(self._kind.modes),
                self._mode,
                self._choose_mode,
                say(MODE_NOTES[self._mode]),
                lambda mode: say(MODE_NAMES[mode]),
            ),
            chooser(
                say("Rules"),
                list(self._kind.rule_sets),
                rules.name,
                self._choose_rules,
                say(RULES_NOTES[rules.name]),
            ),
            chooser(
                say("Level"),
                rules.starting_levels,
                self._level,
                self._choose_level,
                say("How fast the pieces fall at the start."),
            ),
            chooser(
                say("Width"),
                schema.span_of(rules.well, "width"),
                width,
                lambda n: self._resize(n, height),
                apart,
            ),
            chooser(
                say("Height"),
                schema.span_of(rules.well, "height"),
                height,
                lambda n: self._resize(width, n),
                apart,
            ),
        ]
        if isinstance(rules, ChainsRules):
            about = say("More colours make chains harder. Each number is ranked apart.")
            options.insert(
                3,
                chooser(
                    say("Colours"),
                    schema.span_of(rules.pairs, "colours"),
                    rules.pairs.colours,
                    partial(self._recolour, rules),
                    about,
                ),
            )
        if self._kind.modes[self._mode].puzzle:
            del options[1:]
        # Enter starts the game from any line.
        return [entry._replace(pick=self._start) for entry in options]

    def hints(self, entry: Entry) -> tuple[Hint, ...]:
        return self.hints_to_start(entry)

    def _choose_mode(self, mode: str) -> None:
        self._mode = mode

    def _choose_rules(self, name: str) -> None:
        self._rules = self._kind.rule_sets.get(name, self._kind.default_rules)
        self._level = self._rules.starting_levels[0]

    def _choose_level(self, level: int) -> None:
        self._level = level

    def _resize(self, width: int, height: int) -> None:
        original = self._kind.rule_sets[self._rules.name]
        # Back at its own size, a Blocks rule set has its own entry column again.
        self._rules = (self._rules if original.game == "chains" else original).resized(
            width, height
        )

    def _recolour(self, rules: ChainsRules, colours: int) -> None:
        self._rules = rules.with_pairs(colours=colours)

    def _start(self) -> None:
        app = self.app
        choice = {self._game: Choice(self._mode, self._rules.name, self._level)}
        app.change(app.settings.changed(**choice))
        if self._kind.modes[self._mode].puzzle:
            app.replace(PuzzlesScreen(app))
            return
        setup = solo_setup(self._mode, Seat(self._rules, app.random(), self._level))
        app.replace(PlayScreen.begin(app, setup))
