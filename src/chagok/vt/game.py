"""A game on the screen: its stations side by side, the keys, and any dialog."""

from collections.abc import Iterator

from chagok.ui.scene.game import PlayerArea, StillParts
from chagok.ui.scene.page import Hint, Page, Progress, Text, Tone
from chagok.vt.colour import PLAIN, Look, filled, toned
from chagok.vt.pages import TooSmall, page_lines, progress_bar, text_lines
from chagok.vt.player import PlayerLayout
from chagok.vt.surface import ROW, Sprite
from chagok.vt.text import Line, clip, draw, hint_line, line_width, pad, shown, width
from chagok.vt.tiles import largest_scale

LEGEND_GAP, STATION_GAP = 3, 2
ADVICE_COLUMNS = 72
# For square cells and for round ones, whose wells are shorter and so can grow sooner.
SCALES = ((3, 3), (2, 3), (2, 2), (1, 2), (1, 1))
Pile = list[PlayerLayout]  # one above another


def shape_of(still: StillParts) -> object:
    """What a layout depends on. While this stays the same, the layout can be kept."""
    return (
        still.hints,
        still.advice,
        [
            (s.theme.name, s.palette, s.well[:3], len(s.facts), s.queue and s.queue[2:], not s.hold)
            for s in still.players
        ],
        [(s.well.round, s.well.mark, s.meter is None) for s in still.players],
    )


class GameLayout:
    """The largest cells that fit, with every key listed at the side if there is room."""

    def __init__(self, still: StillParts, look: Look, columns: int, rows: int) -> None:
        self._look, self._columns, self._rows = look, columns, rows
        advice: list[Line] = []
        if still.advice:
            advice = [(), *text_lines(Text(still.advice), look, min(columns, ADVICE_COLUMNS))]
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
        self._middle, self._foot = (x + middle, y + tall // 2), y + tall - 1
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
        """Each with its gap. Of many wells, all but the first may be miniatures or thumbnails."""
        look, count = self._look, len(players)
        sizes = [(scales, narrow) for scales in SCALES for narrow in (False, True)[:count]]
        for size in sizes:
            yield STATION_GAP, [[self._full(player, *size)] for player in players]
        if count > 2:
            small = [[PlayerLayout(player, look, 0, narrow=True)] for player in players[1:]]
            yield from ((0, [[self._full(players[0], *size)], *small]) for size in sizes)
            from chagok.vt.thumbnail import Thumbnail

            tallest = max(player.well.height for player in players[1:])
            tiny: Pile = [Thumbnail(player, look, tallest) for player in players[1:]]
            small = [tiny[at : at + 2] for at in range(0, len(tiny), 2)]
            yield from ((0, [[self._full(players[0], *size)], *small]) for size in sizes)

    def _full(self, player: PlayerArea, scales: tuple[int, int], narrow: bool) -> PlayerLayout:
        scale = scales[1] if player.well.round else min(scales[0], largest_scale(player.theme))
        return PlayerLayout(player, self._look, scale, narrow)

    def _across(self, widths: list[int]) -> int:
        return sum(widths) + self._gap * (len(widths) - 1)

    def _shares(self, even: bool) -> list[int]:
        """Each pile's columns: the same for all, if that is wanted and there is room."""
        needed = _widths(self._piles)
        equal = [max(needed)] * len(needed)
        return equal if even and self._across(equal) <= self._columns else needed

    def _place(self, shares: list[int], x: int, y: int) -> list[tuple[int, int]]:
        """Stand the stations on one floor, and give each one's first column and width."""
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
        sprites = [self._fixed]
        for layout, player in zip(self.players, still.players, strict=True):
            sprites += layout.sprites(player)
        return sprites + self._footer(still)

    def overlays(self, still: StillParts) -> list[Sprite]:
        pairs = zip(self.players, still.players, strict=True)
        overlays = [layout.overlay(s) for layout, s in pairs if s.banner or s.show_keys]
        return [*overlays, self._dialog(still.dialog)] if still.dialog else overlays

    def _footer(self, still: StillParts) -> list[Sprite]:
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
            line = () if self._has_legend else hint_line(still.hints, look, columns)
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
        """A replay's clock, then the keys if they are nowhere else, or a bar if they are."""
        look = self._look
        label = (shown(progress.label, look) + "  ", toned(look.depth, Tone.ACCENT))
        room = min(self._columns, 80) - width(label[0])
        if hints:
            return (label, *hint_line(hints, look, room, gap=2))
        return label, *progress_bar(progress, look, max(0, room - 4))

    def _dialog(self, page: Page) -> Sprite:
        lines = [(), *page_lines(page, self._look, 20, self._rows - 4), ()]
        inner = max(map(line_width, lines))
        edge = filled(self._look.depth, 0x585858)
        boxed: list[Line] = []
        for line in lines:
            spare = inner - line_width(line)
            before, after = " " * (spare // 2), " " * (spare - spare // 2)
            boxed.append(((" ", edge), (before, PLAIN), *line, (after, PLAIN), (" ", edge)))
        x = max(0, min(self._middle[0] - inner // 2 - 1, self._columns - inner - 2))
        y = max(0, min(self._middle[1] - len(boxed) // 2, self._rows - len(boxed)))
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
            (shown(hint.action, look), toned(look.depth, Tone.DIM)),
        )
        for caps, hint in zip(keys, hints, strict=True)
    ]
