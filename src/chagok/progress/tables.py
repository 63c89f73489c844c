"""The order of a score table, and where a new score comes in it.

A higher merit comes first, and of equals, the one that was entered first. Ranking looks only at
merits, so a store reads in full only the few scores that are shown.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Generic, Protocol, TypeVar

from chagok.match.ranking import Score, Standing, TableKey, mode_of
from chagok.progress.daily import challenge_day

Id = TypeVar("Id", int, str)  # of a score, in its store. A later score has a greater one


class StoredScores(Protocol[Id]):
    def latest(self) -> dict[TableKey, Id]:
        """Every table, and its latest score."""

    def merits(self, table: TableKey) -> dict[Id, int]:
        """The merit of each score in a table."""

    def score(self, score_id: Id) -> Score | None:
        """None if it has gone meanwhile."""


@lru_cache(maxsize=8192)  # each daily challenge has a table, so there may be thousands
def _has_a_best(table: TableKey) -> bool:
    mode = mode_of(table) if table.seed is None else None
    return bool(mode and not mode.task_parameter)


class ScoreTables(Generic[Id]):
    def __init__(self, stored: StoredScores[Id]) -> None:
        self._stored: StoredScores[Id] = stored

    def latest_first(self) -> list[TableKey]:
        """Every table, by when it was last played."""
        latest = self._stored.latest()
        # A later release may have added modes. Their scores stay, unseen.
        return sorted(filter(mode_of, latest), key=latest.__getitem__, reverse=True)

    def ranked(self, table: TableKey) -> Iterator[Score]:
        """From the best down."""
        for score_id in self._in_order(self._stored.merits(table)):
            if score := self._stored.score(score_id):
                yield score

    def _in_order(self, merits: dict[Id, int]) -> list[Id]:
        # Sorting is stable, even in reverse, so equals stay in the order of their ids.
        return sorted(sorted(merits), key=merits.__getitem__, reverse=True)

    def best(self, table: TableKey) -> Score | None:
        merits = self._stored.merits(table)
        return self._stored.score(self._first(merits)) if merits else None

    def _first(self, merits: dict[Id, int]) -> Id:
        """The first of `_in_order`, without the time that sorting takes."""
        highest = max(merits.values())
        return min([score_id for score_id, merit in merits.items() if merit == highest])

    def standing(self, table: TableKey, merit: int) -> Standing:
        """Where a score that has not been entered yet will come."""
        merits = self._stored.merits(table)
        ahead = len([other for other in merits.values() if other >= merit])
        best = self._stored.score(self._first(merits)) if merits else None
        return Standing(ahead + 1, len(merits) + 1, best)

    def tops(self, most: int | None) -> list[list[Score]]:
        """The top of each table. Of a game's daily challenges, only the latest is listed."""
        tops, games_with_a_daily = [], set()
        for table in self.latest_first():
            if challenge_day(table):
                if table.game in games_with_a_daily:
                    continue
                games_with_a_daily.add(table.game)
            if top := list(islice(self.ranked(table), most)):
                tops.append(top)
        return tops

    def personal_bests(self, most: int | None = None) -> list[Score]:
        """The one that was set last comes first. Puzzles and chosen seeds are left out."""
        firsts: list[Id] = []
        for table in self._stored.latest():
            merits = self._stored.merits(table) if _has_a_best(table) else {}
            if any(merits.values()):  # a score of nothing is not a best
                firsts.append(self._first(merits))
        scores = map(self._stored.score, sorted(firsts, reverse=True)[:most])
        return [score for score in scores if score]
