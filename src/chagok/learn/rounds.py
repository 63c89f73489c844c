"""Makes tasks of Blocks without end, for drills. Each is made from its solution."""

from collections.abc import Iterator
from itertools import islice
from typing import cast

from chagok.blocks.board import Board
from chagok.blocks.game import BlocksGame
from chagok.blocks.perfect_clear import find_perfect_clear, lowest_perfect_clear, placements_of
from chagok.blocks.pieces import Piece, piece_set
from chagok.blocks.queue import PieceQueue
from chagok.blocks.rules import HIDDEN_ROWS, LETTERS
from chagok.blocks.rulesets import MODERN
from chagok.bots.blocks.situation import Move
from chagok.core.position import Position
from chagok.core.prng import MAX_SEED, Prng
from chagok.core.slices import finish
from chagok.learn.task import Guide, Solution, Task
from chagok.match.match import Match
from chagok.modes.aims import Aim, read_goal

EMPTY = Board(MODERN.well.width, MODERN.well.height + HIDDEN_ROWS)
PATIENCE = 150  # slices. Bags that take longer to solve are passed over, so that nobody waits
ROWS, PIECES = 4, 10  # of a perfect clear


def finesse_round(seed: int, level: int) -> Task:
    """One bag, each piece to be dropped in a place that is picked at random."""
    chance, bag = Prng(seed, 1), PieceQueue(MODERN.pieces, seed).peek(len(LETTERS))
    board, moves = EMPTY, []
    for letter in bag:
        shapes = piece_set(MODERN).shapes[letter]
        places = [
            Piece(shape, x, board.landing(shape, x, board.ceiling))
            for shape in shapes
            for x in range(board.width - shape.width + 1)
        ]
        low = sorted(chance.shuffled(places), key=lambda piece: piece.y)[: len(places) // 2]
        piece = low[chance.below(len(low))]
        moves.append(Move(piece))
        board = board.with_piece(piece).cleared()
    start = Position(queue=bag)
    goal = (Aim("built", "", lambda game: game.board.bits == board.bits and not game.pieces_left),)
    return Task(MODERN, start, goal, Solution(MODERN, start, goal, moves))


def perfect_clear_round(seed: int, pieces: int) -> Task:
    """The last few pieces of a perfect clear from real bags, with one more to spare."""
    chance = Prng(seed, 1)
    while True:
        queue = PieceQueue(MODERN.pieces, chance.below(MAX_SEED)).peek(PIECES + 1)
        solution = _solved_quickly(queue)
        board = EMPTY
        for piece in solution[: PIECES - pieces]:
            board, queue = (
                board.with_piece(piece).cleared(),
                queue.replace(piece.shape.letter, "", 1),
            )
        if board.rows:
            goal = read_goal({"perfect_clear": True}, "blocks")
            return Task(MODERN, Position(board.rows, queue), goal, PerfectClearGuide())


def _solved_quickly(queue: str) -> list[Piece]:
    found: list[Piece] = []

    def search() -> Iterator[None]:
        found.extend((yield from find_perfect_clear(MODERN, EMPTY, queue, "", ROWS)) or ())

    for _ in islice(search(), PATIENCE):
        pass
    return found


class PerfectClearGuide(Guide):
    """It solves afresh from wherever the player has got to."""

    def __init__(self) -> None:
        self._solved_for: object = None
        self._move: Move | None = None

    def next_move(self, match: Match) -> Move | None:
        game = cast(BlocksGame, match.games[0])
        position = game.position(ahead=PIECES)
        if self._solved_for != (position, game.can_hold):
            self._solved_for, self._move = (position, game.can_hold), _first_move(game, position)
        return self._move


def _first_move(game: BlocksGame, position: Position) -> Move | None:
    rules, board = game.rules, game.board
    work = lowest_perfect_clear(rules, board, position.queue, position.hold, ROWS, game.can_hold)
    solution = finish(work)
    if not solution:
        return None
    placement = placements_of(rules, board, solution[0])[0]
    return Move(placement.piece, placement.spin)
