"""A fumen's page as an outline: the cells that it has, and that the well still lacks."""

from itertools import combinations, islice
from typing import NamedTuple

from chagok.core.game import Game
from chagok.core.position import Cells, PositionPage

OFF, NEXT = -1, 0  # any other choice is a page's number, from 1
MOST_GUESSES = 200  # at which of a page's rows have cleared
Rows = tuple[str, ...]


class Target(NamedTuple):
    """A page to build, with the game's counts as they were when the player began it."""

    page: int
    pieces: int
    lines: int


class PageOutline:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.choice = OFF
        self._pages: tuple[PositionPage, ...] = ()
        self._targets: list[Target] = []  # the last is outlined, and undo goes back to the others

    @property
    def page(self) -> int | None:
        """The one that is outlined, counting from 0."""
        return self._targets[-1].page if self._targets else None

    def choose(self, choice: int, pages: tuple[PositionPage, ...], open_page: int) -> None:
        """NEXT goes through the pages in turn, from the open one."""
        self.choice, self._pages, self._targets = min(choice, len(pages)), pages, []
        if choice == OFF:
            return
        page = open_page if choice == NEXT else self.choice - 1
        # Opening a page takes its full rows away, and they are not to be built again.
        opened = tuple(row for row in pages[page].drawn if "." in row)
        if choice == NEXT and page + 1 < len(pages) and opened == self._game.position().rows:
            page += 1
        self._begin(page)
        self.follow()

    def _begin(self, page: int) -> None:
        self._targets.append(Target(page, self._game.pieces, self._lines))

    @property
    def _lines(self) -> int:
        return self._game.statistics()["lines"]

    def follow(self) -> None:
        if self.choice != NEXT:
            return
        targets = self._targets
        while len(targets) > 1 and targets[-1].pieces > self._game.pieces:
            targets.pop()
        while targets[-1].page + 1 < len(self._pages) and not self.cells():
            self._begin(targets[-1].page + 1)

    def cells(self) -> Cells:
        """What is still to build."""
        target, well = self._targets[-1], self._game.position().rows
        drawn = self._pages[target.page].drawn
        # The game counts the rows that have cleared, but does not say which they were. So take
        # those without which the page covers most of what is in the well.
        full = [y for y, row in enumerate(drawn) if "." not in row]
        cleared = max(0, min(self._lines - target.lines, len(full)))
        guesses = [
            tuple(row for y, row in enumerate(drawn) if y not in gone)
            for gone in islice(combinations(full, cleared), MOST_GUESSES)
        ]
        best = min(guesses, key=lambda rows: (len(_lacking(well, rows)), _recoloured(well, rows)))
        return _lacking(best, well)


def _lacking(wanted: Rows, found: Rows) -> Cells:
    """The cells that are filled in the one, and empty in the other."""
    return tuple(
        (x, y, letter)
        for y, row in enumerate(wanted)
        for x, letter in enumerate(row)
        if letter != "." and (y >= len(found) or found[y][x] == ".")
    )


def _recoloured(well: Rows, page: Rows) -> int:
    """How many of the well's cells have another letter on the page."""
    cells = zip("".join(well), "".join(page), strict=False)
    return sum(1 for ours, theirs in cells if ours not in (".", theirs))
