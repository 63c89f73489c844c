"""A task is a position and a goal. Its guide knows a way there, for outlines and hints."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from chagok.bots.game_bot import Move
from chagok.bots.games import bot_for
from chagok.core.game import End, Game
from chagok.core.inputs import Button, ButtonInput, Handling
from chagok.core.position import Cells, Position
from chagok.core.slices import finish
from chagok.match.games import Rules
from chagok.match.match import Match
from chagok.match.practice import PracticeMatch
from chagok.match.setup import Seat, solo_setup
from chagok.modes.aims import Goal
from chagok.modes.mode import Mode
from chagok.modes.task import TaskMode

MOST_MOVES = 100  # in a task, even one whose pieces never run out
Stage = tuple[tuple[str, ...], str]  # see `stage_of`
_BLOCKS_ALIKE = str.maketrans("IJLOSTZ", "X" * 7)


class Assist(Enum):
    """How much a player is helped. Lesson files use these words."""

    WATCH = "watch"  # the guide plays
    OUTLINES = "outlines"  # a piece that misses them comes back
    ALONE = "alone"


class Guide(ABC):
    """It is asked only while there is a piece in hand."""

    @abstractmethod
    def next_move(self, match: Match) -> Move | None:
        """None if it knows no way on from here."""

    def outlines(self, match: Match) -> Cells:
        """What to build. As a rule, that is only the next piece."""
        move = self.next_move(match)
        return cells_of(match, move) if move else ()

    def allows(self, match: Match) -> bool:
        """Whether the player has kept to the outlines."""
        return self.next_move(match) is not None


class NoGuide(Guide):
    def next_move(self, match: Match) -> Move | None:
        return None


class Task(NamedTuple):
    rules: Rules
    start: Position
    goal: Goal
    guide: Guide
    seed: int = 0  # for a start with no pieces of its own
    incoming: int = 0
    gravity: bool = False
    own_mode: Mode | None = None  # for an endless drill, in place of a goal

    def begin(self, handling: Handling | None = None) -> PracticeMatch:
        rules, mode = self.rules, self.own_mode or TaskMode(self.goal, self.incoming, self.gravity)
        seat = Seat(rules, self.seed, rules.starting_levels[0], handling or Handling(), self.start)
        return PracticeMatch(solo_setup(mode, seat))


class Solution(Guide):
    """One list of moves. A player who leaves it gets no help until they are back on it."""

    def __init__(self, rules: Rules, start: Position, goal: Goal, moves: Sequence[Move]) -> None:
        self._task, self._in_order = Task(rules, start, goal, self), moves

    @cached_property
    def _moves(self) -> dict[Stage, Move]:
        """They are played through only when first asked for, as most puzzles get no hint."""
        match, found = self._task.begin(), {}
        for move in self._in_order:
            stage = stage_of(match.game)
            if not play_move(match, move):
                break
            found[stage] = move
        return found

    def next_move(self, match: Match) -> Move | None:
        return self._moves.get(stage_of(match.games[0]))


def stage_of(game: Game) -> Stage:
    """What is in the well, and which pieces are still to play.

    It does not matter which of them is held, or in Blocks which piece filled which cell.
    """
    position = game.position(ahead=MOST_MOVES)
    return filled_cells(position.rows), "".join(sorted(position.hold + position.queue))


def filled_cells(rows: Iterable[str]) -> tuple[str, ...]:
    """With the pieces of Blocks all alike. The colours of Chains have other letters, and stay."""
    return tuple([row.translate(_BLOCKS_ALIKE) for row in rows])


def cells_of(match: Match, move: Move) -> Cells:
    bot = bot_for(_game_name(match))
    return bot.cells(bot.see(match, 0), move)


def keys_for(match: Match, move: Move) -> list[Button] | None:
    """From where the piece is now, up to the drop. None if it can no longer get there."""
    return finish(bot_for(_game_name(match)).keys(match.games[0], move))


def play_move(match: Match, move: Move) -> bool:
    """Press a move's keys, and wait for the next piece. False if the move cannot be made."""
    keys = None if match.end else keys_for(match, move)
    if keys is None:
        return False
    for button in *keys, Button.HARD_DROP:
        match.apply(0, ButtonInput(button))
    game = match.games[0]
    while not (game.in_hand or match.end):
        match.advance(match.next_change() or 1)
    return True


def play_through(task: Task) -> PracticeMatch:
    """The match after the guide has played it as far as it can."""
    match = task.begin()
    for _ in range(MOST_MOVES):
        move = None if match.end else task.guide.next_move(match)
        if not move or not play_move(match, move):
            break
    return match


def is_solved(match: Match) -> bool:
    return match.end is End.GOAL


def _game_name(match: Match) -> str:
    return match.setup.seats[0].rules.game
