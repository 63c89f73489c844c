"""Draws a page's pictures as lines of text: icons, faces, boards, the logo and large figures.

A character is twice as tall as it is wide, so a square *pixel* is two characters side by side, or
else half of one. The half block ▀ shows two small pixels, one as its ink and one as its paper.
"""

from itertools import zip_longest

from chagok.ui.scene.page import Tone
from chagok.ui.scene.pictures import Board, Face, Icon
from chagok.ui.scene.themes import LOGO_LETTERS, THEMES, mix
from chagok.vt.colour import BOLD, PLAIN, Depth, Look, filled, style, toned
from chagok.vt.lines import ROOMY, TIGHT, Lines, Space
from chagok.vt.round_tiles import SHAPES
from chagok.vt.text import LOWER_HALF, UPPER_HALF, Span, pad, shown, wrap

Pixels = list[list[int | None]]  # colours, the top row first; None shows what is behind
_WELL, _MARK = 0x161616, 0xFFFFFF
_SYMBOLS = {
    "play": "▸",
    "again": "↻",
    "home": "⌂",
    "online": "◍",
    "keyboard": "⇌",
    "calendar": "◷",
    "target": "⊚",
    "puzzle": "❖",
    "chart": "▴",
    "film": "▸",
    "gear": "✱",
    "question": "?",
    "power": "✕",
    "tick": "✓",
    "flame": "⚑",
    "person": "☺",
    "search": "⌕",
    "book": "≡",
    "cup": "♛",
}
_HATS = {
    "sprout": r"  \/ ",
    "ears": "^   ^",
    "antenna": "  !  ",
    "horns": r"\   /",
    "crown": "vVVVv",
}
_DIGITS = {
    "0": "###/#.#/#.#/#.#/###",
    "1": ".#./##./.#./.#./###",
    "2": "###/..#/###/#../###",
    "3": "###/..#/###/..#/###",
    "4": "#.#/#.#/###/..#/..#",
    "5": "###/#../###/..#/###",
    "6": "###/#../###/#.#/###",
    "7": "###/..#/..#/..#/..#",
    "8": "###/#.#/###/#.#/###",
    "9": "###/#.#/###/..#/###",
    ":": "./#/./#/.",
    ".": "././././#",
    ",": "./././#/#",
    "-": "../../##/../..",
    "/": "..#/..#/.#./#../#..",
    " ": "././././.",
}


def has_small_pixels(look: Look) -> bool:
    return look.unicode and look.depth in (Depth.TRUE, Depth.INDEXED)


def symbol(icon: Icon, look: Look) -> str:
    """Empty in a terminal that has only ASCII."""
    return _SYMBOLS[icon.name] if look.unicode else ""


def face_lines(face: Face, look: Look, paper: int | None) -> Lines:
    """Two lines of five columns: the hat, and the face."""
    hat = _HATS.get(face.hat, " " * 5), style(look.depth, face.hue, paper, BOLD)
    right_eye = "<" if face.eyes == ">" else face.eyes
    skin = filled(look.depth, face.hue, 0x000000, BOLD)
    return [(hat,), ((f"({face.eyes}{face.mouth}{right_eye})", skin),)]


def large_pixels(pixels: Pixels, look: Look) -> Lines:
    return [
        tuple(("  ", PLAIN if colour is None else filled(look.depth, colour)) for colour in row)
        for row in pixels
    ]


def small_pixels(pixels: Pixels, look: Look) -> Lines:
    def pair(upper: int | None, lower: int | None) -> Span:
        if upper == lower:
            return " ", style(look.depth, None, upper)
        if upper is None:
            return LOWER_HALF, style(look.depth, lower)
        return UPPER_HALF, style(look.depth, upper, lower)

    if len(pixels) % 2:
        pixels = [[None] * len(pixels[0]), *pixels]
    rows = zip(pixels[::2], pixels[1::2], strict=True)
    return [tuple(map(pair, upper, lower)) for upper, lower in rows]


def _lettering(drawings: list[tuple[str, int]]) -> Pixels:
    """Set letters side by side. Each is a drawing, as in `_DIGITS`, and a colour."""
    pixels: Pixels = [[] for _ in range(5)]
    for number, (drawing, colour) in enumerate(drawings):
        for row, marks in zip(pixels, drawing.split("/"), strict=True):
            row += [colour if mark == "#" else None for mark in ("." if number else "") + marks]
    return pixels


