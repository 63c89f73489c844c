"""Changing the settings. Each change is saved at once."""

from chagok.core.problem import N_
from chagok.match.games import DEFAULT_RULES, GAMES, RULE_SETS
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.input.bindings import Bindings
from chagok.ui.menus.entries import name_entry
from chagok.ui.menus.menu import Entry, MenuScreen, chooser, link
from chagok.ui.scene.page import Part
from chagok.ui.scene.themes import theme_for
from chagok.ui.screens.settings.handling import handling_entries
from chagok.ui.screens.settings.importing import import_entry
from chagok.ui.screens.settings.words import AUTOMATIC, theme_entry, word_entry
from chagok.ui.views.blocks.view import swatch

_LANGUAGES = AUTOMATIC | {"en": "English", "ko": "한국어"}
_COLOURS = AUTOMATIC | {
    "true": N_("true colour"),
    "256": N_("256 colours"),
    "16": N_("16 colours"),
    "none": N_("none"),
}
_PRESETS = {"arrows": N_("Arrow keys"), "wasd": N_("WASD keys"), "vi": N_("Vi keys")}


class SettingsScreen(MenuScreen):
    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self._game = game

    def title(self) -> str:
        return self.app.say("Settings")

    def heading(self) -> tuple[Part, ...]:
        chosen, colour_blind = self.app.chosen("theme"), self.app.settings.play.colour_blind
        theme = theme_for(chosen, RULE_SETS[DEFAULT_RULES].theme, colour_blind=colour_blind)
        return (swatch(theme),)

    def entries(self) -> list[Entry]:
        app, say = self.app, self.app.say
        keys = app.settings.keys
        return [
            word_entry(app, "language", say("Language"), _LANGUAGES, ""),
            theme_entry(app),
            link(
                app,
                say("In play") + "...",
                routes.PlaySettings(),
                say("Countdown, ghost, grid, figures, colour-blind colours and reduced motion."),
            ),
            self._host_entry(),
            chooser(
                say("Key preset"),
                list(_PRESETS),
                keys.preset,
                lambda preset: app.change(
                    app.settings.changed(keys=Bindings(preset, keys.changes))
                ),
                say("Keys that you have bound yourself stay as they are."),
                lambda preset: say(_PRESETS[preset]),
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
        return word_entry(app, "colours", say("Colours"), _COLOURS, about)
