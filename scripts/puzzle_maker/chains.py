"""Cuts puzzles from a game of Chains.

Each time that the bot's field holds a chain of a new length, that chain is a source. Its trigger is
put in place, and then a few pairs are lifted off the top. The player must put them back.
"""

from collections.abc import Hashable, Iterator
from itertools import pairwise

from chagok.chains.analysis import GRID
from chagok.chains.popping import resolve
from chagok.chains.puzzles import PUZZLES
from chagok.chains.rules import NUISANCE, TSU
from chagok.chains.triggers import longest_chain
from chagok.core.position import Position
from chagok.core.prng import BOTS, Prng
from chagok.learn.puzzle import Puzzle
from chagok.modes.aims import read_goal
from puzzle_maker.bot_games import turns
from puzzle_maker.chains_solver import Ending, Ways, endings
from puzzle_maker.collection import Collection
from puzzle_maker.grading import rating

USUAL_GAMES, LEVEL, PAIRS_A_GAME = 120, 8, 36
LONGEST, LONG = 12, 8  # steps
TRIES = 12  # at lifting pairs from one source
# A puzzle is trivial if random play solves it more often than this, by its number of pairs.
MOST_CHANCE = {1: 1 / 10, 2: 1 / 40, 3: 1 / 200}
POINTS_A_STEP = 75


def _wanted() -> dict[Hashable, int]:
    """By theme and length of chain."""
    wanted: dict[Hashable, int] = {}
    for steps in range(2, LONGEST + 1):
        wanted["long" if steps >= LONG else "links", steps] = 30
        wanted["trigger", steps] = 6 if steps > 2 else 0
        wanted["nuisance", steps] = 10
        wanted["all-clear", steps] = 14
    return wanted


WANTED = _wanted()


def first_puzzles() -> list[Puzzle]:
    """The puzzles of `--mode puzzle`, which keep their numbers. They are only solved and graded."""
    puzzles = []
    for number, old in enumerate(PUZZLES, 1):
        found = endings(GRID.from_rows(old.start.rows), old.pairs.split())
        good = [ways for ending, ways in found.items() if ending.chain >= old.goal]
        theme = "long" if old.lesson == "mixed" else old.lesson
        puzzle = _puzzle(theme, old.start._replace(goal=0), old.goal, good)
        puzzles.append(puzzle._replace(number=number))
    return puzzles


def add_from_game(collection: Collection, seed: int) -> None:
    random = Prng(seed, BOTS)
    for steps, source in _sources(seed):
        themes = ["all-clear", "nuisance", "trigger", "long" if steps >= LONG else "links"]
        themes = [theme for theme in themes if collection.room_for((theme, steps))]
        # Puzzles from one source look alike, so only the longest, which are rare, give several.
        for theme in random.shuffled(themes):
            if _add(collection, theme, steps, _dressed(theme, source), random) and steps < LONGEST:
                break


def _sources(seed: int) -> Iterator[tuple[int, int]]:
    """A field that is about to pop, for each length of chain that the game passes through."""
    seen = set()
    for situation, _ in turns(TSU, seed, LEVEL, PAIRS_A_GAME):
        trigger = longest_chain(TSU, situation.field, 2)
        if trigger and trigger.length not in seen:
            seen.add(trigger.length)
            yield trigger.length, situation.field | trigger.cells


def _dressed(theme: str, field: int) -> int:
    """The cells that the chain leaves are taken out for an all clear, or else made nuisance."""
    if theme not in ("all-clear", "nuisance"):
        return field
    spare = _spare_places(field)
    if theme == "all-clear":
        return GRID.collapsed(field, spare)
    for x, y, letter in GRID.cells_at(field, spare):
        field ^= GRID.cell(x, y, letter) ^ GRID.cell(x, y, NUISANCE)
    return field


def _spare_places(field: int) -> int:
    """Where the cells that never pop are now."""
    columns = [list(range(height)) for height in GRID.heights(field)]  # each cell's first row
    steps, _ = resolve(GRID, TSU.scoring, field)
    for step in steps:
        for x, y, _ in sorted(GRID.cells(step.cleared), reverse=True):
            del columns[x][y]
    return sum(1 << x * GRID.stride + y for x, column in enumerate(columns) for y in column)


def _add(collection: Collection, theme: str, steps: int, source: int, random: Prng) -> bool:
    chain, left = resolve(GRID, TSU.scoring, source)
    spoilt = len(chain) != steps or (theme == "all-clear" and left)
    if spoilt or (theme == "nuisance" and GRID.nuisance_count(source) < 3):
        return False
    count = 1 if theme == "trigger" else 2 + random.below(2)
    for _ in range(TRIES):
        lifted = _lifted(source, count, random)
        if not lifted or max(GRID.heights(lifted[0])) > GRID.height:  # no cell may be out of sight
            continue
        field, pairs = lifted
        ready = longest_chain(TSU, field, 2)
        if count > 1 and ready and ready.length >= steps:
            collection.throw_out("trivial: already built")
            continue
        good = _ways_to_the_goal(endings(field, pairs), theme, steps)
        if not good or any(ending.pairs < count for ending in good):
            collection.throw_out("trivial: a pair to spare" if good else "no solution")
        elif sum(ways.chance for ways in good.values()) > MOST_CHANCE[count]:
            collection.throw_out("trivial: solved by chance")
        else:
            start = Position(GRID.rows(field), "".join(pairs))
            return collection.add((theme, steps), _puzzle(theme, start, steps, [*good.values()]))
    return False


def _lifted(field: int, count: int, random: Prng) -> tuple[int, list[str]] | None:
    """The field without so many pairs, and those pairs. The first to go must undo the trigger."""
    pairs: list[str] = []
    for _ in range(count):
        options = [(rest, pair) for rest, pair in _top_pairs(field) if not GRID.popping(rest)]
        if not options:
            return None
        field, pair = options[random.below(len(options))]
        pairs.insert(0, pair[::-1] if random.below(2) else pair)
    return (field, pairs) if field else None


def _top_pairs(field: int) -> Iterator[tuple[int, str]]:
    """Each pair that could have been the last to land, with the field before it."""
    letters = {(x, y): letter for x, y, letter in GRID.cells(field) if letter != NUISANCE}
    tops = [(x, height - 1) for x, height in enumerate(GRID.heights(field))]
    upright = [((x, y), (x, y - 1)) for x, y in tops]
    for one, other in [*upright, *pairwise(tops)]:
        if one in letters and other in letters:
            cells = GRID.cell(*one, letters[one]) | GRID.cell(*other, letters[other])
            yield field ^ cells, letters[one] + letters[other]


def _ways_to_the_goal(found: dict[Ending, Ways], theme: str, steps: int) -> dict[Ending, Ways]:
    return {
        ending: ways
        for ending, ways in found.items()
        if ending.chain >= steps and (ending.all_clear or theme != "all-clear")
    }


def _puzzle(theme: str, start: Position, steps: int, good: list[Ways]) -> Puzzle:
    goal = read_goal({"chain": steps, "all_clear": theme == "all-clear"}, "chains")
    points = rating(sum(ways.chance for ways in good), POINTS_A_STEP * (steps - 2))
    solution = max(good, key=lambda ways: len(ways.moves)).moves
    return Puzzle("chains", 0, theme, points, start, goal, solution)
