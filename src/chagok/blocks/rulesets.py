"""The built-in rule sets. Each says only how it differs from `modern`."""

from chagok.blocks.own_pieces import OwnPiece
from chagok.blocks.rules import (
    ONE_TICK,
    TURNS,
    Attacks,
    BlocksRules,
    Levels,
    Offsets,
    Pace,
    Pieces,
    Scoring,
    Turning,
    Well,
    kick_table,
    mirrored,
    spun,
)
from chagok.core.problem import N_

MODERN = BlocksRules()

_RIGHTWARD_I: dict[str, Offsets] = {
    "0R": ((1, 0), (-2, 0), (-2, -1), (1, 2)),
    "R0": ((-1, 0), (2, 0), (-1, -2), (2, 1)),
    "R2": ((-1, 0), (2, 0), (-1, 2), (2, -1)),
    "2R": ((-2, 0), (1, 0), (-2, 1), (1, -2)),
}
_LEFTWARD_I = {turn.replace("R", "L"): mirrored(kicks) for turn, kicks in _RIGHTWARD_I.items()}

LEAGUE = BlocksRules(
    name="league",
    well=Well(lock_out=False),
    pieces=Pieces(above=3, clutch=True),
    turning=Turning(spins="all", i_kicks=kick_table(_RIGHTWARD_I | _LEFTWARD_I, 1)),
    scoring=Scoring(mini=(100, 200, 400, 800), perfect_keeps=True, perfect_counts=True),
    attacks=Attacks(
        mini=(0, 0, 1, 2),
        combo=(0,),
        combo_quarters=1,
        combo_floor=(2, 6, 16, 43, 118),  # where ln(1 + 1.25 × combo) passes 1, 2, 3...
        digging=1,
        perfect=5,
        perfect_adds=True,
        surge=4,
        opener=14,
    ),
)


def _ticks(*per_row: int) -> tuple[int, ...]:
    return tuple(ticks * ONE_TICK for ticks in per_row)


_WELL = Well(lock_out=False)
_PIECES = Pieces(order="random", previews=1, hold=False, ghost=False, above=0, first_drop=False)
_NO_KICKS = ((),) * len(TURNS)
_TURNING = Turning("clockwise", half_turn=False, spins="none", kicks=_NO_KICKS, i_kicks=_NO_KICKS)
_PACE = Pace(lock_delay=0, lock_resets=0)
_SCORING = Scoring(
    plain=(0, 100, 200, 300, 400),
    mini=(),
    spin=(),
    perfect=(0, 0, 0, 0, 0),
    perfect_back_to_back=0,
    back_to_back=100,
    combo=0,
    times_level="no",
    soft_drop=0,
    hard_drop=0,
)
_TEN_SPEEDS = _ticks(48, 40, 33, 27, 22, 17, 13, 10, 7, 5)

CONSOLE = BlocksRules(
    name="console",
    theme="console",
    well=_WELL._replace(height=15),
    pieces=_PIECES._replace(
        column=0,
        shapes=(
            spun(".#../.#../.#../.#.."),
            spun("..../.##./.##./...."),
            spun("..../.#../###./...."),
            spun("..../.#../.##./..#."),
            spun("..../..#./.##./.#.."),
            spun("..../###./..#./...."),
            spun("..../.###/.#../...."),
        ),
    ),
    turning=_TURNING._replace(push=2),
    pace=_PACE._replace(gravity=_ticks(42), hard_drop="land"),
    levels=Levels(rise="never"),
    scoring=_SCORING,
)

POCKET = BlocksRules(
    name="pocket",
    theme="pocket",
    well=_WELL._replace(width=5, height=10),
    pieces=_PIECES,
    turning=_TURNING,
    pace=_PACE._replace(gravity=_ticks(60, 52, 44, 37, 30, 24, 19, 15, 12, 9)),
    levels=Levels(rise="lines"),
    scoring=_SCORING._replace(times_level="before"),
)

STAGES = BlocksRules(
    name="stages",
    theme="stages",
    well=_WELL,
    pieces=_PIECES._replace(
        column=3,
        shapes=(
            (".#../.#../.#../.#..", "..../####/..../...."),
            (".##/.##",),
            spun(".#./###/..."),
            spun(".##/##./..."),
            spun("##./.##/..."),
            spun("#../###/..."),
            spun("..#/###/..."),
        ),
    ),
    turning=_TURNING._replace(push=2),
    pace=_PACE._replace(gravity=_TEN_SPEEDS),
    levels=Levels(rise="score", scores=(1000, 2500, 4500, 7000, 10000, 13500, 17500, 22000, 27000)),
    scoring=_SCORING._replace(plain=(0, 100, 300, 600, 1000), soft_drop=1, hard_drop=1),
)

DESKTOP = BlocksRules(
    name="desktop",
    theme="desktop",
    well=_WELL,
    pieces=_PIECES._replace(
        column=5,
        # With no spare row or column, a turn keeps the top left corner in place.
        shapes=(
            spun("#/#/#/#"),
            spun("##/##"),
            spun("###/.#."),
            spun(".##/##."),
            spun("##./.##"),
            spun(".#/.#/##"),
            spun("#./#./##"),
        ),
    ),
    turning=_TURNING._replace(ways="anticlockwise"),
    pace=_PACE._replace(gravity=_TEN_SPEEDS),
    scoring=_SCORING,
)


