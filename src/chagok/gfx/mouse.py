"""What the mouse does."""

from chagok.gfx.images import Picture, Target
from chagok.gfx.lists import row_actions
from chagok.gfx.pointer import Pointer
from chagok.ui.scene.game import GameScene, Scene
from chagok.ui.scene.page import Cards


class Mouse(Pointer):
    _scrolled = 0  # rows that the wheel has moved since the last picture
    _may_draw = True  # not while the button is still down from a click on something else
    _bar: Target | None = None  # that is being dragged

    def look_at(self, scene: Scene, picture: Picture) -> None:
        super().look_at(scene, picture)
        self._scrolled = 0

    def move(self, x: float, y: float, held: str = "") -> bool:
        """`held` is "left", "right" or nothing. True if a click here would do something."""
        if self._bar and held == "left":
            self._slide(self._bar, x)
            return True
        self._bar, target = None, self._under(x, y)
        self._drag_to_cell(
            target.cell if target and held and self._may_draw else None, erase=held == "right"
        )
        if not target:
            return False
        if target.row is not None:
            listed = self._selectable_list()
            if isinstance(listed, Cards) and listed.needs_start and not held:
                return True
            if not self._app.screens[-1].point(target.row):
                return False
        return bool(target.action or target.steps) and not self._is_far_from_its_row(target)

    def _is_far_from_its_row(self, target: Target) -> bool:
        """Whether this is a hint in the footer that acts on the selected row.

        The mouse selects each row that it crosses on its way there, so the row would be the wrong
        one. Such a hint only names a key, and the mouse does the same thing on the row itself.
        """
        listed = self._selectable_list()
        return target.row is None and listed is not None and target.action in row_actions(listed)

    def click(self, x: float, y: float, button: str) -> None:
        self._drag_to_cell(None)
        self._bar = None
        if self._is_stray(x, y):
            self._may_draw = False
            return
        self._may_draw = True
        target, does_something = self._under(x, y), self.move(x, y, button)
        if button == "left" and target and target.steps:
            self._bar = target
            self._slide(target, x)
        elif button == "left" and target and does_something:
            self._use(target)
        elif button == "right" and self._may_go_back():
            self._act("back")

    def _use(self, target: Target) -> None:
        self._may_draw = False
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
