"""The list of modes. Menus, commands, replays and scores all read it from here."""

from typing import Protocol

from chagok.core.own_mode import NO_PLAN, ModePlan
from chagok.core.problem import Problem
from chagok.modes.endless import Endless, Practice, Trial, Zen
from chagok.modes.lines import Dig, Marathon, Sprint
from chagok.modes.mode import Mode
from chagok.modes.own import OwnMode
from chagok.modes.puzzle import Puzzle
from chagok.modes.survival import BlocksSurvival, ChainsSurvival
from chagok.modes.timed import ScoreAttack, Ultra
from chagok.modes.versus import Versus, VersusRace

# The modes that each game offers to one player, in the menu's order. The first is the default.
_OFFERED: dict[str, tuple[Mode, ...]] = {
    "blocks": (
        Marathon(),
        Sprint(),
        Ultra(),
        Dig(),
        BlocksSurvival(),
        Zen(),
        Endless(),
        Practice(),
    ),
    "chains": (Endless(), ScoreAttack(), ChainsSurvival(), Zen(), Puzzle(), Practice()),
}
MODES = {game: {mode.name: mode for mode in modes} for game, modes in _OFFERED.items()}

# Every game has these.
PRACTICE, TRIAL, VERSUS = Practice(), Trial(), Versus()
RACE = VersusRace()


def default_mode(game: str) -> Mode:
    return _OFFERED[game][0]


class _Rules(Protocol):
    @property
    def game(self) -> str: ...

    @property
    def mode(self) -> ModePlan: ...


def modes_for(rules: _Rules) -> dict[str, Mode]:
    """The game's modes, after the rules' own if they have one. The first is the default."""
    if rules.mode == NO_PLAN:
        return MODES[rules.game]
    return {OwnMode.name: OwnMode(rules.mode), **MODES[rules.game]}


def read_mode(game: str, text: str) -> Mode | None:
    """The reverse of `Mode.as_word`. None for a mode that this release does not have."""
    name, *pairs = text.split(":")
    mode = OwnMode() if name == OwnMode.name and game in MODES else MODES.get(game, {}).get(name)
    if mode is None:
        return None
    table = {key: value for key, _, value in (pair.partition("=") for pair in pairs)}
    try:
        return mode.read_values(table)
    except Problem:
        return None
