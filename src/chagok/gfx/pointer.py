"""Finding what the mouse or a finger is on, by the targets of the picture that is showing."""

from chagok.gfx.images import Picture, Target
from chagok.gfx.lists import scrolls
from chagok.ui.app import App
from chagok.ui.scene.game import GameScene, Scene
from chagok.ui.scene.page import Menu, Table


class Pointer:
    """What a mouse and fingers have in common."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._targets: list[Target] = []
        self._shown: object = None  # the screen that they belong to
        self._scene: Scene | None = None
        self._dragged: tuple[int, int] | None = None

    def look_at(self, scene: Scene, picture: Picture) -> None:
        """Note the picture that has just been drawn."""
        self._scene, self._targets, self._shown = scene, picture.targets, self._app.screens[-1]

    def _is_current(self) -> bool:
        """Whether the picture still belongs to the top screen."""
        screens = self._app.screens
        return bool(screens) and screens[-1] == self._shown

    def _under(self, x: float, y: float) -> Target | None:
        targets = reversed(self._targets) if self._is_current() else ()
        return next((target for target in targets if target.box.holds(x, y)), None)

    def _selectable_list(self) -> Menu | Table | None:
        """The menu or table on the screen that has a selection, if there is one."""
        scene = self._scene if self._is_current() else None
        page = scene.still.dialog if isinstance(scene, GameScene) else scene
        return next(filter(scrolls, page.parts if page else ()), None)

    def _act(self, action: str) -> None:
        self._targets = []  # until the next picture, in case the screen is now another
        self._app.act(action)

    def _drag_to_cell(self, cell: tuple[int, int] | None, erase: bool = False) -> None:
        """In the editor, carry a stroke on to this cell of the well. None ends the stroke."""
        before, self._dragged = self._dragged, cell
        if cell:
            for x, y in _line(before or cell, cell):
                self._app.screens[-1].touch(x, y, erase)


def _line(start: tuple[int, int], end: tuple[int, int]) -> list[tuple[int, int]]:
    """The cells that a quick drag has passed over."""
    (x, y), (end_x, end_y) = start, end
    dx, dy = end_x - x, end_y - y
    steps = max(abs(dx), abs(dy), 1)
    parts = [step / steps for step in range(1, steps + 1)]
    return [(round(x + dx * part), round(y + dy * part)) for part in parts]
