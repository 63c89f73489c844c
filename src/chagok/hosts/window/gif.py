"""A replay as a GIF. It needs no display, and holds one frame at a time.

Pillow's own way to save a GIF keeps every frame in memory. So the file is put together here, from
parts that Pillow encodes:

    header, frame, frame, ..., frame, end marker

Each frame is laid over the one before. To keep the file small, a frame is only the box around what
has changed, and within that box the pixels that have not changed are transparent.
"""

from collections.abc import Iterator
from typing import NamedTuple

import pygame
from PIL import GifImagePlugin, Image, ImageChops

from chagok.core.ticks import SECOND
from chagok.gfx.painter import Painter
from chagok.hosts.window.canvas import Canvas
from chagok.hosts.window.raster import measure
from chagok.replay.timeline import Timeline
from chagok.ui.app import App
from chagok.ui.scene.game import StillParts
from chagok.ui.views.match import MatchView

FRAME_TICKS = 3  # a GIF counts in hundredths of a second, and this is five of them
LAST_FRAME_MS = 1500
_PALETTE_BYTES = 256 * 3  # red, green and blue for each of a frame's 256 colours
_TRANSPARENT = 255  # the last of those colours; the 255 before it are for the picture
_LEAVE_IN_PLACE = 1  # the "disposal method" that keeps a frame under the next one
_FOR_EVER = 0  # as a number of loops
_END_OF_FILE = b";"


class Change(NamedTuple):
    """The part of a picture that a frame must store."""

    corner: tuple[int, int]  # its top left
    image: Image.Image
    unchanged: Image.Image | None  # a mask of its pixels that are the same as before


def frames(
    app: App, timeline: Timeline, ticks: range, size: tuple[int, int]
) -> Iterator[Image.Image]:
    """Draw the replay at each of these ticks."""
    timeline.seek(ticks[0])
    view, painter = MatchView(app, timeline.match), Painter(measure, *size)
    canvas = Canvas(pygame.Surface(size))
    painter.reduced_motion = app.settings.window.reduced_motion
    for tick in ticks:
        timeline.seek(tick)
        scene = view.scene(StillParts(view.players(), ()))
        canvas.draw(painter.paint(scene, tick / SECOND, view.take_cues()).stamps)
        yield Image.frombytes("RGB", size, pygame.image.tobytes(canvas.surface, "RGB"))


def gif(pictures: Iterator[Image.Image], count: int) -> Iterator[bytes]:
    """Give the file in pieces, one for each of the `count` pictures."""
    before: Image.Image | None = None
    for number, picture in enumerate(pictures, 1):
        is_last = number == count
        change = _change(before, picture)
        frame = _with_palette(change)
        parts = []
        if before is None:
            header, _ = GifImagePlugin.getheader(frame.copy(), info={"loop": _FOR_EVER})
            parts += header
        parts += GifImagePlugin.getdata(
            frame,
            change.corner,
            duration=LAST_FRAME_MS if is_last else 1000 * FRAME_TICKS // SECOND,
            transparency=_TRANSPARENT,
            disposal=_LEAVE_IN_PLACE,
            include_color_table=True,
        )
        if is_last:
            parts.append(_END_OF_FILE)
        yield b"".join(parts)
        before = picture


def _change(before: Image.Image | None, picture: Image.Image) -> Change:
    if before is None:
        return Change((0, 0), picture, None)
    red, green, blue = ImageChops.difference(before, picture).split()
    # This is 0 only where none of the three has changed.
    difference = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    box = difference.getbbox() or (0, 0, 1, 1)  # a frame must have at least one pixel
    left, top, _, _ = box
    unchanged = difference.crop(box).point(lambda amount: 255 if amount == 0 else 0)
    return Change((left, top), picture.crop(box), unchanged)


def _with_palette(change: Change) -> Image.Image:
    """Reduce a change to a palette of its own, and make its unchanged pixels transparent."""
    image = change.image
    if change.unchanged is not None:
        image.paste(0, mask=change.unchanged)  # so that no colour is spent on what is not seen
    image = image.quantize(colors=_TRANSPARENT, method=Image.Quantize.MEDIANCUT)
    # A picture may need only a few colours, but the palette must reach the transparent one.
    palette = bytes(image.getpalette() or [])
    image.putpalette(palette.ljust(_PALETTE_BYTES, b"\0"))
    if change.unchanged is not None:
        image.paste(_TRANSPARENT, mask=change.unchanged)
    return image
