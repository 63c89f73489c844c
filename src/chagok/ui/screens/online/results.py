"""How an online match went. It is read off the replay, which is the same for everybody."""

from collections.abc import Callable
from functools import partial

from chagok.core.game import End
from chagok.net.client import Client
from chagok.net.live_match import LiveMatch
from chagok.progress.attempt import attempt_of
from chagok.progress.study import Study
from chagok.replay.format import read_replay
from chagok.ui import routes
from chagok.ui.app import App, Route
from chagok.ui.menus.cards import CardScreen, Choice, ChoiceRow
from chagok.ui.results.versus import MatchResults
from chagok.ui.scene.page import CardShape, Page, Part, Text, Tone
from chagok.ui.scene.pictures import Hue
from chagok.ui.screens.loading import open_replay
from chagok.ui.screens.online.connected import lost_line
from chagok.ui.screens.online.result_lines import rating_line, rematch_line
from chagok.ui.screens.online.seat_cards import players_in
from chagok.ui.screens.play.results import button
from chagok.ui.stored.store import Store
from chagok.ui.studying import Studying, keep_key_counts
from chagok.ui.views.words import forfeit_of, player_name

EVENT_RESULT_SECONDS = 4.0
WALKED_AWAY_SECONDS = 30.0  # with no key


def keep(app: App, live: LiveMatch) -> None:
    """Put a match in the store and in the history, unless that has been done."""
    if live.kept:
        return
    live.kept = live.finished
    game_id, setup, data = f"{app.random():08x}", live.start.setup, live.replay.data()
    # A player who left early has been counted already, with the part that they played.
    played = live.seat is not None and not live.kept_as
    attempt = attempt_of(live.replay.match, live.seat) if played else None
    stored_as: list[str] = []

    def write(store: Store) -> str:
        try:
            store.append(game_id, setup, data)
        finally:
            name, _ = store.finish(game_id, None)
        stored_as.append(name)
        return name

    def count(store: Store) -> None:
        for name in stored_as:
            dated = attempt.played_at(store.now()) if attempt else None
            store.history.add({name: dated}, to_study=True)

    app.ask(write, partial(setattr, live, "kept_as"))
    app.ask(count)


class OnlineResultsScreen(CardScreen):
    def __init__(self, app: App, client: Client, live: LiveMatch) -> None:
        super().__init__(app)
        self._client, self._live = client, live
        setup = live.start.setup
        self._names = [player_name(setup, seat, app.translate) for seat in range(len(setup.seats))]
        self._results = MatchResults(app, live.replay.match, self._names, live.seat)
        self._heading = self._results.parts(None, False, self._forfeit())
        self._studying = Studying(app)
        self._studying.begin(read_replay(live.replay.data()), live.seat, self._studied)
        app.notice = None
        self._kind = client.room.kind if client.room else "room"
        # At a club night the next match comes by itself, but not to somebody who has walked away.
        is_there = app.now - client.last_key_at < WALKED_AWAY_SECONDS
        goes_on = self._kind == "event" and live.seat is not None and is_there
        self._go_on_at = app.now + EVENT_RESULT_SECONDS if goes_on else None

    def advance(self) -> None:
        if self._client.live is not self._live:  # the next match has begun
            self.app.pop()
        elif self._go_on_at is not None and self.app.now >= self._go_on_at:
            self._next_opponent()

    def act(self, action: str) -> None:
        self._go_on_at = None  # they want to look, or to choose for themselves
        super().act(action)

    def work(self) -> None:
        self._studying.work()

    def deadline(self) -> float | None:
        times = self._studying.deadline(), self._go_on_at
        return min((time for time in times if time is not None), default=None)

    def _studied(self, study: Study) -> None:
        live = self._live
        self._heading = self._results.parts(study, False, self._forfeit())
        if live.kept_as and live.seat is not None:
            keep_key_counts(self.app, live.kept_as, live.seat, study)

    def heading(self) -> tuple[Part, ...]:
        return self._heading

    def _forfeit(self) -> Text | None:
        live = self._live
        forfeits = [
            forfeit_of(self._names[seat], cause)
            for seat, cause in live.forfeits.items()
            if live.replay.match.games[seat].end is End.RETIRED  # and had not lost already
        ]
        return Text(self.app.explain(forfeits[-1]), Tone.BAD) if forfeits else None

    def rows(self) -> list[ChoiceRow]:
        app, say, live = self.app, self.app.say, self._live
        choices = self._ways_to_play()
        if len(choices) < 2:  # four fit in a row, and Esc leads there too
            choices.append(button(say("Back to the room"), "online", app.pop))
        if live.kept_as:
            watch = partial(self._open_replay, routes.Watch)
            review = partial(self._open_replay, partial(routes.Review, seat=live.seat))
            choices.append(button(say("Watch the replay"), "film", watch))
            choices.append(button(say("Review"), "search", review))
        return [ChoiceRow(CardShape.BUTTON, choices)]

    def _open_replay(self, route: Callable[..., Route]) -> None:
        choice = self._client.me.choice
        if choice.ready:  # or the next match could start behind the replay
            self._client.ask(choice._replace(ready=False))
        open_replay(self.app, self._live.kept_as, route)

    def _ways_to_play(self) -> list[Choice]:
        """These stay in their places whatever the others do, so that a press lands as meant."""
        say, client, room = self.app.say, self._client, self._client.room
        if not room or (room.is_duel and self._live.seat is None):
            return []
        label = say("Play the next") if self._live.seat is None else say("Rematch")
        rematch = button(label, "again", self._rematch, Hue.BLUE)
        is_ready = client.me.choice.ready and not client.me.choice.watching
        rematch = rematch._replace(card=rematch.card._replace(ticked=is_ready))
        if not room.is_duel:
            return [rematch]
        another = button(say("Next opponent"), "play", self._next_opponent, Hue.GREEN)
        return [another, rematch] if room.kind == "quick" else [another]

    def _rematch(self) -> None:
        """Pressing it again changes nothing. The room is where to take it back."""
        client = self._client
        if client.fault:
            self.app.pop()  # the room says why
        elif client.room and client.room.is_duel and len(players_in(client.room)) < 2:
            self.app.notify(self.app.say("The other player has left."), Tone.BAD)
        else:
            client.ask(client.me.choice._replace(ready=True, watching=False))

    def _next_opponent(self) -> None:
        self._client.wants_another = True
        self.app.pop()

    def _news(self) -> Text | None:
        if self._kind == "ranked":
            return rating_line(self.app, self._live)
        if self._go_on_at is not None:
            return Text(self.app.say("The next opponent comes in a moment."), Tone.ACCENT)
        if self._kind == "event":
            return None
        return lost_line(self.app, self._client) or rematch_line(self.app, self._client, self._live)

    def footing(self) -> tuple[Part, ...]:
        """With graphics, a notice would lie over the buttons. A terminal has no line to spare."""
        return (self._news() or Text(""),) if self.app.host.graphics else ()

    def scene(self) -> Page:
        page = super().scene()
        return page if self.app.host.graphics else page._replace(notice=page.notice or self._news())
