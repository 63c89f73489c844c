"""Blocks, as the screens see it."""

from typing import TYPE_CHECKING

from chagok.blocks.rules import GARBAGE
from chagok.modes.mode import Mode
from chagok.ui.app import App
from chagok.ui.views.game_ui import GameUi
from chagok.ui.views.view import View

if TYPE_CHECKING:
    from chagok.blocks.game import BlocksGame
    from chagok.ui.views.coach import Coach


class BlocksUi(GameUi):
    first_brush = GARBAGE
    has_solver = True

    def view(self, app: App, game: "BlocksGame", mode: Mode) -> View:
        from chagok.ui.views.blocks.view import BlocksView

        return BlocksView(app, game, mode)

    def coach(self, app: App, game: "BlocksGame") -> "Coach":
        from chagok.ui.views.blocks.coach import FinesseCoach

        return FinesseCoach(app, game)
