"""Menus, tables and text, laid out down the middle."""

from chagok.gfx.cells import CellArt
from chagok.gfx.images import Box, Panel, Picture, Stamp, Target
from chagok.gfx.lists import ListLayout
from chagok.gfx.slabs import Slab, card, progress_bar
from chagok.gfx.squares import square
from chagok.gfx.style import CARD, CHOSEN, PATCH, WELL, WHITE, paper_of
from chagok.gfx.text import Pen
from chagok.ui.scene import (
    Banner,
    Facts,
    Field,
    Logo,
    Menu,
    Page,
    Part,
    Progress,
    Swatch,
    Table,
    Text,
    Tone,
)
from chagok.ui.themes import LOGO_LETTERS, THEMES

# In units, of which a page is at least 1280 by 720.
TEXT, TITLE, GAP, TEXT_WIDTH = 22, 34, 18, 860


class PageLayout:
    def __init__(self, pen: Pen) -> None:
        self._pen = pen
        self._lists = ListLayout(pen)
        self._unit = self._room = 1.0

    def body(self, page: Page, unit: float, width: float, height: float) -> Slab:
        """To fit, it draws everything a little smaller, or else scrolls its list."""
        whole = [(shrink, 1e9) for shrink in (1, 0.92, 0.84, 0.78)]
        for shrink, list_room in [*whole, *((shrink, height) for shrink in (0.92, 0.75, 0.6))]:
            self._unit, self._room = unit * shrink, width
            slabs = self._slabs(page, list_room)
            gap = GAP * self._unit
            if (tall := sum(slab.height + gap for slab in slabs) - gap) <= height:
                break
        picture, y = Picture([], []), 0.0
        for slab in slabs:
            picture.add(slab.picture, 0, round(y))
            y += slab.height + gap
        return Slab(picture, max(slab.width for slab in slabs), tall)

    def _slabs(self, page: Page, height: float) -> list[Slab]:
        title = [self._line(page.title, TITLE, Tone.STRONG)] if page.title else []
        fixed = {
            n: self._part(p) for n, p in enumerate(page.parts) if not isinstance(p, Menu | Table)
        }
        taken = sum(slab.height + GAP * self._unit for slab in (*title, *fixed.values()))
        return title + [
            self._lists.slab(part, self._unit, self._room, height - taken)
            if isinstance(part, Menu | Table)
            else fixed[n]
            for n, part in enumerate(page.parts)
        ]

    def _part(self, part: Part) -> Slab:
        match part:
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
            case Field():
                return self._field(part)
        assert isinstance(part, Progress)
        return progress_bar(part, 480 * self._unit, 12 * self._unit)

    def _line(self, text: str, size: float, tone: Tone) -> Slab:
        words = self._pen.words(text, size * self._unit, tone, self._room)
        tall = size * self._unit * 1.4
        stamp = self._pen.centred(words, 0, tall / 2)
        return Slab(Picture([stamp], []), self._pen.width(words), tall)

    def _text(self, text: Text) -> Slab:
        pen, size = self._pen, TEXT * self._unit
        lines = pen.wrap(text.text, size, text.tone, min(self._room, TEXT_WIDTH * self._unit))
        wide, step = max(map(pen.width, lines)), size * 1.45
        stamps = [pen.centred(line, 0, (n + 0.5) * step) for n, line in enumerate(lines)]
        return Slab(Picture(stamps, []), wide, step * max(len(lines), text.lines))

    def _banner(self, banner: Banner) -> Slab:
        unit = self._unit
        words = self._pen.words(banner.text, 32 * unit, Tone.STRONG, self._room - 60 * unit)
        wide, tall = max(420 * unit, self._pen.width(words) + 60 * unit), 58 * unit
        patch = card(wide, tall, tall / 2, PATCH.get(banner.tone, CHOSEN))
        return Slab(Picture([patch, self._pen.centred(words, 0, tall / 2)], []), wide, tall)

    def _facts(self, facts: Facts) -> Slab:
        pen, unit = self._pen, self._unit
        column, row, edge = 290 * unit, 31 * unit, 26 * unit
        wide = len(facts.columns) * (column + 2 * edge)
        tall = max(map(len, facts.columns)) * row + edge
        stamps = [card(wide, tall, 16 * unit, CARD, 210)]
        for number, listed in enumerate(facts.columns):
            x = -wide / 2 + edge + number * (column + 2 * edge)
            for at, fact in enumerate(listed):
                value = pen.words(fact.value, 21 * unit, fact.tone, column * 0.7)
                label = pen.words(fact.label, 20 * unit, Tone.DIM, column - pen.width(value))
                y = edge / 2 + (at + 0.5) * row
                stamps += [pen.put(label, x, y), pen.put(value, x + column, y, ">")]
        return Slab(Picture(stamps, []), wide, tall)

    def _logo(self, logo: Logo) -> Slab:
        size, colours = round(23 * self._unit), dict(THEMES["modern"].palettes[0])
        wide = (4 * len(logo.name) - 1) * size
        stamps = [
            Stamp((4 * at + x) * size - wide // 2, y * size, square("solid", colours[piece], size))
            for at, (piece, drawing) in enumerate(LOGO_LETTERS[letter] for letter in logo.name)
            for y, row in enumerate(drawing.split("/"))
            for x, cell in enumerate(row)
            if cell == "#"
        ]
        return Slab(Picture(stamps, []), wide, 5.3 * size)

    def _swatch(self, swatch: Swatch) -> Slab:
        size, theme = round(19 * self._unit), swatch.theme
        art = CellArt(self._pen, theme, 0, False, size)
        spans = [max(x for x, _, _ in piece) + 2 for piece in swatch.pieces]
        wide = (sum(spans) + 1) * size
        stamps = [card(wide, 3 * size, size / 2, paper_of(theme))]
        for number, piece in enumerate(swatch.pieces):
            left = (sum(spans[:number]) + 1) * size - wide // 2
            for x, y, letter in piece:
                stamps += art.solid(left + x * size, size // 2 + (1 - y) * size, letter)
        return Slab(Picture(stamps, []), wide, 3 * size)

    def _field(self, field: Field) -> Slab:
        pen, unit, text = self._pen, self._unit, field.text
        wide, tall, size = min(self._room, 640 * unit), 58 * unit, round(26 * unit)
        while text and pen.measure(text + field.composing, size) > wide - 50 * unit:
            text = text[1 + len(text) // 20 :]
        typed, fresh = (
            pen.words(text, size, Tone.STRONG),
            pen.words(field.composing, size, Tone.ACCENT),
        )
        x = -wide / 2 + 20 * unit
        caret = round(x + pen.width(typed) + pen.width(fresh) + 2 * unit)
        stamps = [
            card(wide, tall, 12 * unit, WELL),
            card(wide, tall, 12 * unit, CHOSEN, edge=2 * unit),
            pen.put(typed, x, tall / 2),
            pen.put(fresh, x + pen.width(typed), tall / 2),
            Stamp(
                caret, round(tall * 0.22), Panel(round(2 * unit) or 1, round(tall * 0.56), 0, WHITE)
            ),
        ]
        box = Box(round(-wide / 2), 0, round(wide), round(tall))
        return Slab(Picture(stamps, [Target(box)]), wide, tall)
