"""Entries that several menus have."""

from collections.abc import Callable, Container

from chagok.match.games import GAMES, RULE_SETS, game_of
from chagok.match.setup import BOT_LEVEL, NAME
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.characters import character_of
from chagok.ui.menus.menu import Entry, chooser, link
from chagok.ui.views.words import unusual_rules

BOT_LEVELS = range(1, BOT_LEVEL.high + 1)
_MAIN_RULES = [name for game in GAMES.values() for name in game.main_rule_sets]
_MATCH_RULES = [*_MAIN_RULES, *(name for name in RULE_SETS if name not in _MAIN_RULES)]


def game_and_rules(app: App, name: str) -> str:
    """A built-in rule set with its game, such as "Chains" or "Blocks (League)"."""
    game, rules = app.say(game_of(RULE_SETS[name]).title), unusual_rules(name, app.translate)
    return f"{game} ({rules})" if rules else game


def rules_entry(
    app: App,
    label: str,
    chosen: str,
    choose: Callable[[str], None],
    offered: Container[str] = RULE_SETS,
) -> Entry:
    """Any built-in rule set of any game, by its name. An online room may offer fewer."""
    names = [name for name in _MATCH_RULES if name in offered or name == chosen]
    about = app.say(game_of(RULE_SETS[chosen]).rule_notes[chosen])
    return chooser(label, names, chosen, choose, about, lambda name: game_and_rules(app, name))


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
