"""Finding the replays of one kind."""

from collections.abc import Callable
from typing import NamedTuple

from chagok.core.problem import N_
from chagok.match.games import GAMES
from chagok.match.setup import Setup
from chagok.ui.stored.store import Saved, Store

BATCH = 30  # replays to read before giving keys a turn


class Kind(NamedTuple):
    title: str
    includes: Callable[[Setup], bool]


def _of_game(name: str) -> Kind:
    return Kind(GAMES[name].title, lambda setup: any(s.rules.game == name for s in setup.seats))


def _is_for_two(setup: Setup) -> bool:
    return len(setup.people) > 1 and not (setup.online or setup.mode.imported)


KINDS = (
    *map(_of_game, GAMES),
    Kind(N_("Alone"), lambda setup: len(setup.seats) == 1),
    Kind(N_("Bots"), lambda setup: not setup.online and any(seat.bot for seat in setup.seats)),
    Kind(N_("Versus"), _is_for_two),
    Kind(N_("Online"), lambda setup: setup.online),
    Kind("TETR.IO", lambda setup: setup.mode.imported),
)


class Search:
    """Only a replay's own file says what kind it is, so they are read a few at a time."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.found: list[Saved] = []
        self.finished = self.waiting = False
        self._read = 0

    def read_more(self, store: Store) -> tuple[int, list[Saved]]:
        return store.replays(self._read, BATCH)

    def take(self, answer: tuple[int, list[Saved]]) -> None:
        count, batch = answer
        self._read += len(batch)
        self.found += [saved for saved in batch if saved.setup and self.kind.includes(saved.setup)]
        self.finished, self.waiting = self._read >= count or not batch, False
