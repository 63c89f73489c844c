"""A replay as a GIF. It needs no display, and holds one frame at a time."""

from collections.abc import Iterator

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
UNCHANGED = 255  # the colour that lets the frame before show through


def frames(
    app: App, timeline: Timeline, ticks: range, size: tuple[int, int]
) -> Iterator[Image.Image]:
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
    """A piece of the file for each picture. Each stores only what changed, with its own colours."""
    before: Image.Image | None = None
    for number, picture in enumerate(pictures, 1):
        box, changed = (0, 0, *picture.size), None
        if before:
            red, green, blue = ImageChops.difference(before, picture).split()
            changed = ImageChops.lighter(red, ImageChops.lighter(green, blue))
            box = changed.getbbox() or (0, 0, 1, 1)
        part, same = picture.crop(box), changed and changed.crop(box).point([255] + [0] * 255)
        if same:
            part.paste(0, mask=same)  # so that no colour is spent on what will not be seen
        part = part.quantize(UNCHANGED, Image.Quantize.MEDIANCUT)
        part.putpalette([*(part.getpalette() or []), *[0] * 768][:768])
        if same:
            part.paste(UNCHANGED, mask=same)
        head = [] if before else GifImagePlugin.getheader(part.copy(), info={"loop": 0})[0]
        body = GifImagePlugin.getdata(
            part,
            box[:2],
            duration=LAST_FRAME_MS if number == count else 1000 * FRAME_TICKS // SECOND,
            transparency=UNCHANGED,
            disposal=1,
            include_color_table=True,
        )
        yield b"".join([*head, *body]) + b";" * (number == count)
        before = picture
