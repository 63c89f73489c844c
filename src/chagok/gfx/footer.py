"""What lies under the wells: messages, the editor's palette, a replay's bar, and the keys."""

from chagok.gfx.images import OPAQUE, Box, Panel, Picture, Stamp, Target, Words
from chagok.gfx.palette import palette_picture, palette_rows
from chagok.gfx.sections import progress_bar
from chagok.gfx.style import CARD, WHITE
from chagok.gfx.text import HINT_LINE, Font
from chagok.gfx.viewport import FINGER, Viewport
from chagok.ui.scene.game import StillParts
from chagok.ui.scene.page import Hint, Progress, Text, Tone

# In a page's units.
MARGIN = 10
HINT_SIZE = 15
MESSAGE_SIZE, MESSAGE_LINE = 18, 25
BAR_HEIGHT = 26  # of a replay's timeline
BAR_LABEL = 170  # the width of the time beside it
BRUSH = 46
MOST_MESSAGE_LINES = 4
FADE_SECONDS = 0.7


def room_above_the_keys(font: Font, still: StillParts, view: Viewport) -> Box:
    """The part of the screen that the row of keys leaves free."""
    width, height, unit, _ = view
    edge = round(MARGIN * unit)
    shared = any(player.keys for player in still.players)  # two players have their own keys
    trial = font.hints(still.hints, HINT_SIZE * unit, width - 2 * edge, 2)
    lines = 2 if shared else max(1, len({target.box.y for target in trial.targets}))
    if not (shared or still.hints or still.dialog):
        lines = 0
    bottom = height - unit * (MARGIN / 2 + lines * HINT_SIZE * HINT_LINE)
    return Box(edge, edge, width - 2 * edge, round(bottom) - edge)


def notice_replaces_keys(font: Font, still: StillParts, view: Viewport) -> bool:
    """Whether a notice can have the row of keys, so that the wells need not make room for it."""
    has_keys = still.hints or still.dialog or any(player.keys for player in still.players)
    if not (still.notice and has_keys) or view.touch:
        return False
    return font.measure(still.notice.text[:400], round(HINT_SIZE * view.unit)) < 0.92 * view.width


