"""A game for one that no replay keeps."""

from chagok.core.ticks import SECOND
from chagok.match.match import Match
from chagok.ui.app import App
from chagok.ui.screens.play.controls import SeatInput
from chagok.ui.screens.play.match_screen import MatchScreen


class UnrecordedScreen(MatchScreen):
    """It keeps the game's clock, which stands still under a menu."""

    hints_fade = False

    def __init__(self, app: App, match: Match) -> None:
        super().__init__(app, match, [0])
        self._tick_zero_at = app.now

    @property
    def _ticks(self) -> float:
        return (self.app.now - self._tick_zero_at) * SECOND

    def advance(self) -> None:
        if not self.menu:
            self.match.advance(min(int(self._ticks) - self.match.tick, SECOND))
        if self._ticks >= self.match.tick + 1:  # we were stopped, and that time is let go
            self.reset_clock()

    def reset_clock(self) -> None:
        self._tick_zero_at = self.app.now - self.match.tick / SECOND

    def deadline(self) -> float | None:
        if self.menu or self.match.end:
            return None
        wait = min(self.view.next_frame(), SECOND // 2)
        return self._tick_zero_at + (self.match.tick + wait + 0.01) / SECOND

    def give(self, pressed: SeatInput) -> None:
        self.match.apply(0, self.controls.timed(pressed, self._ticks - self.match.tick).given)

    def interrupt(self) -> None:
        self.let_go()
