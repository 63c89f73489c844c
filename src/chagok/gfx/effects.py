"""What moves in one well for show: sparks, trails, flashes, a nudge and the chain counter."""

from collections.abc import Callable, Sequence
from math import cos, sin, tau
from typing import NamedTuple

from chagok.core.events import Burst, ChainStep, Cleared, GarbageRose, Locked, NuisanceFell
from chagok.core.position import Cells, letter_of
from chagok.core.prng import Prng
from chagok.gfx.blobs import spot
from chagok.gfx.images import OPAQUE, Drawing, Fade, Panel, Stamp
from chagok.gfx.player import PlayerLayout
from chagok.gfx.style import WHITE
from chagok.gfx.text import Font
from chagok.ui.scene.game import Cue
from chagok.ui.scene.page import Tone

FLASH_GAP = 0.34  # seconds, so that there are never more than three flashes in a second
RISE_SECONDS = 0.16
NUDGE_SECONDS, NUDGE_UNITS = 0.07, 0.13
MAX_SPARKS, MAX_EFFECTS = 24, 12
_COUNTER_COLOURS = (0xFFFFFF, 0x8FE3FF, 0x8DF5A6, 0xFFE766, 0xFFB054, 0xFF8AA0, 0xE3A1FF)


Draw = Callable[[float], list[Stamp]]  # an effect's stamps, given its progress from 0 to 1


class Effect(NamedTuple):
    began: float
    seconds: float
    draw: Draw


class Spark(NamedTuple):
    x: int  # where it starts
    y: int
    dx: float  # how far it flies, not counting its fall
    dy: float
    dot: Drawing


class Flashes:
    """Limits how often anything flashes. There is one for the whole screen."""

    def __init__(self) -> None:
        self._last = float("-inf")

    def allow(self, now: float) -> bool:
        if now - self._last < FLASH_GAP:
            return False
        self._last = now
        return True


