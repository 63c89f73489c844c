"""What fingers do, by the targets of the picture that is showing."""

from typing import NamedTuple

from chagok.gfx.images import Box, Panel, Stamp, Target
from chagok.gfx.mouse import Pointer
from chagok.gfx.style import WHITE
from chagok.gfx.touch_controls import THUMBS
from chagok.ui.app import App
from chagok.ui.input.keys import Key, Motion
from chagok.ui.input.pads import TOUCH, pad_key
from chagok.ui.scene.page import Table

# A thumb may roll between these. Straying onto any other would turn or drop a piece by accident.
_STEERING = {pad_key(TOUCH, action) for action in ("left", "right", "soft_drop")}
_UNDER_THUMBS = {pad_key(TOUCH, action) for rows in THUMBS for row in rows for action in row}
REST_SECONDS = 0.6


class Finger(NamedTuple):
    target: Target
    y: float  # where it came down, or last scrolled
    scrolled: bool = False

    @property
    def held(self) -> str:
        """The game's button that it keeps down. Anything else is pressed by lifting."""
        return self.target.key if self.target.key.startswith(TOUCH) else ""


class Fingers(Pointer):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._down: dict[int, Finger] = {}
        self._thumbs: list[Box] = []  # where a game's buttons were, while they are being tapped
        self._tapped_at = 0.0

    def down(self, number: int, x: float, y: float) -> None:
        self._app.pad = TOUCH
        target = self._under(x, y)
        if not self._still_playing(target, x, y) and target:
            self._put(number, Finger(target, y))
            self._draw(None)
            self._draw(target.cell)

    def move(self, number: int, x: float, y: float) -> None:
        finger, target = self._down.get(number), self._under(x, y)
        if not finger:
            return
        if finger.target.row is not None:
            self._scroll(number, finger, y)
        elif finger.target.cell:
            self._draw(target.cell if target else None)
        elif target and {finger.held, target.key} <= _STEERING and target.key != finger.held:
            self.cancel(number)
            self._put(number, Finger(target, y))

    def up(self, number: int, x: float, y: float) -> None:
        finger, target = self._down.get(number), self._under(x, y)
        self.cancel(number)
        if finger and target and target == finger.target and not (finger.held or finger.scrolled):
            self._tap(target)

    def cancel(self, number: int) -> None:
        finger = self._down.pop(number, None)
        if finger and finger.held and not self._holds(finger.held):
            self._app.key(Key(finger.held, Motion.UP))

    def glow(self) -> list[Stamp]:
        """To lay over the picture: what is being pressed."""
        boxes = [
            finger.target.box
            for finger in self._down.values()
            if finger.target.key and not finger.scrolled and finger.target in self._targets
        ]
        return [Stamp(x, y, Panel(wide, tall, tall // 5, WHITE, 50)) for x, y, wide, tall in boxes]

    def _still_playing(self, target: Target | None, x: float, y: float) -> bool:
        """Thumbs go on after a game has ended, and must not press what has taken its place."""
        rested, self._tapped_at = self._app.now > self._tapped_at + REST_SECONDS, self._app.now
        if target and target.key in _UNDER_THUMBS:
            self._thumbs = [each.box for each in self._targets if each.key in _UNDER_THUMBS]
            return False
        if rested or not any(box.holds(x, y) for box in self._thumbs):
            self._thumbs = []
        return bool(self._thumbs)

    def _holds(self, key: str) -> bool:
        return any(finger.held == key for finger in self._down.values())

    def _put(self, number: int, finger: Finger) -> None:
        if finger.held and not self._holds(finger.held):
            self._app.key(Key(finger.held, Motion.DOWN))
        self._down[number] = finger

    def _tap(self, target: Target) -> None:
        """A table's row is selected first, since its buttons may do more than open it."""
        listed, key = self._list(), target.key
        if target.row is not None:
            opens = not isinstance(listed, Table) or listed.selected == target.row
            key *= self._app.screens[-1].point(target.row) and opens
        if key:
            self._targets = []  # until the next picture, in case the screen is now another
            self._app.key(Key(key))

    def _scroll(self, number: int, finger: Finger, y: float) -> None:
        """A list follows its selection, so selecting past its edge pulls it along."""
        tall = finger.target.box.height
        steps = int((finger.y - y) / tall)
        rows = [target.row for target in self._targets if target.row is not None]
        if steps and rows and self._current():
            self._app.screens[-1].point(steps + (max(rows) if steps > 0 else min(rows)))
            self._down[number] = Finger(finger.target, finger.y - steps * tall, scrolled=True)
