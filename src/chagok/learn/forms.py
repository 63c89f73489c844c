"""A form: a shape of Chains that can be built in any colours.

*.....      Cells with one letter must be alike, and unlike every other cell that they touch.
AB....      The cell `*` must stay empty, since the form is set off from there.
AAB...
BBC...      `unlike = ["AC"]` adds that two letters must differ, though they do not touch.
"""

from typing import NamedTuple, cast

from chagok.bots.chains.situation import Move
from chagok.chains.field import grid_for
from chagok.chains.game import ChainsGame
from chagok.chains.pair import Pair
from chagok.chains.paths import spots
from chagok.chains.popping import resolve
from chagok.chains.rules import COLOURS, ChainsRules
from chagok.core.position import Cells, Position
from chagok.core.problem import Problem
from chagok.learn.task import Guide, Solution, Task
from chagok.match.match import Match
from chagok.modes.aims import read_goal

TRIGGER = "*"
BEAM = 6  # fields that the guide keeps after each pair
Colouring = dict[str, str]  # a colour for each letter of a form


class _Group(NamedTuple):
    """The cells of one letter. Both sets are places; see `chains/field.py`."""

    places: int
    unlike: int  # where its colour must not be


class Form:
    def __init__(self, rules: ChainsRules, drawn: list[str], unlike: tuple[str, ...] = ()) -> None:
        """From a picture's rows, the floor's first."""
        self.rules, self._grid = rules, grid_for(rules.well)
        self._colours = COLOURS[: rules.pairs.colours]
        places: dict[str, int] = {}
        for y, row in enumerate(drawn):
            for x, letter in enumerate(row):
                if letter != ".":
                    places[letter] = places.get(letter, 0) | self._grid.cell(x, y, COLOURS[0])
        self._trigger = places.pop(TRIGGER, 0)
        if not places:
            raise Problem("has no cells")
        self._groups = {letter: self._group(letter, places, unlike) for letter in sorted(places)}
        self._places = sum(places.values())
        self.size = self._places.bit_count()

    def _group(self, letter: str, places: dict[str, int], unlike: tuple[str, ...]) -> _Group:
        own, stride = places[letter], self._grid.stride
        around = own << 1 | own >> 1 | own << stride | own >> stride
        # All of a letter that it touches counts, or a clash would show only when it is too late.
        around |= sum(other for other in places.values() if other & around)
        for letters in unlike:
            if letter in letters:
                around |= sum(places.get(other, 0) for other in set(letters))
        return _Group(own, around & ~own)

    def choices(self, field: int) -> dict[str, str] | None:
        """The colours that each letter can still be. None if the field can never match the form."""
        grid = self._grid
        if grid.places(field) & self._trigger:
            return None
        planes = {colour: field >> n * grid.plane for n, colour in enumerate(self._colours)}
        choices = {}
        for letter, group in self._groups.items():
            present = [colour for colour, cells in planes.items() if cells & group.places]
            allowed = [colour for colour in present or planes if not planes[colour] & group.unlike]
            if len(present) > 1 or not allowed:
                return None
            choices[letter] = "".join(allowed)
        return choices

    def built(self, field: int) -> int:
        """How many of its cells are in place."""
        filled = (self._grid.places(field) & self._places).bit_count()
        return filled if self.choices(field) else 0

    def outlines(self, field: int, planned: int) -> Cells:
        """Its empty cells, in the colours that they have, or would have in a planned field."""
        now, later, colouring = self.choices(field) or {}, self.choices(planned) or {}, Colouring()
        for letter in sorted(now, key=lambda each: len(later.get(each, now[each]))):
            near = self._groups[letter].unlike
            taken = {colouring[other] for other in colouring if self._groups[other].places & near}
            wanted = [colour for colour in later.get(letter, "") if colour in now[letter]]
            wanted += now[letter]
            colouring[letter] = next((c for c in wanted if c not in taken), wanted[0])
        empty = ~self._grid.places(field)
        return tuple(
            (x, y, colour)
            for letter, colour in colouring.items()
            for x, y, _ in self._grid.cells(self._groups[letter].places & empty)
        )

    def worth(self, field: int) -> int:
        """More of the form is better, and so is less of anything else."""
        filled = self._grid.places(field)
        tallest = max(self._grid.heights(field))
        return (
            100 * (filled & self._places).bit_count()
            - 10 * (filled & ~self._places).bit_count()
            + 4 * self._grid.links(field)[0]
            - tallest * tallest // 2
        )


def fields_after(rules: ChainsRules, field: int, pair: str) -> list[tuple[Move, int, int]]:
    """Each move with a pair, the length of the chain that it sets off, and the field after it."""
    grid, found = grid_for(rules.well), []
    for x, turn in spots(rules, grid.heights(field), grid.rows_kept - 3):
        dropped, _ = grid.dropped(field, Pair(pair, x, grid.rows_kept, turn).cells)
        steps, settled = resolve(grid, rules.scoring, dropped)
        found.append((Move(x, turn), len(steps), settled))
    return found


class _Plan(NamedTuple):
    first: Move | None
    field: int
    worth: int = 0  # added up over its fields, so that sooner is better than later


class FormGuide(Guide):
    """It plans with the pairs that the player can see, and no more."""

    def __init__(self, form: Form) -> None:
        self._form = form
        self._planned_for: object = None
        self._plan: _Plan | None = None

    def _best_plan(self, match: Match) -> _Plan | None:
        game = cast(ChainsGame, match.games[0])
        queue = game.position().queue
        if self._planned_for != (game.field, queue):
            self._planned_for, self._plan = (game.field, queue), self._search(game.field, queue)
        return self._plan

    def _search(self, field: int, queue: str) -> _Plan | None:
        form, plans, best = self._form, [_Plan(None, field)], None
        for at in range(0, len(queue), 2):
            longer = {
                after: _Plan(plan.first or move, after, plan.worth + form.worth(after))
                for plan in reversed(plans)  # so that the better of two ways to a field is kept
                for move, _, after in fields_after(form.rules, plan.field, queue[at : at + 2])
                if form.choices(after)
            }
            plans = sorted(longer.values(), key=lambda plan: -plan.worth)[:BEAM]
            best = plans[0] if plans else best
            if best and form.built(best.field) == form.size:
                break
        return best

    def next_move(self, match: Match) -> Move | None:
        plan = self._best_plan(match)
        return plan.first if plan else None

    def outlines(self, match: Match) -> Cells:
        field, plan = cast(ChainsGame, match.games[0]).field, self._best_plan(match)
        return self._form.outlines(field, plan.field if plan else field)

    def allows(self, match: Match) -> bool:
        return bool(self._form.choices(cast(ChainsGame, match.games[0]).field))


def setting_off(game: ChainsGame) -> Task | None:
    """The task of firing the longest chain in a field, with the one pair that it needs."""
    rules = game.rules
    tries = [
        (steps, colour * 2, move)
        for colour in COLOURS[: rules.pairs.colours]
        for move, steps, _ in fields_after(rules, game.field, colour * 2)
    ]
    steps, pair, move = max(tries, key=lambda each: each[0], default=(0, "", None))
    if steps < 2:
        return None
    start, goal = Position(game.grid.rows(game.field), pair), read_goal({"chain": steps}, "chains")
    return Task(rules, start, goal, Solution(rules, start, goal, [move]))
