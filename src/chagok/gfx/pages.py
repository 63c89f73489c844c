"""Lays out a page's parts down the middle, as large as they will fit."""

from chagok.gfx.boards import board_section
from chagok.gfx.cards import cards_section
from chagok.gfx.charts import chart_section
from chagok.gfx.images import Box, Picture
from chagok.gfx.lists import ListLayout
from chagok.gfx.parts import (
    banner_section,
    buttons_section,
    facts_section,
    field_section,
    headline_section,
    line_section,
    logo_section,
    swatch_section,
    text_section,
)
from chagok.gfx.sections import Section, Space, progress_bar, side_by_side, stacked
from chagok.gfx.text import UNLIMITED, Font
from chagok.gfx.viewport import WIDE_PAGE, Viewport
from chagok.ui.scene.page import (
    Banner,
    Cards,
    Column,
    Facts,
    Headline,
    Logo,
    Menu,
    Page,
    Part,
    Row,
    Swatch,
    Table,
    Text,
    TextField,
    Tone,
    scrolls,
)
from chagok.ui.scene.pictures import Board, Chart

# In a page's units.
TITLE, GAP = 34, 18
WIDEST_ROW, NARROWEST = 1160, 290  # the second is for a part that takes whatever it is given
BOARD, COMPACT_BOARD, LARGEST_CELL = 330, 200, 34
LARGE_BOARD, COMPACT_LARGE_BOARD, LARGE_BOARD_WIDTH = 540, 370, 246
# The ways to fit a page, the best first. Each is a scale, and whether to be compact.
WITHOUT_A_LIST = (1, False), (0.92, False), (0.84, False), (1, True), (0.92, True), (0.84, True)
LAST_RESORTS = (0.75, True), (0.68, True), (0.6, True)
# A list scrolls, rather than become too small. These scales are tried with it whole, and then not.
WHOLE_LIST, SCROLLED_LIST = (1, 0.92, 0.84, 0.78), (0.92, 0.75, 0.6)
WHOLE_LIST_TO_TOUCH, SCROLLED_LIST_TO_TOUCH = (1, 0.92), (1, 0.92, 0.84, 0.75, 0.6)
REMEMBERED_LISTS = 16


