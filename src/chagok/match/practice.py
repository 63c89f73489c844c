"""A game in which moves can be taken back, and the well edited. All of it replays."""

from typing import Any

from chagok.core.game import TRIAL, GameSetup, Position, Snapshot
from chagok.core.inputs import HOLDABLE, Button, ButtonInput, Edit, Handling, Input, Stroke
from chagok.core.problem import Problem
from chagok.match.games import Rules, start_game
from chagok.match.match import Match
from chagok.match.setup import Setup, checked_position

# A snapshot and the rest of the pile, or None. Piles share their tails, so a copy is free.
Pile = list[Any] | None


def start_match(setup: Setup) -> Match:
    if setup.online:
        from chagok.match.online import OnlineMatch

        return OnlineMatch(setup)
    return PracticeMatch(setup) if setup.mode_for(setup.seats[0]).practice else Match(setup)


def playable(position: Position, rules: Rules, seed: int = 0) -> Position:
    """The same position, if a game can go on from it."""
    position = checked_position(position, rules)
    if start_game(rules, GameSetup(TRIAL, seed, rules.starting_levels[0], start=position)).end:
        raise Problem("the stack leaves no room for the first piece")
    return position


class PracticeMatch(Match):
    """The match's clock runs on while its game's goes back with each undo."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.game = self.games[0]
        self._moves = 0
        self._past: Pile = None
        self._future: Pile = None
        self._turn = self.game.snapshot()  # as this turn began
        self._pieces = self.game.pieces

    @property
    def moves(self) -> int:
        return self._moves

    def apply(self, seat: int, event: Input) -> None:
        if self.end:
            return
        pressed = (
            event.button if isinstance(event, ButtonInput) and event[1] != Stroke.RELEASE else None
        )
        if isinstance(event, Edit):
            position = Position(event.rows, event.queue, hold=event.hold)
            rows, queue, _, hold = checked_position(position, self.setup.seats[0].rules)
            self.game.edit(Edit(rows, queue, hold))
            self._begin_turn()
        elif pressed is Button.UNDO:
            self._undo()
        elif pressed is Button.REDO:
            self._redo()
        elif pressed is Button.GRAVITY:
            self.game.set_floating(not self.game.floating)
        else:
            if isinstance(event, Handling):
                self._handling[0] = event
            self.game.apply(event)
        self._follow()

    def advance(self, ticks: int) -> None:
        while ticks > 0 and (wait := self.game.next_change()):
            passing = min(wait, ticks)
            self.game.advance(passing)
            self.tick += passing
            ticks -= passing
            self._follow()

    def _follow(self) -> None:
        self.end = self.game.end
        if self.game.in_hand and self.game.pieces != self._pieces:
            self._begin_turn()

    def _begin_turn(self) -> None:
        self._past, self._future = [self._turn, self._past], None
        self._turn, self._pieces = self.game.snapshot(), self.game.pieces
        self._moves += 1

    def _undo(self) -> None:
        while not self.game.in_hand and not self.end:
            # A chain is played out first, so that there is a turn after it to redo.
            self.game.advance(self.game.next_change() or 1)
            self._follow()
        if self._past:
            self._future = [self._turn, self._future]
            self._turn, self._past = self._past
        self._return_to_turn()

    def _redo(self) -> None:
        if self._future and self.game.pieces == self._pieces:
            self._past = [self._turn, self._past]
            self._turn, self._future = self._future
            self._return_to_turn()

    def _return_to_turn(self) -> None:
        game = self.game
        game.restore(self._turn)
        game.set_floating(game.floating)
        # The keys that were down then are not down now.
        for button in HOLDABLE:
            game.apply(ButtonInput(button, Stroke.RELEASE))
        game.apply(self._handling[0])
        self._pieces = game.pieces
        self._moves += 1

    def snapshot(self) -> Snapshot:
        history = [self._past, self._turn, self._future, self._pieces, self._moves]
        return [super().snapshot(), history, self.game.floating]

    def restore(self, snapshot: Snapshot) -> None:
        match, history, self.game.floating = snapshot
        self._past, self._turn, self._future, self._pieces, self._moves = history
        super().restore(match)
