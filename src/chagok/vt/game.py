"""Lays out a game: the players side by side, the keys, and any dialog.

+--------+  +--------+  +--+
|        |  |        |  +--+    Left   move     <- the legend, if there is room
| player |  | player |  +--+    Space  drop
+--------+  +--------+  +--+                       each column of players is a pile
            advice
            footer                              <- a notice, or the keys if there is no legend
"""

from collections.abc import Iterator

from chagok.ui.scene.game import PlayerArea, StillParts
from chagok.ui.scene.page import Hint, Page, Progress, Text, Tone
from chagok.vt.colour import PLAIN, Look, filled, toned
from chagok.vt.pages import TooSmall, page_lines
from chagok.vt.parts import progress_bar, text_lines
from chagok.vt.player import MINIATURE, PlayerLayout
from chagok.vt.surface import ROW, Sprite
from chagok.vt.text import EMPTY, Line, clip, draw, hint_line, line_width, pad, shown, width
from chagok.vt.tiles import largest_scale

LEGEND_GAP, PLAYER_GAP = 3, 2
ADVICE_COLUMNS = 72
# The sizes to try, largest first. Each has a scale for square cells and one for round cells,
# whose wells are shorter and so can grow sooner.
SCALES = ((3, 3), (2, 3), (2, 2), (1, 2), (1, 1))
Pile = list[PlayerLayout]  # players drawn one above another


def layout_key(still: StillParts) -> object:
    """Gather all that a layout depends on. While this stays equal, the layout can be kept."""
    return still.hints, still.advice, [_player_key(player) for player in still.players]


def _player_key(player: PlayerArea) -> object:
    well, queue = player.well, player.queue
    return (
        (player.theme.name, player.palette),
        (well.width, well.height, well.above, well.round, well.mark),
        (queue.slots, queue.faded, queue.window) if queue else None,
        (len(player.facts), player.hold is None, player.meter is None),
    )


