"""What screens may ask of storage. A host answers later, away from the keys."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from chagok.core.problem import Problem
from chagok.match.ranking import Score, Standing, TableKey
from chagok.match.setup import Setup
from chagok.replay.format import Replay
from chagok.ui.stored.settings import Settings

if TYPE_CHECKING:
    from chagok.learn.saved import ProgressFile, R
    from chagok.match.rule_files import RuleFile
    from chagok.progress.history import History
    from chagok.progress.summary import Summary


class Saved(NamedTuple):
    """A replay in a list. One that cannot be read has a fault and no setup."""

    name: str
    played: str
    setup: Setup | None
    ticks: int = 0
    score: int = 0
    ended: bool = False
    fault: Problem | None = None

    @staticmethod
    def of(name: str, played: str, replay: Replay) -> "Saved":
        score = replay.chunks[-1].score if replay.chunks else 0
        return Saved(name, played, replay.setup, replay.ticks, score, replay.ended, replay.fault)


class Store(Protocol):
    """Any of these may raise a Problem. A `game_id` names a game while it is being played."""

    def prepare(self) -> None:
        """Find out whether anything can be kept."""

    def save_settings(self, before: Settings, after: Settings) -> None:
        """Write what differs, and leave the rest as another game may have set it."""

    def append(self, game_id: str, setup: Setup, data: bytes) -> None:
        """Add to a game's replay. What cannot be written now is tried again next time."""

    def keep_pages(self, game_id: str, pages: bytes) -> None:
        """Keep these with a game that has been appended to, until it is finished or deleted."""

    def pages(self, game_id: str) -> bytes:
        """What `keep_pages` was last given for a game that has been claimed, or else nothing."""

    def finish(self, game_id: str, score: Score | None) -> tuple[str, Standing | None]:
        """Close a game that has ended, enter its score, and give its replay's name."""

    def shelve(self, game_id: str) -> None:
        """Close a game so that it can be continued."""

    def discard(self, game_id: str) -> None:
        """Delete an unfinished game."""

    def unfinished(self) -> list[Saved]:
        """The games that can be continued, newest first."""

    def claim(self, name: str) -> Replay:
        """Take an unfinished game for this player alone. Its name becomes its id."""

    def replays(self, first: int, count: int) -> tuple[int, list[Saved]]:
        """How many there are, and some of them, newest first."""

    def replay(self, name: str) -> Replay: ...

    def keep_replay(self, title: str, data: bytes) -> str:
        """Keep a whole replay, in place of any with this title, and give its name."""

    def delete_replay(self, name: str) -> None:
        """Delete a replay, finished or not. Its score stays."""

    def delete_score(self, replay: str) -> None:
        """Delete the score of the game whose replay has, or had, this name. The replay stays."""

    def keep_position(self, game: str, text: str) -> str:
        """Write a position to a new file, and give its path."""

    def keep_account_data(self, text: str) -> str:
        """Write what a server keeps about the player to a new file, and give its path."""

    def rule_files(self) -> "list[RuleFile]":
        """The player's own, in the order of their names. A bad one is listed with its fault."""

    def rules_folder(self) -> str:
        """The path of the folder that they are in, or nothing if there is no folder."""

    def keep_rule_file(self, name: str, data: bytes) -> str:
        """Add a file to those, and give the name that it has there."""

    def delete_rule_file(self, name: str) -> None: ...

    def best(self, table: TableKey) -> Score | None: ...

    def tables(self, most: int) -> list[list[Score]]:
        """The top of each score table, the latest played first."""

    def personal_bests(self, most: int | None = None) -> list[Score]:
        """The one that was set last comes first. Puzzles and chosen seeds are left out."""

    def summary(self, today: str) -> "Summary":
        """What the menus show of the player's progress. It is quick, however much there is."""

    @property
    def history(self) -> "History": ...

    def catch_up(self, player: str) -> Iterator[float]:
        """See `chagok.progress.catch_up`. Each step of it is a request of its own."""

    def learning(self, file: "ProgressFile[R]") -> "R":
        """The player's progress in lessons, in puzzles or in drills."""

    def change_learning(self, file: "ProgressFile[R]", change: "Callable[[R], R]") -> "R":
        """Change it as it now stands, and give the result. If unreadable, it is left alone."""

    def now(self) -> str:
        """The local time, in ISO 8601, for an attempt that is being counted."""


class Request(NamedTuple):
    """Work for the store, and what to call with its answer or its Problem."""

    work: Callable[[Store], Any]
    then: Callable[[Any], None]
    failed: Callable[[Problem], None]
