"""The small picture of a lesson or an opener, for its card."""

from chagok.learn.lesson import Picture
from chagok.match.games import GAMES
from chagok.ui.scene.pictures import Board
from chagok.ui.screens.start.pictures import game_picture

ROWS = 6


def board_of(picture: Picture, game: str) -> Board:
    """Its lowest rows, with the outlines filled in."""
    width, _ = GAMES[game].default_rules.size
    cells = {(x, y): cell for y, row in enumerate(picture.rows) for x, cell in enumerate(row)}
    cells |= {(x, y): letter for x, y, letter in picture.outlines}
    rows = ("".join(cells.get((x, y), ".") for x in range(width)) for y in range(ROWS))
    return Board(width, ROWS, tuple(rows), game_picture(game).round)
