"""Draws what stands beside a well: previews, figures, callouts and a bot's face."""

from chagok.core.position import letter_of
from chagok.ui.scene.game import Brush, Preview
from chagok.ui.scene.page import Fact, Hint, Text, Tone
from chagok.ui.scene.pictures import Face
from chagok.ui.scene.themes import Palette
from chagok.vt.colour import BOLD, Look, filled, ink_on, style, toned
from chagok.vt.surface import ROW, Glyph, Sprite
from chagok.vt.text import Line, clip, draw, line_width, pad, shown, width, wrap
from chagok.vt.tiles import Tiles, stamp

STATUS_COLUMNS, STATUS_ROWS, FACE_COLUMNS, FACE_ROWS, LARGE_ROWS = 12, 2, 7, 2, 3
MOST_BAG_LINES, PATCH_COLUMNS = 2, 5  # of a long queue that is drawn as a list


class Panels:
    """Measures and draws one player's panels. `at` is always the place of the top left corner."""

    def __init__(self, tiles: Tiles, look: Look, narrow: bool, lists: bool = False) -> None:
        """With `lists`, a long queue is a list of letters, for want of room for its shapes."""
        self._lists = lists
        self._tiles, self._look, self._narrow = tiles, look, narrow
        self.fact_rows, self.call_rows = (2, 4) if narrow else (1, 3)

    def preview_columns(self, preview: Preview | None) -> int:
        """Say how wide a preview is. A missing one takes no room."""
        if not preview:
            return 0
        cells_wide, _ = preview.window
        margin = 0 if self._narrow else 4
        return max(7, cells_wide * self._tiles.columns + margin)

    def preview_rows(self, preview: Preview | None) -> int:
        """Say how tall a preview is, with its title and a gap around each piece."""
        if not preview:
            return 0
        if preview.long and self._lists:
            return 2 + preview.slots + MOST_BAG_LINES
        _, cells_tall = preview.window
        return 2 + preview.slots * (cells_tall * self._tiles.rows + 1)

    def preview(self, at: int, preview: Preview) -> Sprite:
        """Draw the held piece or the next ones, each in the middle of its slot."""
        tiles, columns = self._tiles, self.preview_columns(preview)
        _, tall = preview.window
        kinds = tiles.faded if preview.faded else tiles.solid
        title = pad(shown(preview.title, self._look), columns, "^")
        sprite = dict(draw(at, ((title, toned(self._look.depth, Tone.DIM)),)))
        paper = Glyph(" ", tiles.paper)
        for y in range(1, self.preview_rows(preview)):
            sprite |= dict.fromkeys(range(at + y * ROW, at + y * ROW + columns), paper)
        if preview.long and self._lists:
            return sprite | self._list(at + 2 * ROW, columns, preview)
        for slot in preview.bag_starts:
            sprite |= self._bag_line(at + (1 + slot * (tall * tiles.rows + 1)) * ROW, columns)
        for slot, cells in enumerate(preview.pieces):
            wide, high = max(x for x, _, _ in cells) + 1, max(y for _, y, _ in cells) + 1
            left = at + max(0, columns - wide * tiles.columns) // 2
            top = 2 + slot * (tall * tiles.rows + 1) + max(0, tall - high) * tiles.rows // 2
            for x, y, letter in cells:
                if high - y <= tall and (x + 1) * tiles.columns <= columns:
                    place = left + x * tiles.columns + (top + (high - 1 - y) * tiles.rows) * ROW
                    stamp(sprite, place, kinds[letter])
        return sprite

    def _list(self, at: int, columns: int, preview: Preview) -> Sprite:
        """Draw each piece as one line: its letter, on a patch of its colour."""
        sprite = Sprite()
        for slot, cells in enumerate(preview.pieces):
            if slot in preview.bag_starts:
                sprite |= self._bag_line(at, columns)
                at += ROW
            sprite |= draw(at + (columns - PATCH_COLUMNS) // 2, self._patch(letter_of(cells)))
            at += ROW
        return sprite

    def _patch(self, letter: str) -> Line:
        colour = self._tiles.colour_of(letter)
        paint = filled(self._look.depth, colour, ink_on(colour), BOLD)
        return ((letter.center(PATCH_COLUMNS), paint),)

    def _bag_line(self, at: int, columns: int) -> Sprite:
        return draw(at + 1, (("-" * (columns - 2), self._tiles.bag_line),))

    def fact(self, at: int, columns: int, fact: Fact) -> Sprite:
        """Draw a figure beside its label, or below it in a narrow panel."""
        look = self._look
        dim, ink = toned(look.depth, Tone.DIM), toned(look.depth, fact.tone)
        value = clip(shown(fact.value, look), columns)
        if self._narrow:
            label = pad(shown(fact.brief or fact.label, look), columns, ">")
            return draw(at, ((label, dim),)) | draw(at + ROW, ((pad(value, columns, ">"), ink),))
        label = pad(shown(fact.label, look), columns - width(value))
        return draw(at, ((label, dim), (value, ink)))

    def large(self, at: int, columns: int, figure: str, tone: Tone) -> Sprite:
        """Draw the leading figure large. It is among the others too, where it can be read aloud."""
        from chagok.vt.large_figure import large_figure

        ink = toned(self._look.depth, Tone.ACCENT if tone is Tone.STRONG else tone)
        return large_figure(at, columns, figure, ink)

    def status(self, at: int, columns: int, status: str) -> Sprite:
        ink, sprite = style(self._look.depth, 0xC08A00), Sprite()
        for y, line in enumerate(wrap(shown(status, self._look), columns)[:STATUS_ROWS]):
            sprite |= draw(at + y * ROW, ((pad(line, columns, "^"), ink),))
        return sprite

    def face(self, at: int, columns: int, face: Face) -> Sprite:
        from chagok.vt.pictures import face_lines

        sprite = Sprite()
        for y, line in enumerate(face_lines(face, self._look, None)):
            sprite |= draw(at + y * ROW + (columns - line_width(line)) // 2, line)
        return sprite

    def palette(
        self, at: int, columns: int, brushes: tuple[Brush, ...], colours: Palette
    ) -> Sprite:
        """Draw the editor's colours, with a mark under the one in hand."""
        depth, colour_of, sprite = self._look.depth, dict(colours), Sprite()
        at += max(0, columns - 2 * len(brushes))
        # If they do not all fit, those that are shown follow the one in hand.
        chosen = next((number for number, brush in enumerate(brushes) if brush.chosen), 0)
        fitting = columns // 2
        first = max(0, min(chosen - fitting // 2, len(brushes) - fitting))
        for number, brush in enumerate(brushes[first : first + fitting]):
            colour = colour_of.get(brush.letter, 0x303030)
            patch = filled(depth, colour, ink_on(colour))
            sprite |= draw(at + 2 * number, ((f"{brush.letter} ", patch),))
            if brush.chosen:
                sprite |= draw(at + 2 * number + ROW, (("^^", toned(depth, Tone.STRONG)),))
        return sprite

    def callouts(self, at: int, columns: int, rows: int, callouts: tuple[Text, ...]) -> Sprite:
        """Draw the words that announce a clear or a chain, as far as they fit."""
        lines = [
            ((pad(text, columns, ">"), toned(self._look.depth, call.tone)),)
            for call in callouts
            for text in wrap(shown(call.text, self._look), columns)
        ]
        sprite = Sprite()
        for y, line in enumerate(lines[:rows]):
            sprite |= draw(at + y * ROW, line)
        return sprite

    def guide(self, keys: tuple[Hint, ...], columns: int) -> list[Line]:
        """List a player's keys, in lines to lay over their well."""
        ink = style(self._look.depth, 0xEEEEEE, 0x303030)
        pairs = [(shown(hint.keys, self._look), shown(hint.label, self._look)) for hint in keys]
        first = max([width(caps) for caps, _ in pairs], default=0) + 1
        return [((pad(f" {pad(caps, first)}{action}", columns), ink),) for caps, action in pairs]
