"""Pictures as numbers for the page's canvas. Each image is described to it once."""

import json
from functools import lru_cache
from struct import Struct

from chagok.gfx.images import Drawing, Image, Stamp
from chagok.hosts.browser.web_page import Canvas

MOST_IMAGES = 3000  # a clock makes new words for ever
_pack = Struct("<5i").pack


class PictureSender:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self.measure = lru_cache(maxsize=4096)(canvas.measure)
        self._numbers: dict[Image, int] = {}
        self._fresh: list[Image] = []
        self._shown: list[Stamp] = []  # kept alive, so that their ids stay theirs
        self._packed: dict[int, bytes] = {}

    def draw(self, stamps: list[Stamp]) -> None:
        if len(self._numbers) > MOST_IMAGES:
            self._numbers, self._packed = {}, {}
        # Most stamps are the very objects of the last frame.
        afresh, known = not self._numbers, self._packed.get
        packed = [known(id(stamp)) or self._encode(stamp) for stamp in stamps]
        self._shown, self._packed = stamps, dict(zip(map(id, stamps), packed, strict=True))
        if self._fresh:
            self._canvas.addImages(json.dumps([*map(_described, self._fresh)]), afresh)
            self._fresh = []
        self._canvas.draw(b"".join(packed))

    def _encode(self, stamp: Stamp) -> bytes:
        x, y, image, alpha, crop = stamp
        if (number := self._numbers.get(image)) is None:
            number = self._numbers[image] = len(self._numbers)
            self._fresh.append(image)
        return _pack(x, y, number, alpha, crop)


def _described(image: Image) -> dict[str, object]:
    if not isinstance(image, Drawing):
        return {"kind": type(image).__name__, **image._asdict()}
    shapes = [{"kind": type(shape).__name__, **shape._asdict()} for shape in image.shapes]
    return {"kind": "Drawing", "width": image.width, "height": image.height, "shapes": shapes}
