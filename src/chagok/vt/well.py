"""Draws a well's cells, its frame, and the garbage that is waiting to come in."""

from chagok.ui.scene.game import Feat, Merit, MovingPiece, PlayerArea, Well
from chagok.vt.colour import BOLD, PLAIN, Depth, Look, filled, ink_on, style
from chagok.vt.surface import ROW, Glyph, Sprite, put
from chagok.vt.text import clip, draw, pad, shown, width, wrap
from chagok.vt.tiles import Row, Tile, Tiles, stamp

DANGER, THREAT, TARGET, PROGRESS = 0xC0392B, 0xFF5F3C, 0x9A6A00, 0x2FA866
_FEAT_BANDS = {Merit.GOOD: 0x1768B5, Merit.GREAT: 0x7A3FE0, Merit.PERFECT: 0xFFC72E}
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
        # Of large cells, the very top line is cut off. That lets 22 rows fit in a screen of 45.
        cut = 1 if tiles.rows > 1 and well.above > 1 else 0
        self.rows = self._lines(well.height + well.above) - cut + 1
        self.lines_above = self.rows - 1 - self._lines(well.height)
        self._corner = self._foot = self._floor = 0

    def _lines(self, cells: int) -> int:
        """Say how many lines of the screen so many rows of cells take."""
        return cells * self._tiles.rows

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
        for x, y, letter in well.later_outlines:
            if 0 <= y < visible:
                rows[y] = rows[y]._replace(later_outlines=(*rows[y].later_outlines, (x, letter)))
        for x, y, number in well.numbers:
            if 0 <= y < visible:
                rows[y] = rows[y]._replace(numbers=(*rows[y].numbers, (x, number)))
        if well.cursor:
            x, y = well.cursor
            rows[y] = rows[y]._replace(outlines=(), cursor=x)
        return rows

    def row(self, row: Row) -> Sprite:
        """Draw one row of cells."""
        start, sprite = self._floor - self._lines(row.y) * ROW, Sprite()
        for x, tile in enumerate(self._tiles_of(row)):
            stamp(sprite, start + x * self._tiles.columns, tile)
        if start < self._corner:
            return {place: glyph for place, glyph in sprite.items() if place >= self._corner}
        return sprite

    def _tiles_of(self, row: Row) -> list[Tile]:
        tiles = self._tiles
        drawn = tiles.row(row, inside=row.y < self._well.height)
        if self._well.mark:
            x, y = self._well.mark
            if y == row.y and row.cells[x] == ".":
                drawn[x] = tiles.mark
        for x, letter in row.later_outlines:
            drawn[x] = tiles.later_outline(letter)
        for x, letter in row.outlines:
            drawn[x] = tiles.outline(letter)
        if row.cursor is not None:
            drawn[row.cursor] = tiles.cursor(row.cells[row.cursor])
        return drawn

    def draw_piece(self, moving_piece: MovingPiece, sprite: Sprite) -> None:
        """Add a falling piece to a sprite. This is on the path from a key to the screen."""
        tiles, floor, corner = self._tiles, self._floor, self._corner
        across, up = tiles.columns, tiles.rows * ROW
        layers = (
            (moving_piece.ghost, tiles.ghost),
            (moving_piece.popping, tiles.lit),
            (moving_piece.cells, tiles.solid),
        )
        for cells, kinds in layers:
            for x, y, letter in cells:
                # Not `stamp`: the tails are in the backdrop already, and calls cost time.
                for offset, glyph in kinds[letter]:
                    place = floor + x * across - y * up + offset
                    if place >= corner:
                        sprite[place] = glyph

    def feat(self, feat: Feat) -> list[Sprite]:
        """Draw each line that announces a clear. A great one has a band of colour."""
        look, paper = self._look, self._theme.well
        plain = style(look.depth, ink_on(paper), paper)
        band, title = _FEAT_BANDS.get(feat.merit), feat.title
        paint = filled(look.depth, band, ink_on(band), BOLD) if band else plain
        lines = [(text, paint) for text in wrap(shown(title, look), self.inner)]
        if feat.merit >= Merit.GREAT:
            lines = [("", paint), *lines, ("", paint)]
        top = self._foot - (self._lines(feat.row) + len(lines)) * ROW
        lines += [(shown(note, look), plain) for note in feat.notes]
        return [
            draw(top + self._wall + y * ROW, ((pad(text, self.inner, "^"), paint),))
            for y, (text, paint) in enumerate(lines)
            if top + y * ROW >= self._corner
        ]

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
        for y in range(1, self._lines(self._well.height) + 1):
            put(sprite, foot - y * ROW, left)
            put(sprite, foot - y * ROW + self._wall + inner, right)
        return sprite

    def meter(self, rows: int) -> Sprite:
        """Draw waiting garbage, as a bar beside the well."""
        bar = Glyph(" ", filled(self._look.depth, THREAT))
        height = self._lines(min(rows, self._well.height))
        return {self._foot - 1 - y * ROW: bar for y in range(1, height + 1)}

    def progress(self, per_cent: int) -> Sprite:
        """Draw how near a racer is to the goal, as a bar in the meter's place."""
        bar = Glyph(" ", filled(self._look.depth, PROGRESS))
        height = self._lines(self._well.height) * per_cent // 100
        return {self._foot - 1 - y * ROW: bar for y in range(1, height + 1)}

    def tray(self, symbols: tuple[int, ...]) -> Sprite:
        """Draw waiting nuisance, as symbols above the well."""
        shapes = _TRAY if self._look.unicode else _ASCII_TRAY
        text = "".join(shapes[worth].center(self._tiles.columns) for worth in symbols)
        ink = style(self._look.depth, THREAT, None, BOLD)
        return draw(self._corner - ROW + self._wall, ((text, ink),))
