"""The test well: a game that counts for nothing, with the handling beside it to be changed."""

from chagok.match.games import GAMES
from chagok.match.match import Match
from chagok.match.setup import Seat, Setup
from chagok.modes.endless import Zen
from chagok.ui.app import App
from chagok.ui.input.bindings import BUTTONS
from chagok.ui.input.keymap import KeyMap
from chagok.ui.input.pads import PADS
from chagok.ui.scene.game import GameScene, StillParts
from chagok.ui.scene.page import Fact, Hint, Shortcut, Text, Tone
from chagok.ui.screens.play.hints import game_hints
from chagok.ui.screens.play.unrecorded import UnrecordedScreen
from chagok.ui.screens.settings.handling import (
    dials_of,
    needs_releases,
    turn_dial,
    value_of,
)

_STEPS = {"less": -1, "more": 1}


class TryHandlingScreen(UnrecordedScreen):
    keys = KeyMap(once={"next": "enter"}, repeating={"less": "- [", "more": "+ = ]"})

    def __init__(self, app: App, game: str) -> None:
        rules, handling = GAMES[game].default_rules, app.settings.handling_for(game)
        seat = Seat(rules, app.random(), rules.starting_levels[0], handling)
        super().__init__(app, Match(Setup(Zen(), (seat,))))
        self._game, self._dials = game, dials_of(game)
        self._chosen = 0

    def command(self, action: str) -> None:
        if action in ("pause", "quit"):
            self.app.pop()
        elif action == "next":
            self._chosen = (self._chosen + 1) % len(self._dials)
        elif action in _STEPS:
            turn_dial(self.app, self._game, self._dials[self._chosen], _STEPS[action])
            self.match.apply(0, self.app.settings.handling_for(self._game))
        self.view.refresh()

    def scene(self) -> GameScene:
        return self.view.scene(self.still_parts())

    def make_still_parts(self) -> StillParts:
        app, (player,) = self.app, self.view.players()
        player = player._replace(caption=app.say("Test well"), facts=self._facts(), lead=None)
        notice = app.notice
        if not notice and needs_releases(app, self._dials[self._chosen]):
            player = player._replace(callouts=(Text(app.say("Taps only"), Tone.DIM),))
        return StillParts((player,), self._hints(), notice)

    def _facts(self) -> tuple[Fact, ...]:
        app, facts = self.app, []
        for number, dial in enumerate(self._dials):
            value = dial.brief(value_of(app, self._game, dial), app.translate)
            if number == self._chosen:
                facts.append(Fact(f"> {app.say(dial.label)}", value, Tone.ACCENT))
            else:
                facts.append(Fact(app.say(dial.label), value))
        return tuple(facts)

    def _hints(self) -> tuple[Hint, ...]:
        app, say = self.app, self.app.say
        back = Hint(say("back"), (Shortcut("back", "Start" if app.pad in PADS else "Esc"),))
        playing = game_hints(app, self.view.views[0].actions() & BUTTONS.keys() - {"target"})
        if app.pad in PADS:  # its buttons are all the game's, so it changes them in Settings
            return back, *playing
        less, more = self.hint(say("less"), "less"), self.hint(say("more"), "more")
        return less, more, self.hint(say("next setting"), "next"), back, *playing
