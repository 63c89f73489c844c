"""A mode says how a game starts, how it is going, when it ends and how it is ranked.

`Mode` itself is the plainest way to play: no goal, the game ends when the stack reaches the top,
and the highest score is best. Each real mode is a subclass that changes only what differs.

A mode keeps no state. Whatever it needs to know, it works out from the game that it is given. So
undo, seeking and continuing a saved game work in every mode without any code for them.
"""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple, Self

from chagok.core import schema
from chagok.core.game import End, Game
from chagok.core.position import Position
from chagok.core.problem import N_, Phrase
from chagok.core.ticks import NEVER, SECOND


class Parameter(NamedTuple):
    """A number that makes one mode into several, such as a sprint's lines."""

    name: str  # in files, and as a flag: --goal
    allowed: schema.WholeNumber
    default: int  # files leave it out when it has this value, so this can never change
    choices: Sequence[int]  # in the menu
    title: str  # likewise
    help: str  # in --help


class Stat(Enum):
    """A figure that the screens know how to show. A game leaves out any that it does not have."""

    TIME = "time"
    SCORE = "score"
    LINES = "lines"
    LEVEL = "level"
    PIECES = "pieces"
    SPEED = "speed"  # pieces a second
    LONGEST_CHAIN = "longest chain"
    PACE = "pace"  # seconds behind the player's best race
    TOTALS = "totals"  # what this game counts, when time does not matter
    BATTLE = "battle"  # how the exchange of attacks is going


class Emphasis(Enum):
    NONE = "none"
    GOAL = "goal"
    WARNING = "warning"


class Figure(NamedTuple):
    """A figure of the mode's own."""

    label: str
    value: str | Phrase
    emphasis: Emphasis = Emphasis.NONE
    kind: Stat | None = None  # a player who hides that figure hides this one too
    brief: str = ""  # a label for where there is little room


class Ending(NamedTuple):
    """How the end of a game is announced."""

    banner: str
    sentence: str
    good: bool


