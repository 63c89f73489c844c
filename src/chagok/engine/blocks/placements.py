"""Every place where a piece can come to rest. `chagok/blocks/placements.py` explains the method.

Here each state and each column has a word of its own, with a bit for every row.
"""

from chagok.blocks.pieces import Piece, piece_set
from chagok.blocks.rotation import Spin
from chagok.blocks.rules import LETTERS, BlocksRules
from chagok.bots.blocks.situation import Move
from chagok.engine.bits import length, lowest
from chagok.engine.blocks.tables import CEILING, WIDTH
from chagok.engine.compiled import Array, Record, compiled, record_type

MOST_PLACEMENTS = 4 * WIDTH * CEILING // 2  # a piece rests in every other row at most
_STATE = 16  # the word for a state and a column is number `state * _STATE + x`
_WORDS = (4 * _STATE,)
SETS = record_type(
    free=_WORDS,
    reached=_WORDS,
    fresh=_WORDS,  # reached, but not yet moved on from
    turned=_WORDS,
    last_kicked=_WORDS,
    resting=(3, *_WORDS),  # with at least no spin, a mini and a full one
    found=(MOST_PLACEMENTS,),
)


@compiled
def pack(letter: int, state: int, x: int, y: int, spin: int) -> int:
    """A move as one number."""
    return letter << 14 | state << 12 | x << 8 | y << 2 | spin


@compiled
def unpack(move: int) -> tuple[int, int, int, int, int]:
    return move >> 14, move >> 12 & 3, move >> 8 & 15, move >> 2 & 63, move & 3


def as_move(rules: BlocksRules, number: int) -> Move:
    letter, state, x, y, spin = unpack(number)
    return Move(Piece(piece_set(rules).shapes[LETTERS[letter]][state], x, y), Spin(spin))


def as_number(move: Move) -> int:
    shape, x, y = move.piece
    return pack(LETTERS.index(shape.letter), shape.state, x, y, int(move.spin))


@compiled
def find_placements(
    stack: Array, letter: int, piece: Record, risen: int, after_clear: bool, sets: Record
) -> int:
    """Fill `sets.found`, and say how many there are. The stack stands on `risen` unseen rows."""
    free, fresh = sets.free, sets.fresh
    for state in range(4):
        inside = (1 << CEILING + 1 - piece.size[state, 1]) - 1
        for x in range(_STATE):
            at = state * _STATE + x
            free[at] = fresh[at] = sets.reached[at] = sets.turned[at] = sets.last_kicked[at] = 0
            sets.resting[0, at] = sets.resting[1, at] = sets.resting[2, at] = 0
        for x in range(WIDTH + 1 - piece.size[state, 0]):
            blocked = 0
            for cell in range(4):
                blocked |= stack[x + piece.cells[state, cell, 0]] >> piece.cells[state, cell, 1]
            free[state * _STATE + x] = inside & ~blocked
    _explore(piece, sets, _enter(stack, piece, risen, after_clear, sets))
    _find_resting(stack, piece, sets)

    count = 0
    for state in range(4):
        for x in range(WIDTH):
            at = state * _STATE + x
            rows = sets.resting[0, at]
            while rows:
                y = lowest(rows)
                rows &= rows - 1
                spin = (sets.resting[1, at] >> y & 1) + (sets.resting[2, at] >> y & 1)
                sets.found[count] = pack(letter, state, x, y, spin)
                count += 1
    return count


@compiled
def _enter(stack: Array, piece: Record, risen: int, after_clear: bool, sets: Record) -> int:
    """Mark where the piece starts from. Give a bit for each word of `fresh` that has any."""
    x, y = piece.entry[0], max(0, piece.entry[1] - risen)
    filled = 0
    for column in range(WIDTH):
        filled |= stack[column]
    if length(filled) + 6 <= y:  # far above the stack it gets to every state and column
        waiting = 0
        for at in range(4 * _STATE):
            sets.fresh[at] = sets.free[at] & (4 << length(filled)) - 1 & -1 << length(filled)
            waiting |= (sets.fresh[at] != 0) << at
        return waiting
    start = 1 << y & sets.free[x]
    if not start and after_clear and piece.clutch:
        above = -1 << y & sets.free[x]
        start = above & -above
    if piece.first_drop:
        start = start >> 1 & sets.free[x] or start
    sets.fresh[x] = start
    return int(1 << x if start else 0)


@compiled
def _explore(piece: Record, sets: Record, waiting: int) -> None:
    free, reached, fresh = sets.free, sets.reached, sets.fresh
    while waiting:
        at = lowest(waiting)
        waiting &= waiting - 1
        new, room = fresh[at], free[at] & ~reached[at]
        for rows in 1, 2, 4, 8, 16, 32:  # soft drops, by doubling distances
            new |= new >> rows & room
            room &= room >> rows
        reached[at] |= new
        fresh[at] = 0
        state, x = divmod(at, _STATE)
        for beside in at - 1, at + 1:
            arrived = new & free[beside] & ~reached[beside]  # beyond a wall, nothing is free
            fresh[beside] |= arrived
            waiting |= (arrived != 0) << (beside & 63)
        for way in range(2):
            left, kicks = new, piece.kick_count[state, way]
            for kick in range(kicks):
                dx, dy = piece.kicks[state, way, kick, 0], piece.kicks[state, way, kick, 1]
                if not 0 <= x + dx < WIDTH:
                    continue
                after = (state + 1 + 2 * way & 3) * _STATE + x + dx
                # Going up by 8 first makes every shift one to the left, whatever its sign.
                landed = left << 8 + dy >> 8 & free[after]
                left ^= landed << 8 - dy >> 8
                sets.turned[after] |= landed
                if 0 < kick == kicks - 1:
                    sets.last_kicked[after] |= landed
                arrived = landed & ~reached[after]
                fresh[after] |= arrived
                waiting |= (arrived != 0) << after
                if not left:
                    break


@compiled
def _find_resting(stack: Array, piece: Record, sets: Record) -> None:
    free = sets.free
    for state in range(4):
        for x in range(WIDTH):
            at, twin = state * _STATE + x, piece.twin[state] * _STATE + x
            rests = sets.reached[at] & ~(free[at] << 1)
            mini = full = 0
            if piece.spins_by_corners and rests:
                a, b = _corner(stack, piece, state, x, 0), _corner(stack, piece, state, x, 1)
                c, d = _corner(stack, piece, state, x, 2), _corner(stack, piece, state, x, 3)
                mini = a & b & (c | d) | c & d & (a | b)
                full = mini & (a & b | sets.last_kicked[at])
            if piece.spins_when_wedged:
                mini |= ~(free[at] >> 1 | free[at + 1] | (free[at - 1] if x else 0))
            sets.resting[0, twin] |= rests
            sets.resting[1, twin] |= rests & sets.turned[at] & mini
            sets.resting[2, twin] |= rests & sets.turned[at] & full


@compiled
def _corner(stack: Array, piece: Record, state: int, x: int, number: int) -> int:
    """The rows in which a T has this corner filled. The walls and the floor are."""
    column, dy = x + piece.corners[state, number, 0], piece.corners[state, number, 1]
    return int((stack[column] << 1 | 1) >> dy + 1 if 0 <= column < WIDTH else -1)


@compiled
def clear_rows(stack: Array) -> int:
    """Take the full rows out of a stack, and give a bit for each."""
    full = -1
    for x in range(WIDTH):
        full &= stack[x]
    rows = full
    while rows:
        below = (1 << length(rows) - 1) - 1
        rows &= below
        for x in range(WIDTH):
            stack[x] = stack[x] & below | stack[x] >> 1 & ~below
    return full
