"""What the mouse does."""

from chagok.gfx.images import Picture, Target
from chagok.gfx.pointer import Pointer
from chagok.ui.scene.game import GameScene, Scene


class Mouse(Pointer):
    _scrolled = 0  # rows that the wheel has moved since the last picture

    def look_at(self, scene: Scene, picture: Picture) -> None:
        super().look_at(scene, picture)
        self._scrolled = 0

    def move(self, x: float, y: float, held: str = "") -> bool:
        """`held` is "left", "right" or nothing. True if a click here would do something."""
        target = self._under(x, y)
        self._drag_to_cell(target.cell if target and held else None, erase=held == "right")
        if not target or (target.row is not None and not self._app.screens[-1].point(target.row)):
            return False
        return bool(target.action)

    def click(self, x: float, y: float, button: str) -> None:
        self._drag_to_cell(None)
        target, does_something = self._under(x, y), self.move(x, y, button)
        if button == "left" and target and does_something:
            self._use(target)
        elif button == "right" and self._may_go_back():
            self._act("back")

    def _use(self, target: Target) -> None:
        self._app.pad = ""  # whoever has a mouse in hand has the keyboard beside it
        if target.held:
            self._app.hold(target.action, down=True)
            self._app.hold(target.action, down=False)
        else:
            self._act(target.action)

    def _may_go_back(self) -> bool:
        """Never out of the program, nor out of a drawing, where the right button erases."""
        drawing = any(target.cell for target in self._targets)
        last = len(self._app.screens) == 1 and not isinstance(self._scene, GameScene)
        return self._is_current() and not (drawing or last)

    def scroll(self, steps: int) -> None:
        """Only a list scrolls."""
        if (listed := self._selectable_list()) and listed.selected is not None:
            self._scrolled += steps
            self._app.screens[-1].point(listed.selected + self._scrolled)
