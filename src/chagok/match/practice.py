"""A game in which moves can be taken back, and the well edited. All of it replays."""

from typing import Any

from chagok.core.game import GameSetup, Snapshot
from chagok.core.inputs import HOLDABLE, Button, ButtonInput, Edit, Handling, Input, Stroke
from chagok.core.position import Position
from chagok.core.problem import Problem
from chagok.core.text import stack_of
from chagok.match.games import Rules, game_of
from chagok.match.match import Match
from chagok.match.setup import Setup
from chagok.match.setup_table import checked_position
from chagok.modes.catalogue import TRIAL

# A pile of turns is None, or a list of two: the top turn's snapshot, and the pile beneath it.
# Adding a turn changes no earlier pile, so a snapshot of the match can keep one without a copy.
Pile = list[Any] | None


def start_match(setup: Setup) -> Match:
    """A match of whichever class this set-up needs."""
    if setup.online:
        from chagok.match.online import OnlineMatch

        return OnlineMatch(setup)
    return PracticeMatch(setup) if setup.mode.can_undo else Match(setup)


def playable(position: Position, rules: Rules, seed: int = 0) -> Position:
    """The same position, if a game can go on from it."""
    position = checked_position(position, rules)
    if not _has_room(position, rules, seed):
        raise Problem("the stack leaves no room for the first piece")
    return position


def with_room(position: Position, rules: Rules, seed: int = 0) -> Position:
    """The same position, but for any cells that leave no room for the first piece.

    A lost game's last board has such cells. Rows come off the top until the piece fits, and then
    each cell that the player could see goes back, unless it is in the way.
    """
    whole = position = checked_position(position, rules)
    while position.rows and not _has_room(position, rules, seed):
        position = position._replace(rows=stack_of(position.rows[:-1]))
    width, height = rules.size
    for y in range(len(position.rows), min(height, len(whole.rows))):
        for x, cell in enumerate(whole.rows[y]):
            rows = [*position.rows, *["." * width] * (y + 1 - len(position.rows))]
            rows[y] = rows[y][:x] + cell + rows[y][x + 1 :]
            fuller = position._replace(rows=stack_of(rows))
            if _has_room(fuller, rules, seed):
                position = fuller
    return position


def _has_room(position: Position, rules: Rules, seed: int) -> bool:
    setup = GameSetup(TRIAL, seed, rules.starting_levels[0], start=position)
    return not game_of(rules).start(rules, setup).end


def edit_to(position: Position) -> Edit:
    """The input that sets up this position."""
    return Edit(position.rows, position.queue, position.hold)


class PracticeMatch(Match):
    """Undo, redo and edits are inputs, so practice is recorded and continued like any game.

    A snapshot is kept of the start of each turn, and undo goes back to one. The match's clock runs
    on, while its game's clock goes back with it.
    """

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

    def apply(self, seat: int, given: Input) -> None:
        if self.end:
            return
        pressed = None
        if isinstance(given, ButtonInput) and given.stroke is not Stroke.RELEASE:
            pressed = given.button
        if isinstance(given, Edit):
            position = Position(given.rows, given.queue, hold=given.hold)
            self.game.edit(edit_to(checked_position(position, self.setup.seats[0].rules)))
            self._begin_turn()
        elif pressed is Button.UNDO:
            self._undo()
        elif pressed is Button.REDO:
            self._redo()
        elif pressed is Button.GRAVITY:
            self.game.set_floating(not self.game.floating)
        else:
            if isinstance(given, Handling):
                self._handling[0] = given
            self.game.apply(given)
        self._follow()

    def advance(self, ticks: int) -> None:
        while ticks > 0 and (wait := self.game.next_change()):
            passing = min(wait, ticks)
            self.game.advance(passing)
            self.tick += passing
            ticks -= passing
            self._follow()

    def _follow(self) -> None:
        """Notice if the game has ended, or has begun a new turn."""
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

    def take_back(self) -> None:
        """Undo, even once the game has ended. This is no input, so no replay can hold it."""
        if self.end:
            self.restart_turn()
        else:
            self._undo()

    def restart_turn(self) -> None:
        """Likewise, go back to when the latest piece appeared."""
        self._return_to_turn()
        self.end = None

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
        return super().snapshot() | {
            "past": self._past,
            "turn": self._turn,
            "future": self._future,
            "pieces": self._pieces,
            "moves": self._moves,
            "floating": self.game.floating,
        }

    def restore(self, snapshot: Snapshot) -> None:
        self._past, self._future = snapshot["past"], snapshot["future"]
        self._turn, self._pieces = snapshot["turn"], snapshot["pieces"]
        self._moves = snapshot["moves"]
        self.game.floating = snapshot["floating"]
        super().restore(snapshot)
