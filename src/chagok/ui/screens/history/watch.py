"""Watching a replay."""

from collections.abc import Callable

from chagok.core.problem import Problem
from chagok.core.ticks import MINUTE, SECOND, clock
from chagok.replay.recording import Recording
from chagok.replay.timeline import Timeline
from chagok.ui.app import App, Screen
from chagok.ui.input.keys import Key, Motion
from chagok.ui.menus.menu import Entry, MenuScreen, nearest
from chagok.ui.scene.game import GameScene, StillParts
from chagok.ui.scene.page import Hint, Part, Progress, Text, Tone
from chagok.ui.screens.history.review import ReviewScreen, can_review
from chagok.ui.screens.play.export import ExportScreen
from chagok.ui.screens.play.play import screen_to_play
from chagok.ui.views.match import MatchView

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
FRAME_SECONDS = 1 / 60
_JUMPS = {
    "left": -5 * SECOND,
    "h": -5 * SECOND,
    "right": 5 * SECOND,
    "l": 5 * SECOND,
    "pageup": -MINUTE,
    "pagedown": MINUTE,
    "home": -(2**40),
    "end": 2**40,
}


def open_replay(
    app: App, name: str, screen: Callable[[App, Timeline], Screen] | None = None
) -> None:
    """Load one of the player's replays, and show it if they are still waiting for it."""
    asker = app.screens[-1]

    def show(timeline: Timeline) -> None:
        if app.showing(asker):
            app.notice = None
            app.push((screen or screen_for)(app, timeline))

    def failed(problem: Problem) -> None:
        app.release_worker()
        app.complain(problem)

    if app.take_worker():
        app.notify(app.say("Loading..."), Tone.DIM)
        app.ask(lambda store: Timeline(store.replay(name)), show, failed)


def screen_for(app: App, timeline: Timeline) -> Screen:
    return (
        FaultScreen(app, timeline, timeline.fault) if timeline.fault else WatchScreen(app, timeline)
    )


class FaultScreen(MenuScreen):
    """Says what is wrong with a replay, and offers the part that is whole."""

    def __init__(self, app: App, timeline: Timeline, fault: Problem) -> None:
        super().__init__(app)
        self._timeline, self._fault = timeline, fault

    def title(self) -> str:
        return self.app.say("This replay is not whole")

    def heading(self) -> tuple[Part, ...]:
        return (Text(self.app.explain(self._fault), Tone.BAD),)

    def entries(self) -> list[Entry]:
        app, timeline = self.app, self._timeline
        label = app.say("Watch the first {time}", time=clock(timeline.length))
        watch = Entry(label, lambda: app.replace(WatchScreen(app, timeline)))
        return [watch] * bool(timeline.length) + [Entry(app.say("Leave it"), app.pop)]


class WatchScreen(Screen):
    needs_worker = True

    def __init__(self, app: App, timeline: Timeline) -> None:
        super().__init__(app)
        self.timeline = timeline
        self.match = timeline.match
        self.view = MatchView(app, self.match)
        self._playing = True
        self._speed = SPEEDS.index(1)
        self._since = app.now, 0  # a moment, and the tick that was showing then
        self._branching = False

    def show(self) -> None:
        self._mark()

    def _mark(self) -> None:
        self._since = self.app.now, self.match.tick

    @property
    def _rate(self) -> float:
        return SPEEDS[self._speed] * SECOND

    def advance(self) -> None:
        if self._playing:
            moment, tick = self._since
            self.timeline.seek(tick + int((self.app.now - moment) * self._rate))
            self._playing = self.match.tick < self.timeline.length

    def deadline(self) -> float | None:
        if not self._playing:
            return None
        moment, tick = self._since
        wait = min(
            self.view.next_frame(), self.timeline.next_change(), SECOND - self.match.tick % SECOND
        )
        due = moment + (self.match.tick + max(1, wait) - tick + 0.01) / self._rate
        return max(due, self.app.now + FRAME_SECONDS / 2)

    def interrupt(self) -> None:
        self._playing = False

    def key(self, key: Key) -> None:
        if key.motion is Motion.UP or self._branching:
            return
        name, timeline = key.name, self.timeline
        if name in _JUMPS:
            timeline.seek(self.match.tick + _JUMPS[name])
        elif name in "0123456789":
            timeline.seek(timeline.length * int(name) // 10)
        elif name in (",", "."):
            self._playing = False
            timeline.step(1 if name == "." else -1)
        elif name in ("up", "k", "down", "j"):
            self._speed += 1 if name in ("up", "k") else -1
            self._speed = nearest(self._speed, len(SPEEDS))
        elif key.motion is not Motion.REPEAT and (act := self._commands().get(name)):
            act()
        self._mark()

    def _commands(self) -> dict[str, Callable[[], None]]:
        return {
            **dict.fromkeys(("space", "p"), self._toggle),
            **dict.fromkeys(("t", "delete"), self._take_over),  # the second is for a gamepad
            **dict.fromkeys(("r", "tab"), self._review),
            "e": self._export,
            **dict.fromkeys(("q", "escape"), self.app.pop),
        }

    def _toggle(self) -> None:
        if self.match.tick == self.timeline.length:
            self.timeline.seek(0)
        self._playing = not self._playing

    def _review(self) -> None:
        if can_review(self.match.setup):
            self._playing = False
            self.app.push(ReviewScreen(self.app, self.timeline))

    def _export(self) -> None:
        self._playing, seat = False, next(iter(self.match.setup.people), 0)
        rules, position = self.match.setup.seats[seat].rules, self.match.games[seat].position()
        self.app.push(ExportScreen(self.app, rules, position))

    def _take_over(self) -> None:
        app = self.app
        if self.match.setup.online:
            app.notify(app.say("An online match cannot be taken over. Review it to try a move."))
        elif self.match.end:
            app.notify(app.say("The game is over here. Go back a little to take over."))
        elif len(self.match.setup.people) > 2:
            app.notify(app.say("One keyboard has room for two players."))
        else:
            self._playing, self._branching = False, True
            app.notify(app.say("Loading..."), Tone.DIM)
            app.ask(lambda _: self.timeline.branch(), self._play)  # slow for a long game

    def _play(self, recording: Recording) -> None:
        self._branching = False
        if self.app.showing(self):
            self.app.push(screen_to_play(self.app, recording, paused=True, same_seed=True))
            self.app.notify(self.app.say("You have taken over. This game is not scored."))

    def scene(self) -> GameScene:
        say, tick, length = self.app.say, self.match.tick, self.timeline.length
        progress = Progress(f"{clock(tick)}/{clock(length)} x{SPEEDS[self._speed]:g}", tick, length)
        hints = (
            Hint("Space", say("pause") if self._playing else say("play")),
            Hint("← →", say("seek")),
            Hint("T", say("take over")),
            *[Hint("R", say("review"))] * can_review(self.match.setup),
            Hint("Q", say("back")),
            Hint(", .", say("step")),
            Hint("↑ ↓", say("speed")),
            Hint("0-9", say("jump")),
            Hint("E", say("export")),
        )
        still = StillParts(self.view.players(), hints, self.app.notice, progress=progress)
        return self.view.scene(still, self._playing)
