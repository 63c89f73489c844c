"""The cells of a well as one integer, a *bitboard*, so that a shift looks at every cell at once.

Each letter has a *plane* of bits, with a 1 wherever the well has that letter. The planes lie end
to end in one integer, red first:

    | red | green | blue | yellow | purple | nuisance |

Within a plane the cells go column by column, from the floor up, with a spare bit on top of each
column and a spare column at the end. For a well 3 wide that keeps 3 rows:

    spare    3   7  11  15
    row 2    2   6  10  14        cells >> 1         each cell moved down a row
    row 1    1   5   9  13        cells >> stride    each moved left a column (stride is 4 here)
    row 0    0   4   8  12        cells & cells >> 1   those with their own colour just above
                        spare

The spare bits are always 0, so a cell never seems to touch one in the next column or plane.
A set of *places* is a single plane, and says where without saying which letter.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from chagok.chains.rules import COLOURS, NUISANCE, USUAL_GROUP, Well
from chagok.core.position import Cells

LETTERS = COLOURS + NUISANCE


class Loose(NamedTuple):
    """A cell on its way down."""

    x: int
    top: int
    bottom: int
    letter: str


class Grid:
    """The geometry of one size of well. A field is a plain integer, passed to these methods."""

    def __init__(self, well: Well) -> None:
        self.width, self.height = well.width, well.height
        self.group = well.group
        self.rows_kept = well.height + 1 if well.hidden_row else well.height
        self.stride = stride = self.rows_kept + 1
        self.plane = plane = (well.width + 1) * stride
        floor = sum(1 << x * stride for x in range(well.width))
        self._one_plane = (1 << plane) - 1
        # Multiplying a set of places by this copies it into every plane.
        self._every_plane = sum(1 << n * plane for n in range(len(LETTERS)))
        self._floors = floor * self._every_plane
        self._roofs = self._floors << self.rows_kept
        visible = floor * ((1 << well.height) - 1)
        self._nuisance = visible << len(COLOURS) * plane
        self._colours = visible * self._every_plane ^ self._nuisance
        self._last_plane = len(COLOURS) * plane
        self.every_colour = self._every_plane ^ 1 << self._last_plane  # a cell of each, at (0, 0)

    def cell(self, x: int, y: int, letter: str) -> int:
        """A field with only this cell in it."""
        return 1 << LETTERS.index(letter) * self.plane + x * self.stride + y

    def places(self, field: int) -> int:
        """Where the cells are, whatever their letters, in the first plane."""
        # Multiplying adds up the planes, and no two have a cell in one place to carry.
        return field * self._every_plane >> self._last_plane & self._one_plane

    def colour_of(self, cells: int) -> int:
        """The whole plane of one of these cells."""
        return self._one_plane << (cells.bit_length() - 1) // self.plane * self.plane

    def nuisance_count(self, field: int) -> int:
        return (field >> self._last_plane).bit_count()

    def heights(self, field: int) -> list[int]:
        places, column = self.places(field), (1 << self.stride) - 1
        return [(places >> x * self.stride & column).bit_length() for x in range(self.width)]

    def popping(self, field: int) -> int:
        """The coloured cells that are in groups of four or more.

        No group is walked through. A group has four cells exactly when one of them has three
        neighbours of its colour, or two that touch have two neighbours each:

            . x .           x o .
            x o x    or     . o x       `o` is the core; the group is the core and its neighbours
        """
        cells, stride = field & self._colours, self.stride
        up, right = cells & cells >> 1, cells & cells >> stride
        down, left = up << 1, right << stride  # each is the cells with a neighbour that way
        vertical, horizontal = up | down, left | right
        between, beside = up & down, left & right
        two = between | beside | vertical & horizontal  # the cells with two neighbours or more
        core = between & horizontal | beside & vertical | two & (two >> 1 | two >> stride)
        if not core:
            return 0
        core |= two & (core << 1 | core << stride)
        return cells & (core | core << 1 | core >> 1 | core << stride | core >> stride)

    def links(self, field: int) -> tuple[int, int]:
        """How many times two of a colour touch, and how many cells touch two of their own."""
        cells, stride = field & self._colours, self.stride
        up, right = cells & cells >> 1, cells & cells >> stride
        down, left = up << 1, right << stride
        middles = up & down | left & right | (up | down) & (left | right)
        return up.bit_count() + right.bit_count(), middles.bit_count()

    def groups(self, popping: int) -> tuple[list[int], int]:
        """The size of each group, and how many colours they have."""
        sizes: list[int] = []
        colours, stride = set(), self.stride
        while (left := popping.bit_count()) >= 2 * self.group:  # with fewer, one group is left
            top = popping.bit_length() - 1
            group, before = 1 << top, 0
            while group != before:
                before = group
                group |= popping & (group << 1 | group >> 1 | group << stride | group >> stride)
            sizes.append(group.bit_count())
            colours.add(top // self.plane)
            popping ^= group
        if left:
            sizes.append(left)
            colours.add((popping.bit_length() - 1) // self.plane)
        return sizes, len(colours)

    def cleared(self, field: int, popping: int) -> int:
        """The places that a pop empties: its own, and those of the nuisance beside it."""
        places, stride = self.places(popping), self.stride
        if nuisance := (field & self._nuisance) >> self._last_plane:
            places |= nuisance & (places << 1 | places >> 1 | places << stride | places >> stride)
        return places

    def collapsed(self, field: int, places: int) -> int:
        """With these places emptied, and all above them fallen."""
        gaps, roofs, floors = places * self._every_plane, self._roofs, self._floors
        field ^= field & gaps
        while gaps:
            # Each pass closes the lowest gap of every column. Subtracting one from a binary
            # number flips its bits up to the lowest 1, so `low` is each column up to that gap.
            # The roofs stop the subtraction in a column that has no gap.
            capped = gaps | roofs
            low = capped ^ capped - floors
            kept = field & low
            field = kept | (field ^ kept) >> 1
            gaps = (gaps ^ gaps & low) >> 1
        return field

    def cells(self, field: int) -> list[tuple[int, int, str]]:
        """Each cell's x, y and letter."""
        found = []
        while field:
            bit = field.bit_length() - 1
            field ^= 1 << bit
            letter, place = divmod(bit, self.plane)
            found.append((*divmod(place, self.stride), LETTERS[letter]))
        return found

    def cells_at(self, field: int, places: int) -> Cells:
        """The cells of a field that are in these places."""
        return tuple(self.cells(field & places * self._every_plane))

    def loosened(self, field: int, places: int) -> list[Loose]:
        """The cells that fall when these places empty."""
        column, stride = (1 << self.stride) - 1, self.stride
        gaps = [places >> x * stride & column for x in range(self.width)]
        return [
            Loose(x, y, y - (gaps[x] & (1 << y) - 1).bit_count(), letter)
            for x, y, letter in self.cells(field & ~(places * self._every_plane))
            if gaps[x] & (1 << y) - 1
        ]

    def dropped(self, field: int, cells: Iterable[tuple[int, int, str]]) -> tuple[int, list[Loose]]:
        """Let cells fall onto a field, the lowest first. Those that rest too high vanish."""
        heights, loose = self.heights(field), []
        for x, y, letter in sorted(cells):
            if heights[x] < self.rows_kept:
                field |= self.cell(x, heights[x], letter)
                loose.append(Loose(x, y, heights[x], letter))
                heights[x] += 1
        return field, loose

    def from_rows(self, rows: Iterable[str]) -> int:
        """A field from its rows, floor first, once its loose cells have fallen."""
        cells = [(x, y, c) for y, row in enumerate(rows) for x, c in enumerate(row) if c != "."]
        field, _ = self.dropped(0, cells)
        return field

    def rows(self, field: int) -> tuple[str, ...]:
        """The field as letters, from the floor up."""
        rows = [["."] * self.width for _ in range(max(self.heights(field)))]
        for x, y, letter in self.cells(field):
            rows[y][x] = letter
        return tuple(map("".join, rows))


class AnyGroupGrid(Grid):
    """For rules under which a group pops at some other size than four."""

    def popping(self, field: int) -> int:
        """Each group is grown from one of its cells, and then counted."""
        cells, stride, found = field & self._colours, self.stride, 0
        cells &= cells << 1 | cells >> 1 | cells << stride | cells >> stride  # none that is alone
        while cells:
            group, before = cells & -cells, 0
            while group != before:
                before = group
                group |= cells & (group << 1 | group >> 1 | group << stride | group >> stride)
            if group.bit_count() >= self.group:
                found |= group
            cells ^= group
        return found


@lru_cache(maxsize=32)
def grid_for(well: Well) -> Grid:
    return Grid(well) if well.group == USUAL_GROUP else AnyGroupGrid(well)
