"""The engine's compiled functions give what the rules and the pure bot give."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chagok.blocks.board import Board
from chagok.blocks.placements import search_for
from chagok.blocks.rules import LETTERS
from chagok.blocks.rulesets import LEAGUE, MODERN, RETRO
from chagok.bots.chains.judge import Judge
from chagok.bots.chains.weights import BUILDING
from chagok.chains.analysis import GRID
from chagok.chains.popping import resolve
from chagok.chains.rules import TSU
from chagok.engine import bits
from chagok.engine.beam import is_worth_keeping, make_room
from chagok.engine.blocks.placements import SETS, as_move, clear_rows, find_placements
from chagok.engine.blocks.tables import columns_of, piece_tables
from chagok.engine.chains import field as kernel
from chagok.engine.chains.judge import measure, worth_of
from chagok.engine.compiled import record

from helpers import vectors

pytestmark = pytest.mark.slow

columns = st.text("RRRGGGBBYPO", max_size=13)
fields = st.lists(columns, min_size=6, max_size=6).map(
    lambda stacks: GRID.from_rows(
        map("".join, zip(*(s.ljust(13, ".") for s in stacks), strict=True))
    )
)
rows = st.text("XX.", min_size=10, max_size=10)
boards = st.lists(rows | st.just("XXX....XXX"), max_size=23).map(lambda r: Board(10, 40, r))
PLAIN = MODERN._replace(turning=RETRO.turning, pieces=MODERN.pieces._replace(first_drop=False))


def check_chain(field):
    steps, left = resolve(GRID, TSU.scoring, field)
    cells, points = sum(step.cells for step in steps), sum(step.points for step in steps)
    start, end = kernel.from_rules(field), kernel.from_rules(left)
    scoring = kernel.scoring_record(TSU.scoring)
    assert kernel.scored_chain_of(start, scoring) == (len(steps), cells, points, end)
    assert kernel.chain_of(start) == (len(steps), end)
    return len(steps)


@given(fields)
def test_any_field_has_the_same_chain(field):
    check_chain(field)


def test_long_chains_are_the_same():
    cases = vectors("chains")
    assert max(check_chain(GRID.from_rows(reversed(case["field"]))) for case in cases) >= 12


@given(fields, st.integers(0, 2**48))
def test_cells_fall_alike_with_and_without_pext(field, chosen):
    places = GRID.places(field) & (chosen | chosen << 40)
    gaps = [half[0] for half in kernel.from_rules(places)]  # the first plane is red, or code 1
    ways = [kernel.fallen_portably, *([kernel.fallen_with_pext] if bits.HAS_PEXT else [])]
    for fallen in ways:
        halves = tuple(map(fallen, kernel.from_rules(field), gaps))
        assert halves == kernel.from_rules(GRID.collapsed(field, places))


@given(fields, st.sampled_from([2, 3]), st.integers(7, 11))
def test_a_field_is_judged_as_the_pure_bot_judges_it(field, most_needed, highest):
    _, field = resolve(GRID, TSU.scoring, field)
    weights, heights = BUILDING._replace(most_needed=most_needed), GRID.heights(field)
    judge = Judge(TSU, weights, highest)
    ours, measured = kernel.from_rules(field), np.zeros(6, np.int64)
    measure(ours, measured)
    assert measured.tolist() == heights
    expected = judge.worth_of_shape(field, heights) + judge.worth_of_chain(field, heights)
    assert worth_of(ours, measured, highest, record(**weights._asdict())) == expected


def check_placements(rules, board, letter, after_clear):
    sets, number = np.zeros(1, SETS)[0], LETTERS.index(letter)
    stack, table = np.array(columns_of(board)), piece_tables(rules)[number]
    count = find_placements(stack, number, table, 0, after_clear, sets)
    found = [as_move(rules, move) for move in sets["found"][:count].tolist()]
    expected = search_for(rules, letter).placements(board, after_clear)
    assert sorted(found) == sorted((each.piece, each.spin) for each in expected)


@given(boards, st.sampled_from([MODERN, LEAGUE, PLAIN]), st.booleans())
def test_any_board_has_the_same_placements(board, rules, after_clear):
    for letter in LETTERS:
        check_placements(rules, board.cleared(), letter, after_clear)


@pytest.mark.parametrize("rules", [MODERN, LEAGUE], ids=["modern", "league"])
def test_boards_with_spins_have_the_same_placements(rules):
    for case in vectors("placements"):
        check_placements(rules, Board(10, 40, reversed(case["board"])), case["piece"], False)


@given(st.lists(rows | st.just("X" * 10), max_size=30))
def test_rows_clear_alike(rows):
    board = Board(10, 40, rows)
    stack = np.array(columns_of(board))
    assert clear_rows(stack) == sum(1 << y for y in board.full_rows())
    assert stack.tolist() == columns_of(board.cleared())


@given(st.lists(st.integers(-(10**6), 10**6)), st.integers(1, 9))
def test_the_heap_keeps_the_best(worths, width):
    heap, kept = np.zeros(1 + width, np.int64), {}
    for worth in worths:
        if is_worth_keeping(heap, worth):
            kept[make_room(heap, worth)] = worth
    assert sorted(kept.values()) == sorted(worths)[-width:]
