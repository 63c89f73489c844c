"""Tries every way to play a few pairs."""

from collections.abc import Sequence
from typing import NamedTuple

from chagok.bots.chains.situation import Move
from chagok.chains.analysis import GRID
from chagok.chains.drops import drops
from chagok.chains.popping import resolve
from chagok.chains.rules import TSU


class Ending(NamedTuple):
    """What the last pair of a play does."""

    chain: int
    all_clear: bool
    pairs: int  # how many had been played by then


class Ways(NamedTuple):
    chance: float  # of this ending, if every move is picked at random
    moves: tuple[Move, ...]  # one play that has it


def endings(field: int, pairs: Sequence[str]) -> dict[Ending, Ways]:
    """Every chain that the pairs can set off. Plays that meet in one field go on as one."""
    found: dict[Ending, Ways] = {}
    fields = {field: Ways(1.0, ())}
    for played, colours in enumerate(pairs, 1):
        following: dict[int, Ways] = {}
        for before, so_far in fields.items():
            options = drops(TSU, before, colours)
            for spot, landed in options:
                steps, after = resolve(GRID, TSU.scoring, landed)
                if not steps and played == len(pairs):
                    continue
                ways = Ways(so_far.chance / len(options), (*so_far.moves, Move(*spot)))
                if steps:
                    ending = Ending(len(steps), not after, played)
                    found[ending] = _joined(found.get(ending), ways)
                following[after] = _joined(following.get(after), ways)
        fields = following
    return found


def _joined(known: Ways | None, new: Ways) -> Ways:
    return known._replace(chance=known.chance + new.chance) if known else new
