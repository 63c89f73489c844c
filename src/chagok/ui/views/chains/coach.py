"""Showing the longest chain that a field holds, and the cells that would set it off."""

from chagok.chains.game import ChainsGame
from chagok.chains.triggers import longest_chain
from chagok.core.position import Cells
from chagok.core.problem import N_
from chagok.ui.app import App
from chagok.ui.scene.game import PlayerArea
from chagok.ui.scene.page import Fact, Text, Tone
from chagok.ui.views.coach import Coach

TRIGGER_CELLS = 3  # as many as a cell needs to pop, when it is alone
_COLOURS = {"R": N_("red"), "G": N_("green"), "B": N_("blue"), "Y": N_("yellow"), "P": N_("purple")}


def trigger_in_words(app: App, cells: Cells) -> str:
    """The cells are of one colour, and in one column."""
    x, _, letter = cells[0]
    colour = app.say(_COLOURS[letter])
    return app.say(
        "{count} {colour} in column {column}", count=len(cells), colour=colour, column=x + 1
    )


class ChainCoach(Coach):
    def __init__(self, app: App, game: ChainsGame) -> None:
        self._app, self._game = app, game

    def annotate(self, player: PlayerArea) -> PlayerArea:
        game, say = self._game, self._app.say
        found = longest_chain(game.rules, game.field, TRIGGER_CELLS) if game.in_hand else None
        if not found:
            return player._replace(facts=(*player.facts, Fact(say("Chain ready"), "-", Tone.DIM)))
        cells = tuple(game.grid.cells(found.cells))
        where = trigger_in_words(self._app, cells) if cells else say("Any pair sets it off")
        worth_showing = found.length > 1 or len(cells) == 1
        return player._replace(
            facts=(*player.facts, Fact(say("Chain ready"), str(found.length), Tone.ACCENT)),
            callouts=player.callouts or (Text(where, Tone.DIM),),
            well=player.well._replace(outlines=cells if worth_showing else ()),
        )
