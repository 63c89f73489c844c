"""What the views of both games have in common."""

from abc import ABC, abstractmethod

from chagok.core.game import End, Game, elapsed
from chagok.core.inputs import Button
from chagok.core.ticks import SECOND, clock
from chagok.ui.app import App
from chagok.ui.input.bindings import ACTIONS, BUTTONS, PRACTICE_ACTIONS
from chagok.ui.scene.game import MovingPiece, PlayerArea, Preview, Well
from chagok.ui.scene.page import Banner, Fact, Text, Tone
from chagok.ui.scene.themes import Theme, theme_for
from chagok.ui.views.words import per_minute, per_second, signed_seconds

TENTH = SECOND // 10


class View(ABC):
    """Turns one game into a station. It reads the game and never changes it."""

    def __init__(self, app: App, game: Game, theme: str) -> None:
        self.app = app
        self.best_splits: tuple[int, ...] = ()
        self._game = game
        self._theme_of_rules = theme
        mode = game.deal.mode
        self._clock_step = TENTH if (mode.race and not mode.puzzle) or mode.time_limit else SECOND

    def player(self, caption: str, hidden: bool) -> PlayerArea:
        """The game but for its falling piece. A hidden one gives away no cell."""
        theme = self.theme
        meter, tray = self._threat() if self._game.deal.mode.versus else (None, None)
        return PlayerArea(
            caption,
            theme,
            self._game.statistics()["level"] % len(theme.palettes),
            self._well(hidden),
            *self._previews(hidden),
            self._facts(),
            self._callouts(),
            None if hidden else self.banner(),
            meter,
            tray,
        )

    # Each game gives these.

    @abstractmethod
    def moving_piece(self) -> MovingPiece | None: ...

    @abstractmethod
    def actions(self) -> set[str]:
        """The keys that mean something under these rules."""

    @abstractmethod
    def outcome(self, totals: dict[str, int]) -> tuple[Fact, ...]:
        """This game's own part of the results."""

    @abstractmethod
    def _well(self, hidden: bool) -> Well: ...

    @abstractmethod
    def _previews(self, hidden: bool) -> tuple[Preview | None, Preview | None]:
        """The hold and the queue."""

    @abstractmethod
    def _facts(self) -> tuple[Fact, ...]: ...

    @abstractmethod
    def _callouts(self) -> tuple[Text, ...]: ...

    @abstractmethod
    def _threat(self) -> tuple[int, tuple[int, ...] | None]:
        """How much is waiting to come in, and its symbols if it has a tray."""

    # The rest is shared.

    def advice(self) -> str:
        return ""

    def next_frame(self) -> int:
        """Ticks until the station looks different with no change in the game."""
        game = self._game
        if (waiting := game.deal.countdown - game.tick) > 0:
            return (waiting - 1) % (game.deal.countdown // 3 or 1) + 1
        return self._clock_step - elapsed(game) % self._clock_step

    @property
    def theme(self) -> Theme:
        return theme_for(self.app.chosen("theme"), self._theme_of_rules)

    def banner(self) -> Banner | None:
        game, say = self._game, self.app.say
        if game.end is End.GOAL:
            return Banner(say("FINISHED!"), Tone.GOOD)
        if game.end is End.TIME_UP:
            return Banner(say("TIME!"), Tone.GOOD)
        if game.end is End.RETIRED and game.deal.mode.versus:
            return Banner(say("FORFEIT"), Tone.BAD)
        if game.end is End.RETIRED:
            return Banner(say("WELL PLAYED"), Tone.GOOD)
        if game.end:
            return Banner(say("GAME OVER"), Tone.BAD)
        if (waiting := game.deal.countdown - game.tick) > 0:
            return Banner(str(-(-waiting * 3 // game.deal.countdown)), Tone.ACCENT)
        return None

    def _shown_ticks(self) -> int:
        """The time as the clock shows it, so that rates change only when the clock does."""
        ticks = elapsed(self._game)
        return ticks if self._game.end else ticks - ticks % self._clock_step

    def _time(self) -> Fact:
        limit, ticks, say = self._game.deal.mode.time_limit, self._shown_ticks(), self.app.say
        if limit:
            tone = Tone.BAD if limit - ticks <= 10 * SECOND else Tone.STRONG
            return Fact(say("Time left"), clock(limit - ticks, 1), tone)
        return Fact(say("Time"), clock(ticks, int(self._clock_step == TENTH)))

    def _speed(self) -> Fact:
        return Fact(
            self.app.say("Pieces/s"),
            per_second(self._game.pieces, self._shown_ticks()),
            brief="PPS",
        )

    def _attack(self, sent: int) -> Fact:
        return Fact(self.app.say("Attack/min"), per_minute(sent, self._shown_ticks()), brief="APM")

    def _counted(self, labels: dict[str, str], totals: dict[str, int]) -> tuple[Fact, ...]:
        counts = [(self.app.say(label), totals.get(kind, 0)) for kind, label in labels.items()]
        return tuple(Fact(label, str(n), Tone.STRONG if n else Tone.DIM) for label, n in counts)

    def _all_but(self, missing: set[Button]) -> set[str]:
        actions = {action for action in ACTIONS if BUTTONS.get(action) not in missing}
        return actions if self._game.deal.mode.practice else actions - PRACTICE_ACTIONS

    def _pace(self) -> Fact:
        """Seconds behind the best game at the same progress."""
        splits, best, label = self._game.splits, self.best_splits, self.app.say("Pace")
        if not splits or len(best) < len(splits):
            return Fact(label, "-", Tone.DIM)
        behind = splits[-1] - best[len(splits) - 1]
        return Fact(label, signed_seconds(behind), Tone.BAD if behind > 0 else Tone.GOOD)
