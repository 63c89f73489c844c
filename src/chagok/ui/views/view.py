"""One game as a player's area. This is what the views of both games have in common."""

from abc import ABC, abstractmethod

from chagok.core.game import Game
from chagok.core.inputs import Button
from chagok.core.position import Cells
from chagok.core.problem import Phrase
from chagok.core.ticks import SECOND, clock
from chagok.modes.mode import Emphasis, Figure, Mode, Stat
from chagok.ui.app import App
from chagok.ui.input.bindings import ACTIONS, BUTTONS, PRACTICE_ACTIONS
from chagok.ui.scene.game import FallingCells, Feat, MovingPiece, PlayerArea, Preview, Well
from chagok.ui.scene.page import Banner, Fact, Text, Tone
from chagok.ui.scene.themes import Theme, theme_for
from chagok.ui.views.words import ending_of, per_minute, per_second, signed_seconds

COUNT_FROM = 3  # before a game, however long its countdown is
_TONES = {Emphasis.NONE: Tone.STRONG, Emphasis.GOAL: Tone.ACCENT, Emphasis.WARNING: Tone.BAD}
# The switch in the settings that hides each figure. The rest always show.
_SWITCHES = {
    Stat.TIME: "time",
    Stat.LINES: "lines",
    Stat.SCORE: "score",
    Stat.LEVEL: "level",
    Stat.SPEED: "rates",
    Stat.PACE: "pace",
    Stat.LONGEST_CHAIN: "streaks",
}


