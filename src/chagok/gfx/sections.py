"""The pieces that a page is stacked from."""

from typing import NamedTuple

from chagok.gfx.images import Panel, Picture, Stamp
from chagok.gfx.style import KEYCAP, TEXT_COLOURS
from chagok.ui.scene.page import Progress, Tone


class Section(NamedTuple):
    """A picture and its size. It is centred on x = 0, and goes from y = 0 down."""

    picture: Picture
    width: float
    height: float


def stacked(sections: list[Section], gap: float) -> Section:
    picture, y = Picture([], []), 0.0
    for section in sections:
        picture.add(section.picture, 0, round(y))
        y += section.height + gap
    return Section(picture, max(section.width for section in sections), y - gap)


def card(
    wide: float, tall: float, radius: float, colour: int, alpha: int = 255, edge: float = 0
) -> Stamp:
    panel = Panel(round(wide), round(tall), round(radius), colour, alpha, round(edge))
    return Stamp(round(-wide / 2), 0, panel)


def progress_bar(progress: Progress, wide: float, tall: float) -> Section:
    done = max(tall, wide * progress.done / max(1, progress.whole))
    track = card(wide, tall, tall / 2, KEYCAP)
    bar = card(done, tall, tall / 2, TEXT_COLOURS[Tone.ACCENT])._replace(x=track.x)
    return Section(Picture([track, bar], []), wide, tall)
