"""The rule sets that a menu can offer: the built-in ones, and the player's rule files.

Each has a *key*, which is what the settings remember. A built-in set's key is its name.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from chagok.core.problem import plain
from chagok.match.games import RULE_SETS, Rules, game_of
from chagok.ui.app import App

if TYPE_CHECKING:
    from chagok.match.rule_files import RuleFile


def read_rule_files(app: App, then: Callable[[], None] = lambda: None) -> None:
    """A screen that offers rules does this whenever it is shown, since a file may have changed."""

    def take(files: "list[RuleFile]") -> None:
        app.rule_files = {file.key: file for file in files}
        then()

    app.ask(lambda store: store.rule_files(), take)


def rule_choices(app: App) -> dict[str, Rules]:
    """By key. A file that cannot be read is left out."""
    return RULE_SETS | {key: file.rules for key, file in app.rule_files.items() if file.rules}


def title_of(app: App, key: str) -> str:
    if key in app.rule_files:
        return app.rule_files[key].stem[:24]
    return app.say(game_of(RULE_SETS[key]).rule_titles[key])


def note_on(app: App, key: str) -> str:
    if key in app.rule_files:
        return app.say("Your own rules, from {name}.", name=plain(app.rule_files[key].name))
    return app.say(game_of(RULE_SETS[key]).rule_notes[key])
