"""Hints as buttons, for a screen that is touched."""

from chagok.gfx.icons import ICONS, icon
from chagok.gfx.images import Box, Panel, Picture, Stamp, Target
from chagok.gfx.lists import scrolls
from chagok.gfx.sections import Section
from chagok.gfx.style import CHOSEN, KEYCAP
from chagok.gfx.text import Font, key_of
from chagok.gfx.viewport import FINGER
from chagok.ui.scene.page import Hint, Menu, Page, Tone

INSET, RADIUS, LABEL, STEPPER, NARROWEST = 4, 16, 21, 54, 96  # in a page's units
_LAST = {"Esc": 1, "Q": 1, "Enter": 2}  # so that these two are always in the bottom row


def to_tap(page: Page) -> tuple[Hint, ...]:
    """Its hints, without those for what a tap on its list does."""
    needless = set()
    for part in page.parts:
        if isinstance(part, Menu):
            needless |= {"↑ ↓", "← →", "" if part.items[part.selected].adjustable else "Enter"}
        elif scrolls(part):
            needless.add("↑ ↓")
    return tuple(hint for hint in page.hints if hint.keys not in needless)


class Buttons:
    def __init__(self, font: Font, unit: float) -> None:
        self._font, self._unit = font, unit

    def one(self, box: Box, key: str, face: str, colour: int = KEYCAP) -> Picture:
        """`face` is an icon's name, or words. The gap round a button still presses it."""
        return Picture([self._plate(box, colour), self._face(box, face)], [Target(box, key)])

    def rows(self, hints: tuple[Hint, ...], width: float) -> Section:
        """Filled from the bottom, and each stretched to the width."""
        rows: list[list[Hint]] = []
        for hint in sorted(hints, key=lambda hint: _LAST.get(hint.keys, 0))[::-1]:
            if not all(map(key_of, hint.keys.split())):
                continue
            if not rows or sum(map(self._width, [hint, *rows[0]])) > width:
                rows.insert(0, [])
            rows[0].insert(0, hint)
        picture, tall = Picture([], []), round(FINGER * self._unit)
        for number, row in enumerate(rows):
            x, stretch = -width / 2, width / sum(map(self._width, row))
            for hint in row:
                wide = stretch * self._width(hint)
                picture.add(self._draw(hint, Box(round(x), number * tall, round(wide), tall)))
                x += wide
        return Section(picture, width, len(rows) * tall)

    def _width(self, hint: Hint) -> float:
        unit, keys = self._unit, len(hint.keys.split())
        label = self._font.measure(hint.action, round(LABEL * unit))
        if keys == 1:
            return max(NARROWEST * unit, label + 28 * unit)
        return keys * STEPPER * unit + label * (keys == 2)

    def _draw(self, hint: Hint, box: Box) -> Picture:
        caps, label = hint.keys.split(), hint.action[:1].upper() + hint.action[1:]
        if len(caps) == 1:
            return self.one(box, key_of(caps[0]), label, CHOSEN if caps == ["Enter"] else KEYCAP)
        if len(caps) == 2:
            return self._stepper(box, caps[::-1] if caps == ["↑", "↓"] else caps, label)
        picture = Picture([], [])
        for cap, part in zip(caps, box.columns(len(caps)), strict=True):
            picture.add(self.one(part, key_of(cap), cap))
        return picture

    def _stepper(self, box: Box, caps: list[str], label: str) -> Picture:
        """Its left half steps back, and its right half on."""
        wide = round(STEPPER * self._unit)
        ends = box._replace(width=wide), box._replace(x=box.x + box.width - wide, width=wide)
        arrows = map(self._face, ends, ("left", "right"), (0.3, 0.3))
        targets = map(Target, box.columns(2), map(key_of, caps))
        return Picture([self._plate(box, KEYCAP), self._face(box, label), *arrows], list(targets))

    def _plate(self, box: Box, colour: int) -> Stamp:
        inset, radius = round(INSET * self._unit), round(RADIUS * self._unit)
        panel = Panel(box.width - 2 * inset, box.height - 2 * inset, radius, colour)
        return Stamp(box.x + inset, box.y + inset, panel)

    def _face(self, box: Box, face: str, share: float = 0.46) -> Stamp:
        x, y = box.x + box.width // 2, box.y + box.height // 2
        if face in ICONS:
            size = round(share * min(box.height, 100 * self._unit))
            return Stamp(x - size // 2, y - size // 2, icon(face, size))
        words = self._font.words(face, LABEL * self._unit, Tone.STRONG, box.width - 16 * self._unit)
        return self._font.centred(words, x, y)
