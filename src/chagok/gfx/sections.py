"""The pieces that a page is stacked from."""

from typing import NamedTuple

from chagok.gfx.images import Panel, Picture, Stamp
from chagok.gfx.style import KEYCAP, TEXT_COLOURS
from chagok.gfx.text import UNLIMITED
from chagok.ui.scene.page import Progress, Tone

PANEL, PANEL_RIM = 0x1B2050, 0x333A78  # what lists, charts and figures stand on


class Section(NamedTuple):
    """A picture and its size. It is centred on x = 0, and goes from y = 0 down."""

    picture: Picture
    width: float
    height: float


class Space(NamedTuple):
    """The room that one part of a page has, in pixels."""

    unit: float
    width: float
    compact: bool = False  # the screen is low, so pictures are smaller and cards say less
    height: float = UNLIMITED  # only a list looks at this, and scrolls to fit


def side_by_side(sections: list[Section], gap: float, level_tops: bool = False) -> Section:
    wide = sum(section.width + gap for section in sections) - gap
    tall = max(section.height for section in sections)
    picture, x = Picture([], []), -wide / 2
    for section in sections:
        y = 0 if level_tops else round((tall - section.height) / 2)
        picture.add(section.picture, round(x + section.width / 2), y)
        x += section.width + gap
    return Section(picture, wide, tall)


def stacked(sections: list[Section], gap: float) -> Section:
    picture, y = Picture([], []), 0.0
    for section in sections:
        picture.add(section.picture, 0, round(y))
        y += section.height + gap
    return Section(picture, max(section.width for section in sections), y - gap)


def plate(
    wide: float, tall: float, radius: float, colour: int, alpha: int = 255, edge: float = 0
) -> Stamp:
    panel = Panel(round(wide), round(tall), round(radius), colour, alpha, round(edge))
    return Stamp(round(-wide / 2), 0, panel)


def panel(wide: float, tall: float, unit: float) -> list[Stamp]:
    radius = 16 * unit
    return [
        plate(wide, tall, radius, PANEL),
        plate(wide, tall, radius, PANEL_RIM, edge=max(1, unit)),
    ]


def progress_bar(progress: Progress, wide: float, tall: float) -> Section:
    done = max(tall, wide * progress.done / max(1, progress.whole))
    track = plate(wide, tall, tall / 2, KEYCAP)
    bar = plate(done, tall, tall / 2, TEXT_COLOURS[Tone.ACCENT])._replace(x=track.x)
    return Section(Picture([track, bar], []), wide, tall)
