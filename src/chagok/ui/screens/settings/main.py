"""Changing the settings. Each change is saved at once."""

from typing import Any

from chagok.core.problem import N_
from chagok.match.games import DEFAULT_RULES, GAMES, RULE_SETS
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.input.bindings import Bindings
from chagok.ui.menus.entries import name_entry
from chagok.ui.menus.menu import Entry, MenuScreen, chooser, link
from chagok.ui.scene.page import Part
from chagok.ui.scene.themes import THEMES, theme_for
from chagok.ui.screens.settings.handling import handling_entries
from chagok.ui.screens.settings.importing import import_entry
from chagok.ui.stored.settings import COLOURS, LANGUAGES
from chagok.ui.views.blocks.view import swatch

_VALUES = {
    "auto": N_("automatic"),
    "true": N_("true colour"),
    "none": N_("none"),
    "en": "English",
    "ko": "한국어",
}


class SettingsScreen(MenuScreen):
    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self._game = game

    def title(self) -> str:
        return self.app.say("Settings")

    def heading(self) -> tuple[Part, ...]:
        return (swatch(theme_for(self.app.chosen("theme"), RULE_SETS[DEFAULT_RULES].theme)),)

    def entries(self) -> list[Entry]:
        app, say = self.app, self.app.say
        keys = app.settings.keys
        return [
            self._word("language", say("Language"), ("auto", *LANGUAGES), ""),
            self._word(
                "theme",
                say("Theme"),
                ("auto", *THEMES),
                say("Automatic gives each rule set its own look. Letters needs no colour vision."),
            ),
            self._host_entry(),
            chooser(
                say("Key preset"),
                ("arrows", "wasd", "vi"),
                keys.preset,
                lambda preset: self._set(keys=Bindings(preset, keys.changes)),
                say("Keys that you have bound yourself stay as they are."),
            ),
            link(app, say("Key bindings..."), routes.Keys(), say("See and change every key.")),
            chooser(
                say("Handling for"),
                list(GAMES),
                self._game,
                self._choose_game,
                say("Each game has its own. The lines below are for this one."),
                lambda game: say(GAMES[game].title),
            ),
            *handling_entries(app, self._game),
            link(
                app,
                say("Test well..."),
                routes.TryHandling(self._game),
                say("Move pieces with your own keys, and change the handling as you do."),
            ),
            import_entry(app),
            name_entry(app, "name", say("Name")),
        ]

    def _choose_game(self, game: str) -> None:
        self._game = game

    def _host_entry(self) -> Entry:
        app, say = self.app, self.app.say
        if app.host.graphics:
            about = say("Volumes, full screen, reduced motion and gamepad buttons.")
            return link(app, say("Sound, window and pads") + "...", routes.WindowSettings(), about)
        about = say("Change this if the pieces above look wrong.")
        return self._word("colours", say("Colours"), COLOURS, about)

    def _set(self, **changes: Any) -> None:
        """What is changed here is no longer overridden by the command line."""
        for name in changes:
            self.app.overrides.pop(name, None)
        self.app.change(self.app.settings._replace(**changes))

    def _word(self, name: str, label: str, options: tuple[str, ...], about: str) -> Entry:
        """A setting that is one of a few words."""
        return chooser(
            label,
            options,
            self.app.chosen(name),
            lambda word: self._set(**{name: word}),
            about,
            lambda word: self.app.say(_VALUES[word]) if word in _VALUES else word,
        )
