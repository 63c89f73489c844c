"""The plainer parts of a page."""

from chagok.gfx.cells import CellArt
from chagok.gfx.icons import icon
from chagok.gfx.images import Box, Panel, Picture, Stamp, Target, target_of
from chagok.gfx.sections import Section, Space, panel, plate, side_by_side, stacked
from chagok.gfx.squares import square
from chagok.gfx.style import BANNER_COLOURS, CHOSEN, KEYCAP, WELL, WHITE, well_colour
from chagok.gfx.text import Font
from chagok.ui.scene.page import Banner, Facts, Headline, Hint, Logo, Swatch, Text, TextField, Tone
from chagok.ui.scene.themes import LOGO_LETTERS, THEMES

TEXT, TEXT_WIDTH = 22, 860  # in a page's units
GOLD = 0xFFD54A


def line_section(font: Font, text: str, size: float, tone: Tone, space: Space) -> Section:
    words = font.words(text, size * space.unit, tone, space.width)
    tall = size * space.unit * 1.4
    stamp = font.centred(words, 0, tall / 2)
    return Section(Picture([stamp], []), font.width(words), tall)


def text_section(font: Font, text: Text, space: Space) -> Section:
    size = TEXT * space.unit
    lines = font.wrap(text.text, size, text.tone, min(space.width - size, TEXT_WIDTH * space.unit))
    wide, step = max(map(font.width, lines)), size * 1.45
    stamps = [font.centred(line, 0, (n + 0.5) * step) for n, line in enumerate(lines)]
    least_lines = text.lines
    if least_lines > 1 and space.width < 600 * space.unit:  # more will wrap
        least_lines += 1
    return Section(Picture(stamps, []), wide, step * max(len(lines), least_lines))


def banner_section(font: Font, banner: Banner, space: Space) -> Section:
    unit = space.unit
    words = font.words(banner.text, 32 * unit, Tone.STRONG, space.width - 60 * unit)
    wide, tall = max(420 * unit, font.width(words) + 60 * unit), 58 * unit
    patch = plate(wide, tall, tall / 2, BANNER_COLOURS.get(banner.tone, CHOSEN))
    return Section(Picture([patch, font.centred(words, 0, tall / 2)], []), wide, tall)


def facts_section(font: Font, facts: Facts, space: Space) -> Section:
    unit = space.unit
    share = min(342 * unit, space.width / len(facts.columns))
    row, edge = (27 if space.compact else 31) * unit, share * 0.07
    column = share - 2 * edge
    wide = len(facts.columns) * (column + 2 * edge)
    tall = max(map(len, facts.columns)) * row + 26 * unit
    stamps = panel(wide, tall, unit)
    for number, listed in enumerate(facts.columns):
        x = -wide / 2 + edge + number * (column + 2 * edge)
        for at, fact in enumerate(listed):
            value = font.words(fact.value, 21 * unit, fact.tone, column * 0.7)
            label = font.words(fact.label, 20 * unit, Tone.DIM, column - font.width(value))
            y = 13 * unit + (at + 0.5) * row
            stamps += [font.put(label, x, y), font.put(value, x + column, y, ">")]
    return Section(Picture(stamps, []), wide, tall)


