"""A room's host fills its seats with bots, or empties them."""

from collections.abc import Callable
from functools import partial

from chagok.match.games import RULE_SETS
from chagok.match.setup import USUAL_BOT
from chagok.net.client import Client
from chagok.net.messages import TEAM, AddBot, Message, Remove
from chagok.ui.app import App
from chagok.ui.menus.entries import bot_level_entry, rules_entry
from chagok.ui.menus.menu import Entry, MenuScreen, chooser
from chagok.ui.views.words import TEAMS, online_name


def team_entry(app: App, team: int, choose: Callable[[int], None]) -> Entry:
    about = app.say("Teammates never attack each other, and win together.")
    teams = range(TEAM.high + 1)
    return chooser(
        app.say("Team"), teams, team, choose, about, lambda n: TEAMS[n] if n else app.say("none")
    )


class _SeatsScreen(MenuScreen):
    """The host is not ready while here, so that no match starts behind it."""

    def __init__(self, app: App, client: Client) -> None:
        super().__init__(app)
        self._client = client
        client.ask(client.me.choice._replace(ready=False))

    def advance(self) -> None:
        if self._client.fault or (self._client.room and self._client.room.playing):
            self.app.pop()

    def _ask(self, request: Message) -> None:
        self._client.ask(request)
        self.app.pop()


class AddBotScreen(_SeatsScreen):
    def __init__(self, app: App, client: Client) -> None:
        super().__init__(app, client)
        self._level, self._rules, self._team = USUAL_BOT, client.me.choice.rules, 0

    def title(self) -> str:
        return self.app.say("Add a bot")

    def entries(self) -> list[Entry]:
        app = self.app
        options = [
            bot_level_entry(
                app, self._level, RULE_SETS[self._rules].game, partial(setattr, self, "_level")
            ),
            rules_entry(
                app,
                app.say("Game"),
                self._rules,
                partial(setattr, self, "_rules"),
                self._client.revision,
            ),
            team_entry(app, self._team, partial(setattr, self, "_team")),
        ]
        add = partial(self._ask, AddBot(self._level, self._rules, self._team))
        return [entry._replace(pick=add) for entry in options]


class RemoveScreen(_SeatsScreen):
    def __init__(self, app: App, client: Client) -> None:
        super().__init__(app, client)
        faces = client.room.faces if client.room else ()
        self._others = [each for each in faces if each.member != client.member]

    def title(self) -> str:
        return self.app.say("Remove from the room")

    def entries(self) -> list[Entry]:
        others = [
            Entry(
                online_name(each.name, each.bot, self.app.translate),
                partial(self._ask, Remove(each.member)),
            )
            for each in self._others
        ]
        return [*others, Entry(self.app.say("Cancel"), self.app.pop)]
