"""The host chooses what is played in a room, and who may come in."""

from collections.abc import Callable
from typing import Any

from chagok.core.problem import N_, Problem
from chagok.match.games import GAMES, rule_sets_in
from chagok.modes.catalogue import RACE, VERSUS
from chagok.net.client import Client
from chagok.net.host_rules import check_host_rules
from chagok.net.messages import NAMED_RULES, RoomOptions
from chagok.net.room_rules import made_consistent
from chagok.ui.app import App
from chagok.ui.menus.entries import game_and_label, game_and_rules
from chagok.ui.menus.menu import Entry, chooser, option_hints
from chagok.ui.rule_choices import note_on, read_rule_files, rule_choices
from chagok.ui.scene.page import Hint
from chagok.ui.screens.online.in_room import InRoomScreen

_MODES = {
    VERSUS.name: (VERSUS.title, N_("Attack one another. The last one standing wins.")),
    RACE.name: (RACE.title, N_("The same pieces for all, and no attacks. First to the goal wins.")),
}
_SENT = "sent"  # stands for the room's own rules, where no file of this host's has them
_ENTRY = {
    "anyone": N_("anyone"),
    "claimed": N_("claimed names"),
    "nobody": N_("nobody new"),
}


class RoomSettingsScreen(InRoomScreen):
    def __init__(self, app: App, client: Client) -> None:
        super().__init__(app, client)
        self.stop_being_ready()
        self._refused = ""  # the key of rules that the host has stepped to, but cannot have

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
            lambda game: self._change(game=game, rules="any", own=None),
            say("Everybody plays this game."),
            lambda name: say("each chooses") if name == "any" else say(GAMES[name].title),
        )

    def show(self) -> None:
        super().show()
        read_rule_files(self.app)

    def _rules_entry(self) -> Entry:
        app, options, known = self.app, self._options, rule_choices(self.app)
        named = rule_sets_in(self.client.revision)
        keys = [
            key
            for key, rules in known.items()
            if options.game in ("any", rules.game) and (key in named or key not in NAMED_RULES)
        ]
        chosen = options.rules
        if options.own:  # an earlier host may have sent them
            chosen = next((key for key in keys if known[key] == options.own), _SENT)
        if self._refused in keys:
            chosen = self._refused

        def title(key: str) -> str:
            if options.own and key == _SENT:
                return game_and_label(app, options.own)
            return app.say("each chooses") if key == "any" else game_and_rules(app, key)

        about = app.say("Everybody plays by this rule set.")
        if chosen in known:
            about = self._why_not(chosen) or note_on(app, chosen)
        keys = self._with_any(keys, chosen)
        return chooser(app.say("Rules"), keys, chosen, self._choose_rules, about, title)

    def _why_not(self, key: str) -> str:
        """Why the room cannot have these rules, if it cannot."""
        if key in NAMED_RULES:
            return ""
        try:
            if not self.client.takes_own_rules:
                raise Problem("this server's Chagok is too old for them")
            check_host_rules(rule_choices(self.app)[key])
        except Problem as problem:
            return self.app.say("Not in use: {reason}.", reason=self.app.explain(problem))
        return ""

    def _choose_rules(self, key: str) -> None:
        """Rules that cannot be had are shown with the reason, so that the host can step past."""
        self._refused = ""
        if key in ("any", *NAMED_RULES):
            self._change(rules=key, own=None)
        elif key != _SENT and self._why_not(key):
            self._refused = key
        elif key != _SENT:
            self._change(own=rule_choices(self.app)[key])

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
