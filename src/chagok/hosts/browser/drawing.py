"""Sends pictures to the page's canvas.

A call from Python to JavaScript is slow, so there cannot be one for each stamp. Instead each image
is described to the page once, in JSON, and from then on is known by a number. A whole frame is
then one call, with five integers for each stamp.
"""

import json
from functools import lru_cache
from struct import Struct

from chagok.gfx.images import Drawing, Group, Image, Stamp
from chagok.hosts.browser.web_page import Canvas

# A running clock makes new text for ever, so past this many images both sides start again.
MAX_IMAGES = 3000
_pack = Struct("<5i").pack  # five 32-bit integers


class PictureSender:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self.measure = lru_cache(maxsize=4096)(canvas.measure)
        self._numbers: dict[Image, int] = {}
        self._unsent: list[Image] = []
        # Most stamps are the very objects of the last frame, so their bytes are looked up by `id`,
        # which is quicker than hashing them. Python may reuse the id of an object that has been
        # freed, so the stamps themselves are kept too.
        self._bytes_by_id: dict[int, bytes] = {}
        self._shown: list[Stamp] = []

    def draw(self, stamps: list[Stamp]) -> None:
        if len(self._numbers) > MAX_IMAGES:
            self._numbers, self._bytes_by_id = {}, {}
        starting_again = not self._numbers
        last_frame = self._bytes_by_id
        packed = [last_frame.get(id(stamp)) or self._encode(stamp) for stamp in stamps]
        self._bytes_by_id = dict(zip(map(id, stamps), packed, strict=True))
        self._shown = stamps
        if self._unsent:
            descriptions = [self._described(image) for image in self._unsent]
            self._canvas.addImages(json.dumps(descriptions), starting_again)
            self._unsent = []
        self._canvas.draw(b"".join(packed))

    def _encode(self, stamp: Stamp) -> bytes:
        x, y, image, alpha, crop = stamp
        return _pack(x, y, self._number_of(image), alpha, crop)

    def _number_of(self, image: Image) -> int:
        if (number := self._numbers.get(image)) is None:
            if isinstance(image, Group):  # the page must know its parts first
                for part in image.stamps:
                    self._number_of(part.image)
            number = self._numbers[image] = len(self._numbers)
            self._unsent.append(image)
        return number

    def _described(self, image: Image) -> dict[str, object]:
        if not isinstance(image, Drawing | Group):
            return {"kind": type(image).__name__, **image._asdict()}
        size = {"width": image.width, "height": image.height}
        if isinstance(image, Group):
            parts = [(part.x, part.y, self._numbers[part.image]) for part in image.stamps]
            return {"kind": "Group", **size, "opaque": image.opaque, "parts": parts}
        shapes = [{"kind": type(shape).__name__, **shape._asdict()} for shape in image.shapes]
        return {"kind": "Drawing", **size, "shapes": shapes}
