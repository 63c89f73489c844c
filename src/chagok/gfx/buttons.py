"""Hints as buttons, for a screen that is touched."""

from chagok.gfx.icons import ICONS, icon
from chagok.gfx.images import Box, Panel, Picture, Stamp, target_of
from chagok.gfx.lists import footer_hints
from chagok.gfx.sections import Section
from chagok.gfx.style import CHOSEN, KEYCAP
from chagok.gfx.text import Font
from chagok.gfx.viewport import FINGER
from chagok.ui.scene.page import (
    CHIEF_ACTIONS,
    Cards,
    Hint,
    Menu,
    Page,
    Shortcut,
    Tone,
    selectable_in,
)

# In a page's units.
INSET = 4  # the gap round a button
RADIUS = 16
LABEL = 21  # the size of its text
STEPPER = 54  # the width of each end of a button with two
NARROWEST = 96

_LAST = {"back": 1, "select": 2}  # so that these two are always in the bottom row


def to_tap(page: Page) -> tuple[Hint, ...]:
    """A page's hints, without those for what a tap on its list does anyway."""
    listed = selectable_in(page.parts)
    needless = {"up", "down"} if listed else set()
    if isinstance(listed, Menu | Cards):
        needless |= {"left", "right"}
        is_form = (
            listed.items[listed.selected].adjustable
            if isinstance(listed, Menu)
            else listed.needs_start
        )
        if not (is_form or page.buttons):
            needless.add("select")
    return tuple(hint for hint in footer_hints(page) if not needless.issuperset(hint.actions))


class Buttons:
    def __init__(self, font: Font, unit: float) -> None:
        self._font, self._unit = font, unit

    def one(self, box: Box, shortcut: Shortcut, label: str, colour: int = KEYCAP) -> Picture:
        """`label` is an icon's name, or words. The gap round a button still presses it."""
        stamps = [self._plate(box, colour), self._label(box, label)]
        return Picture(stamps, [target_of(box, shortcut)])

    def rows(self, hints: tuple[Hint, ...], width: float) -> Section:
        """Lay buttons out in rows. The bottom row is filled first, and each spans the width."""
        rows: list[list[Hint]] = []
        in_order = sorted(hints, key=lambda hint: _LAST.get(hint.actions[0], 0))
        for hint in reversed(in_order):
            if not all(hint.actions):  # it is only there to be read
                continue
            if not rows or sum(map(self._width, [hint, *rows[0]])) > width:
                rows.insert(0, [])
            rows[0].insert(0, hint)
        picture, tall = Picture([], []), round(FINGER * self._unit)
        for number, row in enumerate(rows):
            row.sort(key=lambda hint: hint.actions != ("back",))  # Back is always on the left
            x, stretch = -width / 2, width / sum(map(self._width, row))
            for hint in row:
                wide = stretch * self._width(hint)
                picture.add(self._draw(hint, Box(round(x), number * tall, round(wide), tall)))
                x += wide
        return Section(picture, width, len(rows) * tall)

    def _width(self, hint: Hint) -> float:
        unit, count = self._unit, len(hint.shortcuts)
        label = self._font.measure(hint.label, round(LABEL * unit))
        if count == 1:
            return max(NARROWEST * unit, label + 28 * unit)
        return count * STEPPER * unit + (label if count == 2 else 0)

    def _draw(self, hint: Hint, box: Box) -> Picture:
        """One action is a button, two are a button with two ends, and more are a row of keys."""
        shortcuts, label = hint.shortcuts, hint.label[:1].upper() + hint.label[1:]
        if len(shortcuts) == 1:
            colour = CHOSEN if shortcuts[0].action in CHIEF_ACTIONS else KEYCAP
            return self.one(box, shortcuts[0], label, colour)
        if len(shortcuts) == 2:
            return self._stepper(box, shortcuts, label)
        picture = Picture([], [])
        for shortcut, part in zip(shortcuts, box.columns(len(shortcuts)), strict=True):
            picture.add(self.one(part, shortcut, shortcut.cap))
        return picture

    def _stepper(self, box: Box, shortcuts: tuple[Shortcut, ...], label: str) -> Picture:
        """Its left half steps back, and its right half on."""
        wide = round(STEPPER * self._unit)
        left_end = box._replace(width=wide)
        right_end = left_end._replace(x=box.x + box.width - wide)
        arrows = self._label(left_end, "left", 0.3), self._label(right_end, "right", 0.3)
        targets = map(target_of, box.columns(2), shortcuts)
        return Picture([self._plate(box, KEYCAP), self._label(box, label), *arrows], list(targets))

    def _plate(self, box: Box, colour: int) -> Stamp:
        inset, radius = round(INSET * self._unit), round(RADIUS * self._unit)
        panel = Panel(box.width - 2 * inset, box.height - 2 * inset, radius, colour)
        return Stamp(box.x + inset, box.y + inset, panel)

    def _label(self, box: Box, label: str, share: float = 0.46) -> Stamp:
        x, y = box.x + box.width // 2, box.y + box.height // 2
        if label in ICONS:
            size = round(share * min(box.height, 100 * self._unit))
            return Stamp(x - size // 2, y - size // 2, icon(label, size))
        words = self._font.words(
            label, LABEL * self._unit, Tone.STRONG, box.width - 16 * self._unit
        )
        return self._font.centred(words, x, y)
