"""One go at a drill. Its figure is saved as it goes, so the player can simply leave."""

from typing import cast

from chagok.core.problem import N_
from chagok.core.ticks import SECOND
from chagok.learn.drills import DRILL_FIGURES, Drill
from chagok.learn.task import Assist, Task
from chagok.modes.drills import DrillMode
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry
from chagok.ui.scene.page import Fact, Text, Tone
from chagok.ui.screens.learn.outcome import OutcomeMenu
from chagok.ui.screens.learn.task import TaskScreen

SAVE_TICKS = 10 * SECOND


def drill_title(app: App, drill: Drill, level: int) -> str:
    title = app.say(drill.title)
    return f"{title}, {app.say(drill.level_title, level=level)}" if drill.level_title else title


def drill_screen(app: App, drill: Drill, level: int) -> TaskScreen:
    task = drill.task(app.random(), level)
    kind = EndlessRun if task.own_mode else FinesseRun if drill.finesse else RunOfRounds
    return kind(app, drill, level, task)


class Run(TaskScreen):
    def __init__(self, app: App, drill: Drill, level: int, task: Task) -> None:
        self.drill, self.level = drill, level
        self.name_the_run(app)
        self._saved = "", 0  # the run and the figure that the store has last taken
        super().__init__(
            app, task, Assist.OUTLINES if drill.finesse else Assist.ALONE, drill.finesse
        )

    def name_the_run(self, app: App) -> None:
        self._name = f"{app.random():08x}"

    def caption(self) -> str:
        return self.app.say(self.drill.title)

    def save(self, figure: int) -> None:
        key, name = self.drill.key(self.level), self._name

        def note_it(_: object) -> None:
            self._saved = name, figure

        if figure and (name, figure) != self._saved:
            self.app.ask(
                lambda store: store.change_learning(
                    DRILL_FIGURES, lambda now: now.with_run(key, name, figure)
                ),
                note_it,
            )

    def next_round(self) -> None:
        self.task = self.drill.task(self.app.random(), self.level)
        self.begin()

    def onward(self) -> list[Entry]:
        return [Entry(self.app.say("Next"), self.next_round)]


class RunOfRounds(Run):
    """Its figure is the most rounds in a row that were solved at the first try, with no help."""

    _streak = _longest = 0
    _is_judged = False  # this round

    def facts(self) -> tuple[Fact, ...]:
        say = self.app.say
        return Fact(say("In a row"), str(self._streak)), Fact(say("Longest"), str(self._longest))

    def on_solved(self) -> None:
        if not self._is_judged:
            self._is_judged, self._streak = True, self._streak + 1
            self._longest = max(self._longest, self._streak)
            self.save(self._longest)

    def on_failed(self) -> None:
        if not self._is_judged:
            self._is_judged, self._streak = True, 0

    on_helped = on_failed

    def close(self) -> None:
        self.save(self._longest)  # in case it could not be saved before

    def undo(self) -> None:
        self._end_the_first_try()
        super().undo()

    def restart(self) -> None:
        self._end_the_first_try()
        super().restart()

    def _end_the_first_try(self) -> None:
        if self.match.game.pieces:
            self.on_failed()

    def next_round(self) -> None:
        self.on_failed()  # if it is being skipped
        self._is_judged = False
        super().next_round()

    def ways_out(self) -> list[Entry]:
        return [*super().ways_out(), *self.onward()]


class FinesseRun(Run):
    """One bag follows another at once. Its figure is the most pieces in a row with no fault."""

    _before = 0  # the streak, less the pieces of this bag
    _longest = 0

    @property
    def _streak(self) -> int:
        return max(0, self._before + self.match.game.pieces)

    def facts(self) -> tuple[Fact, ...]:
        say, longest = self.app.say, max(self._longest, self._streak)
        return Fact(say("In a row"), str(self._streak)), Fact(say("Longest"), str(longest))

    def _note_the_streak(self) -> None:
        self._longest = max(self._longest, self._streak)
        self.save(self._longest)

    def on_mistake(self) -> None:
        self._note_the_streak()
        self._before = -self.match.game.pieces

    on_helped = on_mistake

    def undo(self) -> None:
        self._note_the_streak()
        super().undo()
        self._before = -self.match.game.pieces

    def restart(self) -> None:
        self._note_the_streak()
        self._before = 0
        super().restart()

    def on_solved(self) -> None:
        self._note_the_streak()
        self._before = self._streak
        self.next_round()

    def ways_out(self) -> list[Entry]:
        return []

    def close(self) -> None:
        self._note_the_streak()


class EndlessRun(Run):
    """One game, whose mode gives the figure. Starting again starts a new run."""

    _save_at = SAVE_TICKS

    @property
    def _figure(self) -> int:
        return cast(DrillMode, self.match.setup.mode).result(self.match.game)

    def advance(self) -> None:
        super().advance()
        if self.match.tick >= self._save_at:
            self._save_at = self.match.tick + SAVE_TICKS
            self.save(self._figure)

    def on_failed(self) -> None:
        self.save(self._figure)

    close = on_failed

    def restart(self) -> None:
        self.save(self._figure)
        self.name_the_run(self.app)
        self._save_at = SAVE_TICKS
        self.next_round()

    def ways_out(self) -> list[Entry]:
        return []

    def failed_menu(self) -> OutcomeMenu:
        say = self.app.say
        entries = [
            Entry(say("Play again"), self.restart),
            Entry(say("Done"), self.app.pop),
        ]
        menu = OutcomeMenu(self.app, N_("GAME OVER"), lambda: entries)
        menu.notes.append(Text(say(self.drill.figure, count=self._figure), Tone.ACCENT))
        return menu
