"""A game's touch controls: the left thumb steers, and the right one turns and drops."""

from chagok.gfx.buttons import Buttons
from chagok.gfx.icons import ICONS
from chagok.gfx.images import Box, Picture
from chagok.gfx.style import CHOSEN, KEYCAP
from chagok.gfx.text import Font
from chagok.gfx.viewport import FINGER, Viewport
from chagok.ui.scene.page import Hint

# Each thumb's rows, from the top. A button that the rules lack leaves its room to its neighbour.
LEFT_THUMB = ("hold",), ("left", "right"), ("soft_drop",)
RIGHT_THUMB = ("target", "half_turn"), ("anticlockwise", "clockwise"), ("hard_drop",)
# In a page's units.
ROW_HEIGHTS = FINGER, 112, 84
UPRIGHT_ROW_HEIGHTS = FINGER, 104, 76
BESIDE_WIDTH = 100
THUMB_WIDTH = 256
TOOLS_WIDTH = 380
MARGIN = 8
CORNER = 80, 56  # the size of the pause button, which is well away from the thumbs


class TouchControls:
    """It lies under the wells of an upright screen, and beside those of a wide one."""

    def __init__(self, font: Font, hints: tuple[Hint, ...], view: Viewport, alone: bool) -> None:
        """With a well that is `alone`, the thumbs' top buttons stand beside it, to save a row."""
        self._buttons, self._view = Buttons(font, view.unit), view
        self._unplaced = {hint.actions: hint for hint in hints}
        self._margin = margin = round(MARGIN * view.unit)
        self.picture = Picture([], [])
        self.free = Box(margin, margin, view.width - 2 * margin, view.height - 2 * margin)
        self.corner = 0  # the width that the pause button takes from the top right of that
        self.corner_bottom = 0  # and the y at which it ends
        self.beside: Box | None = None  # the left one of any buttons beside the well
        self.spare: Box | None = None  # on a wide screen, the room above the tools
        if ("left",) in self._unplaced:
            self._lay_out_to_play(alone and view.upright)
        else:
            self._lay_out_to_watch()

    def _lay_out_to_play(self, some_beside: bool) -> None:
        view, free = self._view, self.free
        wide, right = min(round(THUMB_WIDTH * view.unit), free.width // 2), free.x + free.width
        across, down = (round(units * view.unit) for units in CORNER)
        self._place(Box(view.width - across, 0, across, down), "pause")
        later = ("hold", "half_turn") if some_beside else ()
        beside = [self._unplaced.pop((action,), None) for action in later]
        top = min(
            self._thumb(LEFT_THUMB, free.x, wide), self._thumb(RIGHT_THUMB, right - wide, wide)
        )
        if view.upright:
            top = self._tools(free.x, free.width, top)
            self.free, self.corner = free._replace(height=top - free.y - self._margin), across
            self.corner_bottom = down
            if any(beside):
                self._place_beside(beside, top)
        else:
            self._tools(free.x, wide, top)
            self.free = free._replace(x=free.x + wide, width=free.width - 2 * wide)

    def _lay_out_to_watch(self) -> None:
        free, bottom = self.free, self.free.y + self.free.height
        if self._view.upright:
            self.free = free._replace(height=self._tools(free.x, free.width, bottom) - 2 * free.y)
        elif self._unplaced:
            wide = round(TOOLS_WIDTH * self._view.unit)
            x = free.x + free.width - wide
            self.spare = Box(x, free.y, wide, self._tools(x, wide, bottom) - free.y)
            self.free = free._replace(width=free.width - wide - self._margin)

    def _thumb(self, rows: tuple[tuple[str, ...], ...], x: int, wide: int) -> int:
        """Lay out the buttons for one thumb, and give the y of their top."""
        y = self.free.y + self.free.height
        heights = UPRIGHT_ROW_HEIGHTS if self._view.upright else ROW_HEIGHTS
        for actions, units in reversed([*zip(rows, heights, strict=True)]):
            shown = [action for action in actions if (action,) in self._unplaced]
            tall = round(units * self._view.unit)
            if shown or actions is not rows[0]:  # an empty top row takes no room
                y -= tall
            for action, box in zip(shown, Box(x, y, wide, tall).columns(len(shown)), strict=True):
                self._place(box, action)
        return y

    def _place_beside(self, hints: list[Hint | None], bottom: int) -> None:
        """The first goes on the left of the well, and the second on its right."""
        wide, tall = round(BESIDE_WIDTH * self._view.unit), round(1.25 * FINGER * self._view.unit)
        self.beside = left = Box(self.free.x, bottom - tall, wide, tall)
        right = left._replace(x=self.free.x + self.free.width - wide)
        for hint, box in zip(hints, (left, right), strict=True):
            if hint:
                self.picture.add(self._buttons.one(box, hint.shortcuts[0], hint.label))

    def _place(self, box: Box, action: str) -> None:
        if hint := self._unplaced.pop((action,), None):
            label = action if action in ICONS else hint.label
            colour = CHOSEN if action == "hard_drop" else KEYCAP
            self.picture.add(self._buttons.one(box, hint.shortcuts[0], label, colour))

    def _tools(self, x: int, wide: int, bottom: int) -> int:
        """Lay out the buttons that have no place under a thumb, and give the y of their top."""
        rows = self._buttons.rows(tuple(self._unplaced.values()), wide)
        top = bottom - round(rows.height)
        self.picture.add(rows.picture, x + wide // 2, top)
        return top
