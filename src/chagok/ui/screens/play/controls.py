"""From keys, gamepads and touch to a game's inputs."""

from typing import NamedTuple

from chagok.core.inputs import HOLDABLE, SIDEWAYS, Button, ButtonInput, Stroke
from chagok.core.ticks import TENTHS
from chagok.ui.input.bindings import BUTTONS, Layout
from chagok.ui.input.keys import Key, Motion
from chagok.ui.input.pads import PADS, is_escape, pad_key
from chagok.ui.stored.settings import Settings

# Without releases, a drop this soon after the last one is taken for the key repeating.
DROP_REPEAT_SECONDS = 0.1
# Seconds. See `RepeatFilter`.
REPEAT_DELAY, QUICKEST_TAP, SLOWEST_REPEAT, JITTER = 0.15, 0.06, 0.125, 0.004
_ON_SCREEN = "screen:"  # starts the name of a button on the screen, among those of keys


class SeatInput(NamedTuple):
    seat: int
    given: ButtonInput

    def with_stroke(self, stroke: Stroke) -> "SeatInput":
        return SeatInput(self.seat, ButtonInput(self.given.button, stroke))


class RepeatFilter:
    """Tells a held key from a tapped one, on a keyboard that reports no releases.

    Such a keyboard repeats only the last key to go down, which between two players is unfair, so
    repeats are ignored. After a first delay, the same key again is a repeat if it comes more
    quickly or more steadily than a finger could manage.
    """

    def __init__(self) -> None:
        self._name, self._at, self._gap = "", 0.0, 0.0  # of the last key
        self._delay_over = False

    def is_repeat(self, name: str, now: float) -> bool:
        gap = now - self._at
        steady = gap < SLOWEST_REPEAT and abs(gap - self._gap) < JITTER
        self._delay_over = name == self._name and (self._delay_over or gap > REPEAT_DELAY)
        self._name, self._at, self._gap = name, now, gap
        return self._delay_over and gap > JITTER and (gap < QUICKEST_TAP or steady)


