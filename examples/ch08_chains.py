"""Chapter 8: colour pairs, flood fill and chains. These are Chagok's `simple` rules."""

import random

from ch01_board import EMPTY, new_board
from ch02_falling import Piece, with_piece
from ch04_turning import clockwise, fits, has_landed, steered
from ch06_stages import play, tile

WIDTH, HEIGHT = 6, 12
PAIRS = ["RR", "RG", "RB", "RY", "GG", "GB", "GY", "BB", "BY", "YY"]
POPPED = "*"  # shown for a moment where a cell has popped
TILES = {
    EMPTY: " .",
    POPPED: "**",
    "R": tile(1, "R "),
    "G": tile(2, "G "),
    "B": tile(4, "B "),
    "Y": tile(3, "Y "),
}


def random_pair():
    lower, upper = random.choice(PAIRS)
    return Piece([upper + EMPTY, lower + EMPTY], 2, 0)


def turned_in_box(board, pair):
    """Three turns clockwise make one anticlockwise."""
    tried = Piece(clockwise(clockwise(clockwise(pair.shape))), pair.x, pair.y)
    return tried if fits(board, tried) else pair


def settled(board):
    """The board after popped cells have gone, and the rest have fallen as far as they can."""
    result = new_board(WIDTH, HEIGHT)
    for x in range(WIDTH):
        column = [row[x] for row in board if row[x] not in (EMPTY, POPPED)]
        for y, cell in enumerate(column, start=HEIGHT - len(column)):
            result[y][x] = cell
    return result


def group_at(board, x, y):
    """The places of all the cells that are joined to this one by its colour."""
    colour = board[y][x]
    group = {(x, y)}
    to_visit = [(x, y)]
    while to_visit:
        x, y = to_visit.pop()
        for near_x, near_y in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]:
            inside = 0 <= near_x < WIDTH and 0 <= near_y < HEIGHT
            if inside and board[near_y][near_x] == colour and (near_x, near_y) not in group:
                group.add((near_x, near_y))
                to_visit.append((near_x, near_y))
    return group


def groups_that_pop(board):
    groups = []
    for y in range(HEIGHT):
        for x in range(WIDTH):
            if board[y][x] != EMPTY:
                group = group_at(board, x, y)
                if len(group) >= 4 and group not in groups:
                    groups.append(group)
    return groups


def points(chain, sizes, colour_count):
    """The score for one step of a chain, in which groups of these sizes pop."""
    bonus = [0, 8, 16][chain - 1] if chain <= 3 else 32 * (chain - 3)
    bonus += [0, 3, 6, 12][colour_count - 1]
    for size in sizes:
        bonus += [0, 2, 3, 4, 5, 6, 7][size - 4] if size <= 10 else 10
    return 10 * sum(sizes) * max(1, bonus)


class ChainGame:
    def __init__(self):
        self.board = new_board(WIDTH, HEIGHT)
        self.score = 0
        self.chain = 0  # the steps that the last pair has set off
        self.over = False
        self.piece = random_pair()  # None from when a pair locks until the next one comes
        self.next_piece = random_pair()

    def step(self, action):
        if self.over:
            return
        if self.piece is not None:
            self.steer(action)
        elif action == "fall":
            self.continue_chain()

    def steer(self, action):
        if action == "turn":
            self.piece = turned_in_box(self.board, self.piece)
            return
        was_resting = has_landed(self.board, self.piece)
        if action == "down" and not was_resting:
            self.score += 1
        self.piece = steered(self.board, self.piece, action)
        pushed_down = action in ("down", "drop") and has_landed(self.board, self.piece)
        if pushed_down or (action == "fall" and was_resting):
            self.lock()

    def lock(self):
        self.board = settled(with_piece(self.board, self.piece))
        self.over = self.piece.y == 0  # it never fell at all
        self.piece = None
        self.chain = 0

    def continue_chain(self):
        """Do just one thing, so that the player can watch the chain happen."""
        if any(POPPED in row for row in self.board):
            self.board = settled(self.board)
            return
        groups = groups_that_pop(self.board)
        if groups:
            self.pop(groups)
        elif fits(self.board, self.next_piece):
            self.piece, self.next_piece = self.next_piece, random_pair()
        else:
            self.over = True

    def pop(self, groups):
        colours = set()
        for group in groups:
            for x, y in group:
                colours.add(self.board[y][x])
                self.board[y][x] = POPPED
        self.chain += 1
        self.score += points(self.chain, [len(group) for group in groups], len(colours))

    def view(self):
        return self.board if self.piece is None else with_piece(self.board, self.piece)

    def delay(self):
        return 0.3 if self.piece is None else 1.0

    def facts(self):
        return [f"Score {self.score}", f"Chain {self.chain}"]


if __name__ == "__main__":
    play(ChainGame(), TILES)
