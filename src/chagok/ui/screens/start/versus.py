"""Setting up a match between two people at one keyboard."""

from functools import partial

from chagok.core.problem import N_
from chagok.match.games import DEFAULT_RULES
from chagok.match.setup import VERSUS_COUNTDOWN, versus_setup
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.input.bindings import caps
from chagok.ui.menus.entries import first_to_entry, name_entry, rules_entry
from chagok.ui.menus.menu import Entry, MenuScreen, chooser, link, switch
from chagok.ui.rule_choices import read_rule_files, rule_choices
from chagok.ui.scene.page import (
    Card,
    CardRow,
    Cards,
    CardShape,
    Hint,
    Page,
    Part,
    Shortcut,
    Text,
    Tone,
)
from chagok.ui.scene.pictures import Hue
from chagok.ui.screens.start.pictures import game_picture

TAPS_ONLY = N_(
    "This terminal has no key releases, so to be fair, holding a key does not repeat. Tap, or "
    "use the wall keys."
)
# Each player's attacks, in per cent.
HANDICAPS = ((100, 100), (100, 75), (100, 50), (100, 25), (25, 100), (50, 100), (75, 100))


class VersusScreen(MenuScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._rules = [DEFAULT_RULES, DEFAULT_RULES]
        self._first_to = 2
        self._strengths = HANDICAPS[0]
        self._hard_drop = True

    def show(self) -> None:
        read_rule_files(self.app)

    def _key(self, seat: int) -> str:
        """A file that was chosen may since have gone."""
        return self._rules[seat] if self._rules[seat] in rule_choices(self.app) else DEFAULT_RULES

    def title(self) -> str:
        return self.app.say("Versus: two on one keyboard")

    def heading(self) -> tuple[Part, ...]:
        return () if self.app.releases else (Text(self.app.say(TAPS_ONLY), Tone.ACCENT),)

    def beside(self) -> Part:
        return Cards(tuple(CardRow(CardShape.WIDE, (self._seat_card(seat),)) for seat in (0, 1)))

    def _seat_card(self, seat: int) -> Card:
        """Who sits there, and the keys that they steer with."""
        app, say, settings = self.app, self.app.say, self.app.settings
        name = (settings.name, settings.name2)[seat] or say("Player {number}", number=seat + 1)
        layout = (settings.player1, settings.player2)[seat].layout()
        steering = [key for action in ("left", "soft_drop", "right") for key in layout[action][:1]]
        keys = say("Steers with {keys}", keys=caps(tuple(steering), app.key_labels))
        picture = game_picture(rule_choices(app)[self._key(seat)].game)
        return Card(name, picture, keys, hue=(Hue.BLUE, Hue.RED)[seat])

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
            link(self.app, say(label), routes.Keys(table), say("See and change every key."))
            for label, table in (
                (N_("Player 1 keys..."), "player1"),
                (N_("Player 2 keys..."), "player2"),
            )
        ]
        names = [
            name_entry(self.app, setting, say("Player {number}'s name", number=number))
            for number, setting in enumerate(("name", "name2"), 1)
        ]
        return [*(entry._replace(pick=self._start) for entry in options), *keys, *names]

    def act(self, action: str) -> None:
        if action == "start":
            self._start()
        else:
            super().act(action)

    def hints(self, entry: Entry) -> tuple[Hint, ...]:
        """Enter starts from any line that has no screen of its own. The button always does."""
        say, hints = self.app.say, super().hints(entry)
        if not entry.adjust:
            return Hint(say("start"), (Shortcut("start"),)), *hints
        enter = self.hint(say("select"), "select")
        start = Hint(say("start"), (Shortcut("start", enter.keys),))
        return start, *(hint for hint in hints if hint != enter)

    def scene(self) -> Page:
        page = super().scene()
        return page._replace(buttons=page.hints[:1])

    def _player(self, seat: int) -> Entry:
        def choose(name: str) -> None:
            self._rules[seat] = name

        label = self.app.say("Player {number}", number=seat + 1)
        return rules_entry(self.app, label, self._key(seat), choose)

    def _start(self) -> None:
        rules = [rule_choices(self.app)[self._key(seat)] for seat in (0, 1)]
        setup = versus_setup(rules, self.app.random(), self._strengths, self._hard_drop)
        setup = setup._replace(first_to=self._first_to, countdown=VERSUS_COUNTDOWN)
        self.app.open(routes.Play(setup))
