"""A Blocks rule set is data. The defaults here are the `modern` rules."""

from typing import Annotated, NamedTuple

from chagok.blocks.own_pieces import OwnPiece, OwnPieces
from chagok.core.own_mode import NO_PLAN, ModePlan
from chagok.core.problem import Phrase
from chagok.core.rules import Added, OnlyIfUsed
from chagok.core.schema import Flag, Kind, ListOf, OneOf, ShortText, TableOf, WholeNumber

LETTERS = "IOTSZJL"
GARBAGE = "X"
HIDDEN_ROWS = 20
ONE_TICK = 1000  # gravity is counted in thousandths of a tick
TURNS = ("0R", "R0", "R2", "2R", "2L", "L2", "L0", "0L", "02", "20", "RL", "LR")

Offsets = tuple[tuple[int, int], ...]
KickTable = tuple[Offsets, ...]  # in the order of TURNS


class Drawing(Kind):
    """One state of a piece in its box, such as ".#./###/..."."""

    def allowed(self) -> Phrase:
        return Phrase("four # in up to four rows of up to four . and #, with / between rows")

    def read(self, value: object, key: str) -> str:
        if isinstance(value, str):
            drawing = "".join(value.split())
            rows = drawing.split("/")
            fits = len(rows) <= 4 and all(len(row) <= 4 for row in rows)
            if fits and drawing.count("#") == 4 and not drawing.strip(".#/"):
                return drawing
        raise self.refuse(value, key)


class States(ListOf):
    def allowed(self) -> Phrase:
        return Phrase("a list of {count}, each {item}", count="1, 2, 4", item=self.item.allowed())

    def read(self, value: object, key: str) -> tuple[str, ...]:
        states = super().read(value, key)
        if len(states) == 3:
            raise self.refuse(value, key)
        return states


def spun(drawing: str) -> tuple[str, ...]:
    """The four states of a piece whose whole box turns clockwise."""
    states = [drawing]
    for _ in range(3):
        columns = zip(*reversed(states[-1].split("/")), strict=True)
        states.append("/".join(map("".join, columns)))
    return tuple(states)


def kick_table(quarter: dict[str, Offsets], half_turn_kicks: int) -> KickTable:
    """Complete a table. A turn that is left out is its reverse, negated."""
    upward = ((0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0))[:half_turn_kicks]
    across = ((1, 0), (1, 2), (1, 1), (0, 2), (0, 1))[:half_turn_kicks]
    given = quarter | {"02": upward, "RL": across, "LR": mirrored(across)}
    return tuple(
        given[turn] if turn in given else tuple((-x, -y) for x, y in given[turn[::-1]])
        for turn in TURNS
    )


def mirrored(offsets: Offsets) -> Offsets:
    return tuple((-x, y) for x, y in offsets)


SRS_PIECES = (
    spun("..../####/..../...."),
    (".##/.##",),
    spun(".#./###/..."),
    spun(".##/##./..."),
    spun("##./.##/..."),
    spun("#../###/..."),
    spun("..#/###/..."),
)
SRS_KICKS = kick_table(
    {
        "0R": ((-1, 0), (-1, 1), (0, -2), (-1, -2)),
        "R2": ((1, 0), (1, -1), (0, 2), (1, 2)),
        "2L": ((1, 0), (1, 1), (0, -2), (1, -2)),
        "L0": ((-1, 0), (-1, -1), (0, 2), (-1, 2)),
    },
    half_turn_kicks=5,
)
SRS_I_KICKS = kick_table(
    {
        "0R": ((-2, 0), (1, 0), (-2, -1), (1, 2)),
        "R2": ((-1, 0), (2, 0), (-1, 2), (2, -1)),
        "2L": ((2, 0), (-1, 0), (2, 1), (-1, -2)),
        "L0": ((1, 0), (-2, 0), (1, -2), (-2, 1)),
    },
    half_turn_kicks=1,
)
# (0.8 - 0.007 (level - 1)) ** (level - 1) seconds a row, rounded; instant from level 20.
MODERN_GRAVITY = (
    *(60000, 47580, 37068, 28364, 21312, 15720, 11381, 8084, 5633, 3849),
    *(2579, 1693, 1089, 686, 424, 256, 151, 87, 49, 0),
)

_KICKS = TableOf(TURNS, ListOf(ListOf(WholeNumber(-4, 4), 2, 2), 0, 12))
_POINTS = WholeNumber(0, 1_000_000)
_ROWS = WholeNumber(0, 100)


