"""Draws a match's score and its clock, between the wells."""

from chagok.ui.scene.game import Scoreboard
from chagok.vt.colour import BOLD, Look, filled, style
from chagok.vt.large_figure import LINES, large_figure
from chagok.vt.surface import ROW, Sprite
from chagok.vt.text import draw, pad, shown, width, wrap

GOLD, GREY = 0xE0A800, 0x444444


def score_column(at: int, columns: int, board: Scoreboard, look: Look) -> Sprite:
    """For where it has a column of its own."""
    ink, sprite = style(look.depth, GOLD, None, BOLD), Sprite()
    if look.unicode:
        sprite = large_figure(at, columns, board.score.replace(" ", ""), ink, centred=True)
    lines = [(board.score, filled(look.depth, GOLD, 0x000000, BOLD))]
    lines += [
        (text, filled(look.depth, GREY, 0xCCCCCC))
        for text in wrap(shown(board.goal, look), columns)
        if text
    ]
    lines.append((board.clock, filled(look.depth, GREY, 0xFFFFFF)))
    for y, (text, paint) in enumerate(lines, LINES):
        sprite |= draw(at + y * ROW, ((pad(text, columns, "^"), paint),))
    return sprite


def score_line(at: int, columns: int, board: Scoreboard, look: Look) -> Sprite:
    """For where it has only the line above the panels."""
    score, clock = f" {board.score} ", f" {board.clock} "
    line = (
        (score, filled(look.depth, GOLD, 0x000000, BOLD)),
        (clock, filled(look.depth, GREY, 0xFFFFFF)),
    )
    return draw(at + (columns - width(score + clock)) // 2, line)
