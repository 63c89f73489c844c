"""Watching a replay."""

from collections.abc import Callable

from chagok.core.problem import Problem
from chagok.core.ticks import MINUTE, SECOND, clock
from chagok.match.setup import MOST_BOTS
from chagok.replay.recording import Recording
from chagok.replay.timeline import Timeline
from chagok.ui import routes
from chagok.ui.app import App, Screen
from chagok.ui.input.keymap import KeyMap
from chagok.ui.menus.menu import Entry, MenuScreen, nearest
from chagok.ui.scene.game import Cue, GameScene, StillParts
from chagok.ui.scene.page import Hint, Part, Progress, Shortcut, Text, Tone
from chagok.ui.views.match import MatchView
from chagok.ui.views.words import DIFFERS

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
FRAME_SECONDS = 1 / 60
_JUMPS = {
    "earlier": -5 * SECOND,
    "later": 5 * SECOND,
    "minute_earlier": -MINUTE,
    "minute_later": MINUTE,
}
# `jump:3` goes to three tenths of the way through.
_TENTHS = tuple(f"jump:{tenth}" for tenth in range(11))
# Likewise for the bar, which has a step for each pixel or two.
_BAR_STEPS = tuple(f"seek:{step}" for step in range(501))
_KEYS = KeyMap(
    # Delete and Tab are what a gamepad's buttons stand for.
    once={
        "pause": "space p",
        "take_over": "t delete",
        "review": "r tab",
        "export": "e",
        "next_player": "n",
        "back": "q escape",
    },
    repeating={
        "earlier": "left h",
        "later": "right l",
        "minute_earlier": "pageup",
        "minute_later": "pagedown",
        "previous_piece": ",",
        "next_piece": ".",
        "faster": "up k",
        "slower": "down j",
        **{f"jump:{tenth}": str(tenth) for tenth in range(1, 10)},
        "jump:0": "0 home",
        "jump:10": "end",
    },
)


def watch_screen(app: App, route: routes.Watch) -> Screen:
    timeline = route.timeline
    if timeline.fault and not route.despite_fault:
        return FaultScreen(app, timeline, timeline.fault)
    return WatchScreen(app, timeline, route.name)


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
        watch = Entry(label, lambda: app.replace(routes.Watch(timeline, despite_fault=True)))
        leave = Entry(app.say("Leave it"), app.pop)
        return [watch, leave] if timeline.length else [leave]


