"""What fingers do, by the targets of the picture that is showing."""

from typing import NamedTuple

from chagok.gfx.images import Panel, Stamp, Target
from chagok.gfx.pointer import Pointer
from chagok.gfx.style import WHITE
from chagok.ui.app import App
from chagok.ui.input.touch import TOUCH
from chagok.ui.scene.page import Cards, Table

# A thumb may roll between these. Straying onto any other would turn or drop a piece by accident.
_STEERING = {"left", "right", "soft_drop"}


def _held_action(target: Target | None) -> str:
    return target.action if target and target.held else ""


class Finger(NamedTuple):
    target: Target
    y: float  # where it came down, or last scrolled
    scrolled: bool = False

    @property
    def held(self) -> str:
        """The game's button that it keeps down. Anything else is pressed by lifting."""
        return _held_action(self.target)


class Fingers(Pointer):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._down: dict[int, Finger] = {}

    def down(self, number: int, x: float, y: float) -> None:
        self._app.pad = TOUCH
        target = self._under(x, y)
        if self._is_stray(x, y) or not target:
            return
        # Only one finger paints. A second, or a palm, would draw a line between the two.
        if target.cell and any(finger.target.cell for finger in self._down.values()):
            return
        self._put(number, Finger(target, y))
        if target.cell:
            self._drag_to_cell(None)
            self._drag_to_cell(target.cell)
        elif target.steps:
            self._slide(target, x)

    def move(self, number: int, x: float, y: float) -> None:
        finger, target = self._down.get(number), self._under(x, y)
        if not finger:
            return
        if finger.target.row is not None:
            if not isinstance(self._selectable_list(), Cards):
                self._scroll(number, finger, y)
        elif finger.target.steps:
            self._slide(finger.target, x)
        elif finger.target.cell:
            self._drag_to_cell(target.cell if target else None)
        elif (
            target and target != finger.target and {finger.held, _held_action(target)} <= _STEERING
        ):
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
            self._app.hold(finger.held, down=False)

    def glow(self) -> list[Stamp]:
        """Give highlights for whatever is being pressed, to lay over the picture."""
        boxes = [
            finger.target.box
            for finger in self._down.values()
            if finger.target.action and not finger.scrolled and finger.target in self._targets
        ]
        return [Stamp(x, y, Panel(wide, tall, tall // 5, WHITE, 50)) for x, y, wide, tall in boxes]

    def _holds(self, action: str) -> bool:
        return any(finger.held == action for finger in self._down.values())

    def _put(self, number: int, finger: Finger) -> None:
        if finger.held and not self._holds(finger.held):
            self._app.hold(finger.held, down=True)
        self._down[number] = finger

    def _tap(self, target: Target) -> None:
        """A table's row is selected before it is opened, since the page may say more about it."""
        listed = self._selectable_list()
        if target.row is not None:
            if not self._app.screens[-1].point(target.row):
                return
            if (
                isinstance(listed, Table)
                and listed.selected != target.row
                and target.action == "select"
            ):
                return
        if target.action:
            self._act(target.action)

    def _scroll(self, number: int, finger: Finger, y: float) -> None:
        """A list follows its selection, so selecting past its edge pulls it along."""
        tall = finger.target.box.height
        steps = int((finger.y - y) / tall)
        rows = [target.row for target in self._targets if target.row is not None]
        if steps and rows and self._is_current():
            self._app.screens[-1].point(steps + (max(rows) if steps > 0 else min(rows)))
            self._down[number] = Finger(finger.target, finger.y - steps * tall, scrolled=True)
