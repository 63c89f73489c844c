"""Blocks, as the screens see it."""

from typing import TYPE_CHECKING

from chagok.blocks.rules import GARBAGE
from chagok.core.problem import N_
from chagok.modes.mode import Mode
from chagok.ui.app import App
from chagok.ui.views.game_ui import GameUi
from chagok.ui.views.view import View

if TYPE_CHECKING:
    from chagok.blocks.game import BlocksGame
    from chagok.ui.views.coach import Coach


class BlocksUi(GameUi):
    first_brush = GARBAGE
    help = (
        N_(
            "Move and turn each piece to fill whole rows, which clear. The game ends when the "
            "stack reaches the top. The ghost shows where the piece will land, and Hold keeps "
            "a piece for later."
        ),
        N_(
            "One to four lines score 100, 300, 500 and 800, times the level. Turning a T into "
            "a tight slot is a T-spin: 800, 1,200 or 1,600 for one to three lines."
        ),
        N_(
            "Quads and spins in a row are back to back and score half as much again. Clearing "
            "with piece after piece is a combo. Emptying the well is a perfect clear."
        ),
    )

    def view(self, app: App, game: "BlocksGame", mode: Mode) -> View:
        from chagok.ui.views.blocks.view import BlocksView

        return BlocksView(app, game, mode)

    def coach(self, app: App, game: "BlocksGame") -> "Coach":
        from chagok.ui.views.blocks.coach import FinesseCoach

        return FinesseCoach(app, game)