def lettering_lines(pixels: Pixels, space: Space) -> Lines:
    """Nothing, if there is no room for it."""
    if not pixels or space.size == TIGHT or len(pixels[0]) > space.columns:
        return []
    if space.size == ROOMY and 2 * len(pixels[0]) <= space.columns:
        return large_pixels(pixels, space.look)
    return small_pixels(pixels, space.look) if has_small_pixels(space.look) else []


def logo_pixels(name: str) -> Pixels:
    colours = dict(THEMES["modern"].palettes[0])
    letters = [LOGO_LETTERS[letter] for letter in name]
    return _lettering([(drawing, colours[piece]) for piece, drawing in letters])


def figure_pixels(figure: str, colour: int) -> Pixels:
    """Nothing, if it has anything but digits and their punctuation."""
    if not figure or set(figure) - set(_DIGITS):
        return []
    return _lettering([(_DIGITS[digit], colour) for digit in figure])


def board_lines(board: Board, look: Look, rows: int, columns: int, dim: bool = False) -> Lines:
    """As large as will fit. If even small pixels will not, it shows only the foot of the well."""
    if (board.height > rows or 2 * board.width > columns) and has_small_pixels(look):
        lines = small_pixels(_board_pixels(board, min(board.height, 2 * rows), dim), look)
    else:
        lines = _board_cells(board, look, min(board.height, rows), 2 * board.width <= columns, dim)
    if board.large:  # it keeps one line of one width, so that nothing moves as the caption changes
        return [
            *lines,
            ((pad(shown(board.caption, look), 22, "^"), toned(look.depth, Tone.STRONG)),),
        ]
    caption = wrap(shown(board.caption, look), max(22, 2 * board.width)) if board.caption else []
    return lines + [((line, toned(look.depth, Tone.DIM)),) for line in caption]


def _letters(board: Board, height: int) -> list[list[str]]:
    """The top row first. An outline has a small letter."""
    rows = zip_longest(range(height), board.rows[:height], fillvalue="." * board.width)
    letters = [list(str(row)) for _, row in rows]
    for x, y, letter in board.outlines:
        if y < height:
            letters[y][x] = letter.lower()
    return letters[::-1]


def _colours(board: Board, dim: bool) -> dict[str, int]:
    return {letter: mix(rgb, _WELL, 55 if dim else 0) for letter, rgb in board.colours.items()}


def _board_pixels(board: Board, height: int, dim: bool) -> Pixels:
    colours = _colours(board, dim)
    pixels: Pixels = [
        [colours.get(cell.upper(), _WELL) for cell in row] for row in _letters(board, height)
    ]
    for x, y in board.marks:
        if y < height:
            pixels[height - 1 - y][x] = _MARK
    return pixels


def _shape(letter: str, look: Look) -> str:
    """Round cells must be told apart, with or without colour."""
    return SHAPES[letter] if look.unicode else letter


def _board_cells(board: Board, look: Look, height: int, wide: bool, dim: bool) -> Lines:
    colours, depth = _colours(board, dim), look.depth

    def cell(letter: str) -> Span:
        colour = colours.get(letter.upper())
        if colour is None:
            return " ." if depth is Depth.NONE else "  ", style(depth, None, _WELL)
        if letter.islower():
            return f"{_shape(letter.upper(), look)}:" if board.round else "::", style(
                depth, colour, _WELL, BOLD
            )
        mark = _shape(letter, look) if board.round else " "
        return mark + " ", filled(depth, colour, mix(colour, 0x000000, 70))

    def marked(letter: str) -> Span:
        """A round cell keeps its shape, which tells its colour."""
        _, paint = cell(letter)
        if letter == "." or letter.islower():
            paint = style(depth, _MARK, _WELL, BOLD)
        return _shape(letter.upper(), look) + "<" if board.round and letter != "." else "><", paint

    letters = _letters(board, height)
    rows = [[cell(letter) for letter in row] for row in letters]
    for x, y in board.marks:
        if y < height:
            rows[height - 1 - y][x] = marked(letters[height - 1 - y][x])
    return [tuple((text if wide else text[0], paint) for text, paint in row) for row in rows]
