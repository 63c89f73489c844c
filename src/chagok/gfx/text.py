"""Measuring, fitting and placing text, and the row of keys."""

from collections.abc import Callable
from math import ceil

from chagok.core.problem import plain
from chagok.gfx.images import LINE, Box, Panel, Picture, Stamp, Words, target_of
from chagok.gfx.style import KEYCAP, TEXT_COLOURS
from chagok.ui.scene.cutting import shortened
from chagok.ui.scene.page import Hint, Tone

Measure = Callable[[str, int], int]  # the width of some text at a size
SMALLEST = 8  # points
HINT_LINE = 1.85  # the height of a line of hints, as a multiple of their size
UNLIMITED = 1e9  # as a number of pixels


class Font:
    """The host says how wide text is, and this does the rest."""

    def __init__(self, measure: Measure, density: float = 1) -> None:
        """`density` is pixels to a point."""
        self.measure = measure
        self.smallest = ceil(SMALLEST * density)

    def words(self, text: str, size: float, tone: Tone, room: float = UNLIMITED) -> Words:
        """Fit text into `room`: first by making it a little smaller, then by cutting it short."""
        text = plain(text[:400])  # no screen is wider, and measuring takes time
        pixels, room = max(self.smallest, round(size)), max(0, room)
        if (wide := self.measure(text, pixels)) > room:
            pixels = max(self.smallest, int(pixels * max(0.7, room / wide)))
            whole, kept = text, len(text)
            while kept and (wide := self.measure(text, pixels)) > room:
                kept = max(0, min(kept - 1, int(kept * room / wide)))
                text = shortened(whole, kept, "…")
        return Words(text, pixels, TEXT_COLOURS[tone])

    def whole(self, text: str, size: float, tone: Tone, room: float) -> Words:
        """Fit a figure into `room` by making it as small as need be, since every digit counts."""
        wide = self.measure(plain(text[:400]), max(self.smallest, round(size)))
        return self.words(text, min(size, int(0.97 * size * room / max(1, wide))), tone, room)

    def width(self, words: Words) -> int:
        return self.measure(words.text, words.size)

    def put(self, words: Words, x: float, middle: float, align: str = "<") -> Stamp:
        """Place text with its middle at a height. It starts ("<"), centres ("^") or ends at x."""
        before = {"<": 0, "^": self.width(words) / 2, ">": self.width(words)}[align]
        return Stamp(round(x - before), round(middle - words.size * LINE / 2), words)

    def centred(self, words: Words, x: float, y: float) -> Stamp:
        return self.put(words, x, y, "^")

    def wrap(self, text: str, size: float, tone: Tone, room: float) -> list[Words]:
        lines, pixels = [""], max(self.smallest, round(size))
        for word in plain(text[:2000]).split(" "):
            joined = f"{lines[-1]} {word}" if lines[-1] else word
            if lines[-1] and self.measure(joined, pixels) > room:
                lines.append(word)
            else:
                lines[-1] = joined
        if len(lines) > 1 and " " not in lines[-1] and lines[-2].count(" ") >= 2:
            # The last word would be alone, so the one before it comes down too.
            rest, _, word = lines[-2].rpartition(" ")
            if self.measure(f"{word} {lines[-1]}", pixels) <= room:
                lines[-2:] = rest, f"{word} {lines[-1]}"
        return [self.words(line, size, tone, room) for line in lines]

    def hints(self, hints: tuple[Hint, ...], size: float, room: float, lines: int) -> Picture:
        """Draw as many hints as fit, centred on x = 0 and from y = 0 down."""
        rows: list[list[tuple[Picture, int]]] = [[]]
        gap = round(size * 1.2)
        for hint in hints:
            drawn, width = self.hint(hint, size)
            if sum(wide + gap for _, wide in rows[-1]) + width <= room:
                rows[-1].append((drawn, width))
            elif len(rows) < lines:
                rows.append([(drawn, width)])
        # Two lines are made about as long as each other, so that no hint is left by itself.
        while len(rows) == 2 and len(rows[0]) > len(rows[1]) + 1:
            if sum(wide + gap for _, wide in rows[1]) + rows[0][-1][1] > room:
                break
            rows[1].insert(0, rows[0].pop())
        picture = Picture([], [])
        for number, row in enumerate(rows):
            x = -(sum(wide + gap for _, wide in row) - gap) // 2
            for drawn, wide in row:
                picture.add(drawn, x, round(number * size * HINT_LINE))
                x += wide + gap
        return picture

    def hint(self, hint: Hint, size: float, tone: Tone = Tone.DIM) -> tuple[Picture, int]:
        """Its keys and its label, and their width. With one key, the label can be clicked too."""
        picture, x, tall = Picture([], []), 0, round(size * 1.55)
        for shortcut in hint.shortcuts:
            words = self.words(shortcut.cap, size * 0.9, Tone.STRONG)
            wide = max(tall, self.width(words) + round(size * 0.8))
            picture.stamps.append(Stamp(x, 0, Panel(wide, tall, tall // 4, KEYCAP)))
            picture.stamps.append(self.centred(words, x + wide / 2, tall / 2))
            picture.targets.append(target_of(Box(x, 0, wide, tall), shortcut))
            x += wide + round(size * 0.2)
        label = self.words(hint.label, size, tone)
        picture.stamps.append(self.put(label, x + size * 0.2, tall / 2))
        wide = x + round(size * 0.2) + self.width(label)
        if len(hint.shortcuts) == 1:
            picture.targets.append(target_of(Box(0, 0, wide, tall), hint.shortcuts[0]))
        return picture, wide
