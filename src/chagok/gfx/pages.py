"""Menus, tables and text, laid out down the middle."""

from chagok.gfx.cells import CellArt
from chagok.gfx.images import Box, Panel, Picture, Stamp, Target
from chagok.gfx.lists import ListLayout, scrolls
from chagok.gfx.sections import Section, card, progress_bar, stacked
from chagok.gfx.squares import square
from chagok.gfx.style import BANNER_COLOURS, CARD, CHOSEN, WELL, WHITE, well_colour
from chagok.gfx.text import UNLIMITED, Font
from chagok.gfx.viewport import WIDE_PAGE, Viewport
from chagok.ui.scene.page import (
    Banner,
    Facts,
    Logo,
    Menu,
    Page,
    Part,
    Progress,
    Swatch,
    Table,
    Text,
    TextField,
    Tone,
)
from chagok.ui.scene.themes import LOGO_LETTERS, THEMES

# In a page's units.
TEXT, TITLE, GAP, TEXT_WIDTH = 22, 34, 18, 860
# To fit, everything is drawn a little smaller, and if that is not enough, its list scrolls.
# Each pair is the scales to try without scrolling, and then those to try with it.
SHRINKS = (1, 0.92, 0.84, 0.78), (0.92, 0.75, 0.6)
SHRINKS_TO_TOUCH = (1, 0.92), (1, 0.92, 0.84, 0.75, 0.6)


