"""The way to a server's standings, the player's own matches, and its pages."""

from functools import partial

from chagok.net.link import Address
from chagok.ui import record_routes
from chagok.ui.app import App
from chagok.ui.menus.cards import CardScreen, Choice, ChoiceRow, in_rows_of
from chagok.ui.scene.page import Card, CardShape
from chagok.ui.scene.pictures import Hue, Icon

FIRST_PAGE = "standings/blocks"


class RecordsScreen(CardScreen):
    def __init__(self, app: App, address: Address) -> None:
        super().__init__(app)
        self._address = address

    def title(self) -> str:
        return self.app.say("Standings and history")

    def rows(self) -> list[ChoiceRow]:
        app, say, address = self.app, self.app.say, self._address
        about = say("Everybody's rating, in each game.")
        standings = Card(say("Standings"), Icon("cup"), about, hue=Hue.YELLOW)
        about = say("Your rating's graph, and matches to watch again.")
        history = Card(say("Your history"), Icon("chart"), about, hue=Hue.BLUE)
        about = say("The same and more, with a link for every match.")
        if not app.host.browser:
            about = address.site + FIRST_PAGE
        pages = Card(say("On the web"), Icon("online"), about, hue=Hue.TEAL)
        choices = [
            Choice(standings, partial(app.open, record_routes.Standings(address))),
            Choice(history, partial(app.open, record_routes.History(address))),
            Choice(pages, self._show_pages),
        ]
        return in_rows_of(1, CardShape.LARGE, choices)

    def _show_pages(self) -> None:
        app, url = self.app, self._address.site + FIRST_PAGE
        if app.chosen("language") != "auto":
            url += f"?lang={app.chosen('language')}"
        if app.host.browser:
            app.host.browser.go_to(url)
        else:
            app.copy(url)
