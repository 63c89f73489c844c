"""The words in a well that announce a clear. The greater the feat, the larger they are."""

from typing import NamedTuple

from chagok.gfx.images import Fade, Stamp, Words
from chagok.gfx.player import PlayerLayout
from chagok.gfx.style import GOLD
from chagok.gfx.text import Font
from chagok.ui.scene.game import Feat, Merit
from chagok.ui.scene.page import Tone

ARRIVAL_SECONDS = 0.1
NOTE_SIZE = 0.7  # in a player's units, as are the sizes below


class Lettering(NamedTuple):
    size: float
    colour: int
    glow: int | None = None  # the colour of a band behind it


_LETTERING = {
    Merit.SMALL: Lettering(0.85, 0xC9D0F5),
    Merit.GOOD: Lettering(1.2, 0x8FE3FF),
    Merit.GREAT: Lettering(1.9, 0xFFFFFF, 0x8A4DFF),
    Merit.PERFECT: Lettering(2.3, GOLD, 0xFF7A1F),
}


class FeatWords:
    """For one well. The scene says how long a feat stays. This makes it rise into place."""

    def __init__(self, font: Font, layout: PlayerLayout, showing: Feat | None) -> None:
        """A feat that is already `showing`, as after a resize, does not rise again."""
        self._font, self._layout = font, layout
        self._already_risen = showing
        self._feat: Feat | None = None
        self._band: list[Stamp] = []
        self._words: list[Stamp] = []
        self._arrives_at = float("-inf")

    def busy(self, now: float) -> bool:
        return now < self._arrives_at

    def stamps(self, feat: Feat | None, now: float, reduced_motion: bool) -> list[Stamp]:
        if not feat or self._layout.miniature:
            return []
        if feat != self._feat:
            self._feat = feat
            self._draw(feat)
            rises = not reduced_motion and feat is not self._already_risen
            self._arrives_at = now + ARRIVAL_SECONDS if rises else now
        left = (self._arrives_at - now) / ARRIVAL_SECONDS
        if left <= 0:
            return self._band + self._words
        down = round(0.6 * self._layout.unit * left * left)
        return self._band + [Stamp(x, y + down, words) for x, y, words, _, _ in self._words]

    def _draw(self, feat: Feat) -> None:
        font, layout, lettering = self._font, self._layout, _LETTERING[feat.merit]
        well, unit = layout.well, layout.unit
        middle, (_, bottom) = well.x + well.width / 2, layout.at(0, feat.row - 1)
        y, self._words = float(bottom), []
        for line in reversed(self._title(feat, lettering)):  # upwards, away from the stack
            y -= 1.05 * line.size
            self._words.append(font.centred(line, middle, y + 0.55 * line.size))
        for number, note in enumerate(feat.notes):
            words = font.whole(note, NOTE_SIZE * unit, Tone.STRONG, well.width)
            at = bottom + (number + 0.55) * unit
            self._words.append(font.centred(words._replace(outlined=True), middle, at))
        self._band = []
        if glow := lettering.glow:
            centre = round((y + bottom) / 2)
            half = min(round((bottom - y) / 2 + unit), centre - well.y)
            self._band = [
                Stamp(well.x, centre - half, Fade(well.width, half, (glow, glow), (0, 140))),
                Stamp(well.x, centre, Fade(well.width, half, (glow, glow), (140, 0))),
            ]

    def _title(self, feat: Feat, lettering: Lettering) -> list[Words]:
        """The last word of a large title has a line to itself."""
        first, _, last = feat.title.rpartition(" ")
        lines = [first, last] if first and lettering.glow else [feat.title]
        room, size = 0.94 * self._layout.well.width, lettering.size * self._layout.unit
        drawn = [self._font.whole(line, size, Tone.STRONG, room) for line in lines]
        return [line._replace(colour=lettering.colour, outlined=True) for line in drawn]
