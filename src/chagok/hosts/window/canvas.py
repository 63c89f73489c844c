"""Draws pictures on a pygame surface, repainting only what has changed.

Each picture's stamps are compared with the last one's. Wherever a stamp has appeared or gone, the
screen is out of date. Those boxes are merged into a few *patches*, and in each patch every stamp
that touches it is drawn again, from the back to the front.
"""

from typing import NamedTuple

from pygame import SRCALPHA, Rect, Surface

from chagok.gfx.images import OPAQUE, Group, Image, Stamp
from chagok.hosts.window.raster import render

# The screen is divided into tiles of this size, and the changes in one tile make one patch.
TILE_WIDTH, TILE_HEIGHT = 128, 96
SPARE_PIXELS = 8_000_000  # of rendered images that are kept though they are not showing


class Blit(NamedTuple):
    """Some pixels and where they go, in the form that `Surface.fblits` takes."""

    pixels: Surface
    box: Rect


class ShownStamp(NamedTuple):
    stamp: Stamp
    blit: Blit


class Canvas:
    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self._rendered: dict[Image, Surface] = {}
        self._rendered_pixels = 0
        self._pixels_after_trim = 0
        self._shown: list[ShownStamp] = []

    def draw(self, stamps: list[Stamp]) -> list[Rect]:
        """Show a picture, and give the areas that have changed."""
        changed = self._replace_shown(stamps)
        patches = _merge_into_patches(changed, self.surface.get_rect())
        if patches:
            self._repaint(patches)
            self._trim_rendered()
        return patches

    def _replace_shown(self, stamps: list[Stamp]) -> list[Rect]:
        """Give the boxes of the stamps that have appeared or gone."""
        # Most stamps are the very objects of the last frame. Matching those by `id` is much
        # quicker than hashing them, so only the few that are left over are matched by value.
        by_id = {id(placed.stamp): placed for placed in self._shown}
        matches = [by_id.pop(id(stamp), None) for stamp in stamps]
        left_over = {placed.stamp: placed.blit for placed in by_id.values()}
        self._shown, changed = [], []
        for stamp, placed in zip(stamps, matches, strict=True):
            if placed is None:
                blit = left_over.pop(stamp, None)
                if blit is None:
                    blit = self._blit_for(stamp)
                    changed.append(blit.box)
                placed = ShownStamp(stamp, blit)
            self._shown.append(placed)
        return changed + [gone.box for gone in left_over.values()]

    def _blit_for(self, stamp: Stamp) -> Blit:
        image = self._pixels_of(stamp.image)
        if stamp.crop:
            image = image.subsurface(0, 0, image.get_width(), min(stamp.crop, image.get_height()))
        if stamp.alpha != OPAQUE:
            image = image.subsurface(image.get_rect())  # the same pixels, with an alpha of its own
            image.set_alpha(stamp.alpha)
        return Blit(image, image.get_rect(topleft=(stamp.x, stamp.y)))

    def _pixels_of(self, image: Image) -> Surface:
        pixels = self._rendered.get(image)
        if pixels is None:
            if isinstance(image, Group):
                pixels = Surface((image.width, image.height), 0 if image.opaque else SRCALPHA)
                pixels.fblits(
                    [(self._pixels_of(part.image), (part.x, part.y)) for part in image.stamps]
                )
            else:
                pixels = render(image)
            self._rendered[image] = pixels
            self._rendered_pixels += _area(pixels)
        return pixels

    def _repaint(self, patches: list[Rect]) -> None:
        blits = [placed.blit for placed in self._shown]
        boxes = [blit.box for blit in blits]
        for patch in patches:
            touching = [blits[index] for index in patch.collidelistall(boxes)]
            self.surface.set_clip(patch)
            self.surface.fblits(_without_hidden(touching, patch))
        self.surface.set_clip(None)

    def _trim_rendered(self) -> None:
        """If too many rendered images have piled up, keep only those that are showing."""
        if self._rendered_pixels > self._pixels_after_trim + SPARE_PIXELS:
            showing = [placed.stamp.image for placed in self._shown]
            self._rendered = {image: self._rendered[image] for image in showing}
            self._rendered_pixels = sum(map(_area, self._rendered.values()))
            self._pixels_after_trim = self._rendered_pixels


def _without_hidden(blits: list[Blit], patch: Rect) -> list[Blit]:
    """Nothing can be seen behind opaque pixels that cover the whole patch."""
    for index in range(len(blits) - 1, 0, -1):
        pixels, box = blits[index]
        if box.contains(patch) and not pixels.get_flags() & SRCALPHA:
            return blits[index:]
    return blits


def _area(surface: Surface) -> int:
    return surface.get_width() * surface.get_height()


def _merge_into_patches(boxes: list[Rect], screen: Rect) -> list[Rect]:
    by_tile: dict[tuple[int, int], Rect] = {}
    for box in boxes:
        tile = box.centerx // TILE_WIDTH, box.centery // TILE_HEIGHT
        by_tile[tile] = box.union(by_tile.get(tile, box))
    patches: list[Rect] = []
    for patch in by_tile.values():
        # Patches that overlap become one, so that nothing is painted twice.
        while (overlapping := patch.collidelist(patches)) >= 0:
            patch = patch.union(patches.pop(overlapping))
        patches.append(patch)
    return [visible for patch in patches if (visible := patch.clip(screen))]
