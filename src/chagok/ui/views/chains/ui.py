"""Chains, as the screens see it."""

from typing import TYPE_CHECKING

from chagok.chains.rules import COLOURS
from chagok.modes.mode import Mode
from chagok.ui.app import App
from chagok.ui.views.game_ui import GameUi
from chagok.ui.views.view import View

if TYPE_CHECKING:
    from chagok.chains.game import ChainsGame
    from chagok.ui.views.coach import Coach


class ChainsUi(GameUi):
    first_brush = COLOURS[0]
    has_simulator = True

    def view(self, app: App, game: "ChainsGame", mode: Mode) -> View:
        from chagok.ui.views.chains.view import ChainsView

        return ChainsView(app, game, mode)

    def coach(self, app: App, game: "ChainsGame") -> "Coach":
        from chagok.ui.views.chains.coach import ChainCoach

        return ChainCoach(app, game)
