"""Finding what the mouse or a finger is on, by the targets of the picture that is showing."""

from chagok.gfx.images import Box, Picture, Target
from chagok.gfx.touch_controls import LEFT_THUMB, RIGHT_THUMB
from chagok.ui.app import REST_SECONDS, App
from chagok.ui.scene.game import GameScene, Scene
from chagok.ui.scene.page import Selectable, selectable_in

NEAR = 24  # pixels: the second half of a double-click may be this far from the first
_UNDER_THUMBS = {action for row in LEFT_THUMB + RIGHT_THUMB for action in row}
# Nobody means these twice in a moment. Others, such as "right", are often clicked quickly.
_ONCE = {"select", "back"}


def _is_under_a_thumb(target: Target | None) -> bool:
    return target is not None and target.held and target.action in _UNDER_THUMBS


class Pointer:
    """What a mouse and fingers have in common."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._targets: list[Target] = []
        self._shown: object = None  # the screen that they belong to
        self._scene: Scene | None = None
        self._view: object = None  # changes when other things take the places of the targets
        self._dragged: tuple[int, int] | None = None
        self._slid_to = ""  # the last action of a bar that is being dragged
        # About the last press; see `_is_stray`
        self._places: list[Box] = []  # where another like it would land
        self._by_thumb = False
        self._used_up = False  # what it was aimed at has gone, or is not for pressing twice
        self._stray_until = 0.0

    def look_at(self, scene: Scene, picture: Picture) -> None:
        """Note the picture that has just been drawn."""
        top = self._app.screens[-1]
        view = top, top.in_play(), isinstance(scene, GameScene) and bool(scene.still.dialog)
        if view != self._view:
            if self._by_thumb and not self._used_up:  # however slowly it was playing
                self._stray_until = self._app.now + REST_SECONDS
            self._used_up = True
        self._scene, self._targets, self._shown = scene, picture.targets, top
        self._view = view

    def _is_stray(self, x: float, y: float) -> bool:
        """Note a press, and say whether it was meant for something that is no longer there.

        The second half of a double-click or a double tap must not fall through to the next screen.
        And thumbs go on tapping for a moment after a game has ended.
        """
        now, target = self._app.now, self._under(x, y)
        self._slid_to = ""
        by_thumb = _is_under_a_thumb(target)
        again = now < self._stray_until and any(box.holds(x, y) for box in self._places)
        still_playing = by_thumb and self._by_thumb
        if again and (self._used_up or not self._is_current()) and not still_playing:
            if self._by_thumb:  # wait for as long as it goes on
                self._stray_until = now + REST_SECONDS
            return True
        if by_thumb:
            self._places = [each.box for each in self._targets if _is_under_a_thumb(each)]
        else:
            reach = max(NEAR, target.box.height // 2 if target else 0)
            self._places = [Box(round(x) - reach, round(y) - reach, 2 * reach, 2 * reach)]
        self._by_thumb, self._used_up, self._stray_until = by_thumb, False, now + REST_SECONDS
        return False

    def _is_current(self) -> bool:
        """Whether the picture still belongs to the top screen."""
        screens = self._app.screens
        return bool(screens) and screens[-1] == self._shown

    def _under(self, x: float, y: float) -> Target | None:
        targets = reversed(self._targets) if self._is_current() else ()
        return next((target for target in targets if target.box.holds(x, y)), None)

    def _selectable_list(self) -> Selectable | None:
        """The part of the page that has the selection, if there is one."""
        scene = self._scene if self._is_current() else None
        page = scene.still.dialog if isinstance(scene, GameScene) else scene
        return selectable_in(page.parts) if page else None

    def _act(self, action: str) -> None:
        self._targets = []  # until the next picture, in case the screen is now another
        self._used_up = action in _ONCE
        self._app.act(action)

    def _drag_to_cell(self, cell: tuple[int, int] | None, erase: bool = False) -> None:
        """In the editor, carry a stroke on to this cell of the well. None ends the stroke."""
        before, self._dragged = self._dragged, cell
        if cell and not before:
            self._app.act("new_stroke")
        if cell:
            for x, y in _line(before or cell, cell):
                self._app.screens[-1].touch(x, y, erase)

    def _slide(self, bar: Target, x: float) -> None:
        """Drag a bar's knob to this place. The pointer need not stay on the bar."""
        share = max(0.0, min(1.0, (x - bar.box.x) / max(1, bar.box.width - 1)))
        action = bar.steps[round(share * (len(bar.steps) - 1))]
        if action != self._slid_to and self._is_current():
            self._slid_to = action
            self._app.act(action)


def _line(start: tuple[int, int], end: tuple[int, int]) -> list[tuple[int, int]]:
    """The cells that a quick drag has passed over."""
    (x, y), (end_x, end_y) = start, end
    dx, dy = end_x - x, end_y - y
    steps = max(abs(dx), abs(dy), 1)
    parts = [step / steps for step in range(1, steps + 1)]
    return [(round(x + dx * part), round(y + dy * part)) for part in parts]
