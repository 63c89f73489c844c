"""Draws a well's cells, its frame, and the garbage that is waiting to come in."""

from chagok.ui.scene.game import PlayerArea, Well
from chagok.vt.colour import BOLD, PLAIN, Depth, Look, filled, style
from chagok.vt.surface import ROW, Glyph, Sprite, put
from chagok.vt.text import clip, draw, pad, shown, width
from chagok.vt.tiles import Row, Tiles, stamp

DANGER, THREAT, TARGET = 0xC0392B, 0xFF5F3C, 0x9A6A00
# A tray's symbols, by how much nuisance each stands for. None of them is of ambiguous width.
_TRAY = {1: "∘", 6: "◍", 30: "◼", 180: "✶", 360: "☾", 720: "♛", 1440: "❖"}
_ASCII_TRAY = {1: ".", 6: "o", 30: "O", 180: "*", 360: "C", 720: "W", 1440: "@"}


class WellArt:
    """Makes the sprites of one well. Call `place` first.

                o o O        the tray
    corner ->                rows shown above the top
              | . . . . |
    floor --> | X X . X |    cell (0, 0)
    foot ---> +-caption-+
    """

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

    def visible_rows(self, well: Well) -> list[Row]:
        """Describe each row, from the floor up. One that compares equal need not be redrawn."""
        visible, nothing = well.height + well.above, "." * well.width
        lines = [*well.rows, *[nothing] * visible][:visible]
        for x, y in well.flash:
            if y < visible:
                lit = lines[y][x].lower() if well.round else "*"
                lines[y] = lines[y][:x] + lit + lines[y][x + 1 :]
        # Only round cells inside the well join up, so only they are affected by their neighbours.
        joining = lines[: well.height] if well.round else []
        padded = [nothing, *joining, *[nothing] * (visible + 1)]
        rows = [
            Row(y, cells, padded[y], padded[y + 2], well.faded, (), None)
            for y, cells in enumerate(lines)
        ]
        for x, y, letter in well.outlines:
            if 0 <= y < visible:
                rows[y] = rows[y]._replace(outlines=(*rows[y].outlines, (x, letter)))
        if well.cursor:
            x, y = well.cursor
            rows[y] = rows[y]._replace(outlines=(), cursor=x)
        return rows

    def row(self, row: Row) -> Sprite:
        """Draw one row of cells."""
        tiles, sprite = self._tiles, Sprite()
        drawn = tiles.row(row, inside=row.y < self._well.height)
        if self._well.mark:
            x, y = self._well.mark
            if y == row.y and row.cells[x] == ".":
                drawn[x] = tiles.mark
        for x, letter in row.outlines:
            drawn[x] = tiles.outline(letter)
        if row.cursor is not None:
            drawn[row.cursor] = tiles.cursor(row.cells[row.cursor])
        start = self._floor - row.y * tiles.rows * ROW
        for x, tile in enumerate(drawn):
            stamp(sprite, start + x * tiles.columns, tile)
        return sprite

    def frame(self, danger: bool, caption: str, targeted: bool) -> Sprite:
        """Draw the walls and the bottom, with the caption in it if there is room."""
        look, theme, inner, foot = self._look, self._theme, self.inner, self._foot
        colour = theme.wall
        if danger:
            colour = DANGER
        elif targeted:
            colour = TARGET
        caption = shown(f">{caption}<" if targeted else caption, look)
        if self._lined:
            ink = style(look.depth, colour, theme.well)
            # Each is drawn so that it fills two columns, however wide its characters are.
            left, right = Glyph("  \r┃", ink, 2), Glyph(" ┃\r", ink, 2)
            sprite = Sprite()
            for x, text in enumerate([" ━\r┗", *[" ━\r━"] * (inner // 2)]):
                put(sprite, foot + 2 * x, Glyph(text, ink, 2))
            if inner % 2:
                put(sprite, foot + inner + 1, Glyph("\r━", ink))
            put(sprite, foot + inner + 2, Glyph("━\r\x1b[C┛", ink, 2))
        elif look.depth is Depth.NONE or theme.frame == "lines":
            left = right = Glyph("!" if danger else "|", PLAIN)
            label = f" {caption} " if width(caption) + 2 <= inner else clip(caption, inner)
            dashes = inner - width(label)
            text = f"+{'-' * (dashes // 2)}{label}{'-' * (dashes - dashes // 2)}+"
            sprite = dict(draw(foot, ((text, PLAIN),)))
        else:
            patch = filled(look.depth, colour, 0xEEEEEE)
            if theme.frame == "none":
                patch = style(look.depth, 0xEEEEEE, theme.well)
            left = right = Glyph(" ", patch)
            sprite = dict(draw(foot, ((pad(caption, inner + 2, "^"), patch),)))
        for y in range(1, self._well.height * self._tiles.rows + 1):
            put(sprite, foot - y * ROW, left)
            put(sprite, foot - y * ROW + self._wall + inner, right)
        return sprite

    def meter(self, rows: int) -> Sprite:
        """Draw waiting garbage, as a bar beside the well."""
        bar = Glyph(" ", filled(self._look.depth, THREAT))
        height = min(rows, self._well.height) * self._tiles.rows
        return {self._foot - 1 - y * ROW: bar for y in range(1, height + 1)}

    def tray(self, symbols: tuple[int, ...]) -> Sprite:
        """Draw waiting nuisance, as symbols above the well."""
        shapes = _TRAY if self._look.unicode else _ASCII_TRAY
        text = "".join(shapes[worth].center(self._tiles.columns) for worth in symbols)
        ink = style(self._look.depth, THREAT, None, BOLD)
        return draw(self._corner - ROW + self._wall, ((text, ink),))
