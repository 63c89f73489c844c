"""The chain simulator: it runs the editor's field forwards and backwards, and changes nothing."""

from typing import cast

from chagok.chains.field import grid_for
from chagok.chains.rules import ChainsRules
from chagok.chains.simulation import simulate
from chagok.chains.triggers import longest_chain
from chagok.core.position import Cells, Position
from chagok.ui import routes
from chagok.ui.app import App, Screen
from chagok.ui.input.keymap import KeyMap
from chagok.ui.menus.menu import nearest
from chagok.ui.scene.game import GameScene, StillParts
from chagok.ui.scene.page import Fact, Hint, Text, Tone
from chagok.ui.views.chains.coach import TRIGGER_CELLS, trigger_in_words
from chagok.ui.views.position import position_area

STEP_SECONDS = 0.8


class SimulatorScreen(Screen):
    keys = KeyMap(
        once={"run": "enter space s", "rewind": "home r", "last": "end", "back": "escape q"},
        repeating={"step_back": "left up", "step": "right down"},
    )

    def __init__(self, app: App, route: routes.Simulator) -> None:
        super().__init__(app)
        self._rules = rules = cast(ChainsRules, route.rules)
        grid = grid_for(rules.well)
        field = grid.from_rows(route.rows)
        # Most chains are drawn without the cells that set them off, so those are added.
        trigger = None if grid.popping(field) else longest_chain(rules, field, TRIGGER_CELLS)
        self._added: Cells = tuple(grid.cells(trigger.cells)) if trigger else ()
        self._moments = simulate(rules, field | trigger.cells if trigger else field)
        self._last = len(self._moments) - 1
        self._length = max(0, self._last - 1)
        self._at = 0
        self._next_step_at: float | None = None  # while it runs

    def act(self, action: str) -> None:
        was_running, self._next_step_at = self._next_step_at is not None, None
        places = {"step": self._at + 1, "step_back": self._at - 1, "rewind": 0, "last": self._last}
        if action == "back":
            self.app.pop()
        elif action in places:
            self._at = nearest(places[action], len(self._moments))
        elif action == "run" and not was_running and self._length:
            if self._at == self._last:
                self._at = 0
            self._run_a_step()

    def advance(self) -> None:
        if self._next_step_at is not None and self.app.now >= self._next_step_at:
            self._run_a_step()

    def _run_a_step(self) -> None:
        self._at += 1
        self._next_step_at = self.app.now + STEP_SECONDS if self._at < self._last else None

    def deadline(self) -> float | None:
        return self._next_step_at

    # The scene

    def scene(self) -> GameScene:
        moment, caption = self._moments[self._at], self.app.say("Simulator")
        player, _ = position_area(self.app, self._rules, Position(moment.rows), caption)
        popping = [(x, y) for x, y, number in moment.order if number == self._at]
        well = player.well._replace(numbers=moment.order, flash=frozenset(popping))
        player = player._replace(
            well=well, queue=None, lead=None, facts=self._facts(), callouts=self._callouts()
        )
        still = StillParts((player,), self._hints(), self.app.notice, advice=self._summary())
        return GameScene(still, (None,))

    def _facts(self) -> tuple[Fact, ...]:
        say, moment = self.app.say, self._moments[self._at]
        points = moment.step.points if moment.step else 0
        tone = Tone.STRONG if moment.step else Tone.DIM
        return (
            Fact(say("Step"), f"{min(self._at, self._length)}/{self._length}", Tone.ACCENT),
            Fact(say("Points"), f"+{points:,}", tone),
            Fact(say("Nuisance"), f"+{moment.nuisance:,}", tone),
            Fact(say("Total score"), f"{moment.total_points:,}", brief=say("Score")),
            Fact(say("Total sent"), f"{moment.total_nuisance:,}", brief=say("Sent")),
        )

    def _callouts(self) -> tuple[Text, ...]:
        moment = self._moments[self._at]
        if step := moment.step:
            return (Text(f"{step.cells * self._rules.scoring.cell} x {step.multiplier}", Tone.DIM),)
        if self._length and not moment.rows:
            return (Text(self.app.say("ALL CLEAR!"), Tone.GOOD),)
        return ()

    def _summary(self) -> str:
        say, end = self.app.say, self._moments[-1]
        if not self._length:
            return say(
                "Nothing pops. Draw {count} of a colour that touch.", count=self._rules.well.group
            )
        summary = say(
            "{count}-chain: {points} points, {nuisance} nuisance.",
            count=self._length,
            points=f"{end.total_points:,}",
            nuisance=f"{end.total_nuisance:,}",
        )
        if self._added:
            cells = trigger_in_words(self.app, self._added)
            summary += " " + say("Added to set it off: {cells}.", cells=cells)
        return summary

    def _hints(self) -> tuple[Hint, ...]:
        say = self.app.say
        leave = self.hint(say("back"), "back")
        if not self._length:
            return (leave,)
        return (
            self.hint(say("run") if self._next_step_at is None else say("stop"), "run"),
            self.hint(say("steps"), "step_back", "step"),
            self.hint(say("rewind"), "rewind"),
            leave,
        )
