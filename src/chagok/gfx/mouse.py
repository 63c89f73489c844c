"""What the mouse does, by the targets of the picture that is showing."""

from chagok.gfx.images import Picture, Target
from chagok.ui.app import App
from chagok.ui.keys import Key
from chagok.ui.scene import Arena


class Mouse:
    def __init__(self, app: App) -> None:
        self._app = app
        self._targets: list[Target] = []
        self._shown: object = None  # the screen that they belong to

    def look_at(self, picture: Picture) -> None:
        self._targets, self._shown = picture.targets, self._app.screens[-1]

    def move(self, x: float, y: float, held: str = "") -> bool:
        """`held` is "left", "right" or nothing. True if a click here would do something."""
        target = self._under(x, y)
        if not target:
            return False
        screen = self._app.screens[-1]
        if target.cell and held:
            screen.touch(*target.cell, erase=held == "right")
        if target.row is not None and not screen.point(target.row):
            return False
        return bool(target.key)

    def click(self, x: float, y: float, button: str) -> None:
        """The right button goes back, except where it erases."""
        target = self._under(x, y)
        does = self.move(x, y, button)
        if button == "right" and not (target and target.cell):
            self._press("escape")
        elif target and does:
            self._press(target.key)

    def scroll(self, steps: int) -> None:
        """Only a list scrolls: in a game these keys would turn the piece."""
        rows = [target.row for target in self._targets if target.row is not None]
        scene = self._app.scene() if rows and self._current() else None
        page = scene.stage.dialog if isinstance(scene, Arena) else scene
        for part in page.parts if page else ():
            listed = getattr(part, "items", None) or getattr(part, "rows", ())
            if (at := getattr(part, "selected", None)) is not None:
                self._app.screens[-1].point(max(0, min(at + steps, len(listed) - 1)))

    def _current(self) -> bool:
        return self._app.screens[-1:] == [self._shown]

    def _under(self, x: float, y: float) -> Target | None:
        targets = reversed(self._targets) if self._current() else ()
        return next((target for target in targets if target.box.holds(x, y)), None)

    def _press(self, name: str) -> None:
        self._targets = []  # until the next picture, in case the screen is now another
        self._app.window_key(Key(name))
