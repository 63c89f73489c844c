"""Choosing a move in Blocks, by the previews and by what the bag might deal after them."""

from functools import partial
from operator import methodcaller

import numpy as np

from chagok.blocks.board import Board
from chagok.blocks.rules import LETTERS
from chagok.blocks.rulesets import MODERN
from chagok.bots.adviser import Line
from chagok.bots.blocks.situation import Move, Situation
from chagok.core.prng import BOTS, Prng
from chagok.engine.blocks.placements import as_move, as_number
from chagok.engine.blocks.search import MOVES_KEPT, FirstMove, Search, Tables, root_of
from chagok.engine.blocks.tables import CEILING, WIDTH, attack_tables, piece_tables
from chagok.engine.blocks.weights import FIGHTING, RACING, ROW, Weights
from chagok.engine.compiled import Array, record
from chagok.engine.thinker import Effort, Map, Thinker

HIGHEST_PERFECT_CLEAR = 6  # rows
_BEYOND_ALL = 99  # moves ahead, so that a perfect clear is ranked first

# By first move: how many moves ahead it was last seen, its best worth then, and the way there.
Seen = dict[int, tuple[int, float, list[int]]]


class BlocksThinker(Thinker):
    playing, glance, study = Effort(600, 5, 4), Effort(30, 0, 0), Effort(300, 4, 4)

    def __init__(self, spread: Map = map, weights: Weights = FIGHTING) -> None:
        super().__init__(spread)
        self._fighting, self._racing = record(**weights._asdict()), record(**RACING._asdict())

    def example(self) -> Situation:
        return Situation(MODERN, Board(WIDTH, CEILING), LETTERS)

    def is_same_move(self, situation: Situation, one: Move, other: Move) -> bool:
        return one.piece.lettered_cells == other.piece.lettered_cells and one.spin == other.spin

    def lines(self, situation: Situation, effort: Effort, only: Move | None = None) -> list[Line]:
        rules = situation.rules
        hold, queue = situation._replace(queue=situation.queue[:MOVES_KEPT]).hold_and_queue()
        weights = self._racing if situation.racing else self._fighting
        tables = Tables(piece_tables(rules), attack_tables(rules), weights, situation.rivals_room)
        first = FirstMove(bool(situation.other_piece), as_number(only) if only else -1)
        new_search = partial(Search, root_of(situation, hold), effort.width, tables, queue, first)

        search, seen = new_search(), Seen()
        while search.made < len(queue) and not (seen and self._is_out_of_time()):
            search.advance()
            seen |= _best_by_first_move(search.beam.nodes, search.made)
        if only and not len(search.beam.nodes):
            return []  # it loses before the previews are used up
        if search.made == len(queue) and effort.queues:
            seen |= self._look_further(search, made_up_queues(situation, effort), effort)

        for pieces in _perfect_clear_sizes(situation.board, len(queue)):
            if situation.racing or not seen or self._is_out_of_time():
                break
            if path := new_search().perfect_clear(pieces):
                _, best, _ = max(seen.values())
                seen[path[0]] = _BEYOND_ALL, best, path
                break
        return [
            Line(tuple([as_move(rules, move) for move in path]), worth / ROW)
            for _, worth, path in sorted(seen.values(), reverse=True)
        ]

    def _look_further(self, known: Search, queues: list[str], effort: Effort) -> Seen:
        """Each first move that is still in the beam, with the mean of its worth in these queues."""
        nodes, made = known.beam.nodes, known.made
        searches = [known.going_on(queue, effort.width // effort.queues) for queue in queues]
        for _ in range(effort.ahead):
            if self._is_out_of_time():
                break
            list(self._spread(methodcaller("advance"), searches))
        ends = [search.beam.nodes for search in searches if len(search.beam.nodes)]
        if not ends:
            return {}
        bests = [_best_by_first_move(end, made) for end in ends]
        further: Seen = {}
        for first, (_, _, path) in _best_by_first_move(nodes, made).items():
            if any(first in best for best in bests):
                # A move that has dropped out of a beam is no better than the worst that is in it.
                worths = [
                    best[first][1] if first in best else end["worth"][-1]
                    for best, end in zip(bests, ends, strict=True)
                ]
                further[first] = made + 1, float(np.mean(worths)), path
        return further


def made_up_queues(situation: Situation, effort: Effort) -> list[str]:
    """What is left of the bag, and then whole bags. Each queue begins at another of its pieces."""
    luck = Prng(situation.board.bits % 2**53, BOTS)
    rest = luck.shuffled(list(situation.bag or LETTERS))
    queues = []
    for number in range(effort.queues):
        start = number * len(rest) // effort.queues
        queue = rest[start:] + rest[:start]
        while len(queue) < effort.ahead:
            queue += luck.shuffled(list(LETTERS))
        queues.append("".join(queue[: effort.ahead]))
    return queues


def _perfect_clear_sizes(board: Board, in_sight: int) -> list[int]:
    """The numbers of pieces that would make whole rows of all the board's cells."""
    rows = range(max(1, len(board.rows)), HIGHEST_PERFECT_CLEAR + 1)
    empty = [count * WIDTH - board.bits.bit_count() for count in rows]
    return [cells // 4 for cells in empty if cells % 4 == 0 and 0 < cells <= 4 * in_sight]


def _best_by_first_move(nodes: Array, made: int) -> Seen:
    _, rows = np.unique(nodes["path"][:, 0], return_index=True)
    best = zip(nodes["worth"][rows].tolist(), nodes["path"][rows, :made].tolist(), strict=True)
    return {path[0]: (made, worth, path) for worth, path in best}
