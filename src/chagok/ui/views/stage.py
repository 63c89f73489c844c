"""A match as a scene."""

from chagok.blocks.game import BlocksGame
from chagok.core.game import Game
from chagok.match.games import rules_label
from chagok.match.match import Match
from chagok.ui.app import App
from chagok.ui.scene import Mover, Station
from chagok.ui.views.blocks import BlocksView
from chagok.ui.views.view import View
from chagok.ui.words import MODE_NAMES


class MatchView:
    def __init__(self, app: App, match: Match) -> None:
        self.app = app
        self.match = match
        self.views = [self._view(game) for game in match.games]
        self._epochs: list[int] = []
        self._fresh_until = 0

    def stale(self) -> bool:
        """Whether the stations would differ from those last given."""
        match = self.match
        if match.tick >= self._fresh_until:
            return True
        for game, epoch in zip(match.games, self._epochs, strict=False):
            if game.epoch != epoch:
                return True
        return False

    def stations(self, hidden: bool = False) -> tuple[Station, ...]:
        match = self.match
        self._epochs = [game.epoch for game in match.games]
        self._fresh_until = match.tick + min(view.next_frame() for view in self.views)
        rules = rules_label(match.setup.seats[0].rules)
        caption = f"{self.app.say(MODE_NAMES[match.setup.mode])}, {rules}"
        return tuple(view.station(caption, hidden) for view in self.views)

    def movers(self) -> tuple[Mover | None, ...]:
        return tuple([view.mover() for view in self.views])

    def next_frame(self) -> int:
        """Ticks until the scene may change by itself."""
        return max(1, min(self._fresh_until - self.match.tick, self.match.next_change() or 1))

    def _view(self, game: Game) -> View:
        assert isinstance(game, BlocksGame)
        return BlocksView(self.app, game)
