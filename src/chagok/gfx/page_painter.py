"""A whole page as a picture: what is behind it, its parts, its hints and any notice."""

from chagok.core.prng import Prng
from chagok.gfx.boards import board_section
from chagok.gfx.buttons import Buttons, to_tap
from chagok.gfx.game import toast
from chagok.gfx.images import Box, Fade, Panel, Picture, Stamp
from chagok.gfx.lists import footer_hints
from chagok.gfx.pages import PageLayout
from chagok.gfx.sections import Section
from chagok.gfx.style import BACKGROUND, WHITE
from chagok.gfx.text import HINT_LINE, Font
from chagok.gfx.viewport import Viewport
from chagok.ui.scene.page import Page
from chagok.ui.scene.pictures import Board

# In a page's units.
WIDEST_BUTTONS = 640
BETWEEN_BOARDS = 780  # the width of a page that has games going on behind it
BACKDROP_ALPHA = 110


class PagePainter:
    """The games behind a page change far more often than the page, so each is kept apart."""

    def __init__(self, font: Font, view: Viewport) -> None:
        self._font, self._view = font, view
        self.layout = PageLayout(font, view)
        self._background = Stamp(0, 0, Fade(view.width, view.height, BACKGROUND))
        self._faint_stack = self._draw_faint_stack()
        self._drawn_for: object = None
        self._front = Picture([], [])
        self._boards: dict[int, tuple[Board, list[Stamp]]] = {}  # by side

    def behind(self, page: Page) -> list[Stamp]:
        stamps = [self._background, *([] if page.backdrop else self._faint_stack)]
        for side, board in enumerate(page.backdrop[: 1 if self._view.upright else 2]):
            if side not in self._boards or self._boards[side][0] != board:
                self._boards[side] = board, self._draw_board(board, side)
            stamps += self._boards[side][1]
        return stamps

    def front(self, page: Page) -> Picture:
        state = page._replace(backdrop=()), bool(page.backdrop)
        if state != self._drawn_for:
            self._drawn_for, self._front = state, self._draw_front(page)
        return self._front

    def _draw_faint_stack(self) -> list[Stamp]:
        """Along the bottom, and higher at the sides."""
        width, height, unit, _ = self._view
        size = max(4, round(46 * unit))
        tile = Panel(size - 3, size - 3, size // 7, WHITE, alpha=7)
        columns = width // size + 1
        random = Prng(7)  # any fixed seed, so that it looks the same every time
        stamps = []
        for x in range(columns):
            from_middle = 2 * x / max(1, columns - 1) - 1  # -1 at the left, and 1 at the right
            rows = round(9 * from_middle**4) + random.below(2)
            stamps += [Stamp(x * size, height - (y + 1) * size, tile) for y in range(rows)]
        return stamps

    def _draw_board(self, board: Board, side: int) -> list[Stamp]:
        """At one side of the page, or behind all of it on an upright screen."""
        width, height, unit, _ = self._view
        margin = max(150 * unit, (width - BETWEEN_BOARDS * unit) / 2)
        wide, middle = min(0.86 * margin, 300 * unit), margin / 2 + side * (width - margin)
        if self._view.upright:
            wide, middle = width, width / 2
        section, picture = board_section(self._font, board, wide, 0.9 * height), Picture([], [])
        picture.add(section.picture, round(middle), round((height - section.height) / 2))
        alpha = BACKDROP_ALPHA // (3 if self._view.upright else 1)
        return [stamp._replace(alpha=alpha) for stamp in picture.stamps]

    def _draw_front(self, page: Page) -> Picture:
        view, unit, keys = self._view, self._view.unit, self._keys(page)
        bottom, edge = round(view.height - keys.height), round((12 if view.upright else 30) * unit)
        if page.backdrop:
            edge = max(edge, round((view.width - BETWEEN_BOARDS * unit) / 2))
        top = round((10 if view.touch else 18) * unit)
        picture = self.layout.fill(page, Box(edge, top, view.width - 2 * edge, bottom - 2 * top))
        picture.add(keys.picture, view.width // 2, bottom)
        if page.notice:
            picture.stamps.extend(
                toast(self._font, page.notice, view.width, bottom - 8 * unit, unit)
            )
        return picture

    def _keys(self, page: Page) -> Section:
        """The hints or buttons at the bottom of a page, with the margin beneath them."""
        view, unit = self._view, self._view.unit
        if view.touch:
            wide = min(view.width - 16 * unit, WIDEST_BUTTONS * unit)
            buttons = Buttons(self._font, unit).rows(to_tap(page), wide)
            return buttons._replace(height=buttons.height + 8 * unit)
        lines = 2 if view.upright else 1
        shown = tuple(hint for hint in footer_hints(page) if hint not in page.buttons)
        hints = self._font.hints(shown, 18 * unit, view.width, lines)
        return Section(hints, view.width, (lines * 18 * HINT_LINE + 14) * unit)
