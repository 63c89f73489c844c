"""Changing the settings. Each change is saved at once."""

from functools import partial
from typing import Any

from chagok.blocks.rulesets import MODERN
from chagok.core import schema
from chagok.core.problem import N_
from chagok.core.ticks import SECOND
from chagok.match.setup import NAME
from chagok.ui.app import App
from chagok.ui.input.bindings import Bindings
from chagok.ui.menus.menu import Entry, MenuScreen, chooser, switch
from chagok.ui.scene.page import Part
from chagok.ui.scene.themes import THEMES, theme_for
from chagok.ui.screens.settings.keys import KeysScreen
from chagok.ui.screens.settings.window import WindowSettingsScreen
from chagok.ui.screens.typing import TypingScreen
from chagok.ui.stored.settings import COLOURS, LANGUAGES
from chagok.ui.views.blocks import swatch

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


def name_entry(app: App, setting: str, label: str) -> Entry:
    name, about = getattr(app.settings, setting), app.say("Shown under your well in a match.")

    def save(typed: str) -> None:
        app.change(app.settings.changed(**{setting: typed.replace("\n", " ")}))

    typing = partial(TypingScreen, app, label, about, name, NAME.most, save)
    return Entry(label, lambda: app.push(typing()), name or "-", about=about)


class SettingsScreen(MenuScreen):
    def title(self) -> str:
        return self.app.say("Settings")

    def heading(self) -> tuple[Part, ...]:
        return (swatch(theme_for(self.app.chosen("theme"), MODERN.theme)),)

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
            Entry(
                say("Key bindings..."),
                lambda: app.push(KeysScreen(app)),
                about=say("See and change every key."),
            ),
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
            return Entry(
                say("Sound, window and pads") + "...",
                lambda: app.push(WindowSettingsScreen(app)),
                about=say("Volumes, full screen, reduced motion and gamepad buttons."),
            )
        about = say("Change this if the pieces above look wrong.")
        return self._word("colours", say("Colours"), COLOURS, about)

    def _set(self, **changes: Any) -> None:
        for name in changes:
            self.app.overrides.pop(name, None)
        self.app.change(self.app.settings._replace(**changes))

    def _word(self, name: str, label: str, options: tuple[str, ...], about: str) -> Entry:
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
