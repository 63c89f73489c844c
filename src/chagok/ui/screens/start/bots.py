"""Setting up a match against bots, or among them."""

from collections.abc import Callable
from functools import partial

from chagok.core.problem import N_
from chagok.match.games import RULE_SETS
from chagok.match.setup import BOT_LEVEL, MOST_BOTS, USUAL_BOT, VERSUS_COUNTDOWN, versus_setup
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry, MenuScreen, chooser
from chagok.ui.scene.page import Hint
from chagok.ui.screens.play.play import PlayScreen
from chagok.ui.screens.start.versus import first_to_entry, rules_entry

_STRENGTHS = {
    1: N_("Slow and clumsy: a first opponent."),
    3: N_("Steady, with small attacks."),
    5: N_("Quick, and plans its attacks."),
    7: N_("A match for a practised player."),
    9: N_("Very fast, and seldom wrong."),
}
_LEVELS = range(1, BOT_LEVEL.high + 1)


def level_entry(app: App, level: int, choose: Callable[[int], None]) -> Entry:
    return chooser(app.say("Level"), _LEVELS, level, choose, app.say(_STRENGTHS[level - 1 | 1]))


class BotsScreen(MenuScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._level, self._count, self._first_to = USUAL_BOT, 1, 1
        self._rules = ["modern", "modern"]
        self._stand_in = 0

    def title(self) -> str:
        return self.app.say("Bots")

    def entries(self) -> list[Entry]:
        say = self.app.say
        options = [
            level_entry(self.app, self._level, partial(setattr, self, "_level")),
            rules_entry(self.app, say("Your game"), self._rules[0], self._choose_own),
            rules_entry(
                self.app, say("Their game"), self._rules[1], partial(self._rules.__setitem__, 1)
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
                (0, *_LEVELS),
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
        return self.hints_to_start(entry)

    def _choose_own(self, name: str) -> None:
        """The bots' game follows, until it has been chosen."""
        self._rules = [name, name if self._rules[0] == self._rules[1] else self._rules[1]]

    def _start(self) -> None:
        rules = [RULE_SETS[name] for name in self._rules[:1] + self._rules[1:] * self._count]
        setup = versus_setup(rules, self.app.random(), [100] * len(rules))
        setup = setup._replace(first_to=self._first_to, countdown=VERSUS_COUNTDOWN)
        levels = [self._stand_in, *[self._level] * self._count]
        self.app.push(PlayScreen.begin(self.app, setup.with_bots(levels)))
