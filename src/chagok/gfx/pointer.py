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

    def _current(self) -> bool:
        """Whether the picture still belongs to the top screen."""
        return self._app.screens[-1:] == [self._shown]

    def _under(self, x: float, y: float) -> Target | None:
        targets = reversed(self._targets) if self._current() else ()
        return next((target for target in targets if target.box.holds(x, y)), None)

    def _list(self) -> Menu | Table | None:
        """The one that has a selection."""
        scene = self._scene if self._current() else None
        page = scene.still.dialog if isinstance(scene, GameScene) else scene
        return next(filter(scrolls, page.parts if page else ()), None)

    def _act(self, action: str) -> None:
        self._targets = []  # until the next picture, in case the screen is now another
        self._app.act(action)

    def _draw(self, cell: tuple[int, int] | None, erase: bool = False) -> None:
        """Go on to this cell of a well, or with none, end the stroke."""
        before, self._dragged = self._dragged, cell
        for x, y in _line(before or cell, cell) if cell else ():
            self._app.screens[-1].touch(x, y, erase)


def _line(start: tuple[int, int], end: tuple[int, int]) -> list[tuple[int, int]]:
    """The cells that a quick drag has passed over."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    parts = [step / steps for step in range(1, steps + 1)]
    return [(round(start[0] + dx * part), round(start[1] + dy * part)) for part in parts]
