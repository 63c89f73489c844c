"""Looks, as data. A host decides what each style of cell and frame means on its display."""

from functools import lru_cache
from typing import NamedTuple

from chagok.core.problem import N_

Palette = tuple[tuple[str, int], ...]  # each cell's letter, and its colour as 0xRRGGBB


def _round_palette(*colours: int) -> Palette:
    return tuple(zip("RGBYPO", (*colours, 0xA8A8A8), strict=True))


class Backdrop(NamedTuple):
    """What a window shows behind a game."""

    pattern: str  # pieces, dots, scanlines, hills, skyline, tiles or bricks
    top: int  # the colour there
    bottom: int
    ink: int  # of the pattern


class Theme(NamedTuple):
    name: str
    title: str
    cells: str  # solid, letters, squares, brackets, bevelled, flat or ringed
    frame: str  # solid, lines or none
    palettes: tuple[Palette, ...]  # one for each level, in turn
    backdrop: Backdrop
    well: int = 0x1C1C1C
    grid: int | None = 0x3A3A3A
    wall: int = 0x585858
    level_word: str = N_("Level")
    upright_next: bool = False  # the next piece stands in a 3 × 4 window
    pixels: int = 0  # if set, cells in a window are this size at a scale of 1
    round_palette: Palette = _round_palette(0xF5524F, 0x5AD45A, 0x5C8DFF, 0xF7D633, 0xC678F0)


def _palette(*colours: int) -> Palette:
    return tuple(zip("IOTSZJLX", (*colours, 0x8A8A8A), strict=True))


def _retro(first: int, second: int) -> Palette:
    return _palette(0xFCFCFC, 0xFCFCFC, 0xFCFCFC, first, second, first, second)


_MODERN = _palette(0x2ED3E8, 0xF7D633, 0xB766EE, 0x5AD45A, 0xF5524F, 0x4A7DFA, 0xFA9226)
_CLASSIC = _palette(0xE53935, 0x3D6DF2, 0xF2D024, 0x26C6DA, 0x43B047, 0xEEEEEE, 0xD052D8)
# These differ in lightness and from blue to yellow, which most colour-blind eyes can see.
_COLOUR_BLIND = _palette(0x7AE0FF, 0xFFF04D, 0xD070B0, 0x00805E, 0xE06A00, 0x2F55F0, 0xFFFFFF)
_ROUND_COLOUR_BLIND = _round_palette(0xD55000, 0xA8F5E0, 0x2F62FF, 0xFFE82E, 0xB8569E)
_RETRO_PAIRS = (
    *((0x0058F8, 0x3CBCFC), (0x00A800, 0xB8F818), (0xD800CC, 0xF878F8), (0x0058F8, 0x58D854)),
    *((0xE40058, 0x58F898), (0x58F898, 0x6888FC), (0xF83800, 0x7C7C7C), (0x6844FC, 0xA80020)),
    *((0x0058F8, 0xF83800), (0xF83800, 0xFCA044)),
)

THEMES = {
    theme.name: theme
    for theme in (
        Theme(
            "modern",
            N_("Modern"),
            "solid",
            "solid",
            (_MODERN,),
            Backdrop("pieces", 0x272C78, 0x0C0E26, 0x8E9BFF),
        ),
        Theme(
            "letters",
            N_("Letters"),
            "letters",
            "solid",
            (_MODERN,),
            Backdrop("dots", 0x12423F, 0x071A1C, 0x7FE8D0),
            well=0x0A1616,
            wall=0x2F6F68,
        ),
        Theme(
            "console",
            N_("Console"),
            "squares",
            "none",
            (_palette(*[0xEEEEEE] * 7),),
            Backdrop("scanlines", 0x161616, 0x000000, 0xFFFFFF),
            0x000000,
            0x626262,
            0x626262,
            round_palette=_round_palette(*[0xEEEEEE] * 5),
        ),
        Theme(
            "pocket",
            N_("Pocket"),
            "brackets",
            "lines",
            (_palette(*[0x9BE564] * 7),),
            Backdrop("hills", 0x2C4018, 0x101C0A, 0x9BE564),
            0x121212,
            None,
            0x9BE564,
            round_palette=_round_palette(*[0x9BE564] * 5),
        ),
        Theme(
            "stages",
            N_("Stages"),
            "bevelled",
            "solid",
            (_CLASSIC,),
            Backdrop("skyline", 0x1A0E38, 0x5A1F4A, 0x0B0618),
            well=0x000000,
            wall=0x5F5F87,
            level_word=N_("Stage"),
            upright_next=True,
        ),
        Theme(
            "desktop",
            N_("Desktop"),
            "flat",
            "solid",
            (_palette(0x09D9D9, 0xD9D909, 0xE96AE9, 0x09D909, 0xEE4949, 0x0059FF, 0xFFA500),),
            Backdrop("tiles", 0x00494F, 0x00494F, 0xFFFFFF),
            well=0xC0C0C0,
            grid=None,
            wall=0x6C6C6C,
            pixels=15,
            round_palette=_round_palette(0xEE4949, 0x09D909, 0x3D7DFF, 0xD9D909, 0xE96AE9),
        ),
        Theme(
            "retro",
            N_("Retro"),
            "ringed",
            "solid",
            tuple(_retro(*pair) for pair in _RETRO_PAIRS),
            Backdrop("bricks", 0x2A2226, 0x151114, 0xE0A890),
            well=0x000000,
            grid=None,
            wall=0x7C7C7C,
        ),
    )
}


# The piece that gives each its colour, and its drawing.
LOGO_LETTERS = {
    "C": ("S", "###/#../#../#../###"),
    "H": ("O", "#.#/#.#/###/#.#/#.#"),
    "A": ("L", "###/#.#/###/#.#/#.#"),
    "G": ("Z", "###/#../#.#/#.#/###"),
    "O": ("T", "###/#.#/#.#/#.#/###"),
    "K": ("I", "#.#/#.#/##./#.#/#.#"),
}


def mix(colour: int, other: int, percent: int) -> int:
    """A colour taken some of the way to another."""
    pairs = zip(colour.to_bytes(3), other.to_bytes(3), strict=True)
    return int.from_bytes(bytes(a + (b - a) * percent // 100 for a, b in pairs))


@lru_cache(maxsize=64)
def theme_for(chosen: str, of_rules: str, grid: bool = True, colour_blind: bool = False) -> Theme:
    """The theme that the player chose, or else the rule set's own, with the player's options."""
    theme = THEMES.get(of_rules if chosen == "auto" else chosen, THEMES["modern"])
    if not grid:
        theme = theme._replace(grid=None)
    if colour_blind:
        theme = theme._replace(palettes=(_COLOUR_BLIND,), round_palette=_ROUND_COLOUR_BLIND)
    return theme


@lru_cache(maxsize=32)
def with_own_pieces(theme: Theme, own: Palette) -> Theme:
    """The theme, with colours for a rule file's pieces.

    A theme of one colour keeps to it, and so do the colours for colour-blind players.
    """
    usual = theme.palettes[0]
    colours = [colour for letter, colour in usual if letter != "X"]
    if usual == _COLOUR_BLIND or len(set(colours)) == 1:
        own = tuple((letter, colours[at % len(colours)]) for at, (letter, _) in enumerate(own))
    return theme._replace(palettes=(tuple((dict(usual) | dict(own)).items()),))
