"""Lays out a game: the players side by side, the keys, and any dialog.

+--------+  +--------+  +--+
|        |  |        |  +--+    Left   move     <- the legend, if there is room
| player |  | player |  +--+    Space  drop
+--------+  +--------+  +--+                       each column of players is a pile
            advice
            footer                              <- a notice, or the keys if there is no legend
"""

from chagok.ui.scene.game import Flight, PlayerArea, Scoreboard, StillParts
from chagok.ui.scene.page import Hint, Page, Progress, Text, Tone
from chagok.vt.colour import BOLD, Look, filled, toned
from chagok.vt.dialog import dialog_lines
from chagok.vt.parts import progress_bar, text_lines
from chagok.vt.player import PlayerLayout
from chagok.vt.seating import Seating, largest_seating
from chagok.vt.surface import ROW, Sprite, TooSmall
from chagok.vt.text import EMPTY, Line, clip, draw, hint_line, line_width, pad, shown, width
from chagok.vt.well import THREAT

LEGEND_GAP, DIALOG_GAP = 3, 1
ADVICE_COLUMNS = 78


def layout_key(still: StillParts) -> object:
    """Gather all that a layout depends on. While this stays equal, the layout can be kept."""
    dialog = still.dialog and (still.dialog.title, still.dialog_stands_aside)
    return still.hints, still.advice, dialog, [_player_key(player) for player in still.players]


def _player_key(player: PlayerArea) -> object:
    well, queue = player.well, player.queue
    return (
        (player.theme, player.palette, player.status, player.face),
        (well.width, well.height, well.above, well.round, well.mark),
        (queue.slots, queue.faded, queue.window) if queue else None,
        (len(player.facts), player.hold is None, player.meter is None, player.lead is None),
    )


