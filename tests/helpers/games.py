"""Games written as diagrams and words."""

from itertools import pairwise

from hypothesis import strategies as st

from chagok.blocks.game import BlocksGame
from chagok.blocks.pieces import Piece
from chagok.blocks.placements import search_for
from chagok.chains.game import ChainsGame
from chagok.chains.pair import Pair
from chagok.chains.popping import resolve
from chagok.chains.rules import USUAL_HANDLING
from chagok.core import schema
from chagok.core.events import Locked
from chagok.core.game import GameSetup
from chagok.core.inputs import Attack, Button, ButtonInput, Handling, Stroke
from chagok.core.position import Position
from chagok.match.games import RULE_SETS
from chagok.modes.catalogue import read_mode

WORDS = {
    "left": Button.LEFT,
    "right": Button.RIGHT,
    "down": Button.SOFT_DROP,
    "drop": Button.HARD_DROP,
    "cw": Button.CLOCKWISE,
    "ccw": Button.ANTICLOCKWISE,
    "half": Button.HALF_TURN,
    "hold": Button.HOLD,
    "<<": Button.LEFT_WALL,
    ">>": Button.RIGHT_WALL,
    "floor": Button.FLOOR,
    "target": Button.TARGET,
    "retire": Button.RETIRE,
    "undo": Button.UNDO,
    "redo": Button.REDO,
    "gravity": Button.GRAVITY,
}


def rows(diagram):
    """A diagram's rows from the floor up."""
    return tuple(reversed(diagram.split()))


def mode_named(mode, game):
    """A mode as it is, or from a word such as `sprint` or `sprint:goal=20`."""
    return read_mode(game, mode) if isinstance(mode, str) else mode


def last_placement(game):
    return [event for event in game.events.latest if isinstance(event, Locked)][-1].placement


def handling_in(setup, usual):
    """Take the handling out of some keywords. Its times are in ticks, as in a file."""
    return schema.read({key: setup.pop(key) for key in Handling._fields if key in setup}, usual)


def blocks(queue="", board="", rules="modern", mode="marathon", level=None, **setup):
    rules = RULE_SETS.get(rules, rules)
    handling = handling_in(setup, Handling())
    level = rules.levels.first if level is None else level
    start = Position(rows(board), queue)
    return BlocksGame(
        rules,
        GameSetup(mode_named(mode, "blocks"), level=level, handling=handling, start=start, **setup),
    )


def chains(queue="", field="", rules="tsu", mode="endless", level=1, **setup):
    handling = handling_in(setup, USUAL_HANDLING)
    start = Position(rows(field), queue.replace(" ", ""))
    mode = mode_named(mode, "chains")
    return ChainsGame(
        RULE_SETS.get(rules, rules),
        GameSetup(mode, level=level, handling=handling, start=start, **setup),
    )


def steps(script):
    """`left` taps, `+left` presses, `-left` releases, and a number waits that many ticks.

    `+left.3` is a press three tenths into the tick.
    """
    for word in script.split():
        stroke = {"+": Stroke.PRESS, "-": Stroke.RELEASE}.get(word[0], Stroke.TAP)
        name, _, tenth = word.lstrip("+-").partition(".")
        yield int(word) if word.isdigit() else ButtonInput(WORDS[name], stroke, int(tenth or 0))


def play(game, script):
    for step in steps(script) if isinstance(script, str) else script:
        game.advance(step) if isinstance(step, int) else game.apply(step)
    return game


def play_seat(match, script, seat=0):
    for step in steps(script) if isinstance(script, str) else script:
        match.advance(step) if isinstance(step, int) else match.apply(seat, step)
    return match


def cells(game):
    return sorted(game.falling.piece.cells)


PAIR_PLACES = [
    (x, turn) for x in range(6) for turn in range(4) if (x, turn) not in ((0, 3), (5, 1))
]


def pair_words(x, turn):
    """The words that drop a new tsu pair with its pivot in a column."""
    return [
        *[[], ["cw"], ["cw", "cw"], ["ccw"]][turn],
        *["left"] * (2 - x),
        *["right"] * (x - 2),
        "drop",
    ]


