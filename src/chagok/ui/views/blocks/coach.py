"""Finesse: putting each piece in its place with as few keys as there can be."""

from chagok.blocks.game import BlocksGame, Placed
from chagok.blocks.paths import Paths
from chagok.core.events import Event, Held, Locked, WellReplaced
from chagok.core.inputs import QUARTER_TURNS, SIDEWAYS, TO_WALL, Button, ButtonInput, Stroke
from chagok.ui.app import App
from chagok.ui.scene.game import PlayerArea
from chagok.ui.scene.page import Fact, Text, Tone
from chagok.ui.views.coach import Coach, key_caps

_STEERING = {*SIDEWAYS, *TO_WALL, *QUARTER_TURNS}


class FinesseCoach(Coach):
    """A fault is a piece that took more moves and turns than it needed."""

    def __init__(self, app: App, game: BlocksGame) -> None:
        self._app, self._game = app, game
        self._keys = 0  # for the piece in hand
        self._lesson: tuple[Text, ...] = ()

    def on_key(self, key: ButtonInput) -> None:
        if key.button in (Button.UNDO, Button.REDO):
            self._lesson = ()
        elif key.button in _STEERING and key.stroke is not Stroke.RELEASE:
            self._keys += 1

    def on_event(self, event: Event) -> None:
        if isinstance(event, Locked) and isinstance(event.placement, Placed):
            self._judge(event.placement)
        if isinstance(event, Locked | Held | WellReplaced):
            self._keys = 0

    def _judge(self, placed: Placed) -> None:
        say, self._lesson = self._app.say, ()
        shortest = Paths(self._game.rules, placed.board).finesse(placed.piece)
        if shortest and self._keys > len(shortest.keys):
            self.faults += 1
            counts = say("{used} keys, not {least}:", used=self._keys, least=len(shortest.keys))
            shorter = key_caps(self._app, shortest.keys) or say("just drop")
            self._lesson = Text(counts, Tone.BAD), Text(shorter, Tone.ACCENT)

    def annotate(self, player: PlayerArea) -> PlayerArea:
        tone = Tone.BAD if self.faults else Tone.DIM
        say = self._app.say
        faults = Fact(say("Finesse faults"), str(self.faults), tone, say("Faults"))
        return player._replace(
            facts=(*player.facts, faults), callouts=(*self._lesson, *player.callouts)
        )
