"""Searching one queue of pairs, for the best chain that each first move can lead to."""

from collections.abc import Sequence

import numpy as np

from chagok.bots.chains.situation import Move
from chagok.chains.field import LETTERS
from chagok.engine.beam import Beam, is_new, is_worth_keeping, make_room, mixed
from chagok.engine.chains.field import (
    ENTRY,
    HEIGHT,
    NUISANCE,
    ROWS_KEPT,
    WIDTH,
    Field,
    from_rules,
    height_of,
    scored_chain_of,
    with_cell,
)
from chagok.engine.chains.judge import measure, open_columns, worth_of
from chagok.engine.compiled import Array, Record, compiled, record_type

MOVES = [Move(x, turn) for turn in range(4) for x in range(WIDTH)]  # by their numbers
_MOVE_BITS, _MOVES_KEPT = 5, 6
_MOVE = (1 << _MOVE_BITS) - 1
_MAIN_CHAIN = 5  # steps. The search does not go on after a chain so long
_HARASS_WITHIN = 5  # pairs
_NODE = record_type(
    field=(2, 3),
    worth=(),
    reward=(),
    path=(),  # the numbers of the first few moves, with the first in the lowest bits
    ticks=(),  # that the moves have taken
    incoming=(),
    harassed=(),  # thousandths that a short attack on the way adds to the worth of a chain
)
# For each first move, the best chain so far and the way to it.
_FOUND = record_type(value=(), points=(), steps=(), path=(), wait=())


class Search:
    def __init__(self, field: int, plan: Record, width: int, queue: Sequence[str]) -> None:
        """`plan` is from `tactics.py`, and `queue` begins with the pair in hand."""
        root = np.zeros(1, _NODE)
        root["field"], root["incoming"] = from_rules(field), plan["incoming"]
        self.beam = Beam(root, max(width, len(MOVES)))
        self.found = np.zeros(len(MOVES), _FOUND)
        self.made = 0
        self._plan, self._queue = plan, queue
        self._heights = np.zeros((2, WIDTH), np.int64)

    def advance(self, scoring: Record, weights: Record, only: int = -1) -> None:
        """Try every place for the next pair, or only the move with this number."""
        pair = tuple([LETTERS.index(letter) + 1 for letter in self._queue[self.made]])
        known = self._plan, scoring, weights
        self.beam.advance(_expand, self._heights, self.found, pair, self.made, only, *known)
        self.made += 1


def first_moves(paths: Array) -> Array:
    return paths & _MOVE


def moves_on(path: int, count: int) -> tuple[Move, ...]:
    return tuple([MOVES[path >> n * _MOVE_BITS & _MOVE] for n in range(min(count, _MOVES_KEPT))])


@compiled
def _expand(
    parents: Array,
    children: Array,
    heap: Array,
    table: Array,
    heights: Array,
    found: Array,
    pair: tuple[int, int],
    made: int,
    only: int,
    plan: Record,
    scoring: Record,
    weights: Record,
) -> None:
    before, after = heights[0], heights[1]
    turns = 2 if pair[0] == pair[1] and only < 0 else 4  # two alike look the same upside down
    for parent in parents:
        words = parent.field
        start = (words[0, 0], words[0, 1], words[0, 2]), (words[1, 0], words[1, 1], words[1, 2])
        measure(start, before)
        left, right = open_columns(before, plan.highest)
        for move in range(turns * WIDTH):
            turn, x = divmod(move, WIDTH)
            other = x + (turn == 1) - (turn == 3)
            if move != only and (only >= 0 or min(x, other) < left or max(x, other) > right):
                continue
            field, lost = _dropped(start, x, other, turn, pair)
            steps, popped, points, field = scored_chain_of(field, scoring)
            split = abs(before[x] - before[other])
            ticks = parent.ticks + plan.ticks_a_pair + plan.fall[split] + steps * plan.ticks_a_step
            sent = (points // plan.points_for_one + plan.bonus) * (steps > 0)
            incoming = max(0, parent.incoming - sent)
            if incoming and ticks > plan.falls_in:
                field = _buried(field, min(incoming, plan.most_falling), made)
                incoming = max(0, incoming - plan.most_falling)
            if height_of(field, ENTRY) >= HEIGHT:
                continue
            path = parent.path | (move << made * _MOVE_BITS if made < _MOVES_KEPT else 0)
            if steps:
                value = _value(steps, points, made, parent.harassed, plan)
                best = found[path & _MOVE]
                if value > best.value:
                    best.value, best.points, best.steps = value, points, steps
                    best.path, best.wait = path, made
                if steps >= _MAIN_CHAIN and made:
                    continue

            reward = parent.reward + weights.split * (split > 0)
            harassed = parent.harassed
            if sent >= plan.harass and steps <= 3 and made < _HARASS_WITHIN and not harassed:
                harassed = plan.harass_gain * (2 * _HARASS_WITHIN - made) // (2 * _HARASS_WITHIN)
                reward += weights.chain * steps  # or it would soon fall out of the beam
            else:
                reward += weights.wasted * (popped + lost)
            key = incoming
            for half in field:
                key = mixed(mixed(mixed(key, half[0]), half[1]), half[2])
            if made and not is_new(table, key, reward):
                continue
            measure(field, after)
            worth = reward + worth_of(field, after, plan.highest, weights)
            if is_worth_keeping(heap, worth):
                child = children[make_room(heap, worth)]
                for bit in range(3):
                    child.field[0, bit], child.field[1, bit] = field[0][bit], field[1][bit]
                child.worth, child.reward, child.path = worth, reward, path
                child.ticks, child.incoming = ticks, incoming
                child.harassed = harassed


@compiled
def _dropped(
    field: Field, x: int, other: int, turn: int, pair: tuple[int, int]
) -> tuple[Field, int]:
    """The field with a pair on it, and how many of its cells were lost over the top."""
    first, second = (pair[1], pair[0]) if turn == 2 else pair
    lost = 0
    for column, code in (x, first), (other, second):
        y = height_of(field, column)
        if y < ROWS_KEPT:
            field = with_cell(field, column, y, code)
        else:
            lost += 1
    return field, lost


@compiled
def _buried(field: Field, nuisance: int, guess: int) -> Field:
    """Nobody can know where a part of a row will fall, so its first column is a guess."""
    for n in range(nuisance):
        x = (guess + n) % WIDTH
        y = height_of(field, x)
        if y < ROWS_KEPT:
            field = with_cell(field, x, y, NUISANCE)
    return field


@compiled
def _value(steps: int, points: int, wait: int, harassed: int, plan: Record) -> int:
    """A chain that is enough counts as the whole goal. Of two that are alike, take the sooner."""
    value = points * (1000 + harassed) // 1000
    value = plan.goal if points >= plan.enough[steps] else min(value, plan.goal)
    return int(value * (1000 - plan.haste * wait - plan.doubt * (wait >= plan.in_sight)) // 1000)
