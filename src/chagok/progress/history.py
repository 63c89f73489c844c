"""Every attempt, and what the attempts add up to.

The history is records of bytes, each under a key. A disk and a browser keep the same records:

    attempt/<name>      one attempt, named as its replay is. Empty if the game does not count
    unstudied/<name>    a copy of an attempt whose keys are still to be counted
    reviewed/<name>     empty. That game's accuracy has been added to the totals
    days/<year-month>   the totals of each day in that month
    feats               the bots that have been beaten, and the daily challenges that are done

An attempt is added to the totals in the same write that stores it, and never if its name is there
already. So no game counts twice, and the profile reads only the totals, however many games there
have been.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol, TypeVar

from chagok.core.problem import Problem
from chagok.progress.attempt import Attempt
from chagok.progress.records import (
    Days,
    Feats,
    read_attempt,
    read_days,
    read_feats,
    write_attempt,
    write_days,
    write_feats,
)
from chagok.progress.totals import Totals, added_up, totals_of

T = TypeVar("T")
ATTEMPT, UNSTUDIED, DAYS, FEATS = "attempt/", "unstudied/", "days/", "feats"
REVIEWED = "reviewed/"
Changes = dict[str, bytes | None]  # by key; None removes a record


class Records(Protocol):
    """Where a store keeps the history."""

    place: str  # for a message about a damaged record

    def get(self, key: str) -> bytes | None: ...

    def names(self, prefix: str) -> list[str]:
        """What follows the prefix in each key that has it, in order."""

    def items(self, prefix: str) -> Iterator[tuple[str, bytes]]:
        """Each record whose key has the prefix, with its key, in order."""

    def locked(self) -> AbstractContextManager[object]:
        """Nobody else changes a record during this `with` block."""

    def write(self, changes: Changes) -> None:
        """Make all of these changes, or none. It is called only while `locked`."""


class KeyCounts(NamedTuple):
    """What playing a replay again adds to its attempt."""

    keys: int = 0
    judged: int = 0
    faults: int = 0


class History:
    def __init__(self, records: Records, keeps_attempts: bool = True) -> None:
        """Where room is short, only the totals are kept, and the names that have been counted."""
        self._records, self._keeps_attempts = records, keeps_attempts

    # Writing

    def add(self, attempts: Mapping[str, Attempt | None], to_study: bool = False) -> None:
        """Count these, by name. None notes a replay that is not to be counted."""
        with self._records.locked():
            changes: Changes = {}
            new: list[Attempt] = []
            for name, attempt in attempts.items():
                if self._records.get(ATTEMPT + name) is not None:
                    continue
                changes[ATTEMPT + name] = b""
                if attempt:
                    new.append(attempt)
                    if self._keeps_attempts:
                        changes[ATTEMPT + name] = write_attempt(attempt)
                    if to_study and attempt.for_speed:
                        changes[UNSTUDIED + name] = write_attempt(attempt)
            self._records.write(changes | self._counted(new))

    def add_restarted(self, attempt: Attempt, game_id: str) -> None:
        """It has no replay, and so cannot be met again. Its name need not be remembered."""
        if self._keeps_attempts:
            # Named by its time, as a replay is, so that the attempts stay in order.
            time = attempt.played[:19].replace("-", "").replace(":", "").replace("T", "-")
            self.add({f"{time}-{game_id}": attempt})
        else:
            with self._records.locked():
                self._records.write(self._counted([attempt]))

    def add_keys(self, name: str, counts: KeyCounts) -> None:
        """Complete an attempt that was waiting to be studied. Any other is left as it is."""
        with self._records.locked():
            attempt = self.unstudied(name)
            if attempt is None:
                return
            totals = Totals(judged=counts.judged, faults=counts.faults)
            changes = self._with_totals([(attempt.day, attempt.game, totals)])
            changes[UNSTUDIED + name] = None
            if self._keeps_attempts:
                changes[ATTEMPT + name] = write_attempt(attempt._replace(**counts._asdict()))
            self._records.write(changes)

    def add_review(self, name: str, attempt: Attempt, moves: int, accuracy: float) -> None:
        """Add a game's accuracy to its day. Only its first review counts."""
        with self._records.locked():
            if self._records.get(REVIEWED + name) is None:
                totals = Totals(reviewed=moves, accuracy=round(moves * accuracy))
                changes = self._with_totals([(attempt.day, attempt.game, totals)])
                self._records.write(changes | {REVIEWED + name: b""})

    def _counted(self, attempts: list[Attempt]) -> Changes:
        changes = self._with_totals([(each.day, each.game, totals_of(each)) for each in attempts])
        if notable := [each for each in attempts if each.bots_beaten or each.daily]:
            beaten, dailies = feats = self.feats()
            for attempt in notable:
                game = attempt.game
                if attempt.bots_beaten:
                    beaten[game] = beaten.get(game, frozenset()).union(attempt.bots_beaten)
                if attempt.daily:
                    dailies[game] = dailies.get(game, frozenset()) | {attempt.daily}
            changes[FEATS] = write_feats(feats)
        return changes

    def _with_totals(self, additions: list[tuple[str, str, Totals]]) -> Changes:
        """The months' records, with these added. Each addition comes after its day and game."""
        months: dict[str, Days] = {}
        for day, game, totals in additions:
            key = DAYS + day[:7]
            if key not in months:
                months[key] = self._read(key, read_days) or {}
            games = months[key].setdefault(day, {})
            games[game] = added_up([games.get(game, Totals()), totals])
        return {key: write_days(days) for key, days in months.items()}

    # Reading

    def names(self) -> list[str]:
        """Of every game that has been counted, or found not to count."""
        return self._records.names(ATTEMPT)

    def attempt(self, name: str, if_not_kept: Attempt | None) -> Attempt | None:
        """None for a game that has not been counted.

        Where only names are kept, a name that is there gives `if_not_kept`.
        """
        data = self._records.get(ATTEMPT + name)
        if data:
            return self._parse(ATTEMPT + name, data, read_attempt)
        return None if data is None or self._keeps_attempts else if_not_kept

    def unstudied_names(self) -> list[str]:
        return self._records.names(UNSTUDIED)

    def unstudied(self, name: str) -> Attempt | None:
        return self._read(UNSTUDIED + name, read_attempt)

    def feats(self) -> Feats:
        return self._read(FEATS, read_feats) or Feats({}, {})

    def days(self) -> Days:
        """The earliest first."""
        days: Days = {}
        for key, data in self._records.items(DAYS):
            days |= self._parse(key, data, read_days)
        return dict(sorted(days.items()))

    def attempts(self) -> Iterator[Attempt]:
        """One at a time, since there may be very many."""
        for key, data in self._records.items(ATTEMPT):
            if data:
                yield self._parse(key, data, read_attempt)

    def _read(self, key: str, read: Callable[[bytes], T]) -> T | None:
        data = self._records.get(key)
        return None if data is None else self._parse(key, data, read)

    def _parse(self, key: str, data: bytes, read: Callable[[bytes], T]) -> T:
        try:
            return read(data)
        except Problem as problem:
            raise problem.at(key).at(self._records.place) from None
