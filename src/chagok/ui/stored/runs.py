"""The runs that a server has yet to answer for. They are kept so that they can be sent again."""

from typing import Annotated, NamedTuple

from chagok.core.schema import ListOf
from chagok.learn.saved import MAX_BYTES, ProgressFile
from chagok.net.messages import OpenRecord
from chagok.net.run_client import Run

MOST_RUNS = 100
_ROOM_FOR_REPLAYS = MAX_BYTES - 1000 * MOST_RUNS  # the rest of a run takes less than 1,000 bytes


class UnsentRuns(NamedTuple):
    runs: Annotated[tuple[Run, ...], ListOf(OpenRecord(Run()), 0, MOST_RUNS)] = ()

    def without(self, run: Run) -> "UnsentRuns":
        return UnsentRuns(tuple(each for each in self.runs if each.ticket != run.ticket))

    def including(self, run: Run) -> "UnsentRuns":
        """If there is no room, the oldest are given up."""
        runs = [*self.without(run).runs, run][-MOST_RUNS:]
        while sum(len(each.replay) for each in runs) > _ROOM_FOR_REPLAYS:
            del runs[0]
        return UnsentRuns(tuple(runs))


UNSENT_RUNS = ProgressFile("unsent-runs", UnsentRuns())
