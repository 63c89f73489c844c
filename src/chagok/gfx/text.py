"""Measuring, fitting and placing text, and the row of keys."""

from collections.abc import Callable

from chagok.core.problem import plain
from chagok.gfx.images import LINE, Box, Panel, Picture, Stamp, Target, Words
from chagok.gfx.style import INK, KEYCAP
from chagok.ui.input.keys import NAMED_KEYS, key_cap
from chagok.ui.input.pads import STAND_INS, TOUCH
from chagok.ui.scene.page import Hint, Tone

Measure = Callable[[str, int], int]  # the width of some text at a size
SMALLEST = 8
HINT_LINE = 1.85  # times the size
_KEYS_BY_CAP = {key_cap(name): name for name in NAMED_KEYS}


class Font:
    def __init__(self, measure: Measure) -> None:
        self.measure = measure

    def words(self, text: str, size: float, tone: Tone, room: float = 1e9) -> Words:
        """Made a little smaller, and then cut short, if that is what it takes to fit."""
        text, whole, room = plain(text[:400]), max(SMALLEST, round(size)), max(0, room)
        if (wide := self.measure(text, whole)) > room:
            whole = max(SMALLEST, int(whole * max(0.7, room / wide)))
            kept = len(text)
            while kept and (wide := self.measure(text, whole)) > room:
                kept = min(kept - 1, int(kept * room / wide))
                text = text[: max(0, kept)] + "…"
                kept = max(0, kept)
        return Words(text, whole, INK[tone])

    def width(self, words: Words) -> int:
        return self.measure(words.text, words.size)

    def put(self, words: Words, x: float, middle: float, align: str = "<") -> Stamp:
        """By the height of its middle."""
        before = {"<": 0, "^": self.width(words) / 2, ">": self.width(words)}[align]
        return Stamp(round(x - before), round(middle - words.size * LINE / 2), words)

    def centred(self, words: Words, x: float, y: float) -> Stamp:
        return self.put(words, x, y, "^")

    def wrap(self, text: str, size: float, tone: Tone, room: float) -> list[Words]:
        lines, whole = [""], max(SMALLEST, round(size))
        for word in plain(text[:2000]).split(" "):
            joined = f"{lines[-1]} {word}" if lines[-1] else word
            if lines[-1] and self.measure(joined, whole) > room:
                lines.append(word)
            else:
                lines[-1] = joined
        return [self.words(line, size, tone, room) for line in lines]

    def hints(
        self, hints: tuple[Hint, ...], size: float, room: float, lines: int, pad: bool = False
    ) -> Picture:
        """As many as fit, about x = 0 and from y = 0 down. With `pad`, keys are buttons."""
        rows: list[list[tuple[Picture, int]]] = [[]]
        gap = round(size * 1.2)
        for hint in hints:
            chip = self._chip(hint, size, pad)
            if sum(wide + gap for _, wide in rows[-1]) + chip[1] <= room:
                rows[-1].append(chip)
            elif len(rows) < lines:
                rows.append([chip])
        picture = Picture([], [])
        for number, row in enumerate(rows):
            x = -(sum(wide + gap for _, wide in row) - gap) // 2
            for drawn, wide in row:
                picture.add(drawn, x, round(number * size * HINT_LINE))
                x += wide + gap
        return picture

    def _chip(self, hint: Hint, size: float, pad: bool) -> tuple[Picture, int]:
        chip, x, tall = Picture([], []), 0, round(size * 1.55)
        caps = hint.keys.split()
        for cap in caps:
            words = self.words(STAND_INS.get(cap, cap) if pad else cap, size * 0.9, Tone.STRONG)
            wide = max(tall, self.width(words) + round(size * 0.8))
            chip.stamps.append(Stamp(x, 0, Panel(wide, tall, tall // 4, KEYCAP)))
            chip.stamps.append(self.centred(words, x + wide / 2, tall / 2))
            chip.targets.append(Target(Box(x, 0, wide, tall), key_of(cap)))
            x += wide + round(size * 0.2)
        label = self.words(hint.action, size, Tone.DIM)
        chip.stamps.append(self.put(label, x + size * 0.2, tall / 2))
        wide = x + round(size * 0.2) + self.width(label)
        if len(caps) == 1:
            chip.targets.append(Target(Box(0, 0, wide, tall), key_of(caps[0])))
        return chip, wide


def key_of(cap: str) -> str:
    """Empty for a cap that stands for several keys."""
    return _KEYS_BY_CAP.get(cap, cap.lower() if len(cap) == 1 or cap.startswith(TOUCH) else "")
