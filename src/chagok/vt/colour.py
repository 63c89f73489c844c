"""Turns a colour, written as 0xRRGGBB, into the nearest that the terminal can show."""

from collections.abc import Mapping
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from chagok.ui.scene.page import Tone


class Depth(Enum):
    """How many colours a terminal has: millions, 256, 16 or none."""

    TRUE = "true"
    INDEXED = "256"
    BASIC = "16"
    NONE = "none"


class Look(NamedTuple):
    """What a terminal can show."""

    depth: Depth
    unicode: bool


class Style(NamedTuple):
    """How text looks. Each part is a piece of the sequence that sets it, such as "38;5;196"."""

    ink: str = "39"  # the colour of the letters; this is the terminal's own
    paper: str = "49"  # the colour behind them
    effect: str = ""


PLAIN = Style()
BOLD, FAINT, REVERSE = "1", "2", "7"
# Middling colours, which read on light and dark backgrounds alike.
TONES = {Tone.DIM: 0x808080, Tone.ACCENT: 0x1E90E8, Tone.GOOD: 0x18A558, Tone.BAD: 0xE5484D}
_INK, _PAPER = 30, 40  # the first code of each kind
_CUBE = (0, 95, 135, 175, 215, 255)  # the levels of red, green and blue among 256 colours
_BLACK, _LIGHT_GREY, _DARK_GREY, _WHITE = 0, 7, 8, 15
# Round the colour wheel from red: where each hue ends, in degrees, and its number among the 16.
_HUES = ((15, 9), (42, 3), (70, 11), (160, 10), (200, 14), (255, 12), (330, 13), (361, 9))


def depth_of(environment: Mapping[str, str], chosen: str = "auto") -> Depth:
    """Work out a terminal's depth from its environment, unless the player has chosen one."""
    term = environment.get("TERM", "")
    if chosen != "auto":
        return Depth(chosen)
    if environment.get("NO_COLOR") or term.startswith(("vt1", "vt2")) or term.endswith("-mono"):
        return Depth.NONE
    announced = environment.get("COLORTERM") in ("truecolor", "24bit") or "direct" in term
    modern = term.startswith(("xterm-kitty", "xterm-ghostty", "foot", "alacritty", "wezterm"))
    if announced or modern or "WT_SESSION" in environment:
        return Depth.TRUE
    return Depth.INDEXED if "256" in term else Depth.BASIC


@lru_cache(maxsize=1024)
def style(depth: Depth, ink: int | None, paper: int | None = None, effect: str = "") -> Style:
    """Make a style from two colours. None stands for the terminal's own."""
    return Style(_parameter(depth, ink, _INK), _parameter(depth, paper, _PAPER), effect)


def filled(depth: Depth, colour: int, ink: int | None = 0x000000, effect: str = "") -> Style:
    """Make the style of a solid patch of colour.

    With few colours a bright background may be missing, so ink and paper are swapped instead.
    """
    if depth in (Depth.BASIC, Depth.NONE):
        return style(depth, colour, None, REVERSE)
    return style(depth, ink, colour, effect)


def ink_on(paper: int) -> int:
    """Give black or white, whichever is easier to read on this colour."""
    red, green, blue = paper.to_bytes(3)
    return 0x000000 if 3 * red + 6 * green + blue > 1200 else 0xFFFFFF


def toned(depth: Depth, tone: Tone) -> Style:
    """Give the style for a tone of text, such as dim or good."""
    if tone is Tone.DIM and depth in (Depth.BASIC, Depth.NONE):
        return Style(effect=FAINT)
    return style(depth, TONES.get(tone), None, "" if tone in (Tone.PLAIN, Tone.DIM) else BOLD)


@lru_cache(maxsize=4096)
def restyle(before: Style, after: Style) -> str:
    """Give the shortest sequence that changes one style into another."""
    parameters = []
    if before.effect != after.effect or after == PLAIN:
        parameters.append("0")  # which resets everything
        before = PLAIN
        if after.effect:
            parameters.append(after.effect)
    if after.ink != before.ink:
        parameters.append(after.ink)
    if after.paper != before.paper:
        parameters.append(after.paper)
    return f"\x1b[{';'.join(parameters)}m" if parameters else ""


def _parameter(depth: Depth, colour: int | None, base: int) -> str:
    if colour is None or depth is Depth.NONE:
        return str(base + 9)
    red, green, blue = colour.to_bytes(3)
    if depth is Depth.TRUE:
        return f"{base + 8};2;{red};{green};{blue}"
    if depth is Depth.INDEXED:
        return f"{base + 8};5;{_indexed(red, green, blue)}"
    number = _basic(red, green, blue)
    if number < 8:
        return str(base + number)
    return str(base + 60 + number - 8)  # the bright eight have codes of their own


def _indexed(*channels: int) -> int:
    """Find the nearest of 256 colours: 16 basic ones, a 6 × 6 × 6 cube, and then 24 greys."""
    if max(channels) - min(channels) < 8 and 4 < channels[0] < 244:
        return 232 + min(23, (channels[0] - 3) // 10)
    red, green, blue = (min(range(6), key=lambda n: abs(_CUBE[n] - c)) for c in channels)
    return 16 + 36 * red + 6 * green + blue


def _basic(red: int, green: int, blue: int) -> int:
    """Choose one of 16 colours by hue, not nearness, so that seven pieces get seven colours."""
    high, spread = max(red, green, blue), max(red, green, blue) - min(red, green, blue)
    if spread < 48:
        if high < 0x88:
            return _BLACK if high < 0x30 else _DARK_GREY
        return _LIGHT_GREY if high < 0xE0 else _WHITE
    if high == red:
        hue = 60 * (green - blue) // spread % 360
    elif high == green:
        hue = 120 + 60 * (blue - red) // spread
    else:
        hue = 240 + 60 * (red - green) // spread
    return next(number for limit, number in _HUES if hue < limit)