class PageLayout:
    def __init__(self, font: Font, view: Viewport) -> None:
        self._font, self._view = font, view
        self._lists = ListLayout(font, view.touch)
        self._unit = self._room = 1.0

    def fill(self, page: Page, area: Box) -> Picture:
        """A phone on its side has a menu beside the rest, where there is room for its rows."""
        menus = tuple(part for part in page.parts if isinstance(part, Menu))
        rest = tuple(part for part in page.parts if not isinstance(part, Menu))
        columns, low = [page], area.height < WIDE_PAGE.height * self._view.unit * 0.85
        if self._view.touch and low and menus and rest:
            columns = [page._replace(parts=rest), Page("", menus)]
        picture = Picture([], [])
        for column, box in zip(columns, area.columns(len(columns)), strict=True):
            body = self.body(column, box.width * (0.96 if len(columns) > 1 else 1), box.height)
            top = box.y + round((box.height - body.height) / 2)
            picture.add(body.picture, box.x + box.width // 2, top)
        return picture

    def body(self, page: Page, width: float, height: float) -> Section:
        without_scrolling, scrolling = SHRINKS_TO_TOUCH if self._view.touch else SHRINKS
        attempts = [(shrink, UNLIMITED) for shrink in without_scrolling]
        attempts += [(shrink, height) for shrink in scrolling]
        for shrink, list_room in attempts:
            self._unit, self._room = self._view.unit * shrink, width
            body = stacked(self._sections(page, list_room), GAP * self._unit)
            if body.height <= height:
                break
        return body

    def _sections(self, page: Page, height: float) -> list[Section]:
        title = [self._line(page.title, TITLE, Tone.STRONG)] if page.title else []
        fixed = {n: self._part(part) for n, part in enumerate(page.parts) if not scrolls(part)}
        taken = sum(section.height + GAP * self._unit for section in (*title, *fixed.values()))
        return title + [
            fixed.get(n) or self._part(part, height - taken) for n, part in enumerate(page.parts)
        ]

    def _part(self, part: Part, height: float = UNLIMITED) -> Section:
        match part:
            case Menu() | Table():
                return self._lists.section(part, self._unit, self._room, height)
            case Text():
                return self._text(part)
            case Banner():
                return self._banner(part)
            case Facts():
                return self._facts(part)
            case Logo():
                return self._logo(part)
            case Swatch():
                return self._swatch(part)
            case TextField():
                return self._field(part)
        assert isinstance(part, Progress)
        return progress_bar(part, min(self._room, 480 * self._unit), 12 * self._unit)

    def _line(self, text: str, size: float, tone: Tone) -> Section:
        words = self._font.words(text, size * self._unit, tone, self._room)
        tall = size * self._unit * 1.4
        stamp = self._font.centred(words, 0, tall / 2)
        return Section(Picture([stamp], []), self._font.width(words), tall)

    def _text(self, text: Text) -> Section:
        font, size = self._font, TEXT * self._unit
        lines = font.wrap(
            text.text, size, text.tone, min(self._room - size, TEXT_WIDTH * self._unit)
        )
        wide, step = max(map(font.width, lines)), size * 1.45
        stamps = [font.centred(line, 0, (n + 0.5) * step) for n, line in enumerate(lines)]
        least_lines = text.lines
        if least_lines > 1 and self._room < 600 * self._unit:  # more will wrap
            least_lines += 1
        return Section(Picture(stamps, []), wide, step * max(len(lines), least_lines))

    def _banner(self, banner: Banner) -> Section:
        unit = self._unit
        words = self._font.words(banner.text, 32 * unit, Tone.STRONG, self._room - 60 * unit)
        wide, tall = max(420 * unit, self._font.width(words) + 60 * unit), 58 * unit
        patch = card(wide, tall, tall / 2, BANNER_COLOURS.get(banner.tone, CHOSEN))
        return Section(Picture([patch, self._font.centred(words, 0, tall / 2)], []), wide, tall)

    def _facts(self, facts: Facts) -> Section:
        font, unit = self._font, self._unit
        share = min(342 * unit, self._room / len(facts.columns))
        row, edge = 31 * unit, share * 0.07
        column = share - 2 * edge
        wide = len(facts.columns) * (column + 2 * edge)
        tall = max(map(len, facts.columns)) * row + 26 * unit
        stamps = [card(wide, tall, 16 * unit, CARD, 210)]
        for number, listed in enumerate(facts.columns):
            x = -wide / 2 + edge + number * (column + 2 * edge)
            for at, fact in enumerate(listed):
                value = font.words(fact.value, 21 * unit, fact.tone, column * 0.7)
                label = font.words(fact.label, 20 * unit, Tone.DIM, column - font.width(value))
                y = 13 * unit + (at + 0.5) * row
                stamps += [font.put(label, x, y), font.put(value, x + column, y, ">")]
        return Section(Picture(stamps, []), wide, tall)

    def _logo(self, logo: Logo) -> Section:
        cells, colours = 4 * len(logo.name) - 1, dict(THEMES["modern"].palettes[0])
        size = max(2, round(min(23 * self._unit, self._room / (cells + 2))))
        wide = cells * size
        stamps = [
            Stamp((4 * at + x) * size - wide // 2, y * size, square("solid", colours[piece], size))
            for at, (piece, drawing) in enumerate(LOGO_LETTERS[letter] for letter in logo.name)
            for y, row in enumerate(drawing.split("/"))
            for x, cell in enumerate(row)
            if cell == "#"
        ]
        return Section(Picture(stamps, []), wide, 5.3 * size)

    def _swatch(self, swatch: Swatch) -> Section:
        theme, spans = swatch.theme, [max(x for x, _, _ in piece) + 2 for piece in swatch.pieces]
        size = max(2, int(min(19 * self._unit, self._room / (sum(spans) + 1))))
        art = CellArt(self._font, theme, 0, False, size)
        wide = (sum(spans) + 1) * size
        stamps = [card(wide, 3 * size, size / 2, well_colour(theme))]
        for number, piece in enumerate(swatch.pieces):
            left = (sum(spans[:number]) + 1) * size - wide // 2
            for x, y, letter in piece:
                stamps += art.solid(left + x * size, size // 2 + (1 - y) * size, letter)
        return Section(Picture(stamps, []), wide, 3 * size)

    def _field(self, field: TextField) -> Section:
        font, unit, text = self._font, self._unit, field.text
        wide, tall, size = min(self._room, 640 * unit), 58 * unit, round(26 * unit)
        # Drop the start of a long text, so that its end stays in view.
        while text and font.measure(text + field.composing, size) > wide - 50 * unit:
            text = text[1 + len(text) // 20 :]
        typed = font.words(text, size, Tone.STRONG)
        composing = font.words(field.composing, size, Tone.ACCENT)
        x = -wide / 2 + 20 * unit
        caret = round(x + font.width(typed) + font.width(composing) + 2 * unit)
        stamps = [
            card(wide, tall, 12 * unit, WELL),
            card(wide, tall, 12 * unit, CHOSEN, edge=2 * unit),
            font.put(typed, x, tall / 2),
            font.put(composing, x + font.width(typed), tall / 2),
            Stamp(
                caret, round(tall * 0.22), Panel(round(2 * unit) or 1, round(tall * 0.56), 0, WHITE)
            ),
        ]
        box = Box(round(-wide / 2), 0, round(wide), round(tall))
        return Section(Picture(stamps, [Target(box)]), wide, tall)
