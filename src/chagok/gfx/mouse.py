"""What the mouse does, by the targets of the picture that is showing."""

from chagok.gfx.images import Picture, Target
from chagok.gfx.lists import scrolls
from chagok.ui.app import App
from chagok.ui.input.keys import Key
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
        self._scene, self._targets, self._shown = scene, picture.targets, self._app.screens[-1]

    def _current(self) -> bool:
        return self._app.screens[-1:] == [self._shown]

    def _under(self, x: float, y: float) -> Target | None:
        targets = reversed(self._targets) if self._current() else ()
        return next((target for target in targets if target.box.holds(x, y)), None)

    def _list(self) -> Menu | Table | None:
        """The one that has a selection."""
        scene = self._scene if self._current() else None
        page = scene.still.dialog if isinstance(scene, GameScene) else scene
        return next(filter(scrolls, page.parts if page else ()), None)

    def _draw(self, cell: tuple[int, int] | None, erase: bool = False) -> None:
        """Go on to this cell of a well, or with none, end the stroke."""
        before, self._dragged = self._dragged, cell
        for x, y in _line(before or cell, cell) if cell else ():
            self._app.screens[-1].touch(x, y, erase)


class Mouse(Pointer):
    _scrolled = 0  # rows, since the scene

    def look_at(self, scene: Scene, picture: Picture) -> None:
        super().look_at(scene, picture)
        self._scrolled = 0

    def move(self, x: float, y: float, held: str = "") -> bool:
        """`held` is "left", "right" or nothing. True if a click here would do something."""
        target = self._under(x, y)
        self._draw(target.cell if target and held else None, erase=held == "right")
        if not target or (target.row is not None and not self._app.screens[-1].point(target.row)):
            return False
        return bool(target.key)

    def click(self, x: float, y: float, button: str) -> None:
        """The right button goes back, but never out of the program or a drawing."""
        self._draw(None)
        target, does = self._under(x, y), self.move(x, y, button)
        if button == "left" and target and does:
            self._press(target.key)
        drawing = any(target.cell for target in self._targets)
        last = len(self._app.screens) == 1 and not isinstance(self._scene, GameScene)
        if button == "right" and self._current() and not (drawing or last):
            self._press("escape")

    def scroll(self, steps: int) -> None:
        """Only a list scrolls: in a game, Up and Down would steer the piece."""
        if (listed := self._list()) and listed.selected is not None:
            self._scrolled += steps
            self._app.screens[-1].point(listed.selected + self._scrolled)

    def _press(self, name: str) -> None:
        self._targets = []  # until the next picture, in case the screen is now another
        self._app.window_key(Key(name))


def _line(start: tuple[int, int], end: tuple[int, int]) -> list[tuple[int, int]]:
    """The cells that a quick drag has passed over."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    parts = [step / steps for step in range(1, steps + 1)]
    return [(round(start[0] + dx * part), round(start[1] + dy * part)) for part in parts]
