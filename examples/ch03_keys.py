"""Chapter 3: keys without waiting."""

import time

from ch01_board import new_board, picture
from ch02_falling import SHAPES, Piece, with_piece
from terminal import game_screen, read_key, show

DELAY = 0.7  # seconds for a piece to fall one row


def next_action(fall_at):
    """The player's next action, or "fall" if the clock reaches `fall_at` first."""
    while True:
        seconds_left = fall_at - time.monotonic()
        if seconds_left <= 0:
            return "fall"
        action = read_key(seconds_left)
        if action is not None:
            return action


def main():
    board = new_board()
    x, y = 3, 0
    last_fall = time.monotonic()
    with game_screen():
        while True:
            piece = Piece(SHAPES["T"], x, y)
            show([*picture(with_piece(board, piece)), "Left and Right move. Q quits."])
            action = next_action(last_fall + DELAY)
            if action == "quit":
                break
            if action == "left" and x > 0:
                x -= 1
            elif action == "right" and x < 7:
                x += 1
            elif action == "fall":
                y = (y + 1) % 13  # from the floor, back to the top
                last_fall = time.monotonic()


if __name__ == "__main__":
    main()
