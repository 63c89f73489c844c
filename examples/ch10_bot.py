"""Chapter 10: a first bot."""

import random
import sys

from ch01_board import EMPTY
from ch02_falling import with_piece
from ch04_turning import steered
from ch05_game import without_full_rows
from ch09_replay import RecordedGame, watch

# How much the bot dislikes each thing.
HEIGHT_COST = 1
HOLE_COST = 4
BUMP_COST = 1


def plans():
    """Ways to play a piece: turn it, take it sideways, and drop it."""
    found = []
    for turns in range(4):
        for steps in range(-2, 10):
            sideways = ["right"] * steps if steps >= 0 else ["left"] * -steps
            found.append(["turn"] * turns + sideways + ["drop"])
    return found


def board_after(board, piece, plan):
    """The board that a plan would leave. The real game does not change."""
    for action in plan:
        piece = steered(board, piece, action)
    board, _ = without_full_rows(with_piece(board, piece))
    return board


def cost(board):
    """How bad a board looks. Lower is better."""
    heights = []
    holes = 0
    for x in range(len(board[0])):
        column = "".join([row[x] for row in board])
        stack = column.lstrip(EMPTY)  # from its highest filled cell down
        heights.append(len(stack))
        holes += stack.count(EMPTY)
    bumps = 0
    for x in range(len(heights) - 1):
        bumps += abs(heights[x] - heights[x + 1])
    return HEIGHT_COST * sum(heights) + HOLE_COST * holes + BUMP_COST * bumps


def best_plan(board, piece):
    def cost_of(plan):
        return cost(board_after(board, piece, plan))

    return min(plans(), key=cost_of)


def bot_actions(game, pieces):
    """The bot's actions, one at a time, for so many pieces or until the game is over."""
    for _ in range(pieces):
        if game.over:
            return
        yield from best_plan(game.board, game.piece)
        yield "fall"  # the piece has landed, so this locks it


def measure():
    for seed in range(1, 6):
        game = RecordedGame(seed)
        for action in bot_actions(game, 100):
            game.step(action)
        ending = "game over" if game.over else "still going"
        print(f"Seed {seed}: {game.lines} lines, {ending}")


def main(words):
    if words == ["measure"]:
        measure()
    elif not words:
        game = RecordedGame(random.randrange(1_000_000))
        watch(game, bot_actions(game, 10_000))
        print(f"The bot cleared {game.lines} lines.")
    else:
        sys.exit("After the program's name, write nothing, or: measure")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:  # Ctrl-C, while it is measuring
        print()
