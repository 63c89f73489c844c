"""The puzzles so far. It takes only one that is new, and whose solution the real game accepts."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping

from chagok.chains.rules import COLOURS
from chagok.learn.puzzle import Puzzle
from chagok.learn.task import filled_cells, is_solved, play_through
from chagok.match.games import GAMES


class Collection:
    def __init__(self, kept: Iterable[Puzzle], wanted: Mapping[Hashable, int]) -> None:
        """`wanted` is how many to add of each kind, such as a theme with a number of pieces."""
        self.puzzles = list(kept)
        self.thrown_out: Counter[str] = Counter()
        self._room = Counter(wanted)
        self._wells = {plain_well(puzzle.start.rows) for puzzle in self.puzzles}

    def room_for(self, kind: Hashable) -> int:
        return self._room[kind]

    def throw_out(self, why: str) -> bool:
        self.thrown_out[why] += 1
        return False

    def add(self, kind: Hashable, puzzle: Puzzle) -> bool:
        """Give it the next number, if it is taken."""
        well = plain_well(puzzle.start.rows)
        if well in self._wells:
            return self.throw_out("duplicate")
        # The screens have a low well, and other programs will use the usual one.
        for task in puzzle.task(), puzzle.task(GAMES[puzzle.game].default_rules):
            match = play_through(task)
            if not is_solved(match) or match.game.pieces != len(puzzle.solution):
                return self.throw_out("not playable by keys")
        self._wells.add(well)
        self._room[kind] -= 1
        self.puzzles.append(puzzle._replace(number=len(self.puzzles) + 1))
        return True


def plain_well(rows: Iterable[str]) -> str:
    """The same for two wells that differ only by a mirror or by their colours."""
    cells = filled_cells(rows)
    mirrored = [row[::-1] for row in cells]
    return min(_recoloured("/".join(cells)), _recoloured("/".join(mirrored)))


def _recoloured(cells: str) -> str:
    """With the colours renamed in the order in which they first come."""
    seen = "".join(dict.fromkeys(cell for cell in cells if cell in COLOURS))
    return cells.translate(str.maketrans(seen, COLOURS[: len(seen)]))
