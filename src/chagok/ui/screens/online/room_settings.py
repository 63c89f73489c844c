"""The host chooses what is played in a room, and who may come in."""

from collections.abc import Callable
from typing import Any

from chagok.core.problem import N_
from chagok.match.games import GAMES, game_of, rule_sets_in
from chagok.modes.catalogue import RACE, VERSUS
from chagok.net.client import Client
from chagok.net.messages import RoomOptions
from chagok.net.room_rules import made_consistent
from chagok.ui.app import App
from chagok.ui.menus.entries import game_and_rules
from chagok.ui.menus.menu import Entry, chooser, option_hints
from chagok.ui.scene.page import Hint
from chagok.ui.screens.online.in_room import InRoomScreen

_MODES = {
    VERSUS.name: (VERSUS.title, N_("Attack one another. The last one standing wins.")),
    RACE.name: (RACE.title, N_("The same pieces for all, and no attacks. First to the goal wins.")),
}
_ENTRY = {
    "anyone": N_("anyone"),
    "claimed": N_("claimed names"),
    "nobody": N_("nobody new"),
}


class RoomSettingsScreen(InRoomScreen):
    def __init__(self, app: App, client: Client) -> None:
        super().__init__(app, client)
        self.stop_being_ready()

    def is_outdated(self) -> bool:
        return super().is_outdated() or not self.client.is_host

    @property
    def _options(self) -> RoomOptions:
        return self.client.room.arranged if self.client.room else RoomOptions()

    def title(self) -> str:
        return self.app.say("Room options")

    def entries(self) -> list[Entry]:
        say, options = self.app.say, self._options
        entries = [
            chooser(
                say("Mode"),
                list(_MODES),
                options.mode,
                self._setter("mode"),
                say(_MODES[options.mode][1]),
                lambda name: say(_MODES[name][0]),
            ),
            self._game_entry(),
            self._rules_entry(),
            chooser(
                say("Open to"),
                list(_ENTRY),
                options.entry,
                self._setter("entry"),
                say("Who may come in. Whoever has been here before may come back."),
                lambda name: say(_ENTRY[name]),
            ),
        ]
        return [entry._replace(pick=self.app.pop) for entry in entries]

    def _game_entry(self) -> Entry:
        say = self.app.say
        return chooser(
            say("Game"),
            self._with_any(list(GAMES), self._options.game),
            self._options.game,
            lambda game: self._change(game=game, rules="any"),
            say("Everybody plays this game."),
            lambda name: say("each chooses") if name == "any" else say(GAMES[name].title),
        )

    def _rules_entry(self) -> Entry:
        app, options = self.app, self._options
        known = rule_sets_in(self.client.revision)
        names = [name for name in known if options.game in ("any", known[name].game)]
        about = app.say("Everybody plays by this rule set.")
        if options.rules in known:
            about = app.say(game_of(known[options.rules]).rule_notes[options.rules])
        return chooser(
            app.say("Rules"),
            self._with_any(names, options.rules),
            options.rules,
            self._setter("rules"),
            about,
            lambda name: app.say("each chooses") if name == "any" else game_and_rules(app, name),
        )

    def _with_any(self, names: list[str], chosen: str) -> list[str]:
        """In a race, the players have no choice."""
        offered = names if self._options.mode == RACE.name else ["any", *names]
        return offered if chosen in offered else [chosen, *offered]

    def _setter(self, option: str) -> Callable[[str], None]:
        return lambda value: self._change(**{option: value})

    def _change(self, **changes: Any) -> None:
        options = self._options._replace(**changes)
        self.client.ask(made_consistent(options, self.client.me.choice.rules))

    def hints(self, entry: Entry) -> tuple[Hint, ...]:
        return option_hints(self)
