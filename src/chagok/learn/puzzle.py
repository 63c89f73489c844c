"""A puzzle: a position, a goal and one way to reach it. `scripts/make_puzzles.py` makes them."""

from bisect import bisect_right
from typing import NamedTuple

from chagok.bots.game_bot import Move
from chagok.chains.puzzles import LESSONS
from chagok.core.position import Position
from chagok.core.problem import N_
from chagok.core.schema import WholeNumber
from chagok.learn.lesson_file import for_a_lesson
from chagok.learn.task import Solution, Task
from chagok.match.games import GAMES, Rules
from chagok.modes.aims import Goal


class Theme(NamedTuple):
    title: str
    advice: str


NUMBER, RATING = WholeNumber(1, 9999), WholeNumber(100, 4000)
# Those of the puzzles that `--mode puzzle` has too. Its mixed ones are among the long chains.
_FIRST_THEMES = {name: Theme(*lesson) for name, lesson in LESSONS.items() if name != "mixed"}
THEMES = {
    "blocks": {
        "quad": Theme(N_("Quads"), N_("Fill every gap but the well, and keep the I for last.")),
        "dig": Theme(N_("Digging"), N_("Clear each row without covering the next hole.")),
        "t-spin-single": Theme(
            N_("T-spin singles"), N_("Give the slot a roof, and turn the T in under it.")
        ),
        "t-spin-double": Theme(
            N_("T-spin doubles"), N_("Both rows must be full but for the T, under a roof.")
        ),
        "t-spin-triple": Theme(
            N_("T-spin triples"), N_("Slide the T under the roof, and a turn kicks it down.")
        ),
        "perfect-clear": Theme(
            N_("Perfect clears"), N_("Every gap that you leave must fit a piece still to come.")
        ),
        "combination": Theme(
            N_("Combinations"), N_("Plan the first clear so that it opens the next.")
        ),
    },
    "chains": _FIRST_THEMES
    | {
        "trigger": Theme(N_("Triggers"), N_("Read the chain backwards, to find where it starts.")),
        "links": Theme(N_("Missing links"), N_("Mend the chain first, and set it off last.")),
        "nuisance": Theme(
            N_("Nuisance"), N_("A pop clears the nuisance beside it, so more cells fall.")
        ),
        "all-clear": Theme(N_("All clears"), N_("Count each colour: every cell has to pop.")),
        "long": Theme(
            N_("Long chains"), N_("Follow the chain from its trigger, and find where it breaks.")
        ),
    },
}
DIFFICULTIES = N_("Easy"), N_("Medium"), N_("Hard"), N_("Expert")
_DIFFICULTY_STARTS = 1000, 1300, 1600  # the ratings at which the last three begin


class Puzzle(NamedTuple):
    game: str
    number: int  # progress is kept by this, so it never changes
    theme: str
    rating: int
    start: Position
    goal: Goal
    solution: tuple[Move, ...]

    @property
    def difficulty(self) -> int:
        """Its place in `DIFFICULTIES`."""
        return bisect_right(_DIFFICULTY_STARTS, self.rating)

    def task(self, rules: Rules | None = None) -> Task:
        """As a rule it is played in a lesson's well, which leaves room for words."""
        rules = rules or for_a_lesson(GAMES[self.game].default_rules)
        guide = Solution(rules, self.start, self.goal, self.solution)
        return Task(rules, self.start, self.goal, guide)
