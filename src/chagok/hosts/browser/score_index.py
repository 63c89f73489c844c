"""The table and the merit of every score, so that ranking need not read them all.

Each score is a record of its own, and to read tens of thousands takes seconds. So what ranking
needs of them is held in memory, and from time to time is written to one record, `score-index`.

That record is only a shortcut. It is always checked against the names of the scores, so it may be
out of date, damaged or missing, and no tab need tell another what it has written there.
"""

import contextlib

from chagok.core.problem import Problem
from chagok.hosts.browser.history import names_with
from chagok.hosts.browser.scores import read_score
from chagok.hosts.browser.web_page import RecordStore
from chagok.match.ranking import Score, TableKey
from chagok.progress.records import damaged_record, read_record, write_record

SCORE, INDEX = "score/", "score-index"
FEW_SCORES = 200  # so many can be read in a frame or two

Merits = dict[TableKey, dict[str, int]]  # by table, and then by name


class ScoreIndex:
    """See `chagok.progress.tables.StoredScores`. A score that cannot be read is left out."""

    def __init__(self, records: RecordStore) -> None:
        self._records = records
        self._merits: Merits | None = None
        self._unread: list[str] = []
        self._checked_at = -1  # the records' `outsideChanges`
        self._unwritten = 0  # scores that the index's record lacks

    def latest(self) -> dict[TableKey, str]:
        return {table: max(merits) for table, merits in self._whole().items() if merits}

    def merits(self, table: TableKey) -> dict[str, int]:
        return self._whole().get(table, {})

    def score(self, score_id: str) -> Score | None:
        record = self._records.get(SCORE + score_id)
        with contextlib.suppress(Problem):
            return (
                None if record is None else read_score(record.to_bytes())._replace(replay=score_id)
            )
        return None

    def note(self, name: str, score: Score) -> None:
        """This tab has written a score."""
        self._known().setdefault(score.table, {})[name] = score.merit
        self._unwritten += 1

    def forget(self, name: str) -> None:
        """This tab has removed one."""
        for merits in self._known().values():
            merits.pop(name, None)

    @property
    def unread(self) -> int:
        """How many scores must be read before anything can be ranked."""
        self._known()
        return len(self._unread)

    def read_some(self) -> None:
        self._known()
        batch, self._unread = self._unread[:FEW_SCORES], self._unread[FEW_SCORES:]
        for name in batch:
            if score := self.score(name):
                self.note(name, score)

    def write_if_behind(self) -> None:
        if self._unwritten >= FEW_SCORES:
            self._records.put(INDEX, write_index(self._known()))
            self._unwritten = 0

    def _whole(self) -> Merits:
        while self.unread:
            self.read_some()
        return self._known()

    def _known(self) -> Merits:
        """What has been read so far. Another tab or a failed write may have changed the scores."""
        if self._merits is None:
            self._merits = {}
            record = self._records.get(INDEX)
            with contextlib.suppress(Problem):
                self._merits = {} if record is None else read_index(record.to_bytes())
        if self._checked_at != self._records.outsideChanges:
            self._checked_at = self._records.outsideChanges
            names = set(names_with(self._records, SCORE))
            for merits in self._merits.values():
                for gone in [name for name in merits if name not in names]:
                    del merits[gone]
            self._unread = sorted(names.difference(*self._merits.values()))
        return self._merits


def write_index(merits: Merits) -> bytes:
    return write_record({"tables": [[*table, its] for table, its in merits.items() if its]})


def read_index(data: bytes) -> Merits:
    tables = read_record(data).get("tables")
    if not isinstance(tables, list):
        raise damaged_record()
    found: Merits = {}
    for table in tables:
        match table:
            case [str(game), str(mode), int(level), str(rules), dict(merits)] if set(
                map(type, merits.values())
            ) == {int}:
                found[TableKey(game, mode, level, rules)] = merits
            case _:
                raise damaged_record()
    return found
