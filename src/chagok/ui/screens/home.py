"""The main menu."""

from chagok.match.games import GAMES
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry, MenuScreen, link
from chagok.ui.scene.page import Logo, Part
from chagok.ui.screens.history.saved import summary
from chagok.ui.stored.store import Saved


class HomeScreen(MenuScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._unfinished: list[Saved] = []

    def show(self) -> None:
        self.app.ask(lambda store: store.unfinished(), self._offer)

    def _offer(self, unfinished: list[Saved]) -> None:
        # Continue comes and goes at the top. A cursor that is lower down stays on its entry.
        before = len(self.entries())
        self._unfinished = unfinished
        if self.cursor.at:
            self.cursor.at += len(self.entries()) - before

    def heading(self) -> tuple[Part, ...]:
        return (Logo("CHAGOK"),)

    def entries(self) -> list[Entry]:
        app, say = self.app, self.app.say
        entries = []
        if self._unfinished:
            waiting = routes.Unfinished(self._unfinished)
            entries.append(link(app, say("Continue"), waiting, self._describe_unfinished()))
        for game in GAMES.values():
            entries.append(link(app, say(game.title), routes.NewGame(game.name), say(game.about)))
        about = say("Play against up to three bots, or watch them.")
        entries.append(link(app, say("Bots"), routes.Bots(), about))
        about = say("Two players on one keyboard, at either game.")
        entries.append(link(app, say("Versus"), routes.Versus(), about))
        if app.host.connect:
            about = say("Play other people, in rooms of up to eight.")
            entries.append(link(app, say("Online"), routes.Servers(), about))
        about = say("Watch any game again, review it or take it over.")
        entries += [
            link(app, say("Replays"), routes.Replays(), about),
            link(app, say("Scores"), routes.Scores(), say("Your best games.")),
            link(
                app, say("Settings"), routes.Settings(), say("Keys, handling, theme and language.")
            ),
            link(app, say("Help"), routes.Help(), say("The keys and the rules.")),
        ]
        if not app.host.browser:
            entries.append(Entry(say("Quit"), app.quit))
        return entries

    def _describe_unfinished(self) -> str:
        if len(self._unfinished) == 1:
            return summary(self.app, self._unfinished[0])
        return self.app.say("{count} unfinished games.", count=len(self._unfinished))
