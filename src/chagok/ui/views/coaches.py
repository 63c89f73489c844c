"""What the practice room tells a player: their finesse in Blocks, and their chain in Chains."""

from chagok.blocks.game import BlocksGame
from chagok.blocks.paths import Paths
from chagok.chains.game import ChainsGame
from chagok.chains.triggers import longest_chain
from chagok.core.game import Game
from chagok.core.inputs import QUARTER_TURNS, SIDEWAYS, TO_WALL, Button, ButtonInput, Stroke
from chagok.core.problem import N_
from chagok.ui.app import App
from chagok.ui.input.bindings import caps
from chagok.ui.input.pads import TOUCH
from chagok.ui.scene.game import PlayerArea
from chagok.ui.scene.page import Fact, Text, Tone

TRIGGER_CELLS = 3  # as many as a fourth cell needs, when it is alone
_COLOURS = {"R": N_("red"), "G": N_("green"), "B": N_("blue"), "Y": N_("yellow"), "P": N_("purple")}
_STEERING = {*SIDEWAYS, *TO_WALL, *QUARTER_TURNS}
_TO_TOUCH = {
    Button.LEFT: "◀",
    Button.RIGHT: "▶",
    Button.SOFT_DROP: "▼",
    Button.FLOOR: "▼▼",
    Button.CLOCKWISE: "↻",
    Button.ANTICLOCKWISE: "↺",
    Button.HALF_TURN: "180°",
    Button.HOLD: N_("Hold"),
}


def coach_for(app: App, game: Game) -> "FinesseCoach | ChainCoach":
    if isinstance(game, BlocksGame):
        return FinesseCoach(app, game)
    assert isinstance(game, ChainsGame)
    return ChainCoach(app, game)


def key_caps(app: App, keys: list[Button]) -> str:
    """As this player would press them."""
    layout = app.settings.keys.layout()

    def cap(button: Button) -> str:
        if button in TO_WALL and app.releases:
            return "DAS " + cap(Button.LEFT if button is Button.LEFT_WALL else Button.RIGHT)
        if app.pad == TOUCH:
            return app.translate(_TO_TOUCH.get(button, "?"))
        return caps(layout[button.name.lower()][:1]) or "?"

    return "  ".join(map(cap, keys))


class FinesseCoach:
    """A fault is a piece that took more moves and turns than it needed."""

    def __init__(self, app: App, game: BlocksGame) -> None:
        self._app, self._game = app, game
        self._faults = self._keys = 0
        self._board, self._placed, self._could_hold = game.board, game.placed, game.can_hold
        self._lesson: tuple[Text, ...] = ()

    def hear(self, key: ButtonInput) -> None:
        if key.button in (Button.UNDO, Button.REDO):
            self._lesson = ()
        self._keys += key.button in _STEERING and key.stroke is not Stroke.RELEASE

    def watch(self) -> None:
        game = self._game
        if game.placed and game.placed is not self._placed:
            path = Paths(game.rules, self._board).finesse(game.placed.piece)
            self._judge(path.keys if path else None)
        if game.board is not self._board or game.can_hold != self._could_hold:
            self._keys = 0
        self._board, self._placed, self._could_hold = game.board, game.placed, game.can_hold

    def _judge(self, shortest: list[Button] | None) -> None:
        say, self._lesson = self._app.say, ()
        if shortest is not None and self._keys > len(shortest):
            self._faults += 1
            counts = say("{used} keys, not {least}:", used=self._keys, least=len(shortest))
            shorter = key_caps(self._app, shortest) or say("just drop")
            self._lesson = Text(counts, Tone.BAD), Text(shorter, Tone.ACCENT)

    def annotate(self, player: PlayerArea) -> PlayerArea:
        tone = Tone.BAD if self._faults else Tone.DIM
        faults = Fact(self._app.say("Finesse faults"), str(self._faults), tone)
        return player._replace(
            facts=(*player.facts, faults), callouts=(*self._lesson, *player.callouts)
        )


class ChainCoach:
    def __init__(self, app: App, game: ChainsGame) -> None:
        self._app, self._game = app, game

    def hear(self, key: ButtonInput) -> None:
        pass

    def watch(self) -> None:
        pass

    def annotate(self, player: PlayerArea) -> PlayerArea:
        game, say = self._game, self._app.say
        found = longest_chain(game.rules, game.field, TRIGGER_CELLS) if game.in_hand else None
        if not found:
            return player._replace(facts=(*player.facts, Fact(say("Chain ready"), "-", Tone.DIM)))
        length, x, trigger, _ = found
        cells = tuple(game.grid.cells(trigger))
        where = say("Any pair sets it off")
        if cells:
            colour, count = say(_COLOURS[cells[0][2]]), len(cells)
            where = say(
                "{count} {colour} in column {column}", count=count, colour=colour, column=x + 1
            )
        return player._replace(
            facts=(*player.facts, Fact(say("Chain ready"), str(length), Tone.ACCENT)),
            callouts=player.callouts or (Text(where, Tone.DIM),),
            well=player.well._replace(outlines=cells if length > 1 or len(cells) == 1 else ()),
        )
