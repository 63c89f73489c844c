"""Turns a scene into a picture. This is the way into the package for every host that draws."""

from collections.abc import Sequence

from chagok.gfx.arrival import Arrival
from chagok.gfx.backdrops import backdrop_stamps
from chagok.gfx.buttons import Buttons, to_tap
from chagok.gfx.effects import Flashes
from chagok.gfx.flights import Comets
from chagok.gfx.game import GameLayout, LayoutKey, layout_key
from chagok.gfx.images import Box, Panel, Picture, Stamp
from chagok.gfx.live_player import LivePlayer
from chagok.gfx.page_painter import PagePainter
from chagok.gfx.scoreboard import scoreboard_stamps
from chagok.gfx.sections import stacked
from chagok.gfx.style import BACKGROUND, RIM
from chagok.gfx.text import Font, Measure
from chagok.gfx.viewport import viewport
from chagok.ui.scene.game import Cue, GameScene, Scene, Scoreboard, StillParts
from chagok.ui.scene.page import Page
from chagok.ui.scene.themes import Backdrop

PAGE_WIDTH, PAGE_HEIGHT = 1280, 720  # at one pixel a unit
PAUSED_CONTROLS_ALPHA = 70


class Painter:
    """Paints for one size of screen, with or without touch. If either changes, make a new one."""

    def __init__(
        self, measure: Measure, width: int, height: int, density: float = 1, touch: bool = False
    ) -> None:
        self.size = width, height
        self.view = viewport(width, height, density, touch)
        self.moving = False  # the next frame will differ from the last, even if the scene does not
        self.reduced_motion = False
        self._font = Font(measure, density)
        self._pages = PagePainter(self._font, self.view)
        self._arrival = Arrival(self.view)
        self._backdrops: dict[tuple[Backdrop, bool], list[Stamp]] = {}
        self._layout: GameLayout | None = None
        self._layout_key: LayoutKey | None = None
        self._still: StillParts | None = None
        self._flashes = Flashes()
        self._players: list[LivePlayer] = []
        self._comets = Comets(self._font, [], ())
        self._scoreboard: list[Stamp] = []
        self._scoreboard_for: Scoreboard | None = None

    def paint(self, scene: Scene, now: float, cues: Sequence[Cue] = ()) -> Picture:
        """`now` is in seconds, on any steady clock. Each cue may start an effect."""
        self.moving = False
        if isinstance(scene, GameScene):
            behind, (stamps, targets) = self._behind(scene.still), self._game(scene, now, cues)
        else:
            behind, (stamps, targets) = self._pages.behind(scene), self._pages.front(scene)
        self._arrival.see(scene, now)
        if self._arrival.busy(now) and not self.reduced_motion:
            self.moving, stamps = True, self._arrival.moved(stamps, now)
        return Picture(behind + stamps, targets)

    def _behind(self, still: StillParts) -> list[Stamp]:
        """The first player's theme chooses the backdrop."""
        key = still.players[0].theme.backdrop, still.players[0].well.round
        if key not in self._backdrops:
            self._backdrops[key] = backdrop_stamps(*key, self.view)
        return self._backdrops[key]

    def _game(self, scene: GameScene, now: float, cues: Sequence[Cue]) -> Picture:
        still, layout = scene.still, self._lay_out(scene.still)
        picture = self._wells(scene, now, cues)
        if still.dialog and layout.dialog:
            picture.targets.clear()  # nothing else can be clicked
            if controls := layout.touch_controls:
                dim = [
                    each._replace(alpha=PAUSED_CONTROLS_ALPHA) for each in controls.picture.stamps
                ]
                picture.stamps.extend(dim)
            on_a_well, is_a_pause = layout.dialog_is_on_a_well, not still.dialog_stands_aside
            picture.add(self._dialog(still.dialog, layout.dialog, on_a_well, is_a_pause))
        elif controls := layout.touch_controls:
            picture.stamps.extend(controls.picture.stamps)
            picture.targets.extend(controls.picture.targets)
        areas = [player.area for player in layout.players]
        footer = layout.footer.picture(still, areas, now, self.reduced_motion)
        picture.stamps.extend(footer.stamps)
        if still.dialog or still.progress or still.hints_take_clicks or not scene.running:
            picture.targets.extend(footer.targets)
        if layout.footer.fading(now):
            self.moving = True
        return picture

    def _wells(self, scene: GameScene, now: float, cues: Sequence[Cue]) -> Picture:
        """Every well, and in front of them all, the effects and banners."""
        players, stamps, front, targets = scene.still.players, [*self._scoreboard], [], []
        smooth = bool(scene.animations) and not self.reduced_motion
        for number, live in enumerate(self._players):
            own_cues = [cue for cue in cues if cue.player == number]
            live.see(players[number], own_cues, now, self.reduced_motion)
            falling = scene.animations[number].piece if smooth else None
            stamps += live.back(scene.moving_pieces[number], falling)
            front += live.front()
            targets += live.targets
            if live.busy or (falling and falling.moving and scene.running):
                self.moving = True
        if not self.reduced_motion:
            front += self._comets.stamps(players, now)
            self.moving = self.moving or self._comets.busy
        return Picture(stamps + front, targets)

    def _lay_out(self, still: StillParts) -> GameLayout:
        """Give the last layout if it will still do, or else make a new one."""
        if self._layout is not None and still is self._still:
            return self._layout
        self._still, font = still, self._font
        key = layout_key(font, still, self.view)
        if self._layout is None or key != self._layout_key:
            self._layout_key, self._layout = key, GameLayout(font, still, self.view)
            self._players = [
                LivePlayer(font, layout, player, self._flashes)
                for layout, player in zip(self._layout.players, still.players, strict=True)
            ]
            self._comets = Comets(font, self._layout.players, still.players)
            self._scoreboard, self._scoreboard_for = [], None
        board, box = still.scoreboard, self._layout.scoreboard
        if board and box and board != self._scoreboard_for:
            self._scoreboard, self._scoreboard_for = scoreboard_stamps(font, board, box), board
        return self._layout

    def _dialog(self, page: Page, box: Box, on_a_well: bool, is_a_pause: bool) -> Picture:
        """A pause menu needs no button that goes back, since its first row does."""
        unit = self.view.unit
        edge = round((6 if is_a_pause else 12) * unit)
        wide, tall = box.width - 2 * edge, box.height - 2 * edge
        below = []
        if self.view.touch and not is_a_pause:
            below = [Buttons(self._font, unit).rows(to_tap(page), wide)]
            tall -= round(below[0].height)
        if is_a_pause and self.view.touch and not self.view.upright:
            page = page._replace(title="")  # a phone on its side has only room for the rows
        body = stacked([self._pages.layout.body(page, wide, tall), *below], 0)
        card = Panel(box.width, box.height, 0 if on_a_well else round(20 * unit), BACKGROUND[1])
        picture = Picture([Stamp(box.x, box.y, card)], [])
        if not on_a_well:
            rim = card._replace(colour=RIM, edge=round(2 * unit) or 1)
            picture.stamps.append(Stamp(box.x, box.y, rim))
        picture.add(
            body.picture, box.x + box.width // 2, round(box.y + (box.height - body.height) / 2)
        )
        return picture
