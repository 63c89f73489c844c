"""Scenes to pictures."""

from chagok.core.prng import Prng
from chagok.gfx.arena import ArenaLayout, shape_of, toast
from chagok.gfx.effects import Effects, Flashes
from chagok.gfx.images import Fade, Panel, Picture, Stamp
from chagok.gfx.pages import PageLayout
from chagok.gfx.style import BLACK, RIM, SKY, WHITE
from chagok.gfx.text import HINT_LINE, Measure, Pen
from chagok.ui.scene import Arena, Page, Scene, Stage, Station, Text

PAGE_WIDTH, PAGE_HEIGHT = 1280, 720  # at one pixel a unit
NARROWEST_PAGE = 1000


class Painter:
    """For one size of screen."""

    def __init__(self, measure: Measure, width: int, height: int) -> None:
        self.size = width, height
        self.moving = False  # the next frame will differ from the last, even if the scene does not
        self.calm = False  # reduced motion
        self.pad = False  # show a gamepad's buttons for a menu's keys
        self._pen = Pen(measure)
        self._unit = min(width / NARROWEST_PAGE, height / PAGE_HEIGHT)
        self._pages = PageLayout(self._pen)
        self._sky = Stamp(0, 0, Fade(width, height, SKY))
        self._skyline = self._draw_skyline()
        self._page: tuple[object, Picture] = None, Picture([], [])
        self._layout: ArenaLayout | None = None
        self._shape: object = None
        self._stage: Stage | None = None
        self._flashes = Flashes()
        self._effects: list[Effects] = []
        self._backs: dict[int, tuple[Station, Picture]] = {}

    def paint(self, scene: Scene, now: float) -> Picture:
        """`now` is in seconds, on any steady clock."""
        self.moving = False
        if isinstance(scene, Arena):
            return self._arena(scene, now)
        if (scene, self.pad) != self._page[0]:
            self._page = (scene, self.pad), self._draw_page(scene)
        return self._page[1]

    def _draw_skyline(self) -> list[Stamp]:
        """A faint stack along the bottom, higher at the sides."""
        (width, height), size, random = self.size, round(46 * self._unit), Prng(7)
        columns, tile = width // size + 1, Panel(size - 3, size - 3, size // 7, WHITE, 7)
        return [
            Stamp(x * size, height - (y + 1) * size, tile)
            for x in range(columns)
            for y in range(round(9 * (2 * x / (columns - 1 or 1) - 1) ** 4) + random.below(2))
        ]

    def _draw_page(self, page: Page) -> Picture:
        (width, height), unit, pen = self.size, self._unit, self._pen
        foot = height - (18 * HINT_LINE + 14) * unit
        body = self._pages.body(page, unit, width - 60 * unit, foot - 36 * unit)
        picture = Picture([self._sky, *self._skyline], [])
        picture.add(body.picture, width // 2, round((foot - body.height) / 2))
        picture.add(pen.hints(page.hints, 18 * unit, width, 1, self.pad), width // 2, round(foot))
        if page.notice:
            picture.stamps.extend(toast(pen, page.notice, width, foot - 8 * unit, unit))
        return picture

    def _arena(self, scene: Arena, now: float) -> Picture:
        stage, layout = scene.stage, self._lay_out(scene.stage)
        stamps, front, targets = [self._sky], [], []
        for seat, (station, place) in enumerate(zip(stage.stations, layout.stations, strict=True)):
            if seat not in self._backs or self._backs[seat][0] != station:
                self._backs[seat] = station, place.back(station)
            effects, glide = self._effects[seat], scene.glides[seat] if scene.glides else None
            for cue in glide.cues if glide else ():
                effects.hear(cue, now, self.calm)
            stamps += self._backs[seat][1].stamps
            targets += self._backs[seat][1].targets
            stamps += place.stack(station.well, effects.sunk(now))
            if mover := scene.movers[seat]:
                stamps += place.mover(mover, None if self.calm else glide)
            front += effects.stamps(now)
            front += place.banner(station.banner) if station.banner else []
            gliding = bool(glide and glide.moving and scene.running and not self.calm)
            self.moving |= gliding or effects.busy(now)
        # Only a menu's keys have stand-ins on a pad: a game's hints are already the pad's own.
        footer = layout.footer(stage, self.pad and not (scene.running and not stage.progress))
        picture = Picture(stamps + front, targets)
        if stage.dialog:
            picture = Picture(picture.stamps, [])
            picture.add(self._dialog(stage.dialog))
        picture.stamps.extend(footer.stamps)
        if stage.dialog or stage.progress or not scene.running:
            picture.targets.extend(footer.targets)
        if notice := stage.notice or (Text(stage.comment) if stage.comment else None):
            foot = min((stamp.y for stamp in footer.stamps), default=self.size[1])
            picture.stamps.extend(toast(self._pen, notice, self.size[0], foot - 4, self._unit))
        return picture

    def _lay_out(self, stage: Stage) -> ArenaLayout:
        shape = self._shape if stage is self._stage else shape_of(stage)
        self._stage = stage
        if self._layout is None or (shape is not self._shape and shape != self._shape):
            self._layout = ArenaLayout(self._pen, stage, *self.size, self._unit)
            self._effects = [Effects(self._pen, s, self._flashes) for s in self._layout.stations]
            self._backs = {}
        self._shape = shape
        return self._layout

    def _dialog(self, page: Page) -> Picture:
        (width, height), unit = self.size, self._unit
        body = self._pages.body(page, unit, width, height - 140 * unit)
        wide, tall = round(body.width + 50 * unit), round(body.height + 44 * unit)
        x, y, radius = (width - wide) // 2, (height - tall) // 2, round(24 * unit)
        shade = Stamp(0, 0, Panel(width, height, 0, BLACK, 130))
        card = Stamp(x, y, Panel(wide, tall, radius, SKY[0]))
        rim = Stamp(x, y, Panel(wide, tall, radius, RIM, edge=round(2 * unit) or 1))
        picture = Picture([shade, card, rim], [])
        picture.add(body.picture, width // 2, y + round(20 * unit))
        return picture
