"""A game on the screen: its players, any dialog, and the keys or the touch controls round them."""

from typing import NamedTuple

from chagok.gfx.footer import MARGIN, Footer, notice_replaces_keys, room_above_the_keys
from chagok.gfx.images import Box, Panel, Stamp
from chagok.gfx.player import SMALLEST_PLATE, PlayerLayout
from chagok.gfx.seating import Seating, alone_on_a_phone, seat
from chagok.gfx.style import CARD, RIM
from chagok.gfx.text import Font
from chagok.gfx.touch_controls import TouchControls
from chagok.gfx.viewport import Viewport
from chagok.ui.scene.game import PlayerArea, StillParts
from chagok.ui.scene.page import Hint, Menu, Page, Text
from chagok.ui.scene.pictures import Face
from chagok.ui.scene.themes import Theme

# In a page's units.
SMALLEST_DIALOG_WIDTH, SMALLEST_DIALOG_HEIGHT = 260, 440  # for one to lie on a well
DIALOG_WIDTH, FORM_WIDTH = 380, 640  # for one that stands aside; a form has values to change
UPRIGHT_DIALOG = 0.52  # of the screen's height


class PlayerKey(NamedTuple):
    """All that one player's layout depends on."""

    theme: Theme
    palette: int
    round_cells: bool
    width: int
    height: int
    rows_above: int
    has_meter: bool
    has_own_keys: bool
    face: Face | None


class LayoutKey(NamedTuple):
    """All that a game's layout depends on. While this stays equal, the same layout will do."""

    players: list[PlayerKey]
    messages: tuple[str, str, Text | None]  # that take room from the wells
    hints: tuple[Hint, ...]
    has_progress: bool
    brushes: int
    has_dialog: bool
    dialog_stands_aside: bool


def layout_key(font: Font, still: StillParts, view: Viewport) -> LayoutKey:
    notice = None if notice_replaces_keys(font, still, view) else still.notice
    return LayoutKey(
        [_player_key(player) for player in still.players],
        (still.advice, still.comment, notice),
        still.hints,
        has_progress=still.progress is not None,
        brushes=len(still.brushes),
        has_dialog=still.dialog is not None,
        dialog_stands_aside=still.dialog_stands_aside,
    )


def _player_key(player: PlayerArea) -> PlayerKey:
    well = player.well
    return PlayerKey(
        player.theme,
        player.palette,
        well.round,
        well.width,
        well.height,
        well.above,
        has_meter=player.meter is not None,
        has_own_keys=bool(player.keys),
        face=player.face,
    )


class GameLayout:
    """From the top down: the players, the footer, and the keys or the touch controls.

    A dialog covers nothing. It lies on a well that a pause has emptied, if that is large enough.
    Otherwise it has a part of the screen to itself, and the players share the rest.
    """

    def __init__(self, font: Font, still: StillParts, view: Viewport) -> None:
        self._font, self._view = font, view
        self.touch_controls: TouchControls | None = None
        self.dialog: Box | None = None
        if not still.dialog_stands_aside:
            self._lay_out_to_play(still)
            well = self.players[0].well
            wide, tall = SMALLEST_DIALOG_WIDTH * view.unit, SMALLEST_DIALOG_HEIGHT * view.unit
            if still.dialog and well.width >= wide and well.height >= tall:
                self.dialog = well
        self.dialog_is_on_a_well = self.dialog is not None
        if still.dialog and not self.dialog:
            self._lay_out_with_dialog(still, still.dialog)

    def _lay_out_to_play(self, still: StillParts) -> None:
        font, view, alone = self._font, self._view, len(still.players) == 1
        if not view.touch:
            self._seat(still, self._above_the_footer(still, room_above_the_keys(font, still, view)))
            return
        self.touch_controls = controls = TouchControls(font, still.hints, view, alone)
        area = self._above_the_footer(still, controls.free)
        if alone:
            place = alone_on_a_phone(still.players[0], area, controls.beside)
            self._place(still, Seating([place._replace(sides_start=controls.corner_bottom)]))
        else:
            self._seat(still, area, controls.corner)

    def _lay_out_with_dialog(self, still: StillParts, dialog: Page) -> None:
        view, edge = self._view, round(MARGIN * self._view.unit)
        self.touch_controls = None
        free = Box(edge, edge, view.width - 2 * edge, view.height - 2 * edge)
        if not view.touch:
            free = room_above_the_keys(self._font, still, view)
        area = self._above_the_footer(still, free)
        if view.upright:
            tall = round(UPRIGHT_DIALOG * area.height)
            self.dialog = area._replace(y=area.y + area.height - tall, height=tall)
            self._seat(still, area._replace(height=area.height - tall - edge))
            return
        menus = [part for part in dialog.parts if isinstance(part, Menu)]
        is_form = any(item.value for menu in menus for item in menu.items)
        wide = min(
            round((FORM_WIDTH if is_form else DIALOG_WIDTH) * view.unit), area.width * 3 // 5
        )
        self.dialog = area._replace(x=area.x + edge, width=wide)
        taken = wide + 2 * edge
        self._seat(still, area._replace(x=area.x + taken, width=area.width - taken))

    def _above_the_footer(self, still: StillParts, free: Box) -> Box:
        controls = self.touch_controls
        spare = controls.spare if controls else None
        inset = controls.beside.width if controls and controls.beside else 0
        self.footer = Footer(self._font, still, self._view, free, spare, inset)
        margin = 0 if self._view.touch else round(MARGIN * self._view.unit)
        return free._replace(height=max(1, self.footer.top - free.y - margin))

    def _seat(self, still: StillParts, area: Box, corner: int = 0) -> None:
        self._place(still, seat(still.players, area, corner, SMALLEST_PLATE * self._view.unit))

    def _place(self, still: StillParts, seating: Seating) -> None:
        self.scoreboard = seating.scoreboard
        self.players = [
            PlayerLayout(self._font, player, place, self._view)
            for player, place in zip(still.players, seating.places, strict=True)
        ]


def toast(font: Font, text: Text, width: int, bottom: float, unit: float) -> list[Stamp]:
    """A notice, on a card that ends at this height."""
    lines = font.wrap(text.text, 18 * unit, text.tone, width - 60 * unit)[:4]
    step = 26 * unit
    wide, tall = max(map(font.width, lines)) + 36 * unit, len(lines) * step + 12 * unit
    card = Panel(round(wide), round(tall), round(14 * unit), CARD, 245)
    top = bottom - tall
    return [
        Stamp(round((width - wide) / 2), round(top), card),
        Stamp(round((width - wide) / 2), round(top), card._replace(colour=RIM, edge=1 + int(unit))),
        *(
            font.centred(line, width / 2, top + 6 * unit + (n + 0.5) * step)
            for n, line in enumerate(lines)
        ),
    ]
