"""The main menu."""

from collections.abc import Callable
from functools import partial

from chagok.core.problem import N_
from chagok.match.games import GAMES
from chagok.ui.app import App, Screen
from chagok.ui.menus.menu import Entry, MenuScreen
from chagok.ui.scene.page import Logo, Part
from chagok.ui.screens.help import HelpScreen
from chagok.ui.screens.history.replays import ReplaysScreen
from chagok.ui.screens.history.scores import ScoresScreen
from chagok.ui.screens.history.unfinished import UnfinishedScreen, summary
from chagok.ui.screens.settings.main import SettingsScreen
from chagok.ui.screens.start.bots import BotsScreen
from chagok.ui.screens.start.new_game import NewGameScreen
from chagok.ui.screens.start.versus import VersusScreen
from chagok.ui.stored.store import Saved
from chagok.ui.views.words import GAME_NAMES

_GAME_NOTES = {
    "blocks": N_("Fit the falling pieces together and clear lines."),
    "chains": N_("Pop four of a colour, and set off chains."),
}


def _online(app: App) -> Screen:
    from chagok.ui.screens.online.servers import online_screen

    return online_screen(app)


class HomeScreen(MenuScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._unfinished: list[Saved] = []

    def show(self) -> None:
        self.app.ask(lambda store: store.unfinished(), self._offer)

    def _offer(self, unfinished: list[Saved]) -> None:
        # Continue appears at the top. A cursor that is lower down stays on its entry.
        if self.cursor.at:
            self.cursor.at += bool(unfinished) - bool(self._unfinished)
        self._unfinished = unfinished

    def heading(self) -> tuple[Part, ...]:
        return (Logo("CHAGOK"),)

    def entries(self) -> list[Entry]:
        app, say = self.app, self.app.say
        entries = []
        if self._unfinished:
            entries.append(Entry(say("Continue"), self._continue, about=self._waiting()))
        for game in GAMES:
            start = partial(self._open, partial(NewGameScreen, game=game))
            entries.append(Entry(say(GAME_NAMES[game]), start, about=say(_GAME_NOTES[game])))
        for label, screen, about in (
            (N_("Bots"), BotsScreen, N_("Play against up to three bots, or watch them.")),
            (N_("Versus"), VersusScreen, N_("Two players on one keyboard, at either game.")),
            *[(N_("Online"), _online, N_("Play other people, in rooms of up to eight."))]
            * bool(app.host.connect),
            (N_("Replays"), ReplaysScreen, N_("Watch any game again, review it or take it over.")),
            (N_("Scores"), ScoresScreen, N_("Your best games.")),
            (N_("Settings"), SettingsScreen, N_("Keys, handling, theme and language.")),
            (N_("Help"), HelpScreen, N_("The keys and the rules.")),
        ):
            entries.append(Entry(say(label), partial(self._open, screen), about=say(about)))
        return entries + [Entry(say("Quit"), app.quit)] * (not app.host.browser)

    def _open(self, screen: Callable[[App], Screen]) -> None:
        self.app.push(screen(self.app))

    def _waiting(self) -> str:
        if len(self._unfinished) == 1:
            return summary(self.app, self._unfinished[0])
        return self.app.say("{count} unfinished games.", count=len(self._unfinished))

    def _continue(self) -> None:
        screen = UnfinishedScreen(self.app, self._unfinished)
        self.app.push(screen)
        if len(self._unfinished) == 1:
            screen.resume()


def go_home(app: App) -> None:
    app.quit()
    app.push(HomeScreen(app))
