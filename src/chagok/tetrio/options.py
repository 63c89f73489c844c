"""The settings of one TETR.IO game. The fields have the names that its files use.

A file leaves out whatever has its default, so the defaults here must be TETR.IO's.
"""

from typing import Annotated, Any, NamedTuple, TypeVar

from chagok.core import schema
from chagok.core.problem import Phrase, Problem
from chagok.core.schema import Flag, Kind, OneOf, WholeNumber, brief

R = TypeVar("R", bound=NamedTuple)

RULES_VERSION = 19  # TETR.IO raises this when the same keys would give another game
INSTANT_SOFT_DROP = 41  # which its menu shows as infinity


class Number(Kind):
    """Any number in a range."""

    def __init__(self, low: float, high: float) -> None:
        self.low, self.high = low, high

    def allowed(self) -> Phrase:
        return Phrase("a number from {low} to {high}", low=self.low, high=self.high)

    def read(self, value: object, key: str) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise self.refuse(value, key)
        if not self.low <= value <= self.high:
            raise self.refuse(value, key)
        return value


class Supported(Kind):
    """An option of which TETR.IO may have more values than we can follow."""

    def __init__(self, kind: Kind) -> None:
        self._kind = kind

    def read(self, value: object, key: str) -> Any:
        try:
            return self._kind.read(value, key)
        except Problem:
            raise unsupported(key, value, self._kind.allowed()) from None


def unsupported(option: str, value: object, supported: object) -> Problem:
    return Problem(
        "the TETR.IO option {option} = {value} is not supported, only {supported}",
        option=option,
        value=brief(value),
        supported=supported,
    )


_FLAG = Flag()
_FRAMES = Number(0, 10**9)
_SMALL = Number(0, 100)
_CHANCE = Number(0, 1)
_EARLY = OneOf("off", "hold", "tap")
BAGS = ("7-bag", "14-bag", "7+1-bag", "7+2-bag", "7+x-bag", "classic", "pairs", "total mayhem")
SPINS = ("none", "T-spins", "T-spins+", "all", "all+", "all-mini", "all-mini+", "mini-only")
COMBO_TABLES = ("multiplier", "none", "classic guideline", "modern guideline")


class Handling(NamedTuple):
    """Times are in frames, of which there are sixty to a second, as there are ticks."""

    das: Annotated[float, _SMALL, "How long a direction is held before it repeats."] = 10
    arr: Annotated[float, _SMALL, "The time between repeats; 0 is instant."] = 2
    dcd: Annotated[float, _SMALL, "A pause in repeats, after a turn or a new piece."] = 0
    sdf: Annotated[float, _SMALL, "Soft drop multiplies gravity by this."] = 6
    safelock: Annotated[bool, _FLAG, "No hard drop just after a piece locks by itself."] = True
    cancel: Annotated[bool, _FLAG, "Letting go of one direction restarts the other."] = False
    may20g: Annotated[bool, _FLAG, "An instant soft drop comes before a sideways move."] = True
    # "tap" counts a key that is pressed between two pieces. With no entry delay, none ever is.
    irs: Annotated[str, _EARLY, "With hold, a turn key that is down turns each new piece."] = "tap"
    ihs: Annotated[str, _EARLY, "The same for the hold key."] = "tap"


