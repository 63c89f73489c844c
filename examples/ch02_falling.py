"""Chapter 2: a piece that falls."""

import os
import sys
import time
from collections import namedtuple

from ch01_board import EMPTY, new_board, picture

# Each shape is drawn in a box of 4 x 4 cells, from the top row down.
SHAPES = {
    "I": [".I..", ".I..", ".I..", ".I.."],
    "O": ["....", ".OO.", ".OO.", "...."],
    "T": ["....", ".T..", "TTT.", "...."],
    "S": ["....", ".S..", ".SS.", "..S."],
    "Z": ["....", "..Z.", ".ZZ.", ".Z.."],
    "J": ["....", "JJJ.", "..J.", "...."],
    "L": ["....", ".LLL", ".L..", "...."],
}

# x and y say where the top left corner of the box is on the board.
Piece = namedtuple("Piece", ["shape", "x", "y"])


def cells(piece):
    """The cells of the board that a piece covers, each as (x, y, letter)."""
    found = []
    for down, row in enumerate(piece.shape):
        for across, letter in enumerate(row):
            if letter != EMPTY:
                found.append((piece.x + across, piece.y + down, letter))
    return found


def with_piece(board, piece):
    """A copy of the board, with the piece written into it."""
    copy = [list(row) for row in board]
    for x, y, letter in cells(piece):
        copy[y][x] = letter
    return copy


def clear_screen():
    if sys.platform == "win32":
        os.system("cls")
    else:
        print("\x1b[2J\x1b[H", end="")


def main():
    board = new_board()
    for y in range(13):  # at 12, the lowest cells of the T are in the last row
        piece = Piece(SHAPES["T"], 3, y)
        clear_screen()
        print("\n".join(picture(with_piece(board, piece))))
        time.sleep(0.2)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:  # Ctrl-C
        print()
