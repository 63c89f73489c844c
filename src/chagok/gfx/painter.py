"""Turns a scene into a picture. This is the way into the package for every host that draws."""

from collections.abc import Sequence

from chagok.gfx.arrival import Arrival
from chagok.gfx.buttons import Buttons, to_tap
from chagok.gfx.effects import Effects, Flashes
from chagok.gfx.game import GameLayout, LayoutKey, layout_key, toast
from chagok.gfx.images import Fade, Panel, Picture, Stamp
from chagok.gfx.page_painter import PagePainter
from chagok.gfx.sections import stacked
from chagok.gfx.style import BACKGROUND, BLACK, RIM
from chagok.gfx.text import Font, Measure
from chagok.gfx.viewport import viewport
from chagok.ui.scene.game import Cue, GameScene, PlayerArea, Scene, StillParts
from chagok.ui.scene.page import Menu, Page, Text

PAGE_WIDTH, PAGE_HEIGHT = 1280, 720  # at one pixel a unit


class Painter:
    """Paints for one size of screen, with or without touch. If either changes, make a new one."""

    def __init__(
        self, measure: Measure, width: int, height: int, density: float = 1, touch: bool = False
    ) -> None:
        self.size = width, height
        self.view = viewport(width, height, density, touch)
        self.moving = False  # the next frame will differ from the last, even if the scene does not
        self.reduced_motion = False
        self._font = Font(measure)
        self._unit = self.view.unit
        self._pages = PagePainter(self._font, self.view)
        self._arrival = Arrival(self.view)
        self._background = Stamp(0, 0, Fade(width, height, BACKGROUND))
        self._layout: GameLayout | None = None
        self._layout_key: LayoutKey | None = None
        self._still: StillParts | None = None
        self._flashes = Flashes()
        self._effects: list[Effects] = []
        # By player: what is behind their cells, with the state that it was drawn for.
        self._behind_cells: dict[int, tuple[PlayerArea, Picture]] = {}

    def paint(self, scene: Scene, now: float, cues: Sequence[Cue] = ()) -> Picture:
        """`now` is in seconds, on any steady clock. Each cue may start an effect."""
        self.moving = False
        if isinstance(scene, GameScene):
            stamps, targets = self._game(scene, now, cues)
            behind, stamps = stamps[:1], stamps[1:]
        else:
            behind, (stamps, targets) = self._pages.behind(scene), self._pages.front(scene)
        self._arrival.see(scene, now)
        if self._arrival.busy(now) and not self.reduced_motion:
            self.moving, stamps = True, self._arrival.moved(stamps, now)
        return Picture(behind + stamps, targets)

    def _game(self, scene: GameScene, now: float, cues: Sequence[Cue]) -> Picture:
        still, layout = scene.still, self._lay_out(scene.still)
        for cue in cues:
            self._effects[cue.player].start(cue, now, self.reduced_motion)
        picture = self._players(scene, layout, now)
        if layout.touch_controls:
            picture.stamps.extend(layout.touch_controls.picture.stamps)
            picture.targets.extend(layout.touch_controls.picture.targets)
        if still.dialog:
            picture.targets.clear()  # nothing behind it can be clicked
            picture.add(self._dialog(still.dialog))
        footer = layout.footer(still)
        picture.stamps.extend(footer.stamps)
        if still.dialog or still.progress or not scene.running:
            picture.targets.extend(footer.targets)
        if notice := still.notice or (Text(still.comment) if still.comment else None):
            picture.stamps.extend(
                toast(self._font, notice, self.view.width, layout.bottom, self._unit)
            )
        return picture

    def _players(self, scene: GameScene, layout: GameLayout, now: float) -> Picture:
        """Every well, and in front of them all, the effects and banners."""
        stamps, front, targets = [self._background], [], []
        smooth = bool(scene.animations) and not self.reduced_motion
        for number, player in enumerate(scene.still.players):
            place, effects = layout.players[number], self._effects[number]
            drawn_for, back = self._behind_cells.get(number, (None, None))
            if back is None or drawn_for != player:
                back = place.back(player)
                self._behind_cells[number] = player, back
            stamps += back.stamps
            targets += back.targets
            stamps += place.stack(player.well, effects.still_to_rise(now))
            falling = scene.animations[number].piece if smooth else None
            if piece := scene.moving_pieces[number]:
                stamps += place.moving_piece(piece, falling)
            front += effects.stamps(now)
            if player.banner:
                front += place.banner(player.banner)
            if effects.busy(now) or (falling and falling.moving and scene.running):
                self.moving = True
        return Picture(stamps + front, targets)

    def _lay_out(self, still: StillParts) -> GameLayout:
        """Give the last layout if it will still do, or else make a new one."""
        if self._layout is not None and still is self._still:
            return self._layout
        self._still = still
        key = layout_key(still)
        if self._layout is None or key != self._layout_key:
            self._layout_key = key
            self._layout = GameLayout(self._font, still, self.view)
            self._effects = [
                Effects(self._font, player, self._flashes) for player in self._layout.players
            ]
            self._behind_cells = {}
        return self._layout

    def _dialog(self, page: Page) -> Picture:
        width, height, unit, touch = self.view
        body = self._pages.layout.body(
            page, width - 70 * unit, height - (64 if touch else 140) * unit
        )
        if touch and not any(isinstance(part, Menu) for part in page.parts):
            buttons = Buttons(self._font, unit).rows(to_tap(page), max(body.width, 300 * unit))
            body = stacked([body, buttons], 18 * unit)
        wide, tall = round(body.width + 50 * unit), round(body.height + 44 * unit)
        x, y, radius = (width - wide) // 2, (height - tall) // 2, round(24 * unit)
        shade = Stamp(0, 0, Panel(width, height, 0, BLACK, 130))
        card = Stamp(x, y, Panel(wide, tall, radius, BACKGROUND[0]))
        rim = Stamp(x, y, Panel(wide, tall, radius, RIM, edge=round(2 * unit) or 1))
        picture = Picture([shade, card, rim], [])
        picture.add(body.picture, width // 2, y + round(20 * unit))
        return picture