class Effects:
    def __init__(self, font: Font, layout: PlayerLayout, flashes: Flashes) -> None:
        self._font, self._layout, self._flashes = font, layout, flashes
        self._random = Prng(1)
        self._effects: list[Effect] = []
        self._rose_at, self._rows_risen = float("-inf"), 0
        self._nudged_until = float("-inf")

    def busy(self, now: float) -> bool:
        return bool(self._effects) or now < max(self._rose_at + RISE_SECONDS, self._nudged_until)

    def start(self, cues: Sequence[Cue], now: float, reduced_motion: bool) -> None:
        """With reduced motion there is only the chain counter, and it keeps still."""
        # A clear comes first, so that it has the flash if only one is allowed.
        for cue in sorted(cues, key=lambda cue: not isinstance(cue.event, Cleared)):
            if isinstance(cue.event, ChainStep):
                self._add(now, 1.05, self._counter(cue.event, cue.text, still=reduced_motion))
            elif not reduced_motion:
                self._start_motion(cue, now)

    def _start_motion(self, cue: Cue, now: float) -> None:
        """Only a well that is played at this screen is nudged, or flashes as a piece locks."""
        event = cue.event
        if isinstance(event, GarbageRose):
            self._rose_at, self._rows_risen = now, event.rows
        elif isinstance(event, NuisanceFell) and cue.own:
            self._nudged_until = now + NUDGE_SECONDS
        elif isinstance(event, Locked):
            if event.dropped > 1:
                self._add(now, 0.18, self._trail(event))
            if event.dropped and cue.own:
                self._nudged_until = now + NUDGE_SECONDS
            if cue.own and self._flashes.allow(now):
                self._add(now, 0.14, self._glint(event.cells))
        elif isinstance(event, Cleared):
            if self._flashes.allow(now):
                self._add(now, 0.18, self._wipe(event.cells))
            self._add(now, 0.55, self._sparks(event.cells, each=1))
        elif isinstance(event, Burst):
            self._add(now, 0.55, self._sparks(event.cells, each=5))

    def nudge(self, now: float) -> int:
        """Pixels by which an impact has pushed the stack and the floor down."""
        return max(1, round(NUDGE_UNITS * self._layout.unit)) if now < self._nudged_until else 0

    def still_to_rise(self, now: float) -> int:
        """Pixels that the stack has still to rise."""
        left = max(0.0, 1 - (now - self._rose_at) / RISE_SECONDS)
        return round(self._rows_risen * self._layout.art.size * left * left)

    def stamps(self, now: float) -> list[Stamp]:
        self._effects = [effect for effect in self._effects if now < effect.began + effect.seconds]
        stamps = []
        for effect in self._effects:
            stamps += effect.draw((now - effect.began) / effect.seconds)
        return stamps

    def _add(self, now: float, seconds: float, draw: Draw) -> None:
        self._effects.append(Effect(now, seconds, draw))
        self._effects = self._effects[-MAX_EFFECTS:]

    def _counter(self, step: ChainStep, text: str, still: bool) -> Draw:
        layout, font, count = self._layout, self._font, len(step.cells)
        well, size = layout.well, layout.unit * (1.1 + 0.07 * min(step.number, 10))
        colour = _COUNTER_COLOURS[min(step.number, len(_COUNTER_COLOURS)) - 1]
        words = font.words(text, size, Tone.STRONG, well.width)._replace(
            colour=colour, outlined=True
        )
        across, up = sum(x for x, _, _ in step.cells), sum(y for _, y, _ in step.cells)
        x, y = layout.at(across / count + 0.5, up / count)
        half = font.width(words) / 2
        x = round(max(well.x + half, min(x, well.x + well.width - half)))

        def draw(progress: float) -> list[Stamp]:
            lift = 0 if still else layout.unit * 1.4 * (1 - (1 - progress) ** 3)
            return [font.centred(words, x, y - lift)._replace(alpha=_fading(progress, 0.75))]

        return draw

    def _trail(self, locked: Locked) -> Draw:
        layout, size = self._layout, self._layout.art.size
        letter = letter_of(locked.cells)
        tall, colour = min(locked.dropped, 7) * size, layout.art.colours[letter]
        streak = Fade(size, tall, (colour, colour), (0, 120))
        tops = {x: y for x, y, _ in sorted(locked.cells)}  # a column's highest cell comes last
        corners = [layout.at(x, y) for x, y in tops.items()]
        return lambda progress: [
            Stamp(x, y - tall, streak, _fading(progress, 0)) for x, y in corners
        ]

    def _glint(self, cells: Cells) -> Draw:
        layout, size = self._layout, self._layout.art.size
        light = Panel(size, size, size // 2 if layout.art.round else size // 7, WHITE, 170)
        corners = [layout.at(x, y) for x, y, _ in cells]
        return lambda progress: [Stamp(x, y, light, _fading(progress, 0)) for x, y in corners]

    def _wipe(self, cells: Cells) -> Draw:
        layout = self._layout
        bar = Panel(layout.well.width, layout.art.size, 0, WHITE, 225)
        rows = [layout.at(0, y) for y in sorted({y for _, y, _ in cells})]
        return lambda progress: [Stamp(x, y, bar, _fading(progress, 0.2)) for x, y in rows]

    def _sparks(self, cells: Cells, each: int) -> Draw:
        layout, random, size = self._layout, self._random, self._layout.art.size
        sparks = []
        for x, y, letter in random.shuffled(list(cells) * each)[:MAX_SPARKS]:
            angle, speed = tau * random.below(360) / 360, size * (1 + random.below(20) / 10)
            dot = spot(layout.art.colours[letter], size * (2 + random.below(2)) // 8, 1, OPAQUE)
            sparks.append(
                Spark(*layout.at(x + 0.35, y - 0.35), speed * cos(angle), speed * sin(angle), dot)
            )

        def draw(progress: float) -> list[Stamp]:
            out = 1 - (1 - progress) ** 2  # fast at first, and then slowing
            down = 1.6 * size * progress * progress  # as under gravity
            alpha = _fading(progress, 0.45)
            return [
                Stamp(round(x + dx * out), round(y + dy * out + down), dot, alpha)
                for x, y, dx, dy, dot in sparks
            ]

        return draw


def _fading(progress: float, start: float) -> int:
    """Opaque until `start` of the way through, and then less and less."""
    return round(OPAQUE * min(1.0, (1 - progress) / (1 - start)))