class PageLayout:
    def __init__(self, font: Font, view: Viewport) -> None:
        self._font, self._view = font, view
        self._lists: dict[int, ListLayout] = {}  # by screen, the latest last
        self._list = ListLayout(font, view.touch)

    @property
    def _is_low(self) -> bool:
        """Whether it is a phone on its side."""
        view = self._view
        return view.touch and view.height < WIDE_PAGE.height * view.unit

    def fill(self, page: Page, area: Box) -> Picture:
        """A phone on its side has a menu beside the rest, where there is room for its rows."""
        picture = Picture([], [])
        if page.title:  # it stays in one place, however tall the rest is
            space = Space(self._view.unit, area.width)
            title = line_section(
                self._font, page.title, 26 if self._is_low else TITLE, Tone.STRONG, space
            )
            picture.add(title.picture, area.x + area.width // 2, area.y)
            taken = round(title.height + (2 if self._is_low else 10) * space.unit)
            area = area._replace(y=area.y + taken, height=area.height - taken)
        menus = tuple(part for part in page.parts if isinstance(part, Menu))
        rest = tuple(part for part in page.parts if not isinstance(part, Menu))
        columns = [page._replace(title="")]
        if self._is_low and menus and rest:
            columns = [page._replace(title="", parts=parts) for parts in (rest, menus)]
        for column, box in zip(columns, area.columns(len(columns)), strict=True):
            body = self.body(column, box.width * (0.96 if len(columns) > 1 else 1), box.height)
            top = box.y + round((box.height - body.height) * (0.3 if page.title else 0.5))
            picture.add(body.picture, box.x + box.width // 2, top)
        return picture

    def body(self, page: Page, width: float, height: float) -> Section:
        self._come_to(page.screen)
        for space in self._spaces(page, width, height):
            body = self._stack(page, space)
            if body.height <= height:
                break
        return body

    def _come_to(self, screen: int) -> None:
        """Each screen's list keeps its own scroll position, for when the player comes back."""
        known = screen in self._lists
        self._list = self._lists.pop(screen) if known else ListLayout(self._font, self._view.touch)
        self._lists[screen] = self._list
        if len(self._lists) > REMEMBERED_LISTS:
            del self._lists[next(iter(self._lists))]

    def _spaces(self, page: Page, width: float, height: float) -> list[Space]:
        unit, touch = self._view.unit, self._view.touch
        if not any(map(scrolls, page.parts)):
            ways = WITHOUT_A_LIST + LAST_RESORTS
            return [Space(unit * scale, width, compact) for scale, compact in ways]
        whole = WHOLE_LIST_TO_TOUCH if touch else WHOLE_LIST
        scrolled = SCROLLED_LIST_TO_TOUCH if touch else SCROLLED_LIST
        return [Space(unit * scale, width, touch) for scale in whole] + [
            Space(unit * scale, width, True, height) for scale in scrolled
        ]

    def _stack(self, page: Page, space: Space) -> Section:
        """The part that scrolls is drawn last, in the height that the others leave."""
        font, gap = self._font, self._gap(space)
        above = [line_section(font, page.title, TITLE, Tone.STRONG, space)] if page.title else []
        # To touch, every hint is a large button already.
        has_buttons = page.buttons and not self._view.touch
        below = [buttons_section(font, page.buttons, space)] if has_buttons else []
        free = space._replace(height=UNLIMITED)
        fixed = {
            n: self._part(part, free) for n, part in enumerate(page.parts) if not scrolls(part)
        }
        taken = sum(section.height + gap for section in (*above, *fixed.values(), *below))
        rest = space._replace(height=space.height - taken)
        parts = [fixed.get(n) or self._part(part, rest) for n, part in enumerate(page.parts)]
        return stacked([*above, *parts, *below], gap)

    def _gap(self, space: Space) -> float:
        return GAP * space.unit * (0.6 if space.compact else 1)

    def _part(self, part: Part, space: Space) -> Section:
        font = self._font
        match part:
            case Menu() | Table():
                return self._list.section(part, space.unit, space.width, space.height)
            case Cards():
                return cards_section(font, part, space)
            case Text():
                return text_section(font, part, space)
            case Banner():
                return banner_section(font, part, space)
            case Headline():
                return headline_section(font, part, space)
            case Facts():
                return facts_section(font, part, space)
            case Logo():
                return logo_section(part, space)
            case Swatch():
                return swatch_section(font, part, space)
            case TextField():
                return field_section(font, part, space)
            case Chart():
                return chart_section(font, part, space)
            case Board():
                return self._board(part, space)
            case Column():
                return stacked([self._part(each, space) for each in part.parts], self._gap(space))
            case Row():
                return self._row(part, space)
        return progress_bar(part, min(space.width, 480 * space.unit), 12 * space.unit)

    def _board(self, board: Board, space: Space) -> Section:
        """Its caption is under it, or beside it on an upright screen."""
        if board.large:
            return self._large_board(board, space)
        font, unit, upright = self._font, space.unit, self._view.upright
        tall = min(COMPACT_BOARD if space.compact else BOARD, LARGEST_CELL * (board.height + 0.5))
        wide = (250 if board.caption else 150) if upright else 340
        drawn = board_section(font, board, min(space.width, wide * unit), tall * unit)
        if not board.caption:
            return drawn
        if upright:
            half = space._replace(unit=0.9 * unit, width=space.width / 2)
            caption = text_section(font, Text(board.caption), half)
            return side_by_side([each._replace(width=half.width) for each in (drawn, caption)], 0)
        under = space._replace(unit=0.85 * unit, width=max(drawn.width, 290 * unit) + 16 * unit)
        caption = text_section(font, Text(board.caption), under)
        return stacked([drawn, caption], 8 * unit)._replace(width=under.width)

    def _large_board(self, board: Board, space: Space) -> Section:
        """Two fit side by side, even on an upright screen."""
        unit, wide = space.unit, LARGE_BOARD_WIDTH * space.unit
        tall = COMPACT_LARGE_BOARD if space.compact or self._view.upright else LARGE_BOARD
        drawn = board_section(self._font, board, wide, tall * unit)
        caption = line_section(
            self._font, board.caption, 20, Tone.STRONG, space._replace(width=wide)
        )
        return stacked([drawn, caption], 6 * unit)._replace(width=wide)

    def _row(self, row: Row, space: Space) -> Section:
        """Boards take the width that they need, and other parts share the rest."""
        gap, whole = self._gap(space), min(space.width, WIDEST_ROW * space.unit)
        boards = {
            n: self._board(part, space)
            for n, part in enumerate(row.parts)
            if isinstance(part, Board)
        }
        least = [
            boards[n].width if n in boards else self._least_width(part, space)
            for n, part in enumerate(row.parts)
        ]
        groups: list[list[int]] = [[]]  # the parts on each line, by number
        for number in range(len(least)):
            if groups[-1] and sum(least[n] + gap for n in (*groups[-1], number)) - gap > whole:
                groups.append([])
            groups[-1].append(number)
        lines: list[Section] = []
        for group in groups:
            sharing = [n for n in group if n not in boards]
            spare = whole - sum(least[n] + gap for n in group) + gap
            height = space.height - sum(line.height + gap for line in lines)  # for a list
            spaces = {
                n: space._replace(width=least[n] + spare / len(sharing), height=height)
                for n in sharing
            }
            sections = [boards.get(n) or self._part(row.parts[n], spaces[n]) for n in group]
            lines.append(side_by_side(sections, gap, level_tops=not sharing))
        return stacked(lines, gap)

    def _least_width(self, part: Part, space: Space) -> float:
        if isinstance(part, Facts):
            return 230 * len(part.columns) * space.unit
        if isinstance(part, Table) and not scrolls(part):
            return 400 * space.unit
        return (480 if scrolls(part) else NARROWEST) * space.unit