class GameLayout:
    """Places everything, with the largest cells that fit. Raises TooSmall if none do.

    Every key is listed in a legend at the side, if there is room for one. A dialog lies on the
    first well if a pause has emptied that, and otherwise stands to the left of the players.
    """

    def __init__(self, still: StillParts, look: Look, columns: int, rows: int) -> None:
        self._look, self._columns, self._rows = look, columns, rows
        advice: list[Line] = []
        if still.advice:
            advice = text_lines(Text(still.advice), look, min(columns, ADVICE_COLUMNS))
        below = len(advice) + 1
        self._seating, self._aside = self._seat(still, below)
        seating = self._seating
        self.players = [player for pile in seating.piles for player in pile]
        shares = self._shares(even=not still.hints)
        wide, tall = seating.across(shares), seating.height + below

        legend = _legend(still.hints, look)
        in_all = wide + LEGEND_GAP + max(map(line_width, legend), default=0) + 1
        if legend and in_all <= columns and len(legend) + below < rows and not self._aside:
            tall = max(tall, len(legend) + below + 1)
        else:
            legend, in_all = [], wide

        # A well by itself goes in the middle of the screen if the rest still fits.
        middle = self.players[0].well_middle if len(self.players) == 1 else wide // 2
        x, y = max(0, min(columns // 2 - middle, columns - in_all)), (rows - tall) // 2
        if self._aside:
            x = (columns - wide + self._aside) // 2
        self._left, self._top, self._foot = x, y, y + tall - 1
        self._spans = self._place(shares, x, y)
        self._has_legend = bool(legend)
        self._legend_at = (y + min(2, tall - below - len(legend))) * ROW + x + wide + LEGEND_GAP
        self._legend_for: tuple[Hint, ...] | None = None
        self._legend, self._advice = Sprite(), Sprite()
        self._score_for: Scoreboard | None = None
        self._score = Sprite()
        for row, line in enumerate(advice, self._foot - len(advice)):
            self._advice |= self._centred(line, row)

    def _seat(self, still: StillParts, rows_below: int) -> tuple[Seating, int]:
        """Give the seating, and the columns that a dialog takes from it."""
        players, look, rows = still.players, self._look, self._rows - rows_below
        try:
            usual = largest_seating(players, look, self._columns, rows, squeezed=False)
        except TooSmall as small:
            wide, tall = small.needed
            raise TooSmall(wide, tall + rows_below) from None
        if not still.dialog:
            return usual, 0
        wide = line_width(dialog_lines(still.dialog, look, rows)[0])
        if not still.dialog_stands_aside and wide - 2 <= usual.piles[0][0].between_panels:
            return usual, 0
        try:
            aside = wide + DIALOG_GAP
            return largest_seating(players, look, self._columns - aside, rows, squeezed=True), aside
        except TooSmall:  # then it must lie over the players after all
            return usual, 0

    def _shares(self, even: bool) -> list[int]:
        """Give each pile its columns: the same for all, if that is wanted and there is room."""
        needed = self._seating.widths
        equal = [max(needed)] * len(needed)
        fits = self._seating.across(equal) <= self._columns - self._aside
        return equal if even and fits else needed

    def _place(self, shares: list[int], x: int, y: int) -> list[tuple[int, int]]:
        """Stand the piles on one floor, and give each one's first column and width."""
        seating, spans = self._seating, list[tuple[int, int]]()
        for pile, share in zip(seating.piles, shares, strict=True):
            top = y + seating.height
            for player in reversed(pile):
                top -= player.rows
                player.place(x + (share - player.columns) // 2, top)
            spans.append((x, share))
            x += share + seating.gap + (seating.score_columns if len(spans) == 1 else 0)
        return spans

    def sprites(self, still: StillParts) -> list[Sprite]:
        """Draw everything but the falling pieces and the overlays."""
        hints = still.hints if still.lasting_hints is None else still.lasting_hints
        if self._has_legend and hints != self._legend_for:
            self._legend_for, self._legend = hints, Sprite()
            for row, line in enumerate(_legend(hints, self._look)):
                self._legend |= draw(self._legend_at + row * ROW, line)
        if (board := still.scoreboard) and board != self._score_for:
            self._score_for, self._score = board, self._scoreboard(board)
        sprites = [self._advice, self._legend, self._score]
        for layout, player in zip(self.players, still.players, strict=True):
            sprites += layout.sprites(player)
        if still.brushes:
            sprites.append(self.players[0].palette(still.players[0], still.brushes))
        return sprites + self._footer(still, hints)

    def _scoreboard(self, board: Scoreboard) -> Sprite:
        from chagok.vt.scoreboard import score_column, score_line

        seating, (x, share) = self._seating, self._spans[0]
        if seating.score_columns:
            at = (self._top + seating.height // 4) * ROW + x + share + seating.gap // 2
            return score_column(at, seating.score_columns, board, self._look)
        if seating.has_score_line:
            start, end = self.players[0].well_right, self.players[1].well_left
            return score_line(self._top * ROW + start, end - start, board, self._look)
        return Sprite()

    def overlays(self, still: StillParts, moving: Sprite) -> list[Sprite]:
        """Draw what lies over the rest: feats, attacks, banners, players' keys and the dialog."""
        overlays = []
        for layout, player in zip(self.players, still.players, strict=True):
            # A line gives way to the falling piece, as an empty sprite.
            overlays += [
                line if moving.keys().isdisjoint(line) else {} for line in layout.feat(player)
            ]
            overlays += [self._flight(layout, flight) for flight in player.flights]
            if player.banner or player.show_keys:
                overlays.append(layout.overlay(player))
        return (
            [*overlays, self._dialog(still.dialog, still.players[0])] if still.dialog else overlays
        )

    def _flight(self, sender: PlayerLayout, flight: Flight) -> Sprite:
        """An attack runs along the floor, where it hides no cell and no figure."""
        target = self.players[flight.target]
        if target.well_left > sender.well_left:
            text = f">> {flight.amount} >>"
            start, end = sender.well_right - len(text), target.well_left - 1
        else:
            text = f"<< {flight.amount} <<"
            start, end = sender.well_left, target.well_left - 1
        x = max(0, min(round(start + (end - start) * flight.progress), self._columns - len(text)))
        paint = filled(self._look.depth, THREAT, 0x000000, BOLD)
        return draw(target.foot_row * ROW + x, ((text, paint),))

    def _footer(self, still: StillParts, hints: tuple[Hint, ...]) -> list[Sprite]:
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
        elif still.hints or still.lasting_hints is not None:
            line = EMPTY if self._has_legend else hint_line(hints, look, columns)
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

    def _dialog(self, page: Page, player: PlayerArea) -> Sprite:
        first, rows = self.players[0], self._foot if self._aside else self._rows - 2
        lines = dialog_lines(page, self._look, rows, None if self._aside else first.between_panels)
        wide, middle = line_width(lines[0]), (first.well_left + first.well_right) // 2
        x = self._left - self._aside if self._aside else middle - wide // 2
        x = max(0, min(x, self._columns - wide))
        y = max(0, min((self._top + self._foot - len(lines) + 1) // 2, self._foot - len(lines)))
        if player.show_keys and not self._aside:  # their keys are listed at the foot of the well
            y = min(y, self._top + 1)
        sprite = Sprite()
        for row, line in enumerate(lines[: self._rows], y):
            sprite |= draw(row * ROW + x, line)
        return sprite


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