class WatchScreen(Screen):
    keys = _KEYS
    needs_worker = True

    def __init__(self, app: App, timeline: Timeline, name: str) -> None:
        super().__init__(app)
        self.timeline, self._name = timeline, name
        self.match = timeline.match
        self.view = MatchView(app, self.match)
        self._playing = True
        self._speed = SPEEDS.index(1)
        self._since = app.now, 0  # a moment, and the tick that was showing then
        self._branching = False
        if any(map(self.match.setup.mode.differs, range(len(self.match.games)))):
            app.notify(app.say(DIFFERS), Tone.BAD)

    def show(self) -> None:
        self._mark()

    def _mark(self) -> None:
        """Count time from now, and from the tick that is showing."""
        self._since = self.app.now, self.match.tick

    @property
    def _rate(self) -> float:
        """Ticks a second."""
        return SPEEDS[self._speed] * SECOND

    @property
    def _has_choice(self) -> bool:
        """Whether the viewer chooses a player: in a crowd, or where nobody is known to be them."""
        setup = self.match.setup
        return len(setup.seats) > 2 or (setup.mode.imported and len(setup.people) > 1)

    @property
    def _seat(self) -> int:
        """The one to review, export or take over."""
        return self.view.first if self._has_choice else next(iter(self.match.setup.people), 0)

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

    def act(self, action: str) -> None:
        if self._branching:
            return
        timeline = self.timeline
        if action in _JUMPS:
            timeline.seek(self.match.tick + _JUMPS[action])
        elif action in _TENTHS:
            timeline.seek(timeline.length * _TENTHS.index(action) // 10)
        elif action in _BAR_STEPS:
            timeline.seek(timeline.length * _BAR_STEPS.index(action) // (len(_BAR_STEPS) - 1))
        elif action in ("previous_piece", "next_piece"):
            self._playing = False
            timeline.step(1 if action == "next_piece" else -1)
        elif action in ("faster", "slower"):
            self._speed = nearest(self._speed + (1 if action == "faster" else -1), len(SPEEDS))
        elif action == "pause":
            self._toggle()
        elif action == "take_over":
            self._take_over()
        elif action == "review":
            self._review()
        elif action == "export":
            self._export()
        elif action == "next_player" and self._has_choice:
            self.view.put_first((self.view.first + 1) % len(self.match.games), own=False)
        elif action == "back":
            self.app.pop()
        self._mark()

    def _toggle(self) -> None:
        if self.match.tick == self.timeline.length:
            self.timeline.seek(0)
        self._playing = not self._playing

    def _review(self) -> None:
        if self.match.setup.mode.can_review:
            self._playing = False
            self.app.open(routes.Review(self.timeline, self._seat, self._name))

    def _export(self) -> None:
        self._playing, seat = False, self._seat
        rules, position = self.match.setup.seats[seat].rules, self.match.games[seat].position()
        self.app.open(routes.Export(rules, position))

    def _take_over(self) -> None:
        app = self.app
        if self.match.setup.online:
            app.notify(app.say("An online match cannot be taken over. Review it to try a move."))
        elif self.match.end:
            app.notify(app.say("The game is over here. Go back a little to take over."))
        elif self.match.setup.mode.imported:
            self._take_over_imported()
        elif len(self.match.setup.people) > 2:
            app.notify(app.say("One keyboard has room for two players."))
        else:
            self._branch(self.timeline.branch)

    def _take_over_imported(self) -> None:
        """Bots play on for the others, at about their pace."""
        from chagok.bots.pace import level_for_pace

        app, seat, games = self.app, self._seat, self.match.games
        rivals = [game for game in games if game is not games[seat]]
        if len(rivals) > MOST_BOTS:
            app.notify(app.say("This match has too many players to take over."))
        elif games[seat].end:
            app.notify(app.say("The game is over here. Go back a little to take over."))
        else:
            level = level_for_pace("blocks", rivals)
            self._branch(lambda: self.timeline.branch(seat, level))

    def _branch(self, branch: Callable[[], Recording]) -> None:
        self._playing, self._branching = False, True
        self.app.notify(self.app.say("Loading..."), Tone.DIM)
        self.app.ask(lambda _: branch(), self._play)  # slow for a long game

    def _play(self, recording: Recording) -> None:
        self._branching = False
        if self.app.showing(self):
            self.app.open(routes.Play(recording, same_seed=True))
            self.app.notify(self.app.say("You have taken over. This game is not scored."))

    def scene(self) -> GameScene:
        tick, length = self.match.tick, self.timeline.length
        label = f"{clock(tick)}/{clock(length)} x{SPEEDS[self._speed]:g}"
        progress = Progress(label, tick, length, _BAR_STEPS)
        still = StillParts(self.view.players(), self._hints(), self.app.notice, progress=progress)
        return self.view.scene(still, self._playing)

    def take_cues(self) -> list[Cue]:
        return self.view.take_cues()

    def _hints(self) -> tuple[Hint, ...]:
        say = self.app.say
        hints = [
            self.hint(say("pause") if self._playing else say("play"), "pause"),
            self.hint(say("seek"), "earlier", "later"),
        ]
        if self._has_choice:
            hints.append(self.hint(say("next player"), "next_player"))
        if not self.match.setup.online:
            hints.append(self.hint(say("take over"), "take_over"))
        if self.match.setup.mode.can_review:
            hints.append(self.hint(say("review"), "review"))
        return (
            *hints,
            self.hint(say("back"), "back"),
            self.hint(say("step"), "previous_piece", "next_piece"),
            self.hint(say("speed"), "slower", "faster"),
            Hint(say("jump"), (Shortcut("", "0-9"),)),
            self.hint(say("export"), "export"),
        )
