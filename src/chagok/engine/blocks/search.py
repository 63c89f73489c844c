"""Looking ahead through one queue of pieces, with hold.

As in `chagok/bots/blocks/search.py`, a node's worth is the reward for its moves and the worth of
its stack. Garbage that is not cancelled rises under the stack. Nobody can know where its holes will
be, so it counts as solid.
"""

from typing import NamedTuple

import numpy as np

from chagok.blocks.rules import GARBAGE, LETTERS
from chagok.bots.blocks.situation import Situation
from chagok.engine.beam import Beam, is_new, is_worth_keeping, make_room, mixed
from chagok.engine.bits import count
from chagok.engine.blocks.judge import worth_of
from chagok.engine.blocks.placements import SETS, clear_rows, find_placements, unpack
from chagok.engine.blocks.tables import (
    ADDS,
    ENDS,
    LONGEST_STREAK,
    WIDTH,
    columns_of,
)
from chagok.engine.compiled import Array, Record, compiled, record_type

PATIENCE = 98  # per cent. Later rewards count for less, or there would always be time for them
MOVES_KEPT = 7
NO_PIECE = -1
_T, _I = LETTERS.index("T"), LETTERS.index("I")
_NODE = record_type(
    stack=(WIDTH,),
    path=(MOVES_KEPT,),
    worth=(),
    reward=(),
    hold=(),
    combo=(),  # these two are counted from 0 for no streak
    back_to_back=(),
    burst=(),  # the rows of attack of the last few pieces
    garbage=(),  # rows of it, at the bottom of the stack
    incoming=(),
    risen=(),
)


class Tables(NamedTuple):
    pieces: Array
    attacks: Record
    weights: Record
    rivals_room: int


class Turn(NamedTuple):
    """What is the same for every node of one move."""

    made: int
    coming: int
    may_hold: bool
    patience: int  # per cent of a reward that counts by now
    only: int  # if not negative, the one move that may be made
    clear_in: int  # if not 0, only moves that may clear the well with so many pieces in all


def root_of(situation: Situation, hold: str) -> Array:
    root = np.zeros(1, _NODE)
    root["stack"], root["incoming"] = columns_of(situation.board), situation.incoming
    root["hold"] = LETTERS.index(hold) if hold else NO_PIECE
    root["combo"], root["back_to_back"] = (min(n + 1, LONGEST_STREAK) for n in situation.streaks)
    root["garbage"] = len([row for row in situation.board.rows if GARBAGE in row])
    return root


class FirstMove(NamedTuple):
    may_hold: bool = True
    only: int = -1


class Search:
    def __init__(
        self, nodes: Array, width: int, tables: Tables, queue: str, first: FirstMove
    ) -> None:
        self.beam = Beam(nodes, width)
        self.made = 0  # pieces of the queue
        self._tables, self._queue, self._first = tables, queue, first
        self._room = np.zeros(1, SETS)[0], np.zeros(2, _NODE), np.zeros(WIDTH, np.int64)

    def advance(self, clear_in: int = 0) -> None:
        made = self.made
        may_hold, only = FirstMove() if made else self._first
        patience = 100 * PATIENCE**made // 100**made
        turn = Turn(made, LETTERS.index(self._queue[made]), may_hold, patience, only, clear_in)
        self.beam.advance(_expand, *self._room, *self._tables, turn)
        self.made += 1

    def going_on(self, more: str, width: int) -> "Search":
        """A search from where this one has come to, with more pieces in its queue."""
        other = Search(
            self.beam.nodes, max(1, width), self._tables, self._queue + more, self._first
        )
        other.made = self.made
        return other

    def perfect_clear(self, pieces: int) -> list[int]:
        """The moves with which so many pieces empty the well, if any are found."""
        while self.made < pieces and len(self.beam.nodes):
            self.advance(pieces)
        cleared = self.beam.nodes[self.beam.nodes["risen"] == 0]
        return list(cleared["path"][0, :pieces].tolist()) if len(cleared) else []