class Footer:
    """It takes what it needs from the bottom of the free room. `top` is where it then begins."""

    def __init__(
        self,
        font: Font,
        still: StillParts,
        view: Viewport,
        free: Box,
        spare: Box | None,
        inset: int,
    ) -> None:
        """`spare` is room elsewhere for a palette or a bar. Buttons take `inset` from a message."""
        self._font, self._view, self._free = font, view, free
        self.top = free.y + free.height
        bar = round(BAR_HEIGHT * view.unit * (2 if view.touch else 1)) if still.progress else 0
        # In the spare room, which is narrow, the time has a line to itself above the bar.
        self._time_is_above = spare is not None
        if spare:
            self._bar = spare._replace(y=spare.y + spare.height - bar, height=bar)
        else:
            self._bar = self._take(bar)
        self._brush = round((FINGER if view.touch else BRUSH) * view.unit)
        rows = palette_rows(len(still.brushes), (spare or free).width, self._brush)
        if spare:
            self._palette = spare._replace(
                y=spare.y + spare.height - rows * self._brush, height=rows * self._brush
            )
        else:
            self._palette = self._take(rows * self._brush)
        lines = self._message_lines(still, free.width - 2 * inset)
        box = self._take(len(lines) * MESSAGE_LINE * view.unit)
        self._messages = [
            font.centred(line, box.x + box.width / 2, box.y + (n + 0.5) * MESSAGE_LINE * view.unit)
            for n, line in enumerate(lines)
        ]
        if lines and view.touch:
            self._take(MARGIN / 2 * view.unit)
        self._drawn_for: object = None
        self._picture = self._keys = self._lasting_keys = Picture([], [])
        self._fades_until = float("-inf") if still.lasting_hints is not None else float("inf")

    def _take(self, height: float) -> Box:
        self.top -= round(height)
        return Box(self._free.x, self.top, self._free.width, round(height))

    def _message_lines(self, still: StillParts, room: int) -> list[Words]:
        font, size, lines = self._font, MESSAGE_SIZE * self._view.unit, []
        notice = None if notice_replaces_keys(font, still, self._view) else still.notice
        for text in Text(still.advice), notice or Text(still.comment):
            if text.text:
                wrapped = font.wrap(text.text, size, text.tone, 0.96 * room)
                lines += wrapped[:MOST_MESSAGE_LINES]
        return lines

    def fading(self, now: float) -> bool:
        return now < self._fades_until < float("inf")

    def picture(
        self, still: StillParts, areas: list[Box], now: float, reduced_motion: bool
    ) -> Picture:
        """`areas` are the players', under which two at one keyboard have their own keys."""
        hints = still.dialog.hints if still.dialog else still.hints
        own = [player.keys for player in still.players]
        state = hints, own, still.lasting_hints, still.progress, still.notice, still.brushes
        if state != self._drawn_for:
            self._drawn_for, self._picture = state, self._draw(still)
            self._keys = self._draw_keys(still, hints, own, areas)
            self._lasting_keys = self._draw_keys(still, still.lasting_hints or (), [], [])
        if still.lasting_hints is None:
            self._fades_until = float("inf")
        elif self._fades_until == float("inf"):
            self._fades_until = now if reduced_motion else now + FADE_SECONDS
        keys = self._keys if now < self._fades_until else self._lasting_keys
        if self.fading(now):
            alpha = round(OPAQUE * (self._fades_until - now) / FADE_SECONDS)
            keys = Picture([stamp._replace(alpha=alpha) for stamp in keys.stamps], [])
        return Picture(self._picture.stamps + keys.stamps, self._picture.targets + keys.targets)

    def _draw(self, still: StillParts) -> Picture:
        picture = Picture([*self._messages], [])
        if still.progress:
            picture.add(
                self._timeline(still.progress), self._bar.x + self._bar.width // 2, self._bar.y
            )
        if still.brushes:
            player = still.players[0]
            picture.add(
                palette_picture(self._font, player, still.brushes, self._palette, self._brush)
            )
        return picture

    def _draw_keys(
        self,
        still: StillParts,
        hints: tuple[Hint, ...],
        own: list[tuple[Hint, ...]],
        areas: list[Box],
    ) -> Picture:
        font, free, size = self._font, self._free, HINT_SIZE * self._view.unit
        picture, middle, y = Picture([], []), free.x + free.width // 2, free.y + free.height
        if self._view.touch:
            return picture
        if still.notice and notice_replaces_keys(font, still, self._view):
            words = font.words(still.notice.text, size, still.notice.tone)
            wide, tall = font.width(words) + round(2 * size), round(1.6 * size)
            picture.stamps.append(Stamp(middle - wide // 2, y, Panel(wide, tall, tall // 2, CARD)))
            picture.stamps.append(font.centred(words, middle, y + tall / 2))
        elif hints:
            lines = int((self._view.height - y) / (size * HINT_LINE))
            picture.add(font.hints(hints, size, free.width, lines), middle, y)
        else:
            for area, keys in zip(areas, own, strict=True):
                drawn = font.hints(keys, size * 0.9, area.width - size, 2)
                picture.add(Picture(drawn.stamps, []), area.x + area.width // 2, y)
        return picture

    def _timeline(self, progress: Progress) -> Picture:
        """A bar with a knob, which can be clicked anywhere, or dragged."""
        unit, tall, picture = self._view.unit, self._bar.height, Picture([], [])
        beside = 0 if self._time_is_above else BAR_LABEL * unit
        wide = round(min(760 * unit, self._bar.width - beside - 40 * unit))
        bar, left = progress_bar(progress, wide, 8 * unit), round(-(wide + beside) / 2)
        y, knob = tall // 2, round((26 if self._view.touch else 16) * unit)
        picture.add(bar.picture, left + wide // 2, round(y - 4 * unit))
        x = left + wide * progress.done // max(1, progress.whole)
        picture.stamps.append(
            Stamp(x - knob // 2, y - knob // 2, Panel(knob, knob, knob // 2, WHITE))
        )
        label = self._font.words(progress.label, 16 * unit, Tone.ACCENT, (BAR_LABEL - 8) * unit)
        if self._time_is_above:
            picture.stamps.append(self._font.centred(label, 0, -6 * unit))
        else:
            picture.stamps.append(self._font.put(label, left + wide + 18 * unit, y))
        picture.targets.append(Target(Box(left, 0, wide, tall), steps=progress.actions))
        return picture
