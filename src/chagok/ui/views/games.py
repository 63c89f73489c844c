"""How each game is shown."""

from chagok.ui.views.blocks.ui import BlocksUi
from chagok.ui.views.chains.ui import ChainsUi
from chagok.ui.views.game_ui import GameUi

GAME_UIS: dict[str, GameUi] = {"blocks": BlocksUi(), "chains": ChainsUi()}
