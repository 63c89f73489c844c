"""A well's cells, its frame, and the signs of what is coming to it."""

from chagok.ui.scene.game import PlayerArea, Well
from chagok.vt.colour import BOLD, PLAIN, Depth, Look, filled, style
from chagok.vt.surface import ROW, Glyph, Sprite, put
from chagok.vt.text import clip, draw, pad, shown, width
from chagok.vt.tiles import Tiles, stamp

DANGER, THREAT, TARGET = 0xC0392B, 0xFF5F3C, 0x9A6A00
# None of these is of ambiguous width. The second is for ASCII.
_TRAY = {1: "∘.", 6: "◍o", 30: "◼O", 180: "✶*", 360: "☾C", 720: "♛W", 1440: "❖@"}

Signs = tuple[tuple[int, str, bool], ...]  # in a row: each column, letter, and if it is the cursor
RowState = tuple[int, tuple[str, str, str], bool, Signs]


class WellArt:
    def __init__(self, player: PlayerArea, tiles: Tiles, look: Look) -> None:
        self._tiles, self._look, self._theme = tiles, look, player.theme
        self._well = well = player.well
        # Lines are wider than walls, and in a match there is no room to spare.
        self._lined = player.theme.frame == "lines" and look.unicode and player.meter is None
        self._wall = 2 if self._lined else 1
        self.inner = well.width * tiles.columns
        self.columns = self.inner + 2 * self._wall
        self.rows = (well.height + well.above) * tiles.rows + 1
        self._corner = self._foot = self._floor = 0

    def place(self, corner: int) -> int:
        """Fix the top left corner, and give the place of cell (0, 0)."""
        self._corner, self._foot = corner, corner + (self.rows - 1) * ROW
        self._floor = self._foot + self._wall - self._tiles.rows * ROW
        return self._floor

    def row_states(self, well: Well) -> list[RowState]:
        """Each row with those it may join, and with its flashing cells in lower case."""
        visible, nothing = well.height + well.above, "." * well.width
        rows = [*well.rows, *[nothing] * visible][:visible]
        for x, y in well.flash:
            if y < visible:
                lit = rows[y][x].lower() if well.round else "*"
                rows[y] = rows[y][:x] + lit + rows[y][x + 1 :]
        near = [nothing, *(rows[: well.height] if well.round else ()), *[nothing] * (visible + 1)]
        signs: dict[int, Signs] = {}
        for x, y, letter in well.outlines:
            signs[y] = (*signs.get(y, ()), (x, letter, False))
        if well.cursor:
            x, y = well.cursor
            signs[y] = ((x, rows[y][x], True),)
        return [
            (y, (near[y], row, near[y + 2]), well.faded, signs.get(y, ()))
            for y, row in enumerate(rows)
        ]

    def row(self, y: int, rows: tuple[str, str, str], faded: bool, signs: Signs) -> Sprite:
        tiles, sprite = self._tiles, Sprite()
        drawn = tiles.row(rows, y < self._well.height, faded)
        if (mark := self._well.mark) and mark[1] == y and rows[1][mark[0]] == ".":
            drawn[mark[0]] = tiles.mark
        for x, letter, is_cursor in signs:
            drawn[x] = tiles.cursor(letter) if is_cursor else tiles.outline(letter)
        for x, tile in enumerate(drawn):
            stamp(sprite, self._floor + x * tiles.columns - y * tiles.rows * ROW, tile)
        return sprite

    def frame(self, danger: bool, caption: str, targeted: bool) -> Sprite:
        look, theme, inner, foot = self._look, self._theme, self.inner, self._foot
        colour = DANGER if danger else TARGET if targeted else theme.wall
        caption = shown(f">{caption}<" if targeted else caption, look)
        if self._lined:
            ink = style(look.depth, colour, theme.well)
            # Each is drawn so that it fills two columns, however wide its characters are.
            walls = Glyph("  \r┃", ink, 2), Glyph(" ┃\r", ink, 2)
            sprite = Sprite()
            for x, text in enumerate([" ━\r┗", *[" ━\r━"] * (inner // 2)]):
                put(sprite, foot + 2 * x, Glyph(text, ink, 2))
            if inner % 2:
                put(sprite, foot + inner + 1, Glyph("\r━", ink))
            put(sprite, foot + inner + 2, Glyph("━\r\x1b[C┛", ink, 2))
        elif look.depth is Depth.NONE or theme.frame == "lines":
            walls = (Glyph("!" if danger else "|", PLAIN),) * 2
            label = f" {caption} " if width(caption) + 2 <= inner else clip(caption, inner)
            dashes = inner - width(label)
            text = f"+{'-' * (dashes // 2)}{label}{'-' * (dashes - dashes // 2)}+"
            sprite = dict(draw(foot, ((text, PLAIN),)))
        else:
            patch = filled(look.depth, colour, 0xEEEEEE)
            if theme.frame == "none":
                patch = style(look.depth, 0xEEEEEE, theme.well)
            walls = (Glyph(" ", patch),) * 2
            sprite = dict(draw(foot, ((pad(caption, inner + 2, "^"), patch),)))
        for y in range(1, self._well.height * self._tiles.rows + 1):
            put(sprite, foot - y * ROW, walls[0])
            put(sprite, foot - y * ROW + self._wall + inner, walls[1])
        return sprite

    def meter(self, rows: int) -> Sprite:
        """Waiting garbage, as a bar beside the well."""
        bar = Glyph(" ", filled(self._look.depth, THREAT))
        height = min(rows, self._well.height) * self._tiles.rows
        return {self._foot - 1 - y * ROW: bar for y in range(1, height + 1)}

    def tray(self, symbols: tuple[int, ...]) -> Sprite:
        """Waiting nuisance, above the well."""
        text = "".join(
            _TRAY[n][not self._look.unicode].center(self._tiles.columns) for n in symbols
        )
        ink = style(self._look.depth, THREAT, None, BOLD)
        return draw(self._corner - ROW + self._wall, ((text, ink),))
