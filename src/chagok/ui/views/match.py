"""A match as the stations of a scene."""

from typing import TYPE_CHECKING, cast

from chagok.core.game import Game
from chagok.match.games import rules_label
from chagok.match.match import Match
from chagok.ui.app import App
from chagok.ui.scene.game import GameScene, MovingPiece, PlayerArea, StillParts
from chagok.ui.scene.page import Banner, Text, Tone
from chagok.ui.views.view import View
from chagok.ui.views.words import MODE_NAMES, TEAMS, player_name

if TYPE_CHECKING:
    from chagok.blocks.game import BlocksGame
    from chagok.chains.game import ChainsGame
    from chagok.ui.views.motion import Watcher


class MatchView:
    def __init__(self, app: App, match: Match) -> None:
        self.app = app
        self.match = match
        self.names: dict[int, str] = {}  # in place of the set-up's
        self._games: list[Game] = []
        self._views: list[View] = []
        self._watchers: list[Watcher] = []
        self._changes = -1  # their sum, which rises with any of them
        self._winners = match.winners
        self._fresh_until = 0
        self._rules = rules_label(match.setup.seats[0].rules)
        self.first, self.order = 0, list(range(len(match.games)))
        self._aiming = not match.setup.online
        self._own = [0] if match.setup.online else match.setup.people or [0]

    def feature(self, seat: int, own: bool) -> None:
        """Put this well first, where it is largest. Only a player's own shows its target."""
        self.first, self._own, self._aiming = seat, [seat], own
        self.order = [seat, *(other for other in sorted(self.order) if other != seat)]
        self._games = []
        self.refresh()

    @property
    def views(self) -> list[View]:
        if self._games is not self.match.games:  # each round has new games
            self._games = self.match.games
            pairs = zip(self.match.setup.seats, self._games, strict=True)
            self._views = [view_of(self.app, seat.rules.game, game) for seat, game in pairs]
            self._watchers = self._watch() if self.app.host.graphics else []
        return self._views

    def _watch(self) -> "list[Watcher]":
        from chagok.ui.views.motion import watcher_for

        setup = self.match.setup
        return [
            watcher_for(self.app, seat.rules.game, game, number in self._own)
            for number, (seat, game) in enumerate(zip(setup.seats, self._games, strict=True))
        ]

    @property
    def aims(self) -> bool:
        """Whether the first player has a choice of target."""
        seats, playing = self.match.setup.seats, not self.match.games[self.first].end
        return (
            len(seats) > 2 and seats[self.first].rules.game == "blocks" and self._aiming and playing
        )

    def refresh(self) -> None:
        """Something has changed that no game knows of."""
        self._fresh_until = 0

    def stale(self) -> bool:
        """Whether the stations would differ from those last given."""
        match = self.match
        if match.tick >= self._fresh_until or match.winners is not self._winners:
            return True
        changes = 0
        for game in match.games:
            changes += game.changes
        return changes != self._changes

    def players(self, hidden: bool = False) -> tuple[PlayerArea, ...]:
        match, views = self.match, self.views
        self._changes, self._winners = sum([game.changes for game in match.games]), match.winners
        running = [v for v, game in zip(views, match.games, strict=True) if not game.end]
        frames = [view.next_frame() for view in running if match.winners is None]
        self._fresh_until = match.tick + min(frames, default=match.next_change() or 1)
        if match.versus:
            return tuple(self._contender(seat, hidden) for seat in self.order)
        mode, level = self.app.say(MODE_NAMES[match.setup.mode]), match.setup.seats[0].level
        caption = f"{mode} {level}" if match.games[0].deal.mode.puzzle else f"{mode}, {self._rules}"
        return (views[0].player(self.name(0) if match.setup.seats[0].bot else caption, hidden),)

    def name(self, seat: int) -> str:
        return self.names.get(seat) or player_name(self.match.setup, seat, self.app.say)

    def _contender(self, seat: int, hidden: bool) -> PlayerArea:
        match, say = self.match, self.app.say
        team = match.setup.seats[seat].team
        caption = f"{TEAMS[team]}:" * bool(team) + self.name(seat)
        if match.setup.first_to > 1:
            caption += f"  {match.wins[seat]}/{match.setup.first_to}"
        player = self.views[seat].player(caption, hidden)
        if self.aims and match.router.targets(self.first) == [seat]:
            callouts = Text(say("TARGET"), Tone.BAD), *player.callouts
            player = player._replace(callouts=callouts, targeted=True)
        if match.winners is None or hidden:
            return player
        verdict = (
            Banner(say("LOSE"), Tone.BAD) if match.winners else Banner(say("DRAW"), Tone.ACCENT)
        )
        return player._replace(
            banner=Banner(say("WIN!"), Tone.GOOD) if seat in match.winners else verdict
        )

    def scene(self, still: StillParts, running: bool = True) -> GameScene:
        moving_pieces: tuple[MovingPiece | None, ...] = ()
        for seat in self.order:
            moving_pieces += (self._views[seat].moving_piece(),)
        if not self._watchers:
            return GameScene(still, moving_pieces)
        animations = [
            self._watchers[n].animation(moving_piece)
            for n, moving_piece in zip(self.order, moving_pieces, strict=True)
        ]
        return GameScene(still, moving_pieces, tuple(animations), running and not self.match.end)

    def next_frame(self) -> int:
        """Ticks until the scene may change by itself."""
        return max(1, min(self._fresh_until - self.match.tick, self.match.next_change() or 1))


def view_of(app: App, name: str, game: Game) -> View:
    if name == "blocks":
        from chagok.ui.views.blocks import BlocksView

        return BlocksView(app, cast("BlocksGame", game))
    from chagok.ui.views.chains import ChainsView

    return ChainsView(app, cast("ChainsGame", game))
