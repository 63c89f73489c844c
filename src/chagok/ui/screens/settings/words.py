"""The settings that are one of a few words, and what players call those words."""

from collections.abc import Mapping

from chagok.core.problem import N_
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry, chooser, switch
from chagok.ui.scene.themes import THEMES

AUTOMATIC = {"auto": N_("automatic")}


def word_entry(app: App, setting: str, label: str, titles: Mapping[str, str], about: str) -> Entry:
    """`titles` has each word that the setting can be, with its name on screen."""

    def choose(word: str) -> None:
        app.overrides.pop(setting, None)  # the command line no longer overrides it
        app.change(app.settings.changed(**{setting: word}))

    chosen = app.chosen(setting)
    return chooser(label, list(titles), chosen, choose, about, lambda word: app.say(titles[word]))


def theme_entry(app: App) -> Entry:
    titles = AUTOMATIC | {name: theme.title for name, theme in THEMES.items()}
    about = app.say("Automatic gives each rule set its own look. Letters needs no colour vision.")
    return word_entry(app, "theme", app.say("Theme"), titles, about)


def reduced_motion_entry(app: App) -> Entry:
    def choose(on: bool) -> None:
        app.change(app.settings.with_window(reduced_motion=on))

    label, about = app.say("Reduced motion"), app.say("No sliding, sparks or flashes.")
    return switch(app, label, app.settings.window.reduced_motion, choose, about)
