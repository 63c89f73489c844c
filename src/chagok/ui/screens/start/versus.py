"""Setting up a match between two people at one keyboard."""

from collections.abc import Callable
from functools import partial

from chagok.core.problem import N_
from chagok.match.games import RULE_SETS
from chagok.match.setup import VERSUS_COUNTDOWN, versus_setup
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry, MenuScreen, chooser, switch
from chagok.ui.scene.page import Hint, Part, Text, Tone
from chagok.ui.screens.play.controls import TAPS_ONLY
from chagok.ui.screens.play.play import PlayScreen
from chagok.ui.screens.settings.keys import KeysScreen
from chagok.ui.screens.settings.main import name_entry
from chagok.ui.views.words import GAME_NAMES, RULES_NOTES

# Each player's attacks, in per cent.
HANDICAPS = ((100, 100), (100, 75), (100, 50), (100, 25), (25, 100), (50, 100), (75, 100))


def rules_entry(app: App, label: str, chosen: str, choose: Callable[[str], None]) -> Entry:
    return chooser(
        label,
        sorted(RULE_SETS, key=lambda name: name not in ("modern", "league", "tsu", "simple")),
        chosen,
        choose,
        app.say(RULES_NOTES[chosen]),
        lambda name: f"{app.say(GAME_NAMES[RULE_SETS[name].game])}, {name}",
    )


def first_to_entry(app: App, chosen: int, choose: Callable[[int], None]) -> Entry:
    about = app.say("How many rounds win the match.")
    return chooser(app.say("First to"), range(1, 11), chosen, choose, about)


class VersusScreen(MenuScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._rules = ["modern", "modern"]
        self._first_to = 2
        self._strengths = HANDICAPS[0]
        self._hard_drop = True

    def title(self) -> str:
        return self.app.say("Versus")

    def heading(self) -> tuple[Part, ...]:
        return () if self.app.releases else (Text(self.app.say(TAPS_ONLY), Tone.ACCENT),)

    def entries(self) -> list[Entry]:
        say = self.app.say
        options = [
            *(self._player(seat) for seat in (0, 1)),
            first_to_entry(self.app, self._first_to, partial(setattr, self, "_first_to")),
            chooser(
                say("Handicap"),
                HANDICAPS,
                self._strengths,
                partial(setattr, self, "_strengths"),
                say("How much of their attacks each player sends."),
                lambda pair: say("none") if pair == HANDICAPS[0] else "{}% : {}%".format(*pair),
            ),
            switch(
                self.app,
                say("Hard drop"),
                self._hard_drop,
                partial(setattr, self, "_hard_drop"),
                say(
                    "Off is the classic way to play Chains. It is slow going without key releases."
                ),
            ),
        ]
        keys = [
            Entry(say(label), partial(self._keys, table), about=say("See and change every key."))
            for label, table in (
                (N_("Player 1 keys..."), "player1"),
                (N_("Player 2 keys..."), "player2"),
            )
        ]
        names = [
            name_entry(self.app, setting, say("Player {number}'s name", number=number))
            for number, setting in enumerate(("name", "name2"), 1)
        ]
        return [entry._replace(pick=self._start) for entry in options] + keys + names

    def hints(self, entry: Entry) -> tuple[Hint, ...]:
        return self.hints_to_start(entry) if entry.adjust else super().hints(entry)

    def _player(self, seat: int) -> Entry:
        label, choose = self.app.say("Player {number}", number=seat + 1), self._rules.__setitem__
        return rules_entry(self.app, label, self._rules[seat], partial(choose, seat))

    def _keys(self, table: str) -> None:
        self.app.push(KeysScreen(self.app, table))

    def _start(self) -> None:
        rules = [RULE_SETS[name] for name in self._rules]
        setup = versus_setup(rules, self.app.random(), self._strengths, self._hard_drop)
        setup = setup._replace(first_to=self._first_to, countdown=VERSUS_COUNTDOWN)
        self.app.push(PlayScreen.begin(self.app, setup))