def after_pair(game, field, colours, x, turn):
    """The chain that a pair sets off, and the field left."""
    return resolve(
        game.grid, game.rules.scoring, game.grid.dropped(field, Pair(colours, x, 11, turn).cells)[0]
    )


def tidy_pair(game):
    def worth(place):
        steps, field = after_pair(game, game.field, game.falling.pair.colours, *place)
        joins = (field & field >> 1).bit_count() + (field & field >> game.grid.stride).bit_count()
        heights = game.grid.heights(field)
        return (
            8 * joins
            + 40 * len(steps) ** 2 * (len(steps) > 1)
            - sum(h * h for h in heights) // 3
            - heights[2]
        )

    return pair_words(*max(PAIR_PLACES, key=worth))


def tidy_move(game):
    """The words that put the falling piece somewhere sensible. Enough to finish a sprint."""
    if isinstance(game, ChainsGame):
        return tidy_pair(game)
    board, piece = game.board, game.falling.piece

    def edges(lines):
        filled = [[cell != "." for cell in f"X{line}X"] for line in lines]
        return sum(a != b for line in filled for a, b in pairwise(line))

    def cost(placement):
        after = board.with_piece(Piece(*placement[:3])).cleared()
        columns = ["".join(row[x] for row in after.rows) for x in range(board.width)]
        stacks = [column.rstrip(".") for column in columns]
        holes = "".join(stacks).count(".")
        buried = sum(len(stack.partition(".")[2]) for stack in stacks)
        walls = [99, *map(len, stacks), 99]
        depths = [min(walls[x], walls[x + 2]) - walls[x + 1] for x in range(board.width)]
        wells = sum(depth * (depth + 1) for depth in depths if depth > 0)
        dug = sum("X" in row for row in board.rows) - sum("X" in row for row in after.rows)
        height = 5 * (2 * placement.y + placement.shape.height) + 20 * len(after.rows) - 90 * dug
        return (
            height
            + 9 * edges(after.rows)
            + 15 * edges(stacks)
            + 30 * holes
            + 3 * buried
            + 4 * wells
        )

    straight = [
        found
        for found in search_for(game.rules, piece.shape.letter).placements(board)
        if board.landing(found.shape, found.x, board.ceiling) == found.y
    ]
    if not straight:
        return ["drop"]
    best = min(straight, key=cost)
    trial = BlocksGame(game.rules, game.setup)
    trial.restore(game.snapshot())
    words = ["down", "down"] if game.rules.pieces.above == 0 else []
    play(trial, " ".join(words))
    while trial.falling and trial.falling.piece.shape.cells != best.shape.cells and len(words) < 6:
        words.append("cw")
        play(trial, "cw")
    shift = best.x - trial.falling.piece.x if trial.falling else 0
    return [*words, *["left"] * -shift, *["right"] * shift, "drop"]


def tidy_play(driver, game, pieces, ticks_a_key=3):
    """Play through anything with `apply(seat, event)` and `advance`."""
    while game.pieces < pieces and not game.end:
        words = tidy_move(game) if game.falling and not getattr(game.falling, "grounded", 0) else []
        play_seat(driver, f" {ticks_a_key} ".join([*words, "1"]))


inputs = st.builds(
    ButtonInput,
    st.sampled_from([b for b in Button if b is not Button.RETIRE]),
    st.sampled_from(Stroke),
    st.just(0) | st.integers(0, 9),
)
handlings = st.builds(
    Handling,
    st.sampled_from([10, 20, 37, 60, 64, 100, 120]),
    st.sampled_from([0, 0, 3, 10, 12, 20, 30]),
    st.sampled_from([0, 1, 6, 20]),
    st.sampled_from([0, 0, 5, 10, 23, 40]),
    st.integers(0, 10),
    st.booleans(),
)
attacks = st.builds(Attack, st.integers(0, 9), st.booleans(), st.just(0))
scripts = st.lists(
    st.one_of(inputs, inputs, st.integers(1, 12), st.integers(1, 150), handlings | attacks),
    min_size=30,
    max_size=120,
)