class Mode:
    name: str  # in commands and files
    title: str  # on screen
    about: str  # one sentence, in which {goal} stands for the parameter of that name

    # Set-up
    parameters: tuple[Parameter, ...] = ()
    # A *task*, such as a puzzle, brings its own well and rules. This names the parameter that says
    # which task it is, and the player chooses that instead of a level.
    task_parameter = ""
    countdown = 2 * SECOND
    level_rises = False
    has_opponents = False  # whom its wells attack
    first_to_goal_wins = False  # a round of a match, in which the wells then race each other
    can_undo = False
    bots_can_play = True
    can_review = True
    worth_continuing = True
    imported = False  # from another program, so its inputs are steps; see `imported.py`

    # Progress and ending
    ends_by_itself = False  # even if it is played perfectly
    attacks_matter = True  # if not, a bot only keeps its well as empty as it can
    takes_attacks = False  # so the well has room to show what is waiting
    clock_places = 0  # after the point, in the time on screen

    # Ranking
    scored = True
    in_history = True  # of the player's attempts
    ranked_by_time = False

    def __init__(self, **values: int) -> None:
        self.values = {p.name: values.get(p.name, p.default) for p in self.parameters}

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.values == self.values

    def __hash__(self) -> int:
        return hash((self.name, *self.values.values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.values})"

    # Parameters

    def with_values(self, **values: int) -> Self:
        """The same mode, with other values for some of its parameters."""
        return type(self)(**(self.values | values))

    def read_values(self, table: object, place: str = "") -> Self:
        """Like `with_values`, for a table from a file or from the command line."""
        allowed = {parameter.name: parameter.allowed for parameter in self.parameters}
        values = {}
        for name, value in schema.entries(table, list(allowed), place).items():
            values[name] = int(allowed[name].read(value, f"{place}.{name}" if place else name))
        return self.with_values(**values)

    @property
    def changed_values(self) -> dict[str, int]:
        """The parameters that do not have their defaults."""
        defaults = type(self)().values
        return {name: value for name, value in self.values.items() if value != defaults[name]}

    @property
    def recorded_values(self) -> dict[str, int]:
        """The parameters that a replay holds."""
        return self.changed_values

    def as_word(self) -> str:
        """The name and any unusual parameters, for settings and scores: `sprint:goal=20`."""
        changed = [f"{name}={value}" for name, value in self.changed_values.items()]
        return ":".join([self.name, *changed])

    # Words

    def caption(self) -> Phrase:
        """The title, with any parameter that is not the usual one: "Sprint", "Sprint 100"."""
        shown = self.recorded_values
        if not shown:
            return Phrase(self.title)
        numbers = " ".join(f"{value:,}" for value in shown.values())
        return Phrase("{title} {numbers}", title=Phrase(self.title), numbers=numbers)

    def label(self, rules: str) -> Phrase:
        """What is written under the well: "Sprint 100 (League)". The usual rules have no name."""
        if not rules:
            return self.caption()
        return Phrase("{mode} ({rules})", mode=self.caption(), rules=rules)

    def game_title(self, game: Phrase, rules: str) -> Phrase:
        """What a game is called in a list: "Blocks Sprint 100 (League)"."""
        return Phrase("{game} {label}", game=game, label=self.label(rules))

    def table_title(self, game: Phrase, rules: str, level: int) -> Phrase:
        return Phrase("{title}, level {level}", title=self.game_title(game, rules), level=level)

    def description(self) -> Phrase:
        return Phrase(self.about, **{name: f"{value:,}" for name, value in self.values.items()})

    def advice(self) -> str:
        """A few sentences to show under the well."""
        return ""

    def ending(self, end: End) -> Ending | None:
        """The mode's own words for this end, if it has any."""
        return None

    # Set-up

    def own_position(self) -> Position:
        """The well and the pieces that the mode starts with."""
        return Position()

    def check_position(self, position: Position) -> None:
        """Raise a Problem if the mode cannot be played from the position in a replay."""

    def for_new_game(self) -> "Mode":
        """The mode in which to play a game like this one from its start."""
        return self

    def differs(self, seat: int) -> bool:
        """Whether an imported player's game came out other than its file says."""
        return False

    def following(self) -> "Mode | None":
        """What to offer once the goal has been reached."""
        return None

    # The game calls these five as it is played.

    def start(self, game: Game) -> None:
        """The game has been made, and its first piece is yet to come."""

    def next_timer(self, game: Game) -> int:
        """When to call `on_timer` next, in ticks from the end of the countdown."""
        return NEVER

    def on_timer(self, game: Game) -> None:
        """The time that `next_timer` gave has come."""

    def after_turn(self, game: Game) -> None:
        """A piece has locked, and all that it set off is over."""

    def on_top_out(self, game: Game, cause: End) -> None:
        """The stack is too high. The mode must either finish the game or empty the well."""
        game.finish(cause)

    # Progress

    def part_done(self, game: Game) -> float:
        """How near the game is to its goal, from 0 to 1."""
        return 0.0

    def lead(self, game: Game, ticks: int) -> Stat | Figure | None:
        """The figure that matters most. It is shown large, and not again among the others."""
        return Stat.SCORE

    def figures(self, game: Game, ticks: int) -> tuple[Stat | Figure, ...]:
        """What stands beside the well. `ticks` is the time played, as the clock shows it."""
        return Stat.TIME, Stat.LINES, Stat.SCORE, Stat.LEVEL, Stat.LONGEST_CHAIN, Stat.SPEED

    # Ranking

    def merit(self, game: Game) -> int | None:
        """What a finished game is ranked by; higher is better. None leaves it unranked."""
        return game.score

    def table_name(self) -> str:
        """Games share a score table if they have this, the level and the rules in common."""
        return self.as_word()

    def stored_level(self, level: int) -> int:
        """What scores and JSON give as the level."""
        return level

    def with_stored_level(self, level: int) -> Self:
        """The mode that was played, given what `stored_level` made of it."""
        return self

    def why_unranked(self) -> str:
        return N_("Only a finished race is ranked.")
