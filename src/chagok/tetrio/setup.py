"""The rules and the mode of ours that come nearest to a TETR.IO game's options.

They decide nothing of what was played. A review judges by them, and whoever takes over plays on
under them.
"""

from chagok.blocks.rotation import Spin
from chagok.blocks.rules import SRS_I_KICKS, TURNS, Attacks, BlocksRules, KickTable, Turning, Well
from chagok.blocks.rulesets import LEAGUE
from chagok.core.ticks import SECOND
from chagok.modes.imported import ImportedSolo, ImportedSprint, ImportedUltra, ImportedVersus
from chagok.modes.lines import MOST_LINES
from chagok.modes.mode import Mode
from chagok.modes.timed import TIME_LIMIT
from chagok.tetrio.options import Options
from chagok.tetrio.tally import COMBO_ROWS, ROWS

_NO_KICKS: KickTable = ((),) * len(TURNS)
_QUARTER_TURNS = 8  # a kick table has these first, and then the four half turns


def nearest_mode(options: Options, players: int) -> Mode:
    if players > 1:
        return ImportedVersus()
    has_goal = options.objective_type == "lines" and 1 <= options.objective_count <= MOST_LINES
    if has_goal and not options.levels:
        return ImportedSprint(goal=options.objective_count)
    if options.objective_type == "timed" and options.objective_time == 1000 * TIME_LIMIT // SECOND:
        return ImportedUltra()
    return ImportedSolo()


def nearest_rules(options: Options) -> BlocksRules:
    perfect_counts = options.allclears and options.allclear_b2b > 0
    return LEAGUE._replace(
        name="TETR.IO",
        well=Well(options.boardwidth, options.boardheight, lock_out=not options.nolockout),
        pieces=LEAGUE.pieces._replace(
            order="bag" if options.bagtype == "7-bag" else "random",
            previews=options.nextcount,
            hold=options.display_hold,
            clutch=options.clutch,
        ),
        turning=_turning(options),
        pace=LEAGUE.pace._replace(
            lock_delay=_whole(options.locktime, 1, 600),
            lock_resets=options.lockresets,
            hard_drop="lock" if options.allow_harddrop else "off",
        ),
        scoring=LEAGUE.scoring._replace(
            perfect_keeps=perfect_counts, perfect_counts=perfect_counts
        ),
        attacks=_attacks(options),
    )


def _turning(options: Options) -> Turning:
    """The kicks are exact, and the import itself turns the pieces by them."""
    kicks, i_kicks = LEAGUE.turning.kicks, LEAGUE.turning.i_kicks
    if options.kickset == "none":
        kicks = i_kicks = _NO_KICKS
    elif options.kickset == "SRS":
        i_kicks = SRS_I_KICKS[:_QUARTER_TURNS] + _NO_KICKS[_QUARTER_TURNS:]
    spins = {"none": "none", "T-spins": "t", "T-spins+": "t"}.get(options.spinbonuses, "all")
    return Turning(half_turn=options.allow180, spins=spins, kicks=kicks, i_kicks=i_kicks)


def _attacks(options: Options) -> Attacks:
    attacks = LEAGUE.attacks._replace(
        digging=1 if options.garbagespecialbonus else 0,
        perfect=options.allclear_garbage if options.allclears else 0,
        surge=max(1, options.b2bcharge_at) if options.b2bcharging else 0,
        opener=min(options.openerphase, 100),
        wait=_whole(options.garbagespeed, 0, 600),
        most=_whole(options.garbagecap, 1, 100),
    )
    if options.spinbonuses in ("all", "all+"):  # where we see a mini, it is mostly a full spin
        attacks = attacks._replace(mini=ROWS[Spin.FULL])
    if table := COMBO_ROWS.get(options.combotable):
        return attacks._replace(combo=table, combo_quarters=0, combo_floor=())
    return attacks


def _whole(number: float, low: int, high: int) -> int:
    return max(low, min(int(number), high))
