"""Changing the settings. Each change is saved at once."""

from typing import Any

from chagok.core import schema
from chagok.core.problem import N_
from chagok.core.ticks import SECOND
from chagok.match.games import DEFAULT_RULES, RULE_SETS
from chagok.ui import routes
from chagok.ui.input.bindings import Bindings
from chagok.ui.menus.entries import name_entry
from chagok.ui.menus.menu import Entry, MenuScreen, chooser, link, switch
from chagok.ui.scene.page import Part
from chagok.ui.scene.themes import THEMES, theme_for
from chagok.ui.stored.settings import COLOURS, LANGUAGES
from chagok.ui.views.blocks.view import swatch

_HANDLING = {
    "das": (N_("DAS"), N_("How long a direction is held before it repeats.")),
    "arr": (N_("ARR"), N_("The time between repeats. Instant goes straight to the wall.")),
    "soft_drop": (N_("Soft drop"), N_("How much faster than gravity a soft drop is.")),
    "das_cut": (N_("DAS cut"), N_("A pause in the repeats after a turn or a new piece.")),
    "drop_guard": (
        N_("Drop guard"),
        N_("How long a hard drop is ignored after a piece locks by itself."),
    ),
}
_NEED_RELEASES = ("das", "arr", "das_cut")
_VALUES = {
    "auto": N_("automatic"),
    "true": N_("true colour"),
    "none": N_("none"),
    "en": "English",
    "ko": "한국어",
}


class SettingsScreen(MenuScreen):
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
            *(self._handling(name) for name in _HANDLING),
            switch(
                self.app,
                say("Early turn and hold"),
                app.settings.handling.buffer,
                lambda on: self._set(handling=app.settings.handling._replace(buffer=on)),
                say("A turn or a hold pressed before a piece appears applies to it."),
            ),
            name_entry(app, "name", say("Name")),
        ]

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

    def _handling(self, name: str) -> Entry:
        handling, say = self.app.settings.handling, self.app.say
        label, about = map(say, _HANDLING[name])
        if name in _NEED_RELEASES and not self.app.releases:
            about += " " + say("No effect here: this terminal does not report key releases.")

        def choose(value: Any) -> None:
            self._set(handling=handling._replace(**{name: value}))

        def show(value: int) -> str:
            if not value:
                return say("instant") if name in ("arr", "soft_drop") else say("off")
            return f"x{value}" if name == "soft_drop" else f"{value} ({value * 1000 // SECOND} ms)"

        values = schema.span_of(handling, name)
        return chooser(label, values, getattr(handling, name), choose, about, show)
