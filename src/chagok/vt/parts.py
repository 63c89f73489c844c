"""Draws the plainer parts of a page, each as lines of text."""

from chagok.ui.scene.page import Banner, Facts, Hint, Progress, Swatch, Text, TextField, Tone
from chagok.vt.colour import BOLD, PLAIN, TONES, Look, filled, toned
from chagok.vt.text import EMPTY, Line, clip, pad, shown, width, wrap
from chagok.vt.tiles import tiles_for


def field_line(field: TextField, look: Look, columns: int) -> Line:
    text = shown(field.text + field.composing, look)
    while width(text) > columns - 3:
        text = text[1:]
    return ((pad(f" {text}_", columns), filled(look.depth, 0x303030, 0xFFFFFF)),)


def progress_bar(progress: Progress, look: Look, columns: int) -> Line:
    """Make a bar of so many columns."""
    done = columns * progress.done // max(1, progress.whole)
    bar = "=" * done, toned(look.depth, Tone.ACCENT)
    return bar, ("-" * (columns - done), toned(look.depth, Tone.DIM))


def text_lines(text: Text, look: Look, columns: int) -> list[Line]:
    """Wrap some text, and add empty lines up to the room that it asks for."""
    lines = wrap(shown(text.text, look), columns)
    if len(lines) > 2:  # a paragraph reads better with a straight left edge
        lines = [pad(line, columns) for line in lines]
    lines += [""] * (text.lines - len(lines))
    return [((line, toned(look.depth, text.tone)),) for line in lines]


def banner_line(banner: Banner, look: Look, columns: int) -> Line:
    """Centre a banner's words on a strip of its colour."""
    patch = filled(look.depth, TONES[banner.tone], 0xFFFFFF, BOLD)
    return ((pad(shown(banner.text, look), columns, "^"), patch),)


def facts_lines(facts: Facts, look: Look, columns: int) -> list[Line]:
    lines = [EMPTY] * max(map(len, facts.columns))
    alone = len(facts.columns) == 1
    for number, column in enumerate(facts.columns):
        pairs = [(shown(fact.label, look), shown(fact.value, look)) for fact in column]
        label_width = max(width(label) for label, _ in pairs) + 2
        value_width = min(max(width(value) for _, value in pairs), max(8, columns - label_width))
        gap = "      " if number else ""
        for at in range(len(lines)):
            label, value = pairs[at] if at < len(pairs) else ("", "")
            tone = column[at].tone if at < len(pairs) else Tone.PLAIN
            value = pad(clip(value, value_width), value_width, "<" if alone else ">")
            lines[at] += (
                (gap + pad(label, label_width), toned(look.depth, Tone.DIM)),
                (value, toned(look.depth, tone)),
            )
    return lines


def swatch_lines(swatch: Swatch, look: Look) -> list[Line]:
    tiles = tiles_for(swatch.theme, 0, look, 1)
    lines: list[Line] = [(("  ", tiles.paper),)] * 2
    for piece in swatch.pieces:
        cells = {(x, y): letter for x, y, letter in piece}
        for y in 0, 1:
            for x in range(max(x for x, _ in cells) + 2):
                ((_, glyph),) = tiles.solid[cells[x, y]] if (x, y) in cells else tiles.blank
                _, _, text = glyph.text.rpartition("\r")  # `draw` will add its own jump
                lines[1 - y] += ((pad(text, 2), glyph.style),)
    return lines


def buttons_line(buttons: tuple[Hint, ...], look: Look) -> Line:
    """Each with its key. The one for Enter stands out."""
    line = EMPTY
    for hint in buttons:
        paper = 0x1768B5 if hint.is_chief else 0x4E4E4E
        words = f"  {hint.keys}  {hint.label[:1].upper()}{hint.label[1:]}  "
        line += (
            ("  " if line else "", PLAIN),
            (shown(words, look), filled(look.depth, paper, 0xFFFFFF, BOLD)),
        )
    return line
