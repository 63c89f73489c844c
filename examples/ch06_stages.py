"""Chapter 6: the next piece, speed and stages, drawn without flicker."""

import time

from ch01_board import EMPTY, picture
from ch03_keys import DELAY, next_action
from ch04_turning import random_piece
from ch05_game import Game, message
from terminal import game_screen, write

LINES_A_STAGE = 5


class StageGame(Game):
    """The game of chapter 5, with a preview, and faster at each stage."""

    def __init__(self):
        self.next_piece = random_piece()  # first, because Game.__init__ calls deal
        super().__init__()

    def deal(self):
        piece = self.next_piece
        self.next_piece = random_piece()
        return piece

    def stage(self):
        return 1 + self.lines // LINES_A_STAGE

    def delay(self):
        """Seconds from one "fall" to the next."""
        return max(0.1, DELAY * 0.8 ** (self.stage() - 1))

    def facts(self):
        return [f"Score {self.score}", f"Lines {self.lines}", f"Stage {self.stage()}"]


def tile(colour, text):
    """Black text on a colour: 1 red, 2 green, 3 yellow, 4 blue, 5 purple, 6 cyan or 7 white."""
    return f"\x1b[30;4{colour}m{text}\x1b[0m"


TILES = {
    EMPTY: " .",
    "I": tile(6, "[]"),
    "O": tile(3, "[]"),
    "T": tile(5, "[]"),
    "S": tile(2, "[]"),
    "Z": tile(1, "[]"),
    "J": tile(4, "[]"),
    "L": tile(7, "[]"),
}


def frame(game, tiles):
    """The board, with the next piece and the facts to its right."""
    lines = picture(game.view(), tiles)
    panel = ["Next", *picture(game.next_piece.shape, tiles), "", *game.facts()]
    for y, text in enumerate(panel):
        lines[y] += "  " + text
    return lines


class Screen:
    """Remembers what the terminal shows, so as to write only the lines that change."""

    def __init__(self):
        self.shown = {}

    def show(self, lines):
        text = ""
        for y, line in enumerate(lines):
            if self.shown.get(y) != line:
                text += f"\x1b[{y + 1};1H{line}\x1b[K"
                self.shown[y] = line
        write(text)


def play(game, tiles=TILES):
    screen = Screen()
    last_fall = time.monotonic()
    with game_screen():
        while True:
            screen.show([*frame(game, tiles), message(game)])
            action = next_action(last_fall + game.delay())
            if action == "quit":
                break
            if action == "fall":
                last_fall = time.monotonic()
            game.step(action)
    print(f"You scored {game.score}.")


if __name__ == "__main__":
    play(StageGame())
