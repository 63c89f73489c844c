"""Chapter 4: collision, and turning a 4 x 4 box."""

import random
import time

from ch01_board import EMPTY, new_board, picture
from ch02_falling import SHAPES, Piece, cells, with_piece
from ch03_keys import DELAY, next_action
from terminal import game_screen, show

HELP = "Arrows move, Up turns, Space drops, Q quits."


def fits(board, piece):
    """Whether every cell of the piece is inside the board, and on an empty cell."""
    for x, y, _ in cells(piece):
        inside = 0 <= x < len(board[0]) and 0 <= y < len(board)
        if not inside or board[y][x] != EMPTY:
            return False
    return True


def moved(board, piece, right, down):
    """The piece after a move, or the same piece if there is no room."""
    tried = Piece(piece.shape, piece.x + right, piece.y + down)
    return tried if fits(board, tried) else piece


def has_landed(board, piece):
    return moved(board, piece, 0, 1) == piece


def dropped(board, piece):
    while not has_landed(board, piece):
        piece = moved(board, piece, 0, 1)
    return piece


def clockwise(shape):
    """Each column, read from the bottom up, becomes a row."""
    rows = []
    for x in range(len(shape)):
        column = [row[x] for row in reversed(shape)]
        rows.append("".join(column))
    return rows


def turned(board, piece):
    """The piece after a turn, pushed away from a wall if need be."""
    shape = clockwise(piece.shape)
    columns = [x for x, _, _ in cells(Piece(shape, piece.x, piece.y))]
    past_left = max(0, -min(columns))
    past_right = max(0, max(columns) - (len(board[0]) - 1))
    tried = Piece(shape, piece.x + past_left - past_right, piece.y)
    return tried if fits(board, tried) else piece


def steered(board, piece, action):
    """Where an action takes the piece."""
    if action == "left":
        return moved(board, piece, -1, 0)
    if action == "right":
        return moved(board, piece, 1, 0)
    if action in ("down", "fall"):
        return moved(board, piece, 0, 1)
    if action == "turn":
        return turned(board, piece)
    if action == "drop":
        return dropped(board, piece)
    return piece


def random_piece():
    letter = random.choice("IOTSZJL")
    return Piece(SHAPES[letter], 0, 0)


def main():
    board, piece = new_board(), random_piece()
    last_fall = time.monotonic()
    with game_screen():
        while True:
            show([*picture(with_piece(board, piece)), HELP])
            action = next_action(last_fall + DELAY)
            if action == "quit":
                break
            if action == "fall":
                last_fall = time.monotonic()
            if action == "fall" and has_landed(board, piece):
                board, piece = with_piece(board, piece), random_piece()
                if not fits(board, piece):
                    board = new_board()  # there is no game over yet, so start again
            else:
                piece = steered(board, piece, action)


if __name__ == "__main__":
    main()
