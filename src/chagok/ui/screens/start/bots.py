"""Setting up a match against bots, or among them."""

from functools import partial

from chagok.match.games import DEFAULT_RULES, RULE_SETS
from chagok.match.setup import MOST_BOTS, USUAL_BOT, VERSUS_COUNTDOWN, versus_setup
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.menus.entries import BOT_LEVELS, bot_level_entry, first_to_entry, rules_entry
from chagok.ui.menus.menu import Entry, MenuScreen, chooser
from chagok.ui.scene.page import Hint


class BotsScreen(MenuScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._level, self._count, self._first_to = USUAL_BOT, 1, 1
        self._own_rules = self._their_rules = DEFAULT_RULES
        self._stand_in = 0  # the level of a bot that plays for the player

    def title(self) -> str:
        return self.app.say("Bots")

    def entries(self) -> list[Entry]:
        say = self.app.say
        options = [
            bot_level_entry(self.app, self._level, partial(setattr, self, "_level")),
            rules_entry(self.app, say("Your game"), self._own_rules, self._choose_own),
            rules_entry(
                self.app,
                say("Their game"),
                self._their_rules,
                partial(setattr, self, "_their_rules"),
            ),
            chooser(
                say("Bots"),
                range(1, MOST_BOTS + 1),
                self._count,
                partial(setattr, self, "_count"),
                say("With more than one, it is everyone for themselves."),
            ),
            first_to_entry(self.app, self._first_to, partial(setattr, self, "_first_to")),
            chooser(
                say("You"),
                (0, *BOT_LEVELS),
                self._stand_in,
                partial(setattr, self, "_stand_in"),
                say("Play, or watch a bot play in your place."),
                lambda level: (
                    say("watch bot {level}", level=level) if level else say("play myself")
                ),
            ),
        ]
        return [entry._replace(pick=self._start) for entry in options]

    def hints(self, entry: Entry) -> tuple[Hint, ...]:
        return self.hints_to_start()

    def _choose_own(self, name: str) -> None:
        """The bots' game follows, until it has been chosen."""
        if self._their_rules == self._own_rules:
            self._their_rules = name
        self._own_rules = name

    def _start(self) -> None:
        rules = [RULE_SETS[self._own_rules]] + [RULE_SETS[self._their_rules]] * self._count
        setup = versus_setup(rules, self.app.random(), [100] * len(rules))
        setup = setup._replace(first_to=self._first_to, countdown=VERSUS_COUNTDOWN)
        levels = [self._stand_in, *[self._level] * self._count]
        self.app.open(routes.Play(setup.with_bots(levels)))
