"""What is chosen for a seat: by a player for their own, or by the host for a bot's."""

from collections.abc import Callable
from functools import partial

from chagok.match.games import RULE_SETS, rule_sets_in
from chagok.match.setup import USUAL_BOT
from chagok.net.client import Client
from chagok.net.messages import TEAM, AddBot, RoomOptions
from chagok.net.room_rules import allowed_rules
from chagok.ui.app import App
from chagok.ui.menus.entries import bot_level_entry, game_and_label, rules_entry
from chagok.ui.menus.menu import Entry, chooser
from chagok.ui.screens.online.in_room import InRoomScreen
from chagok.ui.views.words import TEAMS


def game_entry(
    app: App, client: Client, label: str, chosen: str, choose: Callable[[str], None]
) -> Entry:
    """It offers only the rule sets that the room allows."""
    room = client.room
    assert room
    known = rule_sets_in(client.revision)
    offered = [
        name for name in known if allowed_rules(name, room.arranged, room.kind == "quick") == name
    ]
    entry = rules_entry(app, label, chosen, choose, offered)
    if room.arranged.own:
        entry = entry._replace(value=game_and_label(app, room.arranged.own))
    if len(offered) == 1:
        return entry._replace(adjust=None, about=app.say("The host has chosen this for everybody."))
    return entry


def team_entry(app: App, team: int, choose: Callable[[int], None]) -> Entry:
    about = app.say("Teammates never attack each other, and win together.")
    teams = range(TEAM.high + 1)
    return chooser(
        app.say("Team"), teams, team, choose, about, lambda n: TEAMS[n] if n else app.say("none")
    )


class AddBotScreen(InRoomScreen):
    def __init__(self, app: App, client: Client) -> None:
        super().__init__(app, client)
        self.stop_being_ready()
        options = client.room.arranged if client.room else RoomOptions()
        self._level, self._team = USUAL_BOT, 0
        self._rules = allowed_rules(client.me.choice.rules, options)

    def title(self) -> str:
        return self.app.say("Add a bot")

    def entries(self) -> list[Entry]:
        app = self.app
        options = [
            bot_level_entry(
                app, self._level, RULE_SETS[self._rules].game, partial(setattr, self, "_level")
            ),
            game_entry(
                app, self.client, app.say("Game"), self._rules, partial(setattr, self, "_rules")
            ),
            team_entry(app, self._team, partial(setattr, self, "_team")),
        ]
        return [entry._replace(pick=self._add) for entry in options]

    def _add(self) -> None:
        self.client.ask(AddBot(self._level, self._rules, self._team))
        self.app.pop()
