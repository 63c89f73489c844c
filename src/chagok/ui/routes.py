"""The places that a screen can ask to go to: `app.open(routes.Settings())`.

A route is only a name, and whatever the screen needs to start. `router.py` builds the screen. So
screens can lead to one another in any order without importing one another.
"""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple, Protocol

from chagok.core.inputs import Edit
from chagok.core.position import Position, PositionPage
from chagok.core.problem import Problem
from chagok.match.games import DEFAULT_GAME, Rules
from chagok.match.match import Match
from chagok.match.setup import Seat, Setup, solo_setup
from chagok.modes.catalogue import PRACTICE
from chagok.modes.mode import Mode
from chagok.replay.recording import Recording
from chagok.replay.timeline import Timeline
from chagok.ui.autosave import Autosave
from chagok.ui.scene.page import Fact, Text
from chagok.ui.stored.store import Saved

if TYPE_CHECKING:
    from chagok.bots.program import Command
    from chagok.learn import lesson as lessons
    from chagok.learn.linked_puzzle import LinkedPuzzle
    from chagok.learn.puzzle import Puzzle
    from chagok.review.puzzles import MistakePuzzle
else:
    Command = object  # to import it would slow the launch

Route = object  # any of the classes here and in `online_routes.py`


class Home:
    """The main menu."""


class Help:
    pass


class Doctor(NamedTuple):
    findings: Callable[[], tuple[Fact, ...]]


class Typing(NamedTuple):
    """Ask for a line of text. If `done` raises a Problem, the text stays there to be mended.

    If it gives a route, that screen comes next.
    """

    title: str
    about: str
    most: int  # characters
    done: Callable[[str], Route]
    text: str = ""


# Choosing what to play


class NewGame(NamedTuple):
    game: str


class GameOptions(NamedTuple):
    game: str


class RuleFiles(NamedTuple):
    """The player's own. A file that has just been opened is added to them, if it can be read."""

    name: str = ""
    data: bytes = b""


class Daily:
    pass


class Bots:
    pass


class Versus:
    pass


# Learning


class Learn(NamedTuple):
    game: str = ""  # if none, the one that was played last


class Lesson(NamedTuple):
    lesson: "lessons.Lesson"
    exercise: int = 0
    later: tuple["lessons.Lesson", ...] = ()  # those that follow it in its course


class FirstLesson(NamedTuple):
    game: str


class Drills(NamedTuple):
    game: str


class DrillFigures:
    pass


class Puzzles(NamedTuple):
    game: str = ""  # if none, the one that was played last


class PuzzleList(NamedTuple):
    title: str
    puzzles: tuple["Puzzle", ...]


class PlayPuzzle(NamedTuple):
    puzzle: "Puzzle"
    later: tuple["Puzzle", ...] | None = None  # in its list; with none, the rating picks the next


class PlayLinkedPuzzle(NamedTuple):
    puzzle: "LinkedPuzzle"


class Mistakes(NamedTuple):
    game: str


class PlayMistake(NamedTuple):
    puzzle: "MistakePuzzle"
    later: tuple["MistakePuzzle", ...] = ()


class Openers:
    pass


# Playing


class LeaderboardRun(Protocol):
    """What is different about a game that is played for a server's leaderboard."""

    def ended(self, match: Match, replay: bytes) -> None: ...

    def news(self) -> Text | None:
        """What the server has made of it."""

    def again(self) -> None:
        """Close the top screen, and ask the server for another seed."""


class Play(NamedTuple):
    """A new game from a set-up, or a recording to go on with, which opens paused."""

    game: Setup | Recording
    saved_as: str = ""  # its name, if it is in the store already
    same_seed: bool = False  # when it is played again
    commands: Mapping[int, Command] | None = None  # that start outside bots, by seat; never stored
    worth_continuing: bool = True
    run: LeaderboardRun | None = None
    # For practice
    pages: tuple[PositionPage, ...] = ()
    page: int = 0
    pasted: str = ""  # the text that the pages were read from
    gravity: bool = False

    @property
    def setup(self) -> Setup:
        return self.game if isinstance(self.game, Setup) else self.game.match.setup


def practice_from(rules: Rules, seed: int, position: Position, mode: Mode = PRACTICE) -> Play:
    seat = Seat(rules, seed, rules.starting_levels[0], start=position)
    return Play(solo_setup(mode, seat), same_seed=True)


class Results(NamedTuple):
    autosave: Autosave  # which has the match, and will have its replay's name and its rank
    names: list[str]  # by seat
    forfeits: list[Problem]
    again: Play


class Editor(NamedTuple):
    rules: Rules
    position: Position
    done: Callable[[Edit | None], None]  # None if it was cancelled
    part: str = "well"  # or "queue"


class Simulator(NamedTuple):
    rules: Rules
    rows: tuple[str, ...]


class Export(NamedTuple):
    rules: Rules
    position: Position


# Games that have been played


class Unfinished(NamedTuple):
    games: list[Saved]


class Replays:
    pass


class Watch(NamedTuple):
    timeline: Timeline
    despite_fault: bool = False  # if not, what is wrong with the replay is explained first
    name: str = ""  # of the replay, if it is in the player's store


class ImportReplay(NamedTuple):
    name: str  # of a TETR.IO file
    data: bytes


class Review(NamedTuple):
    timeline: Timeline
    seat: int | None = None
    name: str = ""  # likewise


class Scores:
    pass


class Profile:
    pass


# Settings


class Settings(NamedTuple):
    game: str = DEFAULT_GAME  # whose handling is shown


class TryHandling(NamedTuple):
    game: str


class ImportConfig(NamedTuple):
    text: str  # of a TETR.IO config


class PlaySettings:
    pass


class WindowSettings:
    pass


class Keys(NamedTuple):
    table: str = "keys"  # in the settings


# Online. The rest of these are in `online_routes.py`.


class Servers:
    pass
