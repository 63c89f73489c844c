"""Cuts puzzles from a game of Blocks: the last few moves before something worth doing."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from chagok.blocks.board import Board
from chagok.blocks.perfect_clear import find_perfect_clear, pieces_needed
from chagok.blocks.pieces import Piece
from chagok.blocks.placements import search_for
from chagok.blocks.rotation import Spin
from chagok.blocks.rules import GARBAGE, HIDDEN_ROWS
from chagok.blocks.rulesets import MODERN
from chagok.bots.blocks.situation import Move, Situation
from chagok.core.position import Position
from chagok.core.prng import BOTS, Prng
from chagok.core.slices import finish
from chagok.learn.puzzle import Puzzle
from chagok.modes.aims import read_goal
from puzzle_maker.blocks_solver import WIDTH, Solver, Stage, Unfit
from puzzle_maker.bot_games import turns
from puzzle_maker.collection import Collection
from puzzle_maker.grading import rating
from puzzle_maker.triples import triple_on

USUAL_GAMES, LEVEL = 110, 7
PIECES_A_GAME, PIECES_A_DIG, GARBAGE_ROWS = 100, 16, 6
TURNS_APART = 5  # between the boards on which a spin is looked for
LOOK_BACK = 9  # moves before a clear
MOST_ROWS = 9  # so that a piece can turn above the stack, in a lesson's low well
# A puzzle is trivial if random play solves it more often than this.
MOST_CHANCE = 1 / 150
POINTS_FOR_HOLD, POINTS_A_TUCK = 100, 80
_SPIN_THEMES = {1: "t-spin-single", 2: "t-spin-double", 3: "t-spin-triple"}
_PIECES = {  # how many puzzles to make, by theme and number of pieces
    "quad": {2: 15, 3: 35, 4: 30},
    "dig": {2: 20, 3: 35, 4: 30, 5: 10},
    "t-spin-single": {2: 30, 3: 25},
    "t-spin-double": {2: 35, 3: 55, 4: 25},
    "t-spin-triple": {2: 20, 3: 30, 4: 15},
    "perfect-clear": {2: 12, 3: 30, 4: 40, 5: 25},
    "combination": {3: 25, 4: 35, 5: 20},
}
WANTED: dict[Hashable, int] = {
    (theme, pieces): count for theme, counts in _PIECES.items() for pieces, count in counts.items()
}


class Turn(NamedTuple):
    board: Board  # before the move
    move: Move

    @property
    def cleared(self) -> list[str]:
        return [row for row in self.board.with_piece(self.move.piece).rows if "." not in row]

    @property
    def spin_lines(self) -> int:
        return len(self.cleared) if self.move.spin is Spin.FULL else 0

    @property
    def after(self) -> Board:
        return self.board.with_piece(self.move.piece).cleared()

    @property
    def is_tuck(self) -> bool:
        """Whether the piece ends under something, where no plain drop could put it."""
        shape, x, y = self.move.piece
        return self.board.landing(shape, x, self.board.ceiling) != y


def first_puzzles() -> list[Puzzle]:
    return []


def add_from_game(collection: Collection, seed: int) -> None:
    random = Prng(seed, BOTS)
    played = list(turns(MODERN, seed, LEVEL, PIECES_A_GAME))
    holes = [random.below(WIDTH) for _ in range(GARBAGE_ROWS)]
    garbage = Board(WIDTH, MODERN.well.height + HIDDEN_ROWS).raised(holes).rows
    dug = list(turns(MODERN, seed, LEVEL, PIECES_A_DIG, garbage))
    game = [Turn(seen.board, move) for seen, move in played]
    _add_from(collection, game, random)
    _add_from(collection, [Turn(seen.board, move) for seen, move in dug], random)
    for number in range(0, len(game), TURNS_APART):
        seen, _ = played[number]
        if _has_room(collection, "t-spin-triple"):
            _add_ending(collection, _replayed(seen.board, triple_on(seen.board)), random)
        if single := _spin_single(seen):
            _add_ending(collection, game[:number] + single, random)
    if _has_room(collection, "perfect-clear"):
        for moves in _perfect_clears([seen for seen, _ in played]):
            _add_from(collection, moves, random)


def _has_room(collection: Collection, theme: str) -> bool:
    return any(collection.room_for((theme, pieces)) for pieces in _PIECES[theme])


def _spin_single(seen: Situation) -> list[Turn]:
    """The piece in hand, and then a T-spin single. The bot would rather wait for a double."""
    for first in seen.placements(seen.queue[0]):
        setting_up = Turn(seen.board, Move(first.piece, first.spin))
        board = setting_up.after
        for spot in search_for(MODERN, "T").placements(board):
            spinning = Turn(board, Move(spot.piece, spot.spin))
            if spinning.spin_lines == 1:
                return [setting_up, spinning]
    return []


def _perfect_clears(situations: Sequence[Situation]) -> Iterator[list[Turn]]:
    """Those that the bot passed by, with the pieces that it could see."""
    too_soon = 0  # boards a few turns apart would give nearly the same puzzle
    for number, seen in enumerate(situations):
        for height in range(2, 7):
            if number < too_soon or not 2 <= pieces_needed(seen.board, height) <= 6:
                continue
            found = finish(find_perfect_clear(MODERN, seen.board, seen.queue, seen.hold, height))
            if found:
                too_soon = number + 5
                yield _replayed(seen.board, [Move(piece) for piece in found])


def _replayed(board: Board, moves: Sequence[Move]) -> list[Turn]:
    """Each move with the best spin that can reach it. Empty if one cannot be made."""
    played = []
    for piece, _ in moves:
        spots = search_for(MODERN, piece.shape.letter).placements(board)
        spin = next((spot.spin for spot in spots if _is_same(spot.piece, piece)), None)
        if spin is None:
            return []
        played.append(Turn(board, Move(piece, spin)))
        board = played[-1].after
    return played


def _is_same(one: Piece, other: Piece) -> bool:
    return (one.shape.mask, one.x, one.y) == (other.shape.mask, other.x, other.y)


def _add_from(collection: Collection, game: list[Turn], random: Prng) -> None:
    """It goes backwards, and tries to end a puzzle at each clear."""
    end = len(game)
    while end > 1:
        end -= _add_ending(collection, game[:end], random) or 1


def _add_ending(collection: Collection, game: list[Turn], random: Prng) -> int:
    """Make a puzzle of the last few moves, and say how many. 0 if they make none."""
    needed = _needed(game[-LOOK_BACK:]) if game and game[-1].cleared else []
    cuts = [needed[-pieces:] for pieces in range(2, min(len(needed), 5) + 1)]
    # The kind that is shortest of puzzles is tried first.
    cuts.sort(key=lambda cut: -collection.room_for((_theme(cut), len(cut))))
    return next((len(cut) for cut in cuts if _add(collection, cut, random)), 0)


def _needed(played: list[Turn]) -> list[Turn]:
    """Without the moves that have nothing to do with its clears."""
    for number in reversed(range(len(played))):
        if not played[number].cleared:
            later = played[number + 1 :]
            without = _replayed(played[number].board, [turn.move for turn in later])
            if _clears(without) == _clears(later):
                played = played[:number] + without
    return played


def _clears(played: list[Turn]) -> list[tuple[int, int]]:
    return [(len(turn.cleared), turn.spin_lines) for turn in played]


def _theme(cut: list[Turn]) -> str:
    """Empty if these moves make no puzzle."""
    last = cut[-1]
    clears = [turn for turn in cut if turn.cleared]
    if not last.cleared or not cut[0].board.rows:
        return ""
    if not last.after.rows:
        return "perfect-clear"
    if len([turn for turn in clears if turn.spin_lines or len(turn.cleared) == 4]) > 1:
        return "combination"
    if last.spin_lines:
        return _SPIN_THEMES[last.spin_lines] if len(clears) == 1 else "combination"
    if len(last.cleared) == 4:
        return "quad" if len(clears) == 1 else ""
    dug = [row for turn in clears for row in turn.cleared if GARBAGE in row]
    return "dig" if len(dug) >= 2 and len(clears) >= 2 else ""


def _add(collection: Collection, cut: list[Turn], random: Prng) -> bool:
    theme, board = _theme(cut), cut[0].board
    kind = theme, len(cut)
    if not collection.room_for(kind) or any(len(turn.board.rows) > MOST_ROWS for turn in cut):
        return False
    lines = sum(len(turn.cleared) for turn in cut)
    spin_lines = sum(turn.spin_lines for turn in cut)
    if theme in ("perfect-clear", "dig"):
        spin_lines = 0
    stage = Stage(board.bits, _queue(cut, random), lines, spin_lines)
    try:
        chance = Solver().chance(stage)
    except Unfit as why:
        return collection.throw_out(str(why))
    if not 0 < chance <= MOST_CHANCE:
        return collection.throw_out("trivial: solved by chance" if chance else "no solution")

    aims = {"lines": lines if lines > spin_lines else 0, "spin_lines": spin_lines}
    wanted: dict[str, int] = {name: amount for name, amount in aims.items() if amount}
    goal = read_goal({"perfect_clear": True} if theme == "perfect-clear" else wanted, "blocks")
    needs_hold = not Solver(may_hold=False).chance(stage)
    extra = POINTS_FOR_HOLD * needs_hold + POINTS_A_TUCK * sum(turn.is_tuck for turn in cut)
    points = rating(chance, extra - 200)  # a piece has more places than a pair, most plainly bad
    start, moves = Position(board.rows, stage.pieces), tuple(turn.move for turn in cut)
    return collection.add(kind, Puzzle("blocks", 0, theme, points, start, goal, moves))


def _queue(cut: list[Turn], random: Prng) -> str:
    """The pieces as they were played. In half the puzzles one comes early, and has to be held."""
    letters = [turn.move.piece.shape.letter for turn in cut]
    if random.below(2):
        late = 1 + random.below(len(letters) - 1)
        letters.insert(random.below(late), letters.pop(late))
    return "".join(letters)
