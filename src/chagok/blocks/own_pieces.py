"""Pieces that a rule file draws: reading them, and working out their turns and kicks.

[pieces.own]
V = "#./##"
I = { shape = "###", colour = "cyan" }
"""

from typing import NamedTuple

from chagok.core import schema
from chagok.core.problem import Phrase, Problem

MOST_PIECES, MOST_CELLS, LARGEST_BOX = 32, 8, 8
OWN_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWYZ0123456789"  # X is garbage
COLOURS = {
    "cyan": "#2ed3e8",
    "orange": "#fa9226",
    "purple": "#b766ee",
    "green": "#5ad45a",
    "red": "#f5524f",
    "blue": "#4a7dfa",
    "yellow": "#f7d633",
    "pink": "#f78fc4",
    "lime": "#c2ee5a",
    "teal": "#1fa793",
    "brown": "#b9794a",
    "white": "#eeeeee",
}


class OwnPiece(NamedTuple):
    letter: str
    shape: str  # as it appears, such as "#./##", with no empty row or column around it
    colour: str  # such as "#2ed3e8"

    @property
    def size(self) -> tuple[int, int]:
        rows = self.shape.split("/")
        return len(rows[0]), len(rows)

    @property
    def in_a_square(self) -> str:
        """The drawing in the middle of a square box. Turning that box turns the piece."""
        (width, height), side = self.size, max(self.size)
        left, top = (side - width) // 2, (side - height) // 2
        rows = [""] * top + ["." * left + row for row in self.shape.split("/")]
        rows += [""] * (side - len(rows))
        return "/".join(row.ljust(side, ".") for row in rows)


def derived_kicks(side: int, quarters: int) -> tuple[tuple[int, int], ...]:
    """Kicks for a piece in a box of this side, the nearest first.

    They reach half the side, which is enough to turn any piece that lies on a wall or the floor.
    """
    way = 1 if quarters == 3 else -1  # so that the two turns are mirror images
    kicks = [(way, 0), (-way, 0), (0, -1), (way, -1), (-way, -1), (0, 1), (way, 1), (-way, 1)]
    for cells in range(2, side // 2 + 1):
        kicks += [(way * cells, 0), (-way * cells, 0), (0, cells)]
    return tuple(kicks)


class _Shape(schema.Kind):
    def allowed(self) -> Phrase:
        return Phrase(
            "1 to {cells} # in up to {side} rows of up to {side} . and #, with / between rows",
            cells=MOST_CELLS,
            side=LARGEST_BOX,
        )

    def read(self, value: object, key: str) -> str:
        if not isinstance(value, str):
            raise self.refuse(value, key)
        rows = ["".join(row.split()) for row in value.replace("/", "\n").splitlines()]
        rows = [row for row in rows if row]
        cells = {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"}
        if not 1 <= len(cells) <= MOST_CELLS or "".join(rows).strip(".#"):
            raise self.refuse("/".join(rows), key)
        xs, ys = zip(*cells, strict=True)
        across, down = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
        if max(len(across), len(down)) > LARGEST_BOX:
            raise self.refuse("/".join(rows), key)
        return "/".join("".join("#" if (x, y) in cells else "." for x in across) for y in down)


class _Colour(schema.Kind):
    def allowed(self) -> Phrase:
        return Phrase("a colour such as #ff8800, or one of {words}", words=", ".join(COLOURS))

    def read(self, value: object, key: str) -> str:
        colour = schema.word(value) if isinstance(value, str) else ""
        colour = COLOURS.get(colour, colour)
        if len(colour) != 7 or colour[0] != "#" or colour[1:].strip("0123456789abcdef"):
            raise self.refuse(value, key)
        return colour


class OwnPieces(schema.Kind):
    """They are kept in the order of their letters, so that a file's own order changes no game."""

    def allowed(self) -> Phrase:
        return Phrase("a table of at most {most} pieces, each under its letter", most=MOST_PIECES)

    def read(self, value: object, key: str) -> tuple[OwnPiece, ...]:
        if not isinstance(value, dict) or len(value) > MOST_PIECES:
            raise self.refuse(value, key)
        for typed in value:
            if schema.word(typed) not in tuple(OWN_LETTERS.lower()):
                problem = Problem("a piece's name is one letter or digit, but not X (garbage)")
                raise problem.at(f"{key}.{typed[:40]}")
        found, spare = schema.entries(value, tuple(OWN_LETTERS), key), list(COLOURS)
        return tuple(
            _read_piece(letter, found[letter], spare[number % len(spare)], f"{key}.{letter}")
            for number, letter in enumerate(sorted(found))
        )

    def write(self, value: tuple[OwnPiece, ...]) -> dict[str, object]:
        return {piece.letter: {"shape": piece.shape, "colour": piece.colour} for piece in value}


def _read_piece(letter: str, value: object, spare_colour: str, key: str) -> OwnPiece:
    if not isinstance(value, dict):
        return OwnPiece(letter, _Shape().read(value, key), COLOURS[spare_colour])
    found = schema.entries(value, ("shape", "colour", "color"), key)
    schema.require(found, ["shape"], key)
    colour = found.get("colour", found.get("color", spare_colour))
    shape = _Shape().read(found["shape"], f"{key}.shape")
    return OwnPiece(letter, shape, _Colour().read(colour, f"{key}.colour"))