@compiled
def _expand(
    parents: Array,
    children: Array,
    heap: Array,
    table: Array,
    sets: Record,
    spare: Array,
    heights: Array,
    pieces: Array,
    attacks: Record,
    weights: Record,
    rivals_room: int,
    turn: Turn,
) -> None:
    child, judged = spare[0], spare[1].stack
    for parent in parents:
        for letter, hold in (turn.coming, parent.hold), (parent.hold, turn.coming):
            piece = pieces[letter]
            found = find_placements(
                parent.stack, letter, piece, parent.risen, parent.combo > 0, sets
            )
            if turn.only >= 0:  # a person may have reached it by a half turn
                sets.found[0], found = turn.only, turn.only >> 14 == letter
            for n in range(found):
                move = sets.found[n]
                if not _play(parent, child, move, piece, attacks, weights, rivals_room, turn):
                    continue
                child.hold = hold
                for x in range(WIDTH):
                    judged[x] = child.stack[x]
                worth = child.reward + _worth_of_prospects(child, attacks, weights)
                worth += worth_of(judged, heights, child.risen + child.incoming, weights)
                if is_worth_keeping(heap, worth) and (
                    not turn.made or is_new(table, _key_of(child), child.reward)
                ):
                    child.worth = worth
                    for made in range(MOVES_KEPT):
                        child.path[made] = move if made == turn.made else parent.path[made]
                    children[make_room(heap, worth)] = child
            # A piece that cannot come in ends the game before it can be held.
            tops_out = not found and turn.only < 0
            if tops_out or not turn.may_hold or parent.hold in (NO_PIECE, turn.coming):
                break


@compiled
def _play(
    parent: Record,
    child: Record,
    move: int,
    piece: Record,
    attacks: Record,
    weights: Record,
    rivals_room: int,
    turn: Turn,
) -> bool:
    """Make `child` what this move leads to. False if it loses."""
    letter, state, left, bottom, spin = unpack(move)
    stack, cells, over = child.stack, 0, 0
    for x in range(WIDTH):
        stack[x] = parent.stack[x]
        cells += count(stack[x])
    for cell in range(4):
        x, y = left + piece.cells[state, cell, 0], bottom + piece.cells[state, cell, 1]
        over |= parent.stack[x] >> y
        stack[x] |= 1 << y
    if turn.clear_in:
        # The rows that are left are those that the cells and the pieces still to come will fill.
        rows_left = (cells + 4 * (turn.clear_in - turn.made)) // WIDTH
        if bottom + piece.size[state, 1] > rows_left:
            return False
    full = clear_rows(stack)
    lines = count(full)
    gain = weights.soft_drop * (over != 0)
    gain += weights.wasted_t * (letter == _T and not (spin == 2 and lines))
    gain += weights.wasted_i * (letter == _I and lines < 4)
    child.back_to_back, child.garbage = parent.back_to_back, parent.garbage
    if not lines:
        rising = min(parent.incoming, attacks.most_rising)
        child.incoming, child.risen = parent.incoming - rising, parent.risen + rising
        child.combo, child.burst, child.reward = 0, parent.burst // 2, parent.reward + gain
        return bool(bottom + parent.risen < attacks.fatal_row)

    perfect = int(cells + 4 == lines * WIDTH and not parent.risen)
    dug = count(full & (1 << parent.garbage) - 1)
    sent = attacks.rows[
        lines, spin, perfect, min(dug, 1), min(parent.back_to_back, 1), parent.combo
    ]
    effect = attacks.effects[lines, spin, perfect]
    if effect == ENDS:
        sent += attacks.surge[parent.back_to_back]
        child.back_to_back = 0
    elif effect == ADDS:
        child.back_to_back = min(parent.back_to_back + 1, LONGEST_STREAK)
    cancelled = min(sent, parent.incoming)
    child.incoming, child.risen = parent.incoming - cancelled, parent.risen
    child.combo, child.garbage = min(parent.combo + 1, LONGEST_STREAK), parent.garbage - dug
    child.burst = parent.burst + sent - cancelled

    plain = weights.single, weights.double, weights.triple, weights.quad
    spun = weights.spin_single, weights.spin_double, weights.spin_triple, weights.quad
    gain += spun[lines - 1] if spin == 2 else weights.mini if spin else plain[lines - 1]
    gain += weights.attack * sent + weights.cancel * cancelled + weights.perfect * perfect
    gain += weights.burst * sent * min(parent.burst, WIDTH) + weights.garbage_line * dug
    near = _near_the_top(child.burst, rivals_room) - _near_the_top(parent.burst, rivals_room)
    gain += weights.finishing * near
    child.reward = parent.reward + (gain * turn.patience // 100 if gain > 0 else gain)
    return True


@compiled
def _near_the_top(burst: int, rivals_room: int) -> int:
    """How many of a burst's rows fill the last four of the rival's room, or four beyond it."""
    return max(0, min(burst - rivals_room + 4, 8))


@compiled
def _worth_of_prospects(node: Record, attacks: Record, weights: Record) -> int:
    return int(
        weights.back_to_back * (node.back_to_back > 0)
        + weights.attack * attacks.surge[node.back_to_back]
        + weights.combo * node.combo
        + weights.t_in_hold * (node.hold == _T)
        + weights.i_in_hold * (node.hold == _I)
    )


@compiled
def _key_of(node: Record) -> int:
    key = node.hold + 1 | node.combo << 8 | node.back_to_back << 16 | node.risen << 24
    for x in range(WIDTH):
        key = mixed(key, node.stack[x] << 24)
    return int(key)
