"""Entries that several menus have."""

from collections.abc import Callable, Container

from chagok.match.games import GAMES, Rules, game_of, rules_label
from chagok.match.setup import BOT_LEVEL, NAME
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.characters import character_of
from chagok.ui.menus.menu import Entry, chooser, link
from chagok.ui.rule_choices import note_on, rule_choices, title_of
from chagok.ui.views.words import rules_title

BOT_LEVELS = range(1, BOT_LEVEL.high + 1)
_MAIN_RULES = [name for game in GAMES.values() for name in game.main_rule_sets]


def game_and_rules(app: App, key: str) -> str:
    """A rule set with its game, such as "Chains" or "Blocks (League)"."""
    game = game_of(rule_choices(app)[key])
    if key == game.default_rules.name:
        return app.say(game.title)
    return f"{app.say(game.title)} ({title_of(app, key)})"


def game_and_label(app: App, rules: Rules) -> str:
    """The same for rules that have no key here, such as those that a room's host has sent."""
    title = rules_title(rules_label(rules), app.translate)
    return f"{app.say(game_of(rules).title)} ({title})"


def rules_entry(
    app: App,
    label: str,
    chosen: str,
    choose: Callable[[str], None],
    offered: Container[str] | None = None,
) -> Entry:
    """Any rule set of any game, by its key. A server offers fewer."""
    keys = list(dict.fromkeys([*_MAIN_RULES, *rule_choices(app)]))
    keys = [key for key in keys if offered is None or key in offered or key == chosen]
    about = note_on(app, chosen)
    return chooser(label, keys, chosen, choose, about, lambda key: game_and_rules(app, key))


def first_to_entry(app: App, chosen: int, choose: Callable[[int], None]) -> Entry:
    about = app.say("How many rounds win the match.")
    return chooser(app.say("First to"), range(1, 11), chosen, choose, about)


def bot_title(app: App, level: int) -> str:
    return f"{app.say(character_of(level).name)} ({level})"


def bot_level_entry(app: App, level: int, game: str, choose: Callable[[int], None]) -> Entry:
    bot = character_of(level)
    about = f"{app.say(bot.pace)}. {app.say(bot.styles[game])}"
    return chooser(app.say("Level"), BOT_LEVELS, level, choose, about, lambda n: bot_title(app, n))


def name_entry(app: App, setting: str, label: str) -> Entry:
    """`setting` is "name", or "name2" for the second player."""
    name, about = getattr(app.settings, setting), app.say("Shown under your well in a match.")

    def save(typed: str) -> None:
        app.change(app.settings.changed(**{setting: NAME.read(typed.replace("\n", " "), label)}))

    typing = routes.Typing(label, about, NAME.most, save, name)
    return link(app, label, typing, about)._replace(value=name or "-")