def _nes(drawing: str) -> tuple[str, ...]:
    """A three-cell box, set in the lower right of the four-cell box that the I needs."""
    return tuple("..../." + state.replace("/", "/.") for state in spun(drawing))


RETRO = BlocksRules(
    name="retro",
    theme="retro",
    well=_WELL,
    pieces=_PIECES._replace(
        order="nes",
        column=3,
        above=2,
        shapes=(
            ("..../..../####/....", "..#./..#./..#./..#."),
            ("..../..../.##./.##.",),
            _nes(".../###/.#."),
            ("..../..../..##/.##.", "..../..#./..##/...#"),
            ("..../..../.##./..##", "..../...#/..##/..#."),
            _nes(".../###/..#"),
            _nes(".../###/#.."),
        ),
    ),
    turning=_TURNING._replace(ways="both"),
    pace=_PACE._replace(
        gravity=_ticks(48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3)
        + _ticks(2) * 10
        + _ticks(1),
        soft_drop=2,
        das=16,
        arr=6,
        wall_charge=True,
        entry_delay=(10, 10, 12, 12, 12, 12, 14, 14, 14, 14, 16, 16, 16, 16, 18),
        clear_delay=18,
    ),
    levels=Levels(first=0, rise="nes"),
    scoring=_SCORING._replace(plain=(0, 40, 100, 300, 1200), times_level="after", soft_drop=1),
)

# Every piece of five cells. A piece and its mirror image have two shades of one colour.
_PENTOMINOES = (
    OwnPiece("C", ".#./###/.#.", "#eeeeee"),
    OwnPiece("E", "##./.##/.#.", "#f7a8cf"),
    OwnPiece("F", ".##/##./.#.", "#e8559f"),
    OwnPiece("H", "..##/###.", "#8fe3cf"),
    OwnPiece("I", "#####", "#2ed3e8"),
    OwnPiece("J", "#.../####", "#4a7dfa"),
    OwnPiece("L", "...#/####", "#9db8ff"),
    OwnPiece("N", "##../.###", "#1fa793"),
    OwnPiece("P", "##./###", "#f7d633"),
    OwnPiece("Q", ".##/###", "#b89a14"),
    OwnPiece("R", ".#../####", "#ffc48a"),
    OwnPiece("S", ".##/.#./##.", "#ff9d94"),
    OwnPiece("T", ".#./.#./###", "#b766ee"),
    OwnPiece("U", "#.#/###", "#c2ee5a"),
    OwnPiece("V", "#../#../###", "#b9794a"),
    OwnPiece("W", "#../##./.##", "#3fb54a"),
    OwnPiece("Y", "..#./####", "#fa9226"),
    OwnPiece("Z", "##./.#./.##", "#f5524f"),
)
PENTO = BlocksRules(name="pento", well=Well(width=12), pieces=Pieces(previews=3, own=_PENTOMINOES))
TRIO = BlocksRules(
    name="trio",
    well=Well(width=7, height=14),
    pieces=Pieces(
        order="random",
        previews=3,
        own=(OwnPiece("I", "###", "#2ed3e8"), OwnPiece("V", "#./##", "#fa9226")),
    ),
)

RULE_SETS = {
    rules.name: rules
    for rules in (MODERN, LEAGUE, CONSOLE, POCKET, STAGES, DESKTOP, RETRO, PENTO, TRIO)
}
# The sets that have been corrected, as they were. Old replays and old clients need them.
EARLIER_RULE_SETS = {
    1: {
        "league": LEAGUE._replace(
            pieces=Pieces(),
            scoring=LEAGUE.scoring._replace(perfect_counts=False),
            attacks=LEAGUE.attacks._replace(opener=0),
        ),
        "retro": RETRO._replace(pieces=RETRO.pieces._replace(order="reroll")),
    },
}
RULE_TITLES = {
    "modern": N_("Modern"),
    "league": N_("League"),
    "console": N_("Console"),
    "pocket": N_("Pocket"),
    "stages": N_("Stages"),
    "desktop": N_("Desktop"),
    "retro": N_("Retro"),
    "pento": N_("Pento"),
    "trio": N_("Trio"),
}
RULE_NOTES = {
    "modern": N_("Today's standard: wall kicks, hold, ghost and T-spins."),
    "league": N_("As in ranked play: mirrored I kicks, and any piece can spin."),
    "console": N_("Heritage: a short well of squares. Space drops without locking."),
    "pocket": N_("Heritage: a tiny well, five wide. The level sets the speed."),
    "stages": N_("Heritage: your score raises the stage, and the stage the speed."),
    "desktop": N_("Heritage: flat colours on silver. Pieces turn anticlockwise."),
    "retro": N_("The 8-bit classic: no kicks, no hold, slow auto-shift."),
    "pento": N_("All eighteen pieces of five cells, in a wider well."),
    "trio": N_("The two pieces of three cells, in a small well."),
}
