"""The hint in practice: the move that the best bot would make, and the keys for it."""

from typing import NamedTuple

from chagok.bots.game_bot import TOP_LEVEL, Move
from chagok.bots.games import bot_for
from chagok.core.position import Cells
from chagok.core.slices import Sliced, do_a_slice, finish
from chagok.match.match import Match
from chagok.ui.app import App
from chagok.ui.scene.game import PlayerArea
from chagok.ui.scene.page import Text, Tone
from chagok.ui.views.coach import key_caps

SUGGESTIONS_KEPT = 3  # in case the piece has been moved past the best


class Suggestion(NamedTuple):
    move: Move
    cells: Cells


class BotHint:
    """A hint lasts for one turn."""

    def __init__(self, app: App, match: Match) -> None:
        self._app, self._match, self._game = app, match, match.games[0]
        self._bot = bot_for(match.setup.seats[0].rules.game)
        self._search: Sliced[None] | None = None
        self._suggestions: list[Suggestion] = []
        self._asked_in: object = None  # the turn

    @property
    def _turn(self) -> object:
        """Something that differs from each turn to the next."""
        return self._match.moves, self._game.pieces

    @property
    def showing(self) -> bool:
        return self._asked_in == self._turn

    @property
    def thinking(self) -> bool:
        return self._search is not None and self.showing

    def ask(self) -> None:
        self._suggestions, self._asked_in, self._search = [], self._turn, self._think()

    def forget(self) -> None:
        self._asked_in = self._search = None

    def work(self) -> None:
        if self._search and do_a_slice(self._search):
            self._search = None

    def _think(self) -> Sliced[None]:
        bot = self._bot
        situation = bot.see(self._match, 0)
        moves = yield from bot.rank(situation, bot.level(TOP_LEVEL))
        best = moves[:SUGGESTIONS_KEPT]
        self._suggestions = [Suggestion(move, bot.cells(situation, move)) for move in best]

    def annotate(self, player: PlayerArea) -> PlayerArea:
        """Show the best move that can still be reached, and its keys from where the piece is."""
        say = self._app.say
        cells: Cells = ()
        words = say("Thinking...") if self.thinking else say("No move will help.")
        for suggestion in self._suggestions:
            keys = finish(self._bot.keys(self._game, suggestion.move))
            if keys is not None:
                cells, words = suggestion.cells, key_caps(self._app, keys) or say("just drop")
                break
        return player._replace(
            well=player.well._replace(outlines=cells),
            callouts=(Text(say("Hint"), Tone.GOOD), Text(words, Tone.ACCENT)),
        )