class Well(NamedTuple):
    width: Annotated[int, WholeNumber(4, 40), "Columns."] = 10
    height: Annotated[int, WholeNumber(4, 60), "Visible rows. There are 20 more above."] = 20
    lock_out: Annotated[
        bool, Flag(), "End when a piece locks wholly above them, clearing nothing."
    ] = True


class Pieces(NamedTuple):
    order: Annotated[
        str,
        OneOf("bag", "random", "reroll", "nes"),
        "bag, random, reroll (once, on a repeat) or nes (the same, and once in eight anyway).",
    ] = "bag"
    previews: Annotated[int, WholeNumber(0, 6), "Next pieces shown."] = 5
    hold: Annotated[bool, Flag(), "Whether a piece can be held, once a turn."] = True
    ghost: Annotated[bool, Flag(), "Show where the piece would land."] = True
    column: Annotated[
        int | str,
        WholeNumber(0, 39, "centre"),
        'Where the left of a new piece\'s box is, or "centre".',
    ] = "centre"
    above: Annotated[int, WholeNumber(0, 4), "Rows by which that box stands above the well."] = 2
    first_drop: Annotated[bool, Flag(), "A new piece drops a row at once."] = True
    clutch: Annotated[
        bool,
        Flag(),
        "Straight after a clear, a new piece that overlaps the stack moves up until it fits.",
        Added(2, before=False),
    ] = False
    shapes: Annotated[
        tuple[tuple[str, ...], ...],
        TableOf(LETTERS, States(Drawing(), 1, 4)),
        "Each piece's states in clockwise order, drawn in its box from the top down.",
    ] = SRS_PIECES
    own: Annotated[
        tuple[OwnPiece, ...],
        OwnPieces(),
        'Your own pieces, in place of those seven, such as V = { shape = "#./##", colour = "red" }',
        OnlyIfUsed,
    ] = ()

    @property
    def letters(self) -> str:
        return "".join([piece.letter for piece in self.own]) if self.own else LETTERS


class Turning(NamedTuple):
    ways: Annotated[
        str, OneOf("both", "clockwise", "anticlockwise"), "both, clockwise or anticlockwise."
    ] = "both"
    half_turn: Annotated[bool, Flag(), "Whether there is a half turn."] = True
    push: Annotated[int, WholeNumber(0, 3), "Cells that a turn may be pushed off a wall."] = 0
    spins: Annotated[
        str, OneOf("none", "t", "all"), "none, t (T-spins) or all (any wedged piece is a mini)."
    ] = "t"
    kicks: Annotated[
        KickTable, _KICKS, "Offsets [right, up] tried after [0, 0], from state to state."
    ] = SRS_KICKS
    i_kicks: Annotated[KickTable, _KICKS, "The same for the I."] = SRS_I_KICKS


class Pace(NamedTuple):
    gravity: Annotated[
        tuple[int, ...],
        ListOf(WholeNumber(0, 600_000), 1, 100),
        "Thousandths of a tick a row, level by level; 0 is instant. A second is 60 ticks.",
    ] = MODERN_GRAVITY
    lock_delay: Annotated[
        int,
        WholeNumber(0, 600),
        "Ticks; with 0, the gravity step that cannot move a piece locks it.",
    ] = 30
    lock_resets: Annotated[int, WholeNumber(0, 100), "Moves and turns that restart the delay."] = 15
    hard_drop: Annotated[
        str, OneOf("lock", "land", "off"), "lock, land (without locking) or off."
    ] = "lock"
    soft_drop: Annotated[
        int, WholeNumber(0, 60), "Ticks a row, and it locks on contact; 0 leaves it to the player."
    ] = 0
    das: Annotated[int, WholeNumber(0, 60), "Auto-shift delay; 0 leaves both to the player."] = 0
    arr: Annotated[int, WholeNumber(0, 60), "Auto-shift repeat, where das is set."] = 0
    wall_charge: Annotated[bool, Flag(), "A blocked press charges auto-shift at once."] = False
    entry_delay: Annotated[
        tuple[int, ...],
        ListOf(WholeNumber(0, 120), 1, 80),
        "Ticks before the next piece, by the row where the last one locked.",
    ] = (0,)
    clear_delay: Annotated[int, WholeNumber(0, 120), "Ticks added after a clear."] = 0


class Levels(NamedTuple):
    first: Annotated[int, WholeNumber(0, 1), "The number of the first level."] = 1
    rise: Annotated[
        str,
        OneOf("lines", "nes", "score", "never"),
        "lines, nes (a high start waits longer for its first rise), score or never.",
    ] = "lines"
    lines: Annotated[int, WholeNumber(1, 1000), "Lines a level."] = 10
    scores: Annotated[
        tuple[int, ...], ListOf(WholeNumber(1, 10**9), 0, 99), "The scores that each bring a level."
    ] = ()


