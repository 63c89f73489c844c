"""The colours of the window and the browser."""

from chagok.ui.scene.page import Tone
from chagok.ui.scene.themes import THEMES, Theme

WHITE, BLACK = 0xFFFFFF, 0x000000
BACKGROUND = 0x1C2150, 0x0C0E22  # at the top and at the bottom
CARD, WELL, RIM = 0x11142E, 0x0A0C1E, 0x4B5496
WELL_RIM, GOLD = 0x5F6BD0, 0xFFD84D
KEYCAP, CHOSEN = 0x343B73, 0x3F6DF5
DANGER, THREAT, TARGET, PROGRESS = 0xF0444F, 0xFF6B3D, 0xF2B233, 0x3ECF7E
TEXT_COLOURS = {
    Tone.PLAIN: 0xDDE2FA,
    Tone.DIM: 0x959DCB,
    Tone.STRONG: WHITE,
    Tone.ACCENT: 0x6CC6FF,
    Tone.GOOD: 0x62E59A,
    Tone.BAD: 0xFF7A83,
}
BANNER_COLOURS = {Tone.GOOD: 0x168A4E, Tone.BAD: 0xC9303C}  # any other tone has CHOSEN


def well_colour(theme: Theme) -> int:
    """The colour behind the cells. A theme that has not chosen its own takes the window's."""
    return WELL if theme.well == THEMES["modern"].well else theme.well


def rim_colour(theme: Theme) -> int:
    return WELL_RIM if theme.wall == THEMES["modern"].wall else theme.wall