class GameLayout:
    """Places everything, with the largest cells that fit. Raises TooSmall if none do.

    Every key is listed in a legend at the side, if there is room for one.
    """

    def __init__(self, still: StillParts, look: Look, columns: int, rows: int) -> None:
        self._look, self._columns, self._rows = look, columns, rows
        advice: list[Line] = []
        if still.advice:
            advice = [EMPTY, *text_lines(Text(still.advice), look, min(columns, ADVICE_COLUMNS))]
        below = len(advice) + 1
        self._piles = self._largest_that_fit(still, below)
        self.players = [player for pile in self._piles for player in pile]
        shares = self._shares(even=not still.hints)
        wide, tall = self._across(shares), _height(self._piles) + below

        legend = _legend(still.hints, look)
        in_all = wide + LEGEND_GAP + max(map(line_width, legend), default=0) + 1
        if legend and in_all <= columns and len(legend) + below < rows:
            tall = max(tall, len(legend) + below + 1)
        else:
            legend, in_all = [], wide

        # A well by itself goes in the middle of the screen if the rest still fits.
        middle = self.players[0].well_middle if len(self.players) == 1 else wide // 2
        x, y = max(0, min(columns // 2 - middle, columns - in_all)), (rows - tall) // 2
        self._middle_x, self._middle_y = x + middle, y + tall // 2
        self._foot = y + tall - 1
        self._spans = self._place(shares, x, y)
        self._has_legend, self._fixed = bool(legend), Sprite()
        for row, line in enumerate(legend, y + min(2, tall - below - len(legend))):
            self._fixed |= draw(row * ROW + x + wide + LEGEND_GAP, line)
        for row, line in enumerate(advice, self._foot - len(advice)):
            self._fixed |= self._centred(line, row)

    def _largest_that_fit(self, still: StillParts, rows_below: int) -> list[Pile]:
        for gap, piles in self._plans(still.players):
            self._gap = gap
            wide, tall = self._across(_widths(piles)), _height(piles) + rows_below
            if wide <= self._columns and tall <= self._rows:
                return piles
        raise TooSmall(wide, tall)

    def _plans(self, players: tuple[PlayerArea, ...]) -> Iterator[tuple[int, list[Pile]]]:
        """Offer ways to arrange the players, the best first, each with the gap between piles."""
        first, *others = players
        narrowness = (False, True) if others else (False,)
        sizes = [(square, round_, narrow) for square, round_ in SCALES for narrow in narrowness]
        for size in sizes:
            yield PLAYER_GAP, [[self._full(player, *size)] for player in players]
        if len(others) < 2:
            return
        # With many players, all but the first may be miniatures.
        small = [[PlayerLayout(player, self._look, MINIATURE, narrow=True)] for player in others]
        for size in sizes:
            yield 0, [[self._full(first, *size)], *small]
        # Failing that they are thumbnails, in piles of two.
        from chagok.vt.thumbnail import Thumbnail

        tallest = max(player.well.height for player in others)
        tiny: Pile = [Thumbnail(player, self._look, tallest) for player in others]
        small = [tiny[at : at + 2] for at in range(0, len(tiny), 2)]
        for size in sizes:
            yield 0, [[self._full(first, *size)], *small]

    def _full(
        self, player: PlayerArea, square_scale: int, round_scale: int, narrow: bool
    ) -> PlayerLayout:
        scale = round_scale if player.well.round else min(square_scale, largest_scale(player.theme))
        return PlayerLayout(player, self._look, scale, narrow)

    def _across(self, widths: list[int]) -> int:
        return sum(widths) + self._gap * (len(widths) - 1)

    def _shares(self, even: bool) -> list[int]:
        """Give each pile its columns: the same for all, if that is wanted and there is room."""
        needed = _widths(self._piles)
        equal = [max(needed)] * len(needed)
        return equal if even and self._across(equal) <= self._columns else needed

    def _place(self, shares: list[int], x: int, y: int) -> list[tuple[int, int]]:
        """Stand the piles on one floor, and give each one's first column and width."""
        floor, spans = y + _height(self._piles), []
        for pile, share in zip(self._piles, shares, strict=True):
            top = floor
            for player in reversed(pile):
                top -= player.rows
                player.place(x + (share - player.columns) // 2, top)
            spans.append((x, share))
            x += share + self._gap
        return spans

    def sprites(self, still: StillParts) -> list[Sprite]:
        """Draw everything but the falling pieces and the overlays."""
        sprites = [self._fixed]
        for layout, player in zip(self.players, still.players, strict=True):
            sprites += layout.sprites(player)
        return sprites + self._footer(still)

    def overlays(self, still: StillParts) -> list[Sprite]:
        """Draw what lies over the wells: banners, each player's keys, and the dialog."""
        overlays = [
            layout.overlay(player)
            for layout, player in zip(self.players, still.players, strict=True)
            if player.banner or player.show_keys
        ]
        return [*overlays, self._dialog(still.dialog)] if still.dialog else overlays

    def _footer(self, still: StillParts) -> list[Sprite]:
        """Draw the bottom line, which shows the most urgent thing that there is to say."""
        look, columns, foot = self._look, self._columns, self._foot
        if notice := still.notice:
            line: Line = (
                (clip(shown(notice.text, look), columns), toned(look.depth, notice.tone)),
            )
        elif still.dialog:
            line = hint_line(still.dialog.hints, look, columns)
        elif still.progress:
            line = self._progress(still.progress, () if self._has_legend else still.hints)
        elif still.comment and self._has_legend:
            line = ((clip(shown(still.comment, look), columns), toned(look.depth, Tone.PLAIN)),)
        elif still.hints:
            line = EMPTY if self._has_legend else hint_line(still.hints, look, columns)
        else:
            return [
                draw(foot * ROW + x + (span - line_width(keys)) // 2, keys)
                for (x, span), player in zip(self._spans, still.players, strict=True)
                if (keys := hint_line(player.keys, look, span, gap=2))
            ]
        return [self._centred(line, foot)]

    def _centred(self, line: Line, row: int) -> Sprite:
        return draw(row * ROW + (self._columns - line_width(line)) // 2, line)

    def _progress(self, progress: Progress, hints: tuple[Hint, ...]) -> Line:
        """Show a replay's clock, and then the keys if they are nowhere else, or else a bar."""
        look = self._look
        clock = shown(progress.label, look) + "  "
        label = clock, toned(look.depth, Tone.ACCENT)
        room = min(self._columns, 80) - width(clock)
        if hints:
            return (label, *hint_line(hints, look, room, gap=2))
        return label, *progress_bar(progress, look, max(0, room - 4))

    def _dialog(self, page: Page) -> Sprite:
        lines = [EMPTY, *page_lines(page, self._look, 20, self._rows - 4), EMPTY]
        inner = max(map(line_width, lines))
        edge = filled(self._look.depth, 0x585858)
        boxed: list[Line] = []
        for line in lines:
            spare = inner - line_width(line)
            before, after = " " * (spare // 2), " " * (spare - spare // 2)
            boxed.append(((" ", edge), (before, PLAIN), *line, (after, PLAIN), (" ", edge)))
        x = max(0, min(self._middle_x - inner // 2 - 1, self._columns - inner - 2))
        y = max(0, min(self._middle_y - len(boxed) // 2, self._rows - len(boxed)))
        sprite = Sprite()
        for row, line in enumerate(boxed[: self._rows], y):
            sprite |= draw(row * ROW + x, line)
        return sprite


def _widths(piles: list[Pile]) -> list[int]:
    return [max(player.columns for player in pile) for pile in piles]


def _height(piles: list[Pile]) -> int:
    return max(sum(player.rows for player in pile) for pile in piles)


def _legend(hints: tuple[Hint, ...], look: Look) -> list[Line]:
    keys = [shown(hint.keys, look) for hint in hints]
    columns = max(map(width, keys), default=0) + 1
    return [
        (
            (pad(caps, columns), toned(look.depth, Tone.PLAIN)),
            (shown(hint.label, look), toned(look.depth, Tone.DIM)),
        )
        for caps, hint in zip(keys, hints, strict=True)
    ]