class Scoring(NamedTuple):
    plain: Annotated[tuple[int, ...], ListOf(_POINTS, 5, 5), "Points for 0 to 4 lines."] = (
        0,
        100,
        300,
        500,
        800,
    )
    mini: Annotated[
        tuple[int, ...], ListOf(_POINTS, 0, 5), "For a mini spin; past the list, as plain."
    ] = (100, 200, 400)
    spin: Annotated[tuple[int, ...], ListOf(_POINTS, 0, 5), "For a full spin."] = (
        400,
        800,
        1200,
        1600,
    )
    perfect: Annotated[tuple[int, ...], ListOf(_POINTS, 5, 5), "Added for a perfect clear."] = (
        0,
        800,
        1200,
        1800,
        2000,
    )
    perfect_back_to_back: Annotated[int, _POINTS, "Instead, for four lines back to back."] = 3200
    perfect_keeps: Annotated[bool, Flag(), "A perfect clear keeps back to back."] = False
    perfect_counts: Annotated[
        bool, Flag(), "It counts as a back-to-back clear itself.", Added(2, before=False)
    ] = False
    back_to_back: Annotated[int, WholeNumber(100, 1000), "Per cent paid for back to back."] = 150
    combo: Annotated[int, _POINTS, "Points for each step of a combo."] = 50
    times_level: Annotated[
        str,
        OneOf("before", "after", "no"),
        "Multiply those by the level (the first counts as 1): before the clear, after it, or no.",
    ] = "before"
    soft_drop: Annotated[int, _POINTS, "Points a row."] = 1
    hard_drop: Annotated[int, _POINTS, "Points a row."] = 2


class Attacks(NamedTuple):
    plain: Annotated[tuple[int, ...], ListOf(_ROWS, 5, 5), "Rows sent for 0 to 4 lines."] = (
        0,
        0,
        1,
        2,
        4,
    )
    mini: Annotated[tuple[int, ...], ListOf(_ROWS, 0, 5), "For a mini spin."] = (0, 0, 1)
    spin: Annotated[tuple[int, ...], ListOf(_ROWS, 0, 5), "For a full spin."] = (0, 2, 4, 6)
    back_to_back: Annotated[int, _ROWS, "Added for back to back."] = 1
    combo: Annotated[
        tuple[int, ...], ListOf(_ROWS, 1, 100), "Added, by the combo counted from 0."
    ] = (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)
    combo_quarters: Annotated[
        int, WholeNumber(0, 8), "Quarters of the attack added for each step of a combo."
    ] = 0
    combo_floor: Annotated[
        tuple[int, ...], ListOf(WholeNumber(1, 1000), 0, 20), "Combos that send at least 1, 2, 3..."
    ] = ()
    digging: Annotated[int, _ROWS, "Added when four lines or a spin take garbage."] = 0
    perfect: Annotated[int, _ROWS, "For a perfect clear."] = 10
    perfect_adds: Annotated[bool, Flag(), "Whether that adds to the rest or replaces it."] = False
    surge: Annotated[
        int, _ROWS, "A back-to-back count this high is sent when it breaks; 0 for never."
    ] = 0
    opener: Annotated[
        int,
        WholeNumber(0, 100),
        "For this many pieces, a player who is behind cancels twice as much.",
        Added(2, before=0),
    ] = 0
    wait: Annotated[int, WholeNumber(0, 600), "Ticks before garbage may rise."] = 20
    most: Annotated[int, WholeNumber(1, 100), "Rows that rise at one lock."] = 8


class BlocksRules(NamedTuple):
    name: Annotated[str, ShortText(24), "Shown on screen and in the scores."] = "modern"
    theme: Annotated[str, ShortText(24), 'Used when the player\'s theme is "auto".'] = "modern"
    well: Well = Well()
    pieces: Pieces = Pieces()
    turning: Turning = Turning()
    pace: Pace = Pace()
    levels: Levels = Levels()
    scoring: Scoring = Scoring()
    attacks: Attacks = Attacks()
    mode: Annotated[ModePlan, "A mode of your own.", OnlyIfUsed] = NO_PLAN

    @property
    def game(self) -> str:
        return "blocks"

    @property
    def size(self) -> tuple[int, int]:
        return self.well.width, self.well.height

    @property
    def starting_levels(self) -> range:
        return range(self.levels.first, self.levels.first + len(self.pace.gravity))

    def resized(self, width: int, height: int) -> "BlocksRules":
        if (width, height) == self.size:
            return self
        return self._replace(
            well=self.well._replace(width=width, height=height),
            pieces=self.pieces._replace(column="centre"),
        )
