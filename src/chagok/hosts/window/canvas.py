"""Pictures onto a surface. Only what differs from the picture before is drawn."""

from pygame import Rect, Surface

from chagok.gfx.images import OPAQUE, Image, Stamp
from chagok.hosts.window.raster import render

STRIP = 96  # changes are gathered into patches by strips this wide, and four times as tall
SPARE_PIXELS = 8_000_000  # of images that are kept though they are not showing
Placed = tuple[Stamp, Surface, Rect]


class Canvas:
    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self._images: dict[Image, Surface] = {}
        self._pixels = self._in_use = 0
        self._shown: list[Placed] = []

    def draw(self, stamps: list[Stamp]) -> list[Rect]:
        """Gives the areas that have changed."""
        # Most stamps are the very objects of the last frame, which is quicker to see than equality.
        same = {id(placed[0]): placed for placed in self._shown}
        kept = [same.pop(id(stamp), None) for stamp in stamps]
        equal = {placed[0]: placed for placed in same.values()}
        self._shown, changed = [], []
        for stamp, placed in zip(stamps, kept, strict=True):
            if not placed:
                if found := equal.pop(stamp, None):
                    placed = stamp, found[1], found[2]
                else:
                    placed = stamp, *self._place(stamp)
                    changed.append(placed[2])
            self._shown.append(placed)
        changed += [box for _, _, box in equal.values()]
        patches = _gathered(changed, self.surface.get_rect())
        if patches:
            self._repaint(patches)
            self._forget()
        return patches

    def _place(self, stamp: Stamp) -> tuple[Surface, Rect]:
        image = self._images.get(stamp.image)
        if image is None:
            image = self._images[stamp.image] = render(stamp.image)
            self._pixels += image.get_width() * image.get_height()
        if stamp.crop:
            image = image.subsurface(0, 0, image.get_width(), min(stamp.crop, image.get_height()))
        if stamp.alpha != OPAQUE:
            image = image.subsurface(image.get_rect())  # the same pixels, with an alpha of its own
            image.set_alpha(stamp.alpha)
        return image, image.get_rect(topleft=stamp[:2])

    def _repaint(self, patches: list[Rect]) -> None:
        shown, boxes = self._shown, [placed[2] for placed in self._shown]
        for patch in patches:
            self.surface.set_clip(patch)
            self.surface.fblits([shown[at][1:] for at in patch.collidelistall(boxes)])
        self.surface.set_clip(None)

    def _forget(self) -> None:
        if self._pixels > self._in_use + SPARE_PIXELS:
            self._images = {stamp.image: self._images[stamp.image] for stamp, _, _ in self._shown}
            sizes = [image.get_size() for image in self._images.values()]
            self._pixels = self._in_use = sum(wide * tall for wide, tall in sizes)


def _gathered(boxes: list[Rect], screen: Rect) -> list[Rect]:
    patches: dict[tuple[int, int], Rect] = {}
    for box in boxes:
        key = box.centerx // STRIP, box.centery // (4 * STRIP)
        patches[key] = box.union(patches.get(key, box))
    kept: list[Rect] = []
    for patch in patches.values():
        while (other := patch.collidelist(kept)) >= 0:  # so that nothing is painted twice
            patch = patch.union(kept.pop(other))
        kept.append(patch)
    return [inside for patch in kept if (inside := patch.clip(screen))]