class Options(NamedTuple):
    seed: Annotated[int, WholeNumber(0, 2**53)] = 0
    gameid: Annotated[int, WholeNumber(0, 2**53), "What attacks call this player."] = 0
    handling: Handling = Handling()

    # The well and the pieces
    boardwidth: Annotated[int, Supported(WholeNumber(4, 40))] = 10
    boardheight: Annotated[int, Supported(WholeNumber(4, 60))] = 20
    bagtype: Annotated[str, Supported(OneOf(*BAGS))] = "7-bag"
    no_szo: Annotated[bool, _FLAG, "The first piece is never an S, a Z or an O."] = False
    nextcount: Annotated[int, Supported(WholeNumber(0, 6))] = 5
    kickset: Annotated[str, Supported(OneOf("SRS+", "SRS", "none"))] = "SRS+"
    allow180: Annotated[bool, _FLAG] = False
    allow_harddrop: Annotated[bool, _FLAG] = True
    display_hold: Annotated[bool, _FLAG, "Whether there is a hold at all."] = True
    infinite_hold: Annotated[bool, _FLAG] = False
    clutch: Annotated[bool, _FLAG, "After a clear, a new piece may appear higher up."] = True
    nolockout: Annotated[bool, _FLAG] = False

    # Falling. A margin is the frame from which something grows, by its increase each second.
    g: Annotated[float, Number(0, 10_000), "Gravity, in rows a frame."] = 0.02
    gincrease: Annotated[float, _SMALL] = 0
    gmargin: Annotated[float, _FRAMES] = 0
    gravitymay20g: Annotated[bool, _FLAG, "Very high gravity comes before any move."] = True
    locktime: Annotated[float, _FRAMES] = 30
    lockresets: Annotated[int, WholeNumber(0, 100)] = 15
    infinite_movement: Annotated[bool, _FLAG] = False

    # Attacking
    hasgarbage: Annotated[bool, _FLAG] = False
    spinbonuses: Annotated[str, Supported(OneOf(*SPINS))] = "T-spins"
    combotable: Annotated[str, Supported(OneOf(*COMBO_TABLES))] = "multiplier"
    b2bchaining: Annotated[bool, _FLAG, "The back-to-back bonus grows with the streak."] = False
    b2bcharging: Annotated[bool, _FLAG, "A long streak is sent when it breaks."] = False
    b2bcharge_at: Annotated[int, WholeNumber(0, 100)] = 4
    b2bcharge_base: Annotated[int, WholeNumber(0, 100)] = 0
    allclears: Annotated[bool, _FLAG, "Whether a perfect clear counts."] = True
    allclear_garbage: Annotated[int, WholeNumber(0, 100)] = 10
    allclear_b2b: Annotated[int, WholeNumber(0, 100), "What it adds to the streak."] = 0
    garbagespecialbonus: Annotated[bool, _FLAG, "For a difficult clear of garbage."] = False
    garbagemultiplier: Annotated[float, _SMALL] = 1
    garbageincrease: Annotated[float, _SMALL] = 0
    garbagemargin: Annotated[float, _FRAMES] = 0
    roundmode: Annotated[str, Supported(OneOf("down", "rng"))] = "down"

    # Being attacked
    garbagespeed: Annotated[float, _FRAMES, "The time before garbage may rise."] = 20
    garbagecap: Annotated[float, Number(0, 10_000), "The rows that rise at one lock."] = 8
    garbagecapincrease: Annotated[float, _SMALL] = 0
    garbagecapmargin: Annotated[float, _FRAMES] = 0
    garbagecapmax: Annotated[float, Number(0, 10_000)] = 40
    garbageabsolutecap: Annotated[int, WholeNumber(0, 10_000), "Rows that can wait."] = 0
    openerphase: Annotated[int, WholeNumber(0, 10_000), "Pieces that cancel double."] = 0
    passthrough: Annotated[str, Supported(OneOf("zero", "consistent", "limited", "full"))] = "zero"
    messiness_change: Annotated[float, _CHANCE, "That the hole moves between attacks."] = 1
    messiness_inner: Annotated[float, _CHANCE, "That it moves within one."] = 0
    messiness_nosame: Annotated[bool, _FLAG, "A hole that moves never stays put."] = False
    messiness_center: Annotated[bool, _FLAG, "Holes keep away from the walls."] = False

    # Playing alone
    objective_type: Annotated[str, Supported(OneOf("none", "lines", "timed"))] = "none"
    objective_count: Annotated[int, WholeNumber(0, 10**9), "Lines."] = 0
    objective_time: Annotated[float, _FRAMES, "Milliseconds."] = 0
    levels: Annotated[bool, _FLAG, "The level sets the gravity, and multiplies points."] = False
    startinglevel: Annotated[int, WholeNumber(1, 1000)] = 1
    levelspeed: Annotated[float, _SMALL, "A level takes five lines times this and itself."] = 1
    levelstatic: Annotated[bool, _FLAG, "Or else, every level takes the same lines."] = False
    levelstaticspeed: Annotated[int, WholeNumber(1, 10_000)] = 10
    levelgbase: Annotated[float, _CHANCE] = 0.8
    levelgspeed: Annotated[float, _CHANCE] = 0.007


# Options that change the game in ways that we cannot follow, each with the value that turns it off.
_MUST_BE: dict[str, object] = {
    "zenith": False,
    "usezenconfig": False,
    "zenlevels": False,
    "masterlevels": False,
    "tutorial": False,
    "survivalmode": "none",
    "map": "",
    "stock": 0,
    "infinite_stock": False,
    "inverted": False,
    "are": 0,
    "lineclear_are": 0,
    "boardbuffer": 20,
    "void_holes": 0,
    "usebombs": False,
    "shielded": 0,
    "b2bextras": False,
    "allclear_charges": False,
    "garbageblocking": "combo blocking",
    "garbageentry": "instant",
    "garbageholesize": 1,
    "garbagephase": 0,
    "garbagequeue": False,
    "garbagefavor": 0,
    "garbageattackcap": 0,
    "receivemultiplier": 1,
    "cancelmultiplier": 1,
    "messiness_timeout": 0,
}


def read_options(table: dict[str, Any]) -> Options:
    """An option that is not named in this file is taken to be a matter of looks."""
    check_rules_version(table.get("version"))
    for option, only in _MUST_BE.items():
        if table.get(option) not in (None, only):
            raise unsupported(option, table[option], brief(only))
    schema.require(table, ("seed",), "options")
    options = _read_known(table, Options())
    handling = table.get("handling", {})
    if not isinstance(handling, dict):
        raise schema.TableOf(Handling._fields, Kind()).refuse(handling, "handling")
    if table.get("room_handling") is True:
        usual = {name: getattr(Handling(), name) for name in ("das", "arr", "sdf")}
        handling = handling | {key: table.get(f"room_handling_{key}", usual[key]) for key in usual}
    return options._replace(handling=_read_known(handling, Handling()))


def check_rules_version(version: object) -> None:
    if version != RULES_VERSION:
        raise Problem(
            "played under version {found} of TETR.IO's rules; only version {known} is supported",
            found="?" if version is None else brief(version),
            known=RULES_VERSION,
        )


def _read_known(table: dict[str, Any], defaults: R) -> R:
    values = {
        field.name: field.kind.read(table[field.name], field.name)
        for field in schema.fields(defaults)
        if field.kind and table.get(field.name) is not None
    }
    return defaults._replace(**values)