def logo_section(logo: Logo, space: Space) -> Section:
    cells, colours = 4 * len(logo.name) - 1, dict(THEMES["modern"].palettes[0])
    size = max(2, round(min((10 if space.compact else 19) * space.unit, space.width / (cells + 2))))
    wide = cells * size
    stamps = [
        Stamp((4 * at + x) * size - wide // 2, y * size, square("solid", colours[piece], size))
        for at, (piece, drawing) in enumerate(LOGO_LETTERS[letter] for letter in logo.name)
        for y, row in enumerate(drawing.split("/"))
        for x, cell in enumerate(row)
        if cell == "#"
    ]
    return Section(Picture(stamps, []), wide, 5.3 * size)


def swatch_section(font: Font, swatch: Swatch, space: Space) -> Section:
    theme, spans = swatch.theme, [max(x for x, _, _ in piece) + 2 for piece in swatch.pieces]
    size = max(2, int(min(19 * space.unit, space.width / (sum(spans) + 1))))
    art = CellArt(font, theme, 0, False, size)
    wide = (sum(spans) + 1) * size
    stamps = [plate(wide, 3 * size, size / 2, well_colour(theme))]
    for number, piece in enumerate(swatch.pieces):
        left = (sum(spans[:number]) + 1) * size - wide // 2
        for x, y, letter in piece:
            stamps += art.solid(left + x * size, size // 2 + (1 - y) * size, letter)
    return Section(Picture(stamps, []), wide, 3 * size)


def field_section(font: Font, field: TextField, space: Space) -> Section:
    unit, text = space.unit, field.text
    wide, tall, size = min(space.width, 640 * unit), 58 * unit, round(26 * unit)
    # Drop the start of a long text, so that its end stays in view.
    while text and font.measure(text + field.composing, size) > wide - 50 * unit:
        text = text[1 + len(text) // 20 :]
    typed = font.words(text, size, Tone.STRONG)
    composing = font.words(field.composing, size, Tone.ACCENT)
    x = -wide / 2 + 20 * unit
    caret = round(x + font.width(typed) + font.width(composing) + 2 * unit)
    stamps = [
        plate(wide, tall, 12 * unit, WELL),
        plate(wide, tall, 12 * unit, CHOSEN, edge=2 * unit),
        font.put(typed, x, tall / 2),
        font.put(composing, x + font.width(typed), tall / 2),
        Stamp(caret, round(tall * 0.22), Panel(round(2 * unit) or 1, round(tall * 0.56), 0, WHITE)),
    ]
    box = Box(round(-wide / 2), 0, round(wide), round(tall))
    return Section(Picture(stamps, [Target(box)]), wide, tall)


def headline_section(font: Font, headline: Headline, space: Space) -> Section:
    size = (52 if space.compact else 76) * space.unit
    value = font.words(headline.value, size, Tone.STRONG, space.width - 2 * size)
    wide, tall = float(font.width(value)), 1.15 * size
    stamps = [
        font.centred(value._replace(colour=GOLD if headline.celebrated else WHITE), 0, tall / 2)
    ]
    if headline.celebrated:  # a cup on each side
        cup = icon("cup", round(0.6 * size), GOLD)
        wide += 2 * size
        stamps += [
            Stamp(round(x), round(0.27 * size), cup)
            for x in (0.1 * size - wide / 2, wide / 2 - 0.7 * size)
        ]
    sections = [
        line_section(font, headline.label, 19, Tone.DIM, space),
        Section(Picture(stamps, []), wide, tall),
    ]
    if headline.note:
        tone = Tone.GOOD if headline.celebrated else Tone.PLAIN
        sections.append(text_section(font, Text(headline.note, tone), space))
    return stacked(sections, 0)


def buttons_section(font: Font, buttons: tuple[Hint, ...], space: Space) -> Section:
    """Large buttons, each with its key. The one for Enter stands out."""
    unit, tall, sections = space.unit, 54 * space.unit, []
    for hint in buttons:
        label = hint.label[:1].upper() + hint.label[1:]
        words = font.words(label, 23 * unit, Tone.STRONG)
        cap = font.words(hint.keys, 15 * unit, Tone.PLAIN)
        chief, inner = hint.is_chief, font.width(words) + font.width(cap) + 14 * unit
        wide = inner + (130 if chief else 50) * unit
        stamps = [
            plate(wide, tall, 16 * unit, CHOSEN if chief else KEYCAP),
            font.put(words, -inner / 2, tall / 2),
            font.put(cap, inner / 2, tall / 2 + 2 * unit, ">"),
        ]
        target = target_of(Box(stamps[0].x, 0, round(wide), round(tall)), hint.shortcuts[0])
        sections.append(Section(Picture(stamps, [target]), wide, tall))
    return side_by_side(sections, 14 * unit)
