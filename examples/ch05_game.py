"""Chapter 5: full lines, score and game over. These are Chagok's `console` rules."""

import time

from ch01_board import EMPTY, new_board, picture
from ch02_falling import with_piece
from ch03_keys import DELAY, next_action
from ch04_turning import HELP, fits, has_landed, random_piece, steered
from terminal import game_screen, show


def without_full_rows(board):
    """The board after its full rows have gone, and how many they were."""
    kept = [row for row in board if EMPTY in row]
    count = len(board) - len(kept)
    return new_board(len(board[0]), count) + kept, count


class Game:
    """The rules. Nothing in here reads a key, looks at a clock or draws."""

    def __init__(self):
        self.board = new_board()
        self.score = 0
        self.lines = 0
        self.over = False
        self.piece = self.deal()

    def deal(self):
        return random_piece()

    def step(self, action):
        """Let one thing happen: "left", "right", "turn", "down", "drop" or "fall"."""
        if self.over:
            return
        if action == "fall" and has_landed(self.board, self.piece):
            self.lock()
        else:
            self.piece = steered(self.board, self.piece, action)

    def lock(self):
        self.board, count = without_full_rows(with_piece(self.board, self.piece))
        self.lines += count
        self.score += 100 * count
        self.piece = self.deal()
        self.over = not fits(self.board, self.piece)

    def view(self):
        """The board as the player sees it."""
        return self.board if self.over else with_piece(self.board, self.piece)


def message(game):
    return "GAME OVER. Q quits." if game.over else HELP


def main():
    game = Game()
    last_fall = time.monotonic()
    with game_screen():
        while True:
            show([*picture(game.view()), f"Score {game.score}", message(game)])
            action = next_action(last_fall + DELAY)
            if action == "quit":
                break
            if action == "fall":
                last_fall = time.monotonic()
            game.step(action)
    print(f"You scored {game.score}.")


if __name__ == "__main__":
    main()