class View(ABC):
    """It reads the game and never changes it. A hidden area gives away no cell, for a pause."""

    long_queue_length: int  # in pieces

    def __init__(self, app: App, game: Game, mode: Mode, theme: str) -> None:
        self.app = app
        self.mode = mode
        self.best_splits: tuple[int, ...] = ()  # of the player's best race
        self.long_queue = self.marks_bags = False  # practice turns these on
        self._game = game
        self._theme_of_rules = theme
        self._clock_step: int = SECOND // 10**mode.clock_places

    def player_area(self, caption: str, hidden: bool) -> PlayerArea:
        """The game but for its falling piece."""
        theme, takes_attacks = self.theme, self.mode.takes_attacks
        well, callouts = self._well(hidden), self._callouts()
        if well.danger and not self._game.end:
            callouts = *callouts, Text(self.app.say("DANGER"), Tone.BAD)
        lead = self.mode.lead(self._game, self._shown_ticks())
        return PlayerArea(
            caption,
            theme,
            palette=self._game.level % len(theme.palettes),
            well=well._replace(hidden=True) if hidden else well,
            hold=self._hold(hidden),
            queue=self._queue(hidden),
            facts=self._facts(lead),
            callouts=callouts,
            banner=None if hidden else self.banner(),
            meter=self._game.incoming if takes_attacks else None,
            tray=self._tray() if takes_attacks else None,
            lead=self._facts_of(lead)[0] if lead else None,
            feat=None if hidden else self._feat(),
        )

    # Each game gives these.

    @abstractmethod
    def moving_piece(self) -> MovingPiece | None: ...

    @abstractmethod
    def between_rows(self, cells: Cells) -> FallingCells:
        """Where the moving piece's cells are, for a host that can draw them falling smoothly."""

    @abstractmethod
    def outcome(self, totals: dict[str, int]) -> tuple[Fact, ...]:
        """This game's own part of the results."""

    @abstractmethod
    def _missing_buttons(self) -> set[Button]:
        """Those that do nothing under these rules."""

    @abstractmethod
    def _well(self, hidden: bool) -> Well: ...

    @abstractmethod
    def _queue(self, hidden: bool) -> Preview | None: ...

    @abstractmethod
    def _own_stat(self, stat: Stat) -> tuple[Fact, ...]:
        """The facts for a figure that differs from game to game; none if this one lacks it."""

    @abstractmethod
    def _callouts(self) -> tuple[Text, ...]: ...

    # A game may give these.

    def _hold(self, hidden: bool) -> Preview | None:
        return None

    def _tray(self) -> tuple[int, ...] | None:
        return None

    def _feat(self) -> Feat | None:
        return None

    # The rest is shared.

    def actions(self) -> set[str]:
        """The actions that mean something in this game."""
        missing = self._missing_buttons()
        actions = {action for action in ACTIONS if BUTTONS.get(action) not in missing}
        if self.mode.first_to_goal_wins:
            actions.discard("target")
        return actions if self.mode.can_undo else actions - PRACTICE_ACTIONS

    def next_frame(self) -> int:
        """Ticks until the area looks different with no change in the game, as its clock does."""
        game, countdown = self._game, self._game.setup.countdown
        if game.tick < countdown:
            return (countdown - game.tick - 1) % (countdown // COUNT_FROM or 1) + 1
        return self._clock_step - game.elapsed % self._clock_step

    @property
    def theme(self) -> Theme:
        options, chosen = self.app.settings.play, self.app.chosen("theme")
        return theme_for(chosen, self._theme_of_rules, options.grid, options.colour_blind)

    @property
    def shows_pace(self) -> bool:
        """If so, it wants `best_splits`."""
        return Stat.PACE in self.mode.figures(self._game, 0)

    def banner(self) -> Banner | None:
        game, countdown = self._game, self._game.setup.countdown
        if game.end:
            ending = ending_of(self.mode, game.end)
            return Banner(self.app.say(ending.banner), Tone.GOOD if ending.good else Tone.BAD)
        if game.tick < countdown:
            return Banner(str(COUNT_FROM - game.tick * COUNT_FROM // countdown), Tone.ACCENT)
        return None

    def _facts(self, lead: Stat | Figure | None) -> tuple[Fact, ...]:
        """The figures that the mode asks for, without the lead or any that the player hides."""
        facts: list[Fact] = []
        for figure in self.mode.figures(self._game, self._shown_ticks()):
            kind = figure if isinstance(figure, Stat) else figure.kind
            if figure is not lead and (kind is None or self._shows(kind)):
                facts += self._facts_of(figure)
        return tuple(facts)

    def _shows(self, stat: Stat) -> bool:
        return stat not in _SWITCHES or getattr(self.app.settings.play.figures, _SWITCHES[stat])

    def _facts_of(self, figure: Stat | Figure) -> tuple[Fact, ...]:
        return self._stat(figure) if isinstance(figure, Stat) else (self._figure(figure),)

    def _figure(self, figure: Figure) -> Fact:
        value = figure.value
        text = value.render(self.app.translate) if isinstance(value, Phrase) else value
        say = self.app.say
        brief = say(figure.brief) if figure.brief else ""
        return Fact(say(figure.label), text, _TONES[figure.emphasis], brief)

    def _stat(self, stat: Stat) -> tuple[Fact, ...]:
        game, say = self._game, self.app.say
        match stat:
            case Stat.TIME:
                return (Fact(say("Time"), clock(self._shown_ticks(), self.mode.clock_places)),)
            case Stat.SCORE:
                return (self._score(),)
            case Stat.PIECES:
                return (Fact(say("Pieces"), str(game.pieces)),)
            case Stat.SPEED:
                return (self._speed(),)
            case Stat.PACE:
                return (self._pace(),)
        return self._own_stat(stat)

    def _shown_ticks(self) -> int:
        """The time as the clock shows it, so that rates change only when the clock does."""
        ticks = self._game.elapsed
        return ticks if self._game.end else ticks - ticks % self._clock_step

    def _score(self) -> Fact:
        return Fact(self.app.say("Score"), f"{self._game.score:,}")

    def _speed(self) -> Fact:
        speed = per_second(self._game.pieces, self._shown_ticks())
        return Fact(self.app.say("Pieces/s"), speed, brief="PPS")

    def _attack_rate(self) -> Fact:
        rate = per_minute(self._game.attack, self._shown_ticks())
        return Fact(self.app.say("Attack/min"), rate, brief="APM")

    def _pace(self) -> Fact:
        """Seconds behind the best game at the same progress."""
        splits, best, label = self._game.splits, self.best_splits, self.app.say("Pace")
        if not splits or len(best) < len(splits):
            return Fact(label, "-", Tone.DIM)
        behind = splits[-1] - best[len(splits) - 1]
        return Fact(label, signed_seconds(behind), Tone.BAD if behind > 0 else Tone.GOOD)

    def _counted(self, labels: dict[str, str], totals: dict[str, int]) -> tuple[Fact, ...]:
        """A fact for each of these totals. Those that are zero are dim."""
        counts = [(self.app.say(label), totals.get(kind, 0)) for kind, label in labels.items()]
        return tuple(Fact(label, str(n), Tone.STRONG if n else Tone.DIM) for label, n in counts)
