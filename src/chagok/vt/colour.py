"""Colours at whatever depth the terminal has."""

from collections.abc import Mapping
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from chagok.ui.scene.page import Tone


class Depth(Enum):
    TRUE = "true"
    INDEXED = "256"
    BASIC = "16"
    NONE = "none"


class Look(NamedTuple):
    """What a terminal can show."""

    depth: Depth
    unicode: bool


class Style(NamedTuple):
    """SGR parameters."""

    ink: str = "39"
    paper: str = "49"
    effect: str = ""


PLAIN = Style()
BOLD, FAINT, REVERSE = "1", "2", "7"
# Middling colours, which read on light and dark backgrounds alike.
TONES = {Tone.DIM: 0x808080, Tone.ACCENT: 0x1E90E8, Tone.GOOD: 0x18A558, Tone.BAD: 0xE5484D}
_CUBE = (0, 95, 135, 175, 215, 255)
_HUES = ((15, 9), (42, 3), (70, 11), (160, 10), (200, 14), (255, 12), (330, 13), (361, 9))


def depth_of(environment: Mapping[str, str], chosen: str = "auto") -> Depth:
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
    return Style(_parameter(depth, ink, 30), _parameter(depth, paper, 40), effect)


def filled(depth: Depth, colour: int, ink: int | None = 0x000000, effect: str = "") -> Style:
    """A solid patch. Reverse video makes it where a bright background may be missing."""
    if depth in (Depth.BASIC, Depth.NONE):
        return style(depth, colour, None, REVERSE)
    return style(depth, ink, colour, effect)


def toned(depth: Depth, tone: Tone) -> Style:
    if tone is Tone.DIM and depth in (Depth.BASIC, Depth.NONE):
        return Style(effect=FAINT)
    return style(depth, TONES.get(tone), None, "" if tone in (Tone.PLAIN, Tone.DIM) else BOLD)


@lru_cache(maxsize=4096)
def restyle(before: Style, after: Style) -> str:
    """The shortest way from one style to another."""
    parameters = []
    if before.effect != after.effect or after == PLAIN:
        before, parameters = PLAIN, ["0", after.effect] if after.effect else ["0"]
    parameters += [new for old, new in zip(before[:2], after[:2], strict=True) if old != new]
    return f"\x1b[{';'.join(parameters)}m" if parameters else ""


def _parameter(depth: Depth, colour: int | None, base: int) -> str:
    if colour is None or depth is Depth.NONE:
        return str(base + 9)
    red, green, blue = colour.to_bytes(3)
    if depth is Depth.TRUE:
        return f"{base + 8};2;{red};{green};{blue}"
    if depth is Depth.INDEXED:
        return f"{base + 8};5;{_indexed(red, green, blue)}"
    bright, number = divmod(_basic(red, green, blue), 8)
    return str(base + 60 * bright + number)


def _indexed(*channels: int) -> int:
    if max(channels) - min(channels) < 8 and 4 < channels[0] < 244:
        return 232 + min(23, (channels[0] - 3) // 10)
    red, green, blue = (min(range(6), key=lambda n: abs(_CUBE[n] - c)) for c in channels)
    return 16 + 36 * red + 6 * green + blue


def _basic(red: int, green: int, blue: int) -> int:
    """By hue, not by distance, so that the seven pieces get seven colours."""
    high, spread = max(red, green, blue), max(red, green, blue) - min(red, green, blue)
    if spread < 48:
        return 0 if high < 0x30 else 8 if high < 0x88 else 7 if high < 0xE0 else 15
    if high == red:
        hue = 60 * (green - blue) // spread % 360
    elif high == green:
        hue = 120 + 60 * (blue - red) // spread
    else:
        hue = 240 + 60 * (red - green) // spread
    return next(number for limit, number in _HUES if hue < limit)
