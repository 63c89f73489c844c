"""Makes the drill "extend this chain by two", backwards: a chain is grown, and then cut back.

To grow a chain by a step, four cells of one colour are pushed into the field, lifting what is above
them. If only they pop, everything falls back to where it was, and the old chain follows.
"""

from chagok.blocks.pieces import Squares, piece_set
from chagok.blocks.rulesets import MODERN
from chagok.bots.chains.situation import Move
from chagok.chains.field import grid_for
from chagok.chains.rules import COLOURS
from chagok.chains.triggers import longest_chain
from chagok.core.position import Position
from chagok.core.prng import Prng
from chagok.learn.task import Solution, Task
from chagok.match.games import GAMES
from chagok.modes.aims import read_goal

RULES = GAMES["chains"].default_rules
GRID = grid_for(RULES.well)
HIGHEST = 9  # rows, so that a pair can pass over every column
PAIRS = 3  # as many as the player can see
TRIES = 300
# Every way for four cells to touch is the shape of a piece of Blocks.
_GROUPS = sorted({shape.cells for shapes in piece_set(MODERN).shapes.values() for shape in shapes})
Columns = list[str]  # each from the floor up


def extending_round(seed: int, steps: int) -> Task:
    """A field that is ready for a chain of so many steps, and pairs that make it two longer."""
    chance = Prng(seed, 1)
    while True:
        whole = _grown(chance, steps + 2)
        for _ in range(TRIES // 10 if whole else 0):
            columns, queue, moves = _cut_back(chance, whole)
            ready = longest_chain(RULES, _field(columns), 2) if moves else None
            if ready and ready.length == steps:
                start = Position(GRID.rows(_field(columns)), queue)
                goal = read_goal({"chain": steps + 2}, "chains")
                return Task(RULES, start, goal, Solution(RULES, start, goal, moves))


def _field(columns: Columns) -> int:
    return sum(GRID.cell(x, y, c) for x, column in enumerate(columns) for y, c in enumerate(column))


def _grown(chance: Prng, steps: int) -> Columns:
    """A field that goes off by itself. It is empty if there turns out to be no room."""
    columns = [""] * GRID.width
    for _ in range(steps):
        tries = (_with_group(chance, columns) for _ in range(TRIES))
        columns = next((longer for longer in tries if longer), [])
        if not columns:
            break
    return columns


def _with_group(chance: Prng, columns: Columns) -> Columns:
    """With four more cells at random, which are all that pops. Empty if they are not."""
    group: Squares = _GROUPS[chance.below(len(_GROUPS))]
    left = chance.below(GRID.width - max(x for x, _ in group))
    bottom = chance.below(len(columns[left]) + 1)
    colour, longer, added = COLOURS[chance.below(RULES.pairs.colours)], columns.copy(), 0
    for dx, dy in group:  # which go up each column in turn
        x, y = left + dx, bottom + dy
        if y > len(longer[x]) or len(longer[x]) == HIGHEST:
            return []
        longer[x] = longer[x][:y] + colour + longer[x][y:]
        added |= GRID.cell(x, y, colour)
    return longer if GRID.popping(_field(longer)) == added else []


def _cut_back(chance: Prng, whole: Columns) -> tuple[Columns, str, list[Move]]:
    """Take pairs off the top at random. There are no moves if that would pop too soon."""
    columns, queue, moves = whole.copy(), "", list[Move]()
    for _ in range(PAIRS):
        choices = [Move(x, turn) for x in range(GRID.width) for turn in (0, 1)]
        for move in chance.shuffled(choices):
            shorter, pair = _without_pair(columns, move)
            if pair and not GRID.popping(_field(shorter)):
                columns, queue, moves = shorter, pair + queue, [move, *moves]
                break
        else:
            return columns, "", []
    return columns, queue, moves


def _without_pair(columns: Columns, move: Move) -> tuple[Columns, str]:
    """The field before a move, and its pair. There is none if the columns are too low."""
    shorter, pair = columns.copy(), ""
    for x in move.x + move.turn, move.x:  # the partner is above the pivot, or to its right
        if x >= GRID.width or not shorter[x]:
            return columns, ""
        shorter[x], pair = shorter[x][:-1], shorter[x][-1] + pair
    return shorter, pair