class Controls:
    """The keys of everyone at this screen: one player, two, or somebody who only watches.

    A key is either an input to somebody's well, or a *command* to the screen, such as "pause".
    """

    def __init__(self, settings: Settings, seats: list[int]) -> None:
        self._seats = seats
        alone = settings.keys.layout()
        each = [alone] if len(seats) < 2 else [settings.player1.layout(), settings.player2.layout()]
        self.layouts: dict[int, Layout] = dict(zip(seats, each, strict=False))  # by seat
        self.commands = {key: act for act in alone if act not in BUTTONS for key in alone[act]}
        self.down: dict[str, SeatInput] = {}  # the keys that are being held, by name
        self._waiting: dict[str, SeatInput] = {}  # directions held in a menu, but not in the well
        self._taps: dict[str, SeatInput] = {}  # what each key does
        self._repeats = RepeatFilter() if len(seats) > 1 else None
        self._dropped_at = dict.fromkeys(seats, float("-inf"))
        for seat, layout in self.layouts.items():
            for action, keys in layout.items():
                if action in BUTTONS:
                    self._taps |= dict.fromkeys(keys, SeatInput(seat, ButtonInput(BUTTONS[action])))
        for number, pad in enumerate(PADS):
            self._bind_pad(pad, getattr(settings, pad).layout(), number)

    def _bind_pad(self, pad: str, layout: Layout, number: int) -> None:
        for action, buttons in layout.items():
            keys = [pad_key(pad, button) for button in buttons]
            if action not in BUTTONS:
                self.commands |= dict.fromkeys(keys, action)
            elif self._seats:
                seat = self._seats[number % len(self._seats)]  # alone, either pad will do
                self._taps |= dict.fromkeys(keys, SeatInput(seat, ButtonInput(BUTTONS[action])))

    def input_for(self, key: Key, now: float) -> SeatInput | None:
        """What a key does to a well, if anything."""
        tap = self._taps.get(key.name)
        if tap is None:
            return None
        if key.motion is not Motion.TAP:
            return self._press_or_release(key.name, key.motion, tap)
        repeat = self._repeats is not None and self._repeats.is_repeat(key.name, now)
        if tap.given.button is Button.HARD_DROP:
            repeat = now - self._dropped_at[tap.seat] < DROP_REPEAT_SECONDS
            self._dropped_at[tap.seat] = now
        return None if repeat else tap

    def input_for_button(self, action: str, down: bool) -> SeatInput | None:
        """The same for a button on the screen, which is the first player's."""
        if action not in BUTTONS or not self._seats:
            return None
        tap = SeatInput(self._seats[0], ButtonInput(BUTTONS[action]))
        return self._press_or_release(_ON_SCREEN + action, Motion.DOWN if down else Motion.UP, tap)

    def _press_or_release(self, name: str, motion: Motion, tap: SeatInput) -> SeatInput | None:
        if tap.given.button not in HOLDABLE:
            return tap if motion is Motion.DOWN else None
        if motion is Motion.UP:
            # With two keys for one button, the last to come up releases it.
            if self.down.pop(name, None) is None or tap in self.down.values():
                return None
            return tap.with_stroke(Stroke.RELEASE)
        # A repeat of a key that we never saw go down was held before the game began.
        if motion is Motion.REPEAT and name in self.down:
            return None
        self.down[name] = tap
        return tap.with_stroke(Stroke.PRESS)

    def command_for(self, key: Key) -> str:
        """Empty if the key is no command. A player's own keys come before any."""
        if not key.struck or key.name in self._taps:
            return ""
        return self.commands.get(key.name, "pause" if is_escape(key) else "")

    def timed(self, pressed: SeatInput, part_of_tick: float) -> SeatInput:
        """The input, with the tenth of the tick in which it came.

        That matters only to a held key, so other inputs do without, which keeps replays small.
        """
        button, stroke, _ = pressed.given
        if not self.down and stroke is not Stroke.RELEASE:
            return pressed
        tenth = max(0, min(int(part_of_tick * TENTHS), TENTHS - 1))
        return SeatInput(pressed.seat, ButtonInput(button, stroke, tenth))

    # While a menu is over the game

    def follow_in_menu(self, key: Key) -> SeatInput | None:
        """Keep track of what is held. A well is told of a release at once, and of a press later."""
        tap = self._taps.get(key.name)
        if tap and key.motion is Motion.UP:
            self._waiting.pop(key.name, None)
            return self._press_or_release(key.name, key.motion, tap)
        if tap and key.motion is Motion.DOWN and tap.given.button in SIDEWAYS:
            self._waiting[key.name] = tap
        return None

    def let_go_of_screen(self) -> list[SeatInput]:
        """A menu hides the buttons on the screen, so no finger can stay on one."""
        names = [name for name in self.down if name.startswith(_ON_SCREEN)]
        releases = [self._press_or_release(name, Motion.UP, self.down[name]) for name in names]
        return [release for release in releases if release]

    def let_go_for_now(self) -> list[SeatInput]:
        """For a well that runs on under the menu. Directions that stay down count again after."""
        held = {name: tap for name, tap in self.down.items() if tap.given.button in SIDEWAYS}
        releases = self.let_go()
        self._waiting = held
        return releases

    def resume(self) -> list[SeatInput]:
        """A press for every direction that is down, and that the well does not know of."""
        waiting, self._waiting = self._waiting, {}
        self.down |= waiting
        return [tap.with_stroke(Stroke.PRESS) for tap in waiting.values()]

    def let_go(self) -> list[SeatInput]:
        """A release for every button that is held."""
        self._waiting = {}
        held, self.down = dict.fromkeys(self.down.values()), {}
        return [tap.with_stroke(Stroke.RELEASE) for tap in held]
