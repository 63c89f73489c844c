"""What the screens may ask about a kind of game. No screen tests which game it has."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from chagok.modes.mode import Mode
from chagok.ui.app import App
from chagok.ui.views.view import View

if TYPE_CHECKING:
    from chagok.ui.views.coach import Coach


class GameUi(ABC):
    """A method imports what it needs when it is called, so a launch loads only one game."""

    first_brush: str  # the letter that the editor starts with
    has_solver = False  # of perfect clears, in practice
    has_simulator = False  # of chains, in the editor

    @abstractmethod
    def view(self, app: App, game: Any, mode: Mode) -> View: ...

    @abstractmethod
    def coach(self, app: App, game: Any) -> "Coach": ...
