"""How an online match went. It is read off the replay, which is the same for everybody."""

from functools import partial

from chagok.core.game import End
from chagok.net.client import Client
from chagok.net.live_match import LiveMatch
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry, MenuScreen
from chagok.ui.scene.page import Part, Text, Tone
from chagok.ui.screens.loading import open_replay
from chagok.ui.screens.play.results import match_heading
from chagok.ui.stored.store import Store
from chagok.ui.views.words import describe, forfeit_of


def keep(app: App, live: LiveMatch) -> None:
    """Put a match's replay in the store, unless that has been done."""
    if live.kept:
        return
    live.kept = live.finished
    game_id, setup, data = f"{app.random():08x}", live.start.setup, live.replay.data()

    def write(store: Store) -> str:
        try:
            store.append(game_id, setup, data)
        finally:
            name, _ = store.finish(game_id, None)
        return name

    app.ask(write, partial(setattr, live, "kept_as"))


class OnlineResultsScreen(MenuScreen):
    def __init__(self, app: App, client: Client, live: LiveMatch) -> None:
        super().__init__(app)
        self._client, self._live = client, live
        app.notice = None

    def advance(self) -> None:
        if self._client.live is not self._live:  # the next match has begun
            self.app.pop()

    def title(self) -> str:
        return describe(self._live.start.setup, self.app.translate)

    def heading(self) -> tuple[Part, ...]:
        app, live = self.app, self._live
        names = [seat.name for seat in live.start.setup.seats]
        forfeits = [
            forfeit_of(names[seat], cause)
            for seat, cause in live.forfeits.items()
            if live.replay.match.games[seat].end is End.RETIRED  # and had not lost already
        ]
        note = Text(app.explain(forfeits[-1]), Tone.BAD) if forfeits else None
        return match_heading(app, live.replay.match, names, live.seat, note)

    def entries(self) -> list[Entry]:
        app, say, live = self.app, self.app.say, self._live
        rematch = (
            live.seat is not None and not self._client.fault and self._client.away_since is None
        )
        entries = [Entry(say("Rematch"), self._rematch)] if rematch else []
        entries.append(Entry(say("Back to the room"), app.pop))
        if live.kept_as:
            review = partial(routes.Review, seat=live.seat)
            entries.append(Entry(say("Watch the replay"), partial(open_replay, app, live.kept_as)))
            entries.append(Entry(say("Review"), partial(open_replay, app, live.kept_as, review)))
        return entries

    def _rematch(self) -> None:
        self._client.ask(self._client.me.choice._replace(ready=True))
        self.app.pop()
