"""Chains, as the screens see it."""

from typing import TYPE_CHECKING

from chagok.chains.rules import COLOURS
from chagok.core.problem import N_
from chagok.modes.mode import Mode
from chagok.ui.app import App
from chagok.ui.views.game_ui import GameUi
from chagok.ui.views.view import View

if TYPE_CHECKING:
    from chagok.chains.game import ChainsGame
    from chagok.ui.views.coach import Coach


class ChainsUi(GameUi):
    first_brush = COLOURS[0]
    help = (
        N_(
            "Drop the pairs so that four or more of a colour touch, and they pop. The ghost shows "
            "where a pair will land, and lights up what it would pop. The game ends when the cell "
            "marked with a cross is filled."
        ),
        N_(
            "What is above a pop falls, and may pop in turn: a chain. Each step is worth far more "
            "than the last, so five steps score 4,840 where five single pops score 200. The "
            "puzzles teach how to build them."
        ),
        N_("In a narrow gap, turn twice to flip a pair over."),
    )

    def view(self, app: App, game: "ChainsGame", mode: Mode) -> View:
        from chagok.ui.views.chains.view import ChainsView

        return ChainsView(app, game, mode)

    def coach(self, app: App, game: "ChainsGame") -> "Coach":
        from chagok.ui.views.chains.coach import ChainCoach

        return ChainCoach(app, game)
